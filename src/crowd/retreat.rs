//! The way in which a body backs away from a push: aside where there is room, and else along the passage that it is in.

use glam::Vec2;

use super::member::TOUCH;
use super::right_of_way::{AGAINST, GRAZING, Push};
use super::{Member, Neighbour, Walls};

/// It looks this many of its radii ahead.
const PROBE: f32 = 2.4;
/// The least tangent of the angle between its way and the heading of what pushes it.
const LEAST_ASIDE: f32 = 0.5;
/// The cosine below which a way is the one that its pusher has come by.
const HEAD_ON: f32 = -0.4;
/// What each metre that it can go is worth, beside a metre farther from what pushes it.
const ROOM: f32 = 0.5;
/// What each is worth more along its last way.
const HABIT: f32 = 0.15;
/// A body that touches no more than this many is in single file.
const IN_FILE: usize = 2;
/// What is left of a need for room each time that it is passed on, so that none goes round in a circle.
const PASSED_ON: f32 = 0.8;
/// A need that has shrunk to this is passed on no more.
const LEAST_NEED: f32 = 0.4;

/// A unit vector, and whether walls confine the body. `away` is the one that it would take in the open, and `last` the one of the last step, or zero.
pub(super) fn retreat(member: &Member, push: &Push, away: Vec2, last: Vec2, walls: &Walls) -> (Vec2, bool) {
    let (ahead, aside) = (push.heading.dot(away), push.heading.perp_dot(away));
    let away = if aside.abs() < LEAST_ASIDE * ahead {
        Vec2::new(1.0, LEAST_ASIDE.copysign(aside)).normalize().rotate(push.heading)
    } else {
        away
    };
    let probe = PROBE * member.radius;
    let other_side = away - 2.0 * away.reject_from_normalized(push.heading);
    if [away, other_side].into_iter().all(|way| walls.free_part(Vec2::ZERO, way * probe) == 1.0) {
        return (away, false);
    }
    let worth = |way: Vec2| {
        let free = probe * walls.free_part(Vec2::ZERO, way * probe);
        let end = member.at + way * free - push.from;
        let aside = push.heading.perp_dot(end).abs();
        // Only room for the other to pass is a reason to make for a wall.
        end.length()
            + if aside > 2.0 * member.radius { probe } else { 0.0 }
            + free * (ROOM + HABIT * way.dot(last))
    };
    let compass =
        [push.way, push.way + push.way.perp(), push.way - push.way.perp(), push.way.perp(), -push.way.perp()];
    let ways = compass.into_iter().map(Vec2::normalize).chain(walls.ways());
    let leads_past =
        |way: Vec2| way.dot(push.heading) > HEAD_ON && walls.free_part(Vec2::ZERO, way * probe) == 1.0;
    let open =
        ways.filter(|&way| way.dot(push.way) > AGAINST || leads_past(way)).map(|way| (worth(way), way));
    (open.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(away, |(_, way)| way), true)
}

/// The way in which a member is to back off a little, if another cannot get out otherwise. It needs room that way in
/// its turn.
pub(super) fn making_room<'a>(near: impl Iterator<Item = Neighbour<'a>> + Clone) -> Option<Vec2> {
    let touching = near.filter(|other| other.gap < TOUCH);
    let passed_on = |other: Neighbour| {
        let (way, need) = other.needs_room?.normalize_and_length();
        (way.dot(other.way) < GRAZING && need > LEAST_NEED).then(|| -other.way * need * PASSED_ON)
    };
    let way = touching
        .clone()
        .filter_map(passed_on)
        .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
    // In a jam there is no room to make.
    (touching.count() <= IN_FILE).then_some(way)
}
