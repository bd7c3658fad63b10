//! Answers questions about a mesh for one profile.

mod bends;
mod between;
mod closest;
mod funnel;
mod inspect;
mod legs;
mod locate;
mod places;
mod plan;
mod random;
mod restrict;
mod slide;
mod spread;
mod taut;
mod trace;

pub(crate) use inspect::Found;
use locate::{Map, Place};

use super::{Layer, Terrain};
use crate::base::random::Random;
use crate::geometry::{Bounds, Vec2, Vec3, from_above, lift};
use crate::network::{Reached, Search, Unfiltered};
use crate::space::{
    BodyParams, Choice, Going, Leg, Overlay, PlaceQuery, Plan, Restriction, Roam, Route, Slid, Space, Spot,
    Support, Surface, Survey, Travel,
};

/// The working memory of queries. Once it has grown to fit a level, they allocate nothing.
#[derive(Default)]
pub(crate) struct Scratch {
    search: Search,
    spread: spread::Spread,
    funnel: funnel::Funnel,
    reached: Reached,
    goals: closest::Goals,
}

impl Scratch {
    /// Nodes visited since this was last taken.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.search.work)
    }
}

pub(crate) struct View<'a> {
    /// None before the first commit.
    terrain: Option<&'a Terrain>,
    overlay: &'a Overlay,
    pub params: &'a BodyParams,
    /// None before the first commit, and for a flyer.
    map: Option<Map<'a>>,
    scratch: &'a mut Scratch,
}

impl<'a> View<'a> {
    pub fn new(
        terrain: Option<&'a Terrain>,
        overlay: &'a Overlay,
        params: &'a BodyParams,
        layer: Option<&'a Layer>,
        scratch: &'a mut Scratch,
    ) -> Self {
        Self { terrain, overlay, params, map: layer.map(Map), scratch }
    }

    /// Says whether no solid and no obstacle lies between two points.
    fn sight(&self) -> impl Fn(Vec3, Vec3) -> bool + use<'a> {
        let (overlay, terrain) = (self.overlay, self.terrain);
        let flatten = move |point: Vec3| {
            if terrain.is_some_and(|terrain| terrain.is_flat) { point.with_y(0.0) } else { point }
        };
        move |from, to| {
            !overlay.hides(flatten(from), flatten(to)) && terrain.is_none_or(|terrain| terrain.sees(from, to))
        }
    }

    fn flies(&self) -> bool {
        self.params.travel == Travel::Flies
    }

    /// The mesh, the open place that a body at `from` sets out from, and memory to work in.
    fn open(&mut self, from: Vec3) -> Option<(Map<'a>, Place<'a>, &mut Scratch)> {
        let map = self.map?;
        Some((map, map.way_out(map.start(from)?, &mut self.scratch.spread)?, self.scratch))
    }

    /// Whether a path leads to the point that `goal` resolves to. It does not search.
    pub fn can_reach(&mut self, from: Vec3, goal: Vec3) -> bool {
        self.open(from).is_some_and(|(map, start, scratch)| map.can_reach(start, goal, scratch))
    }

    /// The index of the goal with the cheapest path, and that path's cost.
    pub fn nearest_goal(
        &mut self,
        from: Vec3,
        goals: impl Iterator<Item = (usize, Vec3)>,
        route: &mut Route,
    ) -> Option<(usize, f32)> {
        let (map, start, scratch) = self.open(from)?;
        let mut best: Option<(usize, f64)> = None;
        for (index, goal) in goals.filter_map(|(index, goal)| Some((index, map.standable(goal)?))) {
            let limit = best.map_or(f64::INFINITY, |(_, cost)| cost);
            route.clear();
            if f64::from(map.links.estimate(goal.at, 1.0).at(start.at.as_vec2())) < limit
                && map.write_path(start, goal, &Unfiltered, scratch, route)
            {
                best = Some((index, route.cost())).filter(|&(_, cost)| cost < limit).or(best);
            }
        }
        best.map(|(index, cost)| (index, cost as f32))
    }
}

