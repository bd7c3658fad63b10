//! Turns a start and a goal into a route.

use super::funnel::Funnel;
use super::trace::Crossing;
use super::{Map, Place, Scratch};
use crate::geometry::{Interval, Rect, Vec3, from_above, lift};
use crate::mesh::network::{Entered, StepKind, Tile, TileLink, prefetch_steps, prefetch_trip};
use crate::mesh::polygon::{Polygon, WALL};
use crate::network::{Estimate, Filter, Notes, Request, TileKey, Unfiltered};
use crate::space::{Plan, Route, Spot, Way};

/// A body in a closed polygon plans its way out as if that were this many times dearer than plain ground.
const ESCAPE_FACTOR: f64 = 2.0;
/// What a plan costs besides its search, in nodes.
const PLAN_OVERHEAD: usize = 40;
/// Estimates are raised by this factor. A way through portal points is only roughly as long as the path that is
/// pulled tight along it, so to weigh near ties exactly would be work thrown away.
const HASTE: f32 = 1.03;
/// Over dear ground, a way through portal points may cost this many times as much as it will once it is pulled tight.
const ROUGHNESS: f32 = 1.15;

/// A filter, with the area that it keeps paths inside.
pub(super) trait Bounded: Filter<Tile> {
    fn room(&self) -> Rect;
}

impl Bounded for Unfiltered {
    fn room(&self) -> Rect {
        Rect::ALL
    }
}

impl Place<'_> {
    pub fn entered(&self) -> (TileKey, Entered) {
        (self.polygon.all.key, Entered { polygon: self.polygon.index, at: self.at.as_vec2(), back: WALL })
    }
}

impl<'a> Map<'a> {
    /// Adds a route to the place that `goal` stands for, or else to the closest reachable point.
    pub fn plan(&self, from: Vec3, goal: Vec3, scratch: &mut Scratch, route: &mut Route) -> Plan {
        prefetch_trip(&self.network, [from, goal].map(from_above));
        let Some(start) = self.set_out(from, scratch, route) else { return Plan::OffGraph };
        let resolved = self.resolve(goal, scratch);
        if resolved.is_some_and(|end| self.write_path(start, end, &Unfiltered, scratch, route)) {
            return Plan::Complete;
        }
        let (end, is_complete) = self.destination_short_of(start, goal, resolved, scratch);
        if self.write_path_or_stay(start, end, &Unfiltered, scratch, route) && is_complete {
            Plan::Complete
        } else {
            Plan::Partial
        }
    }

