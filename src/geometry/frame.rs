//! The boundary between a game's axes and units and the library's own.

use super::{Bounds, Vec3};
use crate::base::Point;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::MAX_COORDINATE;

/// Which way is up in a game's world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axes {
    /// As in Unity and Bevy. Side view lies in XY.
    #[default]
    YUp,
    /// As on a screen, and in Godot's 2D. Side view lies in XY.
    YDown,
    /// As in Unreal. Side view lies in XZ.
    ZUp,
}

/// Checks and converts points on their way in, and converts them on their way out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    axes: Axes,
    units_per_metre: f64,
    metres_per_unit: f64,
}

impl Frame {
    pub fn new(axes: Axes, units_per_metre: f32) -> Self {
        let units_per_metre = f64::from(units_per_metre);
        Self { axes, units_per_metre, metres_per_unit: 1.0 / units_per_metre }
    }

    pub fn metres(&self, units: f32) -> f64 {
        f64::from(units) * self.metres_per_unit
    }

    /// Converts a point that is known to be sound.
    pub fn inward(&self, [x, y, z]: Point) -> Vec3 {
        let up = match self.axes {
            Axes::YUp => y,
            Axes::YDown => -y,
            Axes::ZUp => z,
        };
        Vec3::new(self.metres(x), self.metres(up), 0.0)
    }

    /// Checks and converts a position or a velocity. `name` is what an error calls it.
    pub fn point(&self, name: &str, point: Point) -> Result<Vec3> {
        let inside = self.inward(point);
        let finite = point.iter().all(|value| value.is_finite());
        if finite && inside.abs().max_element() <= f64::from(MAX_COORDINATE) {
            Ok(inside)
        } else {
            Err(refusal(name, point, finite))
        }
    }

    pub fn points(&self, name: &str, points: &[Point]) -> Result<Vec<Vec3>> {
        (0..points.len()).map(|index| self.item(name, points, index)).collect()
    }

    /// One point of a list, so that an error can say which.
    pub fn item(&self, name: &str, points: &[Point], index: usize) -> Result<Vec3> {
        self.point(name, points[index]).or_else(|_| self.point(&format!("{name}[{index}]"), points[index]))
    }

    /// A box, which may be flat but not inside out.
    pub fn bounds(&self, min: Point, max: Point) -> Result<Bounds> {
        let bounds = Bounds::between(self.point("min", min)?, self.point("max", max)?);
        let up = if self.axes == Axes::ZUp { 2 } else { 1 };
        if min[0] > max[0] || min[up] > max[up] {
            return Err(Error::argument(format!(
                "the box has a negative size: min {min:?} is past max {max:?}"
            )));
        }
        Ok(bounds)
    }

    pub fn outward(&self, point: Vec3) -> Point {
        self.direction(point * self.units_per_metre)
    }

    /// Turns a vector to the game's axes without scaling it.
    pub fn direction(&self, vector: Vec3) -> Point {
        // Adding zero turns a negative zero, which prints oddly, into a plain one.
        let [x, y, z] = (vector.as_vec3() + 0.0).to_array();
        match self.axes {
            Axes::YUp => [x, y, z],
            Axes::YDown => [x, 0.0 - y, z],
            Axes::ZUp => [x, z, y],
        }
    }

    /// The corners of a box that have the least and the greatest coordinates for the game.
    pub fn corners(&self, bounds: Bounds) -> (Point, Point) {
        let [a, b] = [bounds.min, bounds.max].map(|corner| glam::Vec3::from(self.outward(corner)));
        (a.min(b).to_array(), a.max(b).to_array())
    }
}

#[cold]
fn refusal(name: &str, point: Point, finite: bool) -> Error {
    if !finite {
        return Error::argument(format!("{name} must be finite, but is {point:?}"));
    }
    let message =
        format!("{name} {point:?} is past the limit of {MAX_COORDINATE} m along an axis (MAX_COORDINATE)");
    Error::new(ErrorKind::LimitExceeded, message)
}
