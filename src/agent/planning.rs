//! When an agent plans, and what it makes of the result.

use super::context::Context;
use super::follow::Follower;
use super::judge::Facts;
use super::moves::{Cause, Course, Cursor, Move, MoveKind, Outdated};
use super::rules::Rules;
use super::settings::Settings;
use super::state::{Agent, Searches, State};
use crate::base::events::EventKind;
use crate::base::terms::Reason;
use crate::geometry::{Bounds, EPSILON, Interval, Vec3};
use crate::space::{BodyParams, Leg, Plan, Restriction, Space, Surface, Way};

/// How many searches may follow one another at once, as when a block comes right after an edit.
const BURST: f64 = 3.0;
/// Within this many metres, a chaser takes a plain walk without asking whether a link would be quicker.
const NEARBY: f64 = 5.0;
/// A chaser that waits for something out of reach leaves its floor only to get this many metres nearer to it.
const WORTH_LEAVING: f64 = 8.0;

/// What is left to do for an agent's route in this step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Planning {
    #[default]
    Done,
    NeedsSearch,
    /// It has a good route, and looks for a better one only if nobody else is waiting.
    CouldSearch,
    /// Its tactic has to choose where to go.
    NeedsPlace,
}

/// Why a move needs a new route.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    /// It has none, or the way has changed.
    Now,
    /// Its goal keeps changing, its body keeps straying or it may be bettered, so it can wait for `replan_time`.
    Refresh,
}

fn need(current: &Move) -> Option<Need> {
    match current.course {
        Course::Failed(_) => None,
        Course::Planned(Cursor { outdated: None, may_be_bettered, .. }) => {
            may_be_bettered.then_some(Need::Refresh)
        }
        Course::Planned(Cursor { outdated: Some(Outdated::Strayed | Outdated::GoalMoved), .. })
        | Course::Unplanned(Cause::Replaced) => Some(Need::Refresh),
        Course::Planned(_) | Course::Unplanned(_) => Some(Need::Now),
    }
}

impl Searches {
    fn allow(&self, need: Need, now: f64, rules: &Rules) -> bool {
        let interval = f64::from(rules.replan_time);
        let is_too_soon = need == Need::Refresh && self.last_at.is_some_and(|last| now < last + interval);
        now >= self.paid_by - BURST * interval && !is_too_soon
    }

    fn spend(&mut self, now: f64, rules: &Rules) {
        (self.last_at, self.paid_by) = (Some(now), self.paid_by.max(now) + f64::from(rules.replan_time));
    }
}

impl Agent {
    /// Makes any route that is needed and takes no search.
    #[inline]
    pub fn plan_directly(&mut self, cx: &mut Context<impl Space>, dt: f64) -> Planning {
        let Some(current) = &mut self.state.current else { return Planning::Done };
        current.awaits_search = false;
        match need(current) {
            Some(need) if !self.keep_walking(cx) => self.meet_need(cx, need, dt),
            _ => Planning::Done,
        }
    }

    fn meet_need(&mut self, cx: &mut Context<impl Space>, need: Need, dt: f64) -> Planning {
        if !self.may_plan() || !cx.follower.can_plan(cx) || self.awaits_room(cx) {
            return Planning::Done;
        }
        // A query may start across a gap from the mesh, but a body cannot.
        if cx.follower == Follower::Mesh && cx.space.footing(self.body().position).is_none() {
            self.adopt(cx, Plan::OffGraph, dt);
            return Planning::Done;
        }
        self.check_ride(cx);
        let may_search = self.state.searches.allow(need, self.state.clock, cx.rules);
        if let Some(plan) = self.direct_route(cx, need, may_search) {
            self.adopt(cx, plan, dt);
            return Planning::Done;
        }
        let State { current: Some(current), blocks, .. } = &mut self.state else { return Planning::Done };
        if current.kind == MoveKind::Pace {
            current.course = Course::Failed(blocks.reason().unwrap_or(Reason::Unreachable));
            self.settle(cx, &Facts::default());
            return Planning::Done;
        }
        let is_content = current.cursor().is_some_and(|cursor| cursor.outdated.is_none());
        current.awaits_search = may_search && !is_content;
        match (may_search, is_content) {
            (false, _) => Planning::Done,
            (true, false) => Planning::NeedsSearch,
            (true, true) => Planning::CouldSearch,
        }
    }

