//! The cost of the cheapest way across a region, from each of its entries to each of its exits.

mod join;
mod lanes;
mod leaf;
mod matrix;
mod names;
mod tree;

use glam::Vec2 as Coarse;
pub(super) use join::{Joined, Joint, Stretch};
pub(super) use lanes::{FAR, LANES, Lanes, least, least_of};

use matrix::Matrix;
use names::Names;
use tree::Edges;
pub(super) use tree::Tree;

use super::key::RegionId;
use super::{Network, TileGraph, TileKey};
use crate::base::prefetch;
use crate::geometry::Rect;

/// A region with more entries or exits has no table. This bounds what one table costs to work out again.
const MOST_PORTS: usize = 400;

/// The port that an exit leads to.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Target {
    pub tile: TileKey,
    pub name: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Entry {
    /// Rows are in order of [group](matrix).
    pub row: u16,
    group: u16,
    /// That of the smallest region that holds all the exits that lead to it.
    level: u8,
}

#[derive(PartialEq)]
pub(super) struct Table {
    /// The name of the port of each entry.
    names: Names,
    pub entries: Box<[Entry]>,
    /// One for each column.
    pub exits: Box<[Target]>,
    exit_groups: Box<[u16]>,
    /// The x and the y of the exits.
    pub exit_points: Box<[[Lanes; 2]]>,
    group_count: u16,
    /// A box round all its ways.
    pub bounds: Rect,
    pub costs: Matrix,
    ways: Ways,
}

/// What it takes to retrace the ways.
#[derive(PartialEq)]
enum Ways {
    Leaf(leaf::Ways),
    Joined(join::Ways),
}

impl Table {
    fn empty() -> Self {
        let (names, entries, exits, exit_groups, exit_points, ways) = Default::default();
        let (costs, ways) = (Matrix::new(&[], &[], 0, 0), Ways::Leaf(ways));
        Self {
            names,
            entries,
            exits,
            exit_groups,
            exit_points,
            group_count: 0,
            bounds: Rect::EMPTY,
            costs,
            ways,
        }
    }

    /// The lanes in a whole row.
    #[inline]
    pub fn width(&self) -> usize {
        self.exit_points.len()
    }

    #[inline]
    pub fn entry(&self, name: u64) -> Option<Entry> {
        self.names.find(name).map(|index| self.entries[index])
    }

    /// Asks for what it takes to come into it and to leave it.
    #[inline]
    pub fn prefetch_ports(&self) {
        self.names.prefetch();
        prefetch::all(&*self.entries);
        prefetch::all(&*self.exits);
        self.costs.prefetch_rows(0..self.entries.len());
    }

    /// For the table of one tile.
    #[inline]
    pub fn leaf(&self) -> &leaf::Ways {
        let Ways::Leaf(ways) = &self.ways else { unreachable!("it is the table of a tile") };
        ways
    }

    /// For any other.
    #[inline]
    pub fn joined(&self) -> Joined<'_> {
        let Ways::Joined(ways) = &self.ways else { unreachable!("it is the table of two halves") };
        Joined { costs: &self.costs, ways }
    }

    fn exit_point(&self, exit: usize) -> Coarse {
        self.exit_points[exit / LANES].map(|axis| axis[exit % LANES]).into()
    }
}

fn in_lanes(points: impl ExactSizeIterator<Item = Coarse>) -> Box<[[Lanes; 2]]> {
    let mut all = vec![[[0.0; LANES]; 2]; points.len().div_ceil(LANES)];
    for (index, point) in points.enumerate() {
        (0..2).for_each(|axis| all[index / LANES][axis][index % LANES] = point[axis]);
    }
    all.into()
}

impl<T: TileGraph> Network<T> {
    /// None if the region is empty, or too large for a table.
    #[inline]
    pub(super) fn table(&self, region: RegionId) -> Option<&Table> {
        self.derived(region)?.table.get_or_init(|| self.new_table(region)).as_ref()
    }

    fn new_table(&self, region: RegionId) -> Option<Table> {
        if region.level == 0 {
            return leaf::table(self, region.first);
        }
        let empty = Table::empty();
        let [first, second] =
            region.halves().map(|half| self.derived(half).map_or(Some(&empty), |_| self.table(half)));
        join::table(region, [first?, second?])
    }

    /// For a region whose table has been used.
    #[inline]
    pub(super) fn known_table(&self, region: RegionId) -> &Table {
        self.table(region).expect("the table has been used")
    }

    /// The ways from the inner nodes of a tile that has a table to its exits. Only a search that starts there needs them.
    #[inline]
    pub(super) fn ways_out(&self, key: TileKey) -> &Tree {
        self.leaves.get(key).expect("the tile has a table").ways_out.get_or_init(|| {
            let edges = self.edges(key);
            edges.to_exits().inner_part(&edges)
        })
    }

    /// The same from its entries to its inner nodes, for a search that ends there.
    #[inline]
    pub(super) fn ways_in(&self, key: TileKey) -> &Tree {
        let kept = &self.leaves.get(key).expect("the tile has a table").ways_in;
        kept.get_or_init(|| self.edges(key).inward(&self.known_table(key.region(0)).entries))
    }

    fn edges(&self, key: TileKey) -> Edges {
        let edges = self.tile(key).zip(self.entries(key)).and_then(|(tile, it)| Edges::new(tile, &it.places));
        edges.expect("the tile has a table")
    }
}
