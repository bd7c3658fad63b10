//! A directed graph in flat arrays.

use std::ops::Range;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edge {
    pub to: u32,
    /// Infinite while the edge is closed.
    pub cost: f32,
}

/// Its shape is fixed, and its costs may change.
#[derive(Clone, Default)]
pub(crate) struct Digraph {
    /// Where each node's edges start, and after the last node, where they all end.
    first: Vec<u32>,
    pub edges: Vec<Edge>,
}

impl Digraph {
    /// Builds a graph from `(from, to, cost)`. Also gives, for each edge of the graph, its place in `list`.
    pub fn new(nodes: usize, list: &[(u32, u32, f32)]) -> (Self, Vec<u32>) {
        let mut first = vec![0_u32; nodes + 1];
        for &(from, ..) in list {
            first[from as usize + 1] += 1;
        }
        for node in 0..nodes {
            first[node + 1] += first[node];
        }
        let mut next = first.clone();
        let mut edges = vec![Edge::default(); list.len()];
        let mut origins = vec![0; list.len()];
        for (&(from, to, cost), origin) in list.iter().zip(0..) {
            let edge = next[from as usize] as usize;
            next[from as usize] += 1;
            edges[edge] = Edge { to, cost };
            origins[edge] = origin;
        }
        (Self { first, edges }, origins)
    }

    pub fn nodes(&self) -> Range<u32> {
        0..self.first.len().saturating_sub(1) as u32
    }

    /// The indices of the edges that leave a node.
    pub fn leaving(&self, node: u32) -> Range<usize> {
        self.first[node as usize] as usize..self.first[node as usize + 1] as usize
    }

    /// The node that an edge leaves.
    pub fn source(&self, edge: u32) -> u32 {
        self.first.partition_point(|&first| first <= edge) as u32 - 1
    }

    /// Every edge, with the node that it leaves and its index.
    pub fn all_edges(&self) -> impl Iterator<Item = (u32, usize, Edge)> {
        self.nodes()
            .flat_map(move |node| self.leaving(node).map(move |index| (node, index, self.edges[index])))
    }

    pub fn reversed(&self) -> Self {
        let list: Vec<_> = self.all_edges().map(|(from, _, edge)| (edge.to, from, edge.cost)).collect();
        Self::new(self.nodes().len(), &list).0
    }
}
