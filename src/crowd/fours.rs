//! Four vectors at once, in vector instructions. Each lane has the bits that one vector alone would have.

use std::ops::{Add, Mul, Sub};

use glam::{BVec4A, Mat4, Vec2, Vec4};

#[derive(Clone, Copy, Default)]
pub(super) struct FourVectors {
    pub x: Vec4,
    pub y: Vec4,
}

impl FourVectors {
    pub fn splat(vector: Vec2) -> Self {
        Self { x: Vec4::splat(vector.x), y: Vec4::splat(vector.y) }
    }

    pub fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y
    }

    pub fn perp_dot(self, other: Self) -> Vec4 {
        self.x * other.y - self.y * other.x
    }

    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// `Vec4::element_sum` adds in an order that depends on the platform.
    pub fn sum(self) -> Vec2 {
        let sum = |four: Vec4| (four.x + four.z) + (four.y + four.w);
        Vec2::new(sum(self.x), sum(self.y))
    }
}

impl Add for FourVectors {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for FourVectors {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<Vec4> for FourVectors {
    type Output = Self;

    fn mul(self, by: Vec4) -> Self {
        Self { x: self.x * by, y: self.y * by }
    }
}

/// From four numbers of each of four items, to each number of all the items.
#[inline(always)]
pub(super) fn columns<T>(items: [&T; 4], row: impl Fn(&T) -> [f32; 4]) -> [Vec4; 4] {
    let [a, b, c, d] = items;
    let turned = Mat4::from_cols(row(a).into(), row(b).into(), row(c).into(), row(d).into()).transpose();
    [turned.x_axis, turned.y_axis, turned.z_axis, turned.w_axis]
}

/// `Vec4::sqrt` takes them one at a time.
#[inline(always)]
pub(super) fn roots(four: Vec4) -> Vec4 {
    Vec4::new(four.x.sqrt(), four.y.sqrt(), four.z.sqrt(), four.w.sqrt())
}

/// Zero in the other lanes.
#[inline(always)]
pub(super) fn only(lanes: BVec4A, four: Vec4) -> Vec4 {
    Vec4::select(lanes, four, Vec4::ZERO)
}
