//! Points, in the form that the page's scripts draw.

use glam::{Vec2, Vec3};
use serde::{Serialize, Serializer};

use crate::space::Space;

const MILLIMETRES: f64 = 1000.0;

/// A point to the millimetre, which keeps the page small: how far right and up it is in the picture, and on
/// a 3D mesh how high.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dot(i32, i32, Option<i32>);

impl Dot {
    pub fn new(space: Space, point: impl Into<Vec3>) -> Self {
        let point = point.into();
        let Vec2 { x, y } = space.flatten(point);
        let up = if space.lies_in_xz() { -y } else { y };
        Self(millimetres(x), millimetres(up), (space == Space::Mesh).then(|| millimetres(point.y)))
    }

    /// Its numbers, in metres.
    pub fn position(self) -> Vec3 {
        Vec3::new(self.0 as f32, self.1 as f32, self.2.unwrap_or(0) as f32) / MILLIMETRES as f32
    }

    fn numbers(self) -> impl Iterator<Item = i32> {
        [self.0, self.1].into_iter().chain(self.2)
    }
}

fn millimetres(metres: f32) -> i32 {
    (f64::from(metres) * MILLIMETRES).round() as i32
}

impl Serialize for Dot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.numbers().map(|number| f64::from(number) / MILLIMETRES))
    }
}

pub fn dots<P: Into<Vec3> + Copy>(space: Space, points: &[P]) -> Vec<Dot> {
    points.iter().map(|&point| Dot::new(space, point)).collect()
}

/// Points of the plane that the level is pictured in, at one height.
pub fn level_dots(space: Space, points: &[Vec2], height: f32) -> Vec<Dot> {
    points.iter().map(|&point| Dot::new(space, space.lift(point, height))).collect()
}

/// A point for each step, as one list of the millimetres by which each number has changed. Most are zero or
/// small, so a crowd's page is a quarter of the size.
pub fn changes(space: Space, points: impl Iterator<Item = Vec3>) -> Vec<i32> {
    let (mut last, mut changes) = ([0; 3], Vec::new());
    for point in points {
        for (number, last) in Dot::new(space, point).numbers().zip(&mut last) {
            changes.push(number - std::mem::replace(last, number));
        }
    }
    changes
}
