//! Bellman and Ford's method, for many ports at once.

use std::ops::Range;

use super::product::{Tags, Term, Terms, lower_tagged};

/// A way from one node to another.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub node: u16,
    /// The tag of the ways that start by it.
    pub tag: u16,
    pub cost: f32,
}

/// Where the row and the edges of a node start. They end where those of the next node start.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub row: u32,
    pub edges: u32,
}

#[derive(Clone, Copy)]
struct State {
    row: u32,
    /// When the row last fell.
    fell: u32,
}

/// The memory that rows are settled in.
#[derive(Default)]
pub(super) struct Settler {
    states: Vec<State>,
    /// When each node last looked at those that it depends on.
    looked: Vec<u32>,
    terms: Terms,
    costs: Vec<f32>,
}

impl Settler {
    /// Lowers the rows of some nodes until none falls. The rows at the two ends of an edge are of one width.
    pub fn settle(
        &mut self,
        rows: &mut [f32],
        nodes: &[Node],
        edges: &[Edge],
        some: Range<usize>,
        tags: Tags,
    ) {
        let (Self { states, looked, terms, costs }, mut now) = (self, 1);
        let has_costs =
            |pair: &[Node]| rows[pair[0].row as usize..pair[1].row as usize].iter().any(|it| it.is_finite());
        states.clear();
        states.extend(nodes.windows(2).map(|pair| State { row: pair[0].row, fell: has_costs(pair).into() }));
        looked.clear();
        looked.resize(some.end, 0);
        for is_backward in [false, true].into_iter().cycle() {
            let began = now;
            for index in some.clone() {
                let node = if is_backward { some.start + some.end - 1 - index } else { index };
                let ([own, next], since) =
                    ([nodes[node], nodes[node + 1]], std::mem::replace(&mut looked[node], now));
                let terms = terms.marked(edges[own.edges as usize..next.edges as usize].iter().map(|edge| {
                    let State { row, fell } = states[usize::from(edge.node)];
                    (Term { start: row, cost: edge.cost, tag: edge.tag.into() }, fell > since)
                }));
                if terms.is_empty() {
                    continue;
                }
                let row = own.row as usize..next.row as usize;
                costs.clear();
                costs.extend_from_slice(&rows[row.clone()]);
                lower_tagged(costs, rows, terms, tags);
                if keep(&mut rows[row], costs) {
                    now += 1;
                    states[node].fell = now;
                }
            }
            if now == began {
                return;
            }
        }
    }
}

/// Copies costs, and says whether any was other than before.
#[inline]
fn keep(kept: &mut [f32], costs: &[f32]) -> bool {
    let change = |(kept, &cost): (&mut f32, &f32)| std::mem::replace(kept, cost).to_bits() ^ cost.to_bits();
    kept.iter_mut().zip(costs).map(change).fold(0, |any, change| any | change) != 0
}
