//! The floors of a whole level. Each tile has spans of its own, which end at its borders.

use std::sync::Arc;

use super::body::SEAM;
use super::floors::Floors;
use super::pieces::Piece;
use super::span::{Place, Segment, Span};
use crate::base::ids::PlatformId;
use crate::geometry::{EPSILON, Interval, Rect, Vec2};
use crate::network::{AnchoredLink, Grid, TileKey, TileSet};
use crate::space::{Link, Spot, Surface};

/// Tiles start at an odd offset, so that no floor of an ordinary level lies along a border.
pub(super) const GRID: Grid = Grid { width: 32.0, origin: 0.371_937 };

/// A window for links that are made again is wider than they needed before by this many metres to each side, and
/// taller at each end by this share.
const SPARE_WIDTH: f64 = 10.0;
const SPARE_HEIGHT: f64 = 0.25;

pub(super) struct TileFloors {
    pub pieces: Box<[Piece]>,
    pub floors: Floors,
    /// The starts of spans that are at its border, and then their ends, each with its span.
    outer_ends: [Box<[(Vec2, u32)]>; 2],
}

impl TileFloors {
    pub fn new(key: TileKey, pieces: Box<[Piece]>) -> Self {
        let (mut floors, inside) = (Floors::new(&pieces), GRID.rect(key).grow(-3.0 * SEAM));
        for span in &mut floors.spans {
            span.segments.shrink_to_fit();
            span.stands.shrink_to_fit();
        }
        let ends = |end: usize| floors.spans.iter().map(move |span| span.ends()[end]).zip(0..);
        let outer_ends = [0, 1].map(|end| ends(end).filter(|it| !inside.covers(Rect::point(it.0))).collect());
        Self { floors, pieces, outer_ends }
    }
}

impl PartialEq for TileFloors {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.pieces == other.pieces
    }
}

/// A point on a span of some tile.
#[derive(Clone, Copy)]
pub(super) struct Foothold<'a> {
    pub tile: TileKey,
    /// The number of the span in its tile.
    pub number: u32,
    pub span: &'a Span,
    pub offset: f64,
}

impl<'a> Foothold<'a> {
    pub fn on(tile: TileKey, floors: &'a Floors, place: Place) -> Self {
        Self { tile, number: place.span, span: &floors.spans[place.span as usize], offset: place.offset }
    }

    pub fn at(self, offset: f64) -> Self {
        Self { offset, ..self }
    }

    /// Measured from the origin of its surface.
    pub fn point(&self) -> Vec2 {
        self.span.point(self.offset)
    }

    pub fn spot(&self) -> Spot {
        Spot { surface: self.span.surface, at: self.point().extend(0.0) }
    }

    pub fn is_rung(&self) -> bool {
        self.span.is_rung
    }

    /// Whether a body may stop there.
    pub fn is_standable(&self) -> bool {
        self.span.stands.iter().any(|stand| stand.grow(EPSILON).contains(self.offset))
    }

    pub fn shares_span_with(&self, other: &Self) -> bool {
        (self.tile, self.number) == (other.tile, other.number)
    }
}

/// Links, and what was looked at in making them.
pub(super) struct Made {
    pub links: Vec<Link>,
    pub seen: Rect,
    /// The empty space under the level that flights fell into. A floor added there could be landed on.
    pub below: Rect,
}

impl Default for Made {
    fn default() -> Self {
        Self { links: Vec::new(), seen: Rect::EMPTY, below: Rect::EMPTY }
    }
}

/// A clone shares everything.
#[derive(Clone)]
pub(super) struct TiledFloors {
    pub tiles: TileSet<TileFloors>,
}

impl Default for TiledFloors {
    fn default() -> Self {
        Self { tiles: TileSet::new(GRID) }
    }
}

impl TiledFloors {
    /// The floors in an area, as spans that run on across the borders of tiles.
    pub fn window(&self, area: Rect) -> Floors {
        let mut pieces = Vec::new();
        self.tiles.overlapping(area, |_, tile| {
            pieces.extend(tile.pieces.iter().filter(|piece| Rect::between(piece.a, piece.b).overlaps(area)));
        });
        Floors::new(&pieces)
    }

    /// Takes links that were made among the floors of a [window](Self::window) with this area, and makes them again in
    /// another for as long as they turn out to need more.
    pub fn made_whole(&self, mut made: Made, mut area: Rect, make: impl Fn(&Floors, Rect) -> Made) -> Made {
        let mut needed = Rect::EMPTY;
        while !area.covers(made.seen) {
            needed = needed.hull(made.seen);
            area =
                Rect::new(needed.x().grow(SPARE_WIDTH), needed.y().grow(needed.y().length() * SPARE_HEIGHT));
            made = make(&self.window(area), area);
        }
        made
    }

    /// Finds the tiles that a link's ends are in.
    pub fn anchor(&self, link: Arc<Link>) -> Option<AnchoredLink> {
        self.anchor_with_decks(link, |_| None)
    }

