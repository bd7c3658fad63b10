//! What a replay shows besides the bodies, noted as it changes.

use std::collections::hash_map::{Entry, HashMap};

use anyhow::Result;
use glam::Vec3;
use serde::Serialize;
use surefoot::{AgentId, Graph, Path, PathKind, Point, ProfileId};

use super::Game;
use super::recording::Track;
use super::routes::RouteWatch;
use crate::lens::Lens;
use crate::page::dot::Dot;
use crate::page::events::{Event, Route};
use crate::page::picture::Picture;
use crate::report::Tone;
use crate::scenario::Edit;
use crate::space::Space;
use crate::stage::Stage;
use crate::words::word;

/// While obstacles move, the bakes are looked at again after one step for so many polygons or spans in them.
const POLYGONS_A_STEP: usize = 1000;
/// An order that moves or prices something again within this many seconds makes no further event.
const REPEAT_TIME: f64 = 0.5;

#[derive(Default)]
pub struct Sights {
    pub picture: Picture,
    /// One for each agent.
    pub inner: Vec<Inner>,
    /// Changes to the level, blocks and new routes, in order.
    pub events: Vec<Event>,
    /// The time at which each order last made an edit, by its place in the scenario's list.
    last_edits: HashMap<usize, f64>,
    /// How often the terrain had changed when it was last noted.
    reshapings: Option<usize>,
    /// The time until which holes may come and go with no order, as obstacles start and come to rest.
    restless_until: Option<f64>,
    /// The step before which the bakes are not looked at again for that.
    next_look: usize,
    /// The number and the size of the bake that was last seen of each profile.
    bakes: HashMap<ProfileId, (usize, usize)>,
}

/// What the library knows of one agent.
#[derive(Default, Serialize)]
pub struct Inner {
    bake: Track<usize>,
    state: Track<State>,
    plan: Track<Plan>,
    #[serde(skip)]
    routes: RouteWatch,
}

#[derive(PartialEq, Serialize)]
struct State {
    activity: String,
    mode: String,
    motion: String,
    brain: Option<String>,
    link: Option<String>,
    /// How its last move ended, while it has no other.
    outcome: Option<String>,
    obstructed: bool,
}

#[derive(PartialEq, Serialize)]
struct Plan {
    route: Route,
    partial: bool,
    goal: Option<Dot>,
    closest: Option<Dot>,
    blocks: Vec<Dot>,
}

impl Sights {
    /// Notes an edit that the order at this place in the scenario's list has just made.
    pub(super) fn note_edit(&mut self, stage: &Stage, step: usize, order: usize, edit: Edit) {
        let time = stage.scenario.time(step);
        let is_repeat = self.last_edits.insert(order, time).is_some_and(|last| time - last < REPEAT_TIME);
        if !(is_repeat && matches!(edit, Edit::ObstacleBox(..) | Edit::AreaBox(..) | Edit::LinkCost(..))) {
            self.events.push(Event::of_edit(step, edit, stage));
        }
    }

    pub(super) fn note_step(&mut self, game: &Game, step: usize, edited: bool) -> Result<()> {
        let (stage, scenario) = (&game.stage, game.stage.scenario);
        if self.reshapings.replace(stage.reshapings) != Some(stage.reshapings) {
            self.picture.note_terrain(&stage.terrain(), scenario.space, step);
        }
        let may_move = edited || scenario.obstacles.iter().any(|obstacle| obstacle.tour.is_some());
        if may_move && self.picture.note_zones(stage, step) && scenario.space != Space::Side {
            self.stir(scenario.time(step + 2) + f64::from(scenario.options.rules.carve_time));
        }
        for (agent, actor) in game.actors.iter().enumerate() {
            self.note_agent(&stage.graph, actor.id, agent, step)?;
        }
        if edited || self.is_due_a_look(step) {
            let profiles = Vec::from_iter(game.actors.iter().map(|actor| actor.profile).enumerate());
            self.note_bakes(&stage.graph, &profiles, (step, scenario.time(step)))?;
        }
        Ok(())
    }

