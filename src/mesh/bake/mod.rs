//! Bakes a terrain into tiles of convex faces. Both ways of doing so end in outlines, which are triangulated.
//!
//! From triangles: [`voxels`], then the [`floors`] that a body fits on, parted into [`sheets`] that do not
//! overlap themselves, each with an [`outline`] and a [`relief`]. From floors and walls: [`exact`].

mod exact;
mod faces;
mod floors;
mod outline;
mod relief;
mod sheets;
mod simplify;
mod voxels;

use std::sync::Arc;

pub(super) use faces::{Across, Face};
use glam::IVec2;
pub(super) use relief::Relief;

use super::{Shape, Terrain};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::MAX_MESH_TILES;
use crate::base::progress::Baking;
use crate::base::random::Random;
use crate::geometry::{BoxTree, Rect, Vec2, square_of};
use crate::space::BodyParams;

/// The width of a tile, in voxels.
pub(super) const TILE_VOXELS: usize = 96;
/// The width of a tile of an exact bake.
pub(super) const TILE_METRES: f64 = 32.0;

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

    pub fn tile_width(&self) -> f64 {
        self.voxel.map_or(TILE_METRES, |voxel| voxel * TILE_VOXELS as f64)
    }

    pub fn tile_at(&self, point: Vec2) -> IVec2 {
        square_of(point / self.tile_width())
    }

    pub fn tile_rect(&self, key: IVec2) -> Rect {
        Rect { min: key.as_dvec2() * self.tile_width(), max: (key + 1).as_dvec2() * self.tile_width() }
    }

    /// The radius in whole voxels.
    fn erosion(&self, voxel: f64) -> usize {
        (self.radius / voxel - 1e-3).ceil() as usize
    }

    /// How many voxels round a tile can affect it.
    fn border(&self, voxel: f64) -> usize {
        self.erosion(voxel) + 3
    }

    /// The ground whose shapes can affect a tile.
    pub fn reach(&self, key: IVec2) -> Rect {
        self.tile_rect(key)
            .grow(self.voxel.map_or(exact::border(self.radius), |voxel| voxel * self.border(voxel) as f64))
    }
}

pub(super) struct Tile {
    pub key: IVec2,
    /// Stands for all the shapes that it was baked from.
    pub digest: u64,
    pub faces: Vec<Face>,
    pub reliefs: Vec<Relief>,
}

impl Tile {
    pub fn is_like(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

/// Tiles are kept in this order.
pub(super) fn rank(key: IVec2) -> i64 {
    (i64::from(key.y) << 32) + i64::from(key.x)
}

/// Bakes every tile, but keeps each of `old` whose shapes are as they were. Only shapes inside the boxes
/// of `changed` may differ.
pub(super) fn tiles(
    terrain: &Terrain,
    recipe: &Recipe,
    old: &[Arc<Tile>],
    changed: &BoxTree,
    baking: &Baking,
) -> Result<Vec<Arc<Tile>>> {
    if let Some(tiles) = terrain.stocked_tiles(recipe) {
        return Ok(tiles);
    }
    let keys = occupied(terrain, recipe)?;
    baking.each([0.0, 0.8], &keys, |&key, workshop| {
        let reach = recipe.reach(key);
        let old = old.binary_search_by_key(&rank(key), |tile| rank(tile.key)).ok().map(|index| &old[index]);
        if let Some(old) = old.filter(|_| !changed.any(reach, |_| true)) {
            return old.clone();
        }
        if let Some(tile) = terrain.stocked_tile(recipe, key) {
            return tile;
        }
        let shapes = terrain.near(reach);
        let digest = digest(&shapes, reach);
        if let Some(old) = old.filter(|old| old.digest == digest) {
            return old.clone();
        }
        let mut tile = Tile { key, digest, faces: Vec::new(), reliefs: Vec::new() };
        match recipe.voxel {
            Some(voxel) => from_voxels(&shapes, recipe, voxel, workshop, &mut tile),
            None => exact::bake(&shapes, recipe, &mut tile),
        }
        Arc::new(tile)
    })
}

fn from_voxels(shapes: &[&Shape], recipe: &Recipe, voxel: f64, voxels: &mut voxels::Voxels, tile: &mut Tile) {
    let border = recipe.border(voxel);
    voxels.fill(shapes, recipe, recipe.reach(tile.key), TILE_VOXELS + 2 * border);
    let floors = floors::Floors::new(voxels, recipe, recipe.erosion(voxel));
    let corner = tile.key * TILE_VOXELS as i32;
    sheets::each_sheet(&floors, border, |sheet| {
        let chains = simplify::simplify(outline::trace(sheet));
        let place = |point: IVec2| (corner + point).as_dvec2() * voxel;
        faces::add(&chains, place, tile.reliefs.len() as u32, &mut tile.faces);
        tile.reliefs.push(Relief::new(sheet, place(IVec2::ZERO), voxel));
    });
}

/// The tiles that have any ground, in order. Empty land is passed over in large squares.
fn occupied(terrain: &Terrain, recipe: &Recipe) -> Result<Vec<IVec2>> {
    let all = terrain.footprint();
    let mut keys = Vec::new();
    let mut blocks =
        Vec::from_iter(all.overlaps(all).then(|| (recipe.tile_at(all.min), recipe.tile_at(all.max))));
    while let Some((min, max)) = blocks.pop() {
        if !terrain
            .has_ground_in(recipe.tile_rect(min).hull(recipe.tile_rect(max)).grow(-super::shape::GRAIN))
        {
            continue;
        }
        let (size, middle) = (max - min, min + (max - min) / 2);
        match size.max_element() {
            0 if keys.len() == MAX_MESH_TILES => return Err(too_many_tiles(recipe)),
            0 => keys.push(min),
            most if most == size.x => {
                blocks.extend([(min, max.with_x(middle.x)), (min.with_x(middle.x + 1), max)])
            }
            _ => blocks.extend([(min, max.with_y(middle.y)), (min.with_y(middle.y + 1), max)]),
        }
    }
    keys.sort_unstable_by_key(|&key| rank(key));
    Ok(keys)
}

fn too_many_tiles(recipe: &Recipe) -> Error {
    let cure = if recipe.voxel.is_some() { "raise the profile's voxel_size, or bake" } else { "bake" };
    let message = format!(
        "the level covers more tiles of {:.2} m than the limit of {MAX_MESH_TILES} (MAX_MESH_TILES): {cure} less of it",
        recipe.tile_width()
    );
    Error::new(ErrorKind::LimitExceeded, message)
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
