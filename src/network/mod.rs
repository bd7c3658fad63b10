//! A level as a graph that is made of tiles, whichever space it is in.
//!
//! A space builds each tile alone ([`TileGraph`]), and [`Network::update`] puts it in place. Nothing is numbered
//! over the whole level. Tiles are paired into regions, those into larger ones, and so on up to pages. A region has
//! a table of the cheapest ways across it, which lets a search cross it in one stride, and reachability labels.
//!
//! Tables and labels are pure functions of a region's tiles. An update drops those above the tiles that it changes,
//! and each is worked out when it is first needed. Which tables a search uses never depends on which are ready, so
//! no answer depends on earlier edits or queries.

mod components;
mod graph;
mod key;
mod links;
mod prefetch;
mod reach;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod tile_map;
mod tile_set;
mod update;
mod validate;

use std::cmp::Reverse;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

use components::Components;
pub(crate) use graph::{MOST_NOTES, Port, Step, TileGraph, WayOut};
pub(crate) use key::{Grid, TileKey};
use key::{PAGE_LEVEL, RegionId};
pub(crate) use links::{AnchoredLink, Batch, LinkSet, PricedLink};
pub(crate) use reach::Reached;
pub(crate) use search::{Estimate, Filter, Notes, Request, Search, Unfiltered};
use table::{Table, Tree};
pub(crate) use tile_map::TileMap;
pub(crate) use tile_set::TileSet;

use crate::base::error::Result;
use crate::base::progress::Baking;
use crate::geometry::Rect;

/// After an edit of fewer tiles, it is cheaper to work out only the tables that a query turns out to need.
const LARGE_EDIT: usize = 16;

/// The name of a port of a tile, and a tile that has an exit to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Inbound {
    name: u64,
    source: TileKey,
}

/// The open ports of a tile, in order of name.
struct Entries<P> {
    names: Box<[u64]>,
    places: Box<[P]>,
    /// For each, the level of the smallest region that holds all the exits that lead to it.
    levels: Box<[u8]>,
}

/// What is worked out from the tiles of one region.
#[derive(Default)]
struct Derived {
    /// None if the region has too many entries or exits for a table to be worth its cost.
    table: OnceLock<Option<Table>>,
    components: OnceLock<Arc<Components>>,
}

/// What is worked out from the whole level.
#[derive(Default)]
struct Whole {
    components: OnceLock<Components>,
    /// How many components of tiles have been looked through, to spare working those out. No answer depends on it.
    looked_through: AtomicUsize,
}

/// The region that is one tile.
struct Leaf<P> {
    /// In order.
    inbound: Box<[Inbound]>,
    entries: OnceLock<Entries<P>>,
    ways_out: OnceLock<Tree>,
    ways_in: OnceLock<Tree>,
    derived: Derived,
}

impl<P> Leaf<P> {
    /// The tiles that have an exit to it.
    fn sources(&self) -> Vec<TileKey> {
        let mut sources = Vec::from_iter(self.inbound.iter().map(|it| it.source));
        sources.sort_unstable();
        sources.dedup();
        sources
    }
}

/// A clone shares everything, and costs one pointer for each page.
pub(crate) struct Network<T: TileGraph> {
    pub tiles: TileSet<T>,
    /// For each tile that exists, or that an exit leads to.
    leaves: TileMap<Arc<Leaf<T::Place>>>,
    /// For each region that has a leaf, at its [slot](RegionId::slot).
    regions: TileMap<Arc<Derived>>,
    whole: Arc<Whole>,
}

impl<T: TileGraph> Clone for Network<T> {
    fn clone(&self) -> Self {
        Self {
            tiles: self.tiles.clone(),
            leaves: self.leaves.clone(),
            regions: self.regions.clone(),
            whole: self.whole.clone(),
        }
    }
}

