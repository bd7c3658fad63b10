//! An obstacle that has not carved, as one body in a crowd finds it.

use glam::Vec2;

use super::member::TOUCH;
use super::skirt::tangent;
use super::units::{self, Feet, Heights};
use super::{Member, Role, Trip};
use crate::geometry::{Rect, Vec3, Volume, VolumeForm};

/// The disc that has the same nearest point to a member, if that is travelling at the obstacle's height.
pub(super) fn stand_in(volume: &Volume, velocity: Vec3, member: &Member) -> Option<Member> {
    let heights = Heights { low: volume.bounds.min.y as f32, high: volume.bounds.max.y as f32 };
    let trip = member.trip().filter(|_| member.heights.overlap(heights))?;
    let (half, from) = (volume.half_size(), volume.own(member.at.as_dvec2()));
    let radius = half.min_element();
    let core = from.clamp(radius - half, half - radius);
    let nearest = from.clamp(-half, half);
    let outward = (from - nearest).try_normalize().filter(|_| volume.form == VolumeForm::Box);
    let at = volume.center() + volume.turn.rotate(outward.map_or(core, |outward| nearest - outward * radius));
    let (at, velocity) = (at.as_vec2(), units::velocity(velocity));
    let is_covered = |goal: Feet| {
        let reach = if member.is_on_side_of(at, goal.at) { member.radius } else { 0.0 };
        goal.heights(member.heights.length()).overlap(heights) && gap(volume, goal.at) <= reach
    };
    let disc = Member {
        slot: member.slot,
        role: Role::Obstacle { covers_goal: false, ways_past: None },
        at,
        heights,
        radius: radius as f32,
        velocity,
        wanted: velocity,
        top_speed: velocity.length(),
        priority: 0,
        goal: None,
        // No wall hides it.
        clearance: f32::INFINITY,
        right_of_way: Default::default(),
        needs_room: None,
    };
    let is_slow_box = volume.form == VolumeForm::Box && disc.top_speed <= member.top_speed / 2.0;
    let covers_goal = disc.is_standing() && member.goal.is_some_and(is_covered);
    let ways_past = is_slow_box.then(|| ways_past(volume, member, trip, at)).flatten();
    Some(Member { role: Role::Obstacle { covers_goal, ways_past }, ..disc })
}

/// How far a point is outside an obstacle.
fn gap(volume: &Volume, point: Vec2) -> f32 {
    let half = volume.half_size();
    let rounding = if volume.form == VolumeForm::Box { 0.0 } else { half.min_element() };
    let outside = volume.own(point.as_dvec2()).abs() - half + rounding;
    (outside.map(|it| it.max(0.0)).length() - rounding) as f32
}

/// The ways past the corners of a box, if it lies across a member's way. The `disc` will not do for that, since
/// it slides along the box as the member does.
fn ways_past(volume: &Volume, member: &Member, trip: &Trip, disc: Vec2) -> Option<[Vec2; 2]> {
    let own = Rect::between(-volume.half_size(), volume.half_size());
    let [start, end] =
        [member.at, member.at + member.wanted.try_normalize()? * trip.leg].map(|it| it.as_dvec2());
    let is_beside = |stop| gap(volume, stop) < member.radius + TOUCH && member.is_on_side_of(disc, stop);
    if own.grow(member.radius.into()).clip(volume.own(start), volume.own(end)).is_empty()
        || trip.stop.is_some_and(is_beside)
    {
        return None;
    }
    let corners =
        own.corners().map(|corner| (volume.center() + volume.turn.rotate(corner) - start).as_vec2());
    let axis = disc - member.at;
    let widest = |turn_sign: f32| {
        let ways = corners.iter().map(|&corner| tangent(corner, member.radius, turn_sign));
        ways.filter(|&way| turn_sign * axis.perp_dot(way) > 0.0)
            .min_by(|a, b| a.dot(axis).total_cmp(&b.dot(axis)))
    };
    Some([widest(-1.0)?, widest(1.0)?])
}
