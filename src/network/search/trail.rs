//! Turns a way that was found across regions into the steps that it is made of.

use std::array::from_fn;

use crate::network::key::RegionId;
use crate::network::table::{Stretch, Table};
use crate::network::{Network, TileGraph, TileKey};

/// So many parts are looked up together. Their tables are seldom in the cache.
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

    #[inline]
    fn has_halves(self) -> bool {
        self.level != STEP && self.level > 0
    }
}

/// A way, which is put together from its end to its start.
#[derive(Default)]
pub(super) struct Trail {
    parts: Vec<Part>,
    /// While they are divided, the part that comes after each on the way.
    next: Vec<u32>,
    /// Some of the parts, in the order in which they are to be dealt with.
    queue: Vec<u32>,
}

impl Trail {
    #[inline]
    pub fn add_steps(&mut self, tile: TileKey, last_first: impl IntoIterator<Item = u32>) {
        self.parts.extend(last_first.into_iter().map(|step| Part { tile, level: STEP, step_or_ports: step }));
    }

    #[inline]
    pub fn add_way_across(&mut self, region: RegionId, ports: [usize; 2]) {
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
        let count = self.parts.len() as u32;
        self.next.clear();
        self.next.extend((0..count).map(|part| part.wrapping_sub(1)));
        self.divide(network);
        self.queue.clear();
        let mut part = count.wrapping_sub(1);
        while let Some(&next) = self.next.get(part as usize) {
            self.queue.push(std::mem::replace(&mut part, next));
        }
        for batch in self.queue.chunks(BATCH) {
            let parts = || batch.iter().map(|&part| self.parts[part as usize]);
            let mut ways = [None; BATCH];
            for (ways, part) in ways.iter_mut().zip(parts()).filter(|(_, part)| part.level == 0) {
                ways.insert(network.known_table(part.region()).leaf()).prefetch_exit(part.ports()[1]);
            }
            for (ways, part) in ways.iter().zip(parts()).filter_map(|(ways, part)| Some(((*ways)?, part))) {
                ways.prefetch_ways_to(part.ports()[1]);
            }
            for (ways, part) in ways.into_iter().zip(parts()) {
                match ways {
                    Some(ways) => steps.extend(ways.across(part.ports()).map(|step| (part.tile, step))),
                    None => steps.push((part.tile, part.step_or_ports)),
                }
            }
        }
        self.parts.clear();
    }

    /// Replaces each way across a region by those across its tiles.
    fn divide<T: TileGraph>(&mut self, network: &Network<T>) {
        self.queue.clear();
        self.queue
            .extend((0..).zip(&self.parts).filter(|(_, part)| part.has_halves()).map(|(index, _)| index));
        let mut done = 0;
        while done < self.queue.len() {
            let batch = done..self.queue.len().min(done + BATCH);
            let part = |trail: &Self, place: usize| trail.parts[trail.queue[place] as usize];
            let mut tables: [Option<&Table>; BATCH] = from_fn(|_| None);
            for (table, part) in tables.iter_mut().zip(batch.clone().map(|place| part(self, place))) {
                table.insert(network.known_table(part.region())).joined().prefetch_source(part.ports());
            }
            let tables = || tables.iter().flatten().zip(batch.clone());
            tables().for_each(|(table, place)| table.costs.prefetch_cost(part(self, place).ports()));
            tables().for_each(|(table, place)| self.split(self.queue[place], table));
            done = batch.end;
        }
    }

    /// Replaces a way across a region by its first stretch, and puts the rest of it after that.
    #[inline]
    fn split(&mut self, index: u32, table: &Table) {
        let part = self.parts[index as usize];
        let [source, exit] = part.ports();
        let ((half, ports), rest) = table.joined().first_stretch(source, exit);
        self.parts[index as usize] = Part::across(part.region().half(half), ports);
        if part.level > 1 {
            self.queue.push(index);
        }
        if let Some(source) = rest {
            let added = self.parts.len() as u32;
            let after = std::mem::replace(&mut self.next[index as usize], added);
            self.parts.push(Part::across(part.region(), [source, exit]));
            self.next.push(after);
            self.queue.push(added);
        }
    }
}
