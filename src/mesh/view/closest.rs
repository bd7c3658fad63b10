//! Decides where a path will end, without searching.

use super::locate::AT_THE_EDGE;
use super::{Map, Place, Scratch};
use crate::base::recent::{Recent, Stamp};
use crate::geometry::{Bounds, Interval, Rect, Vec2, Vec3, from_above, nearest_on, round};
use crate::mesh::network::Tile;
use crate::mesh::polygon::{Polygon, PolygonId, SAME_POINT};
use crate::network::{Reached, TileGraph, TileKey};

/// A place that outlives its query.
type Kept = Option<(PolygonId, Vec2)>;

/// What has been found of the latest goals, for all who are after the same.
#[derive(Default)]
pub(super) struct Goals {
    resolved: Recent<(Stamp, Vec3), Kept>,
    /// The reachable place nearest to a point, within some reach, from a component.
    nearest: Recent<(Stamp, Vec3, f64, u32), Kept>,
}

fn keep(place: Option<Place>) -> Kept {
    place.map(|place| (place.polygon.id(), place.at))
}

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

    fn kept(&self, kept: Kept) -> Option<Place<'a>> {
        kept.map(|(polygon, at)| Place { polygon: self.polygon(polygon), at })
    }

    /// The place that a goal stands for.
    #[inline]
    pub fn resolve(&self, goal: Vec3, scratch: &mut Scratch) -> Option<Place<'a>> {
        self.kept(scratch.goals.resolved.answer((self.stamp, goal), || keep(self.standable(goal))))
    }

    /// The nearest place within `reach` among the components that have been gathered.
    fn nearest_reached(
        &self,
        point: Vec3,
        reach: f64,
        Scratch { reached, goals, .. }: &mut Scratch,
    ) -> Option<Place<'a>> {
        let find = || self.nearest_on(reached, point, reach, None);
        match reached.source() {
            Some(source) => {
                self.kept(goals.nearest.answer((self.stamp, point, reach, source), || keep(find())))
            }
            None => find(),
        }
    }

    /// Whether a path leads to the place that `goal` resolves to. A goal where two islands touch is on both.
    pub fn can_reach(&self, start: Place, goal: Vec3, scratch: &mut Scratch) -> bool {
        self.resolve(goal, scratch).is_some_and(|resolved| {
            self.leads(start, resolved, &mut scratch.reached) || {
                self.network.gather(self.part(start.polygon), false, &mut scratch.reached);
                self.nearest_reached(resolved.point(), AT_THE_EDGE, scratch).is_some()
            }
        })
    }

    /// That place, or else the reachable one closest to `goal`. Says which.
    pub fn destination(&self, start: Place<'a>, goal: Vec3, scratch: &mut Scratch) -> (Place<'a>, bool) {
        match self.resolve(goal, scratch) {
            Some(resolved) if self.leads(start, resolved, &mut scratch.reached) => (resolved, true),
            resolved => self.destination_short_of(start, goal, resolved, scratch),
        }
    }

    /// The same, given that no way leads to the polygon that `goal` resolves to.
    pub fn destination_short_of(
        &self,
        start: Place<'a>,
        goal: Vec3,
        resolved: Option<Place>,
        scratch: &mut Scratch,
    ) -> (Place<'a>, bool) {
        self.network.gather(self.part(start.polygon), false, &mut scratch.reached);
        if let Some(touching) = resolved.and_then(|it| self.nearest_reached(it.point(), AT_THE_EDGE, scratch))
        {
            return (touching, true);
        }
        let is_nearer =
            |place: &Place| place.point().distance_squared(goal) <= start.point().distance_squared(goal);
        (self.nearest_reached(goal, f64::INFINITY, scratch).filter(is_nearer).unwrap_or(start), false)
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
