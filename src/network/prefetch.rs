//! [Asks](prefetch) for what a search is about to read. Nothing is worked out for it, and no answer depends on it.

use super::key::RegionId;
use super::table::Table;
use super::{Network, TileGraph, TileKey};
use crate::base::prefetch;

/// A level of fewer tiles mostly stays in the cache, and to ask for it costs more than it saves.
const LARGE_LEVEL: usize = 128;

impl<T: TileGraph> Network<T> {
    #[inline]
    pub fn is_worth_prefetching(&self) -> bool {
        self.tiles.count >= LARGE_LEVEL
    }

    /// For a tile in which a search may start or end.
    #[inline]
    pub fn prefetch_leaf(&self, key: TileKey) {
        if let Some(leaf) = self.leaves.get(key) {
            prefetch::all(&**leaf);
        }
    }

    /// What the leaves of a start and a goal point to, once those have had time to come.
    #[inline]
    pub fn prefetch_ends(&self, start: TileKey, goal: TileKey) {
        let Some((first, last)) = self.leaves.get(start).zip(self.leaves.get(goal)) else { return };
        for components in [first, last].into_iter().filter_map(|leaf| leaf.derived.components.get()) {
            prefetch::all(&**components);
        }
        if start == goal {
            return;
        }
        for tree in [&first.ways_out, &last.ways_in].into_iter().filter_map(|tree| tree.get()) {
            tree.prefetch_nodes();
        }
        if let Some((entries, table)) = last.entries.get().zip(self.ready_table(goal.region(0))) {
            prefetch::all(&*entries.places);
            prefetch::all(&*table.entries);
        }
    }

    /// For [`entry`](Self::entry), once the tile's leaf has had time to come.
    #[inline]
    pub fn prefetch_entries(&self, key: TileKey) {
        if let Some(entries) = self.leaves.get(key).and_then(|leaf| leaf.entries.get()) {
            prefetch::all(&*entries.names);
        }
    }

    #[inline]
    pub(super) fn prefetch_region(&self, region: RegionId) {
        if let Some(derived) = self.derived(region) {
            prefetch::all(derived);
        }
    }

    /// None if it has yet to be worked out.
    #[inline]
    pub(super) fn ready_table(&self, region: RegionId) -> Option<&Table> {
        self.derived(region)?.table.get()?.as_ref()
    }
}
