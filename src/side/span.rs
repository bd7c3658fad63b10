//! A span: an unbroken line that a body can walk, measured by the distance along it.

use super::body::{LEAST_SUPPORT, drops_between};
use super::pieces::Piece;
use crate::geometry::{EPSILON, Interval, Rect, Vec2, nearest_fraction};
use crate::space::Surface;

/// A span and an offset along it. It is good only among the floors that it came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub span: u32,
    pub offset: f64,
}

/// A straight part of a span.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Segment {
    pub a: Vec2,
    pub b: Vec2,
    pub offsets: Interval,
    /// Whether it leads under a one-way floor.
    pub underpass: bool,
    /// Whether it does so on another, which would let the body fall if it were told to pass.
    pub is_between_one_ways: bool,
}

impl Segment {
    pub fn bounds(&self) -> Rect {
        Rect::between(self.a, self.b)
    }

    pub fn is_level(&self) -> bool {
        (self.a.y - self.b.y).abs() < EPSILON
    }

    pub fn normal(&self) -> Vec2 {
        (self.b - self.a).perp() / self.offsets.length()
    }

    pub fn point(&self, offset: f64) -> Vec2 {
        if self.a.y == self.b.y {
            return self.a + Vec2::X * ((offset - self.offsets.low) * (self.b.x - self.a.x).signum());
        }
        self.a + (self.b - self.a) * ((offset - self.offsets.low) / self.offsets.length())
    }

    pub fn nearest_offset(&self, point: Vec2) -> f64 {
        self.offsets.at(nearest_fraction(self.a, self.b, point))
    }

    /// For a walker's segment, which always runs from left to right.
    pub fn offset_at(&self, x: f64) -> f64 {
        self.offsets.at(Interval::UNIT.clamp((x - self.a.x) / (self.b.x - self.a.x)))
    }

    /// The offsets that lie in a box.
    pub fn clip(&self, area: Rect) -> Option<Interval> {
        let inside = area.clip(self.a, self.b).non_empty()?;
        Some(Interval::new(self.offsets.at(inside.low), self.offsets.at(inside.high)))
    }