    /// The same for one that leads on or off a platform, whose tile `deck_tile` gives.
    pub fn anchor_with_decks(
        &self,
        link: Arc<Link>,
        deck_tile: impl Fn(PlatformId) -> Option<TileKey>,
    ) -> Option<AnchoredLink> {
        let tile = |end: usize| match (link.surfaces()[end].platform(), link.ends[end].truncate()) {
            (Some(id), _) => deck_tile(id),
            (_, point) if GRID.rect(GRID.key_at(point)).covers(Rect::point(point).grow(SEAM)) => {
                Some(GRID.key_at(point))
            }
            (_, point) => self.nearest(point, SEAM).map(|found| found.tile),
        };
        Some(AnchoredLink { tiles: [tile(0)?, tile(1)?], link })
    }

    /// Visits each segment whose box overlaps an area, with the start of its span.
    pub fn segments_in<'a>(&'a self, area: Rect, mut visit: impl FnMut(Foothold<'a>, &Segment)) {
        self.tiles.overlapping(area, |key, tile| {
            let start = |span: u32| Foothold::on(key, &tile.floors, Place { span, offset: 0.0 });
            tile.floors.segments_in(area, |span, segment| visit(start(span), segment));
        });
    }

    /// The nearest point within `reach`.
    pub fn nearest(&self, point: Vec2, reach: f64) -> Option<Foothold<'_>> {
        self.nearest_allowed(point, reach, |wanted, _| Some(wanted.offset))
    }

    /// The nearest point within `reach` that is allowed. Given a point and the offsets of its segment, `allowed`
    /// answers with the nearest of those offsets that will do.
    pub fn nearest_allowed<'a>(
        &'a self,
        point: Vec2,
        reach: f64,
        allowed: impl Fn(Foothold<'a>, Interval) -> Option<f64>,
    ) -> Option<Foothold<'a>> {
        let mut best: Option<(f64, Foothold)> = None;
        self.tiles.overlapping(Rect::point(point).grow(reach), |key, TileFloors { floors, .. }| {
            let allowed = |place, among| allowed(Foothold::on(key, floors, place), among);
            let found = floors.nearest_allowed(point, best.map_or(reach, |best| best.0), allowed);
            let found =
                found.map(|place| (floors.point(place).distance(point), Foothold::on(key, floors, place)));
            best = found.filter(|found| best.is_none_or(|best| found.0 < best.0)).or(best);
        });
        best.map(|(_, found)| found)
    }

    /// The highest point at `x` among `heights`.
    pub fn highest_at(&self, x: f64, heights: Interval) -> Option<Foothold<'_>> {
        self.nearest_at(Vec2::new(x, heights.high), heights, |on| !on.is_rung())
    }

    /// The nearest point straight above or below another, among `heights`, that `accepts` takes.
    pub fn nearest_at<'a>(
        &'a self,
        point: Vec2,
        heights: Interval,
        accepts: impl Fn(Foothold<'a>) -> bool,
    ) -> Option<Foothold<'a>> {
        let mut best: Option<Foothold> = None;
        let gap = |found: &Foothold| (found.point().y - point.y).abs();
        self.tiles.overlapping(
            Rect::new(Interval::point(point.x), heights),
            |key, TileFloors { floors, .. }| {
                let found =
                    floors.nearest_at(point, heights, |place| accepts(Foothold::on(key, floors, place)));
                let found = found.map(|place| Foothold::on(key, floors, place));
                best = found.filter(|found| best.is_none_or(|best| gap(found) < gap(&best))).or(best);
            },
        );
        best
    }

    /// Whether two points are on spans that run on into each other, whichever way they are walked.
    pub fn runs_on(&self, a: Foothold, b: Foothold) -> bool {
        let leads = |from, to: &Foothold, is_forward| {
            self.onward(from, is_forward).is_some_and(|it| it.shares_span_with(to))
        };
        [false, true].into_iter().any(|is_forward| leads(a, &b, is_forward) && leads(b, &a, !is_forward))
    }

    /// Where a span goes on in another tile: past its end if `is_forward`, and else before its start. At a fork it
    /// goes as straight as it can.
    pub fn onward(&self, from: Foothold, is_forward: bool) -> Option<Foothold<'_>> {
        let way = |span: &Span, is_last: bool| {
            span.segments[if is_last { span.segments.len() - 1 } else { 0 }].normal()
        };
        let end = from.span.ends()[usize::from(is_forward)];
        let near = Rect::point(end).grow(SEAM);
        if from.span.surface != Surface::Fixed || GRID.rect(from.tile).covers(near) {
            return None;
        }
        let mut best: Option<(f64, Foothold)> = None;
        self.tiles.overlapping(near, |key, tile| {
            let ends = if key == from.tile { &[] } else { &*tile.outer_ends[usize::from(!is_forward)] };
            for &(at, span) in ends.iter().filter(|it| it.0.distance_squared(end) <= SEAM * SEAM) {
                let other = Foothold::on(key, &tile.floors, Place { span, offset: 0.0 });
                let turn = 1.0 - way(from.span, is_forward).dot(way(other.span, !is_forward));
                let misfit = at.distance(end) + 1e-5 * turn;
                let (exit, entry) = match is_forward {
                    true => (from.span.offsets().high, 0.0),
                    false => (0.0, other.span.offsets().high),
                };
                if !from.span.is_slot_to(exit, other.span, entry) && best.is_none_or(|best| misfit < best.0) {
                    best = Some((misfit, other.at(entry)));
                }
            }
        });
        best.map(|(_, found)| found)
    }
}
