//! The crowd works in `f32`, as a game's positions are given. These bring the library's numbers to that.

use glam::Vec2;

use crate::base::stored::stored;
use crate::geometry::{FARTHEST, Vec3, from_above};

/// A greater speed, in metres a second, counts as this. So no product of speeds overflows.
const FASTEST: f64 = 1e5;
/// A shorter step, in seconds, counts as this.
const SHORTEST_STEP: f64 = 1e-6;
/// A longer one counts as this.
const LONGEST_STEP: f64 = 1e3;

pub(crate) fn speed(speed: f64) -> f32 {
    speed.min(FASTEST) as f32
}

/// As seen from above.
#[inline]
pub(crate) fn velocity(velocity: Vec3) -> Vec2 {
    within(velocity, FASTEST)
}

pub(crate) fn step(dt: f64) -> f32 {
    dt.clamp(SHORTEST_STEP, LONGEST_STEP) as f32
}

#[inline]
fn within(vector: Vec3, most: f64) -> Vec2 {
    from_above(vector).as_vec2().clamp(Vec2::splat(-most as f32), Vec2::splat(most as f32))
}

/// Where the middle of a body's feet is, or is to be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Feet {
    pub at: Vec2,
    pub height: f32,
}

stored! { struct Feet { at, height } }

impl From<Vec3> for Feet {
    #[inline]
    fn from(point: Vec3) -> Self {
        Self { at: within(point, FARTHEST), height: point.y as f32 }
    }
}

impl Feet {
    pub(super) fn is_within(self, reach: f32, other: Self) -> bool {
        let rise = other.height - self.height;
        self.at.distance_squared(other.at) + rise * rise < reach * reach
    }

    /// Those of a body that stands there.
    pub fn heights(self, tall: f32) -> Heights {
        Heights { low: self.height, high: self.height + tall }
    }
}

/// From a body's feet to its head.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heights {
    pub low: f32,
    pub high: f32,
}

impl Heights {
    pub(super) fn length(self) -> f32 {
        self.high - self.low
    }

    pub(super) fn overlap(self, other: Self) -> bool {
        self.low < other.high && other.low < self.high
    }
}

/// The point of the line from `a` to `b` that is nearest to `point`.
pub(super) fn nearest_on(a: Vec2, b: Vec2, point: Vec2) -> Vec2 {
    crate::geometry::nearest_on(a.as_dvec2(), b.as_dvec2(), point.as_dvec2()).as_vec2()
}
