//! Routes that start or end part of the way up a ladder. The network has only the floors that a ladder serves, so
//! the climb to or from one of those is made for the occasion.

use std::sync::Arc;

use super::View;
use super::locate::Map;
use crate::base::terms::LinkKind;
use crate::geometry::{Interval, Rect, Vec2, Vec3};
use crate::side::ladders::{self, REACH};
use crate::side::links::{Scene, climb, ladder_reach, stations};
use crate::space::{Leg, Link, Plan, Restriction, Route, Spot, Travel, Way};

/// Feet this many metres from a floor are on it, and not on a ladder.
const ON_THE_FLOOR: f64 = 0.12;
/// A body this many metres from a rung sets out from there.
const AT_A_RUNG: f64 = 0.45;

/// A point on a ladder.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    pub feet: Vec2,
    ladder: [Vec2; 2],
}

/// A point of the network, and the climb between it and a hold, if that is needed.
type Approach = (Vec2, Option<Link>);

impl Map<'_> {
    /// The ladder that holds a body which is off the floor.
    pub fn hold(&self, feet: Vec2) -> Option<Hold> {
        let bake = &self.layer.bake;
        let climbs = bake.params.climbs && bake.params.travel == Travel::Walks;
        let ladder = climbs.then(|| ladders::held_at(&bake.terrain, &bake.params, feet)).flatten()?;
        bake.floors.nearest(feet, ON_THE_FLOOR).is_none_or(|on| on.is_rung()).then_some(Hold { feet, ladder })
    }

    /// The point on a ladder that a goal stands for. One that is over a floor or close to one stands for that.
    pub fn goal_hold(&self, goal: Vec2) -> Option<Hold> {
        let (Hold { ladder, .. }, bake) = (self.hold(goal)?, &self.layer.bake);
        let is_at_a_floor =
            |floor: Vec2| floor.distance(goal) <= REACH || (floor.y < goal.y && floor.x == goal.x);
        let floor = self.standable(goal).map(|on| self.position(on));
        if floor.is_some_and(|floor| {
            is_at_a_floor(floor.with_x(if (floor.x - goal.x).abs() < 1e-3 { goal.x } else { floor.x }))
        }) {
            return None;
        }
        let x = ladders::room_beside(&bake.terrain, &bake.params, ladder[0].x, Interval::point(goal.y))?;
        Some(Hold { feet: goal.with_x(x), ladder })
    }

    /// The nearest floors below and above a hold that a climb joins it to: from the hold, or else to it.
    fn approaches(&self, hold: Hold, is_start: bool, restriction: &Restriction) -> Vec<Approach> {
        let (bake, ladder) = (&self.layer.bake, Rect::between(hold.ladder[0], hold.ladder[1]));
        if is_start && let Some(rung) = bake.floors.nearest(hold.feet, AT_A_RUNG).filter(|on| on.is_rung()) {
            return vec![(rung.point(), None)];
        }
        let floors = bake.floors.window(ladder.grow(ladder_reach(&bake.params)));
        let stations = stations(Scene::new(&bake.terrain, &floors, &bake.params), ladder);
        let (below, above) = stations.split_at(stations.partition_point(|station| station.y < hold.feet.y));
        let approach = |&station: &Vec2| {
            let ends = if is_start { [hold.feet, station] } else { [station, hold.feet] };
            Some((station, Some(self.open_climb(ends, ladder.min.x, restriction)?)))
        };
        below.iter().rev().find_map(approach).into_iter().chain(above.iter().find_map(approach)).collect()
    }

    fn open_climb(&self, [from, to]: [Vec2; 2], x: f64, restriction: &Restriction) -> Option<Link> {
        let link = climb(&self.layer.bake.terrain, &self.layer.bake.params, from, x, to)?;
        let is_closed =
            self.layer.covers.any(link.bounds().flat(), |it| it.factor.is_infinite() && link.meets(it.feet))
                || restriction.blocks.iter().any(|block| block.closes(&link))
                || restriction.within.is_some_and(|it| {
                    it.nearest(link.ends[1]) != link.ends[1] && it.nearest(link.ends[0]) == link.ends[0]
                });
        (!is_closed && self.layer.prices.link(&link, None).is_finite()).then_some(link)
    }

    fn climb_legs(&self, link: Link) -> [Leg; 3] {
        let ([from, to], cost) = (link.spots(), self.layer.prices.link(&link, None).into());
        let pause = |at: Spot| Leg::new(at, at, Way::Walk { normal: Vec2::Y, underpass: false }, 0.0);
        [pause(from), Leg::new(from, to, Way::Link(Arc::new(link)), cost), pause(to)]
    }

    /// Makes one climb of the two at `first` and after it, if they are on one ladder with no walk between.
    fn join_climbs(&self, route: &mut Route, first: usize, x: f64, restriction: &Restriction) {
        let is_climb =
            |leg: &Leg| leg.link().is_some_and(|it| it.kind == LinkKind::Climb && it.placed.is_none());
        if let Some([a, between, b]) = route.legs().get(first..first + 3)
            && is_climb(a)
            && is_climb(b)
            && between.from.at.distance(between.to.at) <= AT_A_RUNG
            && [a.from, b.to]
                .iter()
                .all(|end| (end.at.x - x).abs() <= ladders::beside(&self.layer.bake.params))
            && let Some(link) = self.open_climb([a.from.at.truncate(), b.to.at.truncate()], x, restriction)
        {
            let [_, joined, _] = self.climb_legs(link);
            route.replace(first..first + 3, [joined]);
        }
    }
}

