//! Turns a way that was found across regions into the steps that it is made of.

use crate::network::key::RegionId;
use crate::network::table::{Steps, Stretch};
use crate::network::{Network, TileGraph, TileKey};

/// So many parts are looked up before any is divided. Their tables are seldom in the cache, and this lets the
/// processor wait for all of them at once.
const BATCH: usize = 16;
/// In place of a level.
const STEP: u32 = u32::MAX;

/// A step in a tile, or the way across a region from a row of its table to a column.
#[derive(Clone, Copy)]
struct Part {
    tile: TileKey,
    level: u32,
    step_or_ports: u32,
}

impl Part {
    #[inline]
    fn across(region: RegionId, [row, column]: [usize; 2]) -> Self {
        Self { tile: region.first, level: region.level, step_or_ports: (row << 16 | column) as u32 }
    }

    #[inline]
    fn region(self) -> RegionId {
        RegionId { first: self.tile, level: self.level }
    }

    #[inline]
    fn ports(self) -> [usize; 2] {
        [self.step_or_ports as usize >> 16, self.step_or_ports as usize & 0xffff]
    }
}

/// A way, which is put together from its end to its start.
#[derive(Default)]
pub(super) struct Trail {
    parts: Vec<Part>,
    divided: Vec<Part>,
    /// The level of the largest region that it crosses.
    top: u32,
}

impl Trail {
    #[inline]
    pub fn add_steps(&mut self, tile: TileKey, last_first: impl IntoIterator<Item = u32>) {
        self.parts.extend(last_first.into_iter().map(|step| Part { tile, level: STEP, step_or_ports: step }));
    }

    #[inline]
    pub fn add_way_across(&mut self, region: RegionId, ports: [usize; 2]) {
        self.top = self.top.max(region.level);
        self.parts.push(Part::across(region, ports));
    }

    #[inline]
    pub fn add_stretch(&mut self, region: RegionId, (half, ports): Stretch) {
        self.add_way_across(region.half(half), ports);
    }

    /// Adds what `add` does, in the opposite order.
    #[inline]
    pub fn add_reversed(&mut self, add: impl FnOnce(&mut Self)) {
        let count = self.parts.len();
        add(self);
        self.parts[count..].reverse();
    }

    /// Lists its steps in order, and leaves it empty.
    pub fn drain_into<T: TileGraph>(&mut self, network: &Network<T>, steps: &mut Vec<(TileKey, u32)>) {
        self.parts.reverse();
        (1..=std::mem::take(&mut self.top)).rev().for_each(|level| self.divide(network, level));
        for batch in self.parts.chunks(BATCH) {
            let mut ways = [Steps::default(); BATCH];
            for (way, part) in ways.iter_mut().zip(batch).filter(|(_, part)| part.level == 0) {
                *way =
                    network.known_table(part.tile.region(0)).leaf().across(part.ports()[0], part.ports()[1]);
            }
            for (way, part) in ways.into_iter().zip(batch) {
                match part.level {
                    STEP => steps.push((part.tile, part.step_or_ports)),
                    _ => steps.extend(way.map(|step| (part.tile, step))),
                }
            }
        }
        self.parts.clear();
    }

    /// Replaces each way across a region of a level by those across its halves.
    fn divide<T: TileGraph>(&mut self, network: &Network<T>, level: u32) {
        self.divided.clear();
        for batch in self.parts.chunks(BATCH) {
            let mut firsts = [None; BATCH];
            for (first, part) in firsts.iter_mut().zip(batch).filter(|(_, part)| part.level == level) {
                let (table, [source, exit]) = (network.known_table(part.region()), part.ports());
                *first = Some((table, table.joined().first_stretch(source, exit)));
            }
            for (first, part) in firsts.iter().zip(batch) {
                let Some((table, mut next)) = *first else {
                    self.divided.push(*part);
                    continue;
                };
                loop {
                    let ((half, ports), rest) = next;
                    self.divided.push(Part::across(part.region().half(half), ports));
                    let Some(source) = rest else { break };
                    next = table.joined().first_stretch(source, part.ports()[1]);
                }
            }
        }
        std::mem::swap(&mut self.parts, &mut self.divided);
    }
}
