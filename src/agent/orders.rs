//! How moves begin and end.

use super::{
    Agent, Backstop, Cause, Context, Course, CrowdState, Ended, Grip, Move, MoveKind, Outdated, Sensed,
    State, Watch, tolerance,
};
use crate::base::error::{Error, Result};
use crate::base::events::EventKind;
use crate::base::terms::{Outcome, Reason};
use crate::geometry::{Bounds, Vec3};
use crate::space::{Space, Spot};

/// While a new goal waits for its plan, the old route is kept if it leads within this many metres of it.
const STILL_USEFUL: f64 = 3.0;

/// A goal that moves less than this, in metres, from one request to the next is standing still.
const JITTER: f64 = 1e-3;

/// How abruptly to stop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopKind {
    /// The move ends at once, but a body on a link is steered to the end of it.
    #[default]
    Safe,
    /// The body is let go of at once, wherever it is.
    Forced,
}

impl Agent {
    /// Starts a move, or updates the goal of the present one. False if it only repeats the last move.
    pub fn request(&mut self, cx: &mut Context<impl Space>, point: Vec3, kind: MoveKind) -> bool {
        if self.is_repeat(cx, point, kind) {
            return false;
        }
        if matches!(&self.state, State::Moving(current) if current.kind == kind && cx.space.world(current.goal) == point)
        {
            return true;
        }
        let surface = cx.space.standable(point).unwrap_or_default().surface;
        let goal = cx.space.spot_on(surface, point);
        let State::Moving(current) = &mut self.state else {
            self.begin(kind, goal, Course::Unplanned(Cause::Start));
            return true;
        };

        let (planned_goal, mut course) = (current.planned_goal, current.course);
        if cx.space.world(planned_goal).distance(point) > STILL_USEFUL || current.kind != kind {
            course = Course::Unplanned(Cause::Replaced);
        }
        if current.kind == kind && (kind == MoveKind::Chase || is_same_goal(cx, planned_goal, point)) {
            if cx.space.world(current.goal).distance(point) > tolerance(JITTER, point) {
                current.goal_moved_at = self.clock;
            }
            (current.goal, current.course) = (goal, course);
            if cx.space.world(current.backstop.goal).distance(point) > cx.rules.same_goal_distance.into() {
                // The goal is not a fixed one, so the way to it starts afresh.
                current.backstop = Backstop::new(goal);
                self.memory.release(self.clock + f64::from(cx.rules.block_memory_time));
            }
        } else {
            self.end(cx, Outcome::Cancelled);
            self.begin(kind, goal, course);
        }
        self.outdate(Outdated::GoalMoved);
        true
    }

    fn begin(&mut self, kind: MoveKind, goal: Spot, course: Course) {
        self.move_id += 1;
        self.crowd = CrowdState::default();
        self.closest_reachable = None;
        if let Grip::Released { owes_stop } = self.grip {
            self.grip = if owes_stop { Grip::Driving } else { Grip::Resting };
        }
        let backstop = Backstop::new(goal);
        self.state = State::Moving(Move {
            kind,
            goal,
            planned_goal: goal,
            goal_moved_at: f64::NEG_INFINITY,
            course,
            backstop,
            reported: false,
            waited: 0.0,
        });
    }

    /// Whether a request would only repeat a move that has just ended here.
    pub fn is_repeat(&self, cx: &Context<impl Space>, point: Vec3, kind: MoveKind) -> bool {
        let State::Idle(Some(ended)) = &self.state else { return false };
        let near = f64::from(cx.rules.stopped_arrive_distance.max(cx.rules.arrive_distance));
        let moved = cx.space.world(ended.goal).distance(point);
        cx.space.world(ended.at).distance(self.body.position) <= near
            && match (ended.outcome, kind) {
                (Outcome::Arrived, MoveKind::Chase) => moved <= near,
                // A goal a short step away is worth the step.
                (Outcome::Arrived, _) => moved <= tolerance(cx.rules.arrive_distance.into(), point),
                _ => is_same_goal(cx, ended.goal, point),
            }
    }

