//! Takes orders for one agent, and in each step makes the moves that its mode calls for.

use super::{
    Chase, LastFloor, LastRequest, Locomotion, Pace, Patrol, PatrolStrategy, Tactic, Targets, Task, Tour,
    Wander, Waypoints,
};
use crate::agent::{Agent, Context, Request, Steering, StopKind};
use crate::base::ids::TargetId;
use crate::base::terms::Mode;
use crate::geometry::{Vec3, heading};
use crate::space::{Space, Travel};

/// It does not turn to face a point that is within this many metres of straight above or below.
const FACING_DEAD_ZONE: f64 = 0.05;

/// What may be asked of locomotion. A brain can do nothing else to its agent.
pub(crate) trait Intents {
    fn set_mode(&mut self, mode: Mode);
    fn face(&mut self, point: Vec3);
    /// `mode` is one of those that have a target.
    fn react_to(&mut self, target: TargetId, mode: Mode);
}

/// One agent's locomotion, with all that it works on.
pub(crate) struct Driver<'a, S> {
    pub locomotion: &'a mut Locomotion,
    pub agent: &'a mut Agent,
    pub targets: &'a Targets,
    pub last_floor: &'a mut LastFloor,
    pub cx: Context<'a, S>,
}

impl<S: Space> Driver<'_, S> {
    /// A change of mode is a stop.
    pub(super) fn switch(&mut self, task: Task, how: StopKind) {
        self.agent.stop(&mut self.cx, how);
        self.locomotion.task = task;
    }

    pub fn stop(&mut self, how: StopKind) {
        self.switch(Task::Idle, how);
    }

    pub(super) fn target_position(&self) -> Option<Vec3> {
        self.targets.position(self.locomotion.target?)
    }

    pub(super) fn flies(&self) -> bool {
        self.cx.params.travel == Travel::Flies
    }

    fn interpret(&mut self, goal: Vec3) -> Request {
        let latest = LastRequest::after(self.locomotion.last_request, &self.cx, goal, self.agent.clock());
        self.locomotion.last_request.insert(latest).request
    }

    /// A move of the game's own, outside any mode. False if it only repeats the last move.
    pub fn request(&mut self, goal: Vec3) -> bool {
        let request = self.interpret(goal);
        let is_moving = self.agent.request(&mut self.cx, request);
        if is_moving {
            self.locomotion.task = Task::Idle;
        }
        is_moving
    }

    pub fn move_to(&mut self, goal: Vec3) {
        let request = self.interpret(goal);
        self.agent.retry_blocks_for(&self.cx, request.point);
        if self.agent.is_repeat(&mut self.cx, &request) {
            return;
        }
        if self.locomotion.mode() != Mode::Approach {
            self.stop(StopKind::Safe);
        }
        self.agent.request(&mut self.cx, request);
        self.locomotion.task = Task::MoveTo;
    }

    /// A chaser that has stopped sets off again if it is now to come nearer.
    pub fn set_stop_distance(&mut self, distance: f64) {
        let before = std::mem::replace(&mut self.agent.settings.stop_distance, distance);
        if distance < before && matches!(self.locomotion.task, Task::Chase(_)) {
            self.agent.allow_repeat();
        }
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
            (Mode::KeepDistance | Mode::Flee, _) => Task::Tactic(Tactic::new(mode)),
            (Mode::Patrol, PatrolStrategy::Wander) => Task::Wander(Wander::default()),
            (Mode::Patrol, PatrolStrategy::Pace) => Task::Pace(Pace::default()),
            (Mode::Patrol, PatrolStrategy::Waypoints) => Task::Waypoints(Waypoints::default()),
        }
    }

    /// Brings the agent's pace in line with the mode and the speeds.
    pub fn set_pace(&mut self) {
        self.agent.settings.pace = self.locomotion.pace();
    }

    /// Makes the moves that the mode calls for. While the game holds the body, every timer waits.
    pub fn decide(&mut self, dt: f64) {
        self.set_pace();
        if self.agent.body().held {
            return;
        }
        match self.locomotion.task {
            Task::Wander(wander) => self.locomotion.task = Task::Wander(self.wander(wander, dt)),
            Task::Pace(pace) => self.locomotion.task = Task::Pace(self.pace(pace, dt)),
            Task::Waypoints(waypoints) => self.locomotion.task = Task::Waypoints(self.tour(waypoints, dt)),
            Task::Chase(chase) => self.locomotion.task = Task::Chase(self.chase(chase, dt)),
            Task::Tactic(tactic) => self.locomotion.task = Task::Tactic(self.use_tactic(tactic, dt)),
            Task::Face => {
                if let Some(point) = self.locomotion.point {
                    self.turn_to(point);
                }
            }
            Task::Idle | Task::MoveTo => {}
        }
    }

    /// Works out the agent's command for a step of `dt` seconds, which a crowd may yet adjust.
    #[inline]
    pub fn steer(&mut self, dt: f64) -> Steering {
        if matches!(self.locomotion.task, Task::MoveTo) && !self.agent.is_moving() {
            self.locomotion.task = Task::Idle;
        }
        // Only a command that drives may turn the body, and these modes turn it while it stands.
        let stands_fast = matches!(self.locomotion.task, Task::Face | Task::Chase(_) | Task::Tactic(_));
        let dt = self.agent.command_time(&self.cx, dt);
        self.agent.steer(&self.cx, dt, stands_fast)
    }

    /// Gives the command for `dt` seconds, with events for whatever has changed in how the agent looks.
    #[inline]
    pub fn send(&mut self, steering: Steering, dt: f64) -> Steering {
        let steering = self.agent.send(&self.cx, steering, dt);
        let gait = self.locomotion.gait(self.agent);
        self.locomotion.animation.report(self.agent, gait, &mut self.cx);
        steering
    }

    pub(super) fn turn_to(&mut self, point: Vec3) {
        if let Some(way) = heading(point - self.agent.body().position, FACING_DEAD_ZONE) {
            self.agent.aim_at(way);
        }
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

    #[inline]
    fn react_to(&mut self, target: TargetId, mode: Mode) {
        self.locomotion.target = Some(target);
        if mode != self.locomotion.mode() || matches!(self.locomotion.task, Task::MoveTo) {
            self.switch(self.task_for(mode), StopKind::Safe);
        }
    }
}