    /// Gives the open place that a body sets out from, and adds its way there if it is on closed ground.
    pub fn set_out(&self, from: Vec3, scratch: &mut Scratch, route: &mut Route) -> Option<Place<'a>> {
        let start = self.way_out(self.start(from)?, &mut scratch.spread)?;
        for pair in scratch.spread.escape.windows(2).rev() {
            let [to, from] = [pair[0], pair[1]].map(|(id, at)| Place { polygon: self.polygon(id), at });
            self.push_leg([from.point(), to.point()], from.polygon.heights(), ESCAPE_FACTOR, route);
        }
        Some(start)
    }

    /// The greatest factor on the straight way to a place, which is left in the funnel. Infinite if there is none.
    pub fn find_straight(&self, start: Place<'a>, goal: Place, funnel: &mut Funnel) -> f32 {
        funnel.corridor.clear();
        funnel.corners.clear();
        let cross = |polygon: Polygon, side| funnel.corridor.push(Crossing::new(polygon, side));
        let trace = self.trace(start, goal.at, f32::MAX, cross);
        if self.has_reached(&trace, goal) { trace.dearest } else { f32::INFINITY }
    }

    /// Should the labels ever be wrong, the route goes nowhere rather than through a wall, and this says so.
    pub fn write_path_or_stay(
        &self,
        start: Place<'a>,
        goal: Place<'a>,
        filter: &impl Bounded,
        scratch: &mut Scratch,
        route: &mut Route,
    ) -> bool {
        let is_found = self.write_path(start, goal, filter, scratch, route);
        if !is_found {
            self.push_leg([start.point(); 2], start.polygon.heights(), 1.0, route);
            route.finish(&self.params);
        }
        is_found
    }

    /// Adds the cheapest way to a place and finishes the route, or says that there is none.
    pub fn write_path(
        &self,
        start: Place<'a>,
        goal: Place<'a>,
        filter: &impl Bounded,
        scratch: &mut Scratch,
        route: &mut Route,
    ) -> bool {
        let Scratch { search, funnel, reached, .. } = scratch;
        let dearest = self.find_straight(start, goal, funnel);
        if dearest.is_infinite() && !self.leads(start, goal, reached) {
            return false;
        }
        let (written, room) = (route.legs().len(), filter.room());
        // Over dear ground, the straight way is first bent to its best.
        let bent =
            (dearest > 1.0 && dearest.is_finite()).then(|| self.write_bent(start, goal, room, funnel, route));
        let limit = match bent {
            Some(cost) => cost as f32 * ROUGHNESS,
            None if dearest.is_finite() => dearest * start.at.distance(goal.at) as f32,
            None => f32::INFINITY,
        };
        let (least, (goal_tile, end)) = (self.links.estimate(goal.at, self.params.run_speed), goal.entered());
        let estimate = Estimate { pace: least.pace * HASTE, ..least };
        let request = Request {
            start: start.entered(),
            goal: Some((goal_tile, end)),
            distance: start.at.distance(goal.at),
            estimate,
            limit,
        };
        let finish =
            |key: TileKey, _: &Tile, place: Entered| match (key, place.polygon) == (goal_tile, end.polygon) {
                true => place.at.distance(end.at) * goal.polygon.factor,
                false => f32::INFINITY,
            };
        search.work += PLAN_OVERHEAD + funnel.corridor.len();
        let is_unbeatable = dearest <= 1.0 && limit <= least.most && least.pace.x >= 1.0 - f32::EPSILON;
        if !is_unbeatable && self.network.search(&request, filter, finish, search).is_some() {
            search.work += search.notes.len();
            route.truncate(written);
            self.write_steps(start, goal, &search.notes, room, funnel, route);
            if bent.is_some_and(|cost| cost < self.cost_after(written, route)) {
                route.truncate(written);
                self.find_straight(start, goal, funnel);
                self.write_bent(start, goal, room, funnel, route);
            }
        } else if dearest.is_infinite() {
            return false;
        } else if bent.is_none() {
            self.write_walk(start, goal, funnel, route);
        }
        route.finish(&self.params);
        true
    }

    /// Adds the cheapest way along the straight one that is in the funnel, and gives its cost.
    fn write_bent(
        &self,
        start: Place,
        goal: Place,
        room: Rect,
        funnel: &mut Funnel,
        route: &mut Route,
    ) -> f64 {
        let (written, way) = (route.legs().len(), goal.at - start.at);
        for crossing in &mut funnel.corridor {
            let [near, far] = crossing.ends.map(|end| way.perp_dot(end - start.at));
            crossing.share = if near == far { 0.0 } else { (near / (near - far)).clamp(0.0, 1.0) as f32 };
        }
        funnel.tighten(self, start, goal, room);
        self.write_walk(start, goal, funnel, route);
        self.cost_after(written, route)
    }

    /// The cost of all but the first so many legs, in metres of plain walking.
    fn cost_after(&self, legs: usize, route: &Route) -> f64 {
        route.legs()[legs..].iter().map(|leg| leg.cost).sum::<f64>() * self.params.run_speed
    }

    fn write_steps(
        &self,
        start: Place<'a>,
        goal: Place,
        steps: &Notes,
        room: Rect,
        funnel: &mut Funnel,
        route: &mut Route,
    ) {
        let walk = |from: Place, to: Place, funnel: &mut Funnel, route: &mut Route| {
            funnel.stay_in(to.polygon);
            funnel.tighten(self, from, to, room);
            self.write_walk(from, to, funnel, route);
            funnel.corridor.clear();
        };
        prefetch_steps(&self.network, steps);
        let mut from = start;
        funnel.corridor.clear();
        funnel.corridor.reserve(steps.len());
        for (key, run) in steps.by_tile() {
            let tile = self.tile(key);
            for &note in run {
                match tile.noted(note) {
                    StepKind::Side(polygon, side, share) => {
                        funnel.stay_in(polygon);
                        funnel.corridor.push(Crossing { share, ..Crossing::new(polygon, side) });
                    }
                    StepKind::Link(link) => {
                        let ([start, end], polygon) = (link.link.spots(), tile.polygons.get(link.start));
                        walk(from, Place { polygon, at: from_above(start.at) }, funnel, route);
                        route.push(
                            start,
                            end,
                            Way::Link(link.link.clone()),
                            f64::from(link.cost) / self.params.run_speed,
                        );
                        let polygon = self.landing(link).expect("the search went on from there");
                        from = Place { polygon, at: from_above(end.at) };
                    }
                }
            }
        }
        walk(from, goal, funnel, route);
    }

    /// The polygon that a link ends on.
    pub fn landing(&self, link: &TileLink) -> Option<Polygon<'a>> {
        self.0.network.tile(link.end_port.tile)?.polygon_at(link.end_port.at)
    }

    /// Adds a leg for each straight stretch of the path in the funnel.
    pub fn write_walk(&self, start: Place, goal: Place, funnel: &Funnel, route: &mut Route) {
        let ground_before = |crossing: usize| {
            funnel
                .corridor
                .get(crossing)
                .map_or((goal.polygon.factor, goal.polygon.heights), |it| (it.factor, it.heights))
        };
        let corners = funnel.corners.iter().map(|corner| (corner.at, corner.crossing));
        let (mut from, mut first) = (start.point(), 0);
        for (at, last) in corners.chain([(goal.at, funnel.corridor.len())]) {
            let ((mut own, [mut lowest, mut highest]), mut factor, mut done) =
                (ground_before(last.min(first)), 0.0, 0.0);
            // A leg may run along one crossing, from end to end.
            for crossing in last.min(first)..last {
                let (next, [low, high]) = ground_before(crossing + 1);
                lowest = if low < lowest { low } else { lowest };
                highest = if high > highest { high } else { highest };
                if next != own {
                    let ([right, left], from) = (funnel.corridor[crossing].ends, from_above(from));
                    let part = (left - right).perp_dot(right - from) / (left - right).perp_dot(at - from);
                    let part = part.max(done).min(1.0);
                    factor += f64::from(own) * (part - std::mem::replace(&mut done, part));
                    own = next;
                }
            }
            factor += f64::from(own) * (1.0 - done);
            let to = match funnel.corridor.get(last) {
                Some(Crossing { heights: [low, high], .. }) if low == high => lift(at, (*low).into()),
                Some(crossing) => Place { polygon: self.polygon(crossing.polygon), at }.point(),
                None => goal.point(),
            };
            self.push_leg([from, to], Interval::new(lowest.into(), highest.into()), factor, route);
            (from, first) = (to, last + 1);
        }
    }

    #[inline]
    fn push_leg(&self, [from, to]: [Vec3; 2], heights: Interval, factor: f64, route: &mut Route) {
        let cost = from.distance(to) * factor / self.params.run_speed;
        route.push(Spot::fixed(from), Spot::fixed(to), Way::Tread(heights), cost);
    }
}
