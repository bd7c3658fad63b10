//! Takes orders for one agent, and in each step makes the moves that its mode calls for.

use super::{Chase, Locomotion, Pace, Patrol, PatrolStrategy, Targets, Task, Tour, Wander, Waypoints};
use crate::agent::{Agent, Context, MoveKind, Steering, StopKind};
use crate::base::ids::TargetId;
use crate::base::terms::Mode;
use crate::geometry::{Vec3, heading};
use crate::space::Space;

/// It does not turn to face a point that is within this many metres of straight above or below.
const FACING_DEAD_ZONE: f64 = 0.05;

/// What may be asked of locomotion. A brain can do nothing else to its agent.
pub(crate) trait Intents {
    fn set_mode(&mut self, mode: Mode);
    fn face(&mut self, point: Vec3);
    fn approach(&mut self, target: TargetId);
}

/// One agent's locomotion, with all that it works on.
pub(crate) struct Driver<'a, S> {
    pub locomotion: &'a mut Locomotion,
    pub agent: &'a mut Agent,
    pub targets: &'a Targets,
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

    /// A move of the game's own, outside any mode. False if it only repeats the last move.
    pub fn request(&mut self, goal: Vec3) -> bool {
        let is_moving = self.agent.request(&mut self.cx, goal, MoveKind::Goal);
        if is_moving {
            self.locomotion.task = Task::Idle;
        }
        is_moving
    }

    pub fn move_to(&mut self, goal: Vec3) {
        if self.agent.is_repeat(&self.cx, goal, MoveKind::Goal) {
            return;
        }
        if self.locomotion.mode() != Mode::Approach {
            self.stop(StopKind::Safe);
        }
        self.agent.request(&mut self.cx, goal, MoveKind::Goal);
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
        self.agent.turn(self.cx.params, dt);
        let gait = self.locomotion.gait(self.agent);
        self.locomotion.animation.report(self.agent, gait, &mut self.cx);
        *self.agent.last_steering()
    }

    pub(super) fn turn_to(&mut self, point: Vec3) {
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
