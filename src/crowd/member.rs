//! One body in a crowd, and who gives way to whom.

use super::{Shove, Walls};
use crate::geometry::{Interval, Vec2, Vec3, from_above};

/// Bodies with a gap of under this many metres between them are touching.
pub(super) const TOUCH: f64 = 0.12;
/// A body that is slower than this, in metres a second, stands still. A game's physics may never report zero.
const STANDING: f64 = 0.05;
/// How much of the avoiding is done by the more important of two moving bodies.
const IMPORTANT_SHARE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Moving,
    /// It has no move, but can be asked to make way.
    Resting,
    /// It has made way, and wants to go back.
    Displaced,
    /// It keeps its velocity, whatever the others do.
    Fixed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    /// Breaks ties. None for a stand-in for an obstacle.
    pub order: Option<u32>,
    pub role: Role,
    pub at: Vec2,
    pub heights: Interval,
    pub radius: f64,
    pub velocity: Vec2,
    pub wanted: Vec2,
    pub top_speed: f64,
    /// The limit that the crowd is to keep to. Infinite if the game applies its own.
    pub acceleration: f64,
    /// A lower number is more important.
    pub priority: u32,
    /// From 0 to 1: how long it has been held back.
    pub urgency: f64,
    /// From 0 to 1: how near it is to giving up.
    pub give_up_progress: f64,
    /// Whether it is to try no more to go round obstacles.
    pub detour_failed: bool,
    /// Where it is making straight for, if it is to stop there.
    pub stop: Option<Vec2>,
    /// Where its route ends, or where its last one did. A stand-in claims the goal that it covers.
    pub claim: Option<Vec3>,
    /// Whether it has a move.
    pub is_bound: bool,
    /// How many metres it is from where it stood before it made way.
    pub displacement: f64,
    pub walls: Walls,
    /// What it backed away from in the last step.
    pub shove: Option<Shove>,
    /// The metres to the next corner of its route.
    pub leg: f64,
    /// How many metres ahead it may leave its route to keep to one side of others.
    pub leeway: f64,
    pub evasion: Evasion,
    /// Of a stand-in for a box that lies across a body's way: the ways past it, on each side.
    pub ways_past: Option<[Vec2; 2]>,
}

/// How a body is departing from the velocity that its route asks for. It lasts from step to step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Evasion {
    /// The tangent of the angle by which it turns from oncoming traffic.
    pub(super) veer: f64,
    /// The sign of the turn by which it is going round bodies that stand.
    pub(super) turn_sign: Option<f64>,
    /// What it adds to its velocity to miss its neighbours.
    pub(super) sidestep: Vec2,
}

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

/// What a crowd did to one member in a step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Avoidance {
    pub velocity: Vec2,
    pub contact: ContactKind,
    /// Whether it touches one that is where it is bound for.
    pub is_at_goal: bool,
    /// Whether it touches an obstacle that stands on its goal.
    pub is_shut_out: bool,
    /// How many agents are near enough to have turned it aside.
    pub neighbours: usize,
    /// The farthest, in metres, that one which it touches has been shoved from where it rested.
    pub driven: f64,
    /// Whether it touches one that is in the way of its new velocity.
    pub is_pressing: bool,
    pub shove: Option<Shove>,
    pub evasion: Evasion,
}

impl Avoidance {
    pub fn turn_sign(&self) -> Option<f64> {
        self.evasion.turn_sign
    }

    /// Whether it is going round something that stands in its way.
    pub fn is_skirting(&self) -> bool {
        self.evasion.turn_sign.is_some()
    }
}

impl Member {
    pub(super) fn is_standing(&self) -> bool {
        matches!(self.role, Role::Resting | Role::Fixed) && self.wanted.length_squared() < STANDING * STANDING
    }

    /// Whether it is to go straight up to another, since to avoid that one would be to circle it for ever.
    pub(super) fn is_bound_for(&self, other: &Self) -> bool {
        let is_beside = |stop: Vec2| {
            stop.distance(other.at) < self.radius + other.radius + TOUCH && self.is_on_side_of(other.at, stop)
        };
        let is_obstacle_in_vain = || other.order.is_none() && (self.detour_failed || other.claim.is_some());
        self.is_kept_out_by(other)
            || (other.is_standing() && (is_obstacle_in_vain() || self.stop.is_some_and(is_beside)))
    }

