//! Links up and down low steps, from the end of one span onto another. They are walked, not flown.

use std::cmp::Ordering;

use super::Scene;
use crate::base::terms::LinkKind;
use crate::geometry::{Interval, Rect, Vec2};
use crate::side::body::{SEAM, SKIN};
use crate::space::{BodyParams, Link, Manner};

/// A step ends this many metres on from the span that it leaves: just past the gap that a body keeps from a wall.
const TREAD: f64 = SKIN + 0.002;
/// It ends at least this many metres inside a piece of floor.
const INSET: f64 = 2e-4;
/// The way over a step is checked this many metres above it, in case the floor there slopes.
const LIFT: f64 = 0.003;
/// Seconds added to the cost of a step, so that a smooth way is preferred.
const SURCHARGE: f64 = 0.01;

/// Nothing farther than this from the end of a span has a say in the step that leaves it.
pub(in crate::side) fn step_reach(params: &BodyParams) -> f64 {
    params.step_height + params.half_width * (2.0 + params.max_grade) + 4.0 * SKIN
}

/// The steps that leave the ends of a span that are in an area. A ladder's rung is not walked to or from.
pub(in crate::side) fn step_links(scene: Scene, id: u32, area: Rect) -> impl Iterator<Item = Link> {
    let ends = scene.span(id).ends().into_iter().zip([-1.0, 1.0]);
    let ends = ends.filter(move |&(end, _)| area.overlaps(Rect::point(end)) && !scene.span(id).is_rung);
    ends.filter_map(move |(end, sign)| {
        treads(scene, id, end, sign).into_iter().find_map(|to| step(scene, end, to))
    })
}

/// The places on other spans that a step from `end` could lead to, best first. A round corner meets a step early,
/// and is best carried on to where it is level. A step may also have a slanting face.
fn treads(scene: Scene, id: u32, end: Vec2, sign: f64) -> Vec<Vec2> {
    let radius = scene.params.corner_radius;
    let reach = Interval::between(end.x + sign * TREAD, end.x + sign * (radius + 3.0 * SKIN));
    let heights = Interval::point(end.y).grow(scene.params.step_height + 1e-3);
    let (best, mut treads) = (end.x + sign * (radius + TREAD), Vec::new());
    scene.floors.segments_in(Rect::new(reach, heights), |span, segment| {
        let within = Interval::new(segment.a.x + INSET, segment.b.x - INSET).and(reach);
        if span != id && !scene.span(span).is_rung && !within.is_empty() {
            treads.push(segment.point(segment.offset_at(within.clamp(best))));
        }
    });
    treads.retain(|tread| heights.contains(tread.y));
    let rank = |tread: &Vec2| [(tread.x - best).abs(), (tread.y - end.y).abs(), tread.y];
    treads.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal));
    treads
}

fn step(scene: Scene, from: Vec2, to: Vec2) -> Option<Link> {
    let top = from.y.max(to.y) + LIFT;
    // A round body reaches over more than it bridges.
    let (params, middle) = (scene.params, from.midpoint(to).with_y(top));
    let depth = params.step_height + params.half_width * params.max_grade + SEAM;
    let has_ground = |side: f64| {
        let flat_end = middle + Vec2::X * side * (params.half_width - params.corner_radius);
        scene
            .terrain
            .ground_below(flat_end + Vec2::Y * params.corner_radius, depth + params.corner_radius)
            .is_some()
    };
    let is_bridged = params.corner_radius == 0.0 || has_ground(-1.0) || has_ground(1.0);
    let is_step = (to.y - from.y).abs() > SEAM / 2.0
        && is_bridged
        && scene.terrain.has_room(scene.params, from.with_y(top), to.with_y(top));
    let seconds = (to.x - from.x).abs() / scene.params.run_speed + SURCHARGE;
    is_step.then(|| Link::new(LinkKind::Step, [from.extend(0.0), to.extend(0.0)], Manner::Stride, seconds))
}
