//! A point that stays with its surface.

use crate::base::ids::PlatformId;
use crate::base::stored::stored;
use crate::geometry::Vec3;

/// What a spot moves with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Surface {
    /// The level itself.
    #[default]
    Fixed,
    Platform(PlatformId),
}

stored! { enum Surface { Fixed, Platform(it) } }

/// A surface and an offset from its origin. It outlives a rebake, and rides along with a platform.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spot {
    pub surface: Surface,
    pub at: Vec3,
}

stored! { struct Spot { surface, at } }

impl Spot {
    pub fn fixed(at: Vec3) -> Self {
        Self { surface: Surface::Fixed, at }
    }

    pub fn shift(self, by: Vec3) -> Self {
        Self { at: self.at + by, ..self }
    }
}
