//! One body in a crowd, as the others find it.

use glam::Vec2;

use super::disc::PASSIVE;
use super::right_of_way::RightOfWay;
use super::units::{Feet, Heights};
use crate::base::stored::stored;

/// Bodies with a gap of under this many metres between them are touching.
pub(super) const TOUCH: f32 = 0.12;
/// A body that is slower than this, in metres a second, stands still. A game's physics may never report zero.
const STANDING: f32 = 0.05;
/// A body is on a point that is within this share of the radii of it and of the one that wants to be there.
const COVERING: f32 = 0.8;
/// A body that is this urgent goes straight at one that can be asked to make way.
const IMPATIENT_URGENCY: f32 = 0.5;
/// So does one that is this near to giving up.
const IMPATIENT_PROGRESS: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    /// That of its agent. It names the body from step to step, and breaks ties.
    pub slot: u32,
    pub role: Role,
    pub at: Vec2,
    pub heights: Heights,
    pub radius: f32,
    pub velocity: Vec2,
    pub wanted: Vec2,
    pub top_speed: f32,
    /// A lower number is more important.
    pub priority: u8,
    /// Where its route ends, or where its last one did.
    pub goal: Option<Feet>,
    /// No wall is nearer than this many metres.
    pub clearance: f32,
    /// That of its [`Memory`].
    pub right_of_way: RightOfWay,
    /// That of its [`Memory`].
    pub needs_room: Option<Vec2>,
}

#[derive(Clone, Copy, Debug)]
// A tag of its own is quicker to read than one that is packed into a field.
#[repr(u8)]
pub(crate) enum Role {
    Travelling(Trip),
    /// It has no move, but can be asked to make way.
    Resting,
    /// It has made way by this many metres, and wants to go back.
    Displaced(f32),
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
    pub leg: f32,
    /// That corner, if it is to stop there.
    pub stop: Option<Vec2>,
    /// The metres over which it may leave its route: before it turns back, starts a link or stops.
    pub free_walk: f32,
    /// From 0 to 1: how long it has been held back.
    pub urgency: f32,
    /// From 0 to 1: how near it is to giving up.
    pub give_up_progress: f32,
    /// Whether several others that are on their way are near it, and one at rest. To go round that one would take it
    /// into them.
    pub is_in_a_throng: bool,
    /// Whether it is to try no more to go round obstacles.
    pub detour_failed: bool,
}

impl Trip {
    /// Whether it still keeps clear of a body that could be asked to make way.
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
    /// The way in which others have to let it out. This is shorter each time that the need has been passed on.
    pub needs_room: Option<Vec2>,
    /// The tangent of the angle by which it turns from the traffic ahead.
    pub(super) veer: f32,
    /// The sign of the turn by which it is going round bodies that stand.
    pub(super) turn_sign: Option<f32>,
    /// The way round its quarry to a free place, if there is one.
    pub(super) ring_sign: Option<f32>,
    /// What it adds to its velocity to miss its neighbours.
    pub(super) sidestep: Vec2,
}

stored! { struct Memory { velocity, right_of_way, needs_room, veer, turn_sign, ring_sign, sidestep } }

impl Memory {
    pub fn turn_sign(&self) -> Option<f32> {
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

    pub(super) fn gap(&self, other: &Self) -> f32 {
        self.at.distance(other.at) - self.radius - other.radius
    }

    /// Whether its route ends, or it is to stop, within so many metres.
    #[inline]
    pub(super) fn ends_within(&self, reach: f32) -> bool {
        self.goal.is_some_and(|goal| goal.at.distance_squared(self.at) < reach * reach)
            || self.trip().is_some_and(|trip| trip.stop.is_some() && trip.leg < reach)
    }

    /// Whether another agent stands so near the end of its route that it cannot get there.
    #[inline]
    pub(super) fn is_kept_out_by(&self, other: &Self) -> bool {
        let reach = COVERING * (self.radius + other.radius);
        let is_on = |goal: Feet| {
            other.at.distance_squared(goal.at) < reach * reach
                && (other.heights.low - 1.0..=other.heights.high + 1.0).contains(&goal.height)
        };
        self.goal.is_some_and(is_on) && other.is_agent()
    }

    /// Whether it keeps another out, and has the right to: it has no move, and is where it meant to be.
    pub(super) fn holds_goal_of(&self, other: &Self) -> bool {
        let is_at_home = || self.goal.is_none_or(|goal| goal.at.distance(self.at) <= TOUCH);
        !self.has_move() && other.is_kept_out_by(self) && (self.is_fixed() || is_at_home())
    }

    /// Whether it is after the same spot as another.
    pub(super) fn shares_goal(&self, other: &Self) -> bool {
        let reach = COVERING * (self.radius + other.radius);
        self.goal.zip(other.goal).is_some_and(|(own, theirs)| own.is_within(reach, theirs))
    }

    /// Of two bodies, the one with the greater number does more to keep them apart. It is a whole number.
    #[inline]
    pub(super) fn precedence(&self) -> f32 {
        let gives_way = self.trip().is_none() || self.right_of_way.is_yielding();
        if self.is_passive() {
            PASSIVE
        } else {
            f32::from(u16::from_be_bytes([gives_way.into(), self.priority]))
        }
    }
}
