//! The cheapest ways between the inner nodes of a tile and its exits, or its entries.

use std::ops::Range;

use super::matrix::Room;
use super::{Entry, Lanes, MOST_PORTS, Matrix};
use crate::base::prefetch;
use crate::network::{Step, TileGraph};
use crate::search::Sets;

/// A tile has no table if its ports times its edges come to more than this.
const MOST_WORK: usize = 1 << 24;
/// A tree with no more costs than this, or than so many for each edge, is kept from the start. Any other is large and
/// quick to work out, so it is left for the first search that starts or ends in the tile.
const SMALL_TREE: usize = 4096;
const COSTS_FOR_AN_EDGE: usize = 4;

/// A step from one node to another.
#[derive(Clone, Copy)]
struct Edge {
    ends: [u16; 2],
    step: u16,
    cost: f32,
}

/// The open steps of a tile. Its nodes are its exits, its inner nodes and last its entries.
pub(super) struct Edges {
    all: Vec<Edge>,
    inner: Range<usize>,
    /// The [group](super::matrix) of each node. Those of the ports have the lowest numbers, up to `port_groups`.
    pub groups: Vec<u16>,
    pub port_groups: usize,
    group_count: usize,
}

impl Edges {
    /// None if there are too many for a table.
    pub fn new<T: TileGraph>(tile: &T, entries: &[T::Place]) -> Option<Self> {
        let inner = tile.exits().len()..tile.node_count();
        let nodes = inner.end + entries.len();
        if entries.len().max(inner.start) > MOST_PORTS || tile.step_count().max(nodes) >= u16::MAX.into() {
            return None;
        }
        let (mut all, most) =
            (Vec::with_capacity(8 * tile.step_count()), MOST_WORK / (16 + entries.len() + inner.start));
        let mut sets = Sets::new(nodes);
        let mut add_edges = |node: u32, place| {
            if all.len() < most {
                let first = all.len();
                tile.steps_from(place, |Step { id, node: to, cost }, _| {
                    if cost.is_finite() && to != node {
                        all.push(Edge { ends: [node as u16, to as u16], step: id as u16, cost });
                    }
                });
                sets.join_all(node as usize, all[first..].iter().map(|edge| edge.ends[1].into()));
            }
        };
        tile.inner_places(&mut add_edges);
        entries.iter().zip(inner.end as u32..).for_each(|(&place, node)| add_edges(node, place));
        (0..inner.start).chain(inner.end..nodes).for_each(|port| _ = sets.number(port));
        let port_groups = sets.count();
        let groups = (0..nodes).map(|node| sets.number(node) as u16).collect();
        (all.len() < most).then_some(Self { all, inner, groups, port_groups, group_count: sets.count() })
    }

    pub fn entry_nodes(&self) -> Range<usize> {
        self.inner.end..self.groups.len()
    }

    pub fn has_small_trees(&self) -> bool {
        self.inner.len() * self.inner.start <= SMALL_TREE.max(COSTS_FOR_AN_EDGE * self.all.len())
    }

    /// It has a row for every node.
    pub fn to_exits(&self) -> Tree {
        self.tree(0, &Vec::from_iter(0..self.inner.start), [self.inner.clone(), self.entry_nodes()])
    }

    /// It has a column for each row of the table.
    pub fn inward(&self, entries: &[Entry]) -> Tree {
        let mut ports = vec![0; entries.len()];
        entries.iter().zip(self.entry_nodes()).for_each(|(entry, node)| ports[usize::from(entry.row)] = node);
        self.tree(1, &ports, [self.inner.clone()]).inner_part(self)
    }

