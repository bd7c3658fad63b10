//! Turns a start and a goal into a route.

use super::funnel::Funnel;
use super::search::{Step, finish_corridor, retrace, search};
use super::{Map, Scratch};
use crate::geometry::{Interval, Vec3};
use crate::mesh::network::Place;
use crate::space::{Plan, Route, Spot, Way};

/// A body in a closed polygon plans its way out as if that were this many times dearer than plain ground.
const ESCAPE_FACTOR: f64 = 2.0;

/// What a plan costs besides its search, in nodes.
const PLAN_OVERHEAD: usize = 40;

impl Map<'_> {
    /// Adds a route to `resolved`, the place that `goal` stands for, or else to the closest reachable point.
    pub fn plan(
        &self,
        from: Vec3,
        goal: Vec3,
        resolved: Option<Place>,
        scratch: &mut Scratch,
        route: &mut Route,
    ) -> Plan {
        let Some(start) = self.footing(from).and_then(|place| self.way_out(place, scratch)) else {
            return Plan::OffGraph;
        };
        for pair in scratch.escape.windows(2).rev() {
            let [to, from] = [pair[0], pair[1]].map(|place| self.point(place));
            self.push_leg([from, to], self.network.polygon(pair[1].polygon).heights(), ESCAPE_FACTOR, route);
        }
        let (end, is_complete) = self.destination(start, goal, resolved, &mut scratch.reached);
        if self.write_path(start, end, scratch, route) && is_complete {
            Plan::Complete
        } else {
            Plan::Partial
        }
    }

    /// The greatest factor on the straight way to a place, which is left in the funnel. Infinite if there is none.
    pub fn find_straight(&self, start: Place, goal: Place, funnel: &mut Funnel) -> f32 {
        funnel.corridor.clear();
        let trace = self.trace(start, goal.at, f32::MAX, |crossing| funnel.corridor.push(crossing));
        if !self.has_reached(&trace, goal) {
            return f32::INFINITY;
        }
        funnel.keep_straight(self, goal.at);
        trace.dearest
    }

    /// Adds the cheapest way to a place that can be reached, and finishes the route. Should the labels ever be
    /// wrong, the route goes nowhere rather than through a wall, and this says so.
    pub fn write_path(&self, start: Place, goal: Place, scratch: &mut Scratch, route: &mut Route) -> bool {
        let Scratch { frontier, gates, funnel, .. } = scratch;
        let dearest = self.find_straight(start, goal, funnel);
        let limit =
            if dearest.is_finite() { dearest * start.at.distance(goal.at) as f32 } else { f32::INFINITY };
        frontier.work += PLAN_OVERHEAD + funnel.corridor.len();
        let is_unbeatable = dearest <= self.network.passages.least_rate;
        let Some(last) =
            (!is_unbeatable).then(|| search(self.network, frontier, start, goal, limit)).flatten()
        else {
            let end = if dearest.is_finite() { goal } else { start };
            if dearest.is_infinite() {
                self.find_straight(start, end, funnel);
            }
            self.write_walk(start, end, funnel, route);
            route.finish(self.params);
            return dearest.is_finite();
        };

        let mut from = start;
        let mut walk_to = |to: Place, next: Place, funnel: &mut Funnel, route: &mut Route| {
            funnel.tighten(self, self.network.polygon(from.polygon).inside_of(from.at), to.at);
            self.write_walk(std::mem::replace(&mut from, next), to, funnel, route);
            funnel.corridor.clear();
        };
        funnel.corridor.clear();
        retrace(self.network, frontier, start, last, gates, |step| match step {
            Step::Side(crossing) => funnel.corridor.push(crossing),
            Step::Passage(index) => {
                let passage = &self.network.passages.all[index as usize];
                let [start, end] =
                    [0, 1].map(|end| Place { polygon: passage.polygons[end], at: passage.ends()[end] });
                walk_to(start, end, funnel, route);
                let [from, to] = passage.link.spots();
                route.push(
                    from,
                    to,
                    Way::Link(passage.link.clone()),
                    f64::from(passage.cost) / self.params.run_speed,
                );
            }
        });
        finish_corridor(self.network, last, goal, &mut funnel.corridor);
        frontier.work += funnel.corridor.len();
        walk_to(goal, goal, funnel, route);
        route.finish(self.params);
        true
    }

    /// Adds a leg for each straight stretch of the path in the funnel.
    pub fn write_walk(&self, start: Place, goal: Place, funnel: &Funnel, route: &mut Route) {
        let polygon_before =
            |crossing: usize| funnel.corridor.get(crossing).map_or(goal.polygon, |crossing| crossing.polygon);
        let corners = funnel.corners.iter().map(|corner| (corner.at, corner.crossing));
        let (mut from, mut first) = ((start.at, self.point(start)), 0);
        for (at, last) in corners.chain([(goal.at, funnel.corridor.len())]) {
            let (mut heights, mut factor, mut done) = (Interval::EMPTY, 0.0, 0.0);
            // A leg may run along one crossing, from end to end.
            for crossing in last.min(first)..=last {
                let polygon = self.network.polygon(polygon_before(crossing));
                heights = heights.hull(polygon.heights());
                if crossing == last
                    || self.network.polygon(polygon_before(crossing + 1)).factor != polygon.factor
                {
                    let [right, left] = funnel.portals[crossing];
                    let part = (left - right).perp_dot(right - from.0) / (left - right).perp_dot(at - from.0);
                    let part = if crossing == last { 1.0 } else { part.max(done).min(1.0) };
                    factor += f64::from(polygon.factor) * (part - std::mem::replace(&mut done, part));
                }
            }
            let to = self.point(Place { polygon: polygon_before(last), at });
            self.push_leg([from.1, to], heights, factor, route);
            (from, first) = ((at, to), last + 1);
        }
    }

    fn push_leg(&self, [from, to]: [Vec3; 2], heights: Interval, factor: f64, route: &mut Route) {
        let cost = from.distance(to) * factor / self.params.run_speed;
        route.push(Spot::fixed(from), Spot::fixed(to), Way::Tread(heights), cost);
    }
}
