//! The shapes of objects.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine2, DVec2};

use super::model::{Object, Point};
use crate::level::Shape;

/// The straight pieces that stand for a quarter of an ellipse.
const PIECES: u32 = 4;

impl Object {
    /// From its own frame to that of its layer or tile.
    pub fn frame(&self) -> DAffine2 {
        DAffine2::from_angle_translation(self.rotation.to_radians(), DVec2::new(self.x, self.y))
    }

    /// Its shape in its layer or tile, if it is not a tile itself. Points and texts only mark places, and a
    /// stray click leaves an object of no size: these have none.
    pub fn shape(&self) -> Option<Shape> {
        let size = DVec2::new(self.width, self.height);
        let through =
            |points: &[Point], closed| Shape { points: points.iter().map(|&p| p.into()).collect(), closed };
        let shape = match self {
            Self { polygon: Some(points), .. } => through(points, true),
            Self { polyline: Some(points), .. } => through(points, false),
            Self { point: true, .. } | Self { text: Some(_), .. } => return None,
            Self { ellipse: true, .. } => rounded(size, size / 2.0),
            Self { capsule: true, .. } => rounded(size, DVec2::splat(size.min_element() / 2.0)),
            _ => Shape::rect(DVec2::ZERO, size),
        };
        has_size(&shape).then(|| shape.moved(self.frame()))
    }
}

/// Whether a line has any length, or a polygon any corner that is out of line with the others.
fn has_size(Shape { points, closed }: &Shape) -> bool {
    let mut offsets = points.iter().map(|&point| point - points[0]).filter(|&offset| offset != DVec2::ZERO);
    offsets.next().is_some_and(|first| !closed || offsets.any(|other| first.perp_dot(other) != 0.0))
}

/// A box at the origin, with its corners rounded to these radii.
fn rounded(size: DVec2, radii: DVec2) -> Shape {
    let mut points = Vec::new();
    for (quarter, corner) in (0..).zip([DVec2::ONE, DVec2::Y, DVec2::ZERO, DVec2::X]) {
        let centre = radii + corner * (size - 2.0 * radii);
        let angle = |piece| (f64::from(quarter) + f64::from(piece) / f64::from(PIECES)) * FRAC_PI_2;
        points.extend((0..=PIECES).map(|piece| centre + radii * DVec2::from_angle(angle(piece))));
    }
    Shape { points, closed: true }
}
