//! Searches for a path, and writes it as a route.

use super::Tools;
use super::openings::Openings;
use crate::geometry::{Interval, Vec2, Vec3};
use crate::network::{Estimate, Notes, Request, TileKey};
use crate::side::network::{Entered, Tile};
use crate::side::tiled_floors::Foothold;
use crate::space::{Plan, Route, Surface, Way};

/// What a plan costs besides its search, in nodes.
const PLAN_OVERHEAD: usize = 20;

impl<'a> Openings<'a> {
    pub fn plan(&self, goal: Vec2, tools: &mut Tools, route: &mut Route) -> Plan {
        tools.search.work += PLAN_OVERHEAD;
        let (mut end, complete) = self.destination(goal, tools);
        let mut plan = if complete { Plan::Complete } else { Plan::Partial };
        if self.search(end, f32::INFINITY, tools).is_none() {
            // Labels know nothing of a restriction, so all that it leaves open is gone through.
            end = self.closest_allowed(goal, tools);
            plan = if complete { Plan::Restricted } else { Plan::Partial };
            end = self.search(end, f32::INFINITY, tools).map_or(self.exit, |_| end);
        }
        self.write_route(end, &tools.search.notes, route);
        plan
    }

    pub fn plan_walk(&self, goal: Vec2, route: &mut Route) -> bool {
        let Some(end) = self.map.standable(goal) else { return false };
        let Some(is_forward) = self.map.walk_between(self.exit, end, |from, to| self.walks(from, to)) else {
            return false;
        };
        self.write_way_out(route);
        self.map.write_walk(self.exit, end, is_forward, route);
        route.finish(&self.map.layer.bake.params);
        true
    }

    /// The cost of the cheapest path to a point, if that is under `limit`. It leaves the path's steps in `tools`.
    pub fn search(&self, end: Foothold, limit: f32, tools: &mut Tools) -> Option<f32> {
        let estimate = match end.span.surface {
            Surface::Fixed => self.map.layer.links.estimate(end.point(), 1.0),
            Surface::Platform(_) => Estimate::default(),
        };
        let finish = |key: TileKey, tile: &Tile, Entered { place, .. }: Entered| {
            let is_beside =
                (key, place.span) == (end.tile, end.number) && self.walks(end.at(place.offset), end.offset);
            if is_beside { tile.walk_cost(place, end.offset) } else { f32::INFINITY }
        };
        let goal = self.map.tile(end.tile).enter(end.place());
        let distance = self.exit.point().distance(end.point());
        let request =
            Request { start: self.entered(), goal: Some((end.tile, goal)), distance, estimate, limit };
        self.map.layer.network.search(&request, self, finish, &mut tools.search)
    }

    pub fn entered(&self) -> (TileKey, Entered) {
        (self.exit.tile, self.map.tile(self.exit.tile).enter(self.exit.place()))
    }

    /// Starts a route, with the walk out of whatever has closed on the body.
    fn write_way_out(&self, route: &mut Route) {
        route.clear();
        if !self.start.shares_span_with(&self.exit) || self.start.offset != self.exit.offset {
            self.map.write_walk(self.start, self.exit, self.exit_is_forward, route);
        }
    }

    fn write_route(&self, end: Foothold, steps: &Notes, route: &mut Route) {
        let (map, mut here) = (self.map, self.exit);
        // A walker's floor runs from left to right, so its walk may be left to run on over the borders of tiles.
        let walk = |from: Foothold<'a>, to: Foothold, route: &mut Route| {
            let is_forward = if from.shares_span_with(&to) {
                from.offset <= to.offset
            } else {
                from.span.ends()[0].x < to.span.ends()[0].x
            };
            map.write_walk(from, to, is_forward, route);
        };
        map.prefetch_steps(steps);
        self.write_way_out(route);
        for (tile, connection, number) in map.connections(steps) {
            let from = map.start_of(tile, connection);
            let to = map.end_of(tile, connection).expect("the search went on from there");
            let Some(link) = &connection.link else {
                walk(here, from, route);
                here = to;
                continue;
            };
            // A link that can slide is crossed as near as it can be to where the body already is.
            let (cost, is_near_zone) = tile.costs[number];
            let range = Interval::new(link.slide_range[0].into(), link.slide_range[1].into());
            let shift = if is_near_zone || !self.restriction.is_none() {
                0.0
            } else {
                range.clamp(here.point().x - from.point().x)
            };
            walk(here, map.advance(from, shift), route);
            let [start, end] = link.spots().map(|spot| spot.shift(Vec3::X * shift));
            route.push(start, end, Way::Link(link.clone()), cost.into());
            here = map.advance(to, shift);
        }
        walk(here, end, route);
        route.finish(&map.layer.bake.params);
    }
}
