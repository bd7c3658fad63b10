//! Boxes and lines in a plane, in metres: that of a side view, or the ground as seen from above.

use glam::Vec2;
use surefoot::Point;

/// A box that is not rotated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The bottom-left corner.
    pub min: Vec2,
    /// The top-right corner.
    pub max: Vec2,
}

impl Rect {
    /// The box of a body of this size, with the middle of its feet here.
    pub fn standing(feet: Vec2, size: Vec2) -> Self {
        let min = feet - Vec2::X * size.x / 2.0;
        Self { min, max: min + size }
    }

    /// The smallest box that holds all the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        let dots = points.into_iter().map(|point| Self { min: point, max: point });
        dots.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    /// The corners, anticlockwise.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    /// Whether the point is in the box or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// How far one box must move along each axis to be clear of the other. Negative where it already is.
    pub fn overlap(self, other: Self) -> Vec2 {
        (self.max - other.min).min(other.max - self.min)
    }
}

/// A straight line between two points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// One end.
    pub from: Vec2,
    /// The other.
    pub to: Vec2,
}

impl Line {
    /// The box round it, which is flat if the line is level or upright.
    pub fn bounds(self) -> Rect {
        Rect { min: self.from.min(self.to), max: self.from.max(self.to) }
    }

    /// Its length.
    pub fn length(self) -> f32 {
        self.from.distance(self.to)
    }

    /// Its height at `x`, or at the end nearer to `x`.
    pub fn height_at(self, x: f32) -> f32 {
        let run = self.to.x - self.from.x;
        if run == 0.0 {
            return self.bounds().max.y;
        }
        self.from.lerp(self.to, ((x - self.from.x) / run).clamp(0.0, 1.0)).y
    }
}

/// The sides of a polygon.
pub fn sides(corners: &[Vec2]) -> impl Iterator<Item = Line> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| Line { from, to })
}

/// The area of a polygon: negative if its corners run clockwise.
pub fn signed_area(corners: &[Vec2]) -> f64 {
    sides(corners).map(|side| side.from.as_dvec2().perp_dot(side.to.as_dvec2())).sum::<f64>() / 2.0
}

/// A side view's point as the library gives it, without its depth.
pub fn flat([x, y, _]: Point) -> Vec2 {
    Vec2::new(x, y)
}
