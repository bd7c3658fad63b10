//! The table of one tile.

use super::tree::{Edges, Tree};
use super::{Entry, Names, Table, Target, in_lanes};
use crate::base::prefetch;
use crate::network::{Network, TileGraph, TileKey};

/// The steps of the ways from each entry to each exit. The ways to one exit are lists that share their ends.
#[derive(Default, PartialEq)]
pub(in crate::network) struct Ways {
    /// Where the block of each exit starts.
    firsts: Box<[u32]>,
    /// A block has the first item for each row, and then the items: a step, and the next item. An item is named by its
    /// place in the block, in pairs. Zero is none.
    blocks: Box<[u16]>,
}

impl Ways {
    fn new<T: TileGraph>(tile: &T, tree: &Tree, edges: &Edges, entries: &[Entry]) -> Self {
        const UNKNOWN: u16 = u16::MAX;
        let (mut firsts, mut blocks) = (Vec::with_capacity(tile.exits().len()), Vec::new());
        let (mut items, mut way) = (vec![UNKNOWN; edges.groups.len()], Vec::new());
        for exit in 0..tile.exits().len() {
            let first = blocks.len();
            firsts.push(first as u32);
            blocks.resize(first + entries.len().next_multiple_of(2), 0);
            items.fill(UNKNOWN);
            for (entry, mut node) in entries.iter().zip(edges.entry_nodes()) {
                while let Some(hop) = (items[node] == UNKNOWN).then(|| tree.hop(node, exit)).flatten() {
                    way.push((std::mem::replace(&mut node, hop.node.into()), hop.step));
                }
                let mut next = if items[node] == UNKNOWN { 0 } else { items[node] };
                while let Some((node, step)) = way.pop() {
                    if !tile.goes_without_saying(step.into()) {
                        let item = ((blocks.len() - first) / 2) as u16;
                        blocks.extend([step, std::mem::replace(&mut next, item)]);
                    }
                    items[node] = next;
                }
                blocks[first + usize::from(entry.row)] = next;
            }
        }
        Self { firsts: firsts.into(), blocks: blocks.into() }
    }

    /// The steps from the entry of a row to an exit, in order.
    #[inline]
    pub fn across(&self, [row, exit]: [usize; 2]) -> impl Iterator<Item = u32> {
        let block = &self.blocks[self.firsts[exit] as usize..];
        let item = |next: u16| (next > 0).then(|| block.as_chunks::<2>().0[usize::from(next)]);
        std::iter::successors(item(block[row]), move |&[_, next]| item(next)).map(|[step, _]| step.into())
    }

    #[inline]
    pub fn prefetch_exit(&self, exit: usize) {
        prefetch::item(&self.firsts, exit);
    }

    #[inline]
    pub fn prefetch_ways_to(&self, exit: usize) {
        let end = self.firsts.get(exit + 1).map_or(self.blocks.len(), |&next| next as usize);
        prefetch::all(&self.blocks[self.firsts[exit] as usize..end]);
    }
}

pub(super) fn table<T: TileGraph>(network: &Network<T>, key: TileKey) -> Option<Table> {
    let Some((tile, leaf)) = network.tile(key).zip(network.leaves.get(key)) else {
        return Some(Table::empty());
    };
    let (ports, exits) = (network.entries(key)?, tile.exits());
    let edges = Edges::new(tile, &ports.places)?;
    let (tree, groups) = (edges.to_exits(), &edges.groups[edges.entry_nodes()]);
    let mut order = Vec::from_iter(0..groups.len());
    order.sort_by_key(|&entry| groups[entry]);
    let mut entries = vec![Entry::default(); groups.len()];
    for (&entry, row) in order.iter().zip(0..) {
        entries[entry] = Entry { row, group: groups[entry], level: ports.levels[entry] };
    }
    if edges.has_small_trees() {
        leaf.ways_out.get_or_init(|| tree.inner_part(&edges));
    }
    Some(Table {
        names: Names::new(ports.names.clone()),
        exits: exits.iter().map(|port| Target { tile: port.tile, name: port.name }).collect(),
        exit_groups: edges.groups[..exits.len()].into(),
        exit_points: in_lanes(exits.iter().map(|port| T::in_plane(port.at))),
        group_count: edges.port_groups as u16,
        bounds: tile.bounds(),
        costs: tree.costs.part(order.iter().map(|entry| edges.entry_nodes().start + entry)),
        ways: super::Ways::Leaf(Ways::new(tile, &tree, &edges, &entries)),
        entries: entries.into(),
    })
}
