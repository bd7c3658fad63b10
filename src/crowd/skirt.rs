//! Turns a body round agents and obstacles that stand still. Any with too little room between them count as one, since
//! to step aside from each in turn would lead it into the notch.

use super::neighbours::MOST;
use super::{Member, Role};
use crate::geometry::Vec2;

/// The gap, in metres, with which it passes.
const CLEARANCE: f64 = 0.06;
/// A body that is this urgent goes straight at one that can be asked to make way.
const IMPATIENT_URGENCY: f64 = 0.5;
/// So does one that is this near to giving up.
const IMPATIENT_PROGRESS: f64 = 0.25;
/// The cosine past which a way leads into a wall.
const INTO_A_WALL: f64 = 0.1;

/// A velocity turned as little as will clear the `others` that stand, and the sign of that turn.
/// A body keeps to one side for as long as that leads past them, with no wall and no more than half a turn.
pub(super) fn skirt<'a>(
    member: &Member,
    wanted: Vec2,
    others: impl Iterator<Item = &'a Member> + Clone,
) -> (Vec2, Option<f64>) {
    let is_patient = member.urgency < IMPATIENT_URGENCY && member.give_up_progress < IMPATIENT_PROGRESS;
    let standing = others.filter(|other| {
        (other.is_standing() || other.ways_past.is_some())
            && (other.role == Role::Fixed || is_patient)
            && !member.is_bound_for(other)
            && !member.shares_claim(other)
    });
    let in_the_way = |way: Vec2| standing.clone().find(|other| is_in_the_way(member, other, way));
    let (straight, speed) = wanted.normalize_and_length();
    if speed == 0.0 || in_the_way(straight).is_none() {
        return (wanted, None);
    }
    let past = |turn_sign: f64| {
        let turns =
            std::iter::successors(Some(straight), |&way| Some(way_past(member, in_the_way(way)?, turn_sign)));
        let way =
            turns.skip(1).take(MOST).take_while(|&way| turn_sign * straight.perp_dot(way) > 0.0).last()?;
        let is_walled = member.walls.iter().any(|wall| wall.normal.dot(way) > INTO_A_WALL);
        (in_the_way(way).is_none() && !is_walled).then(|| (way * speed, Some(turn_sign)))
    };
    let liking = |&(way, _): &(Vec2, _)| way.dot(wanted + member.velocity);
    let nearer = || [-1.0, 1.0].into_iter().filter_map(past).max_by(|a, b| liking(a).total_cmp(&liking(b)));
    member.evasion.turn_sign.and_then(past).or_else(nearer).unwrap_or((wanted, None))
}

/// Whether it would touch another on going one way, before its route turns or ends.
fn is_in_the_way(member: &Member, other: &Member, way: Vec2) -> bool {
    let offset = other.at - member.at;
    if let Some(ways) = other.ways_past {
        return way.dot(offset) > ways[usize::from(offset.perp_dot(way) > 0.0)].dot(offset) + 1e-9;
    }
    let reach = (member.radius + other.radius + CLEARANCE / 2.0).min(0.999 * offset.length());
    let nearest = way * way.dot(offset).clamp(0.0, member.leg);
    nearest.distance_squared(offset) < reach * reach
}

/// The way that just clears another, on one side.
fn way_past(member: &Member, other: &Member, turn_sign: f64) -> Vec2 {
    let round_it = || tangent(other.at - member.at, member.radius + other.radius, turn_sign);
    other.ways_past.map_or_else(round_it, |ways| ways[usize::from(turn_sign > 0.0)])
}

/// The way that passes a point at `offset`, with `reach` and a little to spare.
pub(super) fn tangent(offset: Vec2, reach: f64, turn_sign: f64) -> Vec2 {
    let (way, distance) = offset.normalize_and_length();
    let sine = ((reach + CLEARANCE) / distance).min(1.0);
    Vec2::new((1.0 - sine * sine).sqrt(), turn_sign * sine).rotate(way)
}
