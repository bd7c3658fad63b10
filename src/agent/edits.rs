//! What an agent makes of a change to its graph or its leash. It notices only what concerns it.

use super::context::Context;
use super::moves::{Answer, Cause, Course, Ended, Move, Outdated};
use super::state::{Agent, State};
use crate::base::terms::{Outcome, Reason};
use crate::geometry::{Bounds, Interval, Vec3};
use crate::space::{Change, Leg, Space, Spot, Surface};

/// A new route is expected within this many seconds of an edit.
const PLANNING_TIME: f64 = 0.25;
/// A route that is cut within this many metres is not followed while a new one is awaited.
const JUST_AHEAD: f64 = 1.5;
/// A way that cannot save this many seconds is not looked for.
const LEAST_SAVING: f64 = 0.1;
/// Points that are within this many metres of each other are the same answer to where a goal is.
const SAME_ANSWER: f64 = 0.05;
/// A way round a block is looked for again when one opens within this many metres of the move that it ended.
const WAY_ROUND: f64 = 32.0;

impl Agent {
    pub fn level_changed(&mut self, space: &impl Space, change: &Change) {
        self.state.crowd.level_changed(change.area.footprint());
        self.state.current.iter_mut().for_each(|current| current.end_run = Interval::EMPTY);
        let within = self.settings.within;
        self.state
            .past
            .ended
            .take_if(|ended| change.improves && ended.may_go_round(space, change.area, within));
        if let Some(ended) = &mut self.state.past.ended {
            ended.is_in_doubt |= ended.outcome != Outcome::Arrived
                || surroundings(space.world(ended.goal), space.world(ended.at)).overlaps(change.area);
        }
        if change.worsens {
            self.way_worsened(space, change.area);
        }
        if change.improves && within.is_none_or(|within| within.overlaps(change.area)) {
            self.way_improved(space, change.area);
        }
        if let Some(current) = &mut self.state.current
            && current.has_lost_its_goal(space, change.area)
        {
            current.outdate(Outdated::WayOpened);
        }
    }

    fn way_worsened(&mut self, space: &impl Space, area: Bounds) {
        let (position, is_on_link) = (self.body().position, self.state.crossing.is_some());
        let Some(current) = &mut self.state.current else { return };
        // The part of a walk that is behind the body no longer matters.
        let is_behind = |index: usize, leg: &Leg| {
            (index, is_on_link, leg.from.surface) == (0, false, Surface::Fixed)
                && !area.overlaps(Bounds::between(position, leg.to.at).grow(JUST_AHEAD / 3.0))
        };
        let legs = current.legs_left().iter().enumerate();
        let mut met = legs.filter(|&(index, leg)| leg.meets(area) && !is_behind(index, leg)).peekable();
        if met.peek().is_none() {
            return;
        }
        let reach = JUST_AHEAD + self.settings.pace * PLANNING_TIME;
        let is_near = |bounds: Bounds| bounds.nearest(position).distance(position) <= reach;
        let closed = met.find(|(_, leg)| !space.can_travel(leg));
        match closed.map(|(_, leg)| Bounds::between(space.world(leg.from), space.world(leg.to))) {
            Some(closed) if is_near(closed) && is_near(area) => current.drop_route(Cause::Edit),
            Some(_) => current.outdate(Outdated::WayClosed),
            None => current.may_be_bettered(),
        }
    }

    fn way_improved(&mut self, space: &impl Space, area: Bounds) {
        let (here, left) =
            (Bounds::point(self.body().position), self.remaining_cost(|spot| space.world(spot)));
        let Some((current, left)) = self.state.current.as_mut().zip(left) else { return };
        let Some(end) = current.route.end().map(|end| Bounds::point(space.world(end))) else { return };
        current.is_in_doubt |= current.closest_reachable.is_some();
        if space.least_cost(here, area) + space.least_cost(area, end) + LEAST_SAVING < left {
            current.may_be_bettered();
        }
    }

    /// Asks again whether a goal can be reached, if an edit has put that in doubt. However many edits there have
    /// been, it asks once.
    #[inline]
    pub(super) fn clear_doubts(&mut self, cx: &mut Context<impl Space>) {
        if self.state.past.ended.is_some() || self.state.current.as_ref().is_some_and(|it| it.is_in_doubt) {
            self.ask_again(cx);
        }
    }

    fn ask_again(&mut self, cx: &mut Context<impl Space>) {
        let (is_free, is_restricted) = (self.is_free(), !self.restriction().is_none());
        let State { current, past, body, .. } = &mut self.state;
        past.ended.take_if(|ended| ended.is_out_of_date(cx, self.settings.within));
        if let Some(current) = current.as_mut().filter(|current| current.is_in_doubt && is_free) {
            current.is_in_doubt = false;
            let (from, goal) = (body.sensed().position, cx.space.world(current.goal));
            let known = current.closest_reachable.map(|spot| (spot, false));
            if is_restricted || differ(cx.space.closest_reachable(from, goal), known) {
                current.way_opened();
            }
        }
    }

