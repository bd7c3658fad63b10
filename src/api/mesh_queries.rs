//! Questions that only a navigation mesh can answer.

use super::Graph;
use super::reports::{MeshCorner, MeshPoint, MeshPolygon};
use crate::base::error::Result;
use crate::base::ids::ProfileId;
use crate::base::{Point, check};
use crate::geometry::frame::GraphKind::{Mesh, TopDown};
use crate::level::View;
use crate::mesh;

/// These are refused in side view. They heed obstacles and the areas that a profile bans, and not links.
/// For a flyer, which has no mesh, they find nothing.
impl Graph {
    /// The point of the mesh that is nearest to `position`, if any is within `max_distance`.
    pub fn nearest_point(
        &self,
        profile: ProfileId,
        position: Point,
        max_distance: f32,
    ) -> Result<Option<MeshPoint>> {
        let point = self.frame.point("position", position)?;
        check::at_least("max_distance", max_distance, 0.0)?;
        self.find(profile, |view| view.nearest_point(point, self.frame.metres(max_distance)))
    }

    /// Walks along the surface from `from` straight towards `to`, whose height does not matter. Gives where
    /// that ends, with a normal if an edge stopped it. None if the start is not near the mesh.
    pub fn raycast(&self, profile: ProfileId, from: Point, to: Point) -> Result<Option<MeshPoint>> {
        let (from, to) = (self.frame.point("from", from)?, self.frame.point("to", to)?);
        self.find(profile, |view| view.raycast(from, to))
    }

    /// The nearest edge of the mesh, on the storey of `position`. None if the point is not near the mesh.
    pub fn nearest_edge(&self, profile: ProfileId, position: Point) -> Result<Option<MeshPoint>> {
        let point = self.frame.point("position", position)?;
        self.find(profile, |view| view.nearest_edge(point))
    }

    /// Every polygon of a profile's mesh, closed ones too. It is for tools and gizmos, and allocates.
    pub fn polygons(&self, profile: ProfileId) -> Result<Vec<MeshPolygon>> {
        let polygons =
            self.on_mesh(profile, |view| Some(view.polygons()))?.into_iter().flatten().map(|polygon| {
                let corners = polygon
                    .corners
                    .into_iter()
                    .map(|(at, is_edge)| MeshCorner { position: self.frame.outward(at), is_edge });
                MeshPolygon {
                    corners: corners.collect(),
                    areas: polygon.areas,
                    cost_factor: polygon.factor,
                    island: polygon.island,
                }
            });
        Ok(polygons.collect())
    }

    fn find(
        &self,
        profile: ProfileId,
        find: impl FnOnce(&mut mesh::View) -> Option<mesh::Found>,
    ) -> Result<Option<MeshPoint>> {
        Ok(self.on_mesh(profile, find)?.map(|found| MeshPoint {
            position: self.frame.outward(found.position),
            distance: self.frame.units(found.distance),
            normal: found.normal.map(|normal| self.frame.direction(normal)),
            areas: found.areas,
        }))
    }

    fn on_mesh<R>(
        &self,
        profile: ProfileId,
        query: impl FnOnce(&mut mesh::View) -> Option<R>,
    ) -> Result<Option<R>> {
        self.require(&[Mesh, TopDown], "a navigation mesh")?;
        self.query(profile, |view, _| if let View::Mesh(view) = view { query(view) } else { None })
    }
}
