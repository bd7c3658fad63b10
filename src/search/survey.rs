//! Chooses landmarks, and measures the cost from each to every node.

use super::components::strong_components;
use super::digraph::Digraph;
use super::queue::Queue;

/// Stands for no path.
pub(super) const FAR: f32 = 1e12;

/// The measuring that is still to do: one run of Dijkstra's method for each column.
///
/// Parts of the graph with no edge between them each get their own landmarks, in the same columns.
pub(super) struct Survey {
    /// The graph, and if it has one-way edges, its reverse. The columns take them in turn.
    graphs: Vec<Digraph>,
    /// For each such island, the nodes of its largest strong component: the sites for landmarks.
    sites: Vec<Vec<u32>>,
    /// Each node's least cost from any landmark so far. The next landmark is the most remote site.
    remoteness: Vec<f32>,
    landmarks: Vec<u32>,
    pub column: usize,
    pub costs: Vec<f32>,
    queue: Queue,
}

impl Survey {
    pub fn new(graphs: Vec<Digraph>) -> Self {
        let (sites, size) = (sites(&graphs), graphs[0].nodes().len());
        let mut survey = Self {
            landmarks: sites.iter().map(|nodes| nodes[0]).collect(),
            graphs,
            sites,
            remoteness: vec![FAR; size],
            column: 0,
            costs: vec![FAR; size],
            queue: Queue::default(),
        };
        survey.begin_column();
        survey
    }

    fn begin_column(&mut self) {
        self.costs.fill(FAR);
        self.queue.reset(self.graphs[0].edges.len() + self.landmarks.len());
        for &landmark in &self.landmarks {
            self.costs[landmark as usize] = 0.0;
            self.queue.push(0.0, landmark);
        }
    }

    /// Settles nodes until the work is spent, and says whether the column is finished.
    pub fn settle(&mut self, work: &mut usize) -> bool {
        let graph = &self.graphs[self.column % self.graphs.len()];
        while *work > 0 {
            *work -= 1;
            let Some((cost, node)) = self.queue.pop() else { return true };
            if cost > self.costs[node as usize] {
                continue;
            }
            for edge in &graph.edges[graph.leaving(node)] {
                let onward = cost + edge.cost;
                if onward < self.costs[edge.to as usize] {
                    self.costs[edge.to as usize] = onward;
                    self.queue.push(onward, edge.to);
                }
            }
        }
        false
    }

    pub fn next_column(&mut self) {
        if self.column.is_multiple_of(self.graphs.len()) {
            self.remoteness.iter_mut().zip(&self.costs).for_each(|(least, &cost)| *least = least.min(cost));
        }
        self.column += 1;
        if self.column.is_multiple_of(self.graphs.len()) {
            let remoteness = |node: &u32| (self.remoteness[*node as usize].to_bits(), *node);
            for (landmark, nodes) in self.landmarks.iter_mut().zip(&self.sites) {
                *landmark = nodes.iter().copied().max_by_key(remoteness).unwrap_or(*landmark);
            }
        }
        self.begin_column();
    }
}

/// The nodes of the largest strong component of each island.
fn sites(graphs: &[Digraph]) -> Vec<Vec<u32>> {
    let (component, count) = strong_components(&graphs[0], |_| true);
    let mut sizes = vec![0_u32; count];
    component.iter().for_each(|&component| sizes[component as usize] += 1);

    let mut seen = vec![false; component.len()];
    let mut islands = Vec::new();
    for root in graphs[0].nodes() {
        if std::mem::replace(&mut seen[root as usize], true) {
            continue;
        }
        let (mut island, mut next) = (vec![root], 0);
        while let Some(&node) = island.get(next) {
            let neighbours =
                graphs.iter().flat_map(|graph| &graph.edges[graph.leaving(node)]).map(|edge| edge.to);
            island.extend(neighbours.filter(|&to| !std::mem::replace(&mut seen[to as usize], true)));
            next += 1;
        }
        let largest =
            island.iter().map(|&node| component[node as usize]).max_by_key(|&it| sizes[it as usize]);
        island.retain(|&node| Some(component[node as usize]) == largest);
        islands.push(island);
    }
    islands
}
