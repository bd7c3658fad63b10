//! What every body reads in a pass over the crowd.

use super::grid::Grid;
use super::{Member, Walls};
use crate::geometry::Vec2;

/// Gives the walls that the agent in a slot keeps. Few bodies need them in a step, so they are not copied.
pub(super) type WallsOf<'a> = &'a (dyn Fn(u32) -> &'a Walls + Sync);

pub(super) struct Scene<'a> {
    pub members: &'a [Member],
    pub grid: &'a Grid,
    pub walls: WallsOf<'a>,
}

impl<'a> Scene<'a> {
    pub fn walls(&self, member: &Member) -> &'a Walls {
        (self.walls)(member.slot)
    }

    /// Whether a wall or a hole lies between a member and a point.
    #[inline]
    pub fn hides(&self, member: &Member, point: Vec2) -> bool {
        member.clearance * member.clearance <= member.at.distance_squared(point)
            && self.walls(member).hides(member.at, point)
    }
}
