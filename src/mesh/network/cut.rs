//! Cuts one cell into convex pieces, each wholly inside or outside every zone.

use crate::base::limits::AREA_KINDS;
use crate::geometry::{Bounds, Interval, Prism, Rect, Vec2, round};
use crate::mesh::polygon::{Polygon, SAME_POINT};
use crate::space::{BodyParams, Prices, Zone};

/// A zone is grown by at least this many metres, so that one with no thickness still cuts.
pub(super) const LEAST_MARGIN: f64 = 4.0 * SAME_POINT;
/// A corner this many metres from a line is on it. No piece is thinner than this.
const ON_THE_LINE: f64 = SAME_POINT / 5.0;
/// Feet this many metres under an obstacle's top are on top of it, and this far over an area's are in it.
/// The heights of a mesh are no more exact.
const HEIGHT_SLACK: f64 = 0.1;

/// A piece that more cutters touch is first halved, so that none of them cuts a long sliver through all the rest.
const FEW_CUTTERS: usize = 6;

/// A box round where a body's feet are when the body is in a zone.
pub(crate) fn feet_in(zone: &Zone, params: &BodyParams) -> Bounds {
    Bounds::over(
        zone.volume.footprint(params.half_width.max(LEAST_MARGIN)),
        feet_heights(zone, params.height),
    )
}

fn feet_heights(zone: &Zone, height: f64) -> Interval {
    let Interval { low, high } = zone.volume.bounds.heights();
    let top =
        if zone.area.is_some() { high + HEIGHT_SLACK } else { high - HEIGHT_SLACK.min((high - low) / 2.0) };
    Interval::new(low - height + LEAST_MARGIN, top)
}

/// The dearest of the kinds of area in a set. With none, it is closed.
pub(super) fn factor(prices: &Prices, areas: u32) -> f32 {
    let kinds =
        (areas.trailing_zeros()..u32::BITS - areas.leading_zeros()).filter(|kind| areas >> kind & 1 == 1);
    kinds.map(|kind| prices.area(kind as usize)).reduce(f32::max).unwrap_or(f32::INFINITY)
}

/// A zone, as the feet of one profile find it.
pub(in crate::mesh) struct Cutter {
    prism: Prism,
    pub footprint: Rect,
    cover: Cover,
}

impl Cutter {
    pub fn new(zone: &Zone, margin: f64, height: f64) -> Self {
        let prism =
            Prism { heights: feet_heights(zone, height), ..zone.volume.prism(margin.max(LEAST_MARGIN)) };
        let cover =
            zone.area.filter(|&kind| kind < AREA_KINDS).map_or(Cover::Closed, |kind| Cover::Areas(1 << kind));
        Self { footprint: prism.footprint(), prism, cover }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Bare,
    Areas(u32),
    Closed,
}

/// Where an edge starts, and the line that it lies on: a side of the cell, or after those, a cut.
pub(super) type Corner = (Vec2, u32);

#[derive(Clone, PartialEq)]
pub(super) struct Piece {
    pub ring: Vec<Corner>,
    cover: Cover,
    bounds: Rect,
}

impl Piece {
    fn new(ring: Vec<Corner>, cover: Cover) -> Self {
        Self { bounds: Rect::around(ring.iter().map(|corner| corner.0)), ring, cover }
    }

    /// The kinds of area that it is in. A zone's takes the place of the one that was baked.
    pub fn areas(&self, baked: u32) -> u32 {
        match self.cover {
            Cover::Bare => baked,
            Cover::Areas(areas) => areas,
            Cover::Closed => 0,
        }
    }
}

#[derive(PartialEq)]
pub(super) struct Cut {
    pub pieces: Vec<Piece>,
    /// Every edge of every piece, in order of line: its line, its piece and its ends.
    edges: Vec<(u32, u32, [Vec2; 2])>,
}

impl Cut {
    /// None if no cutter touches the cell.
    pub fn new(cell: Polygon, mut cutters: Vec<&Cutter>) -> Option<Self> {
        cutters.retain(|cutter| !cutter.prism.heights.and(cell.heights()).is_empty());
        cutters.first()?;
        let whole = Piece::new(cell.corners().zip(0..).collect(), Cover::Bare);
        let mut cutting = Cutting { cell, pieces: Vec::new(), lines: cell.sides().len() as u32 };
        cutting.halve_and_cut(whole, &cutters);
        let (pieces, mut edges) = (cutting.pieces, Vec::new());
        for (piece, index) in pieces.iter().zip(0..) {
            edges.extend(round(&piece.ring).map(|(a, b)| (a.1, index, [a.0, b.0])));
        }
        edges.sort_by_key(|edge| edge.0);
        pieces.iter().any(|piece| piece.cover != Cover::Bare).then_some(Self { pieces, edges })
    }

