//! The cost of the cheapest way across a region, from each of its entries to each of its exits.

mod join;
mod joined;
mod leaf;
mod names;
mod product;
mod settle;
mod tree;

use std::ops::Range;

use glam::Vec2 as Coarse;
pub(super) use joined::{Costs, Joined, Joint, Member, Stretch};
use names::Names;
pub(super) use product::{Terms, least, lesser};
use tree::Steps;
pub(super) use tree::Tree;

use super::key::RegionId;
use super::{Network, TileGraph, TileKey};
use crate::base::prefetch;
use crate::geometry::Rect;

/// A region with more entries or exits has no table. This bounds what one table costs to work out again.
const MOST_PORTS: usize = 400;
const NO_GROUP: u16 = u16::MAX;

/// The port that an exit leads to.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Target {
    pub tile: TileKey,
    pub name: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Entry {
    pub group: u16,
    /// Its place among the entries of that.
    pub row: u16,
    /// That of the smallest region that holds all the exits that lead to it.
    level: u8,
}

/// Some entries and exits, with a row of costs for each of those entries. No way inside a region leads from one of its
/// groups to another: they may be a street and each of the roofs above it. So a search reads only the group that it is in.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Group {
    entries: u16,
    exits: u16,
    first_exit: u16,
    first_cost: u32,
    /// These are for a table [of two halves](joined). Where the crossings that leave each half end.
    crossings: [u16; 2],
    first_port: u16,
}

impl Group {
    #[inline]
    pub fn entries(self) -> usize {
        self.entries.into()
    }

    #[inline]
    pub fn exits(self) -> usize {
        self.exits.into()
    }

    /// The places of its exits among those of the table.
    #[inline]
    pub fn exit_range(self) -> Range<usize> {
        self.first_exit.into()..usize::from(self.first_exit) + self.exits()
    }
}

#[derive(Default, PartialEq)]
struct Groups {
    /// The one with the most exits, and its number. Most ways lead through it, and here it is read with the table.
    largest: (Group, u16),
    all: Box<[Group]>,
}

impl Groups {
    fn new(all: Vec<Group>) -> Self {
        let largest = all.iter().copied().zip(0..).max_by_key(|(group, _)| group.exits);
        Self { largest: largest.unwrap_or_default(), all: all.into() }
    }
}

/// In order of group.
#[derive(Default, PartialEq)]
pub(super) struct Exits {
    pub targets: Box<[Target]>,
    /// The x of each, and then the y of each.
    points: Box<[f32]>,
}

impl Exits {
    fn new(all: impl ExactSizeIterator<Item = (Target, Coarse)>) -> Self {
        let (count, mut points) = (all.len(), vec![0.0; 2 * all.len()]);
        let place = |(exit, (target, point)): (usize, (Target, Coarse))| {
            (points[exit], points[count + exit]) = point.into();
            target
        };
        Self { targets: all.enumerate().map(place).collect(), points: points.into() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.targets.len()
    }

    #[inline]
    pub fn points(&self, exits: Range<usize>) -> [&[f32]; 2] {
        [&self.points[exits.clone()], &self.points[self.len()..][exits]]
    }

    fn get(&self, exit: usize) -> (Target, Coarse) {
        (self.targets[exit], Coarse::new(self.points[exit], self.points[self.len() + exit]))
    }
}

/// What a sweep reads comes first.
#[derive(PartialEq)]
#[repr(C)]
pub(super) struct Table {
    groups: Groups,
    costs: Box<[f32]>,
    ways: Ways,
    pub exits: Exits,
    /// The name of the port of each entry.
    names: Names,
    pub entries: Box<[Entry]>,
    /// A box round all its ways.
    pub bounds: Rect,
}

/// What it takes to retrace the ways.
#[derive(PartialEq)]
enum Ways {
    Leaf(leaf::Ways),
    Joined(joined::Ways),
}

impl Table {
    fn empty() -> Self {
        let (groups, costs, ways, exits, names, entries) = Default::default();
        Self { groups, costs, ways: Ways::Leaf(ways), exits, names, entries, bounds: Rect::EMPTY }
    }

