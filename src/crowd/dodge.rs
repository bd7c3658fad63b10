//! Steps a body aside from the neighbours that it is on course to hit, the harder the sooner that would be.
//!
//! It never only slows, since bodies that brake for each other pile up into a jam. Two that meet exactly head on
//! both step the same way, so no symmetry can lock them.

use super::limit::best;
use super::{Member, Role};
use crate::geometry::Vec2;

/// How many seconds ahead a collision is heeded.
const HORIZON: f64 = 1.25;
/// Seconds that are added to the time of each collision, to bound the push.
const TIME_OFFSET: f64 = 0.04;
/// The push of a collision that is halfway to the horizon, as a share of the speeds that are involved.
const PUSH: f64 = 0.45;
/// The share of that which goes forward when two meet head on, so that they slip past each other sooner.
const SLIP: f64 = 0.3;
/// The gap, in metres, that a body tries to leave.
const SEPARATION: f64 = 0.6;
/// How hard it tries, as a share of its speed.
const SEPARATION_PUSH: f64 = 0.25;
/// Seconds that a sidestep takes to build up or to die away.
const SETTLING: f64 = 0.3;
/// The least sidestep, as a share of the wanted speed.
const LEAST_SIDESTEP: f64 = 0.01;
/// The greatest.
const MOST_SIDESTEP: f64 = 1.25;

/// A member's velocity, within its speed and its walls, and the sidestep that is in it.
pub(super) fn dodge<'a>(member: &Member, others: impl Iterator<Item = &'a Member>, dt: f64) -> (Vec2, Vec2) {
    if matches!(member.role, Role::Resting | Role::Fixed) || member.shove.is_some() {
        return (member.wanted, Vec2::ZERO);
    }
    let sidestep = sidestep(member, others, dt);
    let velocity = if sidestep == Vec2::ZERO {
        member.wanted
    } else {
        (member.wanted + sidestep).clamp_length_max(member.top_speed)
    };
    (best(velocity, member.top_speed, member.walls.iter()), sidestep)
}

fn sidestep<'a>(member: &Member, others: impl Iterator<Item = &'a Member>, dt: f64) -> Vec2 {
    let horizon = member.stop.map_or(HORIZON, |_| (member.leg / member.top_speed).min(HORIZON));
    let push: Vec2 = others
        .filter(|other| !member.is_bound_for(other))
        .map(|other| {
            (evade(member, other, horizon) + elbow(member, other, horizon)) * (2.0 * member.share(other))
        })
        .sum();
    let (sidestep, speed) =
        (member.evasion.sidestep.lerp(push, (dt / SETTLING).min(1.0)), member.wanted.length());
    if push == Vec2::ZERO && sidestep.length() < LEAST_SIDESTEP * speed {
        return Vec2::ZERO;
    }
    sidestep.clamp_length_max(MOST_SIDESTEP * speed)
}

/// The push across the way in which two bodies close, if they would touch within `horizon` seconds.
fn evade(member: &Member, other: &Member, horizon: f64) -> Vec2 {
    // Halfway to the wanted velocity, so that bodies that stand still can tell that they will collide.
    let closing = (member.velocity + member.wanted - other.velocity - other.wanted) / 2.0;
    let (offset, reach) = (other.at - member.at, member.radius + other.radius);
    let (ahead, aside) = (closing.dot(offset), closing.perp_dot(offset));
    if ahead <= 0.0 || aside * aside >= reach * reach * closing.length_squared() {
        return Vec2::ZERO;
    }
    let (way, speed) = closing.normalize_and_length();
    // From 0 for a meeting that is head on, to 1 for a graze.
    let graze = (aside.abs() / (speed * reach)).min(1.0);
    let time = (ahead / speed - reach * (1.0 - graze * graze).sqrt()).max(0.0) / speed;
    let side = if aside > 1e-9 { -way.perp() } else { way.perp() };
    let strength = PUSH * (member.top_speed + speed) * (horizon - time).max(0.0) / (time + TIME_OFFSET);
    (side * (1.0 - graze / 2.0) + way * (SLIP * (1.0 - graze))) * strength
}

/// The push away from a body that is close, whichever way the two are going. It fades as `horizon` closes in,
/// so that it keeps none from its goal.
fn elbow(member: &Member, other: &Member, horizon: f64) -> Vec2 {
    let room = member.radius + other.radius + SEPARATION;
    if other.is_standing() || member.at.distance_squared(other.at) >= room * room {
        return Vec2::ZERO;
    }
    let strength = SEPARATION_PUSH * member.top_speed * horizon / HORIZON;
    member.way_to(other) * ((member.gap(other) / SEPARATION - 1.0) * strength)
}
