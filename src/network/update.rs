//! The one way in which a network changes.

use std::sync::{Arc, OnceLock};

use super::key::{PAGE_LEVEL, RegionId};
use super::{Derived, Inbound, LARGE_EDIT, Leaf, Network, Port, TileGraph, TileKey};

impl<T: TileGraph> Network<T> {
    /// Puts tiles in place, or takes them away, and gives the keys of those that differ from what was there, in
    /// order. Whatever comes out the same as in one of `peers` is shared with it.
    pub fn update(&mut self, tiles: Vec<(TileKey, Option<T>)>, peers: &[&Self]) -> Vec<TileKey> {
        let peers = Vec::from_iter(peers.iter().copied().filter(|peer| peer.tiles.grid == self.tiles.grid));
        let shared = |key: TileKey, tile: T| {
            let same = peers.iter().filter_map(|peer| peer.tiles.get(key)).find(|other| ***other == tile);
            same.cloned().unwrap_or_else(|| Arc::new(tile))
        };
        let different = tiles.into_iter().filter(|(key, tile)| self.tile(*key) != tile.as_ref());
        let tiles = different.map(|(key, tile)| (key, tile.map(|tile| shared(key, tile)))).collect();
        self.put(tiles, &peers)
    }

    pub(super) fn put(&mut self, tiles: Vec<(TileKey, Option<Arc<T>>)>, peers: &[&Self]) -> Vec<TileKey> {
        let may_keep_labels = self.whole.components.get().is_some() && tiles.len() < LARGE_EDIT;
        let shares =
            may_keep_labels.then(|| Vec::from_iter(tiles.iter().map(|(key, _)| (*key, self.share_of(*key)))));
        let (mut changed, mut moves) = (Vec::new(), Vec::new());
        for (key, new) in tiles {
            let old = self.tiles.set(key, new.clone());
            let [old, new] = [&old, &new].map(|tile| tile.as_ref().map_or(&[][..], |tile| tile.exits()));
            exit_changes(key, old, new, &mut moves);
            changed.push(key);
        }
        changed.sort_unstable();
        moves.sort_unstable();
        let mut touched = Vec::from_iter(moves.iter().map(|it| it.tile));
        touched.extend(&changed);
        touched.sort_unstable();
        touched.dedup();

        let shares = shares.filter(|_| moves.is_empty());
        let mut moves = &moves[..];
        for &key in &touched {
            let own;
            (own, moves) = moves.split_at(moves.partition_point(|it| it.tile == key));
            self.renew_leaf(key, own, peers);
        }
        // Most edits, such as a crate that slides a little, change costs and leave all as reachable as it was.
        let keeps_labels =
            shares.is_some_and(|shares| shares.into_iter().all(|(key, old)| old == self.share_of(key)));
        for level in 1..=PAGE_LEVEL {
            touched.dedup_by_key(|key| key.region(level));
            touched.iter().for_each(|key| self.renew_region(key.region(level), keeps_labels, peers));
        }
        if !(touched.is_empty() || keeps_labels) {
            self.whole = Arc::default();
        }
        changed
    }

    /// `moves` are those of the exits to the tile, in order.
    fn renew_leaf(&mut self, key: TileKey, moves: &[Move], peers: &[&Self]) {
        let has_moved = |it: &Inbound| moves.binary_search_by_key(it, |it| it.inbound).is_ok();
        let old = self.leaves.get(key).map_or(&[][..], |leaf| &leaf.inbound);
        let mut inbound = Vec::with_capacity(old.len() + moves.len());
        inbound.extend(old.iter().filter(|it| !has_moved(it)));
        inbound.extend(moves.iter().filter(|it| it.has_come).map(|it| it.inbound));
        inbound.sort();
        let inbound = inbound.into_boxed_slice();

        let tile = self.tiles.get(key).map(Arc::as_ptr);
        let same = peers.iter().filter(|peer| peer.tiles.get(key).map(Arc::as_ptr) == tile);
        let same = same.filter_map(|peer| peer.leaves.get(key)).find(|leaf| leaf.inbound == inbound).cloned();
        let leaf = (tile.is_some() || !inbound.is_empty()).then(|| {
            same.unwrap_or_else(|| {
                Arc::new(Leaf {
                    inbound,
                    entries: OnceLock::new(),
                    ways_out: OnceLock::new(),
                    ways_in: OnceLock::new(),
                    derived: Derived::default(),
                })
            })
        });
        self.leaves.set(key, leaf);
    }

    fn renew_region(&mut self, region: RegionId, keeps_labels: bool, peers: &[&Self]) {
        let halves =
            |network: &Self| region.halves().map(|half| network.derived(half).map(std::ptr::from_ref));
        let same = peers.iter().find(|peer| halves(peer) == halves(self));
        let new = || {
            let kept = self.derived(region).filter(|_| keeps_labels).map(|old| old.components.clone());
            Arc::new(Derived { components: kept.unwrap_or_default(), ..Derived::default() })
        };
        let derived = (halves(self) != [None; 2])
            .then(|| same.and_then(|peer| peer.regions.get(region.slot())).cloned().unwrap_or_else(new));
        self.regions.set(region.slot(), derived);
    }
}

/// An exit to a tile that has come or gone.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    tile: TileKey,
    inbound: Inbound,
    has_come: bool,
}

/// Lists the ports that only one of two versions of a tile leads to.
fn exit_changes(source: TileKey, old: &[Port], new: &[Port], moves: &mut Vec<Move>) {
    let [old, new] = [old, new].map(|ports| {
        let mut names = Vec::from_iter(ports.iter().map(|port| (port.name, port.tile)));
        names.sort_unstable();
        names.dedup();
        names
    });
    for (ports, others, has_come) in [(&old, &new, false), (&new, &old, true)] {
        let moved = ports.iter().filter(|port| others.binary_search(port).is_err());
        moves.extend(moved.map(|&(name, tile)| Move { tile, inbound: Inbound { name, source }, has_come }));
    }
}
