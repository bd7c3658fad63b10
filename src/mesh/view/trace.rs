//! Follows a straight line from polygon to polygon.

use super::Map;
use crate::geometry::{Vec2, nearest_on};
use crate::mesh::network::Place;
use crate::mesh::polygon::{Polygon, SAME_POINT};
use crate::space::Going;

/// A way out of a polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crossing {
    pub polygon: u32,
    pub side: u32,
}

pub(super) struct Trace {
    /// As far as the line got.
    pub end: Place,
    /// The side of that polygon that stopped it.
    pub wall: Option<usize>,
    /// The greatest factor on the way.
    pub dearest: f32,
}

/// Is told of the sides that a trace crosses.
pub(super) trait Trail {
    fn restart(&mut self) {}
    fn cross(&mut self, _: Crossing) {}
}

impl Trail for () {}

impl Trail for Vec<Crossing> {
    fn restart(&mut self) {
        self.clear();
    }

    fn cross(&mut self, crossing: Crossing) {
        self.push(crossing);
    }
}

impl Map<'_> {
    /// Goes towards `to` until a wall, or a polygon that is dearer than both `most` and the one before it.
    pub fn trace(&self, from: Place, to: Vec2, most: f32, trail: &mut impl Trail) -> Trace {
        let mut attempt = |aside: f64| {
            trail.restart();
            self.trace_beside(from, to, aside, most, trail)
        };
        let first = attempt(0.0);
        // Shortest paths touch corners, and rounding decides on which side of one a line passes.
        let is_at_corner = |side| {
            let ends = self.network.polygon(first.end.polygon).ends(side);
            let (way, length) = (to - from.at).normalize_and_length();
            length > 0.0 && ends.iter().any(|&end| way.perp_dot(end - from.at).abs() <= SAME_POINT)
        };
        if !first.wall.is_some_and(is_at_corner) {
            return first;
        }
        let gain = |trace: &Trace| {
            trace.end.at.distance(from.at) - if trace.wall.is_some() { 10.0 * SAME_POINT } else { 0.0 }
        };
        let mut best = (first.end.at.distance(from.at), first);
        for aside in [SAME_POINT, -SAME_POINT] {
            let other = attempt(aside);
            if other.wall.is_none() {
                return other;
            } else if gain(&other) > best.0 {
                best = (gain(&other), other);
            }
        }
        best.1
    }

    /// Corners count as left of the line only if they are more than `aside` to the left of it.
    fn trace_beside(&self, from: Place, to: Vec2, aside: f64, most: f32, trail: &mut impl Trail) -> Trace {
        let (mut id, mut polygon) = (from.polygon, self.network.polygon(from.polygon));
        let start = polygon.inside_of(from.at);
        let (way, mut dearest) = ((to - start).normalize_or_zero(), polygon.factor);
        // The line moves forward through each polygon, so it meets none twice.
        for _ in 0..self.network.polygons.len() {
            let Some(side) = exit(polygon, start, way, aside).or_else(|| exit(polygon, start, way, 0.0))
            else {
                break;
            };
            let [right, left] = polygon.ends(side);
            let beyond = (left - right).perp_dot(right - to);
            if beyond <= 0.0 || nearest_on(right, left, to).distance_squared(to) <= SAME_POINT * SAME_POINT {
                let at = if beyond <= 0.0 && aside == 0.0 { to } else { polygon.nearest(to) };
                return Trace { end: Place { polygon: id, at }, wall: None, dearest };
            }
            let next = self.network.polygons.get(polygon.sides[side].to as usize);
            let Some(next) = next.filter(|next| next.factor <= most.max(polygon.factor)) else {
                let [near, far] = [right, left].map(|end| way.perp_dot(end - start));
                let at = right.lerp(left, (near / (near - far)).clamp(0.0, 1.0));
                return Trace { end: Place { polygon: id, at }, wall: Some(side), dearest };
            };
            trail.cross(Crossing { polygon: id, side: side as u32 });
            (id, polygon, dearest) = (polygon.sides[side].to, next, dearest.max(next.factor));
        }
        let at = polygon.nearest(to);
        Trace { end: Place { polygon: id, at }, wall: (at.distance(to) > SAME_POINT).then_some(0), dearest }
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
        let trace = self.trace(from, to.at, f32::MAX, &mut ());
        match self.has_reached(&trace, to) {
            true if trace.dearest <= self.network.polygon(from.polygon).factor => Going::Even,
            true => Going::Dearer,
            false => Going::Barred,
        }
    }
}

/// The side by which a line leaves a polygon: the one that starts on its right and ends on its left.
fn exit(polygon: &Polygon, start: Vec2, way: Vec2, aside: f64) -> Option<usize> {
    let is_left = |side: usize| way.perp_dot(polygon.sides[side].start - start) > aside;
    let mut ends_left = is_left(0);
    (0..polygon.sides.len()).rev().find(|&side| {
        let starts_left = is_left(side);
        std::mem::replace(&mut ends_left, starts_left) && !starts_left
    })
}
