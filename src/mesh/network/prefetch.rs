//! [Asks](prefetch) for the parts of tiles that a path is about to read. Each loop reads what the one before asked for.

use super::Tile;
use crate::base::prefetch;
use crate::geometry::Vec2;
use crate::network::{Network, Notes};

/// For finding the polygons at the two ends of a trip, and setting out from them.
#[inline]
pub(in crate::mesh) fn prefetch_trip(network: &Network<Tile>, points: [Vec2; 2]) {
    if !network.is_worth_prefetching() {
        return;
    }
    let keys @ [start, goal] = points.map(|point| network.tiles.grid.key_at(point));
    let [Some(first), Some(last)] = keys.map(|key| network.tile(key)) else { return };
    let ends = [(first, points[0]), (last, points[1])];
    for (tile, _) in ends {
        prefetch::all(tile);
    }
    for (tile, _) in ends {
        prefetch::all(&*tile.cells);
    }
    for key in keys {
        network.prefetch_leaf(key);
    }
    for (tile, _) in ends {
        tile.cells.prefetch();
    }
    let likely = ends.map(|(tile, point)| Some((tile, tile.cells.at(point).next()?)));
    for &(tile, cell) in likely.iter().flatten() {
        tile.polygons.prefetch(cell);
        tile.portals.prefetch_part(cell);
    }
    for (tile, cell) in likely.iter().flatten().map(|&(tile, cell)| (tile, tile.polygons.get(cell))) {
        cell.prefetch_corners();
        prefetch::item(&tile.portals.all, cell.first_side());
    }
    network.prefetch_ends(start, goal);
}

/// For the sides that some steps cross.
#[inline]
pub(in crate::mesh) fn prefetch_steps(network: &Network<Tile>, steps: &Notes) {
    if !network.is_worth_prefetching() {
        return;
    }
    for (tile, notes) in steps.by_tile().filter_map(|(key, notes)| Some((network.tile(key)?, notes))) {
        notes.iter().for_each(|&note| tile.polygons.prefetch_side(note as usize));
    }
}
