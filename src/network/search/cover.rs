//! Divides the level, for one search, into cells: tiles that are gone through step by step, and regions that are
//! crossed by their tables. A cell is made when the search first comes to it.

use super::request::{Filter, Request};
use crate::network::key::{PAGE_LEVEL, RegionId};
use crate::network::table::Table;
use crate::network::tile_map::{PAGE_TILES, place_in_page};
use crate::network::{Network, TileGraph, TileKey};

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub region: RegionId,
    pub has_table: bool,
    /// Where its nodes start among the visits, or with a table, where the costs of its exits start.
    pub first: usize,
    pub first_entry: usize,
    /// Its place in the queue. Infinite while it has none.
    pub rank: f32,
    /// The latest hop into it.
    pub last_hop: u32,
}

#[derive(Default)]
pub(super) struct Cover {
    pub cells: Vec<Cell>,
    /// For each page of the network, its place in `pages`.
    places: Vec<u32>,
    /// Pages, each with the cell of each of its tiles. Neither list is ever cleared, so a number is right only if what
    /// it names agrees.
    pages: Vec<(usize, [u32; PAGE_TILES])>,
    /// How many of those this search has come to.
    page_count: usize,
}

impl Cover {
    pub fn begin(&mut self, pages: usize) {
        self.cells.clear();
        self.page_count = 0;
        self.places.resize(self.places.len().max(pages), 0);
    }

    /// The cell of a tile in a page, if it has been made.
    #[inline]
    pub fn find(&self, page: usize, tile: TileKey) -> Option<usize> {
        let cell = self.pages.get(self.places[page] as usize)?.1[place_in_page(tile)] as usize;
        self.cells.get(cell).is_some_and(|it| it.region.contains(tile)).then_some(cell)
    }

    pub fn add(&mut self, page: usize, cell: Cell) -> usize {
        if self.pages[..self.page_count].get(self.places[page] as usize).is_none_or(|(own, _)| *own != page) {
            if self.page_count == self.pages.len() {
                self.pages.push((page, [0; PAGE_TILES]));
            }
            (self.places[page], self.pages[self.page_count].0) = (self.page_count as u32, page);
            self.page_count += 1;
        }
        let cells = &mut self.pages[self.places[page] as usize].1;
        cells[place_in_page(cell.region.first)..][..1 << cell.region.level].fill(self.cells.len() as u32);
        self.cells.push(cell);
        self.cells.len() - 1
    }
}

/// The largest region round a tile that may be crossed by its table.
///
/// It holds neither the start nor the goal. Nor is it wider than the trip is long, unless it is that far from the
/// start: so a short trip never waits for a large table that an edit has dropped.
pub(super) fn table_round<'a, T: TileGraph>(
    network: &'a Network<T>,
    request: &Request<T::Place>,
    filter: &impl Filter<T>,
    tile: TileKey,
    trip: i32,
) -> Option<(RegionId, &'a Table)> {
    let (start, goal) = (request.start.0, request.goal?.0);
    let (from, levels) = (start.cell(), tile.shared_level(start).min(tile.shared_level(goal)));

    // No region is farther from the start than a tile in it.
    let widest = trip.max((tile.cell() - from).abs().max_element());
    (0..levels.min(PAGE_LEVEL + 1).min(2 * widest.ilog2() + 1))
        .rev()
        .map(|level| tile.region(level))
        .find_map(|region| {
            let (first, size) = (region.first.cell(), region.size());
            let distance = (first - from).max(from - (first + size - 1)).max_element();
            if size.x > trip.max(distance) || filter.touches(network.tiles.grid.region_rect(region)) {
                return None;
            }
            Some((region, network.table(region).filter(|table| !filter.touches(table.bounds))?))
        })
}
