//! The links of a mesh: those that a designer placed, and generated jumps and drops.

mod leaps;
mod placed;

pub(super) use leaps::{leaps_from, reach_of_leaps};
pub(super) use placed::placed_link;

use super::Terrain;
use super::base::Base;
use crate::geometry::{Rect, Vec3, from_above, lift};
use crate::space::{BodyParams, Flight};

/// How many straight lines stand for a flight when it is checked.
const CHORDS: u32 = 8;

/// The cell, and the point on it, that the end of a link resolves to: the floor under it, or else the nearest.
pub(super) fn anchor(base: &Base, point: Vec3, snap: f64) -> Option<(u32, Vec3)> {
    let (flat, mut best) = (from_above(point), None);
    base.cells_in(Rect::point(flat).grow(snap), |cell| {
        let polygon = &base.cells[cell as usize];
        let near = polygon.nearest(flat);
        let at = lift(near, base.height(polygon, near));
        let is_under = near == flat && at.y <= point.y + super::view::headway(&base.recipe);
        let rank = (!is_under, at.distance(point));
        if rank.1 <= snap && best.is_none_or(|(least, _)| rank < least) {
            best = Some((rank, (cell, at)));
        }
    });
    best.map(|(_, found)| found)
}

/// Whether lines along the middle and the flanks of a body, at its feet and its head, hit nothing in a flight.
fn is_clear(terrain: &Terrain, params: &BodyParams, flight: &Flight) -> bool {
    let time = |chord: u32| flight.duration() * f64::from(chord) / f64::from(CHORDS);
    // A mesh may lie a voxel nearer to a wall than the radius, and a slope rises under the body's flank.
    let beside = (params.half_width - 1.5 * params.voxel_size).max(0.0);
    let (flank, front) = (flight.heading.cross(Vec3::Y) * beside, flight.heading * beside);
    let knee = Vec3::Y * (params.step_height.max(beside * params.max_grade) + 0.05).min(params.height / 2.0);
    let head = Vec3::Y * (params.height - 0.05);
    let lines = [
        Vec3::Y * 0.1,
        head,
        knee + flank,
        knee - flank,
        knee + front,
        knee - front,
        head + flank,
        head - flank,
    ];
    (0..CHORDS).all(|chord| {
        let (from, to) = (flight.position(time(chord)), flight.position(time(chord + 1)));
        terrain.sees(to + knee, to + head) && lines.iter().all(|&line| terrain.sees(from + line, to + line))
    })
}
