//! How moves begin and end.

use super::context::{Context, Sensed, is_within};
use super::moves::{Cause, Course, Ended, Move, MoveKind, Outdated, Request};
use super::progress::{Backstop, Watch};
use super::state::{Agent, State};
use crate::base::error::{Error, Result};
use crate::base::events::EventKind;
use crate::base::stored::stored;
use crate::base::terms::{Outcome, Reason};
use crate::geometry::{Rect, Vec3, level};
use crate::space::{BodyParams, Space, Spot, Travel};

/// While a new goal waits for its plan, the old route is kept if it leads within this many metres of it.
const STILL_USEFUL: f64 = 3.0;
/// A goal that moves less than this, in metres, from one request to the next is standing still.
const JITTER: f64 = 1e-3;

/// A body fits if it is within this many metres of where it would.
const SQUEEZED: f64 = 0.1;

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

stored! { enum StopKind { Safe, Forced } }

impl Agent {
    /// Starts a move, or updates the goal of the present one. False if it only repeats the last move.
    pub fn request(&mut self, cx: &mut Context<impl Space>, request: Request) -> bool {
        let Request { point, kind, is_chased } = request;
        self.retry_blocks_for(cx, point);
        if self.is_repeat(cx, &request) {
            return false;
        }
        if self.state.current.as_ref().is_some_and(|it| it.kind == kind && cx.space.world(it.goal) == point) {
            return true;
        }
        let goal = cx.space.spot_on(cx.space.surface_near(point), point);
        let State { current: Some(current), clock, blocks, .. } = &mut self.state else {
            self.begin(&request, goal, Course::Unplanned(Cause::Start));
            return true;
        };

        let is_useful =
            current.kind == kind && cx.space.world(current.planned_goal).distance(point) <= STILL_USEFUL;
        if !is_useful {
            current.course = Course::Unplanned(Cause::Replaced);
        }
        current.outdate(Outdated::GoalMoved);
        if current.kind != kind || !(is_chased || is_same_goal(cx, current.planned_goal, point)) {
            let course = current.course;
            self.end(cx, Outcome::Cancelled);
            self.retry_blocks_for(cx, point);
            self.begin(&request, goal, course);
            return true;
        }
        if !is_within(cx.space.world(current.goal).distance(point), JITTER, point) {
            current.goal_moved_at = *clock;
        }
        (current.goal, current.is_chased) = (goal, is_chased);
        if cx.space.world(current.timed_goal).distance(point) > cx.rules.same_goal_distance.into() {
            // The goal is not a fixed one, so the way to it starts afresh.
            (current.timed_goal, current.backstop) = (goal, Backstop::default());
            blocks.release(*clock, cx.rules);
        }
        true
    }

    /// The route of a move that has just been replaced is still in the caches, so `course` may refer to it.
    fn begin(&mut self, request: &Request, goal: Spot, course: Course) {
        let state = &mut self.state;
        state.past.move_id += 1;
        (state.past.closest_reachable, state.past.ended) = (None, None);
        state.crowd.move_began();
        state.spacing.take();
        state.output.set_released(false);
        state.current = Some(Move::new(request, goal, std::mem::take(&mut self.caches.route), course));
    }

    /// Whether a request would only repeat a move that has just ended here.
    #[inline]
    pub fn is_repeat(&mut self, cx: &mut Context<impl Space>, request: &Request) -> bool {
        self.clear_doubts(cx);
        let Some(ended) = &self.state.past.ended else { return false };
        let near = f64::from(cx.rules.stopped_arrive_distance.max(cx.rules.arrive_distance));
        let moved = cx.space.world(ended.goal).distance(request.point);
        // One that has made way is going back by itself.
        let position = self.state.crowd.rest_position().unwrap_or(self.body().position);
        (cx.space.world(ended.at).distance(position) <= near || self.is_in_line())
            && match (ended.outcome, request.kind) {
                (Outcome::Arrived, MoveKind::Chase) => moved <= near,
                // A goal a short step away is worth the step.
                (Outcome::Arrived, _) => is_within(moved, cx.rules.arrive_distance.into(), request.point),
                _ => is_same_goal(cx, ended.goal, request.point),
            }
    }

    /// Lets the last goal be asked for again, since the answer may now be different.
    pub fn allow_repeat(&mut self) {
        self.state.past.ended = None;
    }

    /// Lets a goal try again the blocks that have had their rest. A way round them that is being followed is kept
    /// to, or a moving goal would turn the body back each time. Says whether there were any.
    #[inline]
    pub fn retry_blocks_for(&mut self, cx: &Context<impl Space>, goal: Vec3) -> bool {
        let State { current, blocks, clock, .. } = &mut self.state;
        let is_going_round = || current.as_ref().is_some_and(|it| it.closest_reachable.is_none());
        let has_any =
            !blocks.avoided().is_empty() && !is_going_round() && blocks.retry_for(goal, *clock, cx.rules);
        if has_any {
            self.block_forgotten();
        }
        has_any
    }

