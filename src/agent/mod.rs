//! Carries out one move at a time, on any space. Only this module produces a velocity.
//!
//! A step has three parts: [`Agent::observe`] takes in what the body really did, [`Agent::plan`] runs
//! when the agent wants it and the graph can afford it, and [`Agent::steer`] gives the command.

mod backstop;
mod blocks;
mod company;
mod crossing;
mod cruise;
mod edits;
mod follow;
mod handling;
mod links;
mod memory;
mod mover;
mod orders;
mod patience;
mod pilot;
mod planning;
pub(crate) mod rules;
mod state;
mod steering;
mod step;
mod stray;
mod watch;

use backstop::Backstop;
use company::CrowdState;
use crossing::Crossing;
pub(crate) use cruise::Cruise;
pub use handling::HandlingOptions;
use memory::Memory;
pub(crate) use mover::Mover;
pub use orders::StopKind;
use planning::Throttle;
use rules::Rules;
pub(crate) use state::MoveKind;
use state::{Cause, Course, Ended, Move, Outdated, State};
pub(crate) use steering::{Act, Steering};
use watch::Watch;

use crate::base::events::Outbox;
use crate::base::ids::MoveId;
use crate::base::terms::{Activity, Outcome};
use crate::crowd::Walls;
use crate::geometry::frame::Frame;
use crate::geometry::{Bounds, Vec3};
use crate::space::{BodyParams, Leg, Link, Restriction, Route, Spot, Travel};

/// What an agent needs from its graph in order to do anything.
pub(crate) struct Context<'a, S> {
    pub space: S,
    pub params: &'a BodyParams,
    pub rules: &'a Rules,
    pub frame: &'a Frame,
    pub events: Outbox<'a>,
}

impl<S> Context<'_, S> {
    pub fn flies(&self) -> bool {
        self.params.travel == Travel::Flies
    }
}

/// A body as the game reports it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sensed {
    pub position: Vec3,
    pub velocity: Vec3,
    pub ground_velocity: Vec3,
    pub grounded: bool,
    pub held: bool,
    /// The game's sensors see a wall or a ledge ahead.
    pub warned: bool,
}

impl Sensed {
    /// Its velocity relative to what it stands on.
    pub fn own_velocity(&self) -> Vec3 {
        self.velocity - self.ground_velocity
    }
}

pub(crate) struct Agent {
    pub body: Sensed,
    /// Its speed on the ground.
    pub pace: f64,
    pub facing: Vec3,
    /// The way that it is turning to face.
    pub aim: Vec3,
    /// In metres.
    pub handling: HandlingOptions,
    /// Whether the built-in mover has its body.
    is_carried: bool,
    crowd: CrowdState,
    walls: Walls,
    /// A point, and a radius round it in which there is no wall.
    clearing: (Vec3, f64),
    /// When it may next look whether the way to its corner is clear.
    next_look: f64,
    /// Seconds that it has been stepped for.
    clock: f64,
    /// Seconds since anything held the body up; zero while something does.
    air_time: f64,
    /// Seconds for which a body that is not said to be grounded has neither risen nor fallen.
    hover_time: f64,
    state: State,
    move_id: MoveId,
    last_outcome: Option<Outcome>,
    /// The closest reachable point, once the goal of the present or last move is known to be out of reach.
    closest_reachable: Option<Spot>,
    route: Route,
    /// It outlives a move that is stopped on the way, so that the body lands safely.
    crossing: Option<Crossing>,
    watch: Option<Watch>,
    memory: Memory,
    throttle: Throttle,
    within: Option<Bounds>,
    searches: u64,
    /// When it was last blocked. It lets up for that step, so that one push never runs on into another.
    blocked_at: f64,
    /// The last command, and the length of its step.
    last: Steering,
    last_dt: f64,
    grip: Grip,
}

/// Whether the game is owed a stop signal, and whether a crawler holds on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Grip {
    Resting,
    Driving,
    /// Forced to let go, with the stop signal still to give if it was driving.
    Released {
        owes_stop: bool,
    },
}

