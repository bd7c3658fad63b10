//! Finds the few cells of a tile that a point may be on, without reading any cell.

use crate::geometry::{Rect, Vec2};

/// A tile has this many bins along each side.
const BINS: usize = 8;
/// Points are rounded down to a byte along each side of their tile, and a bin is this many of those wide.
const BIN_WIDTH: usize = 256 / BINS;

/// A cell, and the rounded box round it.
#[derive(Clone, Copy, Default)]
struct Entry {
    cell: u32,
    min: [u8; 2],
    max: [u8; 2],
}

pub(super) struct Bins {
    /// For each bin of each tile, where its entries start, and where the last one's end.
    first: Vec<u32>,
    entries: Vec<Entry>,
}

impl Default for Bins {
    fn default() -> Self {
        Self { first: vec![0], entries: Vec::new() }
    }
}

fn rounded(tile: Rect, point: Vec2) -> [u8; 2] {
    ((point - tile.min) * (256.0 / (tile.max.x - tile.min.x))).to_array().map(|steps| steps as u8)
}

fn bin([x, y]: [u8; 2]) -> [usize; 2] {
    [usize::from(x) / BIN_WIDTH, usize::from(y) / BIN_WIDTH]
}

impl Entry {
    fn each_bin(self, mut visit: impl FnMut(usize)) {
        let ([left, bottom], [right, top]) = (bin(self.min), bin(self.max));
        (bottom..=top).for_each(|y| (left..=right).for_each(|x| visit(y * BINS + x)));
    }

    fn covers(&self, [x, y]: [u8; 2]) -> bool {
        (self.min[0] <= x) & (x <= self.max[0]) & (self.min[1] <= y) & (y <= self.max[1])
    }
}

impl Bins {
    /// Adds the next tile, given its cells with their boxes.
    pub fn add_tile(&mut self, tile: Rect, cells: impl Iterator<Item = (u32, Rect)>) {
        let entry = |(cell, rect): (u32, Rect)| Entry {
            cell,
            min: rounded(tile, rect.min),
            max: rounded(tile, rect.max),
        };
        let (entries, mut places) = (Vec::from_iter(cells.map(entry)), [0; BINS * BINS]);
        entries.iter().for_each(|entry| entry.each_bin(|bin| places[bin] += 1));
        let mut end = self.entries.len();
        for place in &mut places {
            end += std::mem::replace(place, end);
            self.first.push(end as u32);
        }
        self.entries.resize(end, Entry::default());
        for entry in entries {
            entry.each_bin(|bin| {
                self.entries[places[bin]] = entry;
                places[bin] += 1;
            });
        }
    }

    pub fn cells_at(&self, index: usize, tile: Rect, point: Vec2) -> impl Iterator<Item = u32> {
        let point = rounded(tile, point);
        let [x, y] = bin(point);
        let bin = (index * BINS + y) * BINS + x;
        let entries = &self.entries[self.first[bin] as usize..self.first[bin + 1] as usize];
        entries.iter().filter(move |entry| entry.covers(point)).map(|entry| entry.cell)
    }
}
