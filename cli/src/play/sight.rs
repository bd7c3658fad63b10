//! What a replay shows besides the bodies, noted as it changes.

use std::collections::hash_map::{Entry, HashMap};

use anyhow::Result;
use serde::Serialize;
use surefoot::{Path, PathKind};

use super::Game;
use super::actor::Actor;
use super::recording::Track;
use crate::page::dot::Dot;
use crate::page::picture::Picture;
use crate::space::Space;
use crate::stage::Stage;
use crate::words::word;

/// While obstacles move, the bakes are looked at again after one step for so many polygons in them.
const POLYGONS_A_STEP: usize = 1000;

pub struct Sights {
    pub picture: Picture,
    /// One for each agent.
    pub inner: Vec<Inner>,
    /// Which rooms were there when the terrain was last noted.
    rooms: Option<Vec<bool>>,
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
    /// The points ahead, each with the link that leads to it.
    route: Vec<(Dot, Option<String>)>,
    partial: bool,
    goal: Option<Dot>,
    closest: Option<Dot>,
    blocks: Vec<Dot>,
}

impl Sights {
    pub(super) fn new(agents: usize) -> Self {
        let inner = (0..agents).map(|_| Inner::default()).collect();
        Self { picture: Picture::default(), inner, rooms: None, restless_until: None, next_look: 0 }
    }

    pub(super) fn note_step(&mut self, game: &Game, step: usize, edited: bool) -> Result<()> {
        let (stage, scenario) = (&game.stage, game.stage.scenario);
        let rooms = stage.rooms_present();
        if self.rooms.as_ref() != Some(&rooms) {
            self.picture.note_terrain(stage, step);
            self.rooms = Some(rooms);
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
        self.inner.iter_mut().zip(&game.actors).try_for_each(|(inner, actor)| inner.note(stage, actor, step))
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
    fn note(&mut self, stage: &Stage, actor: &Actor, step: usize) -> Result<()> {
        let graph = &stage.graph;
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
        let spot = |point| Dot::new(stage.scenario.space, point);
        // The path begins where the link ends or else at the body, which would make each step a change.
        let crossing = status.link.map(|link| (link.to, Some(link.kind)));
        let ahead = path.points.iter().skip(1).map(|point| (point.position, point.link_kind));
        let plan = Plan {
            route: crossing.into_iter().chain(ahead).map(|(to, link)| (spot(to), link.map(word))).collect(),
            partial: path.kind == PathKind::Partial,
            goal: status.goal.map(spot),
            closest: status.closest_reachable.map(spot),
            blocks: graph.agent_blocks(actor.id)?.into_iter().map(spot).collect(),
        };
        self.plan.note(step, plan);
        Ok(())
    }
}
