//! What one agent keeps away from, though the graph allows it.

use super::{Spot, Surface};
use crate::geometry::Bounds;

/// Something that an agent has found out for itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Block {
    /// Its feet cannot enter this box, which moves with the surface.
    Spot(Surface, Bounds),
    /// It cannot cross the link with these ends.
    Link([Spot; 2]),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Restriction<'a> {
    pub blocks: &'a [Block],
    /// The box that its feet stay in.
    pub within: Option<Bounds>,
}

impl Restriction<'_> {
    pub const NONE: Restriction<'static> = Restriction { blocks: &[], within: None };

    pub fn is_none(&self) -> bool {
        self.blocks.is_empty() && self.within.is_none()
    }
}
