//! A* from several sources to several targets.

use super::digraph::Digraph;
use super::queue::Queue;

/// Estimates are raised by this factor, so that of many equally good paths the search follows one to
/// its end. A path may cost this much more than the best, which is about what `f32` sums lose anyway.
const TIE_BREAK: f32 = 1.000_05;

const NO_EDGE: u32 = u32::MAX;

/// A node where a path may start or end, and what it costs to get there or on from there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Terminal {
    pub node: u32,
    pub cost: f32,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search's `stamp` once it has seen the node, and one more once it has settled it.
    stamp: u32,
    cost: f32,
    parent: u32,
    edge: u32,
}

/// The working memory of a search. It is stamped and never cleared, so a short search stays short.
#[derive(Default)]
pub(crate) struct Search {
    visits: Vec<Visit>,
    queue: Queue,
    settled: Vec<u32>,
    stamp: u32,
}

impl Search {
    /// Finds the cheapest path that costs less than `limit`, and gives its last node and whole cost.
    ///
    /// `estimate` must never exceed the true cost from a node to the end. `allows` is given a node and
    /// the index of an edge that leaves it.
    pub fn run(
        &mut self,
        graph: &Digraph,
        sources: &[Terminal],
        targets: &[Terminal],
        limit: f32,
        estimate: impl Fn(u32) -> f32,
        allows: impl Fn(u32, usize) -> bool,
    ) -> Option<Terminal> {
        self.begin(graph, sources.len());
        for source in sources {
            self.offer(source.node, source.cost, (source.node, NO_EDGE), &estimate);
        }
        let mut best = None;
        let mut limit = limit;
        while let Some((bound, node)) = self.queue.pop() {
            if bound >= limit {
                break;
            }
            let visit = &mut self.visits[node as usize];
            if visit.stamp != self.stamp {
                continue;
            }
            visit.stamp += 1;
            let cost = visit.cost;
            self.settled.push(node);
            for target in targets {
                if target.node == node && cost + target.cost < limit {
                    limit = cost + target.cost;
                    best = Some(Terminal { node, cost: limit });
                }
            }
            for index in graph.leaving(node) {
                let edge = graph.edges[index];
                if edge.cost.is_finite() && allows(node, index) {
                    self.offer(edge.to, cost + edge.cost, (node, index as u32), &estimate);
                }
            }
        }
        best
    }

    fn begin(&mut self, graph: &Digraph, sources: usize) {
        if self.stamp >= u32::MAX - 3 {
            self.visits.clear();
            self.stamp = 0;
        }
        self.stamp += 2;
        let nodes = graph.nodes().len();
        if self.visits.len() < nodes {
            self.visits.resize(nodes, Visit::default());
        }
        self.queue.reset(graph.edges.len() + sources);
        self.settled.clear();
        self.settled.reserve(nodes);
    }

    #[inline]
    fn offer(&mut self, node: u32, cost: f32, (parent, edge): (u32, u32), estimate: &impl Fn(u32) -> f32) {
        let visit = &mut self.visits[node as usize];
        if visit.stamp < self.stamp || (visit.stamp == self.stamp && cost < visit.cost) {
            *visit = Visit { stamp: self.stamp, cost, parent, edge };
            self.queue.push(cost + estimate(node) * TIE_BREAK, node);
        }
    }

    /// The nodes that the last search settled. After one that found nothing, these are all that it
    /// could reach.
    pub fn settled(&self) -> &[u32] {
        &self.settled
    }

    /// The indices of the edges that lead to a settled node, last first.
    pub fn edges_back_from(&self, node: u32) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.visits[node as usize]), |visit| {
            Some(self.visits[visit.parent as usize])
        })
        .take_while(|visit| visit.edge != NO_EDGE)
        .map(|visit| visit.edge as usize)
    }
}
