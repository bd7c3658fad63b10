//! The cheapest ways between the inner nodes of a tile and its exits, or its entries.

use std::ops::Range;

use super::product::{Tags, Term, Terms, lower};
use super::settle::{Edge, Node, Settler};
use super::{MOST_PORTS, NO_GROUP};
use crate::base::prefetch;
use crate::network::{MOST_NOTES, Step, TileGraph, WayOut};
use crate::search::Sets;

/// A tile has no table if its ports times its edges come to more than this.
const MOST_WORK: usize = 1 << 24;
/// A tree with no more costs than this, or than so many for each edge, is kept from the start. Any other is large and
/// quick to work out, so it is left for the first search that starts or ends in the tile.
const SMALL_TREE: usize = 4096;
const COSTS_FOR_AN_EDGE: usize = 4;
/// Nor has it one if a node has more steps to it or from it than this, since their [tags](Tags) would coarsen the costs.
const MOST_AT_A_NODE: u32 = 4095;
/// For a step that goes without saying.
pub(super) const NO_NOTE: u16 = u16::MAX;

/// A step from one node to another.
#[derive(Clone, Copy)]
struct NodeStep {
    ends: [u16; 2],
    note: u16,
    cost: f32,
}

/// The open steps of a tile. Its nodes are its exits, its inner nodes and last its entries.
pub(super) struct Steps {
    all: Vec<NodeStep>,
    inner: Range<usize>,
    /// The [group](super::Group) of each node, and of each part of the tile.
    pub groups: Vec<u16>,
    pub part_groups: Vec<u16>,
    pub group_count: usize,
}

impl Steps {
    /// None if there are too many for a table.
    pub fn new<T: TileGraph>(tile: &T, entries: &[T::Place]) -> Option<Self> {
        let inner = tile.exits().len()..tile.node_count();
        let nodes = inner.end + entries.len();
        if entries.len().max(inner.start) > MOST_PORTS || nodes >= u16::MAX.into() {
            return None;
        }
        let (mut groups, part_groups, group_count) = port_groups(tile, entries);
        groups.resize(nodes, NO_GROUP);
        let (mut all, mut last_note) = (Vec::<NodeStep>::with_capacity(16 * nodes), 0);
        let most = MOST_WORK / (16 + entries.len() + inner.start);
        // For each node, the place of the latest step to it, and how many lead from it and to it.
        let (mut latest, mut counts) = (vec![usize::MAX; nodes], vec![[0; 2]; nodes]);
        let mut add_steps = |from: u32, part: u32, steps: &[Step]| {
            groups[from as usize] = part_groups[part as usize];
            if groups[from as usize] == NO_GROUP || all.len() >= most {
                return;
            }
            for &Step { id, node: to, cost } in
                steps.iter().filter(|it| it.cost.is_finite() && it.node != from)
            {
                let note = tile.note(id).inspect(|&note| last_note = note.max(last_note));
                let step = NodeStep {
                    ends: [from as u16, to as u16],
                    note: note.map_or(NO_NOTE, |it| it as u16),
                    cost,
                };
                // Many links may lead to one node, and only the cheapest matters.
                match all.get_mut(latest[to as usize]).filter(|known| known.ends == step.ends) {
                    Some(known) => *known = if cost < known.cost { step } else { *known },
                    None => {
                        latest[to as usize] = all.len();
                        all.push(step);
                        counts[from as usize][0] += 1;
                        counts[to as usize][1] += 1;
                    }
                }
            }
        };
        tile.inner_steps(&mut add_steps);
        let mut steps = Vec::new();
        for (&place, node) in entries.iter().zip(inner.end as u32..) {
            steps.clear();
            tile.steps_from(place, |step, _| steps.push(step));
            add_steps(node, tile.part(place)?, &steps);
        }
        let fits = counts.as_flattened().iter().all(|&count| count <= MOST_AT_A_NODE);
        (fits && all.len() < most && last_note < MOST_NOTES).then_some(Self {
            all,
            inner,
            groups,
            part_groups,
            group_count,
        })
    }