    /// Whether an edit has put a solid, such as a crate, where the body is, and so left it no floor to plan from.
    #[inline]
    pub(super) fn awaits_room(&self, cx: &Context<impl Space>) -> bool {
        let position = self.body().position;
        self.state.current.as_ref().is_some_and(|it| matches!(it.course, Course::Unplanned(Cause::Edit)))
            && cx.follower == Follower::Line
            && cx.space.is_in_a_solid(position, EPSILON)
            && cx.space.footing(position).is_none()
    }

    /// Keeps the walk of a chaser whose goal has only drifted along its floor, and is too far off for that to change its
    /// steering yet. Once the goal has drifted some way, the end of the walk is moved after it. Says whether it was kept.
    #[inline]
    fn keep_walking(&mut self, cx: &mut Context<impl Space>) -> bool {
        let (position, Settings { pace, stop_distance, within, .. }) = (self.body().position, &self.settings);
        let State { current: Some(current @ Move { kind: MoveKind::Chase, .. }), blocks, .. } =
            &mut self.state
        else {
            return false;
        };
        let (Course::Planned(cursor), [leg]) = (&current.course, current.legs_left()) else { return false };
        let (goal, end) = (cx.space.world(current.goal), cx.space.world(leg.to));
        let drift = goal - cx.space.world(current.planned_goal);
        let (same, time) = (f64::from(cx.rules.same_goal_distance), f64::from(cx.rules.replan_time));
        let near = same + stop_distance + pace * (time + pace / cx.params.acceleration);
        let has_only_drifted = cx.follower == Follower::Line
            && matches!(
                cursor,
                Cursor { outdated: Some(Outdated::GoalMoved), short: None, may_be_bettered: false, .. }
            )
            && drift.y == 0.0;
        if !has_only_drifted || (drift.x.abs() <= same && position.distance(end) > near) {
            return has_only_drifted;
        }
        let is_well_ahead = (goal.x - position.x) * (end.x - leg.from.at.x).signum() > near;
        let is_moved =
            is_well_ahead && blocks.avoided().is_empty() && within.is_none() && current.walk_on_to_goal(cx);
        if is_moved {
            // Where the body is on its route was found for the old end.
            cx.ahead = None;
        }
        is_moved
    }

    /// Writes a straight flight or a plain walk, if one will do.
    fn direct_route(&mut self, cx: &mut Context<impl Space>, need: Need, may_search: bool) -> Option<Plan> {
        let chased = self.state.current.as_ref().filter(|it| it.is_chased && may_search && self.is_free());
        let stays_at = chased.map(|it| cx.space.world(it.goal)).and_then(|goal| self.waiting_place(cx, goal));
        let State { current, blocks, body, searches, clock, .. } = &mut self.state;
        let current = current.as_mut().filter(|_| !body.is_hanging())?;
        let restriction = Restriction { blocks: blocks.avoided(), within: self.settings.within };
        let (from, goal) = (body.sensed().position, cx.space.world(current.goal));
        if cx.params.flies_straight() {
            return Some(current.route.fly(from, goal, &restriction, cx.params.run_speed));
        }
        // Only a search can tell whether a way that has opened beats a plain walk.
        let looks_for_better =
            current.cursor().is_some_and(|it| it.may_be_bettered && (may_search || it.outdated.is_none()));
        if stays_at.is_some_and(|place| cx.space.plan_walk(from, place, &restriction, &mut current.route)) {
            searches.spend(*clock, cx.rules);
            return Some(Plan::Partial);
        }
        let walk_will_do = match current.legs_left() {
            _ if current.kind == MoveKind::Pace => true,
            [] => !may_search,
            legs if cx.space.has_breadth() && is_dear(legs, cx.params) => false,
            legs => need == Need::Refresh && !looks_for_better && legs.iter().all(|leg| leg.link().is_none()),
        };
        if walk_will_do && cx.space.plan_walk(from, goal, &restriction, &mut current.route) {
            return Some(Plan::Complete);
        }
        if !(may_search && current.kind == MoveKind::Chase && restriction.is_none()) {
            return None;
        }
        // Under a target that is out of reach, or on its heels, a plain walk mostly serves.
        let (end, is_goal) = cx.space.closest_reachable(from, goal)?;
        let end = cx.space.world(end);
        (end.distance(from) <= NEARBY && cx.space.plan_walk(from, end, &restriction, &mut current.route))
            .then(|| {
                searches.spend(*clock, cx.rules);
                if is_goal { Plan::Complete } else { Plan::Partial }
            })
    }

