//! Straightens the staircases that voxels leave, without letting outlines touch or cross.

use std::collections::BTreeMap;

use glam::IVec2;

use super::faces::{Beyond, Chain};
use crate::geometry::{nearest_on, round};

/// How many voxels an outline may move into the floor: a voxel's diagonal, which straightens any staircase.
const INWARD_SLACK: f64 = 1.42;
/// How many it may move towards a wall, which costs the body clearance.
const OUTWARD_SLACK: f64 = 0.9;
/// A chain whose ends are under this many voxels apart may be much of the outline of a small floor that seams divide.
const SHORT_CHAIN: i32 = 4;
/// It gets only this share of the slack, or that floor would depend on where the seams fall.
const SHORT_CHAIN_SLACK: f64 = 0.6;

/// A straight line that stands for the points of a chain from one index to another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Chord {
    chain: usize,
    from: usize,
    to: usize,
}

impl Chord {
    fn points(self, chains: &[Chain]) -> &[IVec2] {
        &chains[self.chain].points[self.from..=self.to]
    }

    fn ends(self, chains: &[Chain]) -> [IVec2; 2] {
        [self.from, self.to].map(|index| chains[self.chain].points[index])
    }

    /// The point that it misses by most, and by how many times the slack.
    fn worst(self, chains: &[Chain]) -> Option<(usize, f64)> {
        let [a, b] = self.ends(chains).map(|end| end.as_dvec2());
        let miss = |index: usize| {
            let point = chains[self.chain].points[index].as_dvec2();
            let gives_way = chains[self.chain].beyond == Beyond::Wall && (b - a).perp_dot(point - a) > 0.0;
            (
                index,
                nearest_on(a, b, point).distance(point)
                    / if gives_way { OUTWARD_SLACK } else { INWARD_SLACK },
            )
        };
        (self.from + 1..self.to).map(miss).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether a corner lies on it, or between it and its points.
    fn sweeps(self, chains: &[Chain], corners: &[IVec2]) -> bool {
        let (points, [a, b]) = (self.points(chains), self.ends(chains));
        let (min, max) = points.iter().fold((a, a), |(min, max), &point| (min.min(point), max.max(point)));
        let near = corners.iter().filter(|corner| corner.cmpge(min).all() && corner.cmple(max).all());
        near.filter(|&&corner| corner != a && corner != b).any(|&corner| {
            let crosses = |&(&p, &q): &(&IVec2, &IVec2)| {
                (p.y > corner.y) != (q.y > corner.y) && ((q - p).perp_dot(corner - p) > 0) == (q.y > p.y)
            };
            let is_on = (b - a).perp_dot(corner - a) == 0 && (corner - a).dot(corner - b) < 0;
            is_on || round(points).filter(crosses).count() % 2 == 1
        })
    }

    /// Splits it at its worst point, and goes on until every part is near enough.
    fn refine(self, chains: &[Chain], must: bool, done: &mut Vec<Chord>) {
        match self.worst(chains) {
            Some((index, miss)) if must || miss > 1.0 => {
                Self { to: index, ..self }.refine(chains, false, done);
                Self { from: index, ..self }.refine(chains, false, done);
            }
            _ => done.push(self),
        }
    }
}

pub(super) fn simplify(chains: Vec<Chain>) -> Vec<Chain> {
    let mut chords = Vec::new();
    for (index, Chain { points, .. }) in chains.iter().enumerate() {
        let whole = Chord { chain: index, from: 0, to: points.len() - 1 };
        let [a, b] = whole.ends(&chains);
        let is_a_corner = a.distance_squared(b) < SHORT_CHAIN * SHORT_CHAIN
            && whole.worst(&chains).is_some_and(|(_, miss)| miss > SHORT_CHAIN_SLACK);
        whole.refine(&chains, a == b || is_a_corner, &mut chords);
    }
    loop {
        let corners: Vec<IVec2> = chords.iter().flat_map(|chord| chord.ends(&chains)).collect();
        let name = |chord: &Chord| {
            let [a, b] = chord.ends(&chains).map(|end| end.to_array());
            (a.min(b), a.max(b))
        };
        let mut uses = BTreeMap::new();
        chords.iter().for_each(|chord| *uses.entry(name(chord)).or_insert(0) += 1);
        let mut refined = Vec::with_capacity(chords.len());
        for chord in &chords {
            let is_wrong =
                chord.to > chord.from + 1 && (uses[&name(chord)] > 1 || chord.sweeps(&chains, &corners));
            chord.refine(&chains, is_wrong, &mut refined);
        }
        if refined.len() == chords.len() {
            break;
        }
        chords = refined;
    }
    let straightened = |chords: &[Chord]| {
        let Chain { points, area, beyond } = &chains[chords[0].chain];
        let ends = chords.iter().map(|chord| points[chord.to]);
        Chain { points: [points[0]].into_iter().chain(ends).collect(), area: *area, beyond: *beyond }
    };
    chords.chunk_by(|a, b| a.chain == b.chain).map(straightened).collect()
}
