//! Finds the corners of the shortest line through a row of portals.
//!
//! From the last corner, two edges bound what can be seen through the portals so far. Each portal narrows them, and
//! when one passes the other, the end of that other is the next corner. Which edge a portal moves cannot be foreseen,
//! so both are worked out side by side, with no branch.

use glam::{Vec4, Vec4Swizzles};

use super::trace::{Crossing, LEFT, RIGHT};
use crate::geometry::Vec2;
use crate::mesh::polygon::SAME_POINT;

/// A cut runs on from an obstacle's edge, so a path often passes through a row of points. Rounding must not make a
/// corner of one that is within this many metres of it.
const IN_LINE: f64 = SAME_POINT / 4.0;

#[inline]
pub(super) fn is_same(a: Vec2, b: Vec2) -> bool {
    a.distance_squared(b) <= SAME_POINT * SAME_POINT / 4.0
}

/// `turn` is given each corner, the number of its portal, and which end of that it is.
#[inline]
pub(super) fn pull([mut from, goal]: [Vec2; 2], portals: &[Crossing], mut turn: impl FnMut(Vec2, usize, usize)) {
    let mut first = 0;
    loop {
        first += portals[first..].iter().take_while(|it| it.ends.iter().any(|&end| is_same(end, from))).count();
        let Some((portal, hand)) = next_corner([from, goal], &portals[first..]) else { return };
        let corner = portals[first + portal].ends[hand];
        if !is_same(std::mem::replace(&mut from, corner), corner) {
            turn(corner, first + portal, hand);
        }
        first += portal + 1;
    }
}

/// The portal that it is on, and which end of that it is. None if the goal is in sight.
#[inline]
fn next_corner([from, goal]: [Vec2; 2], portals: &[Crossing]) -> Option<(usize, usize)> {
    // The ways to the right end and to the left, as [x, x, y, y] and [y, y, x, x]. So in the two products of one pair of
    // ways and another, the greater says whether the second lies further in, for both hands at once.
    let ways = |[right, left]: [Vec2; 2]| {
        let [right, left] = [right, left].map(|end| (end - from).as_vec2());
        let both = Vec4::new(right.x, right.y, left.x, left.y);
        [both.xxww(), both.yyzz()]
    };
    let (mut edges, mut numbers, mut number) = ([Vec4::ZERO; 2], Vec4::ZERO, Vec4::ZERO);
    let mut narrow = |ends: [Vec2; 2]| {
        let [across, along] = ways(ends);
        let is_past = (edges[1].zwxy() * along).cmpgt(edges[0].zwxy() * across);
        if is_past.any() {
            let hand = if is_past.test(0) { LEFT } else { RIGHT };
            let portal = numbers.to_array()[2 * hand] as usize;
            if !is_in_line(portals[portal].ends[hand] - from, ends[1 - hand] - from) {
                return Some((portal, hand));
            }
        }
        let is_narrower = (edges[0] * along).cmpge(edges[1] * across);
        edges = [Vec4::select(is_narrower, across, edges[0]), Vec4::select(is_narrower, along, edges[1])];
        (numbers, number) = (Vec4::select(is_narrower, number, numbers), number + 1.0);
        None
    };
    for portal in portals {
        if let Some(corner) = narrow(portal.ends) {
            return Some(corner);
        }
    }
    narrow([goal; 2])
}

/// Whether the shorter of two ways ends on the line of the longer.
#[inline]
fn is_in_line(a: Vec2, b: Vec2) -> bool {
    let area = a.perp_dot(b);
    area * area <= IN_LINE * IN_LINE * a.length_squared().max(b.length_squared())
}
