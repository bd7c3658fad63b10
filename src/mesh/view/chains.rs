//! Finds the corners of the shortest line through a row of portals. Two chains fan out from the last corner, each
//! bending away from the other.

use super::trace::{Crossing, LEFT, RIGHT};
use crate::geometry::{Vec2, nearest_on};
use crate::mesh::polygon::SAME_POINT;

/// Room is made for this many portals at once, so that a later path seldom allocates.
const USUAL_PORTALS: usize = 64;

#[inline]
pub(super) fn is_same(a: Vec2, b: Vec2) -> bool {
    a.distance_squared(b) <= SAME_POINT * SAME_POINT / 4.0
}

/// An end of a portal, and the portal's number.
type End = (Vec2, usize);

/// Room for the two chains.
#[derive(Default)]
pub(super) struct Chains([Vec<End>; 2]);

struct Chain<'a> {
    points: &'a mut [End],
    /// The places of the last corner, at which it now starts, and of its own end.
    first: usize,
    last: usize,
    /// The latest end of a portal that it was offered.
    offered: Vec2,
}

impl Chains {
    /// `turn` is given each corner, the number of its portal, and which end of that it is. The goal is one more portal.
    #[inline]
    pub fn pull(
        &mut self,
        [start, goal]: [Vec2; 2],
        portals: &[Crossing],
        mut turn: impl FnMut(Vec2, usize, usize),
    ) {
        let [right, left] = &mut self.0;
        let [mut right, mut left] =
            [Chain::new(right, start, portals.len()), Chain::new(left, start, portals.len())];
        let last = [goal; 2];
        for portal in 0..portals.len() + 1 {
            let ends = portals.get(portal).map_or(&last, |crossing| &crossing.ends);
            right.add::<RIGHT>((ends[RIGHT], portal), &mut left, &mut turn);
            left.add::<LEFT>((ends[LEFT], portal), &mut right, &mut turn);
        }
    }
}

impl<'a> Chain<'a> {
    #[inline(always)]
    fn new(points: &'a mut Vec<End>, start: Vec2, portals: usize) -> Self {
        if points.len() < portals + 2 {
            points.resize((portals + 2).next_power_of_two().max(USUAL_PORTALS), End::default());
        }
        points[0].0 = start;
        Self { points, first: 0, last: 0, offered: start }
    }

    #[inline(always)]
    fn add<const HAND: usize>(
        &mut self,
        end @ (at, _): End,
        other: &mut Self,
        turn: &mut impl FnMut(Vec2, usize, usize),
    ) {
        if is_same(at, self.offered) {
            return;
        }
        self.offered = at;
        // Positive if `at` lies towards the other hand from the line through two points.
        let inward = |from: Vec2, to: Vec2| match HAND {
            RIGHT => (to - from).perp_dot(at - from),
            _ => (at - from).perp_dot(to - from),
        };
        while self.last > self.first && inward(self.points[self.last - 1].0, self.points[self.last].0) >= 0.0
        {
            self.last -= 1;
        }
        let (is_straight, mut apex) = (self.last == self.first, self.points[self.first].0);
        if !is_same(at, apex) {
            self.last += 1;
            self.points[self.last] = end;
        }
        // A cut runs on from an obstacle's edge, so `at` may lie on the very way to the other chain.
        // Rounding must not make a corner of a point that is beyond it.
        while is_straight
            && other.first < other.last
            && let (corner, number) = other.points[other.first + 1]
            && inward(apex, corner) > 0.0
            && !is_same(at, nearest_on(apex, corner, at))
        {
            turn(corner, number, 1 - HAND);
            (apex, self.points[self.first].0) = (corner, corner);
            other.first += 1;
        }
    }
}
