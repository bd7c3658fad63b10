//! What every body reads in a pass over the crowd.

use glam::Vec2;

use super::disc::Disc;
use super::grid::Grid;
use super::lanes::Turns;
use super::walls::FAR_SIDE;
use super::{Member, Walls};

/// The angle, in radians, between the ways that pairs on one spot part in. No few of it make a whole turn.
const GOLDEN_ANGLE: f32 = 2.4;

/// Gives the walls that the agent in a slot keeps. Few bodies need them in a step, so they are not copied.
pub(super) type WallsOf<'a> = &'a (dyn Fn(u32) -> &'a Walls + Sync);

/// What a body's neighbours are looked up in.
#[derive(Clone, Copy)]
pub(super) struct Bodies<'a> {
    pub members: &'a [Member],
    pub discs: &'a [Disc],
    /// No neighbour that is an agent reaches farther than this from the middle of a body, with both their radii.
    pub range: f32,
}

impl<'a> Bodies<'a> {
    #[inline]
    pub fn new(members: &'a [Member], grid: &'a Grid) -> Self {
        Self { members, discs: grid.discs(), range: 2.0 * grid.range() }
    }
}

pub(super) struct Scene<'a> {
    pub members: &'a [Member],
    pub grid: &'a Grid,
    pub walls: WallsOf<'a>,
    /// The heading that has right of way.
    pub favoured: Vec2,
    pub turns: Turns,
}

impl<'a> Scene<'a> {
    #[inline]
    pub fn bodies(&self) -> Bodies<'a> {
        Bodies::new(self.members, self.grid)
    }

    pub fn walls(&self, member: &Member) -> &'a Walls {
        (self.walls)(member.slot)
    }

    /// Whether a wall or a hole lies between two agents, which are `distance` apart.
    #[inline]
    pub fn are_parted(&self, a: &Disc, b: &Disc, distance: f32) -> bool {
        let may_hide = |it: &Disc| distance > it.clearance + FAR_SIDE * it.radius;
        may_hide(a) && may_hide(b) && self.hides(a, b.at - a.at) && self.hides(b, a.at - b.at)
    }

    /// Whether a wall or a hole lies between an agent and a point so far from it.
    #[inline(never)]
    pub fn hides(&self, agent: &Disc, offset: Vec2) -> bool {
        self.walls(&self.members[agent.index as usize]).hides(offset)
    }

    /// The unit vector from one body towards another that is on the same spot. Their slots decide it.
    #[cold]
    pub fn parting_way(&self, from: &Disc, to: &Disc) -> Vec2 {
        let [from, to] = [from, to].map(|disc| self.members[disc.index as usize].slot);
        Vec2::from_angle(GOLDEN_ANGLE * (from + to) as f32) * if from < to { 1.0 } else { -1.0 }
    }
}