    /// The one place where a move ends.
    pub(super) fn end(&mut self, cx: &mut Context<impl Space>, outcome: Outcome) {
        let Some(mut current) = self.state.current.take() else { return };
        let (id, state) = (self.state.past.move_id, &mut self.state);
        let position = state.body.sensed().position;
        let footing = cx.space.footing(position).filter(|_| !state.body.is_hanging());
        let at = cx.space.spot_on(footing.unwrap_or_default().surface, position);
        // A body in the air will come down to its footing.
        let at = footing.filter(|_| !state.body.is_supported()).unwrap_or(at);
        state.past.closest_reachable = matches!(outcome, Outcome::Obstructed(_)).then(|| {
            // A body that has stopped short of the point that it made for is as close as it gets.
            let near = f64::from(cx.rules.stopped_arrive_distance.max(cx.rules.arrive_distance));
            let is_there = |&spot: &Spot| level(cx.space.world(spot) - position).length() <= near;
            current.closest_reachable.filter(is_there).unwrap_or(at)
        });
        if state.past.closest_reachable.is_some() && !current.is_reported {
            cx.events.raise(EventKind::GoalOutOfReach { id });
        }
        let is_crowded = outcome == Outcome::Obstructed(Reason::Crowded);
        let until =
            if is_crowded { state.clock + f64::from(cx.rules.block_memory_time) } else { f64::INFINITY };
        let (goal, within) = (current.goal, self.settings.within);
        let ended = Ended { goal, at, outcome, until, within, answer: None, is_in_doubt: false };
        state.past.ended =
            (outcome != Outcome::Cancelled).then(|| Ended { answer: ended.ask(&mut cx.space), ..ended });
        state.past.outcome = Some(outcome);
        if outcome == Outcome::Obstructed(Reason::Unreachable) && current.is_chased {
            state.past.waited_under.replace(Some([position, cx.space.world(current.goal)]));
        }
        state.crowd.move_ended(outcome == Outcome::Cancelled);
        state.blocks.release(state.clock, cx.rules);
        self.caches.route = std::mem::take(&mut current.route);
        cx.events.raise(EventKind::MoveEnded { id, outcome });
    }

    pub fn stop(&mut self, cx: &mut Context<impl Space>, how: StopKind) {
        self.end(cx, Outcome::Cancelled);
        (self.state.past.closest_reachable, self.state.past.ended) = (None, None);
        if how == StopKind::Forced {
            self.leave_link(cx);
            self.state.body.set_hanging(false);
            self.state.output.set_released(true);
        }
    }

    pub(super) fn leave_link(&mut self, cx: &mut Context<impl Space>) {
        if let Some(crossing) = self.state.crossing.take() {
            crossing.report_end(cx, false);
        }
    }

    /// The move, if there is one, goes on from the new position.
    pub fn warp(&mut self, cx: &mut Context<impl Space>, position: Vec3) {
        self.leave_link(cx);
        self.forget_blocks();
        let state = &mut self.state;
        state.body.warp(Sensed { position, ..Sensed::default() });
        state.output.stop_watching();
        state.crowd.move_began();
        (state.watch, state.past.ended) = (Watch::default(), None);
        if let Some(current) = &mut state.current {
            current.drop_route(Cause::Start);
            current.wait = None;
        }
    }

    /// It is to take another profile once it is off its link, and starts no other until then.
    pub fn await_profile(&mut self) {
        self.settings.awaits_profile = true;
        self.state.current.iter_mut().for_each(|current| current.drop_route(Cause::Start));
    }

    /// Goes on with its move as the body that its context now has, and says whether that fits where it stands.
    pub fn take_profile(&mut self, cx: &mut Context<impl Space>, before: &BodyParams) -> bool {
        self.await_profile();
        self.settings.awaits_profile = false;
        self.leave_link(cx);
        self.forget_blocks();
        let state = &mut self.state;
        state.body.change(before, cx.params);
        state.crowd.level_changed(Rect::ALL);
        state.output.stop_watching();
        state.past.ended = None;
        state.past.waited_under.take();
        let position = self.body().position;
        let is_beside = |spot: Spot| {
            let offset = cx.space.world(spot) - position;
            level(offset).length() <= SQUEEZED
                && offset.y.abs() <= cx.params.step_height + cx.params.half_width
        };
        let stands = cx.params.travel != Travel::Flies
            && before.travel != Travel::Flies
            && self.state.body.is_supported()
            && !self.is_hanging();
        let has_floor = || !stands || cx.space.footing(position).is_some_and(is_beside);
        cx.params.flies_straight()
            || !cx.space.is_committed()
            || (!cx.space.is_in_a_solid(position, SQUEEZED) && has_floor())
    }

    pub fn forget_blocks(&mut self) {
        if self.state.blocks.forget_all() {
            self.block_forgotten();
        }
    }

    pub(super) fn block_forgotten(&mut self) {
        self.state.past.ended.take_if(|ended| matches!(ended.outcome, Outcome::Obstructed(_)));
        self.way_opened();
    }

    /// Turns a body that is on no link to face this way.
    pub fn aim_at(&mut self, way: Vec3) {
        if self.state.crossing.is_none() {
            self.state.output.aim_at(way);
        }
    }

    /// The game has carried out a link of its own kind, or given up on it.
    pub fn finish_link(&mut self, crossed: bool) -> Result<()> {
        if self.state.crossing.as_mut().is_some_and(|crossing| crossing.take_report(crossed)) {
            return Ok(());
        }
        Err(Error::state("the agent is not on a custom link, so there is none to finish"))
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
