//! The cost of the cheapest way across a region, from each of its entries to each of its exits.

mod join;
mod leaf;
mod matrix;

use glam::Vec2 as Coarse;
pub(super) use join::Joint;
pub(super) use leaf::Tree;
use matrix::Matrix;
pub(super) use matrix::{FAR, LANES, Lanes, least, least_of, relax};

use super::key::RegionId;
use super::{Network, TileGraph, TileKey};
use crate::geometry::Rect;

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
    costs: Matrix,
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
        self.costs.row(entry)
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

    /// The ways from the entries of a tile that has a table to its inner nodes. Only a search that ends there needs them.
    #[inline]
    pub(super) fn ways_in(&self, key: TileKey) -> Option<&Tree> {
        let (kept, tile, (_, entries)) =
            (&self.leaves.get(key)?.ways_in, self.tile(key)?, self.entries(key)?);
        Some(kept.get_or_init(|| leaf::from_entries(tile, entries)))
    }

    /// For a region whose table has been used.
    #[inline]
    pub(super) fn known_table(&self, region: RegionId) -> &Table {
        self.table(region).expect("the table has been used")
    }
}