    pub fn exit_nodes(&self) -> Range<usize> {
        0..self.inner.start
    }

    pub fn entry_nodes(&self) -> Range<usize> {
        self.inner.end..self.groups.len()
    }

    pub fn has_small_trees(&self) -> bool {
        self.inner.len() * self.inner.start <= SMALL_TREE.max(COSTS_FOR_AN_EDGE * self.all.len())
    }

    /// The place of each of some nodes among those of its group, and how many each group has.
    pub fn columns(&self, ports: Range<usize>) -> (Vec<u16>, Vec<u16>) {
        let mut counts = vec![0; self.group_count];
        let next = |&group: &u16| {
            counts[usize::from(group)] += 1;
            counts[usize::from(group)] - 1
        };
        (self.groups[ports].iter().map(next).collect(), counts)
    }

    /// It has a row for every node.
    pub fn outward(&self) -> Tree {
        self.tree(0, self.exit_nodes(), self.inner.start..self.groups.len())
    }

    pub fn inward(&self) -> Tree {
        self.tree(1, self.entry_nodes(), self.inner.clone()).inner_part(self)
    }

    /// Works out the rows of `some` nodes. Ways run from them to the ports if `end` is zero, and else the other way.
    fn tree(&self, end: usize, ports: Range<usize>, some: Range<usize>) -> Tree {
        let ((columns, widths), mut nodes) =
            (self.columns(ports.clone()), vec![Node::default(); self.groups.len() + 1]);
        self.all.iter().for_each(|step| nodes[usize::from(step.ends[end]) + 1].edges += 1);
        let tags = Tags::up_to(nodes.iter().map(|node| node.edges).max().unwrap_or(0) as usize);
        for (node, &group) in self.groups.iter().enumerate() {
            nodes[node + 1].edges += nodes[node].edges;
            nodes[node + 1].row =
                nodes[node].row + widths.get(usize::from(group)).map_or(0, |&width| width.into());
        }
        let (mut hops, mut edges) =
            (vec![Hop::default(); self.all.len()], vec![Edge::default(); self.all.len()]);
        let mut counts = vec![0_u16; self.groups.len()];
        for &NodeStep { ends, note, cost } in &self.all {
            let (own, node) = (usize::from(ends[end]), ends[1 - end]);
            let place = nodes[own].edges as usize + usize::from(counts[own]);
            counts[own] += 1;
            (hops[place], edges[place]) = (Hop { node, note }, Edge { node, tag: counts[own], cost });
        }
        let mut costs = vec![f32::INFINITY; nodes[self.groups.len()].row as usize];
        for (port, column) in nodes[ports].iter().zip(columns) {
            costs[port.row as usize + usize::from(column)] = tags.plain(0.0);
        }
        Settler::default().settle(&mut costs, &nodes, &edges, some, tags);
        Tree { first_node: 0, tags, nodes: nodes.into(), costs: costs.into(), hops: hops.into() }
    }
}

/// The group of each exit and of each part, and how many there are. Only those that have an entry or an exit are numbered.
fn port_groups<T: TileGraph>(tile: &T, entries: &[T::Place]) -> (Vec<u16>, Vec<u16>, usize) {
    let (parts, exits) = (tile.part_count(), tile.exits().len());
    let mut sets = Sets::new(parts + exits);
    tile.ways_out(|part, way| match way {
        WayOut::ToPart(other) => sets.join(part as usize, other as usize),
        WayOut::ToExit(exit) => sets.join(part as usize, parts + exit as usize),
    });
    let exit_groups = (parts..parts + exits).map(|exit| sets.number(exit) as u16).collect();
    entries.iter().filter_map(|&place| tile.part(place)).for_each(|part| _ = sets.number(part as usize));
    let count = sets.count() as u32;
    let group = |part| Some(sets.number(part)).filter(|&it| it < count).map_or(NO_GROUP, |it| it as u16);
    (exit_groups, (0..parts).map(group).collect(), count as usize)
}

