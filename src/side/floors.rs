//! The spans of one part of a level, and the index that finds them.

use super::body::{SEAM, drops_between};
use super::pieces::Piece;
use super::span::{Place, Segment, Span};
use crate::geometry::{BoxTree, Interval, Rect, Vec2};
use crate::space::Surface;

#[derive(Default)]
pub(super) struct Floors {
    /// In spatial order, so that neighbours in the level are neighbours in memory.
    pub spans: Vec<Span>,
    /// For each item of the tree, its span and its place among that span's segments.
    segments: Vec<(u32, u32)>,
    tree: BoxTree,
}

impl Floors {
    pub fn new(pieces: &[Piece]) -> Self {
        let mut spans: Vec<Option<Span>> = chain(pieces).into_iter().map(Some).collect();
        let order = BoxTree::spatial_order(&spans.iter().flatten().map(Span::bounds).collect::<Vec<_>>());
        let spans: Vec<Span> = order.into_iter().filter_map(|span| spans[span as usize].take()).collect();
        let numbered =
            |(span, id): (&Span, u32)| (0..span.segments.len() as u32).map(move |segment| (id, segment));
        let segments = spans.iter().zip(0..).flat_map(numbered).collect();
        let tree = BoxTree::new(spans.iter().flat_map(|span| &span.segments).map(Segment::bounds));
        Self { spans, segments, tree }
    }

    fn segment(&self, item: usize) -> (u32, &Segment) {
        let (span, segment) = self.segments[item];
        (span, &self.spans[span as usize].segments[segment as usize])
    }

    pub fn point(&self, place: Place) -> Vec2 {
        self.spans[place.span as usize].point(place.offset)
    }

    /// Visits each segment whose box overlaps an area, with the number of its span.
    pub fn segments_in(&self, area: Rect, mut visit: impl FnMut(u32, &Segment)) {
        self.tree.overlapping(area, |item| {
            let (span, segment) = self.segment(item);
            visit(span, segment);
        });
    }

    /// The nearest place within `reach`.
    pub fn nearest(&self, point: Vec2, reach: f64) -> Option<Place> {
        self.nearest_allowed(point, reach, |wanted, _| Some(wanted.offset))
    }

    /// The place that an end of a span of other floors leads on to, given the offset of that end.
    pub fn joined_to(&self, span: &Span, end: f64) -> Option<Place> {
        let place = self.nearest(span.point(end), SEAM);
        place.filter(|place| !span.is_slot_to(end, &self.spans[place.span as usize], place.offset))
    }

    /// The nearest place within `reach` that is allowed. Given a place and the offsets of its segment,
    /// `allowed` answers with the nearest of those offsets that will do.
    pub fn nearest_allowed(
        &self,
        point: Vec2,
        reach: f64,
        allowed: impl Fn(Place, Interval) -> Option<f64>,
    ) -> Option<Place> {
        let mut best = None;
        self.tree.nearest(point, &mut (reach * reach), |item, least| {
            let (span, segment) = self.segment(item);
            let Some(offset) =
                allowed(Place { span, offset: segment.nearest_offset(point) }, segment.offsets)
            else {
                return;
            };
            let distance = segment.point(offset).distance_squared(point);
            if distance < *least || (distance == *least && best.is_none()) {
                (best, *least) = (Some(Place { span, offset }), distance);
            }
        });
        best
    }

    /// The nearest place straight above or below a point, among `heights`, that `accepts` takes.
    pub fn nearest_at(
        &self,
        point: Vec2,
        heights: Interval,
        accepts: impl Fn(Place) -> bool,
    ) -> Option<Place> {
        let mut best = (None, f64::INFINITY);
        self.segments_in(Rect::new(Interval::point(point.x), heights), |span, segment| {
            if segment.a.x < segment.b.x {
                let place = Place { span, offset: segment.offset_at(point.x) };
                let height = segment.point(place.offset).y;
                if heights.contains(height) && (height - point.y).abs() < best.1 && accepts(place) {
                    best = (Some(place), (height - point.y).abs());
                }
            }
        });
        best.0
    }

