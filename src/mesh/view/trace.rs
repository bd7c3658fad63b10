//! Follows a straight line from polygon to polygon.

use super::{Map, Place};
use crate::geometry::{Vec2, nearest_on};
use crate::mesh::polygon::{Polygon, PolygonId, SAME_POINT, named, neighbour};
use crate::space::Going;

/// The ends of a side, as a body that leaves by it has them.
pub(super) const RIGHT: usize = 0;
pub(super) const LEFT: usize = 1;
/// How many polygons are tried round one corner.
const MOST_ROUND_A_CORNER: usize = 16;
/// A line only ever moves forward, so it meets no side twice. Should rounding make it, it is given up here.
const MOST_CROSSINGS: usize = 1 << 17;

/// A way out of a polygon, with all that a path needs to know of the two.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub ends: [Vec2; 2],
    pub is_pinned: [bool; 2],
    pub polygon: PolygonId,
    pub side: u32,
    pub to: u32,
    pub factor: f32,
    pub heights: [f32; 2],
    /// If the price changes here: how far from its right end to its left a path crosses it, from 0 to 1.
    pub share: f32,
}

impl Crossing {
    #[inline]
    pub fn new(polygon: Polygon, side: usize) -> Self {
        Self {
            ends: polygon.ends(side),
            is_pinned: polygon.pins(side),
            polygon: polygon.id(),
            side: side as u32,
            to: polygon.to(side),
            factor: polygon.factor,
            heights: polygon.heights,
            share: 0.5,
        }
    }

    pub fn point(&self) -> Vec2 {
        self.ends[RIGHT].lerp(self.ends[LEFT], self.share.into())
    }

    #[inline]
    pub fn leads_to(&self, polygon: PolygonId) -> bool {
        let is_alike = named(self.to).is_some_and(|(_, index)| index == polygon.index);
        is_alike && self.beyond() == Some(polygon)
    }

    #[inline]
    pub fn beyond(&self) -> Option<PolygonId> {
        let (way, index) = named(self.to)?;
        Some(PolygonId { tile: neighbour(self.polygon.tile, way), index })
    }
}

pub(super) struct Trace<'a> {
    /// As far as the line got.
    pub end: Place<'a>,
    /// The side of that polygon that stopped it.
    pub wall: Option<usize>,
    /// The greatest factor on the way.
    pub dearest: f32,
}

