//! Finds the few cells of a tile that a point may be on, without reading any cell.

use crate::geometry::{Rect, Vec2};

/// A tile has this many bins along each side.
const BINS: usize = 8;
/// Points are rounded down to a byte along each side of their tile, and a bin is this many of those wide.
const BIN_WIDTH: usize = 256 / BINS;

/// A cell, and the rounded box round it.
#[derive(Clone, Copy, Default, PartialEq)]
struct Entry {
    cell: u32,
    min: [u8; 2],
    max: [u8; 2],
}

#[derive(PartialEq)]
pub(super) struct Bins {
    tile: Rect,
    /// For each bin, where its entries start, and where the last one's end.
    first: [u32; BINS * BINS + 1],
    entries: Box<[Entry]>,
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
    /// The cells come with their boxes.
    pub fn new(tile: Rect, cells: impl Iterator<Item = (u32, Rect)>) -> Self {
        let entry = |(cell, rect): (u32, Rect)| Entry {
            cell,
            min: rounded(tile, rect.min),
            max: rounded(tile, rect.max),
        };
        let (cells, mut first) = (Vec::from_iter(cells.map(entry)), [0; BINS * BINS + 1]);
        cells.iter().for_each(|entry| entry.each_bin(|bin| first[bin + 1] += 1));
        (0..BINS * BINS).for_each(|bin| first[bin + 1] += first[bin]);
        let (mut entries, mut next) = (vec![Entry::default(); first[BINS * BINS] as usize], first);
        for entry in cells {
            entry.each_bin(|bin| {
                entries[next[bin] as usize] = entry;
                next[bin] += 1;
            });
        }
        Self { tile, first, entries: entries.into() }
    }

    #[inline]
    pub fn cells_at(&self, point: Vec2) -> impl Iterator<Item = u32> {
        let point = rounded(self.tile, point);
        let [x, y] = bin(point);
        let entries = &self.entries[self.first[y * BINS + x] as usize..self.first[y * BINS + x + 1] as usize];
        entries.iter().filter(move |entry| entry.covers(point)).map(|entry| entry.cell)
    }
}
