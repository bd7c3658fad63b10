//! When an agent plans, and what it makes of the result.

use super::{Agent, Cause, Context, Course, MoveKind, Outdated, Rules, State};
use crate::base::terms::Reason;
use crate::geometry::{Bounds, Vec3};
use crate::space::{Plan, Restriction, Space};

/// How many searches may follow one another at once, as when a block comes right after an edit.
const BURST: f64 = 3.0;
/// Within this many metres, a chaser takes a plain walk without asking whether a link would be quicker.
const NEARBY: f64 = 5.0;

/// Keeps an agent's searches to one in each `replan_time`, whatever it is asked.
pub(super) struct Throttle {
    last: f64,
    /// The time by which the searches so far would all have been due.
    paid_by: f64,
}

impl Default for Throttle {
    fn default() -> Self {
        Self { last: f64::NEG_INFINITY, paid_by: 0.0 }
    }
}

impl Throttle {
    fn allows(&self, now: f64, goal_is_changing: bool, rules: &Rules) -> bool {
        let interval = f64::from(rules.replan_time);
        now >= self.paid_by - BURST * interval && !(goal_is_changing && now < self.last + interval)
    }

    fn spend(&mut self, now: f64, rules: &Rules) {
        (self.last, self.paid_by) = (now, self.paid_by.max(now) + f64::from(rules.replan_time));
    }
}

impl Agent {
    /// Makes any route that needs no search, and says whether the agent wants a search now.
    pub fn wants_search(&mut self, cx: &mut Context<impl Space>) -> bool {
        let State::Moving(current) = &self.state else { return false };
        let (kind, goal) = (current.kind, cx.space.world(current.goal));
        let (goal_is_changing, is_walking) = match current.course {
            Course::Planned { outdated: None, .. } => return false,
            Course::Planned { outdated: Some(Outdated::Strayed | Outdated::GoalMoved), .. } => {
                (true, self.legs_left().iter().all(|leg| leg.link().is_none()))
            }
            Course::Unplanned(cause) => (cause == Cause::Replaced, false),
            Course::Planned { .. } => (false, false),
        };
        if !self.is_free() || !(cx.flies() || cx.space.is_committed()) {
            return false;
        }
        if cx.flies() {
            let restriction = Restriction { blocks: &[], within: self.within };
            let plan = self.route.fly(self.body.position, goal, &restriction, cx.params.run_speed);
            self.adopt(cx, plan);
            return false;
        }
        let may_search =
            kind != MoveKind::Pace && self.throttle.allows(self.clock, goal_is_changing, cx.rules);
        let has_no_route = self.legs_left().is_empty();
        if (is_walking || kind == MoveKind::Pace || (has_no_route && !may_search))
            && self.walk(cx, goal, Plan::Complete)
        {
            return false;
        }
        if may_search && kind == MoveKind::Chase && self.restriction().is_none() {
            // Under a target that is out of reach, or on its heels, a plain walk mostly serves.
            let nearby = cx
                .space
                .closest_reachable(self.body.position, goal)
                .map(|(end, complete)| (cx.space.world(end), complete));
            if let Some((end, complete)) =
                nearby.filter(|(end, _)| end.distance(self.body.position) <= NEARBY)
                && self.walk(cx, end, if complete { Plan::Complete } else { Plan::Partial })
            {
                self.throttle.spend(self.clock, cx.rules);
                return false;
            }
        }
        if kind == MoveKind::Pace {
            self.give_up(cx, self.memory.reason().unwrap_or(Reason::Unreachable));
        }
        may_search
    }

    /// Takes up a plain walk to a point, if there is one.
    fn walk(&mut self, cx: &mut Context<impl Space>, to: Vec3, plan: Plan) -> bool {
        let restriction = Restriction { blocks: self.memory.blocks(), within: self.within };
        let walks = cx.space.plan_walk(self.body.position, to, &restriction, &mut self.route);
        if walks {
            self.adopt(cx, plan);
        }
        walks
    }

    /// Searches. Call it only in a step in which [`wants_search`](Self::wants_search) said so.
    pub fn plan(&mut self, cx: &mut Context<impl Space>) {
        let Some(goal) = self.goal() else { return };
        self.searches += 1;
        self.throttle.spend(self.clock, cx.rules);
        let restriction = Restriction { blocks: self.memory.blocks(), within: self.within };
        let plan = cx.space.plan(self.body.position, cx.space.world(goal), &restriction, &mut self.route);
        self.adopt(cx, plan);
    }

    /// Takes up the route that has just been written.
    fn adopt(&mut self, cx: &mut Context<impl Space>, plan: Plan) {
        let State::Moving(current) = &self.state else { return };
        let (before, goal) = (current.course, cx.space.world(current.goal));
        let Some(end) = self.route.end().filter(|_| plan != Plan::OffGraph) else {
            return self.give_up(cx, Reason::OffGraph);
        };
        let short = match (plan, before) {
            (Plan::Complete, _) => None,
            (_, Course::Unplanned(Cause::Block { reason, miss }))
                if cx.space.world(end).distance(goal) > miss =>
            {
                return self.give_up(cx, reason);
            }
            (Plan::Restricted, _) if self.is_confined_from(goal) => Some(Reason::Unreachable),
            (Plan::Restricted, _) => self.memory.reason().or(Some(Reason::Unreachable)),
            (_, Course::Unplanned(Cause::Slip)) if self.closest_reachable.is_none() => {
                Some(Reason::LinkFailed)
            }
            _ => Some(Reason::Unreachable),
        };
        match short {
            Some(_) => self.report_out_of_reach(cx, end),
            None => self.closest_reachable = None,
        }
        let cost = self.route.cost();
        if let Some(current) = self.current() {
            current.planned_goal = current.goal;
            current.course = Course::Planned { leg: 0, short, outdated: None };
            if before.is_interrupted() {
                current.backstop.forgive(cost, cx.rules);
            }
        }
        self.advance(cx);
    }

    fn is_confined_from(&self, goal: Vec3) -> bool {
        self.within.is_some_and(|within| !within.overlaps(Bounds::point(goal)))
    }
}

impl Course {
    /// Whether a block or an edit is why it needs a plan.
    fn is_interrupted(self) -> bool {
        match self {
            Self::Unplanned(cause) => matches!(cause, Cause::Edit | Cause::Block { .. }),
            Self::Planned { outdated, .. } => outdated > Some(Outdated::GoalMoved),
        }
    }
}
