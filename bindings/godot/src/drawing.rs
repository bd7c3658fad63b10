//! The bake, as lines and triangles to draw.

use godot::prelude::*;
use surefoot::{Graph, GraphKind, MeshPolygon, ProfileId};

use crate::graph::{Fallible, SurefootGraph};
use crate::values::{id, vector};

/// The ground may rise and fall between a polygon's corners, so one that is not level is drawn in pieces. This is
/// their size in metres, and the most that a side has.
const PIECE: f32 = 0.5;
const MOST_PIECES: f32 = 24.0;

/// An open polygon of a mesh.
struct Patch<'a> {
    graph: &'a Graph,
    profile: ProfileId,
    polygon: MeshPolygon,
    corners: Vec<Vector3>,
    is_level: bool,
}

impl<'a> Patch<'a> {
    fn all(graph: &'a Graph, profile: ProfileId) -> Fallible<impl Iterator<Item = Self>> {
        let open = graph.polygons(profile)?.into_iter().filter(|it| it.cost_factor.is_finite());
        Ok(open.map(move |polygon| {
            let corners: Vec<_> = polygon.corners.iter().map(|it| vector(it.position)).collect();
            let is_level = graph.options().kind == GraphKind::TopDown
                || corners.iter().all(|it| (it.y - corners[0].y).abs() < 0.01);
            Self { graph, profile, polygon, corners, is_level }
        }))
    }

    fn pieces(&self, length: f32) -> u8 {
        if self.is_level { 1 } else { (length / PIECE).ceil().clamp(1.0, MOST_PIECES) as u8 }
    }

    /// Walks there from the polygon's middle, which keeps to its storey.
    fn on_ground(&self, point: Vector3) -> Vector3 {
        if self.is_level {
            return point;
        }
        let middle = self.corners.iter().sum::<Vector3>() / self.corners.len() as f32;
        let start = self.corners[0].lerp(middle, 0.01);
        let end = self.graph.raycast(self.profile, start.to_array(), point.to_array());
        end.ok().flatten().map_or(point, |end| Vector3 { y: end.position[1], ..point })
    }

    fn add_edges(&self, lines: &mut Vec<Vector3>) {
        for (index, _) in self.polygon.corners.iter().enumerate().filter(|(_, it)| it.is_edge) {
            let (from, to) = (self.corners[index], self.corners[(index + 1) % self.corners.len()]);
            let pieces = self.pieces(from.distance_to(to));
            let at = |piece: u8| self.on_ground(from.lerp(to, f32::from(piece) / f32::from(pieces)));
            lines.extend((0..pieces).flat_map(|piece| [at(piece), at(piece + 1)]));
        }
    }

    fn add_triangles(&self, triangles: &mut Vec<Vector3>) {
        let first = self.corners[0];
        for pair in self.corners[1..].windows(2) {
            let [along, across] = [pair[0] - first, pair[1] - first];
            let pieces = self.pieces(along.length().max(across.length()));
            let at = |(row, column): (u8, u8)| {
                self.on_ground(
                    first + (along * f32::from(row) + across * f32::from(column)) / f32::from(pieces),
                )
            };
            for (row, column) in
                (0..pieces).flat_map(|row| (0..pieces - row).map(move |column| (row, column)))
            {
                let [next_row, next_column] = [(row + 1, column), (row, column + 1)].map(at);
                triangles.extend([at((row, column)), next_row, next_column]);
                if row + column + 1 < pieces {
                    triangles.extend([next_row, at((row + 1, column + 1)), next_column]);
                }
            }
        }
    }
}

#[godot_api(secondary)]
impl SurefootGraph {
    /// Pairs of points: the open floors in side view, and otherwise the edges of the open mesh.
    #[func]
    fn floor_lines(&self, profile: i64) -> PackedVector3Array {
        self.attempt(|graph| {
            let mut lines = Vec::new();
            if graph.options().kind == GraphKind::Side {
                let open = graph
                    .spans(id(profile))?
                    .into_iter()
                    .filter(|it| it.standable && it.cost_factor.is_finite());
                lines.extend(open.flat_map(|part| [part.from, part.to].map(vector)));
            } else {
                Patch::all(graph, id(profile))?.for_each(|patch| patch.add_edges(&mut lines));
            }
            Ok(lines.into())
        })
    }

    /// Triples of points: the open mesh. Side view has none.
    #[func]
    fn floor_triangles(&self, profile: i64) -> PackedVector3Array {
        self.attempt(|graph| {
            let mut triangles = Vec::new();
            if graph.options().kind != GraphKind::Side {
                Patch::all(graph, id(profile))?.for_each(|patch| patch.add_triangles(&mut triangles));
            }
            Ok(triangles.into())
        })
    }

    /// Pairs of points: the ways of the open links of one kind.
    #[func]
    fn link_lines(&self, profile: i64, kind: i64) -> PackedVector3Array {
        self.attempt(|graph| {
            let links = graph.links(id(profile))?;
            let open = links
                .iter()
                .filter(|it| it.kind.is_some_and(|own| own as i64 == kind) && it.cost.is_finite());
            Ok(open.flat_map(|link| link.points.windows(2).flatten().copied().map(vector)).collect())
        })
    }
}
