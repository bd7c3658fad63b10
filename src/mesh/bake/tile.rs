//! A baked tile, in the few bytes that it takes to join it to its neighbours again and to save it.

use glam::IVec2;

use super::{Across, Face, Recipe, Relief, TILE_METRES, TILE_VOXELS};
use crate::geometry::Vec2;
use crate::mesh::shape::GRAIN;
use crate::network::TileKey;

/// The bits of each coordinate of a corner. The rest of an edge's say what is across it.
const STEP_BITS: u32 = 18;
const WALL: u64 = u64::MAX >> (2 * STEP_BITS);
const SEAM: u64 = WALL - 1;
const _: () = assert!(TILE_METRES / GRAIN < (1 << STEP_BITS) as f64);

/// The corners of faces are whole steps from their tile's corner.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::mesh) struct Lattice {
    pub corner: IVec2,
    pub step: f64,
    /// The steps across a tile.
    pub size: i32,
}

impl Lattice {
    pub fn new(recipe: &Recipe, key: TileKey) -> Self {
        let (step, size) =
            recipe.voxel.map_or((GRAIN, (TILE_METRES / GRAIN) as i32), |it| (it, TILE_VOXELS as i32));
        Self { corner: key.cell() * size, step, size }
    }

    pub fn place(&self, point: IVec2) -> Vec2 {
        (self.corner + point).as_dvec2() * self.step
    }
}

#[derive(PartialEq)]
struct Packed {
    first_edge: u32,
    relief: u32,
    area: u8,
}

#[derive(PartialEq)]
pub(in crate::mesh) struct Tile {
    pub key: TileKey,
    pub lattice: Lattice,
    faces: Box<[Packed]>,
    edges: Box<[u64]>,
    pub reliefs: Box<[Relief]>,
}

impl Tile {
    pub fn new(key: TileKey, recipe: &Recipe, faces: &[Face], reliefs: Vec<Relief>) -> Self {
        let mut edges = Vec::with_capacity(faces.iter().map(|face| face.edges.len()).sum());
        let pack = |&Face { edges: ref own, area, relief }: &Face| {
            let first_edge = edges.len() as u32;
            edges.extend(own.iter().map(|&(start, across)| {
                let across = match across {
                    Across::Wall => WALL,
                    Across::Seam => SEAM,
                    Across::Face(face) => face.into(),
                };
                (across << STEP_BITS | start.y as u64) << STEP_BITS | start.x as u64
            }));
            Packed { first_edge, relief, area }
        };
        let (faces, lattice) = (faces.iter().map(pack).collect(), Lattice::new(recipe, key));
        Self { key, lattice, faces, edges: edges.into(), reliefs: reliefs.into() }
    }

    pub fn face_count(&self) -> usize {
        self.faces.len()
    }

    /// The kind of area of a face, and its relief.
    pub fn ground(&self, face: usize) -> (u8, u32) {
        (self.faces[face].area, self.faces[face].relief)
    }

    /// The ends of each edge of a face, anticlockwise, and what is across it.
    pub fn edges(&self, face: usize) -> impl Iterator<Item = ([IVec2; 2], Across)> + Clone {
        let end = self.faces.get(face + 1).map_or(self.edges.len(), |next| next.first_edge as usize);
        let start =
            |edge: u64| IVec2::from([edge, edge >> STEP_BITS].map(|bits| (bits % (1 << STEP_BITS)) as i32));
        crate::geometry::round(&self.edges[self.faces[face].first_edge as usize..end]).map(
            move |(&edge, &next)| {
                let across = match edge >> (2 * STEP_BITS) {
                    WALL => Across::Wall,
                    SEAM => Across::Seam,
                    face => Across::Face(face as u32),
                };
                ([start(edge), start(next)], across)
            },
        )
    }
}
