//! The table of one tile, by Dijkstra's method back from each exit and on from each entry.

use std::ops::Range;

use super::matrix::Matrix;
use super::{Lanes, MOST_PORTS, Table, Target, in_lanes, relax};
use crate::geometry::Rect;
use crate::network::{Network, Step, TileGraph, TileKey};
use crate::search::Queue;

/// In place of an edge: there is no way.
const NONE: u16 = u16::MAX;
/// In place of the ground that an edge crosses: it is no straight walk.
const NO_GROUND: u32 = u32::MAX;
/// A tile has no table if its ports times its edges come to more than this.
const MOST_WORK: usize = 1 << 22;

/// A step from one node to another. After the tile's own nodes come its entries.
#[derive(Clone, Copy, PartialEq)]
struct Edge {
    ends: [u16; 2],
    step: u16,
}

/// The cheapest ways between some ports and every inner node of the tile.
#[derive(PartialEq)]
pub(in crate::network) struct Tree {
    /// For each inner node, a row with the cost for each port.
    costs: Matrix,
    /// For each port and each inner node, the edge there that the way takes.
    edges: Box<[u16]>,
}

#[derive(PartialEq)]
pub(in crate::network) struct Ways {
    edges: Box<[Edge]>,
    /// The first inner node, and how many there are.
    first: usize,
    count: usize,
    to_exits: Tree,
    entries: usize,
    /// The steps of the way to each exit from each entry, and where those of each way start.
    steps: Box<[u16]>,
    first_steps: Box<[u32]>,
}

impl Ways {
    /// The steps from an entry to an exit, in order.
    #[inline]
    pub fn across(&self, entry: usize, exit: usize) -> &[u16] {
        let way = exit * self.entries + entry;
        &self.steps[self.first_steps[way] as usize..self.first_steps[way + 1] as usize]
    }

    /// How many ways there are from an entry to an inner node.
    pub fn inward_count(&self) -> usize {
        self.entries * self.count
    }

    fn row<'a>(&self, tree: &'a Tree, node: u32) -> &'a [Lanes] {
        tree.costs.row(node as usize - self.first)
    }

    /// Lowers the costs of the exits to those of the ways that start with a step.
    #[inline]
    pub fn depart(&self, step: Step, costs: &mut [Lanes]) {
        match costs.as_flattened_mut()[..self.first].get_mut(step.node as usize) {
            Some(cost) => *cost = cost.min(step.cost),
            None => relax(costs, step.cost, self.row(&self.to_exits, step.node)),
        }
    }

    /// The cost of the way to an exit that starts with a step.
    pub fn cost_to_exit(&self, step: Step, exit: usize) -> f32 {
        match step.node as usize {
            node if node >= self.first => {
                step.cost + self.row(&self.to_exits, step.node).as_flattened()[exit]
            }
            node if node == exit => step.cost,
            _ => f32::INFINITY,
        }
    }

    /// The cost from each entry to an inner node.
    #[inline]
    pub fn costs_to_node<'a>(&self, from_entries: &'a Tree, node: u32) -> &'a [Lanes] {
        self.row(from_entries, node)
    }

    /// The edges of a way of a tree, from a node towards the port.
    fn follow<'a>(
        &'a self,
        tree: &'a Tree,
        port: usize,
        node: usize,
        end: usize,
    ) -> impl Iterator<Item = u32> {
        let edges = &tree.edges[port * self.count..][..self.count];
        let edge_at = move |node: usize| {
            edges.get(node.wrapping_sub(self.first)).map(|&edge| self.edges[usize::from(edge)])
        };
        std::iter::successors(edge_at(node), move |edge| edge_at(edge.ends[end].into()))
            .map(|edge| edge.step.into())
    }

    /// The steps from a node to an exit, in order.
    pub fn on_to_exit(&self, node: usize, exit: usize) -> impl Iterator<Item = u32> {
        self.follow(&self.to_exits, exit, node, 1)
    }

    /// The steps from an entry to an inner node, last first.
    pub fn back_to_entry<'a>(
        &'a self,
        from_entries: &'a Tree,
        node: usize,
        entry: usize,
    ) -> impl Iterator<Item = u32> {
        self.follow(from_entries, entry, node, 0)
    }
}

