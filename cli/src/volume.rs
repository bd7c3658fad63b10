//! The shape of an obstacle, an area or a mesh's solid.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use surefoot::VolumeForm;

use crate::shapes::Rect;
use crate::space::Space;

/// How many sides stand for a cylinder. They cut into it by under 0.5% of its radius.
const CYLINDER_SIDES: u16 = 32;

/// An upright box or cylinder.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Volume {
    /// The corner with the least coordinates, before it is turned.
    pub min: Vec3,
    /// The corner with the greatest.
    pub max: Vec3,
    /// What fills the box.
    pub form: VolumeForm,
    /// Degrees that it is turned about its middle: from z towards x, or in XY from x towards y.
    pub yaw: f32,
}

impl Volume {
    /// The smallest plain box that holds all the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let dots = points.into_iter().map(|point| (point, point));
        let (min, max) = dots.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Self { min, max, ..Self::default() })
    }

    /// The box that has this outline, in a space with two dimensions.
    pub fn flat(rect: Rect, space: Space) -> Self {
        Self { min: space.lift(rect.min, 0.0), max: space.lift(rect.max, 0.0), ..Self::default() }
    }

    /// Its box in side view.
    pub fn rect(self) -> Rect {
        Rect { min: self.min.truncate(), max: self.max.truncate() }
    }

    /// Whether the point is in its box or on it, leaving form and yaw aside.
    pub fn contains(self, point: Vec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// The middle of its underside, as seen from above.
    pub fn base(self, space: Space) -> Vec3 {
        space.lift(space.flatten(self.min.midpoint(self.max)), space.height(self.min))
    }

    /// The same shape somewhere else.
    pub fn moved(self, by: Vec3) -> Self {
        Self { min: self.min + by, max: self.max + by, ..self }
    }

    /// Its corners in the plane that the level is pictured in, with a positive signed area.
    pub fn outline(self, space: Space) -> Vec<Vec2> {
        let (min, max) = (space.flatten(self.min), space.flatten(self.max));
        let (middle, half) = (min.midpoint(max), (max - min) / 2.0);
        let corners: Vec<_> = if self.form == VolumeForm::Cylinder {
            let step = TAU / f32::from(CYLINDER_SIDES);
            (0..CYLINDER_SIDES).map(|side| Vec2::from_angle(step * f32::from(side)) * half).collect()
        } else {
            Rect { min: -half, max: half }.corners().into()
        };
        let turn = Vec2::from_angle(if space.lies_in_xz() { -self.yaw } else { self.yaw }.to_radians());
        corners.into_iter().map(|corner| middle + turn.rotate(corner)).collect()
    }
}
