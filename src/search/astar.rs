//! A* from several sources to several targets.

use super::digraph::{Digraph, Edge};
use super::queue::Queue;
use super::tree::Tree;

/// Estimates are raised by this factor, so that of many equally good paths the search follows one to
/// its end. A path may cost this much more than the best, which is about what `f32` sums lose anyway.
const TIE_BREAK: f32 = 1.000_05;

/// A gain of less than this share of a cost is not worth searching on from a node again.
const ROUNDING: f32 = 2e-5;

const NO_EDGE: u32 = u32::MAX;

/// What a node's stamp is past the search's.
const SEEN: u32 = 0;
const SETTLED: u32 = 1;
const REOPENED: u32 = 2;

/// A node where a path may start or end, and what it costs to get there or on from there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Terminal {
    pub node: u32,
    pub cost: f32,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    stamp: u32,
    cost: f32,
    estimate: f32,
    edge: u32,
}

/// The working memory of a search. It is stamped and never cleared, so a short search stays short.
#[derive(Default)]
pub(crate) struct Search {
    visits: Vec<Visit>,
    queue: Queue,
    /// Nodes that are as good as the one last taken from the queue, and so need not go through it.
    ready: Vec<u32>,
    settled: Vec<u32>,
    stamp: u32,
    /// How many more times a settled node may be opened again, so that no estimates can make a search run long.
    reopenings: usize,
}

impl Search {
    /// Finds the cheapest path that costs less than `limit`, and gives its last node and whole cost. With
    /// a tree of paths to the same targets, that node is where it joins one.
    ///
    /// `estimate` must never exceed the true cost from a node to the end. `allows` is given a node and
    /// the index of an edge that leaves it.
    pub fn run(
        &mut self,
        graph: &Digraph,
        sources: &[Terminal],
        (targets, tree): (&[Terminal], Option<&Tree>),
        limit: f32,
        estimate: impl Fn(u32) -> f32,
        allows: impl Fn(u32, usize) -> bool,
    ) -> Option<Terminal> {
        self.begin(graph, sources.len());
        for source in sources {
            self.offer(Edge { to: source.node, cost: source.cost }, NO_EDGE, -1.0, &estimate);
        }
        let (mut best, mut limit, mut level) = (None, limit, 0.0);
        while let Some((bound, node)) =
            self.ready.pop().map(|node| (level, node)).or_else(|| self.queue.pop())
        {
            if bound >= limit {
                break;
            }
            let visit = &mut self.visits[node as usize];
            match std::mem::replace(&mut visit.stamp, self.stamp + SETTLED) - self.stamp {
                SEEN => self.settled.push(node),
                SETTLED => continue,
                _ => {}
            }
            let cost = visit.cost;
            level = bound.max(level);
            if let Some(rest) = tree.and_then(|tree| tree.cost(node)) {
                if cost + rest < limit {
                    (limit, best) = (cost + rest, Some(Terminal { node, cost: cost + rest }));
                }
                continue;
            }
            for target in targets {
                if target.node == node && cost + target.cost < limit {
                    limit = cost + target.cost;
                    best = Some(Terminal { node, cost: limit });
                }
            }
            let leaving = graph.leaving(node);
            for (edge, index) in graph.edges[leaving.clone()].iter().zip(leaving) {
                if edge.cost.is_finite() && allows(node, index) {
                    self.offer(Edge { cost: cost + edge.cost, ..*edge }, index as u32, level, &estimate);
                }
            }
        }
        best
    }

    fn begin(&mut self, graph: &Digraph, sources: usize) {
        if self.stamp >= u32::MAX - 6 {
            self.visits.clear();
            self.stamp = 0;
        }
        self.stamp += 3;
        let nodes = graph.nodes().len();
        self.reopenings = nodes;
        if self.visits.len() < nodes {
            self.visits.resize(nodes, Visit::default());
        }
        self.queue.reset(graph.edges.len() + sources);
        self.ready.clear();
        self.ready.reserve(nodes);
        self.settled.clear();
        self.settled.reserve(nodes);
    }

