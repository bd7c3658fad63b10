//! Settles whether a body has right of way, and the velocity that it then wants.

use glam::Vec2;

use super::disc::Kinds;
use super::retreat::making_room;
use super::right_of_way::{self, REACH};
use super::skirt::{Course, skirt};
use super::{Member, Scene, Work, lanes, ring};

/// The share of its speed at which a body makes room for one that has to come out that way.
const MAKING_ROOM: f32 = 0.25;

/// Gives the member both.
#[inline]
pub(super) fn pick(member: &mut Member, work: &mut Work, scene: &Scene, dt: f32) {
    let (neighbours, discs) = (&work.neighbours, scene.grid.discs());
    // Mostly nobody near it pushes or yields.
    let is_at_stake = work.lander.is_some()
        || member.right_of_way.is_decided()
        || member.needs_room.is_some()
        || (neighbours.kinds.has(Kinds::CONTENDING)
            && neighbours
                .near_within(REACH)
                .any(|near| discs[near.place as usize].kinds.has(Kinds::CONTENDING)));
    let giving_way = is_at_stake.then(|| give_way(member, work, scene, dt)).flatten();
    if giving_way.is_some() || work.neighbours.is_heap {
        work.memory.veer = 0.0;
    } else if scene.turns.has(member) {
        work.memory.veer = lanes::veer(member, scene);
    }
    let may_turn = work.surroundings.ring.is_some() || work.neighbours.kinds.has(Kinds::STILL);
    if giving_way.is_none() && may_turn {
        member.wanted = go_round(member, work, scene);
    } else {
        member.wanted = giving_way.unwrap_or(lanes::veered(member.wanted, work.memory.veer));
        (work.memory.turn_sign, work.memory.ring_sign) = (None, None);
    }
}

/// Settles its right of way, and gives its velocity if it is to make room for another.
#[inline(never)]
fn give_way(member: &mut Member, work: &Work, scene: &Scene, dt: f32) -> Option<Vec2> {
    let near = work.neighbours.within(REACH, scene.bodies());
    let landing = work.lander.map(|lander| lander.push(member, scene));
    let right_of_way = right_of_way::decide(member, near.clone(), landing, scene, dt);
    member.right_of_way = right_of_way;
    let room = making_room(near).filter(|_| !member.is_passive());
    member.needs_room = room.or(right_of_way.barred_way());
    room.map(|way| way.normalize_or_zero() * MAKING_ROOM * member.top_speed).or(right_of_way.retreat())
}

/// The velocity of a body that may have to go round its quarry, or round something that stands.
#[inline(never)]
fn go_round(member: &Member, work: &mut Work, scene: &Scene) -> Vec2 {
    let Work { surroundings, memory, neighbours, .. } = work;
    let Some(trip) = member.trip() else {
        (memory.turn_sign, memory.ring_sign) = (None, None);
        return member.wanted;
    };
    let place = surroundings.ring.and_then(|ring| ring::free_place(member, &ring, memory.ring_sign, scene));
    let passes_rivals = memory.has_place_in_ring();
    memory.ring_sign = place.as_ref().map(|place| place.turn_sign);
    let course = match place {
        Some(place) => Course {
            velocity: place.way * member.wanted.length(),
            distance: place.distance,
            turn_sign: memory.turn_sign.or(Some(place.turn_sign)),
            passes_rivals,
        },
        None => Course {
            velocity: lanes::veered(member.wanted, memory.veer),
            distance: trip.leg,
            turn_sign: memory.turn_sign,
            passes_rivals,
        },
    };
    let velocity;
    (velocity, memory.turn_sign) = skirt(member, trip, course, neighbours, scene);
    velocity
}
