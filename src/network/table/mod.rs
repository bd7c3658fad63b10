//! The cost of the cheapest way across a region, from each of its entries to each of its exits.

mod join;
mod leaf;

use glam::Vec2 as Coarse;

use super::key::RegionId;
use super::{Network, TileGraph, TileKey};
use crate::geometry::Rect;

/// Rows are worked on in groups of this many numbers, which the compiler makes vector instructions of.
pub(super) const LANES: usize = 4;
pub(super) type Lanes = [f32; LANES];
pub(super) const FAR: Lanes = [f32::INFINITY; LANES];

/// A region with more entries or exits has no table. This bounds what one table costs to work out again.
const MOST_PORTS: usize = 400;

/// The port that an exit leads to.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Target {
    pub tile: TileKey,
    pub name: u64,
}

#[derive(PartialEq)]
pub(super) struct Table {
    /// The name of the port of each row, in order.
    pub entries: Box<[u64]>,
    /// For each entry, the level of the smallest region that holds all the exits that lead to it.
    entry_levels: Box<[u8]>,
    /// One for each column.
    pub exits: Box<[Target]>,
    /// The x and the y of the exits.
    pub exit_points: Box<[[Lanes; 2]]>,
    /// A box round all its ways.
    pub bounds: Rect,
    costs: Box<[Lanes]>,
    ways: Ways,
}

/// What it takes to retrace the ways.
#[derive(PartialEq)]
enum Ways {
    Leaf(leaf::Ways),
    Joined(join::Ways),
}

impl Table {
    /// The groups in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.exit_points.len()
    }

    /// It is filled out with infinity.
    #[inline]
    pub fn row(&self, entry: usize) -> &[Lanes] {
        &self.costs[entry * self.width()..][..self.width()]
    }

    /// For the table of one tile.
    #[inline]
    pub fn leaf(&self) -> &leaf::Ways {
        let Ways::Leaf(ways) = &self.ways else { unreachable!("it is the table of a tile") };
        ways
    }

    /// For any other.
    #[inline]
    pub fn joined(&self) -> &join::Ways {
        let Ways::Joined(ways) = &self.ways else { unreachable!("it is the table of two halves") };
        ways
    }

    fn exit_point(&self, exit: usize) -> Coarse {
        self.exit_points[exit / LANES].map(|axis| axis[exit % LANES]).into()
    }
}

/// Lowers each cost to `so_far` plus that of a row, where that is less.
#[inline(always)]
pub(super) fn relax(costs: &mut [Lanes], so_far: f32, row: &[Lanes]) {
    for (least, onward) in costs.iter_mut().zip(row) {
        let old = *least;
        *least = std::array::from_fn(|lane| lesser(so_far + onward[lane], old[lane]));
    }
}

/// Unlike `min`, it is one instruction.
#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn in_lanes(points: &[Coarse]) -> Box<[[Lanes; 2]]> {
    let axis = |group: &[Coarse], axis: usize| {
        std::array::from_fn(|lane| group.get(lane).map_or(0.0, |it| it[axis]))
    };
    points.chunks(LANES).map(|group| [axis(group, 0), axis(group, 1)]).collect()
}

impl<T: TileGraph> Network<T> {
    /// None if the region is empty, or too large for a table.
    #[inline]
    pub(super) fn table(&self, region: RegionId) -> Option<&Table> {
        self.derived(region)?.table.get_or_init(|| self.new_table(region)).as_ref()
    }

    pub(super) fn new_table(&self, region: RegionId) -> Option<Table> {
        if region.level == 0 {
            return leaf::table(self, region.first);
        }
        let tables = region.halves().map(|half| self.derived(half).map(|_| self.table(half)));
        let is_complete = tables.iter().flatten().all(Option::is_some);
        is_complete.then(|| join::table(region, tables.map(Option::flatten)))?
    }

    /// For a region whose table has been used.
    #[inline]
    pub(super) fn known_table(&self, region: RegionId) -> &Table {
        self.table(region).expect("the table has been used")
    }

    /// Adds the steps of the way from an entry of a region's table to an exit, last first.
    pub(super) fn retrace(
        &self,
        region: RegionId,
        entry: usize,
        exit: usize,
        steps: &mut Vec<(TileKey, u32)>,
    ) {
        match &self.known_table(region).ways {
            Ways::Leaf(ways) => {
                steps.extend(ways.across(entry, exit).iter().map(|&step| (region.first, step.into())))
            }
            Ways::Joined(ways) => self.retrace_halves(region, ways.way_across(entry, exit), steps),
        }
    }

    pub(super) fn retrace_halves(
        &self,
        region: RegionId,
        way: impl Iterator<Item = join::HalfCrossed>,
        steps: &mut Vec<(TileKey, u32)>,
    ) {
        for (half, entry, exit) in way {
            self.retrace(region.halves()[half], entry, exit, steps);
        }
    }
}
