//! Cuts one cell into convex pieces, each wholly inside or outside every zone.

use crate::base::limits::AREA_KINDS;
use crate::geometry::{Bounds, Interval, Prism, Rect, Vec2, round};
use crate::mesh::base::Base;
use crate::mesh::polygon::SAME_POINT;
use crate::space::{BodyParams, Prices, Zone};

/// A zone is grown by at least this many metres, so that one with no thickness still cuts.
pub(super) const LEAST_MARGIN: f64 = 4.0 * SAME_POINT;
/// A corner this many metres from a line is on it. No piece is thinner than this.
const ON_THE_LINE: f64 = SAME_POINT / 5.0;
/// Feet this many metres under an obstacle's top are on top of it, and this far over an area's are in it.
/// The heights of a mesh are no more exact.
const HEIGHT_SLACK: f64 = 0.1;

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
pub(super) struct Cutter {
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

pub(super) struct Cut {
    pub pieces: Vec<Piece>,
    /// The polygon that each piece is.
    pub ids: Vec<u32>,
    /// Every edge of every piece, in order of line: its line, its piece and its ends.
    edges: Vec<(u32, usize, [Vec2; 2])>,
}

impl Cut {
    /// None if no cutter touches the cell.
    pub fn new(base: &Base, cell: u32, cutters: &[&Cutter]) -> Option<Self> {
        let polygon = &base.cells[cell as usize];
        let mut cutters = cutters
            .iter()
            .filter(|cutter| !cutter.prism.heights.and(polygon.heights()).is_empty())
            .peekable();
        cutters.peek()?;
        let mut pieces =
            vec![Piece::new(polygon.sides.iter().map(|side| side.start).zip(0..).collect(), Cover::Bare)];
        let mut lines = polygon.sides.len() as u32;
        for cutter in cutters {
            for index in 0..pieces.len() {
                let piece = &pieces[index];
                if piece.cover == Cover::Closed || !piece.bounds.overlaps(cutter.footprint) {
                    continue;
                }
                let Some((inside, outside)) = divide(&piece.ring, &cutter.prism, lines) else { continue };
                let middle = inside.iter().map(|corner| corner.0).sum::<Vec2>() / inside.len() as f64;
                let heights = inside
                    .iter()
                    .map(|corner| corner.0)
                    .chain([middle])
                    .map(|at| Interval::point(base.height(polygon, at)));
                if heights.fold(Interval::EMPTY, Interval::hull).and(cutter.prism.heights).is_empty() {
                    continue;
                }
                let (before, after) = match (piece.cover, cutter.cover) {
                    (Cover::Areas(old), Cover::Areas(new)) => (piece.cover, Cover::Areas(old | new)),
                    covers => covers,
                };
                lines += outside.len() as u32;
                pieces[index] = Piece::new(inside, after);
                pieces.extend(outside.into_iter().map(|ring| Piece::new(ring, before)));
            }
        }
        let edges_of = |(index, piece): (usize, &Piece)| {
            round(&piece.ring).map(move |(a, b)| (a.1, index, [a.0, b.0])).collect::<Vec<_>>()
        };
        let mut edges: Vec<_> = pieces.iter().enumerate().flat_map(edges_of).collect();
        edges.sort_by_key(|edge| edge.0);
        (pieces[0].cover != Cover::Bare || pieces.len() > 1).then_some(Self {
            pieces,
            ids: Vec::new(),
            edges,
        })
    }

    pub fn is_same(a: Option<&Self>, b: Option<&Self>) -> bool {
        a.map(|cut| &cut.pieces) == b.map(|cut| &cut.pieces)
    }

    /// The edges on a line, each with its polygon.
    pub fn on_line(&self, line: u32) -> impl Iterator<Item = ([Vec2; 2], u32)> {
        let edges = self.edges[self.edges.partition_point(|edge| edge.0 < line)..].iter();
        edges.take_while(move |edge| edge.0 == line).map(|&(_, piece, ends)| (ends, self.ids[piece]))
    }
}

/// The part of a ring that is in a prism, if any is, and the parts that are not. New lines are numbered
/// from `line`.
fn divide(ring: &[Corner], prism: &Prism, line: u32) -> Option<(Vec<Corner>, Vec<Vec<Corner>>)> {
    let depths = |[a, b]: [Vec2; 2]| {
        let inward = (b - a).normalize_or_zero().perp();
        move |corner: &Corner| {
            Some(inward.dot(corner.0 - a)).filter(|depth| depth.abs() > ON_THE_LINE).unwrap_or(0.0)
        }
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
