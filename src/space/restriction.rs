//! What one agent keeps away from, though the graph allows it.

use super::{Link, Spot, Surface};
use crate::base::stored::stored;
use crate::base::terms::Reason;
use crate::geometry::{Bounds, Vec3, Volume};

/// Something that an agent has found out for itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Block {
    /// Its feet cannot enter this box, which moves with the surface.
    Spot(Surface, Bounds),
    /// The same, for a box that it ran into on a link.
    Snag(Bounds),
    /// The same on a floor with breadth, where it can be gone round.
    Wall(Volume),
    /// It cannot cross the link with these ends.
    Link([Spot; 2]),
    /// It keeps falling off this platform.
    Ride(Surface),
}

stored! { enum Block { Spot(a, b), Snag(it), Wall(it), Link(it), Ride(it) } }

impl Block {
    /// The box that it closes, and the surface that carries that.
    pub fn area(&self) -> Option<(Surface, Bounds)> {
        match *self {
            Self::Spot(surface, bounds) => Some((surface, bounds)),
            Self::Snag(bounds) => Some((Surface::Fixed, bounds)),
            Self::Wall(wall) => {
                Some((Surface::Fixed, Bounds::over(wall.footprint(0.0), wall.bounds.heights())))
            }
            Self::Link(_) | Self::Ride(_) => None,
        }
    }

    pub fn closes(&self, link: &Link) -> bool {
        match self.area() {
            Some((surface, bounds)) => surface == Surface::Fixed && link.meets(bounds),
            None => *self == Self::Link(link.spots()) || *self == Self::Ride(link.surfaces()[0]),
        }
    }

    /// Why it would end a move.
    pub fn reason(&self) -> Reason {
        match self {
            Self::Spot(..) | Self::Wall(_) => Reason::Blocked,
            Self::Snag(_) | Self::Link(_) | Self::Ride(_) => Reason::LinkFailed,
        }
    }

    /// Where to show it. A link is given by its start.
    pub fn spot(&self) -> Spot {
        match *self {
            Self::Spot(surface, bounds) => Spot { surface, at: bounds.center() },
            Self::Snag(bounds) | Self::Wall(Volume { bounds, .. }) => Spot::fixed(bounds.center()),
            Self::Link([start, _]) => start,
            Self::Ride(surface) => Spot { surface, at: Vec3::ZERO },
        }
    }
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
