//! One body in a crowd, as the others find it.

use super::right_of_way::RightOfWay;
use crate::base::stored::stored;
use crate::geometry::{Interval, Vec2, Vec3, from_above};

/// Bodies with a gap of under this many metres between them are touching.
pub(super) const TOUCH: f64 = 0.12;
/// A body that is slower than this, in metres a second, stands still. A game's physics may never report zero.
const STANDING: f64 = 0.05;
/// How much of the avoiding is done by the more important of two moving bodies.
const IMPORTANT_SHARE: f64 = 0.05;
/// A body is on a point that is within this share of the radii of it and of the one that wants to be there.
const COVERING: f64 = 0.8;
/// A body that is this urgent goes straight at one that can be asked to make way.
const IMPATIENT_URGENCY: f64 = 0.5;
/// So does one that is this near to giving up.
const IMPATIENT_PROGRESS: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    /// That of its agent. It names the body from step to step, and breaks ties.
    pub slot: u32,
    pub role: Role,
    pub at: Vec2,
    pub heights: Interval,
    pub radius: f64,
    pub velocity: Vec2,
    pub wanted: Vec2,
    pub top_speed: f64,
    /// A lower number is more important.
    pub priority: u32,
    /// Where its route ends, or where its last one did.
    pub goal: Option<Vec3>,
    /// No wall is nearer than this many metres.
    pub clearance: f64,
    /// That of its [`Memory`].
    pub right_of_way: RightOfWay,
}

#[derive(Clone, Copy, Debug)]
// A tag of its own is quicker to read than one that is packed into a field.
#[repr(u8)]
pub(crate) enum Role {
    Travelling(Trip),
    /// It has no move, but can be asked to make way.
    Resting,
    /// It has made way by this many metres, and wants to go back.
    Displaced(f64),
    /// It keeps its velocity, whatever the others do.
    Fixed {
        has_move: bool,
    },
    /// It stands in for an obstacle, and only one agent is near it.
    Obstacle {
        covers_goal: bool,
        /// If it is a box that lies across the agent's way: the ways past it, on each side.
        ways_past: Option<[Vec2; 2]>,
    },
}

/// How a body's move is going.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trip {
    /// The metres to the next corner of its route.
    pub leg: f64,
    /// That corner, if it is to stop there.
    pub stop: Option<Vec2>,
    /// From 0 to 1: how long it has been held back.
    pub urgency: f64,
    /// From 0 to 1: how near it is to giving up.
    pub give_up_progress: f64,
    /// Whether it is to try no more to go round obstacles.
    pub detour_failed: bool,
}

impl Trip {
    /// Whether it still goes round a body that could be asked to make way.
    pub(super) fn is_patient(&self) -> bool {
        self.urgency < IMPATIENT_URGENCY && self.give_up_progress < IMPATIENT_PROGRESS
    }
}

/// What the crowd has settled for a body, and starts from in the next step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memory {
    /// The velocity that it was given.
    pub velocity: Vec2,
    pub right_of_way: RightOfWay,
    /// The tangent of the angle by which it turns from oncoming traffic.
    pub(super) veer: f64,
    /// The sign of the turn by which it is going round bodies that stand.
    pub(super) turn_sign: Option<f64>,
    /// The way round its quarry to a free place, if there is one.
    pub(super) ring_sign: Option<f64>,
    /// What it adds to its velocity to miss its neighbours.
    pub(super) sidestep: Vec2,
}

stored! { struct Memory { velocity, right_of_way, veer, turn_sign, ring_sign, sidestep } }

impl Memory {
    pub fn turn_sign(&self) -> Option<f64> {
        self.turn_sign
    }

    pub fn has_place_in_ring(&self) -> bool {
        self.ring_sign.is_some()
    }

    pub fn is_yielding(&self) -> bool {
        self.right_of_way.is_yielding()
    }

    pub fn has_waived(&self) -> bool {
        self.right_of_way.is_waived()
    }

    /// What still holds when the body's move begins or ends.
    pub fn between_moves(&self) -> Self {
        let right_of_way = if self.is_yielding() { self.right_of_way } else { RightOfWay::Undecided };
        Self { velocity: self.velocity, right_of_way, ..Self::default() }
    }
}

