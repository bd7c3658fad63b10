//! Pulls a path tight along a corridor of polygons.
//!
//! A corridor may pass on the wrong side of a point that is no obstacle, such as the corner of a tile.
//! Where the path bends at such a point, the corridor is moved to its other side and pulled again.

use super::Map;
use super::trace::{Crossing, LEFT, RIGHT};
use crate::geometry::{Vec2, nearest_on};
use crate::mesh::polygon::{Polygon, SAME_POINT};

/// How often a corridor is mended.
const MOST_ROUNDS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: Vec2,
    /// The crossing that it is an end of, and which end.
    pub crossing: usize,
    hand: usize,
}

#[derive(Default)]
pub(super) struct Funnel {
    pub corridor: Vec<Crossing>,
    /// The corners between the start and the goal.
    pub corners: Vec<Corner>,
    chains: [Vec<Corner>; 2],
    mended: Vec<Crossing>,
    fan: Vec<Crossing>,
}

fn is_same(a: Vec2, b: Vec2) -> bool {
    a.distance_squared(b) <= SAME_POINT * SAME_POINT / 4.0
}

impl Funnel {
    /// A way may touch a side of a polygon, and go on in the same one. Then that side is not crossed.
    #[inline]
    pub fn stay_in(&mut self, polygon: Polygon) {
        self.corridor.pop_if(|last| last.polygon == polygon.id());
    }

    /// Finds the corners of the shortest path along the corridor, or along a better one beside it.
    pub fn tighten(&mut self, map: &Map, start: Vec2, goal: Vec2) {
        for round in 0.. {
            self.pull(start, goal);
            if round == MOST_ROUNDS || !self.mend(map) {
                break;
            }
        }
    }

    /// The funnel is two chains that fan out from the last corner, each bending away from the other.
    fn pull(&mut self, start: Vec2, goal: Vec2) {
        self.corners.clear();
        let Self { chains, corners, corridor, .. } = self;
        chains.iter_mut().for_each(Vec::clear);
        // The places in the chains at which they now start.
        let (mut apex, mut firsts, mut last) = (start, [0; 2], [start; 2]);
        for (crossing, portal) in
            corridor.iter().map(|crossing| &crossing.ends).chain([&[goal; 2]]).enumerate()
        {
            for (hand, sign) in [(RIGHT, 1.0), (LEFT, -1.0)] {
                let at = portal[hand];
                if is_same(at, last[hand]) {
                    continue;
                }
                last[hand] = at;
                // Positive if `at` lies towards the other hand from the line through two points.
                let inward = |from: Vec2, to: Vec2| sign * (to - from).perp_dot(at - from);
                let own = &mut chains[hand];
                while let Some((end, rest)) = own[firsts[hand]..].split_last()
                    && inward(rest.last().map_or(apex, |before| before.at), end.at) >= 0.0
                {
                    own.pop();
                }
                let is_first = own.len() == firsts[hand];
                own.extend((!is_same(at, apex)).then_some(Corner { at, crossing, hand }));
                // A cut runs on from an obstacle's edge, so `at` may lie on the very way to the other chain.
                // Rounding must not make a corner of a point that is beyond it.
                while let Some(&corner) = chains[1 - hand].get(firsts[1 - hand]).filter(|_| is_first)
                    && inward(apex, corner.at) > 0.0
                    && !is_same(at, nearest_on(apex, corner.at, at))
                {
                    corners.push(corner);
                    (apex, firsts[1 - hand]) = (corner.at, firsts[1 - hand] + 1);
                }
            }
        }
    }

    /// Moves the corridor to the far side of every corner that has open floor all round it. Says whether any has.
    fn mend(&mut self, map: &Map) -> bool {
        self.mended.clear();
        let mut copied = 0;
        for index in 0..self.corners.len() {
            let Corner { at, crossing, hand } = self.corners[index];
            if self.corridor[crossing].is_pinned[hand] {
                continue;
            }
            let shares = |crossing: &usize| is_same(self.corridor[*crossing].ends[hand], at);
            let first = (0..crossing).rev().take_while(shares).last().unwrap_or(crossing);
            let last = (crossing..self.corridor.len()).take_while(shares).last().unwrap_or(crossing);
            if first >= copied && self.find_fan(map, first, last, hand) {
                let crossings = self.corridor[copied..first].iter().chain(&self.fan);
                crossings.for_each(|crossing| push_onward(&mut self.mended, crossing));
                copied = last + 1;
            }
        }
        if copied > 0 {
            self.corridor[copied..].iter().for_each(|crossing| push_onward(&mut self.mended, crossing));
            std::mem::swap(&mut self.corridor, &mut self.mended);
        }
        copied > 0
    }

    /// Finds the other way round the point that some crossings share, if that is open and no dearer.
    fn find_fan(&mut self, map: &Map, first: usize, last: usize, hand: usize) -> bool {
        let Some(end) = self.corridor[last].beyond() else { return false };
        let factors = self.corridor[first..=last].iter().map(|crossing| crossing.factor);
        let most = factors.fold(map.polygon(end).factor, f32::min);
        self.fan.clear();
        // They go all the way round, and back to where they began.
        let Crossing { polygon: start, side, .. } = self.corridor[first];
        if end == start {
            return true;
        }
        for (polygon, side) in map.round_corner(map.polygon(start), side as usize, hand, most) {
            self.fan.push(Crossing::new(polygon, side));
            match map.across(polygon, side) {
                Some(next) if next.id() == end => return true,
                Some(next) if next.factor <= most => {}
                _ => break,
            }
        }
        false
    }
}

/// Adds a crossing, or if it only goes back, takes away the one before.
fn push_onward(corridor: &mut Vec<Crossing>, crossing: &Crossing) {
    if corridor.pop_if(|last| Some(last.polygon) == crossing.beyond()).is_none() {
        corridor.push(*crossing);
    }
}