    /// The edges on a line, each with its piece.
    pub fn on_line(&self, line: u32) -> impl Iterator<Item = ([Vec2; 2], u32)> {
        let edges = self.edges[self.edges.partition_point(|edge| edge.0 < line)..].iter();
        edges.take_while(move |edge| edge.0 == line).map(|&(_, piece, ends)| (ends, piece))
    }
}

struct Cutting<'a> {
    cell: Polygon<'a>,
    pieces: Vec<Piece>,
    /// How many lines have been numbered.
    lines: u32,
}

impl Cutting<'_> {
    fn halve_and_cut(&mut self, piece: Piece, cutters: &[&Cutter]) {
        let Some(halves) = (cutters.len() > FEW_CUTTERS).then(|| self.halves(&piece)).flatten() else {
            return self.cut(piece, cutters);
        };
        let near = halves.each_ref().map(|half| {
            Vec::from_iter(cutters.iter().copied().filter(|cutter| cutter.footprint.overlaps(half.bounds)))
        });
        if near.iter().all(|near| 4 * near.len() > 3 * cutters.len()) {
            return self.cut(piece, cutters);
        }
        self.lines += 1;
        halves.into_iter().zip(near).for_each(|(half, near)| self.halve_and_cut(half, &near));
    }

    /// None for a piece of under a metre.
    fn halves(&self, piece: &Piece) -> Option<[Piece; 2]> {
        let size = piece.bounds.max - piece.bounds.min;
        let axis = usize::from(size.y > size.x);
        let depth = |corner: &Corner| snapped(corner.0[axis] - piece.bounds.center()[axis]);
        let half =
            |sign: f64| Piece::new(half(&piece.ring, |corner| sign * depth(corner), self.lines), piece.cover);
        (size[axis] >= 1.0).then(|| [-1.0, 1.0].map(half))
    }

    fn cut(&mut self, piece: Piece, cutters: &[&Cutter]) {
        let first = self.pieces.len();
        self.pieces.push(piece);
        for cutter in cutters {
            for index in first..self.pieces.len() {
                let piece = &self.pieces[index];
                if piece.cover == Cover::Closed || !piece.bounds.overlaps(cutter.footprint) {
                    continue;
                }
                let (before, after) = match (piece.cover, cutter.cover) {
                    (Cover::Areas(old), Cover::Areas(new)) => (piece.cover, Cover::Areas(old | new)),
                    covers => covers,
                };
                let Some((inside, outside)) =
                    (before != after).then(|| divide(&piece.ring, &cutter.prism, self.lines)).flatten()
                else {
                    continue;
                };
                let middle = inside.iter().map(|corner| corner.0).sum::<Vec2>() / inside.len() as f64;
                let points = inside.iter().map(|corner| corner.0).chain([middle]);
                let heights = points.map(|at| Interval::point(self.cell.height(at)));
                if !heights.fold(Interval::EMPTY, Interval::hull).and(cutter.prism.heights).is_empty() {
                    self.lines += outside.len() as u32;
                    self.pieces[index] = Piece::new(inside, after);
                    self.pieces.extend(outside.into_iter().map(|ring| Piece::new(ring, before)));
                }
            }
        }
    }
}

/// A depth beyond a line, or zero if it is on it.
fn snapped(depth: f64) -> f64 {
    if depth.abs() > ON_THE_LINE { depth } else { 0.0 }
}

/// The part of a ring that is in a prism, if any is, and the parts that are not. New lines are numbered
/// from `line`.
fn divide(ring: &[Corner], prism: &Prism, line: u32) -> Option<(Vec<Corner>, Vec<Vec<Corner>>)> {
    let depths = |[a, b]: [Vec2; 2]| {
        let inward = (b - a).normalize_or_zero().perp();
        move |corner: &Corner| snapped(inward.dot(corner.0 - a))
    };
    if prism.edges().any(|edge| ring.iter().map(depths(edge)).all(|depth| depth <= 0.0)) {
        return None;
    }
    let (mut inside, mut outside) = (ring.to_vec(), Vec::new());
    for depth in prism.edges().map(depths) {
        if inside.iter().all(|corner| depth(corner) <= 0.0) {
            return None;
        }
        if inside.iter().any(|corner| depth(corner) < 0.0) {
            let line = line + outside.len() as u32;
            outside.push(half(&inside, |corner| -depth(corner), line));
            inside = half(&inside, depth, line);
        }
    }
    Some((inside, outside))
}

/// The part of a ring where `depth` is positive. Both halves get exactly the same new corners.
fn half(ring: &[Corner], depth: impl Fn(&Corner) -> f64, line: u32) -> Vec<Corner> {
    let mut kept = Vec::with_capacity(ring.len() + 1);
    for (a, b) in round(ring) {
        let (here, next) = (depth(a), depth(b));
        if here >= 0.0 {
            kept.push((a.0, if here == 0.0 && next < 0.0 { line } else { a.1 }));
        }
        if here * next < 0.0 {
            kept.push((a.0 + (b.0 - a.0) * (here / (here - next)), if here > 0.0 { line } else { a.1 }));
        }
    }
    kept
}
