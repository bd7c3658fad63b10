//! Divides a 3D mesh by height, so that each part can be seen from above with nothing in the way.

use std::collections::HashMap;

use glam::{IVec2, Vec3};

use crate::shapes::sides;

/// Floors that are nearer than this, in metres, are the same floor in two profiles' bakes.
const LEAST_GAP: f32 = 1.0;
/// A storey begins this far under its lowest floor, so that feet on that floor are surely in it.
const SILL: f32 = 0.3;
/// The width of the cells in which polygons are looked up.
const CELL: f32 = 4.0;

/// The heights at which a new storey begins: the fewest that part each polygon from those over and under its
/// middle. Polygons are convex, and the third number of a corner is its height.
pub fn cuts(polygons: &[Vec<Vec3>]) -> Vec<f32> {
    let middles: Vec<_> =
        polygons.iter().map(|corners| corners.iter().sum::<Vec3>() / corners.len() as f32).collect();
    let cell = |point: Vec3| (point.truncate() / CELL).floor().as_ivec2();
    let mut cells: HashMap<IVec2, Vec<Vec3>> = HashMap::new();
    middles.iter().for_each(|&middle| cells.entry(cell(middle)).or_default().push(middle));

    let mut gaps = Vec::new();
    for (corners, own) in polygons.iter().zip(&middles) {
        let outline: Vec<_> = corners.iter().map(|corner| corner.truncate()).collect();
        let (low, high) = corners.iter().fold((*own, *own), |(low, high), &it| (low.min(it), high.max(it)));
        let is_over_or_under = |other: &&Vec3| {
            let turns = || sides(&outline).map(|it| (it.to - it.from).perp_dot(other.truncate() - it.from));
            let is_clear = other.z < low.z - LEAST_GAP || other.z > high.z + LEAST_GAP;
            is_clear && (turns().all(|turn| turn > 0.0) || turns().all(|turn| turn < 0.0))
        };
        let (first, last) = (cell(low), cell(high));
        let covered = (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| IVec2::new(x, y)));
        let others = covered.filter_map(|cell| cells.get(&cell)).flatten().filter(is_over_or_under);
        gaps.extend(others.map(|other| (own.z.min(other.z), own.z.max(other.z) - SILL)));
    }
    // A cut as high as the lowest gap allows serves as many others as any can.
    gaps.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut cuts = Vec::new();
    for (floor, ceiling) in gaps {
        if cuts.last().is_none_or(|&cut| cut <= floor) {
            cuts.push(ceiling);
        }
    }
    cuts
}
