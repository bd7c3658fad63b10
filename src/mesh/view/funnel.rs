//! Pulls a path tight along a corridor of polygons.
//!
//! A corridor may pass on the wrong side of a point that is no obstacle, such as the corner of a tile.
//! Where the path bends at such a point, the corridor is moved to its other side and pulled again.

use super::Map;
use super::trace::{Crossing, LEFT, RIGHT};
use crate::geometry::Vec2;
use crate::mesh::polygon::SAME_POINT;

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
    /// The right and the left end of each crossing, and then the goal.
    pub portals: Vec<[Vec2; 2]>,
    /// The corners between the start and the goal.
    pub corners: Vec<Corner>,
    mended: Vec<Crossing>,
    fan: Vec<Crossing>,
}

fn is_same(a: Vec2, b: Vec2) -> bool {
    a.distance_squared(b) <= SAME_POINT * SAME_POINT / 4.0
}

impl Funnel {
    /// Finds the corners of the shortest path along the corridor, or along a better one beside it.
    pub fn tighten(&mut self, map: &Map, start: Vec2, goal: Vec2) {
        for round in 0.. {
            self.find_portals(map, goal);
            self.pull(start);
            if round == MOST_ROUNDS || !self.mend(map) {
                break;
            }
        }
    }

    /// Takes the corridor to be one that a straight line runs along.
    pub fn keep_straight(&mut self, map: &Map, goal: Vec2) {
        self.find_portals(map, goal);
        self.corners.clear();
    }

    fn find_portals(&mut self, map: &Map, goal: Vec2) {
        let ends = |crossing: &Crossing| map.network.polygon(crossing.polygon).ends(crossing.side as usize);
        self.portals.clear();
        self.portals.extend(self.corridor.iter().map(ends).chain([[goal; 2]]));
    }

    fn pull(&mut self, start: Vec2) {
        self.corners.clear();
        // Each edge of the funnel is a way from the apex, which is zero until it has one, and a portal.
        let (mut apex, mut edges, mut next) = (start, [(Vec2::ZERO, 0); 2], 0);
        while let Some(&portal) = self.portals.get(next) {
            next += 1;
            for (hand, sign) in [(RIGHT, 1.0), (LEFT, -1.0)] {
                let way = if is_same(portal[hand], apex) { Vec2::ZERO } else { portal[hand] - apex };
                if sign * edges[hand].0.perp_dot(way) < 0.0 {
                    continue;
                }
                let (other, crossing) = edges[1 - hand];
                if sign * other.perp_dot(way) <= 0.0 {
                    edges[hand] = (way, next - 1);
                    continue;
                }
                apex = self.portals[crossing][1 - hand];
                self.corners.push(Corner { at: apex, crossing, hand: 1 - hand });
                (edges, next) = ([(Vec2::ZERO, crossing); 2], crossing + 1);
                break;
            }
        }
    }

    /// Moves the corridor to the far side of every corner that has open floor all round it. Says whether any has.
    fn mend(&mut self, map: &Map) -> bool {
        self.mended.clear();
        let mut copied = 0;
        for index in 0..self.corners.len() {
            let Corner { at, crossing, hand } = self.corners[index];
            let shares = |crossing: &usize| is_same(self.portals[*crossing][hand], at);
            let first = (0..crossing).rev().take_while(shares).last().unwrap_or(crossing);
            let last = (crossing..self.corridor.len()).take_while(shares).last().unwrap_or(crossing);
            if first >= copied && self.find_fan(map, first, last, hand) {
                let crossings = self.corridor[copied..first].iter().chain(&self.fan);
                crossings.for_each(|&crossing| push_onward(map, &mut self.mended, crossing));
                copied = last + 1;
            }
        }
        if copied > 0 {
            self.corridor[copied..].iter().for_each(|&crossing| push_onward(map, &mut self.mended, crossing));
            std::mem::swap(&mut self.corridor, &mut self.mended);
        }
        copied > 0
    }

    /// Finds the other way round the point that some crossings share, if that is open and no dearer.
    fn find_fan(&mut self, map: &Map, first: usize, last: usize, hand: usize) -> bool {
        let network = map.network;
        let end = beyond(map, self.corridor[last]);
        let factors =
            self.corridor[first..=last].iter().map(|crossing| network.polygon(crossing.polygon).factor);
        let most = factors.fold(network.polygon(end).factor, f32::min);
        self.fan.clear();
        for crossing in map.round_corner(self.corridor[first], hand, most) {
            self.fan.push(crossing);
            match beyond(map, crossing) {
                to if to == end => return true,
                to if network.polygons.get(to as usize).is_none_or(|next| next.factor > most) => break,
                _ => {}
            }
        }
        false
    }
}

pub(super) fn beyond(map: &Map, crossing: Crossing) -> u32 {
    map.network.polygon(crossing.polygon).sides[crossing.side as usize].to
}

/// Adds a crossing, or if it only goes back, takes away the one before.
fn push_onward(map: &Map, corridor: &mut Vec<Crossing>, crossing: Crossing) {
    if corridor.pop_if(|last| last.polygon == beyond(map, crossing)).is_none() {
        corridor.push(crossing);
    }
}
