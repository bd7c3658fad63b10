//! An obstacle that has not carved, as one body in a crowd finds it.

use super::member::TOUCH;
use super::skirt::tangent;
use super::{Member, Role, Trip};
use crate::geometry::{Interval, Rect, Vec2, Vec3, Volume, VolumeForm, from_above};

/// The disc that has the same nearest point to a member.
pub(super) fn stand_in(volume: &Volume, velocity: Vec3, member: &Member, trip: &Trip) -> Member {
    let (half, from) = (volume.half_size(), volume.own(member.at));
    let radius = half.min_element();
    let core = from.clamp(radius - half, half - radius);
    let nearest = from.clamp(-half, half);
    let outward = (from - nearest).try_normalize().filter(|_| volume.form == VolumeForm::Box);
    let at = volume.center() + volume.turn.rotate(outward.map_or(core, |outward| nearest - outward * radius));
    let (velocity, heights) = (from_above(velocity), volume.bounds.heights());
    let is_covered = |goal: Vec3| {
        let body = Interval::new(0.0, member.heights.length()).shift(goal.y);
        let reach = if member.is_on_side_of(at, from_above(goal)) { member.radius } else { 0.0 };
        body.is_entered_by(heights) && gap(volume, from_above(goal)) <= reach
    };
    let disc = Member {
        slot: member.slot,
        role: Role::Obstacle { covers_goal: false, ways_past: None },
        at,
        heights,
        radius,
        velocity,
        wanted: velocity,
        top_speed: velocity.length(),
        priority: 0,
        goal: None,
        clearance: 0.0,
        right_of_way: Default::default(),
    };
    let is_slow_box = volume.form == VolumeForm::Box && disc.top_speed <= member.top_speed / 2.0;
    let covers_goal = disc.is_standing() && member.goal.is_some_and(is_covered);
    let ways_past = is_slow_box.then(|| ways_past(volume, member, trip, at)).flatten();
    Member { role: Role::Obstacle { covers_goal, ways_past }, ..disc }
}

/// How far a point is outside an obstacle.
fn gap(volume: &Volume, point: Vec2) -> f64 {
    let half = volume.half_size();
    let rounding = if volume.form == VolumeForm::Box { 0.0 } else { half.min_element() };
    (volume.own(point).abs() - half + rounding).max(Vec2::ZERO).length() - rounding
}

/// The ways past the corners of a box, if it lies across a member's way. The `disc` will not do for that, since
/// it slides along the box as the member does.
fn ways_past(volume: &Volume, member: &Member, trip: &Trip, disc: Vec2) -> Option<[Vec2; 2]> {
    let own = Rect::between(-volume.half_size(), volume.half_size());
    let end = member.at + member.wanted.try_normalize()? * trip.leg;
    let is_beside = |stop| gap(volume, stop) < member.radius + TOUCH && member.is_on_side_of(disc, stop);
    if own.grow(member.radius).clip(volume.own(member.at), volume.own(end)).is_empty()
        || trip.stop.is_some_and(is_beside)
    {
        return None;
    }
    let corners = own.corners().map(|corner| volume.center() + volume.turn.rotate(corner) - member.at);
    let axis = disc - member.at;
    let widest = |turn_sign: f64| {
        let ways = corners.iter().map(|&corner| tangent(corner, member.radius, turn_sign));
        ways.filter(|&way| turn_sign * axis.perp_dot(way) > 0.0)
            .min_by(|a, b| a.dot(axis).total_cmp(&b.dot(axis)))
    };
    Some([widest(-1.0)?, widest(1.0)?])
}
