//! The stored form of a mesh's shapes and bakes.

mod shapes;
mod tiles;

use std::ops::Range;
use std::sync::Arc;

use glam::IVec2;

use super::bake::{Recipe, TILE_METRES, TILE_VOXELS, Tile, rank};
use super::base::Base;
use super::{Layer, Terrain};
use crate::base::bytes::{Reader, Writer, corrupt, ensure};
use crate::base::check;
use crate::base::error::Result;
use crate::base::limits::MAX_MESH_TILES;
use crate::space::{BodyParams, Link};

/// Raise it when stored tiles would mean something else. Those of other versions are baked again.
pub(crate) const BAKE_VERSION: u32 = 1;
const _: () = assert!(TILE_VOXELS == 96 && TILE_METRES == 32.0, "raise BAKE_VERSION");

/// The tiles and leaps that were baked for one body from some shapes alone.
pub(crate) struct Stock {
    params: BodyParams,
    recipe: Recipe,
    tiles: Vec<Arc<Tile>>,
    /// For each tile, or none if the body has no generated links.
    leaps: Vec<Arc<[Arc<Link>]>>,
}

impl Layer {
    /// Whether one stock serves them both.
    pub fn shares_stock_with(&self, other: &Self) -> bool {
        self.params == other.params
    }

    /// The tiles are left out if one of the `earlier` layers has written them.
    pub fn write_stock<'a>(&self, mut earlier: impl Iterator<Item = &'a Self>, out: &mut Writer) {
        let has_tiles = !earlier.any(|other| other.base.recipe == self.base.recipe);
        out.flags([has_tiles]);
        if has_tiles {
            out.list(&self.base.tiles, |out, tile| tiles::write(out, tile, &self.base.recipe));
        }
        out.list(&self.leaps, |out, leaps| out.leaps(leaps));
    }
}

impl Stock {
    pub fn read(input: &mut Reader, params: &BodyParams, is_flat: bool, earlier: &[&Self]) -> Result<Self> {
        let recipe = Recipe::new(params, is_flat);
        let tiles = if input.flags()? == [true] {
            input.list(|input| tiles::read(input, &recipe).map(Arc::new))?
        } else {
            let twin = earlier.iter().find(|other| other.recipe == recipe);
            twin.ok_or_else(|| corrupt("a bake has no tiles"))?.tiles.clone()
        };
        check::within_limit("tiles", tiles.len(), MAX_MESH_TILES, "MAX_MESH_TILES")?;
        ensure(tiles.is_sorted_by(|a, b| rank(a.key) < rank(b.key)), "the tiles are out of order")?;
        let leaps = input.list(|input| input.leaps(params).map(Arc::from))?;
        let leapers = !is_flat && super::links::reach_of_leaps(params).is_some();
        ensure(leaps.len() == if leapers { tiles.len() } else { 0 }, "the leaps do not match the tiles")?;
        Ok(Self { params: *params, recipe, tiles, leaps })
    }

    pub fn serves(&self, params: &BodyParams) -> bool {
        self.params == *params
    }

    fn index_of(&self, key: IVec2) -> Option<usize> {
        self.tiles.binary_search_by_key(&rank(key), |tile| rank(tile.key)).ok()
    }
}

impl Terrain {
    /// Offers bakes a stock that was made from these shapes, counted in the order that they were given.
    pub fn offer(&mut self, stock: Arc<Stock>, shapes: Range<usize>) {
        self.stocks.push((stock, shapes));
    }

    /// Every tile, if one stock knows the whole terrain.
    pub(super) fn stocked_tiles(&self, recipe: &Recipe) -> Option<Vec<Arc<Tile>>> {
        let mut fitting = self.stocks.iter().filter(|(stock, _)| stock.recipe == *recipe);
        fitting.find(|(_, own)| own.len() == self.shapes.len()).map(|(stock, _)| stock.tiles.clone())
    }

    /// A stocked tile that only its stock's own shapes can affect.
    pub(super) fn stocked_tile(&self, recipe: &Recipe, key: IVec2) -> Option<Arc<Tile>> {
        self.stocks.iter().filter(|(stock, _)| stock.recipe == *recipe).find_map(|(stock, own)| {
            let tile = &stock.tiles[stock.index_of(key)?];
            (!self.tree.any(recipe.reach(key), |shape| !own.contains(&shape))).then(|| tile.clone())
        })
    }

    /// The stocked leaps from a tile, if all that they can reach is as it was when they were made.
    pub(super) fn stocked_leaps(
        &self,
        params: &BodyParams,
        base: &Base,
        key: IVec2,
        reach: f64,
    ) -> Option<Arc<[Arc<Link>]>> {
        let area = base.recipe.tile_rect(key).grow(reach + base.recipe.tile_width());
        self.stocks.iter().filter(|(stock, _)| stock.serves(params)).find_map(|(stock, own)| {
            let leaps = &stock.leaps[stock.index_of(key)?];
            let has_company = own.len() < self.shapes.len() && self.tree.any(area, |it| !own.contains(&it));
            (!has_company).then(|| leaps.clone())
        })
    }
}