    #[inline]
    pub fn group(&self, group: u16) -> Group {
        if group == self.groups.largest.1 {
            self.groups.largest.0
        } else {
            self.groups.all[usize::from(group)]
        }
    }

    /// The group that an exit is in.
    pub fn group_of_exit(&self, exit: usize) -> u16 {
        self.groups.all.partition_point(|group| group.exit_range().end <= exit) as u16
    }

    /// With its place among all the entries.
    #[inline]
    pub fn entry(&self, name: u64) -> Option<(usize, Entry)> {
        self.names.find(name).map(|index| (index, self.entries[index]))
    }

    /// The costs from an entry of a group to its exits.
    #[inline]
    pub fn row(&self, group: u16, row: usize) -> &[f32] {
        let group = self.group(group);
        &self.costs[group.first_cost as usize + row * group.exits()..][..group.exits()]
    }

    /// Lowers the costs of the table's exits to those of the ways from some entries of a group, each with a cost of its
    /// own. Gives how many costs it read.
    #[inline]
    pub fn relax(
        &self,
        costs: &mut [f32],
        group: u16,
        rows: impl ExactSizeIterator<Item = (usize, f32)>,
        terms: &mut Terms,
    ) -> usize {
        let group = self.group(group);
        let terms = terms.of_rows(rows, group.exits(), f32::INFINITY);
        product::lower(&mut costs[group.exit_range()], &self.costs[group.first_cost as usize..], terms);
        terms.len() * group.exits()
    }

    /// Asks for what it takes to come into it and to leave it.
    #[inline]
    pub fn prefetch_ports(&self) {
        self.names.prefetch();
        prefetch::start(&self.entries, 0);
        prefetch::start(&self.exits.targets, 0);
    }

    #[inline]
    pub fn prefetch_crossings(&self) {
        if let Ways::Joined(ways) = &self.ways {
            prefetch::item(&ways.parents, 0);
            prefetch::start(&ways.ports, 0);
        }
    }

    /// For the table of one tile.
    #[inline]
    pub fn leaf(&self) -> &leaf::Ways {
        let Ways::Leaf(ways) = &self.ways else { unreachable!("it is the table of a tile") };
        ways
    }

    /// For any other.
    #[inline]
    pub fn halves(&self) -> &joined::Ways {
        let Ways::Joined(ways) = &self.ways else { unreachable!("it is the table of two halves") };
        ways
    }

    #[inline]
    pub fn joined(&self, group: u16) -> Joined<'_> {
        let group = self.group(group);
        let (ports, costs) =
            (&self.halves().ports[group.first_port.into()..], &self.costs[group.first_cost as usize..]);
        Joined { group, ports, costs }
    }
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
        self.ready_table(region).expect("the table has been used")
    }

    /// The ways from the inner nodes of a tile that has a table to its exits. Only a search that starts there needs them.
    #[inline]
    pub(super) fn ways_out(&self, key: TileKey) -> &Tree {
        self.leaves.get(key).expect("the tile has a table").ways_out.get_or_init(|| {
            let steps = self.steps(key);
            steps.outward().inner_part(&steps)
        })
    }

    /// The same from its entries to its inner nodes, for a search that ends there.
    #[inline]
    pub(super) fn ways_in(&self, key: TileKey) -> &Tree {
        let kept = &self.leaves.get(key).expect("the tile has a table").ways_in;
        kept.get_or_init(|| self.steps(key).inward())
    }

    fn steps(&self, key: TileKey) -> Steps {
        let steps = self.tile(key).zip(self.entries(key)).and_then(|(tile, it)| Steps::new(tile, &it.places));
        steps.expect("the tile has a table")
    }
}