    /// Where on its own floor a chaser is to wait, though another floor is now a little nearer to a goal that it
    /// cannot reach. So it does not hop to and fro under a quarry that paces.
    pub fn waiting_place(&self, cx: &mut Context<impl Space>, goal: Vec3) -> Option<Vec3> {
        let ([waited_at, waited_for], position) = ((*self.state.past.waited_under)?, self.body().position);
        let is_as_it_was = cx.follower == Follower::Line
            && cx.space.same_floor(position, waited_at)
            && cx.space.same_floor(goal, waited_for);
        let (closest, is_goal) =
            is_as_it_was.then(|| cx.space.closest_reachable(position, goal)).flatten()?;
        let closest = cx.space.world(closest);
        if is_goal || cx.space.same_floor(position, closest) {
            return None;
        }
        let ends =
            cx.space.floor_extent(position, Vec3::X, &self.restriction())?.map(|end| cx.space.world(end));
        let place = ends
            .into_iter()
            .chain([position])
            .min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)))?;
        (place.distance(goal) <= closest.distance(goal) + WORTH_LEAVING).then_some(place)
    }

    /// Call it only in a step in which [`plan_directly`](Self::plan_directly) asked for it.
    pub fn search(&mut self, cx: &mut Context<impl Space>, dt: f64) {
        let State { current: Some(current), blocks, body, searches, clock, .. } = &mut self.state else {
            return;
        };
        searches.count += 1;
        searches.spend(*clock, cx.rules);
        current.awaits_search = false;
        let restriction = Restriction { blocks: blocks.avoided(), within: self.settings.within };
        let goal = cx.space.world(current.goal);
        let from = body.sensed().position;
        let mut plan = match body.is_hanging() {
            true => cx.space.plan_from_ladder(from, goal, &restriction, &mut current.route),
            false => cx.space.plan(from, goal, &restriction, &mut current.route),
        };
        if plan == Plan::Restricted && current.course == Course::Unplanned(Cause::Plug) {
            blocks.forget_newest();
            let restriction = Restriction { blocks: blocks.avoided(), within: self.settings.within };
            plan = cx.space.plan(from, goal, &restriction, &mut current.route);
        }
        self.adopt(cx, plan, dt);
    }

    /// A route that has been planned on a ladder takes over from the climb that was under way.
    fn change_climb(&mut self, cx: &mut Context<impl Space>) {
        let State { current, crossing, body, .. } = &mut self.state;
        let Some((current, crossing)) = current.as_mut().zip(crossing.as_mut()) else { return };
        match current.legs_left().get(1).is_some_and(|leg| crossing.turn_into(cx, leg, body)) {
            true => current.go_to_leg(2),
            false => self.leave_link(cx),
        }
    }

    /// Takes up the route that has just been written.
    fn adopt(&mut self, cx: &mut Context<impl Space>, plan: Plan, dt: f64) {
        let State { current: Some(current), blocks, past, body, crossing, .. } = &mut self.state else {
            return;
        };
        if current.route.legs().iter().any(|leg| leg.crossing().is_some()) {
            // So that following the route allocates nothing.
            crossing.make_room();
        }
        if plan != Plan::OffGraph && cx.follower == Follower::Mesh {
            current.route.lead_in(body.sensed().position, cx.params);
        }
        let goal = cx.space.world(current.goal);
        let is_confined = self.settings.within.is_some_and(|within| !within.overlaps(Bounds::point(goal)));
        let restricted_by = blocks.reason().filter(|_| !is_confined).unwrap_or(Reason::Unreachable);
        let miss = current.route.end().map(|end| cx.space.world(end)).map(|end: Vec3| end.distance(goal));
        if current.cursor().is_some_and(|cursor| cursor.outdated > Some(Outdated::GoalMoved)) {
            current.backstop.set_back();
        }
        current.course = course_after(current, plan, miss, restricted_by);
        (current.planned_goal, current.is_in_doubt, current.end_run) = (current.goal, false, Interval::EMPTY);
        if let Course::Planned(cursor) = current.course {
            current.closest_reachable = cursor.short.and(current.route.end());
            current.backstop.record(current.route.cost(), cx.rules);
            if cursor.short.is_some() && !std::mem::replace(&mut current.is_reported, true) {
                cx.events.raise(EventKind::GoalOutOfReach { id: past.move_id });
            }
        }
        self.change_climb(cx);
        let facts = self.follow(cx, dt);
        self.settle(cx, &facts);
    }
}