    /// `way` has the whole cost to its node.
    #[inline(always)]
    fn offer(&mut self, way: Edge, edge: u32, level: f32, estimate: &impl Fn(u32) -> f32) {
        let (visit, cost) = (&mut self.visits[way.to as usize], way.cost);
        *visit = match visit.stamp.wrapping_sub(self.stamp) {
            SEEN | REOPENED if cost < visit.cost => Visit { cost, edge, ..*visit },
            // Estimates are rounded, so now and then a node is settled too soon.
            SETTLED if cost < visit.cost * (1.0 - ROUNDING) && self.reopenings > 0 => {
                self.reopenings -= 1;
                Visit { stamp: self.stamp + REOPENED, cost, edge, ..*visit }
            }
            SEEN | SETTLED | REOPENED => return,
            _ => Visit { stamp: self.stamp, cost, estimate: estimate(way.to) * TIE_BREAK, edge },
        };
        let bound = cost + visit.estimate;
        if bound <= level { self.ready.push(way.to) } else { self.queue.push(bound, way.to) }
    }

    /// The nodes that the last search settled. After one that found nothing, these are all that it
    /// could reach.
    pub fn settled(&self) -> &[u32] {
        &self.settled
    }

    /// Adds the path just found to a tree, and gives all its edges, first to last.
    pub fn graft(&self, graph: &Digraph, last: Terminal, tree: &mut Tree) -> impl Iterator<Item = usize> {
        let mut first = last.node;
        tree.add(first, last.cost - self.visits[first as usize].cost, None);
        for edge in self.edges_back_from(graph, last.node) {
            first = graph.source(edge as u32);
            tree.add(first, last.cost - self.visits[first as usize].cost, Some(edge as u32));
        }
        let (tree, edges) = (&*tree, &graph.edges);
        std::iter::successors(tree.next_edge(first), |&edge| tree.next_edge(edges[edge as usize].to))
            .map(|edge| edge as usize)
    }

    /// The indices of the edges that lead to a settled node, last first.
    pub fn edges_back_from(&self, graph: &Digraph, node: u32) -> impl Iterator<Item = usize> {
        let edge_to = |node: u32| Some(self.visits[node as usize].edge).filter(|&edge| edge != NO_EDGE);
        std::iter::successors(edge_to(node), move |&edge| edge_to(graph.source(edge)))
            .map(|edge| edge as usize)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// A chain of diamonds. In each, the estimates hide the cheaper side until all that follows has been searched,
    /// so that without a limit each would double the work.
    #[test]
    fn misleading_estimates_cannot_make_a_search_run_long() {
        const DIAMONDS: u32 = 14;
        let gain = |diamond: u32| (1 << (DIAMONDS - diamond)) as f32;
        let edges = (0..DIAMONDS).flat_map(|diamond| {
            let start = 2 * diamond;
            [(start, start + 2, gain(diamond)), (start, start + 1, 0.0), (start + 1, start + 2, 0.0)]
        });
        let (graph, _) = Digraph::new(2 * DIAMONDS as usize + 2, &Vec::from_iter(edges));
        let estimate = |node: u32| if node % 2 == 1 { 1e5 + 4.0 * gain(node / 2) } else { 0.0 };
        let (unreachable, edges_tried) = ([Terminal { node: 2 * DIAMONDS + 1, cost: 0.0 }], Cell::new(0));
        let count = |_, _| edges_tried.replace(edges_tried.get() + 1) < usize::MAX;
        Search::default().run(
            &graph,
            &[Terminal::default()],
            (&unreachable, None),
            f32::INFINITY,
            estimate,
            count,
        );
        assert!(edges_tried.get() <= 3 * graph.edges.len(), "{edges_tried:?}");
    }
}
