//! Finds the corners of the shortest line through a row of portals. Two chains fan out from the last corner, each
//! bending away from the other.

use super::trace::{LEFT, RIGHT};
use crate::geometry::{Vec2, nearest_on};
use crate::mesh::polygon::SAME_POINT;

/// Room is made for a chain of this many corners at once, so that a later path seldom allocates.
const USUAL_CHAIN: usize = 32;

pub(super) fn is_same(a: Vec2, b: Vec2) -> bool {
    a.distance_squared(b) <= SAME_POINT * SAME_POINT / 4.0
}

#[derive(Default)]
pub(super) struct Chains {
    /// For each hand, ends of portals with their numbers.
    points: [Vec<(Vec2, usize)>; 2],
    /// The place in each at which it now starts, with the last corner.
    firsts: [usize; 2],
}

impl Chains {
    /// `turn` is given each corner, the number of its portal, and which end of that it is.
    #[inline]
    pub fn pull<'a>(
        &mut self,
        start: Vec2,
        portals: impl Iterator<Item = (&'a [Vec2; 2], usize)>,
        mut turn: impl FnMut(Vec2, usize, usize),
    ) {
        for chain in &mut self.points {
            chain.clear();
            chain.reserve(USUAL_CHAIN);
            chain.push((start, 0));
        }
        self.firsts = [0; 2];
        let mut last = [start; 2];
        for (ends, portal) in portals {
            if !is_same(ends[RIGHT], last[RIGHT]) {
                last[RIGHT] = ends[RIGHT];
                self.add(RIGHT, ends[RIGHT], portal, &mut turn);
            }
            if !is_same(ends[LEFT], last[LEFT]) {
                last[LEFT] = ends[LEFT];
                self.add(LEFT, ends[LEFT], portal, &mut turn);
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, hand: usize, at: Vec2, portal: usize, turn: &mut impl FnMut(Vec2, usize, usize)) {
        // Positive if `at` lies towards the other hand from the line through two points.
        let inward =
            |from: Vec2, to: Vec2| (to - from).perp_dot(at - from) * if hand == RIGHT { 1.0 } else { -1.0 };
        let [right, left] = &mut self.points;
        let ((own, other), first) =
            (if hand == RIGHT { (right, left) } else { (left, right) }, self.firsts[hand]);
        let mut kept = &own[first..];
        while let [.., before, end] = kept
            && inward(before.0, end.0) >= 0.0
        {
            kept = &kept[..kept.len() - 1];
        }
        let (count, mut apex) = (kept.len(), kept[0].0);
        own.truncate(first + count);
        if !is_same(at, apex) {
            own.push((at, portal));
        }
        // A cut runs on from an obstacle's edge, so `at` may lie on the very way to the other chain.
        // Rounding must not make a corner of a point that is beyond it.
        while count == 1
            && let Some(&(corner, number)) = other.get(self.firsts[1 - hand] + 1)
            && inward(apex, corner) > 0.0
            && !is_same(at, nearest_on(apex, corner, at))
        {
            turn(corner, number, 1 - hand);
            (apex, own[first].0) = (corner, corner);
            self.firsts[1 - hand] += 1;
        }
    }
}