impl<T: TileGraph> Network<T> {
    pub fn new(grid: Grid) -> Self {
        Self {
            tiles: TileSet::new(grid),
            leaves: TileMap::default(),
            regions: TileMap::default(),
            whole: Arc::default(),
        }
    }

    #[inline]
    pub fn tile(&self, key: TileKey) -> Option<&T> {
        self.tiles.get(key).map(|tile| &**tile)
    }

    /// A box round all the steps of a tile, here and in another version of the network.
    pub fn bounds_with(&self, other: &Self, key: TileKey) -> Rect {
        Rect::over([self, other].into_iter().filter_map(|network| network.tile(key)).map(T::bounds))
    }

    /// The place of a port, if it is open and an exit leads to it.
    #[inline]
    pub fn entry(&self, tile: TileKey, name: u64) -> Option<T::Place> {
        let Entries { names, places, .. } = self.entries(tile)?;
        names.binary_search(&name).ok().map(|index| places[index])
    }

    #[inline]
    fn entries(&self, key: TileKey) -> Option<&Entries<T::Place>> {
        let leaf = self.leaves.get(key)?;
        Some(leaf.entries.get_or_init(|| self.locate_entries(key, leaf)))
    }

    fn locate_entries(&self, key: TileKey, leaf: &Leaf<T::Place>) -> Entries<T::Place> {
        let mut ports = Vec::with_capacity(leaf.inbound.len());
        for source in leaf.sources() {
            let exits = self.tile(source).map_or(&[][..], T::exits);
            ports.extend(
                exits.iter().filter(|port| port.tile == key).map(|port| (port, source.shared_level(key))),
            );
        }
        ports.sort_unstable_by_key(|&(port, level)| (port.name, Reverse(level)));
        ports.dedup_by_key(|(port, _)| port.name);
        let locate =
            |&(port, level): &(&Port, u32)| Some((port.name, self.tile(key)?.locate(port)?, level as u8));
        let open = Vec::from_iter(ports.iter().filter_map(locate));
        Entries {
            names: open.iter().map(|it| it.0).collect(),
            places: open.iter().map(|it| it.1).collect(),
            levels: open.iter().map(|it| it.2).collect(),
        }
    }

    /// None for a region with nothing in it.
    #[inline]
    fn derived(&self, region: RegionId) -> Option<&Derived> {
        match region.level {
            0 => self.leaves.get(region.first).map(|leaf| &leaf.derived),
            _ => self.regions.get(region.slot()).map(|derived| &**derived),
        }
    }

    /// After a large edit, works out the tables and labels above these tiles on the bake's threads, so that no
    /// query has to. `keys` are in order, and `part` is the share of the bake's progress.
    pub fn prepare(&self, keys: &[TileKey], part: [f32; 2], baking: &Baking) -> Result<()> {
        if keys.len() < self.tiles.count.min(LARGE_EDIT) {
            return Ok(());
        }
        // Bare ground is mostly crossed in a straight line, and there may be a great deal of it.
        let is_busy =
            |&key: &TileKey| self.tile(key).is_some_and(|tile| tile.node_count() > tile.exits().len());
        let busy = Vec::from_iter(keys.iter().copied().filter(is_busy));
        let progress = |level: u32| part[0] + (part[1] - part[0]) * level as f32 / (PAGE_LEVEL + 1) as f32;
        for level in 0..=PAGE_LEVEL {
            let regions = busy.chunk_by(|a, b| a.region(level) == b.region(level));
            let mostly_busy =
                regions.filter(|keys| keys.len() << 2 >= 1 << level).map(|keys| keys[0].region(level));
            let regions = Vec::from_iter(mostly_busy);
            baking.each([level, level + 1].map(progress), &regions, |&region, ()| {
                self.table(region);
                // The two trees of a tile are of a size, so both are kept or neither.
                if level == 0 && self.leaves.get(region.first).is_some_and(|it| it.ways_out.get().is_some()) {
                    self.ways_in(region.first);
                }
            })?;
        }
        self.level_components();
        Ok(())
    }
}
