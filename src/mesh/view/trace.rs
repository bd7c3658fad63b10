//! Follows a straight line from polygon to polygon.

use super::Map;
use crate::geometry::{Vec2, nearest_on};
use crate::mesh::network::Place;
use crate::mesh::polygon::{Crossing, Polygon, SAME_POINT};
use crate::space::Going;

/// The ends of a side, as a body that leaves by it has them.
pub(super) const RIGHT: usize = 0;
pub(super) const LEFT: usize = 1;
/// How many polygons are tried round one corner.
const MOST_ROUND_A_CORNER: usize = 16;

pub(super) struct Trace {
    /// As far as the line got.
    pub end: Place,
    /// The side of that polygon that stopped it.
    pub wall: Option<usize>,
    /// The greatest factor on the way.
    pub dearest: f32,
}

impl Map<'_> {
    /// Goes towards `to` until a wall, or a polygon that is dearer than both `most` and the one before it.
    pub fn trace(&self, from: Place, to: Vec2, most: f32, mut cross: impl FnMut(Crossing)) -> Trace {
        let (mut id, mut polygon) = (from.polygon, self.network.polygon(from.polygon));
        let (mut start, mut last_corner, mut dearest) =
            (polygon.inside_of(from.at), Vec2::NAN, polygon.factor);
        // The line only ever moves forward, so it meets no side twice.
        for _ in 0..4 * self.network.polygons.len() + 16 {
            let Some(side) = exit(polygon, start, to - start) else { break };
            let [right, left] = polygon.ends(side);
            if (left - right).perp_dot(right - to) <= 0.0 {
                return Trace { end: Place { polygon: id, at: to }, wall: None, dearest };
            } else if nearest_on(right, left, to).distance_squared(to) <= SAME_POINT * SAME_POINT {
                break;
            }
            let crossing = Crossing { polygon: id, side: side as u32 };
            if self.beyond(crossing, most).is_some() {
                cross(crossing);
                id = polygon.sides[side].to;
            } else {
                // Shortest paths touch corners, and rounding decides on which side of one a line passes.
                let way = (to - start).normalize_or_zero();
                let [near, far] = [right, left].map(|end| way.perp_dot(end - start));
                let ahead = if way.dot(left - right) > 0.0 { [LEFT, RIGHT] } else { [RIGHT, LEFT] };
                let touched = ahead.into_iter().find(|&hand| {
                    [near, far][hand].abs() <= SAME_POINT && [right, left][hand] != last_corner
                });
                let Some((hand, turns)) =
                    touched.and_then(|hand| Some((hand, self.turns_to_face(crossing, hand, to, most)?)))
                else {
                    let at = right.lerp(left, (near / (near - far)).clamp(0.0, 1.0));
                    return Trace { end: Place { polygon: id, at }, wall: Some(side), dearest };
                };
                for crossing in self.round_corner(crossing, hand, most).take(turns) {
                    cross(crossing);
                    id = self.network.polygon(id).sides[crossing.side as usize].to;
                }
                last_corner = [right, left][hand];
                start = self.network.polygon(id).inside_of(last_corner);
            }
            polygon = self.network.polygon(id);
            dearest = dearest.max(polygon.factor);
        }
        let at = polygon.nearest(to);
        Trace { end: Place { polygon: id, at }, wall: (at.distance(to) > SAME_POINT).then_some(0), dearest }
    }

    /// The polygon across a side, unless it is dearer than both `most` and the one that has the side.
    fn beyond(&self, crossing: Crossing, most: f32) -> Option<&Polygon> {
        let polygon = self.network.polygon(crossing.polygon);
        let next = self.network.polygons.get(polygon.sides[crossing.side as usize].to as usize);
        next.filter(|next| next.factor <= most.max(polygon.factor))
    }

    /// The sides that are met in going round one end of a side, away from it. The last may be a wall.
    pub fn round_corner(&self, from: Crossing, hand: usize, most: f32) -> impl Iterator<Item = Crossing> {
        let onward = move |id: u32, side: usize| {
            let polygon = self.network.polygon(id);
            Crossing {
                polygon: id,
                side: if hand == LEFT { polygon.after(side) } else { polygon.before(side) } as u32,
            }
        };
        let next = move |&crossing: &Crossing| {
            let (polygon, side) = (self.network.polygon(crossing.polygon), crossing.side as usize);
            let twin = self.beyond(crossing, most)?.side_to(crossing.polygon, polygon.ends(side)[LEFT])?;
            Some(onward(polygon.sides[side].to, twin))
        };
        std::iter::successors(Some(onward(from.polygon, from.side as usize)), next).take(MOST_ROUND_A_CORNER)
    }

    /// How many of those sides are crossed before the polygon that a line from the corner to `to` starts in.
    fn turns_to_face(&self, from: Crossing, hand: usize, to: Vec2, most: f32) -> Option<usize> {
        self.round_corner(from, hand, most).position(|Crossing { polygon, side }| {
            let (polygon, side) = (self.network.polygon(polygon), side as usize);
            let other = if hand == LEFT { polygon.before(side) } else { polygon.after(side) };
            let way = to - polygon.ends(side)[1 - hand];
            let is_inside =
                |[a, b]: [Vec2; 2]| (b - a).perp_dot(way) >= -SAME_POINT * a.distance(b).max(way.length());
            is_inside(polygon.ends(side)) && is_inside(polygon.ends(other))
        })
    }

    /// Whether a trace has got to a place, and not to another storey or to the far side of a thin wall.
    pub fn has_reached(&self, trace: &Trace, goal: Place) -> bool {
        let is_beside = || {
            let island = |place: Place| {
                self.is_open(place).then(|| self.network.patches.island(self.network.polygon(place.polygon)))
            };
            island(trace.end) == island(goal)
                && (self.point(trace.end).y - self.point(goal).y).abs() <= self.headway()
        };
        trace.wall.is_none() && (trace.end.polygon == goal.polygon || is_beside())
    }

    pub fn going(&self, from: Place, to: Place) -> Going {
        let trace = self.trace(from, to.at, f32::MAX, drop);
        match self.has_reached(&trace, to) {
            true if trace.dearest <= self.network.polygon(from.polygon).factor => Going::Even,
            true => Going::Dearer,
            false => Going::Barred,
        }
    }
}

/// The side by which a line leaves a polygon: the one that starts on its right and ends on its left.
fn exit(polygon: &Polygon, start: Vec2, way: Vec2) -> Option<usize> {
    let is_left = |side: usize| way.perp_dot(polygon.sides[side].start - start) > 0.0;
    let mut ends_left = is_left(0);
    (0..polygon.sides.len()).rev().find(|&side| {
        let starts_left = is_left(side);
        std::mem::replace(&mut ends_left, starts_left) && !starts_left
    })
}
