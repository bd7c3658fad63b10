//! What is read of every neighbour in every step. The rest of a [`Member`] is read only where that calls for it.

use glam::Vec2;

use super::units::Heights;
use super::{Member, Role, right_of_way};

/// How much of the avoiding is done by the more important of two moving bodies.
pub(super) const IMPORTANT_SHARE: f32 = 0.05;
/// The [`precedence`](Member::precedence) of a body that does nothing to keep clear of others.
pub(super) const PASSIVE: f32 = -1.0;

/// One line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Disc {
    pub at: Vec2,
    pub heights: Heights,
    pub velocity: Vec2,
    pub wanted: Vec2,
    pub radius: f32,
    pub precedence: f32,
    /// 1 if it stands, and else 0.
    pub standing: f32,
    /// 1 if it is on its way somewhere, and else 0.
    pub travelling: f32,
    pub clearance: f32,
    /// That of its member.
    pub index: u32,
    pub kinds: Kinds,
}

impl Disc {
    #[inline(always)]
    pub fn new(member: &Member, index: usize) -> Self {
        let is_idle = member.is_agent() && !member.has_move();
        let is_a_box_ahead = matches!(member.role, Role::Obstacle { ways_past: Some(_), .. });
        Self {
            at: member.at,
            heights: member.heights,
            velocity: member.velocity,
            wanted: member.right_of_way.retreat().unwrap_or(member.wanted),
            radius: member.radius,
            precedence: member.precedence(),
            standing: member.is_standing().into(),
            travelling: member.trip().is_some().into(),
            clearance: member.clearance,
            index: index as u32,
            kinds: Kinds::IDLE.when(is_idle)
                | Kinds::RESTING.when(is_idle && !member.is_fixed())
                | Kinds::STILL.when(member.is_standing() || is_a_box_ahead)
                | Kinds::CONTENDING.when(right_of_way::contends(member))
                | Kinds::OBSTACLE.when(!member.is_agent()),
        }
    }
}

/// The kinds that one body is of, or that are found among several.
#[derive(Clone, Copy, Default)]
pub(super) struct Kinds(u8);

impl Kinds {
    /// An agent with no move.
    pub const IDLE: Self = Self(1);
    /// One of those that can be asked to make way.
    pub const RESTING: Self = Self(2);
    /// Something to go round.
    pub const STILL: Self = Self(4);
    /// One that pushes or yields, or has just done so.
    pub const CONTENDING: Self = Self(8);
    pub const OBSTACLE: Self = Self(16);

    fn when(self, is_so: bool) -> Self {
        if is_so { self } else { Self(0) }
    }

    pub fn has(self, kind: Self) -> bool {
        self.0 & kind.0 != 0
    }
}

impl std::ops::BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// How much of the work of keeping two bodies apart falls to the first, from 0 to 1, given their precedences.
#[inline]
pub(super) fn share(own: f32, other: f32) -> f32 {
    match () {
        () if own == PASSIVE => 0.0,
        () if other == PASSIVE => 1.0,
        () => 0.5 + (0.5 - IMPORTANT_SHARE) * (own - other).clamp(-1.0, 1.0),
    }
}
