//! An obstacle as a body on a mesh meets it.

use glam::{DVec2, Vec2};

use crate::space::Space;
use crate::volume::Volume;

/// A convex outline between two heights.
pub struct Prism {
    corners: Vec<DVec2>,
    min: DVec2,
    max: DVec2,
    pub bottom: f32,
    pub top: f32,
}

impl Prism {
    pub fn new(volume: Volume, space: Space) -> Self {
        let corners: Vec<_> = volume.outline(space).into_iter().map(Vec2::as_dvec2).collect();
        let min = corners.iter().copied().fold(DVec2::MAX, DVec2::min);
        let max = corners.iter().copied().fold(DVec2::MIN, DVec2::max);
        let (bottom, top) =
            if space == Space::Mesh { (volume.min.y, volume.max.y) } else { (f32::MIN, f32::MAX) };
        Self { corners, min, max, bottom, top }
    }

    /// False only if it is surely farther from the point than `reach`.
    pub fn may_be_within(&self, point: DVec2, reach: f64) -> bool {
        point.distance_squared(point.clamp(self.min, self.max)) <= reach * reach
    }

    /// How far the point is from its outline, negative inside it, and the way that leads out.
    pub fn distance(&self, point: DVec2) -> (f64, DVec2) {
        let (mut least_depth, mut nearest) = ((f64::MIN, DVec2::X), DVec2::MAX);
        for (&from, &to) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            let Some(along) = (to - from).try_normalize() else { continue };
            let (offset, outward) = (point - from, -along.perp());
            if offset.dot(outward) > least_depth.0 {
                least_depth = (offset.dot(outward), outward);
            }
            let away = offset - along * offset.dot(along).clamp(0.0, from.distance(to));
            if away.length_squared() < nearest.length_squared() {
                nearest = away;
            }
        }
        match nearest.try_normalize() {
            Some(way_out) if least_depth.0 > 0.0 => (nearest.length(), way_out),
            _ => least_depth,
        }
    }
}
