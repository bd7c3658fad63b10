//! Decides where a path will end, without searching.

use super::locate::AT_THE_EDGE;
use super::{Map, Place};
use crate::geometry::{Bounds, Interval, Rect, Vec2, Vec3, from_above, nearest_on, round};
use crate::mesh::network::Tile;
use crate::mesh::polygon::{Polygon, SAME_POINT};
use crate::network::{Reached, TileGraph, TileKey};

impl<'a> Map<'a> {
    /// The tile of an open polygon, and its part there.
    #[inline]
    pub fn part(&self, polygon: Polygon) -> (TileKey, u32) {
        (polygon.all.key, self.tile(polygon.all.key).part_of(polygon.index))
    }

    /// Whether a path leads from one open place to another.
    #[inline]
    pub fn leads(&self, from: Place, to: Place, reached: &mut Reached) -> bool {
        self.network.leads(self.part(from.polygon), self.part(to.polygon), reached)
    }

    pub fn is_among(&self, polygon: Polygon, reached: &Reached) -> bool {
        polygon.is_open() && self.network.is_reached(polygon.all.key, self.part(polygon).1, reached)
    }

    /// The nearest place within `reach` among some components, and inside any `room`.
    pub fn nearest_on(
        &self,
        reached: &Reached,
        point: Vec3,
        reach: f64,
        room: Option<Bounds>,
    ) -> Option<Place<'a>> {
        let among = room.map_or(reached.bounds, |room| room.footprint().and(reached.bounds));
        self.nearest_among(point, reach, among, |key, tile: &'a Tile| {
            let is_reached = self.network.reached_in(key, reached);
            (0..tile.part_count() as u32).any(is_reached).then_some(move |polygon: Polygon| {
                let is_among = polygon.is_open() && is_reached(tile.part_of(polygon.index));
                is_among.then(|| nearest_inside(polygon, from_above(point), room))?
            })
        })
    }

    /// The place that `goal` resolves to, if it can be reached. A goal where two islands touch is on both.
    pub fn reachable(&self, start: Place, goal: Vec3, reached: &mut Reached) -> Option<Place<'a>> {
        let resolved = self.standable(goal)?;
        if self.leads(start, resolved, reached) {
            return Some(resolved);
        }
        self.network.gather(self.part(start.polygon), false, reached);
        self.nearest_on(reached, resolved.point(), AT_THE_EDGE, None)
    }

    /// That place, or else the reachable one closest to `goal`. Says which.
    pub fn destination(&self, start: Place<'a>, goal: Vec3, reached: &mut Reached) -> (Place<'a>, bool) {
        match self.standable(goal) {
            Some(resolved) if self.leads(start, resolved, reached) => (resolved, true),
            resolved => self.destination_short_of(start, goal, resolved, reached),
        }
    }

    /// The same, given that no way leads to the polygon that `goal` resolves to.
    pub fn destination_short_of(
        &self,
        start: Place<'a>,
        goal: Vec3,
        resolved: Option<Place>,
        reached: &mut Reached,
    ) -> (Place<'a>, bool) {
        self.network.gather(self.part(start.polygon), false, reached);
        match resolved.and_then(|it| self.nearest_on(reached, it.point(), AT_THE_EDGE, None)) {
            Some(touching) => (touching, true),
            None => {
                (self.nearest_on(reached, goal, start.point().distance(goal), None).unwrap_or(start), false)
            }
        }
    }
}

/// The point of a polygon that is nearest to `point`, of those inside any `room`.
pub(super) fn nearest_inside(polygon: Polygon, point: Vec2, room: Option<Bounds>) -> Option<Vec2> {
    let Some(room) = room else { return Some(polygon.nearest(point)) };
    // The room has a margin for rounding, which the point must not use up.
    let area: Rect = room.footprint().grow(-SAME_POINT);
    let clamped = point.max(area.min).min(area.max);
    let nearest = if polygon.contains(clamped, 0.0) {
        clamped
    } else {
        let on_part = |a: Vec2, b: Vec2, part: Interval| {
            Some(nearest_on(a.lerp(b, part.non_empty()?.low), a.lerp(b, part.high), point))
        };
        let in_polygon = |a: Vec2, b: Vec2| {
            let left_of = |[p, q]: [Vec2; 2]| {
                Interval::new(0.0, f64::INFINITY).times((q - p).perp_dot(a - p), (q - p).perp_dot(b - a))
            };
            polygon.edges().map(left_of).fold(Interval::UNIT, Interval::and)
        };
        let corners = area.corners();
        let on_room = round(&corners).filter_map(|(&a, &b)| on_part(a, b, in_polygon(a, b)));
        let on_polygon = polygon.edges().filter_map(|[a, b]| on_part(a, b, area.clip(a, b)));
        on_polygon.chain(on_room).min_by_key(|at| at.distance_squared(point).to_bits())?
    };
    room.heights().contains(polygon.height(nearest)).then_some(nearest)
}
