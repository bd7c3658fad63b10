//! One body in a crowd, and who gives way to whom.

use crate::geometry::{Form, Interval, Vec2, Vec3, Volume, from_above};

/// Bodies with a gap of under this many metres between them are touching.
const TOUCH: f64 = 0.12;
/// How much of the avoiding is done by the more important of two moving bodies.
const IMPORTANT_SHARE: f64 = 0.05;
/// A body must be this urgent before one at rest makes way for it.
const PUSHY: f64 = 0.9;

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
    /// Seconds until it stops, or else any large number.
    pub time_left: f64,
    /// Where its route ends, or where its last one did.
    pub claim: Option<Vec3>,
    /// Whether it has a move.
    pub is_bound: bool,
}

/// The agents that touch one. Each outranks those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Company {
    #[default]
    None,
    /// They are all going nowhere.
    Still,
    Moving,
    /// One has settled, having been bound for the same place.
    Settled,
    /// One stands where it is bound for.
    OnTheGoal,
}

/// What a crowd did to one member in a step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Jostle {
    pub velocity: Vec2,
    pub company: Company,
    /// Whether any agent is near enough to have turned it aside.
    pub is_among_agents: bool,
    /// Whether it touches one that is in the way of its new velocity.
    pub is_pressing: bool,
}

impl Member {
    /// The disc that an obstacle looks like from `seen_from`: it has the same nearest point.
    pub(super) fn stand_in(volume: &Volume, velocity: Vec3, seen_from: Vec2) -> Self {
        let (half, from) = (volume.half_size(), volume.own(seen_from));
        let radius = half.min_element();
        let core = from.clamp(radius - half, half - radius);
        let nearest = from.clamp(-half, half);
        let outward = (from - nearest).try_normalize().filter(|_| volume.form == Form::Box);
        let velocity = from_above(velocity);
        Self {
            order: None,
            role: Role::Fixed,
            at: volume.center()
                + volume.turn.rotate(outward.map_or(core, |outward| nearest - outward * radius)),
            heights: volume.bounds.heights(),
            radius,
            velocity,
            wanted: velocity,
            top_speed: 0.0,
            acceleration: 0.0,
            priority: 0,
            urgency: 0.0,
            time_left: 0.0,
            claim: None,
            is_bound: false,
        }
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

    pub(super) fn shares_claim(&self, other: &Self) -> bool {
        self.claim
            .zip(other.claim)
            .is_some_and(|(own, theirs)| own.distance(theirs) < 0.8 * (self.radius + other.radius))
    }

    /// Whether one at rest has to make way for it.
    fn may_push(&self, resting: &Self) -> bool {
        self.urgency >= PUSHY
            && self.priority <= resting.priority
            && !self.is_kept_out_by(resting)
            && !self.shares_claim(resting)
    }

    /// How much of the work of keeping apart from another falls to it, from 0 to 1.
    pub(super) fn share(&self, other: &Self) -> f64 {
        match (self.role, other.role) {
            (Role::Fixed, _) | (Role::Resting, Role::Resting) => 0.0,
            (_, Role::Fixed) => 1.0,
            (Role::Moving, Role::Moving) => match self.priority.cmp(&other.priority) {
                std::cmp::Ordering::Less => IMPORTANT_SHARE,
                std::cmp::Ordering::Equal => 0.5,
                std::cmp::Ordering::Greater => 1.0 - IMPORTANT_SHARE,
            },
            (Role::Moving, Role::Resting) if !self.may_push(other) => 1.0,
            (Role::Moving, _) => 0.2,
            (_, Role::Moving) => 1.0 - other.share(self),
            _ => 0.5,
        }
    }

    pub(super) fn jostle<'a>(&self, velocity: Vec2, others: impl Iterator<Item = &'a Self>) -> Jostle {
        let mut jostle = Jostle { velocity, ..Jostle::default() };
        for other in others.filter(|other| other.order.is_some()) {
            jostle.is_among_agents = true;
            // Neighbours come nearest first.
            if self.gap(other) >= TOUCH {
                break;
            }
            jostle.is_pressing |= velocity.dot(other.at - self.at) > 0.0;
            jostle.company = jostle.company.max(match other.is_bound {
                _ if self.is_kept_out_by(other) => Company::OnTheGoal,
                false if self.shares_claim(other) => Company::Settled,
                false => Company::Still,
                true => Company::Moving,
            });
        }
        jostle
    }
}
