//! Following a route through the air.

use super::{Bearing, Progress, Walker};
use crate::agent::context::Context;
use crate::agent::progress::box_ahead;
use crate::geometry::{Bounds, Vec3};
use crate::space::{Block, BodyParams, Going, Space, Surface};

/// A body this many metres from its leg is still on it.
const ON_THE_LEG: f64 = 0.25;
/// A block reaches at least this many metres to each side.
const LEAST_WALL: f64 = 0.6;

pub(super) fn check(
    cx: &Context<impl Space>,
    walker: &Walker,
    leg: usize,
    bearing: &Bearing,
) -> Option<Progress> {
    let is_astray = bearing.outside.max(bearing.aside.length()) > ON_THE_LEG || walker.is_slowed;
    let corner = walker.current.route.legs()[leg].to.at;
    let is_barred = || cx.space.straight_walk(walker.body.sensed().position, corner) == Going::Barred;
    (cx.params.avoids_solids && is_astray && is_barred()).then_some(Progress::Strayed)
}

/// How large the thing in its way is, it cannot know. It guesses larger each time that it meets it again. None for
/// a flyer that goes round nothing.
pub(super) fn wall_ahead(params: &BodyParams, feet: Vec3, way: Vec3, known: &[Block]) -> Option<Block> {
    let ahead = if way.x.abs() >= way.y.abs() { Vec3::X * way.x.signum() } else { Vec3::Y * way.y.signum() };
    let size = params.height.max(2.0 * params.half_width).max(LEAST_WALL);
    let is_beside = |(_, block): &(Surface, Bounds)| block.nearest(feet).distance(feet) <= 2.0 * size;
    let met = known.iter().filter_map(Block::area).filter(is_beside).count();
    let (block, aside) = (box_ahead(feet, ahead), Vec3::Z.cross(ahead) * size * (1 + met) as f64);
    params.avoids_solids.then(|| Block::Spot(Surface::Fixed, block.shift(-aside).hull(block.shift(aside))))
}
