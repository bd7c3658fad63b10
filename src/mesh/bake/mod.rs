//! Bakes a terrain into tiles of convex faces. Both ways of doing so end in outlines, which are triangulated.
//!
//! From triangles: [`voxels`], then the [`floors`] that a body fits on, parted into [`sheets`] that do not
//! overlap themselves, each with an [`outline`] and a [`relief`]. From floors and walls: [`exact`].

mod bare;
mod exact;
mod faces;
mod floors;
mod outline;
mod relief;
mod sheets;
mod simplify;
mod tile;
mod voxels;

use std::sync::Arc;

pub(super) use faces::{Across, Face};
pub(super) use relief::Relief;
pub(super) use tile::{Lattice, Tile};

use super::shape::GRAIN;
use super::{Shape, Terrain};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::MAX_MESH_TILES;
use crate::base::random::Random;
use crate::geometry::Rect;
use crate::network::{Grid, TileKey};
use crate::space::BodyParams;

/// The width of a tile, in voxels.
pub(super) const TILE_VOXELS: usize = 96;
/// The width of a tile of an exact bake.
pub(super) const TILE_METRES: f64 = 32.0;
/// No body passes a gap of under this many metres. Rounding, or the closing of cracks, leaves one where shapes touch.
const LEAST_GAP: f64 = 0.01;

/// All that decides a mesh, besides the terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Recipe {
    pub radius: f64,
    pub height: f64,
    /// The most that one voxel may stand above the next: a step, or else the steepest slope.
    pub climb: f64,
    pub max_grade: f64,
    /// None for an exact bake.
    pub voxel: Option<f64>,
    pub min_region_area: f64,
}

impl Recipe {
    pub fn new(params: &BodyParams, is_flat: bool) -> Self {
        let BodyParams { half_width: radius, height, max_grade, voxel_size, min_region_area, .. } = *params;
        if is_flat {
            return Self {
                radius,
                height: 1.0,
                climb: 0.0,
                max_grade: 0.0,
                voxel: None,
                min_region_area: 0.0,
            };
        }
        // A hair more, so that a step of exactly the limit is taken.
        let climb = params.step_height.max(voxel_size * max_grade) + 1e-3;
        Self { radius, height, climb, max_grade, voxel: Some(voxel_size), min_region_area }
    }

    pub fn grid(&self) -> Grid {
        Grid { width: self.voxel.map_or(TILE_METRES, |voxel| voxel * TILE_VOXELS as f64), origin: 0.0 }
    }

    /// How many metres a floor may be above a point, and still be the one that the point is on.
    pub fn headway(&self) -> f64 {
        (self.climb + 0.15).min(0.75 * self.height)
    }

    /// The mesh has no way through a gap in it that is narrower than this.
    pub fn least_gap(&self) -> f64 {
        if self.voxel.is_some() { 0.0 } else { (LEAST_GAP - 2.0 * self.radius).max(0.0) }
    }

    /// The radius in whole voxels.
    fn erosion(&self, voxel: f64) -> usize {
        (self.radius / voxel - 1e-3).ceil() as usize
    }

    /// How many voxels round a tile can affect it.
    fn border(&self, voxel: f64) -> usize {
        self.erosion(voxel) + 3
    }

    /// How many metres round a tile can affect it.
    pub fn margin(&self) -> f64 {
        self.voxel.map_or(exact::border(self.radius), |voxel| voxel * self.border(voxel) as f64)
    }

    /// The ground whose shapes can affect a tile.
    fn reach(&self, key: TileKey) -> Rect {
        self.grid().rect(key).grow(self.margin())
    }
}

/// A tile while it is baked.
struct Draft {
    key: TileKey,
    faces: Vec<Face>,
    reliefs: Vec<Relief>,
}

impl Draft {
    /// The chains are in voxels from its corner.
    fn add_sheet(&mut self, chains: &[faces::Chain], relief: Relief) {
        faces::add(chains, 0.0, self.reliefs.len() as u32, &mut self.faces);
        self.reliefs.push(relief);
    }
}

/// A tile, with a hash of all the shapes that it was baked from.
#[derive(Clone)]
pub(super) struct Baked {
    pub digest: u64,
    pub tile: Arc<Tile>,
}

/// The memory that one thread bakes in.
#[derive(Default)]
pub(super) struct Workshop(voxels::Voxels);

