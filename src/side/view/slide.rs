//! Collision for the built-in mover.

use super::locate::Map;
use crate::geometry::{EPSILON, Interval, Vec2};
use crate::side::Terrain;
use crate::side::body::{self, SEAM};
use crate::side::span::Place;
use crate::space::{BodyParams, Support, Surface, Travel};

pub(super) struct Slider<'a> {
    pub terrain: Option<&'a Terrain>,
    pub map: Option<Map<'a>>,
    pub params: &'a BodyParams,
}

impl Slider<'_> {
    /// Where the body ends up, and what it then stands on.
    pub fn slide(&self, from: Vec2, by: Vec2, support: Support) -> (Vec2, Option<Surface>) {
        let walks = matches!(support, Support::Floor | Support::LowFloor);
        if walks && let Some(place) = self.walk(from, by.x, support) {
            return self.standing(place);
        }
        let by = if walks { by.with_y(0.0) } else { by };
        // The straight way first, since a slanting path may be clear where an angled one is not.
        let straight = self.sweep(from, by);
        let across =
            if straight == from + by { from + by.with_y(0.0) } else { self.sweep(from, by.with_y(0.0)) };
        let end = if straight == from + by { straight } else { self.sweep(across, by.with_x(0.0)) };
        let top = if support == Support::SolidsOnly { end.y } else { across.y };
        let is_stopped = end.y > from.y + by.y;
        let may_land = by.y <= 0.0 && (is_stopped || support != Support::SolidsOnly);
        let heights =
            Interval::new(end.y - if by.y == 0.0 || is_stopped { SEAM } else { 0.0 }, top + SEAM / 2.0);
        may_land
            .then(|| self.floor_at(end.x, heights))
            .flatten()
            .map_or((end, None), |place| self.standing(place))
    }

    /// Where a walk along the floor ends, unless the floor does first.
    fn walk(&self, from: Vec2, across: f64, support: Support) -> Option<Place> {
        let (map, x) = (self.map?, from.x + across);
        let here = self.floor_at(from.x, Interval::point(from.y).grow(SEAM))?;
        let reach = across.abs() * self.params.max_grade + SEAM;
        let there = if support == Support::LowFloor {
            let heights = Interval::new(from.y - 3.0 * reach, from.y + reach);
            map.network.bake.floors.nearest_at(Vec2::new(x, heights.low), heights, |_| true)?
        } else {
            self.floor_at(x, Interval::point(from.y).grow(reach))?
        };
        // Another span that near is a ramp that forks off, unless a wall has ended this one.
        let is_fork = || map.network.bake.terrain.has_room(self.params, from, map.position(there));
        (here.span == there.span || is_fork()).then_some(there)
    }

    fn sweep(&self, from: Vec2, by: Vec2) -> Vec2 {
        let body = body::outline(self.params).grow(-10.0 * EPSILON);
        match self.terrain.and_then(|terrain| terrain.first_hit(body, from, from + by)) {
            Some(fraction) => from + by * (fraction - 20.0 * EPSILON / by.length().max(EPSILON)).max(0.0),
            None => from + by,
        }
    }

    fn floor_at(&self, x: f64, heights: Interval) -> Option<Place> {
        let map = self.map?;
        // A crawler's spans keep a gap from the solids, so one that has come to rest is just under its span.
        let heights = if self.params.travel == Travel::Crawls { heights.grow(2.0 * SEAM) } else { heights };
        let found = [map.network.bake.floors.highest_at(x, heights), map.deck_at(x, heights)];
        found.into_iter().flatten().max_by(|&a, &b| map.position(a).y.total_cmp(&map.position(b).y))
    }

    fn standing(&self, place: Place) -> (Vec2, Option<Surface>) {
        self.map.map_or((Vec2::ZERO, None), |map| {
            (map.position(place), Some(map.network.span(place.span).surface))
        })
    }
}
