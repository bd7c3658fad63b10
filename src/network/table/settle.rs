//! Bellman and Ford's method, for many ports at once.

use std::ops::Range;

use super::product::{Tags, Term, lower_tagged};

/// A way on from one node by the row of another.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub node: u16,
    pub other: u16,
    pub cost: f32,
}

#[derive(Clone, Copy, Default)]
struct Dependent {
    node: u16,
    tag: u16,
    cost: f32,
}

/// The memory that rows are settled in.
#[derive(Default)]
pub(super) struct Settler {
    /// For each node, those that have an edge to it, and where they start.
    dependents: Vec<Dependent>,
    firsts: Vec<u32>,
    /// For each node, the terms of the rows that have fallen since it last looked, and where they start and end.
    terms: Vec<Term>,
    waiting: Vec<[u32; 2]>,
    costs: Vec<f32>,
}

impl Settler {
    /// Lowers the rows of the nodes until none falls. `starts` says where each row starts, and where the last one ends.
    /// Those at the two ends of an edge are of one width. `tag_of` is asked once for each edge, in order.
    pub fn settle(
        &mut self,
        rows: &mut [f32],
        starts: &[u32],
        edges: &[Edge],
        (tags, tag_of): (Tags, impl FnMut(Edge) -> u16),
    ) {
        let (count, row) = (starts.len() - 1, |node: usize| starts[node] as usize..starts[node + 1] as usize);
        self.list_dependents(count, edges, tag_of);
        for node in (0..count).filter(|&node| rows[row(node)].iter().any(|cost| cost.is_finite())) {
            self.tell_dependents(node, starts[node]);
        }
        for is_backward in [false, true].into_iter().cycle() {
            let mut has_fallen = false;
            for node in (0..count).map(|index| if is_backward { count - 1 - index } else { index }) {
                if self.lower(node, rows, row(node), tags) {
                    self.tell_dependents(node, starts[node]);
                    has_fallen = true;
                }
            }
            if !has_fallen {
                return;
            }
        }
    }

    fn list_dependents(&mut self, count: usize, edges: &[Edge], mut tag_of: impl FnMut(Edge) -> u16) {
        let Self { dependents, firsts, terms, waiting, .. } = self;
        firsts.clear();
        firsts.resize(count + 2, 0);
        waiting.clear();
        waiting.resize(count, [0; 2]);
        for edge in edges {
            firsts[usize::from(edge.other) + 2] += 1;
            waiting[usize::from(edge.node)][1] += 1;
        }
        (2..firsts.len()).for_each(|node| firsts[node] += firsts[node - 1]);
        dependents.resize(edges.len(), Dependent::default());
        for &edge in edges {
            let next = &mut firsts[usize::from(edge.other) + 1];
            dependents[*next as usize] = Dependent { node: edge.node, tag: tag_of(edge), cost: edge.cost };
            *next += 1;
        }
        // Between two looks of one node, the row of another can fall twice: before a pass turns round, and after.
        let mut end = 0;
        for own in waiting {
            (*own, end) = ([end; 2], end + 2 * own[1]);
        }
        terms.resize(end as usize, Term::default());
    }

    #[inline]
    fn tell_dependents(&mut self, node: usize, start: u32) {
        let (terms, waiting) = (&mut self.terms[..], &mut self.waiting[..]);
        for dependent in &self.dependents[self.firsts[node] as usize..self.firsts[node + 1] as usize] {
            let [_, end] = &mut waiting[usize::from(dependent.node)];
            terms[*end as usize] = Term { start, cost: dependent.cost, tag: dependent.tag.into() };
            *end += 1;
        }
    }

    /// Says whether any cost of the node's row has fallen.
    #[inline]
    fn lower(&mut self, node: usize, rows: &mut [f32], row: Range<usize>, tags: Tags) -> bool {
        let [first, end] = self.waiting[node];
        if first == end {
            return false;
        }
        self.waiting[node][1] = first;
        self.costs.clear();
        self.costs.extend_from_slice(&rows[row.clone()]);
        lower_tagged(&mut self.costs, rows, &self.terms[first as usize..end as usize], tags);
        let change = |(kept, &cost): (&mut f32, &f32)| std::mem::replace(kept, cost).to_bits() ^ cost.to_bits();
        rows[row].iter_mut().zip(&self.costs).map(change).fold(0, |any, change| any | change) != 0
    }
}
