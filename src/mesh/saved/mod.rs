//! The stored form of a mesh's shapes and bakes.

mod shapes;
mod tiles;

use std::sync::Arc;

use super::Layer;
use super::bake::{Baked, Recipe, TILE_METRES, TILE_VOXELS};
use super::base::Base;
use crate::base::bytes::{Reader, Writer, corrupt, ensure};
use crate::base::check;
use crate::base::error::Result;
use crate::base::limits::MAX_MESH_TILES;
use crate::network::{TileKey, TileMap};
use crate::space::{BodyParams, LeapReader, LeapWriter, Link};

/// Raise it when stored tiles would mean something else. Those of other versions are baked again.
pub(crate) const BAKE_VERSION: u32 = 5;
const _: () = assert!(TILE_VOXELS == 96 && TILE_METRES == 32.0, "raise BAKE_VERSION");

/// The tiles and leaps that were baked for one body. Each serves wherever the same shapes are found again.
pub(crate) struct SavedBake {
    params: BodyParams,
    recipe: Recipe,
    tiles: TileMap<Baked>,
    leaps: TileMap<Arc<[Arc<Link>]>>,
}

impl Layer {
    /// The tiles are left out if one of the `earlier` layers has written them.
    pub fn write_bake<'a>(&self, mut earlier: impl Iterator<Item = &'a Self>, out: &mut Writer) {
        let has_tiles = !earlier.any(|other| other.base.recipe == self.base.recipe);
        out.flags([has_tiles]);
        if has_tiles {
            out.list(self.base.baked.iter(), |out, (_, tile)| tiles::write(out, tile));
        }
        let mut links = LeapWriter::default();
        out.list(self.base.baked.iter(), |out, (key, _)| {
            links.write(out, self.leaps.get(key).into_iter().flat_map(|all| all.iter()).map(|link| &**link))
        });
    }
}

impl SavedBake {
    pub fn read(input: &mut Reader, params: &BodyParams, is_flat: bool, earlier: &[&Self]) -> Result<Self> {
        let (recipe, mut tiles, mut leaps) =
            (Recipe::new(params, is_flat), TileMap::default(), TileMap::default());
        if input.flags()? == [true] {
            let list = input.list(|input| tiles::read(input, &recipe))?;
            check::within_limit("tiles", list.len(), MAX_MESH_TILES, "MAX_MESH_TILES")?;
            ensure(list.is_sorted_by(|a, b| a.tile.key < b.tile.key), "the tiles are out of order")?;
            list.into_iter().for_each(|baked| _ = tiles.set(baked.tile.key, Some(baked)));
        } else {
            let twin = earlier.iter().find(|other| other.recipe == recipe);
            tiles = twin.ok_or_else(|| corrupt("a bake has no tiles"))?.tiles.clone();
        }
        let mut links = LeapReader::default();
        let lists = input.list(|input| links.read(input, params))?;
        ensure(lists.len() == tiles.iter().count(), "the leaps do not match the tiles")?;
        tiles.iter().zip(lists).for_each(|((key, _), list)| _ = leaps.set(key, Some(list.into())));
        Ok(Self { params: *params, recipe, tiles, leaps })
    }

    pub fn serves(&self, params: &BodyParams) -> bool {
        self.params == *params
    }

    pub(super) fn tiles_for(&self, recipe: &Recipe) -> Option<&TileMap<Baked>> {
        (self.recipe == *recipe).then_some(&self.tiles)
    }

    /// The leaps from a tile, if every tile within `reach` of it, and those beside them, are as they were saved.
    pub(super) fn leaps_for(
        &self,
        params: &BodyParams,
        base: &Base,
        key: TileKey,
        reach: f64,
    ) -> Option<Arc<[Arc<Link>]>> {
        let (leaps, grid) = (self.leaps.get(key).filter(|_| self.serves(params))?, base.baked.grid);
        let is_same =
            |key| self.tiles.get(key).map(|it| it.digest) == base.baked.get(key).map(|it| it.digest);
        grid.keys_in(grid.rect(key).grow(reach + grid.width)).all(is_same).then(|| leaps.clone())
    }
}