impl<'a> Map<'a> {
    /// Goes towards `to` until a wall, or a polygon that is dearer than both `most` and the one before it. `cross`
    /// is given each polygon that is left, and the side that it is left by.
    pub fn trace(
        &self,
        from: Place<'a>,
        to: Vec2,
        most: f32,
        mut cross: impl FnMut(Polygon, usize),
    ) -> Trace<'a> {
        let mut polygon = from.polygon;
        let (mut start, mut last_corner, mut dearest) =
            (polygon.inside_of(from.at), Vec2::NAN, polygon.factor);
        for _ in 0..MOST_CROSSINGS {
            let Some(side) = exit(polygon, start, to - start) else { break };
            let [right, left] = polygon.ends(side);
            let beyond = (left - right).perp_dot(right - to);
            if beyond <= 0.0 {
                return Trace { end: Place { polygon, at: to }, wall: None, dearest };
            } else if beyond * beyond <= 2.0 * SAME_POINT * SAME_POINT * right.distance_squared(left)
                && nearest_on(right, left, to).distance_squared(to) <= SAME_POINT * SAME_POINT
            {
                break;
            }
            if let Some(next) = self.beyond(polygon, side, most) {
                cross(std::mem::replace(&mut polygon, next), side);
            } else {
                // Shortest paths touch corners, and rounding decides on which side of one a line passes.
                let way = (to - start).normalize_or_zero();
                let [near, far] = [right, left].map(|end| way.perp_dot(end - start));
                let ahead = if way.dot(left - right) > 0.0 { [LEFT, RIGHT] } else { [RIGHT, LEFT] };
                let touched = ahead.into_iter().find(|&hand| {
                    [near, far][hand].abs() <= SAME_POINT && [right, left][hand] != last_corner
                });
                let Some((hand, turns)) =
                    touched.and_then(|hand| Some((hand, self.turns_to_face(polygon, side, hand, to, most)?)))
                else {
                    let at = right.lerp(left, (near / (near - far)).clamp(0.0, 1.0));
                    return Trace { end: Place { polygon, at }, wall: Some(side), dearest };
                };
                for (turn, (next, side)) in
                    self.round_corner(polygon, side, hand, most).take(turns + 1).enumerate()
                {
                    polygon = next;
                    if turn < turns {
                        cross(polygon, side);
                    }
                }
                last_corner = [right, left][hand];
                start = polygon.inside_of(last_corner);
            }
            dearest = dearest.max(polygon.factor);
        }
        let at = polygon.nearest(to);
        Trace { end: Place { polygon, at }, wall: (at.distance(to) > SAME_POINT).then_some(0), dearest }
    }

    /// The polygon across a side, unless it is dearer than both `most` and the one that has the side.
    #[inline]
    fn beyond(&self, polygon: Polygon<'a>, side: usize, most: f32) -> Option<Polygon<'a>> {
        self.across(polygon, side).filter(|next| next.factor <= most.max(polygon.factor))
    }

    /// The polygons and sides that are met in going round one end of a side, away from it. The last may be a wall.
    pub fn round_corner(
        &self,
        polygon: Polygon<'a>,
        side: usize,
        hand: usize,
        most: f32,
    ) -> impl Iterator<Item = (Polygon<'a>, usize)> {
        let onward = move |polygon: Polygon<'a>, side: usize| {
            (polygon, if hand == LEFT { polygon.after(side) } else { polygon.before(side) })
        };
        let next = move |&(polygon, side): &(Polygon<'a>, usize)| {
            let next = self.beyond(polygon, side, most)?;
            Some(onward(next, polygon.twin(side, &next)?))
        };
        std::iter::successors(Some(onward(polygon, side)), next).take(MOST_ROUND_A_CORNER)
    }

    /// How many of those sides are crossed before the polygon that a line from the corner to `to` starts in.
    fn turns_to_face(
        &self,
        from: Polygon<'a>,
        side: usize,
        hand: usize,
        to: Vec2,
        most: f32,
    ) -> Option<usize> {
        self.round_corner(from, side, hand, most).position(|(polygon, side)| {
            let other = if hand == LEFT { polygon.before(side) } else { polygon.after(side) };
            let way = to - polygon.ends(side)[1 - hand];
            let is_inside =
                |[a, b]: [Vec2; 2]| (b - a).perp_dot(way) >= -SAME_POINT * a.distance(b).max(way.length());
            is_inside(polygon.ends(side)) && is_inside(polygon.ends(other))
        })
    }

    /// Whether a trace has got to a place, and not to another storey or to the far side of a thin wall.
    pub fn has_reached(&self, trace: &Trace<'a>, goal: Place) -> bool {
        trace.wall.is_none()
            && (trace.end.polygon.id() == goal.polygon.id() || self.is_beside(trace.end, goal))
    }

    /// Whether sides that pass through a place lead from its polygon to that of another.
    fn is_beside(&self, from: Place<'a>, to: Place) -> bool {
        let (mut found, mut count, mut next) = ([from.polygon; MOST_ROUND_A_CORNER], 1, 0);
        while let Some(&polygon) = found[..count].get(next).filter(|polygon| polygon.id() != to.polygon.id())
        {
            let touched = polygon
                .edges()
                .enumerate()
                .filter(|&(_, [a, b])| nearest_on(a, b, to.at).distance(to.at) <= 2.0 * SAME_POINT);
            for other in touched.filter_map(|(side, _)| self.across(polygon, side)) {
                let is_new = found[..count].iter().all(|known| known.id() != other.id());
                if is_new && other.is_open() == polygon.is_open() && count < MOST_ROUND_A_CORNER {
                    (found[count], count) = (other, count + 1);
                }
            }
            next += 1;
        }
        next < count
    }

    pub fn going(&self, from: Place<'a>, to: Place) -> Going {
        let trace = self.trace(from, to.at, f32::MAX, |_, _| {});
        match self.has_reached(&trace, to) {
            true if trace.dearest <= from.polygon.factor => Going::Even,
            true => Going::Dearer,
            false => Going::Barred,
        }
    }
}

/// The side by which a line leaves a polygon: the one that starts on its right and ends on its left.
#[inline]
fn exit(polygon: Polygon, start: Vec2, way: Vec2) -> Option<usize> {
    let is_left = |side: usize| way.perp_dot(polygon.corner(side) - start) > 0.0;
    let mut ends_left = is_left(0);
    polygon.sides().rev().find(|&side| {
        let starts_left = is_left(side);
        std::mem::replace(&mut ends_left, starts_left) && !starts_left
    })
}
