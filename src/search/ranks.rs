//! Dijkstra's method from many sources to every node, with no two nodes along a path ranked alike.

use super::digraph::Digraph;
use super::queue::Queue;

/// A node where a path may start, and what it costs to get there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terminal {
    pub node: u32,
    pub cost: f32,
}

/// The rank at the far end of an edge: higher by the edge's cost, and higher even if that is zero or
/// lost in rounding. So a walk that always goes down in rank cannot loop.
pub(crate) fn rank_after(rank: f32, cost: f32) -> f32 {
    // A host may have set the processor to read subnormal numbers as zero.
    (rank + cost).max(rank.max(f32::MIN_POSITIVE).next_up())
}

/// Tells `settle` the least rank of each node that a source leads to, lowest first. The ranks do not
/// depend on how the nodes are numbered.
pub(crate) fn rank_nodes(graph: &Digraph, sources: &[Terminal], mut settle: impl FnMut(u32, f32)) {
    let mut ranks = vec![f32::INFINITY; graph.nodes().len()];
    let mut queue = Queue::default();
    let offer = |ranks: &mut [f32], queue: &mut Queue, node: u32, rank: f32| {
        if rank < ranks[node as usize] {
            ranks[node as usize] = rank;
            queue.push(rank, node);
        }
    };
    sources.iter().for_each(|source| offer(&mut ranks, &mut queue, source.node, source.cost));
    while let Some((rank, node)) = queue.pop() {
        if rank > ranks[node as usize] {
            continue;
        }
        settle(node, rank);
        for edge in &graph.edges[graph.leaving(node)] {
            offer(&mut ranks, &mut queue, edge.to, rank_after(rank, edge.cost));
        }
    }
}