    /// The offsets that lie in a circle.
    pub fn clip_to_circle(&self, center: Vec2, radius: f64) -> Interval {
        let way = (self.b - self.a) / self.offsets.length();
        let aside = way.perp_dot(center - self.a);
        let half_chord_squared = radius * radius - aside * aside;
        if half_chord_squared < 0.0 {
            return Interval::EMPTY;
        }
        Interval::point(self.offsets.low + way.dot(center - self.a))
            .grow(half_chord_squared.sqrt())
            .and(self.offsets)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Span {
    pub segments: Vec<Segment>,
    /// The offsets at which a body may stop, in order.
    pub stands: Vec<Interval>,
    /// The range of x that those take up.
    stands_across: Interval,
    /// Its points are measured from this surface's origin.
    pub surface: Surface,
    /// Whether it is no floor, but where a body catches or leaves a ladder in mid-air.
    pub is_rung: bool,
}

impl Span {
    /// Joins pieces that follow one another.
    pub fn new(pieces: impl IntoIterator<Item = Piece>, surface: Surface) -> Self {
        let mut span = Self {
            segments: Vec::with_capacity(1),
            stands: Vec::with_capacity(1),
            stands_across: Interval::EMPTY,
            surface,
            is_rung: false,
        };
        for mut piece in pieces {
            if let Some(last) = span.segments.last().map(|segment| segment.b) {
                // A seam gets a tiny segment of its own, so that level floors on either side stay level.
                let way = (piece.b - piece.a).normalize();
                piece.a += way * (way.dot(last - piece.a) + 10.0 * EPSILON).max(0.0);
                if way.dot(piece.b - piece.a) < EPSILON {
                    continue;
                }
                span.extend(Piece { a: last, b: piece.a, ..piece });
            }
            span.extend(piece);
            span.is_rung = piece.rung;
        }
        span
    }

    /// A level floor of this half width, as a body of another half width finds it.
    pub fn level(middle: Vec2, floor: f64, body: f64, surface: Surface) -> Self {
        let piece = |from: f64, to: f64, standable| Piece {
            standable,
            ..Piece::new(middle + Vec2::X * from, middle + Vec2::X * to)
        };
        let whole = floor + body;
        Self::new(
            [piece(-whole, -floor, false), piece(-floor, floor, true), piece(floor, whole, false)],
            surface,
        )
    }

    fn extend(&mut self, Piece { a, b, standable, underpass, one_way, .. }: Piece) {
        let is_between_one_ways = underpass && one_way;
        let start = self.segments.last().map_or(0.0, |last| last.offsets.high);
        let offsets = Interval::new(start, start + a.distance(b));
        if standable {
            self.stands_across = self.stands_across.hull(Interval::between(a.x, b.x));
        }
        match self.stands.last_mut() {
            _ if !standable => {}
            Some(stand) if stand.high == start => stand.high = offsets.high,
            _ => self.stands.push(offsets),
        }
        let carries_on = |last: &Segment| {
            let way = (last.b - last.a) / last.offsets.length();
            (last.underpass, last.is_between_one_ways) == (underpass, is_between_one_ways)
                && way.dot(b - a) > 0.0
                && way.perp_dot(b - last.a).abs() < EPSILON / 10.0
        };
        match self.segments.last_mut() {
            Some(last) if carries_on(last) => (last.b, last.offsets.high) = (b, offsets.high),
            _ => self.segments.push(Segment { a, b, offsets, underpass, is_between_one_ways }),
        }
    }

    pub fn offsets(&self) -> Interval {
        Interval::new(0.0, self.segments[self.segments.len() - 1].offsets.high)
    }

    pub fn ends(&self) -> [Vec2; 2] {
        [self.segments[0].a, self.segments[self.segments.len() - 1].b]
    }

    pub fn bounds(&self) -> Rect {
        Rect::over(self.segments.iter().map(Segment::bounds))
    }

    /// The segments that share an offset with `offsets`, in order.
    pub fn segments_over(&self, offsets: Interval) -> &[Segment] {
        let last = self.segments.len() - 1;
        let first = self.segments.partition_point(|segment| segment.offsets.high < offsets.low).min(last);
        let count = self.segments[first..].partition_point(|segment| segment.offsets.low <= offsets.high);
        &self.segments[first..first + count.max(1)]
    }

    /// The first of those for one offset.
    #[inline]
    pub fn segment_over(&self, offset: f64) -> &Segment {
        let before_last = &self.segments[..self.segments.len() - 1];
        &self.segments[before_last.partition_point(|segment| segment.offsets.high < offset)]
    }

    #[inline]
    pub fn point(&self, offset: f64) -> Vec2 {
        self.segment_over(offset).point(offset)
    }

    /// Whether a place on this span and a near one on another are the two brinks of a slot that the body drops into.
    pub fn is_slot_to(&self, offset: f64, other: &Self, other_offset: f64) -> bool {
        let hangs = |span: &Self, at: f64| !span.stands.iter().any(|stand| stand.grow(EPSILON).contains(at));
        drops_between(self.point(offset), other.point(other_offset))
            && hangs(self, offset)
            && hangs(other, other_offset)
    }

    /// Whether all round an offset it leads under a one-way floor.
    pub fn is_underpass(&self, offset: f64) -> bool {
        self.segments_over(Interval::point(offset).grow(EPSILON)).iter().all(|segment| segment.underpass)
    }

    /// Whether a body that is told to pass one-way floors at an offset stays on it.
    pub fn bears_a_drop(&self, offset: f64) -> bool {
        !self.segment_over(offset).is_between_one_ways
    }

    /// The offset, of those given, that is nearest to a point, and its squared distance.
    pub fn nearest(&self, point: Vec2, among: Interval) -> (f64, f64) {
        let on = |segment: &Segment| {
            let offset = among.clamp(segment.nearest_offset(point));
            (offset, segment.point(offset).distance_squared(point))
        };
        self.segments_over(among)
            .iter()
            .map(on)
            .fold((0.0, f64::INFINITY), |a, b| if b.1 < a.1 { b } else { a })
    }

    /// The offsets round `offset` that a walk can reach without leaving a box.
    pub fn run_inside(&self, offset: f64, area: Rect) -> Interval {
        let here = self.segments.partition_point(|segment| segment.offsets.high < offset);
        let grow = |run: Interval, segment: &Segment| match segment.clip(area) {
            Some(inside) if inside.grow(EPSILON).is_entered_by(run) => Ok(run.hull(inside)),
            _ => Err(run),
        };
        let onward =
            self.segments[here..].iter().try_fold(Interval::point(offset), grow).unwrap_or_else(|run| run);
        self.segments[..here].iter().rev().try_fold(onward, grow).unwrap_or_else(|run| run)
    }
}

/// A walker's span runs from left to right, so x finds a point on it too.
impl Span {
    pub fn x_range(&self) -> Interval {
        let [left, right] = self.ends();
        Interval::new(left.x, right.x)
    }

    fn segment_at(&self, x: f64) -> &Segment {
        &self.segments[self.segments.partition_point(|segment| segment.b.x < x).min(self.segments.len() - 1)]
    }

    pub fn offset_at(&self, x: f64) -> f64 {
        self.segment_at(x).offset_at(x)
    }

    /// It does not go by way of offsets, so on a level floor it is the same to the bit wherever the span starts.
    pub fn point_at(&self, x: f64) -> Vec2 {
        let Segment { a, b, .. } = *self.segment_at(x);
        let x = Interval::new(a.x, b.x).clamp(x);
        Vec2::new(x, if a.x < b.x { a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)) } else { a.y })
    }

    /// The range of x from the first point where a body may stop to the last.
    pub fn firm(&self) -> Interval {
        self.stands_across.non_empty().unwrap_or_else(|| Interval::point(self.x_range().middle()))
    }

    /// The range of x in which a body is still safely held up, if only by its edge.
    pub fn brink(&self) -> Interval {
        self.firm().hull(self.x_range().shrink(LEAST_SUPPORT))
    }
}