    /// Says that the bakes may change by themselves until a time.
    pub fn stir(&mut self, until: f64) {
        self.restless_until = Some(until);
    }

    pub fn is_due_a_look(&self, step: usize) -> bool {
        step >= self.next_look && self.restless_until.is_some()
    }

    /// Looks at the bakes again, for the agents at these places.
    pub fn note_bakes(
        &mut self,
        graph: &Graph,
        profiles: &[(usize, ProfileId)],
        (step, time): (usize, f64),
    ) -> Result<()> {
        self.bakes.clear();
        self.give_bakes(graph, profiles, step)?;
        self.next_look =
            step + 1 + self.bakes.values().map(|(_, size)| size).sum::<usize>() / POLYGONS_A_STEP;
        self.restless_until.take_if(|until| *until <= time);
        Ok(())
    }

    /// Gives the agents at these places their profiles' bakes, as those were last seen.
    pub fn give_bakes(&mut self, graph: &Graph, profiles: &[(usize, ProfileId)], step: usize) -> Result<()> {
        for &(agent, profile) in profiles {
            let (bake, _) = match self.bakes.entry(profile) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(slot) => *slot.insert(self.picture.add_bake(graph, profile)?),
            };
            self.inner[agent].bake.note(step, bake);
        }
        Ok(())
    }

    /// Notes what the library knows of the agent at a place. A new one takes the next place.
    pub fn note_agent(&mut self, graph: &Graph, id: AgentId, agent: usize, step: usize) -> Result<()> {
        self.inner.resize_with(self.inner.len().max(agent + 1), Inner::default);
        self.inner[agent].note(graph, (id, agent), step, &mut self.events)
    }
}

impl Inner {
    fn note(
        &mut self,
        graph: &Graph,
        (id, agent): (AgentId, usize),
        step: usize,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        let lens = Lens::of(graph);
        let (status, space) = (lens.status(graph, id)?, lens.space);
        let state = State {
            activity: word(status.activity),
            mode: word(status.mode),
            motion: word(status.motion),
            brain: status.brain_state.map(word),
            link: status.link.map(|link| word(link.kind)),
            outcome: status.last_outcome.filter(|_| !status.is_moving).map(crate::report::outcome_text),
            obstructed: status.last_move_obstructed,
        };
        self.state.note(step, state);

        let mut path = Path::default();
        graph.agent_route(id, &mut path)?;
        let spot = |point: Point| Dot::new(space, point);
        // The path begins where the link ends or else at the body, which would make each step a change.
        let crossing = status.link.map(|link| (link.to, Some(link.kind)));
        let ahead =
            path.points.iter().skip(1).map(|point| (lens.point(point.position).into(), point.link_kind));
        let ahead = crossing.into_iter().chain(ahead);
        let points: Vec<Vec3> = ahead.clone().map(|(to, _)| to.into()).collect();
        let blocks =
            Vec::from_iter(graph.agent_blocks(id)?.into_iter().map(|block| lens.point(block).into()));
        let plan = Plan {
            route: ahead.map(|(to, link)| (spot(to), link.map(word))).collect(),
            partial: path.kind == PathKind::Partial,
            goal: status.goal.map(spot),
            closest: status.closest_reachable.map(spot),
            blocks: blocks.iter().copied().map(spot).collect(),
        };
        let known = self.plan.last().map_or(&[][..], |last| &last.blocks);
        for block in blocks.into_iter().filter(|&block| !known.contains(&spot(block))) {
            let text = format!("is blocked at {}", space.place(block));
            events.push(Event::new(step, agent, "block", text, Tone::Bad));
        }
        if let Some(route) = self.routes.note(&status, &points, &plan.route) {
            let mut event = Event::new(step, agent, "route", route.text, route.tone);
            event.old_route = route.replaces;
            events.push(event);
        }
        self.plan.note(step, plan);
        Ok(())
    }
}
