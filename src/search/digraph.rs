//! A directed graph in flat arrays.

use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Edge {
    pub to: u32,
    pub cost: f32,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Digraph {
    /// Where each node's edges start, and after the last node, where they all end.
    first: Vec<u32>,
    pub edges: Vec<Edge>,
}

impl Digraph {
    /// Builds a graph from `(from, to, cost)`.
    pub fn new(nodes: usize, list: &[(u32, u32, f32)]) -> Self {
        let mut first = vec![0_u32; nodes + 1];
        for &(from, ..) in list {
            first[from as usize + 1] += 1;
        }
        for node in 0..nodes {
            first[node + 1] += first[node];
        }
        let mut next = first.clone();
        let mut edges = vec![Edge::default(); list.len()];
        for &(from, to, cost) in list {
            let edge = next[from as usize] as usize;
            next[from as usize] += 1;
            edges[edge] = Edge { to, cost };
        }
        Self { first, edges }
    }

    pub fn nodes(&self) -> Range<u32> {
        0..self.first.len().saturating_sub(1) as u32
    }

    /// The indices of the edges that leave a node.
    pub fn leaving(&self, node: u32) -> Range<usize> {
        self.first[node as usize] as usize..self.first[node as usize + 1] as usize
    }

    pub fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        self.edges[self.leaving(node)].iter().map(|edge| edge.to)
    }

    /// The two ends of every edge.
    pub fn all_edges(&self) -> impl Iterator<Item = (u32, u32)> {
        self.nodes().flat_map(move |node| self.neighbours(node).map(move |to| (node, to)))
    }
}
