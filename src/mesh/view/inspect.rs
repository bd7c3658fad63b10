//! Questions that only a mesh can answer, and lists of it for drawing.

use super::{Map, Place, View};
use crate::geometry::{Vec3, from_above, lift, nearest_on};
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

fn found(place: Place, wall: Option<usize>, from: Vec3) -> Found {
    let normal =
        wall.map(|side| place.polygon.ends(side)).map(|[a, b]| lift((b - a).normalize_or_zero().perp(), 0.0));
    Found {
        position: place.point(),
        normal,
        distance: place.point().distance(from),
        areas: place.polygon.areas,
    }
}

impl<'a> Map<'a> {
    fn is_edge(&self, polygon: Polygon<'a>, side: usize) -> bool {
        self.across(polygon, side).is_none_or(|other| other.is_open() != polygon.is_open())
    }

    fn island(&self, polygon: Polygon) -> Option<u32> {
        let (tile, part) = polygon.is_open().then(|| self.part(polygon))?;
        Some(self.network.component(tile, part))
    }
}

impl<'a> View<'a> {
    pub fn nearest_point(&self, point: Vec3, reach: f64) -> Option<Found> {
        self.map?.nearest(point, reach).map(|place| found(place, None, point))
    }

    pub fn raycast(&self, from: Vec3, to: Vec3) -> Option<Found> {
        let map = self.map?;
        let start = map.standable(from)?;
        let trace = map.trace(start, from_above(to), f32::MAX, |_, _| {});
        Some(found(trace.end, trace.wall, start.point()))
    }

    /// Spreads over the polygons that are nearer than the best edge so far, and so keeps to one storey.
    pub fn nearest_edge(&mut self, point: Vec3) -> Option<Found> {
        let (map, spread) = (self.map?, &mut self.scratch.spread);
        let start = map.standable(point)?;
        let mut best: Option<(f64, Place, usize)> = None;
        spread.begin(start);
        while let Some((visit, _, here)) = spread.settle(&map) {
            for (side, [a, b]) in here.polygon.edges().enumerate() {
                let at = nearest_on(a, b, start.at);
                let distance = at.distance(start.at);
                if best.is_some_and(|(least, ..)| distance >= least) {
                    continue;
                }
                match map.across(here.polygon, side).filter(|other| other.is_open()) {
                    Some(polygon) => spread.offer(Place { polygon, at }, distance as f32, visit),
                    None => best = Some((distance, Place { at, ..here }, side)),
                }
            }
        }
        best.map(|(_, place, side)| found(place, Some(side), start.point()))
    }

    pub fn polygons(&self) -> Vec<Drawn> {
        let Some(map) = self.map else { return Vec::new() };
        let draw = |polygon: Polygon<'a>| {
            let corner = |side: usize| {
                (Place { polygon, at: polygon.corner(side) }.point(), map.is_edge(polygon, side))
            };
            let corners = polygon.sides().map(corner).collect();
            Drawn { corners, areas: polygon.areas, factor: polygon.factor, island: map.island(polygon) }
        };
        let tiles = map.0.network.tiles.iter();
        tiles
            .flat_map(|(_, tile)| tile.cells.kept().flat_map(|cell| tile.pieces(cell.index)))
            .map(draw)
            .collect()
    }

    /// Each link, with the islands that it joins, if its ends are open, and its cost in seconds.
    pub fn links(&self) -> Vec<(&'a Link, [Option<u32>; 2], f32)> {
        let (Some(map), mut links) = (self.map, Vec::new()) else { return Vec::new() };
        for (tile, link) in
            map.0.network.tiles.iter().flat_map(|(_, tile)| tile.links.iter().map(move |it| (tile, it)))
        {
            let islands =
                [Some(tile.polygons.get(link.start)), map.landing(link)].map(|end| map.island(end?));
            let cost =
                if islands.contains(&None) { f32::INFINITY } else { link.cost / map.params.run_speed as f32 };
            links.push((&*link.link, islands, cost));
        }
        links
    }
}