impl Agent {
    pub fn new(position: Vec3, pace: f64, watches_progress: bool, is_carried: bool) -> Self {
        Self {
            body: Sensed { position, ..Sensed::default() },
            pace,
            facing: Vec3::X,
            aim: Vec3::X,
            handling: HandlingOptions::default(),
            is_carried,
            crowd: CrowdState::default(),
            walls: Walls::default(),
            clearing: (position, 0.0),
            next_look: 0.0,
            clock: 0.0,
            air_time: 0.0,
            hover_time: 0.0,
            state: State::Idle(None),
            move_id: 0,
            last_outcome: None,
            closest_reachable: None,
            route: Route::default(),
            crossing: None,
            watch: watches_progress.then(Watch::default),
            memory: Memory::new(),
            throttle: Throttle::default(),
            within: None,
            searches: 0,
            blocked_at: f64::NEG_INFINITY,
            last: Steering::released(Activity::Idle),
            last_dt: 0.0,
            grip: Grip::Resting,
        }
    }

    pub fn is_moving(&self) -> bool {
        matches!(self.state, State::Moving(_))
    }

    pub fn move_id(&self) -> MoveId {
        self.move_id
    }

    pub fn goal(&self) -> Option<Spot> {
        if let State::Moving(current) = &self.state { Some(current.goal) } else { None }
    }

    pub fn last_outcome(&self) -> Option<Outcome> {
        self.last_outcome
    }

    pub fn closest_reachable(&self) -> Option<Spot> {
        self.closest_reachable
    }

    pub fn searches(&self) -> u64 {
        self.searches
    }

    pub fn last_steering(&self) -> &Steering {
        &self.last
    }

    pub fn air_time(&self) -> f64 {
        self.air_time
    }

    /// The link that it is on, and how far that is shifted.
    pub fn link(&self) -> Option<(&Link, Vec3)> {
        self.crossing.as_ref().map(|crossing| (&*crossing.link, crossing.shift))
    }

    /// What is left of its route, from the walk that it is on.
    pub fn legs_left(&self) -> &[Leg] {
        match self.course() {
            Some(Course::Planned { leg, .. }) => &self.route.legs()[leg..],
            _ => &[],
        }
    }

    pub fn restriction(&self) -> Restriction<'_> {
        Restriction { blocks: self.memory.blocks(), within: self.within }
    }

    /// Whether it could act on an order now: it is not in the air, on a link or held.
    pub fn is_free(&self) -> bool {
        self.air_time == 0.0 && self.crossing.is_none() && !self.is_held()
    }

    /// A link is crossed at the profile's speeds, so a pace of zero holds the agent only after it.
    pub fn is_held(&self) -> bool {
        self.body.held || (self.pace == 0.0 && self.crossing.is_none())
    }

    /// The cost of what is left of its route, if it has one.
    pub fn remaining_cost(&self, world: impl Fn(Spot) -> Vec3) -> Option<f64> {
        let leg = self.legs_left().first()?;
        let (length, left) = (leg.from.at.distance(leg.to.at), self.body.position.distance(world(leg.to)));
        let this_leg = match &self.crossing {
            Some(crossing) => crossing.link.cost() + leg.cost,
            None if length > 0.0 => leg.cost * left / length,
            None => 0.0,
        };
        Some(this_leg + leg.cost_after)
    }

    fn course(&self) -> Option<Course> {
        if let State::Moving(current) = &self.state { Some(current.course) } else { None }
    }

    fn current(&mut self) -> Option<&mut Move> {
        if let State::Moving(current) = &mut self.state { Some(current) } else { None }
    }

    fn set_course(&mut self, course: Course) {
        self.current().into_iter().for_each(|current| current.course = course);
    }

    fn outdate(&mut self, why: Outdated) {
        if let Some(Move { course: Course::Planned { outdated, .. }, .. }) = self.current() {
            *outdated = (*outdated).max(Some(why));
        }
    }
}

/// A distance that the game's `f32` positions can tell apart near a point: `wanted`, or more far out.
fn tolerance(wanted: f64, near: Vec3) -> f64 {
    wanted.max(near.abs().max_element() * 4.0 * f64::from(f32::EPSILON))
}
