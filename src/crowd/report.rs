//! What came of a step for one member.

use super::member::TOUCH;
use super::{Member, Memory, Neighbour, Role};
use crate::base::stored::stored;
use crate::geometry::{Bounds, Rect, Vec2, Volume};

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
    pub neighbours: usize,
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
        is_pressing, must_wait,
    }
}

impl Avoidance {
    /// Takes in a member's neighbours, once it has its new velocity.
    pub(super) fn note<'a>(&mut self, member: &Member, others: impl Iterator<Item = Neighbour<'a>>) {
        for other in others {
            let is_touching = other.gap < TOUCH;
            if let Role::Obstacle { covers_goal, .. } = other.role {
                self.is_shut_out |= covers_goal && is_touching;
                continue;
            }
            self.neighbours += 1;
            self.is_near_the_idle |= !other.has_move();
            self.is_near_the_resting |= !other.has_move() && !other.is_fixed();
            if is_touching {
                self.is_pressing |= self.memory.velocity.dot(other.way) > 0.0;
                self.is_at_goal |=
                    member.is_kept_out_by(&other) && !(other.has_move() && member.shares_goal(&other));
                self.contact = self.contact.max(contact(member, &other));
            }
        }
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

/// The box that a member's feet cannot enter, if agents that cannot be moved stand across `way`. Those with
/// too little room between them count as one.
pub(super) fn plug<'a>(
    member: &Member,
    way: Vec2,
    others: impl Iterator<Item = &'a Member> + Clone,
) -> Option<Volume> {
    let (way, trip) = (way.try_normalize()?, member.trip()?);
    let plugs = others.filter(|other| {
        other.is_agent()
            && other.is_fixed()
            && other.is_standing()
            && !member.is_bound_for(other)
            && !member.shares_goal(other)
    });
    let own = |other: &Member| Vec2::new(way.dot(other.at - member.at), way.perp_dot(other.at - member.at));
    let room = |other: &Member| Rect::point(own(other)).grow(member.radius + other.radius);
    let is_ahead = |other: &&Member| {
        own(other).x > 0.0 && room(other).overlaps(Rect::between(Vec2::ZERO, Vec2::X * trip.leg))
    };
    let first = plugs.clone().find(is_ahead)?;
    let joins = |all: Rect, other: &Member| {
        if own(other).x > 0.0 && all.overlaps(room(other)) { all.hull(room(other)) } else { all }
    };
    let mut all = plugs.fold(room(first), joins);
    // It must not be inside its own block.
    all.min.x = all.min.x.max(TOUCH / 2.0);
    let center = member.at + way.rotate(all.center());
    let half = (all.max - all.min).max(Vec2::splat(TOUCH)) / 2.0;
    let heights = member.heights.shift(-member.heights.length() / 2.0);
    Some(Volume { turn: way, ..Bounds::over(Rect::between(center - half, center + half), heights).into() })
}