    /// Each node's ways start by the edges that have it at this `end`. Some runs of nodes are settled in turn.
    fn tree<const RUNS: usize>(&self, end: usize, ports: &[usize], runs: [Range<usize>; RUNS]) -> Tree {
        let mut firsts = vec![0_u32; self.groups.len() + 1];
        self.all.iter().for_each(|edge| firsts[usize::from(edge.ends[end]) + 1] += 1);
        let most_edges = firsts.iter().copied().max().unwrap_or(0) as usize;
        (1..firsts.len()).for_each(|node| firsts[node] += firsts[node - 1]);
        let (mut hops, mut weights) = (vec![Hop::default(); self.all.len()], vec![0.0; self.all.len()]);
        let mut next = firsts.clone();
        for edge in &self.all {
            let place = &mut next[usize::from(edge.ends[end])];
            (hops[*place as usize], weights[*place as usize]) =
                (Hop { node: edge.ends[1 - end], step: edge.step }, edge.cost);
            *place += 1;
        }
        let columns = Vec::from_iter(ports.iter().map(|&node| self.groups[node]));
        let mut costs = Matrix::new(&self.groups, &columns, self.group_count, most_edges);
        ports.iter().enumerate().for_each(|(column, &node)| costs.give_port(node, column));
        let edges = |node: usize| {
            let own = firsts[node] as usize..firsts[node + 1] as usize;
            hops[own.clone()].iter().zip(&weights[own]).map(|(hop, &cost)| (hop.node.into(), cost))
        };
        let mut room = Room::default();
        runs.into_iter().for_each(|nodes| costs.settle(nodes, edges, &mut room));
        Tree { costs, first_node: 0, firsts: firsts.into(), hops: hops.into() }
    }
}

/// A step, and the node at its other end.
#[derive(Clone, Copy, Default)]
pub(super) struct Hop {
    pub node: u16,
    pub step: u16,
}

pub(in crate::network) struct Tree {
    /// For each node from `first_node` on, a row with the cost for each port.
    pub(super) costs: Matrix,
    first_node: usize,
    /// Where the hops of each of those nodes start, and where the last one's end.
    firsts: Box<[u32]>,
    hops: Box<[Hop]>,
}

impl Tree {
    /// Keeps only the rows of the inner nodes.
    pub(super) fn inner_part(&self, Edges { inner, .. }: &Edges) -> Self {
        let firsts = &self.firsts[inner.start..=inner.end];
        Self {
            costs: self.costs.part(inner.clone()),
            first_node: inner.start,
            firsts: firsts.iter().map(|first| first - firsts[0]).collect(),
            hops: self.hops[firsts[0] as usize..firsts[inner.len()] as usize].into(),
        }
    }

    /// The first hop from a node towards a port. None at the port.
    #[inline]
    pub(super) fn hop(&self, node: usize, port: usize) -> Option<Hop> {
        let row = Some(node.wrapping_sub(self.first_node)).filter(|&row| row < self.firsts.len() - 1)?;
        let first = self.firsts[row] as usize;
        prefetch::item(&self.hops, first);
        Some(self.hops[first + self.costs.edge(row, port)?])
    }

    #[inline]
    pub fn prefetch_rows(&self) {
        self.costs.prefetch_rows(0..self.firsts.len() - 1);
        prefetch::all(&*self.firsts);
    }

    /// The steps between a node and a port, from the node's end.
    #[inline]
    pub fn steps(&self, node: u32, port: usize) -> impl Iterator<Item = u32> {
        std::iter::successors(self.hop(node as usize, port), move |hop| self.hop(hop.node.into(), port))
            .map(|hop| hop.step.into())
    }

    /// The cost between a port and a node, which is an inner one or an exit.
    #[inline]
    pub fn cost(&self, node: u32, port: usize) -> f32 {
        match (node as usize).checked_sub(self.first_node) {
            Some(row) => self.costs.get(row, port),
            None if node as usize == port => 0.0,
            None => f32::INFINITY,
        }
    }

    /// Lowers the costs of the ports to those of the ways by such a node, which has a cost of its own.
    #[inline]
    pub fn relax(&self, costs: &mut [Lanes], node: u32, own: f32) {
        match (node as usize).checked_sub(self.first_node) {
            Some(row) => {
                prefetch::item(&self.hops, self.firsts[row] as usize);
                self.costs.relax(costs, row, own);
            }
            None => {
                let cost = &mut costs.as_flattened_mut()[node as usize];
                *cost = cost.min(own);
            }
        }
    }
}
