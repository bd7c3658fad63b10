//! Settles whether a body has right of way, and the velocity that it then wants.

use super::right_of_way::{self, REACH, RightOfWay};
use super::skirt::{Course, skirt};
use super::{Clock, Member, Memory, Scene, Trip, Work, lanes, ring};
use crate::geometry::Vec2;

/// `favoured` is the heading that has right of way.
pub(super) fn pick(
    member: &Member,
    work: &mut Work,
    scene: &Scene,
    (clock, favoured): (Clock, Vec2),
    dt: f64,
) {
    if member.is_fixed() {
        return work.memory = Memory::default();
    }
    let is_at_stake = work.lander.is_some()
        || right_of_way::is_at_stake(member, work.neighbours.within(REACH, scene.members));
    let giving_way = is_at_stake.then(|| give_way(member, work, scene, favoured, dt)).flatten();
    if let (None, Some(trip)) = (giving_way, member.trip()) {
        return travel(member, trip, work, scene, clock);
    }
    work.velocity = giving_way.unwrap_or(member.wanted);
    (work.memory.veer, work.memory.turn_sign, work.memory.ring_sign) = (0.0, None, None);
}

/// Settles its right of way, and gives its velocity if it is to make room for another.
#[inline(never)]
fn give_way(member: &Member, work: &mut Work, scene: &Scene, favoured: Vec2, dt: f64) -> Option<Vec2> {
    let near = work.neighbours.within(REACH, scene.members);
    let landing = work.lander.map(|lander| lander.push(member, scene.members, favoured));
    let right_of_way = right_of_way::decide(member, near.clone(), landing, scene, favoured, dt);
    let room = right_of_way::making_room(member, near).filter(|_| !member.is_passive());
    work.memory.right_of_way = room.map_or(right_of_way, |velocity| right_of_way.making_room(velocity));
    room.or(if let RightOfWay::Yields(it) = right_of_way { Some(it.way * it.speed) } else { None })
}

/// The way of a body that makes room for nobody.
fn travel(member: &Member, trip: &Trip, work: &mut Work, scene: &Scene, clock: Clock) {
    let Work { surroundings, memory, neighbours, .. } = work;
    if clock.is_turn_to_look(member.slot) {
        memory.veer = surroundings.lookout.map_or(0.0, |lookout| lanes::veer(member, &lookout, scene));
    }
    let place = surroundings.ring.and_then(|ring| ring::free_place(member, &ring, memory.ring_sign, scene));
    let had_place = memory.has_place_in_ring();
    memory.ring_sign = place.as_ref().map(|place| place.turn_sign);
    let course = match place {
        Some(place) => Course {
            velocity: place.way * member.wanted.length(),
            distance: place.distance,
            turn_sign: memory.turn_sign.or(Some(place.turn_sign)),
            passes_rivals: had_place,
        },
        None => Course {
            velocity: lanes::veered(member.wanted, memory.veer),
            distance: trip.leg,
            turn_sign: memory.turn_sign,
            passes_rivals: had_place,
        },
    };
    let others = neighbours.all(scene.members).map(|other| other.member);
    (work.velocity, memory.turn_sign) = skirt(member, trip, course, scene, others);
}
