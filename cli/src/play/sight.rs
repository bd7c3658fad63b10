//! What a replay shows besides the bodies, noted as it changes.

use std::collections::hash_map::{Entry, HashMap};

use anyhow::Result;
use serde::Serialize;
use surefoot::{Graph, Path, PathKind};

use super::Game;
use super::actor::Actor;
use super::recording::Track;
use crate::page::drawing::{Bake, Dot, Fixtures, Pool, Scenery, dot};
use crate::shapes::flat;
use crate::words::word;

#[derive(Serialize)]
pub struct Sights {
    /// Each is a place in the pool of that kind, since a door that toggles repeats them.
    scenery: Track<usize>,
    sceneries: Pool<Scenery>,
    bakes: Pool<Bake>,
    fixtures: Track<Fixtures>,
    /// One for each agent.
    inner: Vec<Inner>,
}

/// What the library knows of one agent.
#[derive(Default, Serialize)]
struct Inner {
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
    facing: f32,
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
        Self {
            scenery: Track::default(),
            sceneries: Pool::default(),
            bakes: Pool::default(),
            fixtures: Track::default(),
            inner: (0..agents).map(|_| Inner::default()).collect(),
        }
    }

    pub(super) fn note_step(&mut self, game: &Game, step: usize, edited: bool) -> Result<()> {
        let graph = &game.stage.graph;
        if edited {
            self.scenery.note(step, self.sceneries.add(Scenery::new(&game.stage.terrain())));
            self.fixtures.note(step, Fixtures::new(&game.stage));
            let mut drawn = HashMap::new();
            for (inner, actor) in self.inner.iter_mut().zip(&game.actors) {
                let bake = match drawn.entry(actor.profile) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(slot) => *slot.insert(self.bakes.add(Bake::new(graph, actor.profile)?)),
                };
                inner.bake.note(step, bake);
            }
        }
        self.inner.iter_mut().zip(&game.actors).try_for_each(|(inner, actor)| inner.note(graph, actor, step))
    }
}

impl Inner {
    fn note(&mut self, graph: &Graph, actor: &Actor, step: usize) -> Result<()> {
        let status = graph.agent_status(actor.id)?;
        let state = State {
            activity: word(status.activity),
            mode: word(status.mode),
            motion: word(status.motion),
            brain: status.brain_state.map(word),
            link: status.link.map(|link| word(link.kind)),
            outcome: status.last_outcome.filter(|_| !status.is_moving).map(crate::report::outcome_text),
            obstructed: status.last_move_obstructed,
            facing: status.facing[0],
        };
        self.state.note(step, state);

        let mut path = Path::default();
        graph.agent_route(actor.id, &mut path)?;
        let spot = |point| dot(flat(point));
        // The path begins where the link ends or else at the body, which would make each step a change.
        let crossing = status.link.map(|link| (link.to, Some(link.kind)));
        let ahead = path.points.iter().skip(1).map(|point| (point.position, point.link));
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