    /// The one place where a move ends.
    pub(super) fn end(&mut self, cx: &mut Context<impl Space>, outcome: Outcome) {
        let State::Moving(current) = &self.state else { return };
        let goal = current.goal;
        let footing = cx.space.footing(self.body.position);
        let at = cx.space.spot_on(footing.unwrap_or_default().surface, self.body.position);
        // A body in the air will come down to its footing.
        let rest = footing.filter(|_| self.air_time > 0.0).unwrap_or(at);
        match outcome {
            Outcome::Obstructed(_) => self.report_out_of_reach(cx, self.closest_reachable.unwrap_or(rest)),
            _ => self.closest_reachable = None,
        }
        let forget_at = self.clock + f64::from(cx.rules.block_memory_time);
        let until = if outcome == Outcome::Obstructed(Reason::Crowded) { forget_at } else { f64::INFINITY };
        self.state =
            State::Idle((outcome != Outcome::Cancelled).then_some(Ended { goal, at: rest, outcome, until }));
        self.crowd = self.crowd.at_rest(outcome == Outcome::Cancelled);
        self.last_outcome = Some(outcome);
        self.memory.release(forget_at);
        cx.events.raise(EventKind::MoveEnded { id: self.move_id, outcome });
    }

    /// Ends the move where the body is, which is then as close as it gets.
    pub(super) fn give_up(&mut self, cx: &mut Context<impl Space>, reason: Reason) {
        self.closest_reachable = None;
        self.end(cx, Outcome::Obstructed(reason));
    }

    /// Ends the move as arrived, because the body is as near as is wanted.
    pub fn settle(&mut self, cx: &mut Context<impl Space>) {
        self.end(cx, Outcome::Arrived);
    }

    pub(super) fn report_out_of_reach(&mut self, cx: &mut Context<impl Space>, closest: Spot) {
        self.closest_reachable = Some(closest);
        if self.current().is_some_and(|current| !std::mem::replace(&mut current.reported, true)) {
            cx.events.raise(EventKind::GoalOutOfReach { id: self.move_id });
        }
    }

    pub fn stop(&mut self, cx: &mut Context<impl Space>, how: StopKind) {
        self.end(cx, Outcome::Cancelled);
        self.state = State::Idle(None);
        self.closest_reachable = None;
        if how == StopKind::Forced {
            self.leave_link(cx, false);
            self.grip = Grip::Released {
                owes_stop: matches!(self.grip, Grip::Driving | Grip::Released { owes_stop: true }),
            };
        }
    }

    /// The move, if there is one, goes on from the new position.
    pub fn warp(&mut self, cx: &mut Context<impl Space>, position: Vec3) {
        self.leave_link(cx, false);
        self.forget_blocks();
        self.body = Sensed { position, ..Sensed::default() };
        (self.last.watched, self.crowd) = (Vec3::ZERO, CrowdState::default());
        self.watch.iter_mut().for_each(|watch| *watch = Watch::default());
        match &mut self.state {
            State::Idle(ended) => *ended = None,
            State::Moving(current) => {
                (current.course, current.waited) = (Course::Unplanned(Cause::Start), 0.0);
                current.backstop.forgive(f64::INFINITY, cx.rules);
            }
        }
    }

    pub fn forget_blocks(&mut self) {
        if self.memory.expire(f64::INFINITY) {
            self.block_forgotten();
        }
    }

    pub(super) fn block_forgotten(&mut self) {
        if matches!(self.state, State::Idle(Some(Ended { outcome: Outcome::Obstructed(_), .. }))) {
            self.state = State::Idle(None);
        }
        self.way_opened();
    }

    pub fn confine(&mut self, within: Option<Bounds>) {
        if std::mem::replace(&mut self.within, within) != within {
            self.graph_changed();
            self.set_course(Course::Unplanned(Cause::Edit));
        }
    }

    /// The game has carried out a link of its own kind, or given up on it.
    pub fn finish_link(&mut self, crossed: bool) -> Result<()> {
        match self.crossing.as_mut().map(|crossing| crossing.report(crossed)) {
            Some(true) => Ok(()),
            _ => Err(Error::state("the agent is not on a custom link, so there is none to finish")),
        }
    }
}

/// Whether a point is near enough to a goal, and on the same floor, to count as that goal.
fn is_same_goal(cx: &Context<impl Space>, goal: Spot, point: Vec3) -> bool {
    let goal = cx.space.world(goal);
    let shares_floor =
        || match [goal, point].map(|point| cx.space.standable(point).map(|spot| cx.space.world(spot))) {
            [Some(a), Some(b)] => cx.space.same_floor(a, b),
            [a, b] => a.is_none() && b.is_none(),
        };
    goal == point || (goal.distance(point) <= cx.rules.same_goal_distance.into() && shares_floor())
}
