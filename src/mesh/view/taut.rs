//! Finds the corners of the shortest line through a row of portals.
//!
//! From the last corner, two edges bound what can be seen through the portals so far. Each portal narrows them, and
//! when one passes the other, the end of that other is the next corner. Which edge a portal moves cannot be foreseen,
//! so both are worked out side by side, with no branch.

use glam::{Vec4, Vec4Swizzles};

use super::trace::{Crossing, LEFT, RIGHT};
use crate::geometry::{Vec2, nearest_on};
use crate::mesh::polygon::SAME_POINT;

/// A cut runs on from an obstacle's edge, so a path often passes through a row of points. Rounding must not make corners
/// of them, so a point is past an edge only if it is this many metres past.
const IN_LINE: f64 = SAME_POINT / 4.0;

#[inline]
pub(super) fn is_same(a: Vec2, b: Vec2) -> bool {
    a.distance_squared(b) <= SAME_POINT * SAME_POINT / 4.0
}

/// `turn` is given each corner, the number of its portal, and which end of that it is.
#[inline]
pub(super) fn pull(
    [mut from, goal]: [Vec2; 2],
    portals: &[Crossing],
    mut turn: impl FnMut(Vec2, usize, usize),
) {
    let mut first = 0;
    loop {
        // A portal that the path is already on is in its way no more, and would make the edges point apart.
        let is_on = |it: &&Crossing| is_same(nearest_on(it.ends[RIGHT], it.ends[LEFT], from), from);
        first += portals[first..].iter().take_while(is_on).count();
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
    // The bits of `numbers` are those of the portals that the edges end on.
    let (mut edges, mut numbers) = ([Vec4::ZERO; 2], Vec4::ZERO);
    let mut narrow = |number: usize, ends: [Vec2; 2]| {
        let [across, along] = ways(ends);
        let is_past = (edges[1].zwxy() * along).cmpgt(edges[0].zwxy() * across);
        if is_past.any() {
            // A rounding error may have put the other hand past its edge too.
            for hand in [LEFT, RIGHT].into_iter().filter(|&hand| is_past.test(2 * (1 - hand))) {
                let portal = numbers.to_array()[2 * hand].to_bits() as usize;
                if !is_in_line(portals[portal].ends[hand] - from, ends[1 - hand] - from) {
                    return Some((portal, hand));
                }
            }
        }
        let is_narrower = (edges[0] * along).cmpge(edges[1] * across);
        edges = [Vec4::select(is_narrower, across, edges[0]), Vec4::select(is_narrower, along, edges[1])];
        numbers = Vec4::select(is_narrower, Vec4::splat(f32::from_bits(number as u32)), numbers);
        None
    };
    for (number, portal) in portals.iter().enumerate() {
        if let Some(corner) = narrow(number, portal.ends) {
            return Some(corner);
        }
    }
    narrow(portals.len(), [goal; 2])
}

/// Whether a way ends on the line of an edge.
#[inline]
fn is_in_line(edge: Vec2, way: Vec2) -> bool {
    let area = edge.perp_dot(way);
    area * area <= IN_LINE * IN_LINE * edge.length_squared()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mesh::polygon::PolygonId;

    fn corners(portals: &[[[f64; 2]; 2]], goal: [f64; 2]) -> Vec<[f64; 2]> {
        let crossing = |ends: &[[f64; 2]; 2]| {
            let (is_pinned, polygon, side, to, factor, heights, share) =
                <(_, PolygonId, _, _, _, _, _)>::default();
            Crossing { ends: ends.map(Vec2::from), is_pinned, polygon, side, to, factor, heights, share }
        };
        let mut found = Vec::new();
        pull([Vec2::ZERO, goal.into()], &Vec::from_iter(portals.iter().map(crossing)), |at, _, _| {
            found.push(at.into())
        });
        found
    }

    #[test]
    fn a_path_through_a_row_of_points_has_no_corner() {
        let portals = [[[1.0, 1.0], [0.0, 2.0]], [[-1e-9, 1.5], [-1.0, 3.0]], [[1.0, 4.0], [-1.0, 4.0]]];
        assert_eq!(corners(&portals, [0.0, 5.0]), Vec::<[f64; 2]>::new());
    }

    #[test]
    fn a_path_that_starts_on_a_portal_does_not_go_to_its_end() {
        for hair in (0..100).map(|count| f64::from(count) * 1e-8) {
            let portals =
                [[[16.0, 12.0 + hair], [-4.0, -3.0 + hair]], [[24.0, 18.0 + hair], [28.0, 21.0 + hair]]];
            let mirrored = portals.map(|[right, left]| [left, right].map(|[x, y]| [x, -y]));
            assert_eq!(corners(&portals, [27.2, 17.9]), [portals[1][RIGHT]]);
            assert_eq!(corners(&mirrored, [27.2, -17.9]), [mirrored[1][LEFT]]);
        }
    }

    #[test]
    fn a_corner_just_beside_the_start_hides_none_beyond_it() {
        let portals = [[[1.0, 0.002], [0.0, 0.002]], [[1.0, 8.0], [-0.1, 8.0]]];
        assert_eq!(corners(&portals, [-1.0, 20.0]), [[0.0, 0.002], [-0.1, 8.0]]);
    }
}
