//! An upright box in space.

use super::{Interval, Rect, Vec3, from_above, lift};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn point(at: Vec3) -> Self {
        Self { min: at, max: at }
    }

    pub fn between(a: Vec3, b: Vec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().map(Self::point).fold(Self::EMPTY, Self::hull)
    }

    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grow(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn shift(self, by: Vec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn nearest(self, point: Vec3) -> Vec3 {
        point.min(self.max).max(self.min)
    }

    /// Whether the segment from `a` to `b` has a point inside.
    pub fn meets(self, a: Vec3, b: Vec3) -> bool {
        let inside =
            |axis: usize| Interval::new(self.min[axis], self.max[axis]).times(a[axis], b[axis] - a[axis]);
        self.overlaps(Self::between(a, b))
            && !(0..3).map(inside).fold(Interval::UNIT, Interval::and).is_empty()
    }

    pub fn heights(self) -> Interval {
        Interval::new(self.min.y, self.max.y)
    }

    /// As seen from above.
    pub fn footprint(self) -> Rect {
        Rect { min: from_above(self.min), max: from_above(self.max) }
    }

    pub fn over(footprint: Rect, heights: Interval) -> Self {
        Self { min: lift(footprint.min, heights.low), max: lift(footprint.max, heights.high) }
    }

    /// As seen from the side.
    pub fn flat(self) -> Rect {
        Rect { min: self.min.truncate(), max: self.max.truncate() }
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self { min: rect.min.extend(0.0), max: rect.max.extend(0.0) }
    }
}
