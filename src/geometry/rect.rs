//! An upright box in the plane.

use super::{Interval, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    pub const ALL: Self = Self { min: Vec2::MIN, max: Vec2::MAX };

    pub fn new(x: Interval, y: Interval) -> Self {
        Self { min: Vec2::new(x.low, y.low), max: Vec2::new(x.high, y.high) }
    }

    pub fn point(at: Vec2) -> Self {
        Self { min: at, max: at }
    }

    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::over(points.into_iter().map(Self::point))
    }

    pub fn over(rects: impl IntoIterator<Item = Self>) -> Self {
        rects.into_iter().fold(Self::EMPTY, Self::hull)
    }

    pub fn x(self) -> Interval {
        Interval::new(self.min.x, self.max.x)
    }

    pub fn y(self) -> Interval {
        Interval::new(self.min.y, self.max.y)
    }

    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Anticlockwise from the lower left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    pub fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What the two have in common, which may be empty.
    pub fn and(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn grow(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// All that `body` covers as its origin visits every point of this box.
    pub fn swept_by(self, body: Self) -> Self {
        Self { min: self.min + body.min, max: self.max + body.max }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn covers(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    pub fn distance_squared(self, point: Vec2) -> f64 {
        (self.min - point).max(point - self.max).max(Vec2::ZERO).length_squared()
    }

    /// The fractions of the segment from `a` to `b` that lie inside.
    pub fn clip(self, a: Vec2, b: Vec2) -> Interval {
        Interval::UNIT.and(self.x().times(a.x, b.x - a.x)).and(self.y().times(a.y, b.y - a.y))
    }
}
