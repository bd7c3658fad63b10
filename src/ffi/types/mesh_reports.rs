//! The results of queries on a navigation mesh.

use super::mirror::or_zero;
use super::*;
use crate::{MeshPoint, MeshPolygon};

/// A point that was found on a navigation mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootMeshPoint {
    /// Where it is.
    pub position: SurefootVec3,
    /// How far that is from the point that was asked about, or from where a ray started.
    pub distance: f32,
    /// Whether `normal` is set: for a nearest edge, and for a ray that an edge stopped.
    pub has_normal: SurefootBool,
    /// The level unit vector from that edge into the mesh.
    pub normal: SurefootVec3,
    /// A bit for each kind of area that it lies in.
    pub areas: u32,
}

impl From<MeshPoint> for SurefootMeshPoint {
    fn from(point: MeshPoint) -> Self {
        Self {
            position: point.position.into(),
            distance: point.distance,
            has_normal: point.normal.is_some().into(),
            normal: or_zero(point.normal),
            areas: point.areas,
        }
    }
}

/// One side of a convex polygon of a navigation mesh, for drawing and checking a bake.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootPolygonSide {
    /// The polygon. Its sides are listed in order round it. The number lasts until the next edit.
    pub polygon: u32,
    /// The corner that this side starts at.
    pub from: SurefootVec3,
    /// The next corner.
    pub to: SurefootVec3,
    /// Whether this side is an edge: of the mesh, or between open and closed.
    pub is_edge: SurefootBool,
    /// A bit for each kind of area that the polygon lies in. Zero under an obstacle.
    pub areas: u32,
    /// Multiplies the cost of walking on it. Infinite where an obstacle or a banned area closes it.
    pub cost_factor: f32,
    /// Polygons on one island can all be reached from each other. `UINT32_MAX` if it is closed. The
    /// number lasts until the next edit.
    pub island: u32,
}

/// Cuts polygons into sides, so that they fit one flat array.
pub(in crate::ffi) fn polygon_sides(polygons: &[MeshPolygon]) -> Vec<SurefootPolygonSide> {
    let sides = polygons.iter().zip(0..).flat_map(|(polygon, number)| {
        let corners = polygon.corners.iter();
        corners.clone().zip(corners.cycle().skip(1)).map(move |(from, to)| SurefootPolygonSide {
            polygon: number,
            from: from.position.into(),
            to: to.position.into(),
            is_edge: from.is_edge.into(),
            areas: polygon.areas,
            cost_factor: polygon.cost_factor,
            island: polygon.island.unwrap_or(u32::MAX),
        })
    });
    sides.collect()
}