/// Bakes a tile, unless one that is `known` was made from the same shapes. None if it has no ground.
pub(super) fn tile<'a>(
    terrain: &Terrain,
    recipe: &Recipe,
    key: TileKey,
    mut known: impl Iterator<Item = &'a Baked>,
    workshop: &mut Workshop,
) -> Option<Baked> {
    if !terrain.has_ground_in(recipe.grid().rect(key).grow(-GRAIN)) {
        return None;
    }
    let shapes = terrain.near(recipe.reach(key));
    let digest = digest(&shapes, recipe.reach(key));
    Some(known.find(|known| known.digest == digest).cloned().unwrap_or_else(|| {
        let mut tile = Draft { key, faces: Vec::new(), reliefs: Vec::new() };
        match recipe.voxel {
            Some(voxel) => match bare::floor(&shapes, recipe, recipe.reach(key)) {
                Some((height, area)) => tile.add_sheet(&bare::outline(area), Relief::level(height as f32)),
                None => from_voxels(&shapes, recipe, voxel, &mut workshop.0, &mut tile),
            },
            None => exact::bake(&shapes, recipe, &mut tile),
        }
        Baked { digest, tile: Arc::new(Tile::new(key, recipe, &tile.faces, tile.reliefs)) }
    }))
}

fn from_voxels(
    shapes: &[&Shape],
    recipe: &Recipe,
    voxel: f64,
    voxels: &mut voxels::Voxels,
    tile: &mut Draft,
) {
    let border = recipe.border(voxel);
    voxels.fill(shapes, recipe, recipe.reach(tile.key), TILE_VOXELS + 2 * border);
    let floors = floors::Floors::new(voxels, recipe, recipe.erosion(voxel));
    let corner = (tile.key.cell() * TILE_VOXELS as i32).as_dvec2() * voxel;
    sheets::each_sheet(&floors, border, |sheet| {
        tile.add_sheet(&simplify::simplify(outline::trace(sheet)), Relief::new(sheet, corner, voxel));
    });
}

/// The tiles in an area that have any ground. Empty land is passed over in large squares.
pub(super) fn occupied(
    grid: Grid,
    area: Rect,
    has_ground_in: impl Fn(Rect) -> bool,
) -> impl Iterator<Item = TileKey> {
    let mut blocks =
        Vec::from_iter(area.overlaps(area).then(|| (grid.cell_at(area.min), grid.cell_at(area.max))));
    std::iter::from_fn(move || {
        while let Some((min, max)) = blocks.pop() {
            if !has_ground_in(Rect::over([min, max].map(|cell| grid.rect(TileKey::new(cell)))).grow(-GRAIN)) {
                continue;
            }
            let (size, middle) = (max - min, min + (max - min) / 2);
            match size.max_element() {
                0 => return Some(TileKey::new(min)),
                most if most == size.x => {
                    blocks.extend([(min, max.with_x(middle.x)), (min.with_x(middle.x + 1), max)])
                }
                _ => blocks.extend([(min, max.with_y(middle.y)), (min.with_y(middle.y + 1), max)]),
            }
        }
        None
    })
}

/// Refuses a mesh of too many tiles.
pub(super) fn check_tiles(count: usize, recipe: &Recipe) -> Result<()> {
    if count <= MAX_MESH_TILES {
        return Ok(());
    }
    let cure = if recipe.voxel.is_some() { "raise the profile's voxel_size, or have" } else { "have" };
    let message = format!(
        "the level would cover more tiles of {:.2} m than the limit of {MAX_MESH_TILES} (MAX_MESH_TILES): {cure} less ground",
        recipe.grid().width
    );
    Err(Error::new(ErrorKind::LimitExceeded, message))
}

/// A hash of what lies in an area. It does not depend on the order of the shapes, or on how they are grouped.
fn digest(shapes: &[&Shape], area: Rect) -> u64 {
    let mix = |hash: u64, number: f64| Random::new(hash ^ number.to_bits()).bits();
    let mut sum = 0_u64;
    let mut add = |hash| sum = sum.wrapping_add(hash);
    for shape in shapes {
        match shape {
            Shape::Soup(soup) => soup.tree.overlapping(area, |index| {
                let (corners, kind) = soup.triangle(index);
                add(corners.iter().flat_map(|corner| corner.to_array()).fold(kind.into(), mix));
            }),
            Shape::Solid(prism, kind) => {
                let numbers = prism.ring.iter().flat_map(|corner| corner.to_array());
                add(numbers.chain([prism.heights.low, prism.heights.high]).fold((*kind).into(), mix));
            }
            Shape::Floor(outline) | Shape::Wall(outline) => {
                let kind = u64::from(matches!(shape, Shape::Wall(_)));
                for ring in exact::clipped(outline, area) {
                    add(ring.iter().flat_map(|point| [point.x, point.y]).map(f64::from).fold(kind, mix));
                }
            }
        }
    }
    sum
}
