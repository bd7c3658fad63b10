//! Turns an intent into moves: the modes, the patrols, and what to animate.

mod animation;
mod chase;
mod pace;
mod scenery;
mod wander;
mod waypoints;

use animation::Animation;
use chase::Chase;
use pace::Pace;
pub(crate) use scenery::{Scenery, Target};
use wander::Wander;
use waypoints::{Tour, Waypoints};

use crate::agent::{Agent, Context, Errand, Steering, StopKind};
use crate::base::ids::{TargetId, WaypointsId};
use crate::base::random::Random;
use crate::base::terms::{Gait, Mode, Motion};
use crate::geometry::{Interval, Vec3, heading};
use crate::space::Space;

/// A patrol that can get nowhere tries again after this many seconds.
const BACK_OFF: f64 = 1.0;
/// How far from home, in metres, a flyer patrols when it has been given no radius.
const FLYING_RADIUS: f64 = 5.0;
/// It does not turn to face a point that is within this many metres of straight above or below.
const FACING_DEAD_ZONE: f64 = 0.05;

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

/// What may be asked of locomotion. A brain can do nothing else to its agent.
pub(crate) trait Intents {
    fn set_mode(&mut self, mode: Mode);
    fn face(&mut self, point: Vec3);
    fn approach(&mut self, target: TargetId);
}

enum Task {
    Idle,
    Wander(Wander),
    Pace(Pace),
    Waypoints(Waypoints),
    Face,
    MoveTo,
    Chase(Chase),
}

pub(crate) struct Locomotion {
    task: Task,
    patrol: Patrol,
    /// Where the agent was created, or last warped to.
    pub origin: Vec3,
    pub walk_speed: f64,
    pub run_speed: f64,
    /// The pace of moves that the game requests itself, if not the run speed.
    pub own_speed: Option<f64>,
    pub stop_distance: f64,
    /// What the Face and Approach modes were last given.
    point: Option<Vec3>,
    target: Option<TargetId>,
    /// It is kept through other modes, so that a patrol takes up where it left off.
    tour: Tour,
    random: Random,
    animation: Animation,
}

impl Locomotion {
    pub fn new(origin: Vec3, walk_speed: f64, run_speed: f64, patrol: Patrol, seed: u64) -> Self {
        Self {
            task: Task::Idle,
            patrol,
            origin,
            walk_speed,
            run_speed,
            own_speed: None,
            stop_distance: 0.0,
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
        }
    }

    pub fn gait(&self, agent: &Agent) -> Gait {
        match self.mode() {
            Mode::Idle if !agent.is_moving() => Gait::Idle,
            Mode::Idle if self.pace() <= self.walk_speed && self.pace() < self.run_speed => Gait::Walk,
            Mode::Patrol => Gait::Walk,
            Mode::Face => Gait::Alert,
            Mode::Idle | Mode::Approach => Gait::Run,
        }
    }

    /// Whether it has nothing to do until the agent's move ends.
    pub fn only_waits(&self) -> bool {
        matches!(self.task, Task::Idle | Task::MoveTo | Task::Wander(Wander::Going))
            && self.motion() == Motion::Moving
    }

    pub fn motion(&self) -> Motion {
        self.animation.motion()
    }

    pub fn waypoint(&self) -> Option<u32> {
        matches!(&self.task, Task::Waypoints(waypoints) if waypoints.has_any()).then(|| self.tour.index())
    }

    pub fn target(&self) -> Option<TargetId> {
        self.target.filter(|_| matches!(self.task, Task::Chase(_)))
    }

