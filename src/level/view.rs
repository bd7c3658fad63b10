//! One profile's view of whichever space a graph has. What a flyer that goes straight finds the same in both is answered here.

use super::either;
use crate::base::random::Random;
use crate::geometry::{Bounds, Interval, Vec2, Vec3, from_above, lift};
use crate::space::{
    BodyParams, Choice, Going, Leg, Link, Manoeuvre, Opening, Place, PlaceQuery, Plan, Restriction, Roam,
    Route, Slid, Space, Spot, Support, Surface, Survey, directions,
};
use crate::{air, mesh, side};

/// The working memory of queries.
#[derive(Default)]
pub(crate) struct Scratch {
    pub side: side::Scratch,
    pub mesh: mesh::Scratch,
    pub air: air::Scratch,
}

impl Scratch {
    /// Nodes visited since this was last taken.
    pub fn take_work(&mut self) -> usize {
        self.side.take_work() + self.mesh.take_work() + self.air.mesh.take_work()
    }
}

/// The working memory of one query.
#[derive(Default)]
pub(crate) struct Workspace {
    pub scratch: Scratch,
    pub route: Route,
}

pub(crate) enum View<'a> {
    Side(side::View<'a>),
    Mesh(mesh::View<'a>),
    Air(air::View<'a>),
}

impl View<'_> {
    pub fn params(&self) -> &BodyParams {
        either!(Self, self, view => view.params)
    }

    fn flies_straight(&self) -> bool {
        self.params().flies_straight()
    }

    /// A flyer that goes straight could pass through anything, but chooses a place that it can see.
    fn best_place_in_sight(&self, query: &PlaceQuery, restriction: &Restriction) -> Option<Place> {
        let (params, from, to_point) = (self.params(), query.from, query.point - query.from);
        let choice = Choice::new(query, restriction, params, |from, to| self.sees(from, to));
        let farthest = (query.max_cost * params.run_speed)
            .min(to_point.length() + query.distances.low + 2.0 * query.margin + 1.0);
        let is_level = self.has_breadth();
        for way in directions(if is_level { from_above(to_point) } else { to_point.truncate() }) {
            let way = if is_level { lift(way, 0.0) } else { way.extend(0.0) };
            let (chest, size) =
                (from + Vec3::Y * params.height / 2.0, params.half_width.max(params.height / 2.0));
            let mut lengths = std::iter::successors(Some(farthest), |length| Some(length * 0.7))
                .take_while(|&it| it > size);
            let length = lengths.find(|length| self.sees(chest, chest + way * (length + size)));
            choice.offer(from, 0.0, [from, from + way * length.unwrap_or(0.0)]);
        }
        choice.best()
    }

    /// Whether a path leads to the point that `goal` resolves to. It does not search.
    pub fn can_reach(&mut self, from: Vec3, goal: Vec3) -> bool {
        self.flies_straight() || either!(Self, self, view => view.can_reach(from, goal))
    }

    /// The index of the goal with the cheapest path, and its cost. `route` is working memory.
    pub fn nearest_goal(
        &mut self,
        from: Vec3,
        goals: impl Iterator<Item = (usize, Vec3)> + Clone,
        route: &mut Route,
    ) -> Option<(usize, f32)> {
        // The goal that is nearest as the crow flies goes first, since its cost cuts the other searches short.
        let likeliest =
            goals.clone().min_by(|a, b| a.1.distance_squared(from).total_cmp(&b.1.distance_squared(from)))?;
        if self.flies_straight() {
            return Some((likeliest.0, (from.distance(likeliest.1) / self.params().run_speed) as f32));
        }
        let goals = std::iter::once(likeliest).chain(goals.filter(|&goal| goal != likeliest));
        match self {
            Self::Side(view) => view.nearest_goal(from, goals),
            Self::Mesh(view) => view.nearest_goal(from, goals, route),
            Self::Air(view) => view.nearest_goal(from, goals, route),
        }
    }
}

impl Space for View<'_> {
    fn is_committed(&self) -> bool {
        either!(Self, self, view => view.is_committed())
    }

    fn has_breadth(&self) -> bool {
        either!(Self, self, view => view.has_breadth())
    }

    fn origin(&self, surface: Surface) -> Option<Vec3> {
        either!(Self, self, view => view.origin(surface))
    }

    fn footing(&self, position: Vec3) -> Option<Spot> {
        either!(Self, self, view => view.footing(position))
    }

    fn standable(&self, point: Vec3) -> Option<Spot> {
        if self.flies_straight() {
            return Some(Spot::fixed(point));
        }
        either!(Self, self, view => view.standable(point))
    }

    fn surface_near(&self, point: Vec3) -> Surface {
        either!(Self, self, view => view.surface_near(point))
    }

    fn ground_below(&self, point: Vec3) -> Option<Vec3> {
        either!(Self, self, view => view.ground_below(point))
    }

    fn same_floor(&self, a: Vec3, b: Vec3) -> bool {
        self.flies_straight() || either!(Self, self, view => view.same_floor(a, b))
    }

    fn straight_walk(&self, from: Vec3, to: Vec3) -> Going {
        either!(Self, self, view => view.straight_walk(from, to))
    }

    fn can_travel(&self, leg: &Leg) -> bool {
        either!(Self, self, view => view.can_travel(leg))
    }

    fn least_cost(&self, from: Bounds, to: Bounds) -> f64 {
        either!(Self, self, view => view.least_cost(from, to))
    }

    fn plan_walk(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> bool {
        either!(Self, self, view => view.plan_walk(from, goal, restriction, route))
    }

    fn level_run(&self, point: Vec3) -> Interval {
        either!(Self, self, view => view.level_run(point))
    }

    fn floor_extent(&mut self, position: Vec3, line: Vec3, restriction: &Restriction) -> Option<[Spot; 2]> {
        either!(Self, self, view => view.floor_extent(position, line, restriction))
    }

    fn plan(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> Plan {
        if self.flies_straight() {
            return route.fly(from, goal, restriction, self.params().run_speed);
        }
        either!(Self, self, view => view.plan(from, goal, restriction, route))
    }

    fn closest_reachable(&mut self, from: Vec3, goal: Vec3) -> Option<(Spot, bool)> {
        if self.flies_straight() {
            return Some((Spot::fixed(goal), true));
        }
        either!(Self, self, view => view.closest_reachable(from, goal))
    }

    fn random_point(
        &mut self,
        from: Vec3,
        roam: Roam,
        restriction: &Restriction,
        random: &mut Random,
    ) -> Option<Spot> {
        either!(Self, self, view => view.random_point(from, roam, restriction, random))
    }

    fn best_place(&mut self, query: &PlaceQuery, restriction: &Restriction) -> Option<Place> {
        if self.flies_straight() {
            return self.best_place_in_sight(query, restriction);
        }
        either!(Self, self, view => view.best_place(query, restriction))
    }

    fn sees(&self, from: Vec3, to: Vec3) -> bool {
        either!(Self, self, view => view.sees(from, to))
    }

    fn slide(&self, position: Vec3, displacement: Vec3, support: Support) -> Slid {
        either!(Self, self, view => view.slide(position, displacement, support))
    }

    fn forecast(&self, spot: Spot, seconds: f64) -> Vec3 {
        either!(Self, self, view => view.forecast(spot, seconds))
    }

    fn opening(&self, leg: &Leg, position: Vec3) -> Opening {
        either!(Self, self, view => view.opening(leg, position))
    }

    fn ends_well(&self, link: &Link, manoeuvre: Manoeuvre, position: Vec3, velocity: Vec3) -> bool {
        either!(Self, self, view => view.ends_well(link, manoeuvre, position, velocity))
    }

    fn laps(&self, surface: Surface) -> f64 {
        either!(Self, self, view => view.laps(surface))
    }

    fn is_in_a_solid(&self, position: Vec3, depth: f64) -> bool {
        either!(Self, self, view => view.is_in_a_solid(position, depth))
    }

    fn holds_ladder(&self, position: Vec3) -> bool {
        either!(Self, self, view => view.holds_ladder(position))
    }

    fn plan_from_ladder(
        &mut self,
        from: Vec3,
        goal: Vec3,
        restriction: &Restriction,
        route: &mut Route,
    ) -> Plan {
        either!(Self, self, view => view.plan_from_ladder(from, goal, restriction, route))
    }

    fn hop(&self, position: Vec3, way: Vec3) -> Option<Link> {
        either!(Self, self, view => view.hop(position, way))
    }

    fn walls_near(&self, position: Vec3, reach: f64, found: &mut impl FnMut([Vec2; 2], f64)) -> Survey {
        either!(Self, self, view => view.walls_near(position, reach, found))
    }
}