    /// Whether it is on the same side of `middle` as a point is.
    pub(super) fn is_on_side_of(&self, middle: Vec2, point: Vec2) -> bool {
        (point - middle).dot(self.at - middle) > 0.0
    }

    pub(super) fn gap(&self, other: &Self) -> f64 {
        self.at.distance(other.at) - self.radius - other.radius
    }

    /// The unit vector towards another. Two on one spot part in a way that their orders decide.
    pub(super) fn way_to(&self, other: &Self) -> Vec2 {
        (other.at - self.at).try_normalize().unwrap_or_else(|| {
            let sum = self.order.unwrap_or(0) + other.order.unwrap_or(0);
            let (sine, cosine) = libm::sincos(2.4 * f64::from(sum));
            Vec2::new(cosine, sine) * if self.order < other.order { 1.0 } else { -1.0 }
        })
    }

    /// Whether another agent stands so near the end of its route that it cannot get there.
    pub(super) fn is_kept_out_by(&self, other: &Self) -> bool {
        let is_on = |claim: Vec3| {
            other.at.distance(from_above(claim)) < 0.8 * (self.radius + other.radius)
                && other.heights.grow(1.0).contains(claim.y)
        };
        other.order.is_some() && self.claim.is_some_and(is_on)
    }

    /// Whether it keeps another out, and has the right to: it has no move, and is where it meant to be.
    pub(super) fn holds_goal_of(&self, other: &Self) -> bool {
        let is_at_home = self.claim.is_none_or(|claim| from_above(claim).distance(self.at) <= TOUCH);
        other.is_kept_out_by(self) && !self.is_bound && (is_at_home || self.role == Role::Fixed)
    }

    pub(super) fn shares_claim(&self, other: &Self) -> bool {
        self.claim
            .zip(other.claim)
            .is_some_and(|(own, theirs)| own.distance(theirs) < 0.8 * (self.radius + other.radius))
    }

    /// How much of the work of keeping apart from another falls to it, from 0 to 1.
    pub(super) fn share(&self, other: &Self) -> f64 {
        match (self.role, other.role) {
            (Role::Fixed | Role::Resting, _) => 0.0,
            (_, Role::Fixed | Role::Resting) => 1.0,
            _ => match self.standing().cmp(&other.standing()) {
                std::cmp::Ordering::Less => IMPORTANT_SHARE,
                std::cmp::Ordering::Equal => 0.5,
                std::cmp::Ordering::Greater => 1.0 - IMPORTANT_SHARE,
            },
        }
    }

    /// The lesser is the more important.
    fn standing(&self) -> (bool, u32) {
        (self.role == Role::Displaced || self.shove.is_some(), self.priority)
    }

    pub(super) fn avoidance<'a>(
        &self,
        velocity: Vec2,
        evasion: Evasion,
        others: impl Iterator<Item = &'a Self> + Clone,
    ) -> Avoidance {
        let mut avoidance = Avoidance { velocity, shove: self.shove, evasion, ..Avoidance::default() };
        avoidance.is_shut_out = others
            .clone()
            .any(|other| other.order.is_none() && other.claim.is_some() && self.gap(other) < TOUCH);
        let agents = others.filter(|other| other.order.is_some());
        avoidance.neighbours = agents.clone().count();
        for other in agents.take_while(|other| self.gap(other) < TOUCH) {
            avoidance.driven = avoidance.driven.max(other.displacement);
            avoidance.is_pressing |= velocity.dot(other.at - self.at) > 0.0;
            let is_still = !other.is_bound && other.role != Role::Displaced;
            avoidance.is_at_goal |=
                self.is_kept_out_by(other) && !(other.is_bound && self.shares_claim(other));
            avoidance.contact = avoidance.contact.max(match is_still {
                true if other.holds_goal_of(self) || self.shares_claim(other) => ContactKind::Settled,
                true => ContactKind::Still,
                false if other.is_bound => ContactKind::Moving,
                false => ContactKind::Yielding,
            });
        }
        avoidance
    }
}
