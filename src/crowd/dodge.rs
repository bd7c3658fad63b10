//! Steps a body aside from the neighbours that it is on course to hit, the harder the sooner that would be.
//!
//! It never only slows, since bodies that brake for each other pile up into a jam. Two that meet exactly head on
//! both step the same way, so no symmetry can lock them. The strengths were found by a search on dense crowds.

use super::limit::best;
use super::member::TOUCH;
use super::{Member, Neighbour, Surroundings, Trip, Work};
use crate::geometry::Vec2;

/// How many seconds ahead a collision is heeded.
const HORIZON: f64 = 0.7;
/// Seconds that are added to the time of each collision, to bound the push.
const TIME_OFFSET: f64 = 0.02;
/// The push of a collision that is halfway to the horizon, as a share of the speeds that are involved.
const PUSH: f64 = 1.8;
/// The share of that which goes forward when two meet head on, so that they slip past each other sooner.
const SLIP: f64 = 0.26;
/// The share of it that is left for a graze.
const GRAZING: f64 = 0.3;
/// The share for a body that stands, which has been allowed for in picking the way.
const STANDING: f64 = 0.25;
/// Two that would pass within this share of their radii are on course to collide.
const BERTH: f64 = 1.05;
/// The same in a throng, where contacts see to the rest.
const CORE: f64 = 0.88;
/// How far a body foresees its own velocity turning to the one that it wants. So bodies that stand still can tell
/// that they will collide.
const OWN_FORESIGHT: f64 = 0.4;
/// The same for another's.
const FORESIGHT: f64 = 0.3;
/// The gap, in metres, that a body tries to leave.
const SEPARATION: f64 = 0.6;
/// How hard it tries, as a share of its speed.
const SEPARATION_PUSH: f64 = 0.15;
/// The share of its velocity past each moving neighbour that it adds in a throng, so that it is not carried along.
const PERSISTENCE: f64 = 0.15;
/// Seconds that a sidestep takes to build up or to die away.
const SETTLING: f64 = 0.05;
/// The least sidestep, as a share of the wanted speed.
const LEAST_SIDESTEP: f64 = 0.01;
/// The greatest.
const MOST_SIDESTEP: f64 = 1.5;
/// Within a gap of this many metres, a body is close to another.
const CLOSE: f64 = 0.6;
/// Then it takes at least this many seconds to get to its speed, or it would twitch.
const GATHERING_TIME: f64 = 0.3;
/// The share of its acceleration that it counts on in braking for another.
const BRAKING: f64 = 0.75;

/// Adds a sidestep to a member's velocity, and keeps that within its speed, its acceleration and its walls.
pub(super) fn dodge(member: &Member, work: &mut Work, members: &[Member], dt: f64) {
    if member.is_fixed() {
        return;
    }
    let steps_aside = !member.is_passive() && !member.right_of_way.is_yielding();
    work.memory.sidestep = if steps_aside { sidestep(member, work, members, dt) } else { Vec2::ZERO };
    let velocity = if work.memory.sidestep == Vec2::ZERO {
        member.wanted
    } else {
        (member.wanted + work.memory.sidestep).clamp_length_max(member.top_speed)
    };
    let mut velocity = best(velocity, member.top_speed, work.limits.iter());
    let Surroundings { acceleration, is_carried, .. } = work.surroundings;
    if acceleration * GATHERING_TIME > member.top_speed
        && !member.is_passive()
        && work.neighbours.is_any_within(CLOSE)
    {
        velocity = steadied(member, work.memory.velocity, velocity, work.neighbours.is_any_within(TOUCH), dt);
    }
    if is_carried {
        velocity = move_towards(member.velocity, velocity, acceleration * dt);
    } else if acceleration.is_finite() && !member.is_passive() {
        velocity =
            work.neighbours.all(members).fold(velocity, |it, other| braked_for(it, &other, acceleration));
    }
    work.velocity = velocity;
}