    fn pace(&self) -> f64 {
        match self.mode() {
            Mode::Patrol => self.walk_speed,
            Mode::Idle => self.own_speed.unwrap_or(self.run_speed),
            Mode::Face | Mode::Approach => self.run_speed,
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

/// One agent's locomotion, with all that it works on.
pub(crate) struct Driver<'a, S> {
    pub locomotion: &'a mut Locomotion,
    pub agent: &'a mut Agent,
    pub scenery: &'a Scenery,
    pub cx: Context<'a, S>,
}

impl<S: Space> Driver<'_, S> {
    /// A change of mode is a stop.
    fn switch(&mut self, task: Task, how: StopKind) {
        self.agent.stop(&mut self.cx, how);
        self.locomotion.task = task;
    }

    pub fn stop(&mut self, how: StopKind) {
        self.switch(Task::Idle, how);
    }

    /// A move of the game's own, outside any mode. False if it only repeats the last move.
    pub fn request(&mut self, goal: Vec3) -> bool {
        let is_moving = self.agent.request(&mut self.cx, goal, Errand::Goal);
        if is_moving {
            self.locomotion.task = Task::Idle;
        }
        is_moving
    }

    pub fn move_to(&mut self, goal: Vec3) {
        if self.agent.is_repeat(&self.cx, goal, Errand::Goal) {
            return;
        }
        if self.locomotion.mode() != Mode::Approach {
            self.stop(StopKind::Safe);
        }
        self.agent.request(&mut self.cx, goal, Errand::Goal);
        self.locomotion.task = Task::MoveTo;
    }

    /// A patrol that is under way starts again only if it is now another patrol.
    pub fn set_patrol(&mut self, patrol: Patrol) {
        let before = std::mem::replace(&mut self.locomotion.patrol, patrol);
        if before.waypoints != patrol.waypoints {
            self.locomotion.tour = Tour::default();
        }
        if self.locomotion.mode() == Mode::Patrol
            && (before.strategy, before.waypoints) != (patrol.strategy, patrol.waypoints)
        {
            self.switch(self.task_for(Mode::Patrol), StopKind::Safe);
        }
    }

    fn task_for(&self, mode: Mode) -> Task {
        match (mode, self.locomotion.patrol.strategy) {
            (Mode::Idle, _) => Task::Idle,
            (Mode::Face, _) => Task::Face,
            (Mode::Approach, _) => Task::Chase(Chase::default()),
            (Mode::Patrol, PatrolStrategy::Wander) => Task::Wander(Wander::default()),
            (Mode::Patrol, PatrolStrategy::Pace) => Task::Pace(Pace::default()),
            (Mode::Patrol, PatrolStrategy::Waypoints) => Task::Waypoints(Waypoints::default()),
        }
    }

    /// Brings the agent's pace in line with the mode and the speeds.
    pub fn set_pace(&mut self) {
        self.agent.pace = self.locomotion.pace();
    }

    /// Makes the moves that the mode calls for. While the game holds the body, every timer waits.
    pub fn decide(&mut self, dt: f64) {
        self.set_pace();
        if self.agent.body.held || matches!(self.locomotion.task, Task::Idle | Task::MoveTo) {
            return;
        }
        self.locomotion.task = match std::mem::replace(&mut self.locomotion.task, Task::Idle) {
            Task::Wander(wander) => Task::Wander(self.wander(wander, dt)),
            Task::Pace(pace) => Task::Pace(self.pace(pace, dt)),
            Task::Waypoints(waypoints) => Task::Waypoints(self.tour(waypoints, dt)),
            Task::Chase(chase) => Task::Chase(self.chase(chase, dt)),
            Task::Face => {
                self.locomotion.point.into_iter().for_each(|point| self.turn_to(point));
                Task::Face
            }
            task @ (Task::Idle | Task::MoveTo) => task,
        };
    }

    /// Works out the agent's command, which a crowd may yet adjust.
    pub fn steer(&mut self, dt: f64) {
        if matches!(self.locomotion.task, Task::MoveTo) && !self.agent.is_moving() {
            self.locomotion.task = Task::Idle;
        }
        // Only a command that drives may turn the body, and these modes turn it while it stands.
        let stands_fast = matches!(self.locomotion.task, Task::Face | Task::Chase(_));
        self.agent.steer(&mut self.cx, dt, stands_fast);
    }

    /// The agent's command, with events for whatever has changed in how it looks.
    pub fn conclude(&mut self, dt: f64) -> Steering {
        self.agent.turn(self.cx.physique, dt);
        let gait = self.locomotion.gait(self.agent);
        self.locomotion.animation.report(self.agent, gait, &mut self.cx);
        *self.agent.last_steering()
    }

    fn turn_to(&mut self, point: Vec3) {
        let way = heading(point - self.agent.body.position, FACING_DEAD_ZONE);
        self.agent.aim = way.filter(|_| self.agent.link().is_none()).unwrap_or(self.agent.aim);
    }
}

impl<S: Space> Intents for Driver<'_, S> {
    fn set_mode(&mut self, mode: Mode) {
        if mode != self.locomotion.mode() {
            self.switch(self.task_for(mode), StopKind::Safe);
        }
    }

    fn face(&mut self, point: Vec3) {
        self.locomotion.point = Some(point);
        self.set_mode(Mode::Face);
    }

    fn approach(&mut self, target: TargetId) {
        self.locomotion.target = Some(target);
        if !matches!(self.locomotion.task, Task::Chase(_)) {
            self.switch(Task::Chase(Chase::default()), StopKind::Safe);
        }
    }
}