impl View<'_> {
    /// The points of the network from which a goal on a ladder is climbed to.
    pub(super) fn floors_by_ladder(&self, hold: Hold) -> impl Iterator<Item = Vec3> + use<> {
        let approaches = self.map.map(|map| map.approaches(hold, false, &Restriction::NONE));
        approaches.into_iter().flatten().map(|(station, _)| station.extend(0.0))
    }

    /// Plans with the start or the goal on a ladder, or both.
    pub(super) fn plan_by_ladder(
        &mut self,
        map: Map,
        [(from, start), (goal, end)]: [(Vec2, Option<Hold>); 2],
        restriction: &Restriction,
        route: &mut Route,
    ) -> Plan {
        let direct = start.zip(end).filter(|(start, end)| start.ladder == end.ladder);
        if let Some(link) =
            direct.and_then(|(_, end)| map.open_climb([from, end.feet], end.ladder[0].x, restriction))
        {
            route.replace(0..0, map.climb_legs(link));
            route.finish(self.params);
            return Plan::Complete;
        }
        let starts = start.map_or(vec![(from, None)], |hold| map.approaches(hold, true, restriction));
        let ends = end.map_or(Vec::new(), |hold| map.approaches(hold, false, restriction));
        // The goal itself comes last. For one on a ladder it gives the closest point, if no climb is reached.
        let ends = ends.into_iter().chain([(goal, None)]);
        let (mut best, mut trial) = ((Plan::OffGraph, (true, f64::INFINITY, 0.0)), Route::default());
        for ((to, last), (station, first)) in
            ends.flat_map(|end| starts.iter().map(move |start| (end.clone(), start)))
        {
            let plan = self.plan_on_floors(*station, to, restriction, &mut trial);
            let plan =
                if plan == Plan::Complete && end.is_some() && last.is_none() { Plan::Partial } else { plan };
            if plan == Plan::OffGraph || (last.is_some() && plan != Plan::Complete) {
                continue;
            }
            if let Some((link, hold)) = first.clone().zip(start) {
                trial.replace(0..0, map.climb_legs(link).into_iter().take(2));
                map.join_climbs(&mut trial, 1, hold.ladder[0].x, restriction);
            }
            if let Some((link, hold)) = last.zip(end) {
                let count = trial.legs().len();
                trial.replace(count..count, map.climb_legs(link).into_iter().skip(1));
                map.join_climbs(&mut trial, count.saturating_sub(2), hold.ladder[0].x, restriction);
            }
            trial.finish(self.params);
            let miss = trial
                .end()
                .filter(|_| plan != Plan::Complete)
                .map_or(0.0, |it| it.at.truncate().distance(goal));
            let rank = (plan != Plan::Complete, miss, trial.cost());
            if rank < best.1 {
                best = (plan, rank);
                std::mem::swap(route, &mut trial);
            }
        }
        best.0
    }
}