impl Member {
    pub(super) fn trip(&self) -> Option<&Trip> {
        if let Role::Travelling(trip) = &self.role { Some(trip) } else { None }
    }

    pub(super) fn has_move(&self) -> bool {
        matches!(self.role, Role::Travelling(_) | Role::Fixed { has_move: true })
    }

    pub(super) fn is_agent(&self) -> bool {
        !matches!(self.role, Role::Obstacle { .. })
    }

    pub(super) fn is_fixed(&self) -> bool {
        matches!(self.role, Role::Fixed { .. } | Role::Obstacle { .. })
    }

    /// Whether it does nothing, in this step, to keep clear of others.
    pub(super) fn is_passive(&self) -> bool {
        self.is_fixed() || (matches!(self.role, Role::Resting) && !self.right_of_way.is_yielding())
    }

    pub(super) fn is_standing(&self) -> bool {
        self.is_passive() && self.wanted.length_squared() < STANDING * STANDING
    }

    /// Whether it is to go straight up to another, since to avoid that one would be to circle it for ever.
    #[inline(always)]
    pub(super) fn is_bound_for(&self, other: &Self) -> bool {
        let is_beside = |stop: Vec2| {
            stop.distance(other.at) < self.radius + other.radius + TOUCH && self.is_on_side_of(other.at, stop)
        };
        let is_in_vain = |trip: &Trip| match other.role {
            Role::Obstacle { covers_goal, .. } => covers_goal || trip.detour_failed,
            _ => false,
        };
        self.is_kept_out_by(other)
            || (other.is_standing()
                && self.trip().is_some_and(|trip| is_in_vain(trip) || trip.stop.is_some_and(is_beside)))
    }

    /// Whether it is on the same side of `middle` as a point is.
    pub(super) fn is_on_side_of(&self, middle: Vec2, point: Vec2) -> bool {
        (point - middle).dot(self.at - middle) > 0.0
    }

    pub(super) fn gap(&self, other: &Self) -> f64 {
        self.at.distance(other.at) - self.radius - other.radius
    }

    /// The unit vector towards another that is on the same spot. Their slots decide it.
    #[cold]
    pub(super) fn parting_way(&self, other: &Self) -> Vec2 {
        let (sine, cosine) = libm::sincos(2.4 * f64::from(self.slot + other.slot));
        Vec2::new(cosine, sine) * if self.slot < other.slot { 1.0 } else { -1.0 }
    }

    /// Whether another agent stands so near the end of its route that it cannot get there.
    #[inline]
    pub(super) fn is_kept_out_by(&self, other: &Self) -> bool {
        let reach = COVERING * (self.radius + other.radius);
        let is_on = |goal: Vec3| {
            other.at.distance_squared(from_above(goal)) < reach * reach
                && other.heights.grow(1.0).contains(goal.y)
        };
        self.goal.is_some_and(is_on) && other.is_agent()
    }

    /// Whether it keeps another out, and has the right to: it has no move, and is where it meant to be.
    pub(super) fn holds_goal_of(&self, other: &Self) -> bool {
        let is_at_home = || self.goal.is_none_or(|goal| from_above(goal).distance(self.at) <= TOUCH);
        !self.has_move() && other.is_kept_out_by(self) && (self.is_fixed() || is_at_home())
    }

    /// Whether it is after the same spot as another.
    pub(super) fn shares_goal(&self, other: &Self) -> bool {
        let reach = COVERING * (self.radius + other.radius);
        self.goal.zip(other.goal).is_some_and(|(own, theirs)| own.distance_squared(theirs) < reach * reach)
    }

    /// How much of the work of keeping apart from another falls to it, from 0 to 1.
    #[inline]
    pub(super) fn share(&self, other: &Self) -> f64 {
        // The lesser is the more important.
        let standing = |it: &Self| (it.trip().is_none() || it.right_of_way.is_yielding(), it.priority);
        match standing(self).cmp(&standing(other)) {
            _ if self.is_passive() => 0.0,
            _ if other.is_passive() => 1.0,
            std::cmp::Ordering::Less => IMPORTANT_SHARE,
            std::cmp::Ordering::Equal => 0.5,
            std::cmp::Ordering::Greater => 1.0 - IMPORTANT_SHARE,
        }
    }
}
