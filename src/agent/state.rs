//! An agent: its settings, its state and its caches, and what can be read of them.

use super::body::{Body, Learnt};
use super::context::Sensed;
use super::crowd::CrowdState;
use super::link::Crossing;
use super::moves::{Ended, Move};
use super::output::Output;
use super::progress::{Blocks, Watch};
use super::settings::Settings;
use super::spacing::Spacing;
use super::steering::Steering;
use crate::base::ids::MoveId;
use crate::base::seldom::Seldom;
use crate::base::stored::{Decoded, Decoder, Encoder, Stored, require, stored};
use crate::base::terms::Outcome;
use crate::geometry::Vec3;
use crate::space::{BodyParams, Leg, Link, Restriction, Route, Spot};

pub(crate) struct Agent {
    pub settings: Settings,
    pub(super) state: State,
    pub(super) caches: Caches,
}

/// All that a step changes. A copy of it, with the same settings, goes on as the original would.
#[derive(Clone)]
pub(super) struct State {
    /// Seconds that it has been stepped for.
    pub clock: f64,
    pub body: Body,
    pub current: Option<Move>,
    pub past: Past,
    /// It outlives a move that is stopped on the way, so that the body lands safely.
    pub crossing: Seldom<Crossing>,
    pub watch: Watch,
    pub blocks: Blocks,
    pub searches: Searches,
    pub crowd: CrowdState,
    pub spacing: Seldom<Spacing>,
    pub output: Output,
}

stored! { struct State { clock, body, current, past, crossing, watch, blocks, searches, crowd, output, spacing } }

/// What is kept of the moves so far.
#[derive(Clone, Default)]
pub(super) struct Past {
    /// That of the present move, or else of the last.
    pub move_id: MoveId,
    pub outcome: Option<Outcome>,
    /// That of the last move, until a new move or a stop.
    pub closest_reachable: Option<Spot>,
    pub ended: Option<Ended>,
    /// Where it last came to rest after something that it could not reach, and where that was.
    pub waited_under: Seldom<[Vec3; 2]>,
}

stored! { struct Past { move_id, outcome, closest_reachable, ended, waited_under } }

/// The searches so far, so that they can be kept to one in each `replan_time`.
#[derive(Clone, Default)]
pub(super) struct Searches {
    pub count: u64,
    pub last_at: Option<f64>,
    /// The time by which they would all have been due.
    pub paid_by: f64,
}

stored! { struct Searches { count, last_at, paid_by } }

/// What could be dropped at any time without changing a result.
#[derive(Default)]
pub(super) struct Caches {
    /// The memory of the last move's route, so that the next need not allocate.
    pub route: Route,
}

/// A route is stored only while it is followed. It comes last, so that its memory is kept when there is no move.
impl Stored for Agent {
    fn blank() -> Self {
        Self { settings: Stored::blank(), state: Stored::blank(), caches: Caches::default() }
    }

    fn encode(&self, out: &mut Encoder) {
        out.value(&self.settings);
        out.value(&self.state);
        if let Some(current) = self.state.current.as_ref().filter(|it| it.cursor().is_some()) {
            out.value(&current.route);
        }
    }

    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        let Self { settings, state, caches } = self;
        if let Some(current) = &mut state.current {
            caches.route = std::mem::take(&mut current.route);
        }
        settings.decode(input)?;
        state.decode(input)?;
        let Some(current) = &mut state.current else { return Ok(()) };
        current.route = std::mem::take(&mut caches.route);
        current.route.clear();
        let Some(cursor) = current.cursor() else { return Ok(()) };
        current.route.decode(input)?;
        require(cursor.leg < current.route.legs().len(), "an agent is past the end of its route")
    }
}

impl Agent {
    pub fn new(position: Vec3, settings: Settings) -> Self {
        let state = State {
            clock: 0.0,
            body: Body::new(Sensed { position, ..Sensed::default() }),
            current: None,
            past: Past::default(),
            crossing: Seldom::default(),
            watch: Watch::default(),
            blocks: Blocks::default(),
            searches: Searches::default(),
            crowd: CrowdState::default(),
            spacing: Seldom::default(),
            output: Output::default(),
        };
        Self { settings, state, caches: Caches::default() }
    }

    pub fn clock(&self) -> f64 {
        self.state.clock
    }

    pub fn body(&self) -> &Sensed {
        self.state.body.sensed()
    }

    /// Seconds since anything held the body up. None while something does.
    pub fn air_time(&self) -> Option<f64> {
        self.state.body.air_time()
    }

    pub fn learnt(&self, params: &BodyParams) -> Learnt {
        self.state.body.learnt(params)
    }

    pub fn gravity(&self, params: &BodyParams) -> f64 {
        self.state.body.gravity(params)
    }

    pub fn is_hanging(&self) -> bool {
        self.state.body.is_hanging()
    }

    pub fn facing(&self) -> Vec3 {
        self.state.output.facing()
    }

    pub fn last_steering(&self) -> &Steering {
        self.state.output.last()
    }

    pub fn is_moving(&self) -> bool {
        self.state.current.is_some()
    }

    pub fn move_id(&self) -> MoveId {
        self.state.past.move_id
    }

    pub fn goal(&self) -> Option<Spot> {
        self.state.current.as_ref().map(|current| current.goal)
    }

    pub fn last_outcome(&self) -> Option<Outcome> {
        self.state.past.outcome
    }

    /// Set once the goal of the present or last move is known to be out of reach.
    pub fn closest_reachable(&self) -> Option<Spot> {
        self.state.current.as_ref().map_or(self.state.past.closest_reachable, |it| it.closest_reachable)
    }

    pub fn searches(&self) -> u64 {
        self.state.searches.count
    }

    /// The link that it is on, and how far that is shifted.
    pub fn link(&self) -> Option<(&Link, Vec3)> {
        self.state.crossing.as_ref().map(|crossing| (crossing.link(), crossing.shift()))
    }

    /// What is left of its route, from the walk that it is on.
    #[inline]
    pub fn legs_left(&self) -> &[Leg] {
        self.state.current.as_ref().map_or(&[], Move::legs_left)
    }

    pub fn restriction(&self) -> Restriction<'_> {
        Restriction { blocks: self.state.blocks.avoided(), within: self.settings.within }
    }

    /// Whether it could act on an order now: it is not in the air, on a link or held.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.state.body.is_supported() && self.state.crossing.is_none() && !self.is_held()
    }

    /// The same, or else it is on its way up or down a ladder, where it can turn round.
    pub(super) fn may_plan(&self) -> bool {
        let is_climbing =
            self.state.body.is_hanging() && self.state.crossing.as_ref().is_some_and(Crossing::is_climb);
        (self.is_free() || (is_climbing && !self.is_held())) && !self.settings.awaits_profile
    }

    /// A link is crossed at the profile's speeds, so a pace of zero holds the agent only after it.
    #[inline]
    pub fn is_held(&self) -> bool {
        self.body().held || (self.settings.pace == 0.0 && self.state.crossing.is_none())
    }

    /// The cost of what is left of its route, if it has one.
    #[inline]
    pub fn remaining_cost(&self, world: impl Fn(Spot) -> Vec3) -> Option<f64> {
        let leg = self.legs_left().first()?;
        let (length, left) = (leg.from.at.distance(leg.to.at), self.body().position.distance(world(leg.to)));
        let this_leg = match self.link() {
            Some((link, _)) => link.cost() + leg.cost,
            None if length > 0.0 => leg.cost * left / length,
            None => 0.0,
        };
        Some(this_leg + leg.cost_after)
    }
}
