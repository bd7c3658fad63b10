//! Generated caves of 1 m tiles, under rolling ground.

use surefoot::{GraphOptions, Point, ProfileOptions, TileKind, TileOptions};

use crate::measure::{Random, Result};
use crate::ours::Ours;

pub struct Caves {
    pub columns: usize,
    tiles: Vec<TileKind>,
}

/// It varies smoothly from 0 to 1, over about one unit.
fn noise(x: f32, y: f32, seed: u64) -> f32 {
    let corner = |right: u64, up: u64| {
        let cell = seed << 48 | (x as u64 + right) << 24 | (y as u64 + up);
        let mixed = cell.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Random(mixed ^ mixed >> 29).between(0.0, 1.0)
    };
    let blend = |from: f32, to: f32, part: f32| from + (to - from) * part * part * (3.0 - 2.0 * part);
    let row = |up: u64| blend(corner(0, up), corner(1, up), x.fract());
    blend(row(0), row(1), y.fract())
}

impl Caves {
    pub fn new((columns, rows): (usize, usize)) -> Self {
        let tile = |cell: usize| {
            let (x, y) = ((cell % columns) as f32, (cell / columns) as f32);
            let depth = rows as f32 - 25.0 + (12.0 * noise(x / 30.0, 0.0, 3)).floor() - y;
            let is_rock = 0.7 * noise(x / 22.0, depth.abs() / 11.0, 1)
                + 0.3 * noise(x / 7.0, depth.abs() / 5.0, 2)
                < 0.54;
            if depth > 0.0 && (y < 2.0 || depth < 4.0 || is_rock) { TileKind::Solid } else { TileKind::Empty }
        };
        Self { columns, tiles: (0..columns * rows).map(tile).collect() }
    }

    /// The ground in a column.
    pub fn top(&self, x: usize) -> Point {
        let highest = self.tiles.chunks(self.columns).rposition(|row| row[x] == TileKind::Solid);
        [x as f32 + 0.5, highest.map_or(0.0, |row| row as f32 + 1.0), 0.0]
    }

    pub fn bake(&self) -> Result<Ours> {
        let profile = ProfileOptions { jump_height: 3.0, run_speed: 6.0, ..Default::default() };
        let (ours, grid) = (
            Ours::new(GraphOptions::default(), &profile)?,
            TileOptions { columns: self.columns as u32, ..Default::default() },
        );
        ours.with(|graph| graph.add_tiles(None, &grid, &self.tiles))?;
        ours.commit().map(|()| ours)
    }

    /// Digs out the top tile of a column, and commits that.
    pub fn dig(&mut self, ours: &Ours, x: usize) -> Result {
        let [middle, top, _] = self.top(x);
        self.tiles[(top as usize - 1) * self.columns + x] = TileKind::Empty;
        ours.with(|graph| graph.set_tiles(None, [middle, top - 0.5, 0.0], 1, &[TileKind::Empty]))?;
        ours.commit()
    }
}
