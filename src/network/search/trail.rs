//! Turns a way that was found across regions into the steps that it is made of.

use crate::base::prefetch;
use crate::network::key::RegionId;
use crate::network::table::Stretch;
use crate::network::{Network, TileGraph, TileKey};

/// So many parts are looked up together. Their tables are seldom in the cache.
const BATCH: usize = 16;
/// In place of a level.
const STEP: i16 = -1;

/// The [notes](TileGraph::note) of the steps of a way, in order.
#[derive(Default)]
pub(crate) struct Notes {
    all: Vec<u32>,
    /// Each tile that they lead through, and where its notes start.
    tiles: Vec<(TileKey, usize)>,
}

impl Notes {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    #[inline]
    pub fn by_tile(&self) -> impl Iterator<Item = (TileKey, &[u32])> {
        let ends = self.tiles.iter().skip(1).map(|next| next.1).chain([self.all.len()]);
        self.tiles.iter().zip(ends).map(|(&(tile, start), end)| (tile, &self.all[start..end]))
    }

    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.tiles.clear();
    }

    #[inline]
    fn enter(&mut self, tile: TileKey) {
        if self.tiles.last().is_none_or(|last| last.0 != tile) {
            self.tiles.push((tile, self.all.len()));
        }
    }
}

/// A step in a tile, or the way across a region from an entry of a group to an exit.
#[derive(Clone, Copy)]
struct Part {
    tile: TileKey,
    level: i16,
    group: u16,
    note_or_ports: u32,
}

impl Part {
    #[inline]
    fn across(region: RegionId, group: u16, [row, column]: [usize; 2]) -> Self {
        Self {
            tile: region.first,
            level: region.level as i16,
            group,
            note_or_ports: (row << 16 | column) as u32,
        }
    }

    #[inline]
    fn of(region: RegionId, (member, ports): Stretch) -> Self {
        Self::across(region.half(member.half()), member.group(), ports)
    }

    #[inline]
    fn region(self) -> RegionId {
        RegionId { first: self.tile, level: self.level as u32 }
    }

    #[inline]
    fn ports(self) -> [usize; 2] {
        [self.note_or_ports as usize >> 16, self.note_or_ports as usize & 0xffff]
    }
}

/// A way, which is put together from its end to its start.
#[derive(Default)]
pub(super) struct Trail {
    parts: Vec<Part>,
    divided: Vec<Part>,
}

impl Trail {
    #[inline]
    pub fn add_note(&mut self, tile: TileKey, note: u32) {
        self.parts.push(Part { tile, level: STEP, group: 0, note_or_ports: note });
    }

    #[inline]
    pub fn add_way_across(&mut self, region: RegionId, group: u16, ports: [usize; 2]) {
        self.parts.push(Part::across(region, group, ports));
    }

    #[inline]
    pub fn add_stretch(&mut self, region: RegionId, stretch: Stretch) {
        self.parts.push(Part::of(region, stretch));
    }

    /// Adds what `add` does, in the opposite order.
    #[inline]
    pub fn add_reversed<R>(&mut self, add: impl FnOnce(&mut Self) -> R) -> R {
        let count = self.parts.len();
        let result = add(self);
        self.parts[count..].reverse();
        result
    }

    /// Lists its steps in order, and leaves it empty.
    pub fn drain_into<T: TileGraph>(&mut self, network: &Network<T>, notes: &mut Notes) {
        self.parts.reverse();
        for level in (1..=self.parts.iter().map(|part| part.level).max().unwrap_or(0)).rev() {
            self.divide(network, level);
        }
        for batch in self.parts.chunks(BATCH) {
            let mut ways = [None; BATCH];
            for (ways, part) in ways.iter_mut().zip(batch).filter(|(_, part)| part.level == 0) {
                let table = network.known_table(part.region());
                let exit = table.group(part.group).exit_range().start + part.ports()[1];
                table.leaf().prefetch_ways_to(exit);
                network.tile(part.tile).into_iter().for_each(prefetch::all);
                *ways = Some((table.leaf(), exit));
            }
            for (ways, part) in ways.iter().zip(batch) {
                notes.enter(part.tile);
                match *ways {
                    Some((ways, exit)) => ways.across(part.ports()[0], exit, |note| notes.all.push(note)),
                    None => notes.all.push(part.note_or_ports),
                }
            }
        }
        self.parts.clear();
    }

    /// Replaces each way across a region of one level by those across its halves.
    fn divide<T: TileGraph>(&mut self, network: &Network<T>, level: i16) {
        let Self { parts, divided } = self;
        let joined = |part: &Part| network.known_table(part.region()).joined(part.group);
        if network.is_worth_prefetching() {
            for part in parts.iter().filter(|part| part.level == level) {
                joined(part).prefetch_across(part.ports());
            }
        }
        divided.clear();
        for part in parts.iter() {
            if part.level == level {
                joined(part)
                    .way_across(part.ports(), |stretch| divided.push(Part::of(part.region(), stretch)));
            } else {
                divided.push(*part);
            }
        }
        std::mem::swap(parts, divided);
    }
}