/// Unless it is in a jam and far from its goal, it may still brake at once, since its route counts on that.
fn steadied(member: &Member, last: Vec2, velocity: Vec2, is_touched: bool, dt: f64) -> Vec2 {
    let is_stopping = |trip: &Trip| trip.stop.is_some() && trip.leg < member.top_speed * GATHERING_TIME;
    let from = match is_touched && !member.trip().is_none_or(is_stopping) {
        true => last,
        false => last * (velocity.dot(last) / last.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0),
    };
    move_towards(from, velocity, member.top_speed * dt / GATHERING_TIME)
}

/// A body that the game moves cannot be stopped at once, so it closes on another no faster than it can brake.
fn braked_for(velocity: Vec2, other: &Neighbour, acceleration: f64) -> Vec2 {
    let way = other.way;
    let closing = (2.0 * BRAKING * acceleration * other.gap.max(0.0)).sqrt();
    velocity - way * (velocity.dot(way) - other.velocity.dot(way).max(0.0) - closing).max(0.0)
}

fn move_towards(from: Vec2, to: Vec2, step: f64) -> Vec2 {
    if from.distance_squared(to) <= step * step { to } else { from + (to - from).normalize() * step }
}

fn sidestep(member: &Member, work: &Work, members: &[Member], dt: f64) -> Vec2 {
    let stopping = member.trip().filter(|trip| trip.stop.is_some());
    let horizon = stopping.map_or(HORIZON, |trip| (trip.leg / member.top_speed).min(HORIZON));
    // All but the evasion fades as the horizon closes in, so that it keeps none from its goal.
    let (fading, crowding) = (horizon / HORIZON, work.neighbours.crowding());
    let (berth, persistence) = (BERTH + (CORE - BERTH) * crowding, PERSISTENCE * fading * crowding);
    let foreseen = member.velocity.lerp(member.wanted, OWN_FORESIGHT);
    let (is_patient, mut push) = (member.trip().is_none_or(Trip::is_patient), Vec2::ZERO);
    for other in work.neighbours.all(members) {
        if member.is_bound_for(&other) || !(is_patient || other.is_fixed() || other.has_move()) {
            continue;
        }
        let reach = (member.radius + other.radius) * if other.is_agent() { berth } else { 1.0 };
        let closing = foreseen - other.velocity.lerp(other.wanted, FORESIGHT);
        let mut apart = evade(member, other.at - member.at, closing, reach, horizon);
        if other.is_standing() {
            apart *= STANDING;
        } else if other.gap < SEPARATION {
            apart +=
                other.way * ((other.gap / SEPARATION - 1.0) * SEPARATION_PUSH * member.top_speed * fading);
        }
        if member.priority < other.priority {
            // A collision that is near pushes so hard that even a small share of it would be a whole sidestep.
            apart = apart.clamp_length_max(MOST_SIDESTEP * member.top_speed);
        }
        if apart != Vec2::ZERO {
            push += apart * (2.0 * member.share(&other));
        }
        if other.trip().is_some() {
            push += (member.velocity - other.velocity) * persistence;
        }
    }
    let (sidestep, speed) =
        (work.memory.sidestep.lerp(push, (dt / SETTLING).min(1.0)), member.wanted.length());
    if push == Vec2::ZERO && sidestep.length() < LEAST_SIDESTEP * speed {
        return Vec2::ZERO;
    }
    sidestep.clamp_length_max(MOST_SIDESTEP * speed)
}

/// The push across the way in which a member closes on a body at `offset`, if they would come within `reach` of
/// each other in `horizon` seconds.
#[inline]
fn evade(member: &Member, offset: Vec2, closing: Vec2, reach: f64, horizon: f64) -> Vec2 {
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
    (side * (1.0 - graze * (1.0 - GRAZING)) + way * (SLIP * (1.0 - graze))) * strength
}
