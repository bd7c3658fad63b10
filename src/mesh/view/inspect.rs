//! Questions that only a mesh can answer, and lists of it for drawing.

use super::{Map, View};
use crate::geometry::{Vec2, Vec3, from_above, lift, nearest_on};
use crate::mesh::network::Place;
use crate::mesh::polygon::Polygon;
use crate::space::Link;

/// A point on a mesh.
pub(crate) struct Found {
    pub position: Vec3,
    /// If it is on an edge that was looked for, the level unit vector from there into the mesh.
    pub normal: Option<Vec3>,
    /// How far it is from the point that was asked about.
    pub distance: f64,
    pub areas: u32,
}

/// A polygon, for drawing.
pub(crate) struct Drawn {
    /// Each with whether the side that starts there is an edge of the open mesh.
    pub corners: Vec<(Vec3, bool)>,
    pub areas: u32,
    pub factor: f32,
    pub island: Option<u32>,
}

impl Map<'_> {
    fn found(&self, place: Place, wall: Option<usize>, from: Vec3) -> Found {
        let (polygon, position) = (self.network.polygon(place.polygon), self.point(place));
        let normal =
            wall.map(|side| polygon.ends(side)).map(|[a, b]| lift((b - a).normalize_or_zero().perp(), 0.0));
        Found { position, normal, distance: position.distance(from), areas: polygon.areas }
    }

    fn is_edge(&self, polygon: &Polygon, side: usize) -> bool {
        self.network
            .polygons
            .get(polygon.sides[side].to as usize)
            .is_none_or(|other| other.is_open() != polygon.is_open())
    }

    fn island(&self, polygon: &Polygon) -> Option<u32> {
        polygon.is_open().then(|| self.network.patches.island(polygon))
    }
}

impl View<'_> {
    pub fn nearest_point(&self, point: Vec3, reach: f64) -> Option<Found> {
        let map = self.map()?;
        map.nearest(point, reach).map(|place| map.found(place, None, point))
    }

    pub fn raycast(&self, from: Vec3, to: Vec3) -> Option<Found> {
        let map = self.map()?;
        let start = map.standable(from)?;
        let trace = map.trace(start, from_above(to), f32::MAX, drop);
        Some(map.found(trace.end, trace.wall, map.point(start)))
    }

    /// Spreads over the polygons that are nearer than the best edge so far, and so keeps to one storey.
    pub fn nearest_edge(&mut self, point: Vec3) -> Option<Found> {
        let map = super::map_of(&self.layer, self.params)?;
        let start = map.standable(point)?;
        let mut best: Option<(f64, Place, usize)> = None;
        self.scratch.frontier.spread(map.network.polygons.len(), start.polygon, |id, reach| {
            let polygon = map.network.polygon(id);
            for (side, [a, b]) in polygon.edges().enumerate() {
                let at: Vec2 = nearest_on(a, b, start.at);
                let distance = at.distance(start.at);
                if best.is_some_and(|(least, ..)| distance >= least) {
                    continue;
                } else if map.is_edge(polygon, side) {
                    best = Some((distance, Place { polygon: id, at }, side));
                } else {
                    reach(polygon.sides[side].to, distance as f32);
                }
            }
        });
        best.map(|(_, place, side)| map.found(place, Some(side), map.point(start)))
    }

    pub fn polygons(&self) -> Vec<Drawn> {
        let Some(map) = self.map() else { return Vec::new() };
        let ids = (0..map.network.base.cells.len() as u32).flat_map(|cell| map.network.pieces(cell));
        let draw = |id: u32| {
            let polygon = map.network.polygon(id);
            let corner = |side: usize| {
                (map.point(Place { polygon: id, at: polygon.sides[side].start }), map.is_edge(polygon, side))
            };
            let corners = (0..polygon.sides.len()).map(corner).collect();
            Drawn { corners, areas: polygon.areas, factor: polygon.factor, island: map.island(polygon) }
        };
        ids.map(draw).collect()
    }

    /// Each link, with the islands that it joins, if its ends are open, and its cost in seconds.
    pub fn links(&self) -> impl Iterator<Item = (&Link, [Option<u32>; 2], f32)> {
        self.map().into_iter().flat_map(|map| {
            map.network.passages.all.iter().map(move |passage| {
                let islands = passage.polygons.map(|id| map.island(map.network.polygon(id)));
                let cost = if islands.contains(&None) {
                    f32::INFINITY
                } else {
                    passage.cost / map.params.run_speed as f32
                };
                (&*passage.link, islands, cost)
            })
        })
    }
}