/// An edge, with what is needed of it only while a table is worked out.
#[derive(Clone, Copy)]
struct Weighed {
    edge: Edge,
    cost: f32,
    ground: u32,
}

/// The edges of a tile, listed by one of their ends. A node has two lists, as a portal has two sides.
struct Lists<'a> {
    all: &'a [Weighed],
    firsts: Vec<u32>,
    /// For each list, the ground that all its edges cross.
    grounds: Vec<u32>,
    /// The other end of each, its number and its cost.
    edges: Vec<(u16, u16, f32)>,
    costs: Vec<f32>,
    best_edges: Vec<u16>,
    queue: Queue,
}

impl<'a> Lists<'a> {
    fn new(nodes: usize, all: &'a [Weighed], end: usize) -> Self {
        let (mut firsts, mut grounds) = (vec![0; 2 * nodes + 1], vec![NO_GROUND; 2 * nodes]);
        let mut list_for = |&Weighed { edge, ground, .. }: &Weighed| {
            let first = 2 * usize::from(edge.ends[end]);
            let list = first + usize::from(firsts[first + 1] > 0 && grounds[first] != ground);
            grounds[list] = if firsts[list + 1] == 0 || grounds[list] == ground { ground } else { NO_GROUND };
            firsts[list + 1] += 1;
            list
        };
        let lists = Vec::from_iter(all.iter().map(&mut list_for));
        (0..2 * nodes).for_each(|list| firsts[list + 1] += firsts[list]);
        let (mut edges, mut next) = (vec![(0, 0, 0.0); all.len()], firsts.clone());
        for ((weighed, list), number) in all.iter().zip(lists).zip(0..) {
            edges[next[list] as usize] = (weighed.edge.ends[1 - end], number, weighed.cost);
            next[list] += 1;
        }
        let (costs, best_edges) = (vec![0.0; nodes], vec![NONE; nodes]);
        Self { all, firsts, grounds, edges, costs, best_edges, queue: Queue::default() }
    }

    fn spread(&mut self, from: usize) {
        let Self { all, firsts, grounds, edges, costs, best_edges, queue } = self;
        costs.fill(f32::INFINITY);
        best_edges.fill(NONE);
        costs[from] = 0.0;
        queue.push(0.0, from as u32);
        while let Some((so_far, node)) = queue.pop() {
            let node = node as usize;
            if so_far > costs[node] {
                continue;
            }
            // It does not go on over the ground that it came by.
            let crossed = all.get(usize::from(best_edges[node])).map_or(NO_GROUND, |it| it.ground);
            let skips = |list: usize| usize::from(crossed != NO_GROUND && grounds[list] == crossed);
            let (first, end) =
                (firsts[2 * node + skips(2 * node)], firsts[2 * node + 2 - skips(2 * node + 1)]);
            for &(to, number, cost) in &edges[first as usize..end as usize] {
                let (to, cost) = (usize::from(to), so_far + cost);
                if cost < costs[to] {
                    (costs[to], best_edges[to]) = (cost, number);
                    if firsts[2 * to] < firsts[2 * to + 2] {
                        queue.push(cost, to as u32);
                    }
                }
            }
        }
    }

    /// After a spread back from an exit, the steps from a node to that.
    fn steps_from(&self, node: usize) -> impl Iterator<Item = u16> {
        let edge_at = |node: usize| Some(self.all.get(usize::from(self.best_edges[node]))?.edge);
        std::iter::successors(edge_at(node), move |edge| edge_at(edge.ends[1].into())).map(|edge| edge.step)
    }