    pub fn way_opened(&mut self) {
        if let Some(current) = &mut self.state.current {
            current.way_opened();
        }
    }

    /// The route is followed until there is one for the new box, but no link is taken that leads out of that.
    pub fn confine(&mut self, within: Option<Bounds>) {
        let has_changed = std::mem::replace(&mut self.settings.within, within) != within;
        let Some(current) = self.state.current.as_mut().filter(|_| has_changed) else { return };
        let leaves = |leg: &&Leg| {
            leg.to.surface != Surface::Fixed
                || within.is_some_and(|it| !it.overlaps(Bounds::point(leg.to.at)))
        };
        match current.legs_left().iter().filter(leaves).map(|leg| leg.crossing().is_some()).max() {
            Some(true) => current.outdate(Outdated::WayClosed),
            Some(false) => current.outdate(Outdated::WayOpened),
            None => current.way_opened(),
        }
        current.may_be_bettered();
    }

    /// A moving platform has gone from `origin`. Whatever was on it stays where it was.
    pub fn surface_removed(&mut self, surface: Surface, origin: Vec3) {
        let State { current, past, .. } = &mut self.state;
        past.ended.take_if(|ended| ended.goal.surface == surface || ended.at.surface == surface);
        let is_on_it = |leg: &Leg| leg.from.surface == surface || leg.to.surface == surface;
        if let Some(current) = current.as_mut().filter(|it| it.legs_left().iter().any(is_on_it)) {
            current.drop_route(Cause::Edit);
        }
        let spots = current.iter_mut().flat_map(|current| current.spots());
        for spot in spots.chain(&mut past.closest_reachable).filter(|spot| spot.surface == surface) {
            *spot = Spot::fixed(spot.at + origin);
        }
    }
}

impl Move {
    fn may_be_bettered(&mut self) {
        if let Course::Planned(cursor) = &mut self.course {
            cursor.may_be_bettered = true;
        }
    }

    /// Whether a change has made its goal stand for another point than the one that its route ends at.
    fn has_lost_its_goal(&self, space: &impl Space, area: Bounds) -> bool {
        let is_whole = self.cursor().is_some_and(|cursor| cursor.short.is_none());
        let Some(end) = self.route.end().filter(|_| is_whole).map(|end| space.world(end)) else {
            return false;
        };
        let goal = space.world(self.planned_goal);
        surroundings(goal, end).overlaps(area)
            && space.standable(goal).is_none_or(|now| space.world(now).distance(end) > SAME_ANSWER)
    }
}

impl Ended {
    /// What the graph says of its goal now.
    pub fn ask(&self, space: &mut impl Space) -> Answer {
        let goal = space.world(self.goal);
        match self.outcome {
            Outcome::Obstructed(Reason::OffGraph) => {
                space.footing(space.world(self.at)).map(|spot| (spot, false))
            }
            Outcome::Obstructed(_) => space.closest_reachable(space.world(self.at), goal),
            _ => space.standable(goal).map(|spot| (spot, true)),
        }
    }

    fn is_out_of_date(&mut self, cx: &mut Context<impl Space>, within: Option<Bounds>) -> bool {
        let slack = f64::from(cx.rules.same_goal_distance);
        let is_same_leash = self.within.zip(within).map_or(self.within == within, |(old, new)| {
            old.min.abs_diff_eq(new.min, slack) && old.max.abs_diff_eq(new.max, slack)
        });
        let is_still_there = || {
            let at = Bounds::point(cx.space.world(self.at));
            self.outcome == Outcome::Arrived && within.is_none_or(|within| within.overlaps(at))
        };
        !(is_same_leash || is_still_there())
            || (std::mem::take(&mut self.is_in_doubt) && differ(self.ask(&mut cx.space), self.answer))
    }

    /// Whether a way that opens in an area may get past something that the graph does not know of.
    fn may_go_round(&self, space: &impl Space, area: Bounds, within: Option<Bounds>) -> bool {
        let Outcome::Obstructed(reason) = self.outcome else { return false };
        let is_graphs_answer = matches!(reason, Reason::Unreachable | Reason::OffGraph);
        let near = || Bounds::between(space.world(self.at), space.world(self.goal)).grow(WAY_ROUND);
        within.or_else(|| (!is_graphs_answer).then(near)).is_some_and(|near| near.overlaps(area))
    }
}

/// Where a change may make a goal stand for another point than `end`.
fn surroundings(goal: Vec3, end: Vec3) -> Bounds {
    Bounds::point(goal).grow(goal.distance(end) + SAME_ANSWER)
}

fn differ(a: Answer, b: Answer) -> bool {
    a.zip(b).map_or(a.is_some() != b.is_some(), |((a, is_goal), (b, was_goal))| {
        is_goal != was_goal || a.surface != b.surface || a.at.distance(b.at) > SAME_ANSWER
    })
}
