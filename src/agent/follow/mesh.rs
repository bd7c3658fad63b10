//! Following a route over a mesh, where a body can be pushed aside and must be kept in sight of its next corner.

use super::{Bearing, Progress, Walker};
use crate::agent::context::Context;
use crate::agent::progress::box_ahead;
use crate::geometry::{Bounds, EPSILON, Vec3, Volume, from_above, heading};
use crate::space::{Block, BodyParams, Going, Space};

/// A body this many metres from its leg is still on it.
const ON_THE_LEG: f64 = 0.1;
/// Seconds between looks, each of which follows a line over the mesh.
const LOOK_INTERVAL: f64 = 0.2;
/// The same while no wall is near.
const LOOK_INTERVAL_IN_THE_OPEN: f64 = 0.4;
/// Within this many metres of a corner, it looks whether it still needs it.
const NEAR_THE_CORNER: f64 = 3.0;
/// So it does when it has been pushed this many metres from its leg.
const FAR_ASIDE: f64 = 0.5;
/// A body that has come no closer for so many seconds may be going in circles.
const CIRCLING_TIME: f64 = 2.0;
/// It is, if it is also losing this share of its speed.
const CIRCLING_LOSS: f64 = 0.2;
/// A block reaches this many of the body's radii to each side.
const WALL_RADII: f64 = 1.5;
/// It reaches at least this many metres.
const LEAST_WALL: f64 = 0.4;
/// A mesh is within this many metres of the true height of its floor, besides a voxel.
const ON_THE_FLOOR: f64 = 0.05;

pub(super) fn is_on_floor(cx: &Context<impl Space>, position: Vec3) -> bool {
    let reach = ON_THE_FLOOR + cx.params.voxel_size + cx.params.half_width * cx.params.max_grade / 2.0;
    cx.space.ground_below(position).is_some_and(|ground| (position.y - ground.y).abs() <= reach)
}

pub(super) fn check(
    cx: &Context<impl Space>,
    walker: &Walker,
    leg: usize,
    bearing: &Bearing,
) -> (usize, Option<Progress>) {
    let is_astray = bearing.outside.max(bearing.aside.length()) > ON_THE_LEG
        || walker.crowd.is_urgent()
        || walker.is_slowed;
    let interval = if walker.crowd.walls().are_all_far() { LOOK_INTERVAL_IN_THE_OPEN } else { LOOK_INTERVAL };
    let looks = |time: f64| (time / interval) as i64;
    if !is_astray
        || !walker.body.is_supported()
        || looks(walker.clock) == looks(walker.clock - walker.elapsed)
    {
        return (leg, None);
    }
    let (legs, body) = (walker.current.route.legs(), walker.body.sensed());
    let going = |leg: usize| cx.space.straight_walk(body.position, cx.space.world(legs[leg].to));
    let may_skip = (bearing.gap.length() <= NEAR_THE_CORNER || bearing.aside.length() > FAR_ASIDE)
        && !walker.has_blocks
        && legs.get(leg + 1).is_some_and(|next| next.link().is_none());
    if may_skip && going(leg + 1) == Going::Even {
        return (leg + 1, None);
    }
    if going(leg) != Going::Barred {
        return (leg, None);
    }
    // A new plan from where something unseen has turned it aside to would only lead it back to the same thing.
    let is_circling = walker.current.backstop.stalled_for() > CIRCLING_TIME
        && !walker.current.backstop.was_held_back()
        && walker.settings.watches_progress
        && !walker.crowd.has_neighbours();
    let lost =
        heading(walker.last.velocity - body.own_velocity(), CIRCLING_LOSS * walker.last.velocity.length());
    (leg, Some(lost.filter(|_| is_circling).map_or(Progress::Strayed, Progress::Deflected)))
}

/// It may be on another storey.
pub(super) fn check_height(params: &BodyParams, bearing: &Bearing) -> Option<Progress> {
    (bearing.aside.y.abs() > params.height && bearing.gap.length() <= ON_THE_LEG).then_some(Progress::Strayed)
}

/// How wide the thing in its way is, it cannot know. It guesses wider each time that it meets it again.
pub(super) fn wall_ahead(params: &BodyParams, feet: Vec3, way: Vec3, known: &[Block]) -> Option<Block> {
    let (way, width) = (heading(way, EPSILON)?, (WALL_RADII * params.half_width).max(LEAST_WALL));
    let is_beside = |block: &&Block| matches!(block, Block::Wall(wall) if wall.bounds.center().distance(feet) <= wall.half_size().y + 2.0 * width);
    let (met, ahead) = (known.iter().filter(is_beside).count() as f64, box_ahead(Vec3::ZERO, Vec3::X));
    let half = Vec3::new(ahead.max.z, params.height / 2.0, width * (1.0 + met / 2.0));
    let center = feet + way * ahead.center().x;
    Some(Block::Wall(Volume {
        turn: from_above(way),
        ..Bounds::between(center - half, center + half).into()
    }))
}