    /// Spreads from each port in turn, and lets `note` see the result too.
    fn tree(&mut self, ports: Range<usize>, inner: Range<usize>, mut note: impl FnMut(usize, &Self)) -> Tree {
        let (mut costs, mut edges) =
            (Matrix::new(inner.len(), ports.len()), Vec::with_capacity(ports.len() * inner.len()));
        for (port, node) in ports.enumerate() {
            self.spread(node);
            costs.set_column(port, self.costs[inner.clone()].iter().copied());
            edges.extend(&self.best_edges[inner.clone()]);
            note(port, self);
        }
        Tree { costs, edges: edges.into() }
    }
}

/// None if there are too many for a table.
fn edges_of<T: TileGraph>(tile: &T, entries: &[T::Place]) -> Option<Vec<Weighed>> {
    let (nodes, ports) = (tile.node_count(), tile.exits().len());
    if entries.len().max(ports) > MOST_PORTS
        || tile.step_count().max(nodes + entries.len()) >= usize::from(NONE)
    {
        return None;
    }
    let (mut edges, most_edges) = (Vec::new(), (MOST_WORK / (1 + entries.len() + ports)).min(NONE.into()));
    let mut add_edges = |node: u32, place| {
        if edges.len() < most_edges {
            tile.steps_from(place, |step, _| {
                let edge = Edge { ends: [node as u16, step.node as u16], step: step.id as u16 };
                let ground = tile.ground_of(place, step.id).unwrap_or(NO_GROUND);
                if step.cost.is_finite() {
                    edges.push(Weighed { edge, cost: step.cost, ground });
                }
            });
        }
    };
    tile.inner_places(&mut add_edges);
    entries.iter().zip(nodes as u32..).for_each(|(&place, node)| add_edges(node, place));
    Some(edges).filter(|edges| edges.len() < most_edges)
}

/// The ways from the entries of a tile that has a table.
pub(super) fn from_entries<T: TileGraph>(tile: &T, entries: &[T::Place]) -> Tree {
    let (edges, nodes) = (edges_of(tile, entries).expect("the tile has a table"), tile.node_count());
    let all = nodes + entries.len();
    Lists::new(all, &edges, 0).tree(nodes..all, tile.exits().len()..nodes, |_, _| {})
}

pub(super) fn table<T: TileGraph>(network: &Network<T>, key: TileKey) -> Option<Table> {
    let ((names, places), tile) = (network.entries(key)?, network.tile(key));
    let (ports, nodes) = tile.map_or((&[][..], 0), |it| (it.exits(), it.node_count()));
    let edges = tile.map_or(Some(Vec::new()), |tile| edges_of(tile, places))?;
    let (inner, all) = (ports.len()..nodes, nodes + names.len());
    let (mut costs, mut steps, mut first_steps) =
        (Matrix::new(names.len(), ports.len()), Vec::new(), vec![0]);
    let to_exits = Lists::new(all, &edges, 1).tree(0..ports.len(), inner.clone(), |exit, lists| {
        costs.set_column(exit, lists.costs[nodes..].iter().copied());
        for entry in nodes..all {
            steps.extend(lists.steps_from(entry));
            first_steps.push(steps.len() as u32);
        }
    });
    let ways = Ways {
        edges: edges.iter().map(|it| it.edge).collect(),
        first: inner.start,
        count: inner.len(),
        to_exits,
        entries: names.len(),
        steps: steps.into(),
        first_steps: first_steps.into(),
    };

    Some(Table {
        entries: names[..].into(),
        entry_levels: network.entries_with_levels(key).map(|(.., level)| level as u8).collect(),
        exits: ports.iter().map(|port| Target { tile: port.tile, name: port.name }).collect(),
        exit_points: in_lanes(&Vec::from_iter(ports.iter().map(|port| T::in_plane(port.at)))),
        bounds: tile.map_or(Rect::EMPTY, T::bounds),
        costs,
        ways: super::Ways::Leaf(ways),
    })
}
