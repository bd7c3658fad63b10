//! Turns a way that was found across regions into the steps that it is made of.

use crate::network::key::RegionId;
use crate::network::{Network, TileGraph, TileKey};

/// So many stretches are looked up before any is divided. Their tables are seldom in the cache, and this lets the
/// processor wait for all of them at once.
const BATCH: usize = 16;

#[derive(Clone, Copy)]
enum Stretch {
    Step(TileKey, u32),
    /// From an entry of a region's table to an exit. Above a tile, they may be any of its sources and ends.
    Across(RegionId, [u16; 2]),
}

/// A way, last part first.
#[derive(Default)]
pub(super) struct Trail {
    stretches: Vec<Stretch>,
    divided: Vec<Stretch>,
    /// The level of the largest region that it crosses.
    top: u32,
}

impl Trail {
    pub fn add_steps(&mut self, tile: TileKey, last_first: impl IntoIterator<Item = u32>) {
        self.stretches.extend(last_first.into_iter().map(|step| Stretch::Step(tile, step)));
    }

    pub fn add_steps_in_order(&mut self, tile: TileKey, steps: impl Iterator<Item = u32>) {
        let count = self.stretches.len();
        self.add_steps(tile, steps);
        self.stretches[count..].reverse();
    }

    pub fn add_way_across(&mut self, region: RegionId, from: usize, to: usize) {
        self.top = self.top.max(region.level);
        self.stretches.push(Stretch::Across(region, [from as u16, to as u16]));
    }

    /// Lists its steps in order, and leaves it empty.
    pub fn drain_into<T: TileGraph>(&mut self, network: &Network<T>, steps: &mut Vec<(TileKey, u32)>) {
        (1..=std::mem::take(&mut self.top)).rev().for_each(|level| self.divide(network, level));
        for batch in self.stretches.rchunks(BATCH) {
            let mut ways = [&[][..]; BATCH];
            for (way, stretch) in ways.iter_mut().zip(batch) {
                if let Stretch::Across(tile, [from, to]) = *stretch {
                    *way = network.known_table(tile).leaf().across(from.into(), to.into());
                }
            }
            for (way, stretch) in ways.iter().zip(batch).rev() {
                match *stretch {
                    Stretch::Step(tile, step) => steps.push((tile, step)),
                    Stretch::Across(tile, _) => {
                        steps.extend(way.iter().map(|&step| (tile.first, step.into())))
                    }
                }
            }
        }
        self.stretches.clear();
    }

    /// Replaces each way across a region of a level by those across its halves.
    fn divide<T: TileGraph>(&mut self, network: &Network<T>, level: u32) {
        self.divided.clear();
        for batch in self.stretches.chunks(BATCH) {
            let mut lasts = [None; BATCH];
            for (last, stretch) in lasts.iter_mut().zip(batch) {
                if let Stretch::Across(region, [from, to]) = *stretch
                    && region.level == level
                {
                    let ways = network.known_table(region).joined();
                    *last = Some((ways, ways.last_half(from, to)));
                }
            }
            for (last, stretch) in lasts.iter().zip(batch) {
                let (&Some((ways, last)), &Stretch::Across(region, [from, _])) = (last, stretch) else {
                    self.divided.push(*stretch);
                    continue;
                };
                let mut next = Some(last);
                while let Some(crossed) = next {
                    self.divided.push(Stretch::Across(region.half(crossed.half.into()), crossed.ports));
                    next = ways.half_before(from, crossed);
                }
            }
        }
        std::mem::swap(&mut self.stretches, &mut self.divided);
    }
}