/// The note of a step, and the node at its other end.
#[derive(Clone, Copy, Default)]
pub(super) struct Hop {
    pub node: u16,
    pub note: u16,
}

pub(in crate::network) struct Tree {
    first_node: u32,
    tags: Tags,
    /// Each node from `first_node` on, and one more.
    nodes: Box<[Node]>,
    /// A node's row has the cost for each port of its group.
    costs: Box<[f32]>,
    hops: Box<[Hop]>,
}

impl Tree {
    /// Keeps only the rows of the inner nodes, and the hops that their ways start by.
    pub(super) fn inner_part(&self, Steps { inner, .. }: &Steps) -> Self {
        let [first, end] = [inner.start, inner.end].map(|node| self.nodes[node].row);
        let mut costs = Box::<[f32]>::from(&self.costs[first as usize..end as usize]);
        let (mut nodes, mut hops, mut new_tags) =
            (Vec::with_capacity(inner.len() + 1), Vec::new(), Vec::new());
        nodes.push(Node::default());
        for &[own, next] in self.nodes[inner.start..=inner.end].array_windows() {
            let (old_hops, before) = (&self.hops[own.edges as usize..next.edges as usize], hops.len());
            new_tags.clear();
            new_tags.resize(old_hops.len(), 0);
            for cost in costs[(own.row - first) as usize..(next.row - first) as usize]
                .iter_mut()
                .filter(|it| it.is_finite())
            {
                let hop = self.tags.of(*cost) - 1;
                if new_tags[hop] == 0 {
                    hops.push(old_hops[hop]);
                    new_tags[hop] = (hops.len() - before) as u32;
                }
                *cost = self.tags.replace(*cost, new_tags[hop]);
            }
            nodes.push(Node { row: next.row - first, edges: hops.len() as u32 });
        }
        Self {
            first_node: inner.start as u32,
            tags: self.tags,
            nodes: nodes.into(),
            costs,
            hops: hops.into(),
        }
    }

    /// A node whose row was kept, and the next.
    #[inline]
    fn pair(&self, node: u32) -> Option<[Node; 2]> {
        self.nodes.get(node.checked_sub(self.first_node)? as usize..)?.first_chunk().copied()
    }

    /// It is empty for a node that is closed, or whose row was not kept.
    #[inline]
    pub fn row(&self, node: u32) -> &[f32] {
        self.pair(node).map_or(&[], |[own, next]| &self.costs[own.row as usize..next.row as usize])
    }

    /// The first hop from a node towards a port of its group. None at the port.
    #[inline]
    pub(super) fn hop(&self, node: u32, port: usize) -> Option<Hop> {
        let [own, _] = self.pair(node)?;
        let edge = self.tags.of(self.costs[own.row as usize + port]).checked_sub(1)?;
        Some(self.hops[own.edges as usize + edge])
    }

    #[inline]
    pub fn prefetch_nodes(&self) {
        prefetch::all(&*self.nodes);
    }

    /// Visits the notes of the steps between a node and a port, from the node's end.
    #[inline]
    pub fn notes(&self, mut node: u32, port: usize, mut visit: impl FnMut(u32)) {
        while let Some(hop) = self.hop(node, port) {
            if hop.note != NO_NOTE {
                visit(hop.note.into());
            }
            node = hop.node.into();
        }
    }

    /// Lowers the costs of the ports of a group to those of the ways by some nodes, each with a cost of its own. It passes
    /// over any node that it has no row for.
    #[inline]
    pub fn relax(&self, costs: &mut [f32], nodes: &[Step], terms: &mut Terms) {
        let width = costs.len();
        let term = |&Step { node, cost, .. }: &Step| {
            let [own, next] = self.pair(node).unwrap_or_default();
            prefetch::item(&self.hops, own.edges as usize);
            (
                Term { start: own.row, cost, tag: 0 },
                cost < f32::INFINITY && (next.row - own.row) as usize == width,
            )
        };
        lower(costs, &self.costs, terms.marked(nodes.iter().map(term)));
    }
}