impl Space for View<'_> {
    fn is_committed(&self) -> bool {
        self.terrain.is_some()
    }

    fn has_breadth(&self) -> bool {
        true
    }

    fn origin(&self, surface: Surface) -> Option<Vec3> {
        (surface == Surface::Fixed).then_some(Vec3::ZERO)
    }

    fn footing(&self, position: Vec3) -> Option<Spot> {
        let map = self.map?;
        map.footing(position).map(|place| place.spot())
    }

    fn standable(&self, point: Vec3) -> Option<Spot> {
        let map = self.map?;
        map.standable(point).map(|place| place.spot())
    }

    fn ground_below(&self, point: Vec3) -> Option<Vec3> {
        let map = self.map?;
        map.beneath(point).map(|place| point.with_y(place.point().y))
    }

    fn same_floor(&self, a: Vec3, b: Vec3) -> bool {
        self.straight_walk(a, b) != Going::Barred
    }

    fn straight_walk(&self, from: Vec3, to: Vec3) -> Going {
        let going = |map: Map| Some(map.going(map.footing(from)?, map.footing(to)?));
        self.map.and_then(going).unwrap_or(Going::Barred)
    }

    fn can_travel(&self, leg: &Leg) -> bool {
        self.map.is_none_or(|map| map.can_travel(leg))
    }

    fn least_cost(&self, from: Bounds, to: Bounds) -> f64 {
        self.map.map_or(0.0, |map| map.links.least_cost(from.footprint(), to.footprint()))
    }

    fn plan_walk(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> bool {
        let Some(map) = self.map else { return false };
        let Some((start, goal)) = map.footing(from).zip(map.standable(goal)) else { return false };
        let is_plain = restrict::allows_walk(restriction, start.point(), goal.point())
            && map.find_straight(start, goal, &mut self.scratch.funnel) <= start.polygon.factor.min(f32::MAX);
        if is_plain {
            route.clear();
            map.write_walk(start, goal, &self.scratch.funnel, route);
            route.finish(self.params);
        }
        is_plain
    }

    fn floor_extent(&mut self, position: Vec3, line: Vec3, restriction: &Restriction) -> Option<[Spot; 2]> {
        let (map, start, _) = self.open(position)?;
        Some([-line, line].map(|way| map.end_of_floor(start, from_above(way), restriction).spot()))
    }

    fn plan(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> Plan {
        route.clear();
        match self.map {
            Some(map) if restriction.is_none() => map.plan(from, goal, self.scratch, route),
            Some(map) => map.plan_within(from, goal, restriction, self.scratch, route),
            None => Plan::OffGraph,
        }
    }

    fn closest_reachable(&mut self, from: Vec3, goal: Vec3) -> Option<(Spot, bool)> {
        let (map, start, scratch) = self.open(from)?;
        let (end, complete) = map.destination(start, goal, scratch);
        Some((end.spot(), complete))
    }

    fn random_point(
        &mut self,
        from: Vec3,
        roam: Roam,
        restriction: &Restriction,
        random: &mut Random,
    ) -> Option<Spot> {
        if self.flies() {
            let chest = Vec3::Y * (self.params.height / 2.0);
            let darts = random::darts(roam, restriction, random).filter(|_| roam.radius.is_finite());
            let mut points = darts.map(|at: Vec2| lift(at, roam.center.y));
            return points.find(|&point| self.sees(from + chest, point + chest)).map(Spot::fixed);
        }
        let (map, start, scratch) = self.open(from)?;
        map.random_place(start, roam, restriction, &mut scratch.reached, random).map(|place| place.spot())
    }

    fn best_place(&mut self, query: &PlaceQuery, restriction: &Restriction) -> Option<crate::space::Place> {
        let choice = Choice::new(query, restriction, self.params, self.sight());
        self.offer_places([query.from, query.point], &choice, |point| point);
        choice.best()
    }

    fn sees(&self, from: Vec3, to: Vec3) -> bool {
        self.sight()(from, to)
    }

    fn slide(&self, position: Vec3, displacement: Vec3, support: Support) -> Slid {
        if self.flies() {
            let (chest, reach) = (position + Vec3::Y * (self.params.height / 2.0), self.params.half_width);
            let is_clear = |way: &Vec3| self.sees(chest, chest + *way + way.normalize_or_zero() * reach);
            let ways =
                [displacement, displacement.with_y(0.0), displacement.with_x(0.0), displacement.with_z(0.0)];
            return Slid {
                position: position + ways.into_iter().find(is_clear).unwrap_or_default(),
                ground: None,
            };
        }
        match self.map.filter(|_| support != Support::SolidsOnly) {
            Some(map) => map.slide(position, displacement, matches!(support, Support::Air | Support::Settle)),
            None => Slid { position: position + displacement, ground: None },
        }
    }

    fn walls_near(&self, position: Vec3, reach: f64, found: &mut impl FnMut([Vec2; 2], f64)) -> Survey {
        self.map.map_or_else(Survey::default, |map| map.walls_near(position, reach, found))
    }
}
