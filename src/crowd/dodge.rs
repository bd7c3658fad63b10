//! From the velocity that a body wants to one that it can have.

use glam::Vec2;

use super::limit::best;
use super::member::TOUCH;
use super::sidestep::sidestep;
use super::{Bodies, Member, Neighbour, Surroundings, Trip, Work};

/// Within a gap of this many metres, a body is close to another.
const CLOSE: f32 = 0.6;
/// Then it takes at least this many seconds to get to its speed, or it would twitch.
const GATHERING_TIME: f32 = 0.3;
/// The share of its acceleration that it counts on in braking for another.
const BRAKING: f32 = 0.75;

/// Adds a sidestep to a member's velocity, and keeps that within its speed, its acceleration and its walls.
#[inline]
pub(super) fn dodge(member: &Member, work: &mut Work, bodies: Bodies, dt: f32) {
    let Work { memory, neighbours, .. } = work;
    let steps_aside = !member.is_passive() && !member.right_of_way.is_yielding() && !neighbours.is_heap;
    memory.sidestep =
        if steps_aside { sidestep(member, neighbours, memory.sidestep, bodies, dt) } else { Vec2::ZERO };
    let velocity = if memory.sidestep == Vec2::ZERO {
        member.wanted
    } else {
        (member.wanted + memory.sidestep).clamp_length_max(member.top_speed)
    };
    let mut velocity = best(velocity, member.top_speed, &work.limits).unwrap_or_default();
    let Surroundings { acceleration, is_carried, .. } = work.surroundings;
    if acceleration * GATHERING_TIME > member.top_speed && !member.is_passive() && neighbours.nearest < CLOSE
    {
        velocity = steadied(member, memory.velocity, velocity, neighbours.nearest < TOUCH, dt);
    }
    if is_carried {
        velocity = member.velocity.move_towards(velocity, acceleration * dt);
    } else if acceleration.is_finite() && !member.is_passive() {
        velocity = neighbours.all(bodies).fold(velocity, |it, other| braked_for(it, &other, acceleration));
    }
    work.velocity = velocity;
}

/// Unless it is in a jam and far from its goal, it may still brake at once, since its route counts on that.
fn steadied(member: &Member, last: Vec2, velocity: Vec2, is_touched: bool, dt: f32) -> Vec2 {
    let is_stopping = |trip: &Trip| trip.stop.is_some() && trip.leg < member.top_speed * GATHERING_TIME;
    let from = match is_touched && !member.trip().is_none_or(is_stopping) {
        true => last,
        false => last * (velocity.dot(last) / last.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0),
    };
    from.move_towards(velocity, member.top_speed * dt / GATHERING_TIME)
}

/// A body that the game moves cannot be stopped at once, so it closes on another no faster than it can brake.
fn braked_for(velocity: Vec2, other: &Neighbour, acceleration: f32) -> Vec2 {
    let way = other.way;
    let closing = (2.0 * BRAKING * acceleration * other.gap.max(0.0)).sqrt();
    velocity - way * (velocity.dot(way) - other.velocity.dot(way).max(0.0) - closing).max(0.0)
}
