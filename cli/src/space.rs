//! How a scenario sees its level. Points are kept in the scenario's own axes, as the library takes them.

use std::fmt;

use glam::{Vec2, Vec3, Vec3Swizzles};
use surefoot::{Axes, GraphKind};

use crate::words::place;

/// A kind of graph, and the plane that it lies in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Space {
    /// A platformer, in XY.
    #[default]
    Side,
    /// A 3D level with y up, baked by way of voxels.
    Mesh,
    /// A flat level in XY, baked exactly.
    TopDownXy,
    /// The same in XZ, where y is always zero.
    TopDownXz,
}

impl Space {
    /// The library's name for it.
    pub fn kind(self) -> GraphKind {
        match self {
            Self::Side => GraphKind::Side,
            Self::Mesh => GraphKind::Mesh,
            Self::TopDownXy | Self::TopDownXz => GraphKind::TopDown,
        }
    }

    /// Which way is up.
    pub fn axes(self) -> Axes {
        if self == Self::TopDownXy { Axes::ZUp } else { Axes::YUp }
    }

    /// Whether it is flat, and seen from above.
    pub fn is_top_down(self) -> bool {
        self.kind() == GraphKind::TopDown
    }

    /// Whether it is pictured in XZ, with z running down the picture. If not, it is in XY with y running up.
    pub fn lies_in_xz(self) -> bool {
        matches!(self, Self::Mesh | Self::TopDownXz)
    }

    /// How many numbers make a point in a file.
    pub fn dimensions(self) -> usize {
        if self.lies_in_xz() { 3 } else { 2 }
    }

    /// The point that has these numbers, if there are as many as it takes.
    pub fn point(self, numbers: &[f32]) -> Option<Vec3> {
        match (self, numbers) {
            (Self::Side | Self::TopDownXy, &[x, y]) => Some(Vec3::new(x, y, 0.0)),
            (Self::Mesh, &[x, y, z]) => Some(Vec3::new(x, y, z)),
            (Self::TopDownXz, &[x, _, z]) => Some(Vec3::new(x, 0.0, z)),
            _ => None,
        }
    }

    /// Where a point is in the plane that the level is pictured in.
    pub fn flatten(self, point: Vec3) -> Vec2 {
        if self.lies_in_xz() { point.xz() } else { point.xy() }
    }

    /// The point that is so far out of that plane.
    pub fn lift(self, point: Vec2, height: f32) -> Vec3 {
        if self.lies_in_xz() { Vec3::new(point.x, height, point.y) } else { point.extend(height) }
    }

    /// How far a point is out of that plane. Only a 3D mesh has any but zero.
    pub fn height(self, point: Vec3) -> f32 {
        if self == Self::Mesh { point.y } else { 0.0 }
    }

    /// A point for a person to read.
    pub(crate) fn place(self, point: impl Into<Vec3>) -> String {
        place(&point.into().to_array()[..self.dimensions()])
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Side => "side view",
            Self::Mesh => "a 3D mesh",
            Self::TopDownXy | Self::TopDownXz => "a top-down level",
        })
    }
}
