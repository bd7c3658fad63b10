//! Finds the few cells of a tile that a point may be on, without reading any cell.

use glam::Vec4;

use crate::base::prefetch;
use crate::geometry::{Rect, Vec2};

/// A tile is cut into this many strips along each axis.
const STRIPS: usize = 16;
/// Points are rounded down to a byte along each side of their tile, and a strip is this many of those wide.
const STRIP_WIDTH: usize = 256 / STRIPS;

/// The nearest cell is looked for among so many at a time.
const BATCH: usize = 64;

/// The least and the greatest corner of a box, rounded down.
type Rough = [[u8; 2]; 2];
const NO_BOX: Rough = [[u8::MAX; 2], [0; 2]];

#[derive(PartialEq)]
pub(super) struct Bins {
    corner: Vec2,
    steps_per_metre: f64,
    boxes: Box<[Rough]>,
    /// For each 32 cells, each axis and each strip, a bit for each of those cells whose box reaches into the strip.
    strips: Box<[[[u32; STRIPS]; 2]]>,
}

impl Bins {
    /// Given the box of each cell that is to be found.
    pub fn new(tile: Rect, cells: impl Iterator<Item = Option<Rect>>) -> Self {
        let (boxes, strips) = Default::default();
        let empty = Self { corner: tile.min, steps_per_metre: 256.0 / tile.x().length(), boxes, strips };
        let boxes: Box<[Rough]> = cells.map(|cell| cell.map_or(NO_BOX, |it| empty.rough(it))).collect();
        let mut strips = vec![[[0; STRIPS]; 2]; boxes.len().div_ceil(32)];
        for (cell, [min, max]) in boxes.iter().enumerate() {
            for axis in 0..2 {
                (strip(min[axis])..=strip(max[axis]))
                    .for_each(|it| strips[cell / 32][axis][it] |= 1 << (cell % 32));
            }
        }
        Self { boxes, strips: strips.into(), ..empty }
    }

    #[inline]
    fn rounded(&self, point: Vec2) -> [u8; 2] {
        let steps = (point - self.corner) * self.steps_per_metre;
        [steps.x as u8, steps.y as u8]
    }

    fn rough(&self, area: Rect) -> Rough {
        [self.rounded(area.min), self.rounded(area.max)]
    }

    #[inline]
    pub fn prefetch(&self) {
        prefetch::start(&self.strips, 0);
        prefetch::start(&self.boxes, 0);
    }

    pub fn holds(&self, cell: u32) -> bool {
        self.boxes[cell as usize] != NO_BOX
    }

    /// In order, cells among which are all those whose boxes hold a point.
    #[inline]
    pub fn at(&self, point: Vec2) -> impl Iterator<Item = u32> {
        let point @ [x, y] = self.rounded(point);
        let (mut words, mut first, mut found) = (self.strips.iter().zip((0..).step_by(32)), 0, 0_u32);
        std::iter::from_fn(move || {
            loop {
                while found == 0 {
                    let ([columns, rows], start) = words.next()?;
                    (found, first) = (columns[strip(x)] & rows[strip(y)], start);
                }
                let cell = first + found.trailing_zeros();
                found &= found - 1;
                if overlap(self.boxes[cell as usize], [point; 2]) {
                    return Some(cell);
                }
            }
        })
    }

    /// The same for the boxes that overlap an area.
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = u32> {
        let area = self.rough(area);
        (0..)
            .zip(&self.boxes)
            .filter(move |&(_, &own)| overlap(own, area) && own != NO_BOX)
            .map(|(cell, _)| cell)
    }

    /// Visits the cells whose boxes overlap `among` and are within the squared distance `limit` of a point, roughly
    /// nearest first, each with the least that its own can be. The visitor lowers the limit as it finds things.
    #[inline]
    pub fn nearest(
        &self,
        point: Vec2,
        among: Rect,
        limit: &mut f64,
        mut visit: impl FnMut(u32, f64, &mut f64),
    ) {
        // A box was rounded down, and a hair more is allowed for the rounding here.
        let (at, square) =
            ((point - self.corner) * self.steps_per_metre, self.steps_per_metre * self.steps_per_metre);
        let slack = 0.01 + at.abs().max_element() * 1e-4;
        let (low, high) = ((at + slack).as_vec2(), (at - 1.0 - slack).as_vec2());
        let gap = |axis: usize, [min, max]: Rough| {
            let (before, after) = (f32::from(min[axis]) - low[axis], high[axis] - f32::from(max[axis]));
            let gap = if before < after { after } else { before };
            if gap < 0.0 { 0.0 } else { gap * gap }
        };
        let among = self.rough(among);
        for (boxes, first) in self.boxes.chunks(BATCH).zip((0..).step_by(BATCH)) {
            // A distance orders as its bits do, and the lowest of those are given to the cell.
            let mut keys = [f32::INFINITY; BATCH];
            for ((key, &own), cell) in keys.iter_mut().zip(boxes).zip(0..) {
                let bits = (1.0 + gap(0, own) + gap(1, own)).to_bits() & !(BATCH as u32 - 1) | cell;
                *key =
                    if overlap(own, among) & (own != NO_BOX) { f32::from_bits(bits) } else { f32::INFINITY };
            }
            loop {
                let least =
                    keys.as_chunks().0.iter().fold(Vec4::INFINITY, |least, &four| least.min(four.into()));
                let bits = least.min_element().to_bits();
                let cell = bits as usize % BATCH;
                let distance = (f64::from(f32::from_bits(bits - cell as u32)) - 1.0) / square;
                if distance > limit.min(f64::MAX) {
                    break;
                }
                keys[cell] = f32::INFINITY;
                visit(first + cell as u32, distance, limit);
            }
        }
    }
}

#[inline]
fn strip(steps: u8) -> usize {
    usize::from(steps) / STRIP_WIDTH
}

#[inline]
fn overlap([min, max]: Rough, [low, high]: Rough) -> bool {
    (min[0] <= high[0]) & (low[0] <= max[0]) & (min[1] <= high[1]) & (low[1] <= max[1])
}
