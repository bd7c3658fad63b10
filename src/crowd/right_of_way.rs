//! Unlocks jams. A body that has been held back for long shoves; one that it outranks backs away, and passes
//! the shove on to those behind.
//!
//! Among equals, rank goes by heading, so that a whole stream has right of way at once. The favoured heading
//! turns slowly, like traffic lights, so every stream gets its turn.

use super::{Member, Role};
use crate::geometry::{Vec2, from_above};

/// Seconds in which the heading that has priority rotates once.
const ROTATION_TIME: f64 = 60.0;
/// Its first angle, in radians, which is along no likely wall.
const FIRST_ANGLE: f64 = 0.4;
/// A shove is felt across a gap of this many metres.
pub(super) const REACH: f64 = 0.2;
/// How urgent a body must be before it shoves.
const PUSHY: f64 = 0.9;
/// The cosine past which one direction counts as going along another.
const ALONG: f64 = 0.3;
/// The share of its speed at which a body backs away.
const RETREAT: f64 = 0.5;

/// The rank of a body at rest. Headings rank from -1 to 1.
const RESTING_RANK: f64 = -3.0;
/// What it gains for each metre that it has been pushed, so that no stream sweeps it away.
const RANK_PER_METRE: f64 = 2.0;
/// The most that it ranks.
const HIGHEST_RESTING_RANK: f64 = 2.0;
/// What a body gains by the time that it would give up, which is enough to move any that is at rest.
const DESPAIR: f64 = 6.0;
/// The rank of a body that is about to get to a spot that another is on. A step of priority outranks all this.
const CLAIMANT: f64 = 3.0;
const PRIORITY: f64 = 10.0;
/// How far a shove must outrank a body.
const LEAST_LEAD: f64 = 0.1;
/// The rank that a shove loses each time that it is passed on.
const RANK_LOSS: f64 = 0.02;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shove {
    rank: f64,
    /// A unit vector.
    way: Vec2,
}

impl Shove {
    pub(super) fn velocity(self, member: &Member) -> Vec2 {
        self.way * member.top_speed * RETREAT
    }
}

pub(super) fn favoured_heading(clock: f64) -> Vec2 {
    let (sine, cosine) = libm::sincos(FIRST_ANGLE + std::f64::consts::TAU * clock / ROTATION_TIME);
    Vec2::new(cosine, sine)
}

fn rank(member: &Member, favoured: Vec2) -> f64 {
    let standing = match member.role {
        Role::Moving => member.wanted.normalize_or_zero().dot(favoured) + DESPAIR * member.give_up_progress,
        _ => (RESTING_RANK + RANK_PER_METRE * member.displacement).min(HIGHEST_RESTING_RANK),
    };
    standing - PRIORITY * f64::from(member.priority)
}

/// The shove that one body starts against another, if it may.
fn own_shove(pusher: &Member, pushed: &Member, favoured: Vec2) -> Option<Shove> {
    if pusher.urgency < PUSHY || pushed.holds_goal_of(pusher) {
        return None;
    }
    let rank = match pusher.claim.filter(|_| pusher.shares_claim(pushed)).map(from_above) {
        Some(spot)
            if (pusher.at.distance(spot)..pusher.radius + pushed.radius + REACH)
                .contains(&pushed.at.distance(spot)) =>
        {
            rank(pusher, Vec2::ZERO) + CLAIMANT
        }
        Some(_) => return None,
        None if pusher.is_kept_out_by(pushed) && !pushed.is_bound => rank(pusher, Vec2::ZERO) + CLAIMANT,
        None => rank(pusher, favoured),
    };
    Some(Shove { rank, way: pusher.wanted.try_normalize()? })
}

/// The shove that a member is to back away from and pass on, if any. `near` are those within reach of it.
pub(super) fn yielding<'a>(
    member: &Member,
    near: impl Iterator<Item = &'a Member>,
    favoured: Vec2,
) -> Option<Shove> {
    let (mut highest, mut away) = (f64::NEG_INFINITY, Vec2::ZERO);
    // One that has settled at a goal keeps its place from all who come after.
    for other in near.filter(|other| member.is_bound || !other.shares_claim(member)) {
        let Some(shove) = other.shove.or_else(|| own_shove(other, member, favoured)) else { continue };
        let way = other.way_to(member);
        // One at rest also yields to a body that is squeezing past its side.
        let least = if member.role == Role::Resting && other.shove.is_none() { 0.0 } else { ALONG };
        let is_in_the_way = shove.way.dot(way) > least && member.wanted.normalize_or_zero().dot(way) < ALONG;
        if is_in_the_way && shove.rank > rank(member, favoured) + LEAST_LEAD {
            highest = highest.max(shove.rank);
            // Aside as well as back, or it would be driven along for ever.
            away += way + way.reject_from_normalized(shove.way);
        }
    }
    away.try_normalize().map(|way| Shove { rank: highest - RANK_LOSS, way })
}
