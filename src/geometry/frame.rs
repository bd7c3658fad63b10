//! The boundary between a game's axes and units and the library's own.

use glam::Vec3A;

use super::{Bounds, Vec2, Vec3};
use crate::base::Point;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::MAX_COORDINATE;

/// How a game sees its level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphKind {
    /// From the side, as in a platformer. Depth is ignored, and comes back as zero.
    #[default]
    Side,
    /// In three dimensions. A navigation mesh is baked from triangles and solids, by way of voxels.
    Mesh,
    /// From above. A navigation mesh is baked exactly, from floors and walls. Height is ignored, and
    /// comes back as zero.
    TopDown,
}

/// Which way is up in a game's world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axes {
    /// As in Unity and Bevy. Side view lies in XY, and top-down in XZ.
    #[default]
    YUp,
    /// As on a screen, and in Godot's 2D. Side view and top-down both lie in XY.
    YDown,
    /// As in Unreal. Side view lies in XZ, and top-down in XY.
    ZUp,
}

/// Checks and converts points on their way in, and converts them on their way out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    axes: Axes,
    /// For each of the library's axes: 1, or -1 if the game's runs the other way, or 0 if it is ignored.
    signs: Vec3,
    /// The same, in metres for each unit.
    scale: Vec3,
    units_per_metre: f64,
    metres_per_unit: f64,
    /// The greatest size of each of the game's coordinates. Those that are ignored need only be finite.
    limits: Vec3A,
}

impl Frame {
    pub fn new(kind: GraphKind, axes: Axes, units_per_metre: f32) -> Self {
        let axes = if (kind, axes) == (GraphKind::TopDown, Axes::YDown) { Axes::ZUp } else { axes };
        let kept = Vec3::from(glam::BVec3::new(true, kind != GraphKind::TopDown, kind != GraphKind::Side));
        let signs = kept * Vec3::new(1.0, if axes == Axes::YDown { -1.0 } else { 1.0 }, 1.0);
        let units_per_metre = f64::from(units_per_metre);
        let (metres_per_unit, limits) = (1.0 / units_per_metre, Vec3A::ZERO);
        let mut frame =
            Self { axes, signs, scale: signs * metres_per_unit, units_per_metre, metres_per_unit, limits };
        frame.limits = frame
            .outward(Vec3::splat(MAX_COORDINATE.into()))
            .map(|limit| if limit == 0.0 { f32::MAX } else { limit.abs() })
            .into();
        frame
    }

    pub fn metres(&self, units: f32) -> f64 {
        f64::from(units) * self.metres_per_unit
    }

    pub fn units(&self, metres: f64) -> f32 {
        (metres * self.units_per_metre) as f32
    }

    pub fn has_height(&self) -> bool {
        self.signs.y != 0.0
    }

    /// Whether turning to the library's axes makes a mirror image.
    pub fn mirrors(&self) -> bool {
        self.axes != Axes::YUp
    }

    /// Where the x axis points, as seen from above, after a turn by `yaw` degrees about the game's
    /// vertical axis: from z towards x about y, and from x towards y about z.
    pub fn turn(&self, yaw: f32) -> Result<Vec2> {
        if !yaw.is_finite() {
            return Err(Error::argument(format!("yaw must be finite, but is {yaw}")));
        }
        let (sine, cosine) = libm::sincos(f64::from(yaw).to_radians());
        Ok(Vec2::new(cosine, if self.axes == Axes::ZUp { sine } else { -sine }))
    }

    /// Converts a point that is known to be sound.
    #[inline]
    pub fn inward(&self, [x, y, z]: Point) -> Vec3 {
        let turned = if self.axes == Axes::ZUp { [x, z, y] } else { [x, y, z] };
        Vec3::from(turned.map(f64::from)) * self.scale + 0.0
    }

    /// Whether some positions and velocities would all pass a [`check`](Self::check).
    #[inline]
    pub fn are_sound<const COUNT: usize>(&self, points: [Point; COUNT]) -> bool {
        points
            .map(|point| Vec3A::from(point).abs().cmple(self.limits))
            .into_iter()
            .fold(glam::BVec3A::TRUE, |all, one| all & one)
            .all()
    }

    /// Checks a position or a velocity. `name` is what an error calls it.
    #[inline]
    pub fn check(&self, name: &str, point: Point) -> Result<()> {
        if self.are_sound([point]) { Ok(()) } else { Err(refusal(name, point)) }
    }

    /// Checks that a position or a velocity is finite, however large.
    pub fn check_finite(&self, name: &str, point: Point) -> Result<()> {
        if point.iter().all(|value| value.is_finite()) { Ok(()) } else { Err(refusal(name, point)) }
    }

    /// Converts a finite point, which is brought back to the limit if it is past that.
    pub fn clamped(&self, point: Point) -> Vec3 {
        self.inward(Vec3A::from(point).clamp(-self.limits, self.limits).to_array())
    }

    /// Checks and converts one.
    pub fn point(&self, name: &str, point: Point) -> Result<Vec3> {
        self.check(name, point).map(|()| self.inward(point))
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
        let size = self.outward(self.inward(std::array::from_fn(|axis| max[axis] - min[axis])));
        if size.iter().any(|&length| length < 0.0) {
            return Err(Error::argument(format!(
                "the box has a negative size: min {min:?} is past max {max:?}"
            )));
        }
        // Seen from above, everything stands on the floor and is too tall to be stepped on.
        let height = Vec3::Y * f64::from(!self.has_height());
        Ok(Bounds { min: bounds.min - height, max: bounds.max + height })
    }

    pub fn outward(&self, point: Vec3) -> Point {
        self.direction(point * self.units_per_metre)
    }

    /// Turns a vector to the game's axes without scaling it.
    pub fn direction(&self, vector: Vec3) -> Point {
        // Adding zero turns a negative zero, which prints oddly, into a plain one.
        let [x, y, z] = ((vector * self.signs).as_vec3() + 0.0).to_array();
        if self.axes == Axes::ZUp { [x, z, y] } else { [x, y, z] }
    }

    /// The corners of a box that have the least and the greatest coordinates for the game.
    pub fn corners(&self, bounds: Bounds) -> (Point, Point) {
        let [a, b] = [bounds.min, bounds.max].map(|corner| glam::Vec3::from(self.outward(corner)));
        (a.min(b).to_array(), a.max(b).to_array())
    }
}

#[cold]
fn refusal(name: &str, point: Point) -> Error {
    if !point.iter().all(|value| value.is_finite()) {
        return Error::argument(format!("{name} must be finite, but is {point:?}"));
    }
    let message =
        format!("{name} {point:?} is past the limit of {MAX_COORDINATE} m along an axis (MAX_COORDINATE)");
    Error::new(ErrorKind::LimitExceeded, message)
}
