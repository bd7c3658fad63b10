//! The table of one tile.

use super::tree::{NO_NOTE, Steps, Tree};
use super::{Entry, Exits, Group, Groups, NO_GROUP, Names, Table, Target};
use crate::base::prefetch;
use crate::network::{Network, TileGraph, TileKey};

/// The steps of the ways from each entry to each exit. The ways to one exit are lists that share their ends.
#[derive(Default, PartialEq)]
pub(in crate::network) struct Ways {
    /// The group of each of the tile's parts.
    part_groups: Box<[u16]>,
    /// The place of each of the tile's exits among those of its group.
    columns: Box<[u16]>,
    /// Where the block of each of the table's exits starts.
    firsts: Box<[u32]>,
    /// A block has the first item for each entry of the group, and then the items: the note of a step, and the next
    /// item. An item is named by its place in the block, in pairs. Zero is none.
    blocks: Box<[u16]>,
}

impl Ways {
    /// None if nothing leads into or out of a part.
    #[inline]
    pub fn group_of(&self, part: u32) -> Option<u16> {
        Some(self.part_groups[part as usize]).filter(|&group| group != NO_GROUP)
    }

    /// None if a node is no exit.
    #[inline]
    pub fn column_of(&self, node: u32) -> Option<usize> {
        self.columns.get(node as usize).map(|&column| column.into())
    }

    /// Visits the notes of the steps from an entry of a group to one of the table's exits, in order.
    #[inline]
    pub fn across(&self, row: usize, exit: usize, mut visit: impl FnMut(u32)) {
        let block = &self.blocks[self.firsts[exit] as usize..];
        let (items, mut next) = (block.as_chunks::<2>().0, block[row]);
        while next > 0 {
            let note;
            [note, next] = items[usize::from(next)];
            visit(note.into());
        }
    }

    #[inline]
    pub fn prefetch_ways_to(&self, exit: usize) {
        prefetch::start(&self.blocks, self.firsts[exit] as usize);
    }
}

/// Adds the block of the ways to the exit in a column, from the nodes of its group's entries.
fn add_block(tree: &Tree, entries: &[u32], column: usize, items: &mut [u16], blocks: &mut Vec<u16>) {
    const UNKNOWN: u16 = u16::MAX;
    let first = blocks.len();
    blocks.resize(first + entries.len().next_multiple_of(2), 0);
    items.fill(UNKNOWN);
    for (row, &entry) in entries.iter().enumerate().filter(|(_, entry)| tree.row(**entry)[column].is_finite())
    {
        // The place in `blocks` that is to name the next item.
        let (mut node, mut link) = (entry, first + row);
        while let Some(hop) = tree.hop(node, column) {
            if hop.note != NO_NOTE {
                let known = &mut items[node as usize];
                let is_new = *known == UNKNOWN;
                *known = if is_new { ((blocks.len() - first) / 2) as u16 } else { *known };
                blocks[link] = *known;
                if !is_new {
                    break;
                }
                blocks.extend([hop.note, 0]);
                link = blocks.len() - 1;
            }
            node = hop.node.into();
        }
    }
}

pub(super) fn table<T: TileGraph>(network: &Network<T>, key: TileKey) -> Option<Table> {
    let Some((tile, leaf)) = network.tile(key).zip(network.leaves.get(key)) else {
        return Some(Table::empty());
    };
    let ports = network.entries(key)?;
    let steps = Steps::new(tile, &ports.places)?;
    let tree = steps.outward();
    if steps.has_small_trees() {
        leaf.ways_out.get_or_init(|| tree.inner_part(&steps));
    }
    let [(rows, entry_counts), (columns, exit_counts)] =
        [steps.entry_nodes(), steps.exit_nodes()].map(|it| steps.columns(it));
    let [entries, exits] = [steps.entry_nodes(), steps.exit_nodes()].map(|nodes| {
        let mut nodes = Vec::from_iter(nodes.map(|node| node as u32));
        nodes.sort_by_key(|&node| steps.groups[node as usize]);
        nodes
    });

    let (mut groups, mut costs, mut later) =
        (Vec::with_capacity(steps.group_count), Vec::new(), &entries[..]);
    let (mut firsts, mut blocks, mut items) =
        (Vec::with_capacity(exits.len()), Vec::new(), vec![0; steps.groups.len()]);
    for (entries, exits) in entry_counts.into_iter().zip(exit_counts) {
        let (first_exit, first_cost) = (firsts.len() as u16, costs.len() as u32);
        groups.push(Group { entries, exits, first_exit, first_cost, ..Group::default() });
        let own = later.split_off(..usize::from(entries))?;
        own.iter().for_each(|&entry| costs.extend_from_slice(tree.row(entry)));
        for column in 0..exits.into() {
            firsts.push(blocks.len() as u32);
            add_block(&tree, own, column, &mut items, &mut blocks);
        }
    }
    let entries = rows.iter().zip(&steps.groups[steps.entry_nodes()]).zip(&ports.levels);
    let exits = exits.iter().map(|&exit| &tile.exits()[exit as usize]);
    Some(Table {
        names: Names::new(ports.names.clone()),
        entries: entries.map(|((&row, &group), &level)| Entry { group, row, level }).collect(),
        exits: Exits::new(
            exits.map(|port| (Target { tile: port.tile, name: port.name }, T::in_plane(port.at))),
        ),
        groups: Groups::new(groups),
        bounds: tile.bounds(),
        costs: costs.into(),
        ways: super::Ways::Leaf(Ways {
            part_groups: steps.part_groups.into(),
            columns: columns.into(),
            firsts: firsts.into(),
            blocks: blocks.into(),
        }),
    })
}
