//! Turns an intent into moves: the modes, the patrols, the tactics, and what to animate.

mod animation;
mod chase;
mod driver;
mod pace;
mod requests;
mod tactics;
mod targets;
mod wander;
mod waypoints;

use animation::Animation;
use chase::Chase;
pub(crate) use chase::LastFloor;
pub(crate) use driver::{Driver, Intents};
use pace::Pace;
use requests::LastRequest;
use tactics::Tactic;
pub use tactics::TacticsOptions;
pub(crate) use targets::{Target, Targets};
use wander::Wander;
use waypoints::{Tour, Waypoints};

use crate::agent::Agent;
use crate::base::check::is_speed;
use crate::base::ids::{TargetId, WaypointsId};
use crate::base::random::Random;
use crate::base::stored::stored;
use crate::base::terms::{Gait, Mode, Motion};
use crate::geometry::{Interval, Vec3};

/// A patrol that can get nowhere tries again after this many seconds.
const BACK_OFF: f64 = 1.0;
/// How far from home, in metres, a flyer patrols when it has been given no radius.
const FLYING_RADIUS: f64 = 5.0;

/// How an agent patrols.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatrolStrategy {
    /// To a random point that it can reach and come back from, and then a pause.
    #[default]
    Wander,
    /// Back and forth on its floor, turning at walls, ledges and blocks.
    Pace,
    /// Through a list of points, in order.
    Waypoints,
}

stored! { enum PatrolStrategy { Wander, Pace, Waypoints } }

/// The settings of a patrol, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Patrol {
    pub strategy: PatrolStrategy,
    pub pause: Interval,
    pub home: Option<Vec3>,
    pub radius: f64,
    pub waypoints: Option<WaypointsId>,
    pub ping_pong: bool,
}

stored! { struct Patrol { strategy, pause, home, radius, waypoints, ping_pong } if |it| it.radius >= 0.0 }

// A tag of its own is quicker to read than one that is packed into a field.
#[repr(u8)]
enum Task {
    Idle,
    Wander(Wander),
    Pace(Pace),
    Waypoints(Waypoints),
    Face,
    MoveTo,
    Chase(Chase),
    Tactic(Tactic),
}

stored! { enum Task { Idle, Wander(it), Pace(it), Waypoints(it), Face, MoveTo, Chase(it), Tactic(it) } }

pub(crate) struct Locomotion {
    task: Task,
    patrol: Patrol,
    /// In metres.
    tactics: TacticsOptions,
    /// Where the agent was created, or last warped to.
    pub origin: Vec3,
    pub walk_speed: f64,
    pub run_speed: f64,
    /// The pace of moves that the game requests itself, if not the run speed.
    pub own_speed: Option<f64>,
    last_request: Option<LastRequest>,
    /// What the modes that have a point or a target were last given.
    point: Option<Vec3>,
    target: Option<TargetId>,
    /// It is kept through other modes, so that a patrol takes up where it left off.
    tour: Tour,
    random: Random,
    animation: Animation,
}

stored! {
    struct Locomotion {
        task, patrol, origin, walk_speed, run_speed, own_speed, last_request, point, target, tour, random,
        animation,
        tactics,
    }
    if |it| [it.walk_speed, it.run_speed].into_iter().chain(it.own_speed).all(is_speed)
}

impl Locomotion {
    pub fn new(origin: Vec3, walk_speed: f64, run_speed: f64, patrol: Patrol, seed: u64) -> Self {
        Self {
            task: Task::Idle,
            patrol,
            tactics: TacticsOptions::default(),
            origin,
            walk_speed,
            run_speed,
            own_speed: None,
            last_request: None,
            point: None,
            target: None,
            tour: Tour::default(),
            random: Random::new(seed),
            animation: Animation::default(),
        }
    }

    pub fn mode(&self) -> Mode {
        match self.task {
            Task::Idle => Mode::Idle,
            Task::Wander(_) | Task::Pace(_) | Task::Waypoints(_) => Mode::Patrol,
            Task::Face => Mode::Face,
            Task::MoveTo | Task::Chase(_) => Mode::Approach,
            Task::Tactic(tactic) if tactic.flees => Mode::Flee,
            Task::Tactic(_) => Mode::KeepDistance,
        }
    }

    pub fn gait(&self, agent: &Agent) -> Gait {
        match self.mode() {
            Mode::Idle if !agent.is_moving() => Gait::Idle,
            Mode::Idle if self.pace() <= self.walk_speed && self.pace() < self.run_speed => Gait::Walk,
            Mode::Patrol => Gait::Walk,
            Mode::Face => Gait::Alert,
            Mode::KeepDistance | Mode::Flee if !agent.is_moving() => Gait::Alert,
            Mode::Idle | Mode::Approach | Mode::KeepDistance | Mode::Flee => Gait::Run,
        }
    }

    pub fn motion(&self) -> Motion {
        self.animation.motion()
    }

    pub fn waypoint(&self) -> Option<u32> {
        matches!(&self.task, Task::Waypoints(waypoints) if waypoints.has_any()).then(|| self.tour.index())
    }

    pub fn target(&self) -> Option<TargetId> {
        self.target.filter(|_| matches!(self.task, Task::Chase(_) | Task::Tactic(_)))
    }

    /// The place that its tactic has or is bound for.
    pub fn place(&self, agent: &Agent) -> Option<Vec3> {
        if let Task::Tactic(tactic) = &self.task { tactic.place(agent.body().position) } else { None }
    }

    pub fn is_cornered(&self) -> bool {
        matches!(self.task, Task::Tactic(tactic) if tactic.is_cornered)
    }

    pub fn set_tactics(&mut self, options: TacticsOptions) {
        if std::mem::replace(&mut self.tactics, options) != options
            && let Task::Tactic(tactic) = &mut self.task
        {
            tactic.reconsider();
        }
    }

    /// Takes a new profile's walk and run speeds, each unless the game has set its own.
    pub fn change_speeds(&mut self, old: [f64; 2], new: [f64; 2]) {
        for (speed, (old, new)) in
            [&mut self.walk_speed, &mut self.run_speed].into_iter().zip(old.into_iter().zip(new))
        {
            *speed = if *speed == old { new } else { *speed };
        }
    }

    pub fn pace(&self) -> f64 {
        match self.mode() {
            Mode::Patrol => self.walk_speed,
            Mode::Idle => self.own_speed.unwrap_or(self.run_speed),
            Mode::Face | Mode::Approach | Mode::KeepDistance | Mode::Flee => self.run_speed,
        }
    }

    fn home(&self) -> Vec3 {
        self.patrol.home.unwrap_or(self.origin)
    }

    fn radius(&self, flies: bool) -> f64 {
        if flies && self.patrol.radius.is_infinite() { FLYING_RADIUS } else { self.patrol.radius }
    }

    fn pause(&mut self) -> f64 {
        self.random.between(self.patrol.pause.low, self.patrol.pause.high)
    }
}
