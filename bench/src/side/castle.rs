//! A generated castle: storeys of rooms with holes, walls, ledges and ladders, and some sealed vaults.

use surefoot::{GraphOptions, Point, ProfileOptions, TileKind, TileOptions};

use crate::measure::{Random, Result};
use crate::ours::Ours;

/// Columns of tiles, and storeys.
pub type Size = (usize, usize);

pub const LARGE: Size = (1000, 64);

const STOREY: usize = 7;

pub fn profile() -> ProfileOptions {
    ProfileOptions { run_speed: 6.0, jump_height: 3.4, climbs: true, ..ProfileOptions::default() }
}

pub struct Castle {
    columns: usize,
    tiles: Vec<TileKind>,
    /// A point on the floor of each vault.
    pub vaults: Vec<Point>,
}

impl Castle {
    pub fn new((columns, storeys): Size) -> Self {
        let mut castle = Self {
            columns,
            tiles: vec![TileKind::Empty; columns * (storeys + 1) * STOREY],
            vaults: Vec::new(),
        };
        let mut random = Random(1);
        (0..storeys).for_each(|storey| castle.fill(0, storey * STOREY, columns, 1, TileKind::Solid));
        for y in (0..storeys).map(|storey| storey * STOREY) {
            // Each feature has a bay of its own, so that they never spoil one another.
            for x in (2..columns - 8).step_by(6) {
                castle.furnish(x, y, &mut random);
            }
        }
        castle
    }

    fn furnish(&mut self, x: usize, y: usize, random: &mut Random) {
        let width = 1 + random.below(3);
        match random.below(40) {
            0..=9 if y > 0 => self.fill(x, y, width + 1, 1, TileKind::Empty),
            0..=19 => self.fill(x, y + 3, width + 1, 1, TileKind::Solid),
            20..=29 => self.fill(x, y + 1, width, 1 + random.below(2), TileKind::Solid),
            30..=33 => self.fill(x + 2, y + 1, 1, STOREY - 1, TileKind::Solid),
            34..=38 if y > 0 => self.fill(x + 5, y + 1 - STOREY, 1, STOREY, TileKind::Ladder),
            _ => {
                self.fill(x, y + 1, 4, 3, TileKind::Solid);
                self.fill(x + 1, y + 1, 2, 2, TileKind::Empty);
                self.vaults.push([x as f32 + 2.0, y as f32 + 1.0, 0.0]);
            }
        }
    }

    fn fill(&mut self, x: usize, y: usize, width: usize, height: usize, tile: TileKind) {
        self.tiles.chunks_mut(self.columns).skip(y).take(height).for_each(|row| row[x..x + width].fill(tile));
    }

    pub fn bake(&self, options: GraphOptions) -> Result<Ours> {
        self.bake_for(&profile(), options)
    }

    pub fn bake_for(&self, profile: &ProfileOptions, options: GraphOptions) -> Result<Ours> {
        let ours = Ours::new(options, profile)?;
        ours.with(|graph| {
            graph.add_tiles(
                None,
                &TileOptions { columns: self.columns as u32, ..Default::default() },
                &self.tiles,
            )
        })?;
        ours.commit()?;
        Ok(ours)
    }
}
