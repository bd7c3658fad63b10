//! Reachability labels: which nodes can be reached, without searching the graph.
//!
//! Nodes are labelled with their strong component, taken with every switchable edge closed. Switching
//! such an edge changes no label; a query walks only the small graph between components.

use super::components::strong_components;
use super::digraph::Digraph;

#[derive(Clone, Copy)]
pub(crate) enum Direction {
    /// To where the seeds lead.
    Forward,
    /// To where the seeds are reached from.
    Backward,
}

#[derive(Default)]
pub(crate) struct Labels {
    component: Vec<u32>,
    /// The graph between components, each way, with the edge that each bridge stands for.
    bridges: [(Digraph, Vec<u32>); 2],
}

impl Labels {
    /// Every edge that is closed now, or may close while these labels are used, must be `switchable`.
    pub fn new(graph: &Digraph, switchable: &[bool]) -> Self {
        let (component, count) = strong_components(graph, |edge| !switchable[edge]);
        let mut crossings: Vec<(u32, u32, bool, u32)> = graph
            .all_edges()
            .map(|(from, index, edge)| {
                (component[from as usize], component[edge.to as usize], switchable[index], index as u32)
            })
            .filter(|(from, to, ..)| from != to)
            .collect();
        // One edge that never closes speaks for all the others between the same two components.
        crossings.sort_unstable();
        crossings.dedup_by(|later, kept| (later.0, later.1) == (kept.0, kept.1) && !kept.2);

        let bridges = [false, true].map(|backward| {
            let turn = |&(from, to, ..): &(u32, u32, bool, u32)| {
                if backward { (to, from, 0.0) } else { (from, to, 0.0) }
            };
            let (between, origins) = Digraph::new(count, &crossings.iter().map(turn).collect::<Vec<_>>());
            (between, origins.into_iter().map(|origin| crossings[origin as usize].3).collect())
        });
        Self { component, bridges }
    }

    pub fn count(&self) -> usize {
        self.bridges[0].0.nodes().len()
    }

    pub fn component(&self, node: u32) -> u32 {
        self.component[node as usize]
    }

    /// Gathers in `reached` the components that open edges connect to the seed nodes. Stops early, and
    /// says so, on meeting one that is `wanted`.
    pub fn spread(
        &self,
        graph: &Digraph,
        seeds: impl IntoIterator<Item = u32>,
        direction: Direction,
        reached: &mut Reached,
        wanted: impl Fn(u32) -> bool,
    ) -> bool {
        let (between, stands_for) = &self.bridges[direction as usize];
        reached.reset(self.count());
        seeds.into_iter().for_each(|node| reached.add(self.component(node)));
        let mut next = 0;
        while let Some(&component) = reached.list.get(next) {
            if wanted(component) {
                return true;
            }
            for bridge in between.leaving(component) {
                if graph.edges[stands_for[bridge] as usize].cost.is_finite() {
                    reached.add(between.edges[bridge].to);
                }
            }
            next += 1;
        }
        false
    }
}

/// A set of components, and the working memory of [`Labels::spread`].
#[derive(Default)]
pub(crate) struct Reached {
    list: Vec<u32>,
    member: Vec<bool>,
}

impl Reached {
    fn reset(&mut self, count: usize) {
        for component in self.list.drain(..) {
            self.member[component as usize] = false;
        }
        self.member.resize(count.max(self.member.len()), false);
        self.list.reserve(count);
    }

    fn add(&mut self, component: u32) {
        if !std::mem::replace(&mut self.member[component as usize], true) {
            self.list.push(component);
        }
    }

    pub fn list(&self) -> &[u32] {
        &self.list
    }

    pub fn contains(&self, component: u32) -> bool {
        self.member[component as usize]
    }

    /// Keeps only what `other` holds too.
    pub fn intersect(&mut self, other: &Self) {
        self.list.retain(|&component| {
            self.member[component as usize] = other.contains(component);
            self.member[component as usize]
        });
    }
}
