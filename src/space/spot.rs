//! A point that stays with its surface.

use std::num::NonZeroU64;

use crate::base::ids::{Id, PlatformId};
use crate::base::stored::{Decoded, Decoder, Encoder, Stored, stored};
use crate::geometry::Vec3;

/// What a spot moves with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Surface {
    /// The level itself.
    #[default]
    Fixed,
    /// With the bits of its id, so that a surface is no larger than one.
    Platform(NonZeroU64),
}

impl Surface {
    pub fn of(platform: PlatformId) -> Self {
        NonZeroU64::new(platform.to_bits()).map_or(Self::Fixed, Self::Platform)
    }

    pub fn platform(self) -> Option<PlatformId> {
        if let Self::Platform(bits) = self { Some(PlatformId::from_bits(bits.get())) } else { None }
    }
}

impl Stored for Surface {
    fn blank() -> Self {
        Self::Fixed
    }

    #[inline]
    fn encode(&self, out: &mut Encoder) {
        out.value(&self.platform());
    }

    #[inline]
    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        input.value().map(|platform: Option<PlatformId>| *self = platform.map_or(Self::Fixed, Self::of))
    }
}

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