    /// The ways between the ends of a span and the spans that they touch, or round a loop. A way that leads under a
    /// one-way floor is only for a body that can be told to pass that.
    pub fn junctions_of(&self, id: u32, drops_through: bool) -> impl Iterator<Item = [Place; 2]> {
        let span = &self.spans[id as usize];
        let is_under = |place: Place| self.spans[place.span as usize].is_underpass(place.offset);
        let junction = move |(end, offset): (Vec2, f64)| {
            let elsewhere = |other: Place| {
                (other.span != id || (other.offset - offset).abs() > 1.0)
                    && self.spans[other.span as usize].is_rung == span.is_rung
            };
            let is_slot =
                |other: Place| span.is_slot_to(offset, &self.spans[other.span as usize], other.offset);
            let nearest = |under: bool| {
                self.nearest_allowed(end, SEAM, |it, _| {
                    (elsewhere(it) && !is_slot(it) && is_under(it) == under).then_some(it.offset)
                })
            };
            nearest(false).or_else(|| nearest(true)).map(|other| [Place { span: id, offset }, other])
        };
        let junctions = span.ends().into_iter().zip([0.0, span.offsets().high]).filter_map(junction);
        let ways = junctions.flat_map(|[a, b]| [[a, b], [b, a]]);
        ways.filter(move |&[from, to]| {
            is_under(from)
                || !is_under(to)
                || (drops_through && self.spans[to.span as usize].bears_a_drop(to.offset))
        })
    }
}

/// Strings pieces together, end to start. At a fork it keeps on top of one-way floors, as a body does that is
/// told nothing, and then goes as straight as it can.
fn chain(pieces: &[Piece]) -> Vec<Span> {
    let mut starts = Vec::from_iter(pieces.iter().map(|piece| piece.a).zip(0_usize..));
    starts.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.1.cmp(&b.1)));
    let mut next = vec![None; pieces.len()];
    let mut follows = vec![false; pieces.len()];
    let mut order = Vec::from_iter(pieces.iter().enumerate());
    order.sort_by_key(|(_, piece)| piece.underpass);
    for (index, piece) in order {
        let way = (piece.b - piece.a).normalize();
        let (mut best, mut is_taken) = ((None, f64::INFINITY), false);
        let near = Rect::point(piece.b).grow(SEAM);
        let column = starts[starts.partition_point(|(start, _)| start.x < near.min.x)..].iter();
        let column = column.take_while(|(start, _)| start.x <= near.max.x);
        for &(_, other) in column.filter(|(start, _)| near.y().contains(start.y)) {
            let (gap, onward) = (pieces[other].a.distance(piece.b), pieces[other].b - pieces[other].a);
            let leads_on = pieces[other].b.distance(piece.b) > gap && other != index;
            let misfit =
                gap + 1e-5 * (1.0 - way.dot(onward.normalize())) + f64::from(pieces[other].underpass);
            let is_slot =
                !piece.standable && !pieces[other].standable && drops_between(piece.b, pieces[other].a);
            let is_candidate = leads_on && gap <= SEAM && !is_slot && piece.rung == pieces[other].rung;
            is_taken |= is_candidate && follows[other] && !pieces[other].underpass;
            if is_candidate && !follows[other] && misfit < best.1 {
                best = (Some(other), misfit);
            }
        }
        // Where two flights of stairs cross, the way under one does not lead on under the other.
        next[index] = best.0.filter(|&other| !(is_taken && pieces[other].underpass));
        next[index].into_iter().for_each(|other| follows[other] = true);
    }

    // Whatever is left after the open chains is a loop, and may start anywhere.
    let firsts = (0..pieces.len()).filter(|&index| !follows[index]).chain(0..pieces.len());
    let mut used = vec![false; pieces.len()];
    let mut spans = Vec::new();
    for first in firsts {
        if !used[first] {
            let indices = std::iter::successors(Some(first), |&index| next[index]);
            let fresh = indices.take_while(|&index| !std::mem::replace(&mut used[index], true));
            spans.push(Span::new(fresh.map(|index| pieces[index]), Surface::Fixed));
        }
    }
    spans
}
