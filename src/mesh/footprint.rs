//! Counts the tiles that shapes cover, so that a level too large to bake is refused as it is added.

use super::Shape;
use super::bake::{Recipe, check_tiles, occupied};
use crate::base::error::Result;
use crate::network::{TileKey, TileMap};
use crate::space::BodyParams;

/// A clone shares everything.
#[derive(Clone)]
pub(crate) struct Footprint {
    recipe: Recipe,
    /// How many shapes have ground in each tile.
    shapes: TileMap<u32>,
    tiles: usize,
}

impl Footprint {
    pub fn new(params: &BodyParams, is_flat: bool) -> Self {
        Self { recipe: Recipe::new(params, is_flat), shapes: TileMap::default(), tiles: 0 }
    }

    /// Whether the two count tiles of one size.
    pub fn is_like(&self, other: &Self) -> bool {
        self.recipe.grid() == other.recipe.grid()
    }

    /// After an error it is of no more use.
    pub fn add(&mut self, shape: &Shape) -> Result<()> {
        for key in self.tiles_of(shape) {
            let before = self.shapes.get(key).copied().unwrap_or(0);
            self.shapes.set(key, Some(before + 1));
            self.tiles += usize::from(before == 0);
            check_tiles(self.tiles, &self.recipe)?;
        }
        Ok(())
    }

    pub fn remove(&mut self, shape: &Shape) {
        for key in self.tiles_of(shape) {
            let after = self.shapes.get(key).map(|count| count - 1).filter(|&count| count > 0);
            self.shapes.set(key, after);
            self.tiles -= usize::from(after.is_none());
        }
    }

    fn tiles_of<'a>(&self, shape: &'a Shape) -> impl Iterator<Item = TileKey> + use<'a> {
        occupied(self.recipe.grid(), shape.bounds().footprint(), |area| shape.has_ground_in(area))
    }
}
