//! The mesh as it was baked: the faces of each tile, joined to those of the tiles beside it. All bodies of one
//! size share it.

mod bins;
mod islands;
mod seams;

use std::collections::BTreeSet;
use std::sync::Arc;

use bins::Bins;
use islands::Islands;

use super::Terrain;
use super::bake::{self, Baked, Recipe};
use super::polygon::{NEIGHBOURS, Polygon, Polygons, SAME_POINT, neighbour};
use crate::base::error::Result;
use crate::base::limits::MAX_MESH_TILES;
use crate::base::progress::Baking;
use crate::geometry::{Rect, Vec2};
use crate::network::{TileKey, TileMap, TileSet};

/// The baked polygons of one tile. They are all open, at a factor of one.
#[derive(PartialEq)]
pub(super) struct Cells {
    pub polygons: Polygons,
    /// It leaves out each cell whose island is too small.
    bins: Bins,
    /// A box round the others.
    pub bounds: Rect,
}

impl Cells {
    fn new(polygons: Polygons, tile: Rect, mut is_kept: impl FnMut(Polygon) -> bool) -> Self {
        let boxes = Vec::from_iter(polygons.iter().map(|cell| is_kept(cell).then(|| cell.bounds())));
        let bins = Bins::new(tile, boxes.iter().map(|rect| rect.map(|rect| rect.grow(SAME_POINT))));
        Self { polygons, bins, bounds: Rect::over(boxes.into_iter().flatten()) }
    }

    pub fn is_kept(&self, cell: u32) -> bool {
        self.bins.holds(cell)
    }

    pub fn kept(&self) -> impl Iterator<Item = Polygon<'_>> {
        self.polygons.iter().filter(|cell| self.is_kept(cell.index))
    }

    /// Asks for what [`at`](Self::at) reads.
    #[inline]
    pub fn prefetch(&self) {
        self.bins.prefetch();
    }

    /// Cells among which are all those over or under a point.
    #[inline]
    pub fn at(&self, point: Vec2) -> impl Iterator<Item = u32> {
        self.bins.at(point)
    }

    /// The cells whose boxes overlap an area.
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = Polygon<'_>> {
        let near = self.bins.overlapping(area).map(|cell| self.polygons.get(cell));
        near.filter(move |cell| cell.bounds().overlaps(area))
    }

    /// As [`Bins::nearest`]. It reads no cell.
    #[inline]
    pub fn nearest(&self, point: Vec2, among: Rect, limit: &mut f64, visit: impl FnMut(u32, f64, &mut f64)) {
        self.bins.nearest(point, among, limit, visit);
    }
}

/// A clone shares everything.
#[derive(Clone)]
pub(super) struct Base {
    pub recipe: Recipe,
    /// Every tile that has ground, even if the body fits nowhere on it.
    pub baked: TileSet<Baked>,
    pub cells: TileSet<Cells>,
}

impl Base {
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe, baked: TileSet::new(recipe.grid()), cells: TileSet::new(recipe.grid()) }
    }

    /// Catches up with a terrain that has changed only inside some boxes. `saved` are tiles that may spare a bake.
    pub fn update(
        &mut self,
        terrain: &Terrain,
        changed: &[Rect],
        saved: &[&TileMap<Baked>],
        baking: &Baking,
    ) -> Result<()> {
        let (recipe, mut keys) = (self.recipe, BTreeSet::new());
        for area in changed.iter().map(|area| area.grow(recipe.margin())) {
            self.baked.overlapping(area, |key, _| _ = keys.insert(key));
            let occupied = Vec::from_iter(
                bake::occupied(recipe.grid(), area, |area| terrain.has_ground_in(area))
                    .take(MAX_MESH_TILES + 1),
            );
            bake::check_tiles(occupied.len(), &recipe)?;
            keys.extend(occupied);
        }
        let keys = Vec::from_iter(keys);
        let tiles = baking.each([0.0, 0.7], &keys, |&key, workshop| {
            let known = self
                .baked
                .get(key)
                .map(|old| &**old)
                .into_iter()
                .chain(saved.iter().filter_map(|it| it.get(key)));
            bake::tile(terrain, &recipe, key, known, workshop)
        })?;

        let mut to_join = BTreeSet::new();
        for (key, new) in keys.into_iter().zip(tiles) {
            let old = self.baked.get(key);
            if old.map(|old| old.digest) == new.as_ref().map(|new| new.digest) {
                continue;
            }
            if old.map(|old| &old.tile) != new.as_ref().map(|new| &new.tile) {
                to_join.extend((0..=NEIGHBOURS).map(|way| neighbour(key, way)));
            }
            self.baked.set(key, new.map(Arc::new));
        }
        self.join(to_join);
        Ok(())
    }

    fn join(&mut self, keys: BTreeSet<TileKey>) {
        let (grid, mut joined) = (self.recipe.grid(), TileMap::default());
        for &key in &keys {
            match self.baked.get(key).filter(|baked| baked.tile.face_count() > 0) {
                Some(baked) => {
                    let polygons =
                        seams::join(&baked.tile, |key| Some(&self.baked.get(key)?.tile), &self.recipe);
                    joined.set(key, Some(polygons));
                }
                None => _ = self.cells.set(key, None),
            }
        }
        // A small island may have grown or shrunk, and then its cells change in tiles that were not baked.
        let (old, mut waiting) = (self.cells.clone(), Vec::from_iter(keys.iter().copied()));
        let polygons_at = |key: TileKey| joined.get(key).or_else(|| Some(&old.get(key)?.polygons));
        let (mut islands, mut seen) = (Islands::new(self.recipe.min_region_area), keys);
        while let Some(key) = waiting.pop() {
            let Some(polygons) = polygons_at(key) else { continue };
            let cells =
                Cells::new(polygons.clone(), grid.rect(key), |cell| islands.is_large(cell, polygons_at));
            if old.get(key).is_none_or(|old| old.bins != cells.bins) {
                waiting
                    .extend((1..=NEIGHBOURS).map(|way| neighbour(key, way)).filter(|&key| seen.insert(key)));
            }
            if old.get(key).is_none_or(|old| **old != cells) {
                self.cells.set(key, Some(Arc::new(cells)));
            }
        }
    }
}
