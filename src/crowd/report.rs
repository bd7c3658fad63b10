//! What came of a step for one member.

use super::disc::Kinds;
use super::member::TOUCH;
use super::neighbours::Neighbours;
use super::{Bodies, Member, Memory, Neighbour, Role};
use crate::base::stored::stored;

/// With this many neighbours on their way somewhere, a body is in a throng.
const THRONG: f32 = 2.0;

/// The agents that touch one. Each outranks those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ContactKind {
    #[default]
    None,
    /// They are all going nowhere.
    Still,
    /// None has a move, but one is making way.
    Yielding,
    Moving,
    /// One has settled where it is bound for, or as near to there as that one could get.
    Settled,
}

stored! { enum ContactKind { None, Still, Yielding, Moving, Settled } }

/// What a crowd did to one member in a step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Avoidance {
    /// With its new velocity.
    pub memory: Memory,
    pub contact: ContactKind,
    /// How many agents are near enough to have turned it aside.
    pub neighbours: u8,
    /// Whether several of them are on their way somewhere, and one is at rest.
    pub is_in_a_throng: bool,
    /// Whether any of them has no move.
    pub is_near_the_idle: bool,
    /// Whether any of those can be asked to make way.
    pub is_near_the_resting: bool,
    /// Whether it touches one that is where it is bound for.
    pub is_at_goal: bool,
    /// Whether it touches an obstacle that stands on its goal.
    pub is_shut_out: bool,
    /// Whether it touches one that is in the way of its new velocity.
    pub is_pressing: bool,
    /// Whether the link that it is about to start is in use, or someone is on its far end.
    pub must_wait: bool,
}

stored! {
    struct Avoidance {
        memory, contact, neighbours, is_near_the_idle, is_near_the_resting, is_at_goal, is_shut_out,
        is_pressing, must_wait, is_in_a_throng,
    }
}

impl Avoidance {
    /// `memory` has the member's new velocity.
    #[inline]
    pub(super) fn new(
        member: &Member,
        memory: Memory,
        must_wait: bool,
        neighbours: &Neighbours,
        bodies: Bodies,
    ) -> Self {
        let count = match neighbours.kinds.has(Kinds::OBSTACLE) {
            true => neighbours.all(bodies).filter(|other| other.is_agent()).count(),
            false => neighbours.near().len(),
        };
        let mut report = Self {
            memory,
            must_wait,
            neighbours: count as u8,
            is_in_a_throng: neighbours.kinds.has(Kinds::RESTING)
                && neighbours
                    .near()
                    .iter()
                    .map(|near| bodies.discs[near.place as usize].travelling)
                    .sum::<f32>()
                    >= THRONG,
            is_near_the_idle: neighbours.kinds.has(Kinds::IDLE),
            is_near_the_resting: neighbours.kinds.has(Kinds::RESTING),
            ..Self::default()
        };
        neighbours.within(TOUCH, bodies).for_each(|other| report.note_touch(member, &other));
        report
    }

    fn note_touch(&mut self, member: &Member, other: &Neighbour) {
        if let Role::Obstacle { covers_goal, .. } = other.role {
            return self.is_shut_out |= covers_goal;
        }
        self.is_pressing |= self.memory.velocity.dot(other.way) > 0.0;
        self.is_at_goal |= member.is_kept_out_by(other) && !(other.has_move() && member.shares_goal(other));
        self.contact = self.contact.max(contact(member, other));
    }
}

fn contact(member: &Member, other: &Member) -> ContactKind {
    if other.has_move() {
        ContactKind::Moving
    } else if !other.is_passive() {
        ContactKind::Yielding
    } else if other.holds_goal_of(member) || member.shares_goal(other) {
        ContactKind::Settled
    } else {
        ContactKind::Still
    }
}
