//! One side of a [sweep](super::sweep): the costs for each region on the way up from one tile.

use super::request::Estimate;
use crate::network::TileKey;
use crate::network::key::{PAGE_LEVEL, RegionId};
use crate::network::table::{Costs, Joined, Member, Table};

#[derive(Default)]
pub(super) struct Side {
    pub tile: TileKey,
    level: u32,
    /// It only grows.
    costs: Vec<f32>,
    /// The group that it is in at each level.
    groups: [u16; PAGE_LEVEL as usize + 1],
    /// Where the costs of each level start, and where the last one's end.
    firsts: [usize; PAGE_LEVEL as usize + 2],
}

impl Side {
    /// Gives the costs for the tile, which are infinite.
    #[inline]
    pub fn begin(&mut self, tile: TileKey, group: u16, width: usize) -> &mut [f32] {
        (self.tile, self.level, self.groups[0]) = (tile, 0, group);
        self.end_at(width);
        self.costs[..width].fill(f32::INFINITY);
        &mut self.costs[..width]
    }

    /// The largest region that it has come to.
    #[inline]
    pub fn region(&self) -> RegionId {
        self.tile.region(self.level)
    }

    /// Its group in that region, and the costs for that.
    #[inline]
    pub fn top(&self) -> (u16, &[f32]) {
        (self.group(self.level), self.at(self.level))
    }

    #[inline]
    pub fn group(&self, level: u32) -> u16 {
        self.groups[level as usize]
    }

    #[inline]
    pub fn at(&self, level: u32) -> &[f32] {
        &self.costs[self.firsts[level as usize]..self.firsts[level as usize + 1]]
    }

    /// What it is in of the region of a level.
    #[inline]
    pub fn member(&self, level: u32) -> Member {
        Member::new((self.tile.0 >> (level - 1)) as usize % 2, self.group(level - 1))
    }

    /// That, and the costs for it.
    #[inline]
    pub fn below(&self, level: u32) -> Costs<'_> {
        (self.member(level), self.at(level - 1))
    }

    /// Its group in the table of the next level. None if nothing leads into or out of its own.
    #[inline]
    pub fn next_group<'a>(&self, table: &'a Table) -> Option<(u16, Joined<'a>)> {
        let group = table.halves().group_of(self.member(self.level + 1))?;
        Some((group, table.joined(group)))
    }

    /// Gives the costs of the level below, and room for those of a new one.
    #[inline]
    pub fn add_level(&mut self, group: u16, width: usize) -> (Costs<'_>, &mut [f32]) {
        self.level += 1;
        let (level, member) = (self.level as usize, self.member(self.level));
        let [below, first] = [self.firsts[level - 1], self.firsts[level]];
        self.groups[level] = group;
        self.end_at(first + width);
        let (old, new) = self.costs[..first + width].split_at_mut(first);
        ((member, &old[below..]), new)
    }

    #[inline]
    fn end_at(&mut self, end: usize) {
        self.firsts[self.level as usize + 1] = end;
        if self.costs.len() < end {
            self.costs.resize(end.next_power_of_two(), f32::INFINITY);
        }
    }

    /// For the start's side: drops the exits of its largest region by which no way can cost less than `limit`.
    pub fn drop_exits(&mut self, table: &Table, estimate: &Estimate, limit: f32) {
        let rests = estimate.at_each(table.exits.points(table.group(self.group(self.level)).exit_range()));
        for (cost, rest) in self.costs[self.firsts[self.level as usize]..].iter_mut().zip(rests) {
            *cost = if *cost + rest < limit { *cost } else { f32::INFINITY };
        }
    }
}