impl Move {
    /// Moves the end of its route to its goal, if both are on one level run of floor. Says whether it did.
    fn walk_on_to_goal(&mut self, cx: &Context<impl Space>) -> bool {
        let Some(&Leg { from, to, way: Way::Walk { .. }, .. }) = self.route.legs().last() else {
            return false;
        };
        let goal = self.goal.at;
        let is_level = from.at.y == to.at.y && (goal.y - to.at.y).abs() <= EPSILON;
        if !is_level || [to.surface, self.goal.surface] != [Surface::Fixed; 2] {
            return false;
        }
        if self.end_run.is_empty() {
            self.end_run = cx.space.level_run(to.at);
        }
        let is_on_the_run = self.end_run.contains(goal.x);
        if is_on_the_run {
            self.route.walk_on_to(goal.x, cx.params);
            self.planned_goal = self.goal;
            if let Course::Planned(cursor) = &mut self.course {
                cursor.outdated = None;
            }
        }
        is_on_the_run
    }
}

/// Whether some of these walks cost more than plain ground, so that a straight one may not be the cheapest.
fn is_dear(legs: &[Leg], params: &BodyParams) -> bool {
    legs.iter().any(|leg| leg.cost * params.run_speed > leg.from.at.distance(leg.to.at) + EPSILON)
}

/// `miss` is how far the new route ends from the goal.
fn course_after(current: &Move, plan: Plan, miss: Option<f64>, restricted_by: Reason) -> Course {
    let planned = |short| Course::Planned(Cursor { short, ..Cursor::default() });
    let Some(miss) = miss else { return Course::Failed(Reason::OffGraph) };
    match (plan, current.course) {
        (Plan::OffGraph, _) => Course::Failed(Reason::OffGraph),
        (Plan::Complete, _) => planned(None),
        (_, Course::Unplanned(Cause::Block { reason, miss: most })) if miss > most => Course::Failed(reason),
        (Plan::Restricted, _) => planned(Some(restricted_by)),
        (_, Course::Unplanned(Cause::Slip)) if current.closest_reachable.is_none() => {
            planned(Some(Reason::LinkFailed))
        }
        _ => planned(Some(Reason::Unreachable)),
    }
}
