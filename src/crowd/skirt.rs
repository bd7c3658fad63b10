//! Turns a body round agents and obstacles that stand still. Any with too little room between them count as one, since
//! to step aside from each in turn would lead it into the notch.

use glam::Vec2;

use super::disc::Kinds;
use super::neighbours::{MOST, Near, Neighbours};
use super::{Member, Neighbour, Role, Scene, Trip};

/// The gap, in metres, with which it passes.
const CLEARANCE: f32 = 0.06;
/// It does not try to pass between an agent and a wall with less than this share of the two radii to go by in.
const LEAST_ROOM: f32 = 0.95;
/// Lengths under this many metres are rounding.
const ROUNDING: f32 = 1e-5;

/// Where a body means to go.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub velocity: Vec2,
    /// How many metres it is to go that way.
    pub distance: f32,
    /// The side that it would rather pass on.
    pub turn_sign: Option<f32>,
    /// Whether it goes round those that have its own goal too.
    pub passes_rivals: bool,
}

/// A velocity turned as little as will clear the neighbours that stand, and the sign of that turn.
/// A body keeps to one side for as long as that leads past them, with no wall and no more than half a turn.
#[inline]
pub(super) fn skirt(
    member: &Member,
    trip: &Trip,
    course: Course,
    neighbours: &Neighbours,
    scene: &Scene,
) -> (Vec2, Option<f32>) {
    let bodies = scene.bodies();
    let is_still = |near: &&Near| bodies.discs[near.place as usize].kinds.has(Kinds::STILL);
    let still = neighbours.near().iter().filter(is_still).map(|near| near.of(bodies));
    let straight = course.velocity.normalize_or_zero();
    if still.clone().any(|other| is_in_the_way(member, &other, straight, course.distance)) {
        turn_past(member, trip, course, scene, still)
    } else {
        (course.velocity, None)
    }
}

#[inline(never)]
fn turn_past<'a>(
    member: &Member,
    trip: &Trip,
    course: Course,
    scene: &Scene,
    still: impl Iterator<Item = Neighbour<'a>> + Clone,
) -> (Vec2, Option<f32>) {
    let standing = still.filter(|other| {
        !member.is_bound_for(other)
            && if member.shares_goal(other) {
                course.passes_rivals
            } else {
                other.is_fixed() || (trip.is_patient() && !trip.is_in_a_throng)
            }
    });
    let in_the_way = |way: Vec2| {
        let all = standing.clone().filter(|other| is_in_the_way(member, other, way, course.distance));
        all.min_by(|a, b| a.gap.total_cmp(&b.gap)).map(|other| other.member)
    };
    let (straight, speed) = course.velocity.normalize_and_length();
    let Some(first) = in_the_way(straight).filter(|_| speed > 0.0) else { return (course.velocity, None) };
    let past = |turn_sign: f32| {
        let turn = |other: &'a Member| (other, way_past(member, other, turn_sign));
        let turns = std::iter::successors(Some(turn(first)), |&(_, way)| in_the_way(way).map(turn));
        let (last, way) =
            turns.take(MOST).take_while(|&(_, way)| turn_sign * straight.perp_dot(way) > 0.0).last()?;
        let beside = way * way.dot(last.at - member.at).max(2.0 * CLEARANCE);
        let room = straight.perp() * turn_sign * LEAST_ROOM * (member.radius + last.radius);
        let walls = scene.walls(member);
        let is_walled = walls.free_part(Vec2::ZERO, beside) < 1.0
            || (last.is_agent() && walls.free_part(last.at - member.at, room) < 1.0);
        (in_the_way(way).is_none() && !is_walled).then(|| (way * speed, Some(turn_sign)))
    };
    let liking = |&(way, _): &(Vec2, _)| way.dot(course.velocity + member.velocity);
    let nearer = || [-1.0, 1.0].into_iter().filter_map(past).max_by(|a, b| liking(a).total_cmp(&liking(b)));
    course.turn_sign.and_then(past).or_else(nearer).unwrap_or((course.velocity, None))
}

fn ways_past(other: &Member) -> Option<[Vec2; 2]> {
    if let Role::Obstacle { ways_past, .. } = other.role { ways_past } else { None }
}

/// Whether it would touch another on going one way for a distance.
fn is_in_the_way(member: &Member, other: &Member, way: Vec2, distance: f32) -> bool {
    let offset = other.at - member.at;
    if let Some(ways) = ways_past(other) {
        return way.dot(offset) > ways[usize::from(offset.perp_dot(way) > 0.0)].dot(offset) + ROUNDING;
    }
    let reach = (member.radius + other.radius + CLEARANCE / 2.0).min(0.999 * offset.length());
    let nearest = way * way.dot(offset).clamp(0.0, distance);
    nearest.distance_squared(offset) < reach * reach
}

/// The way that just clears another, on one side.
fn way_past(member: &Member, other: &Member, turn_sign: f32) -> Vec2 {
    let round_it = || tangent(other.at - member.at, member.radius + other.radius, turn_sign);
    ways_past(other).map_or_else(round_it, |ways| ways[usize::from(turn_sign > 0.0)])
}

/// The way that passes a point at `offset`, with `reach` and a little to spare.
pub(super) fn tangent(offset: Vec2, reach: f32, turn_sign: f32) -> Vec2 {
    let (way, distance) = offset.normalize_and_length();
    let sine = ((reach + CLEARANCE) / distance).min(1.0);
    Vec2::new((1.0 - sine * sine).sqrt(), turn_sign * sine).rotate(way)
}
