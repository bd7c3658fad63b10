//! What a replay shows besides the bodies, noted as it changes.

use std::collections::hash_map::{Entry, HashMap};

use anyhow::Result;
use glam::Vec3;
use serde::Serialize;
use surefoot::{Path, PathKind};

use super::Game;
use super::recording::Track;
use super::routes::RouteWatch;
use crate::page::dot::Dot;
use crate::page::events::{Event, Route};
use crate::page::picture::Picture;
use crate::report::Tone;
use crate::scenario::Edit;
use crate::space::Space;
use crate::stage::Stage;
use crate::words::word;

/// While obstacles move, the bakes are looked at again after one step for so many polygons in them.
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
    pub(super) fn new(agents: usize) -> Self {
        Self { inner: (0..agents).map(|_| Inner::default()).collect(), ..Self::default() }
    }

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
            self.picture.note_terrain(stage, step);
        }
        let may_move = edited || scenario.obstacles.iter().any(|obstacle| obstacle.tour.is_some());
        if may_move && self.picture.note_zones(stage, step) && scenario.space != Space::Side {
            self.restless_until =
                Some(scenario.time(step + 2) + f64::from(scenario.options.rules.carve_time));
        }
        if edited || (step >= self.next_look && self.restless_until.is_some()) {
            self.note_bakes(game, step)?;
            self.restless_until.take_if(|until| *until <= scenario.time(step));
        }
        for (agent, inner) in self.inner.iter_mut().enumerate() {
            inner.note(game, agent, step, &mut self.events)?;
        }
        Ok(())
    }

    fn note_bakes(&mut self, game: &Game, step: usize) -> Result<()> {
        let mut drawn = HashMap::new();
        for (inner, actor) in self.inner.iter_mut().zip(&game.actors) {
            let (bake, _) = match drawn.entry(actor.profile) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(slot) => *slot.insert(self.picture.add_bake(&game.stage, actor.profile)?),
            };
            inner.bake.note(step, bake);
        }
        self.next_look =
            step + 1 + drawn.values().map(|(_, polygons)| polygons).sum::<usize>() / POLYGONS_A_STEP;
        Ok(())
    }
}

impl Inner {
    fn note(&mut self, game: &Game, agent: usize, step: usize, events: &mut Vec<Event>) -> Result<()> {
        let (graph, actor, space) = (&game.stage.graph, &game.actors[agent], game.stage.scenario.space);
        let status = graph.agent_status(actor.id)?;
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
        graph.agent_route(actor.id, &mut path)?;
        let spot = |point| Dot::new(space, point);
        // The path begins where the link ends or else at the body, which would make each step a change.
        let crossing = status.link.map(|link| (link.to, Some(link.kind)));
        let ahead = path.points.iter().skip(1).map(|point| (point.position, point.link_kind));
        let ahead = crossing.into_iter().chain(ahead);
        let points: Vec<Vec3> = ahead.clone().map(|(to, _)| to.into()).collect();
        let blocks = graph.agent_blocks(actor.id)?;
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
