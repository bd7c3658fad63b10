//! Lower bounds on cost from distances to and from a few landmarks (ALT).
//!
//! They are measured with every edge open and at its least cost, so they hold whatever closes or gets
//! dearer. They are measured a slice at a time, and are safe to use, only weaker, until that is done.

use super::astar::Terminal;
use super::components::strong_components;
use super::digraph::Digraph;
use super::queue::Queue;

/// Stands for no path.
const FAR: f32 = 1e12;
/// Potentials are whole numbers up to this, so that a row is small and eight columns are compared at once.
const TOP: f32 = i16::MAX as f32;
/// They can hold this many times the greatest cost from the first landmark. Any greater cost counts as that.
const HEADROOM: f32 = 2.0;

/// One node's potentials. In each column, the cost from `a` to `b` is at least `a` minus `b`, less one.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row<const COLUMNS: usize>([i16; COLUMNS]);

/// With `ONE_WAY` edges a landmark has two columns: the cost from it, negated, and the cost to it.
/// Without, it has one, and a difference either way is a bound.
#[derive(Default)]
pub(crate) struct Landmarks<const COLUMNS: usize, const ONE_WAY: bool> {
    rows: Vec<Row<COLUMNS>>,
    /// The cost that a potential of one stands for. Zero until the first column is measured.
    unit: f32,
    survey: Option<Survey>,
}

impl<const COLUMNS: usize, const ONE_WAY: bool> Landmarks<COLUMNS, ONE_WAY> {
    /// Starts on a graph whose costs are as low as they will ever be.
    pub fn new(graph: Digraph) -> Self {
        let rows = vec![Row([0; COLUMNS]); graph.nodes().len()];
        let reversed = ONE_WAY.then(|| graph.reversed());
        Self { rows, unit: 0.0, survey: Some(Survey::new([graph].into_iter().chain(reversed).collect())) }
    }

    pub fn is_complete(&self) -> bool {
        self.survey.is_none()
    }

    /// Goes on measuring, for about `work` nodes.
    pub fn advance(&mut self, mut work: usize) {
        while let Some(survey) = &mut self.survey {
            if !survey.settle(&mut work) {
                return;
            }
            if survey.column == 0 {
                self.unit = survey.costs.iter().copied().filter(|&cost| cost < FAR).fold(1e-3, f32::max)
                    * HEADROOM
                    / TOP;
            }
            let (sign, scale) =
                (if ONE_WAY && survey.column.is_multiple_of(2) { -1 } else { 1 }, 1.0 / self.unit);
            for (row, cost) in self.rows.iter_mut().zip(&survey.costs) {
                row.0[survey.column] = sign * (cost * scale) as i16;
            }
            if survey.column + 1 < COLUMNS {
                survey.next_column();
            } else {
                self.survey = None;
            }
        }
    }

    /// The potentials of a goal that any of these nodes leads to.
    pub fn goal(&self, targets: &[Terminal]) -> Row<COLUMNS> {
        targets.iter().fold(Row([i16::MIN; COLUMNS]), |most, &Terminal { node, cost }| {
            let (row, cost) = (&self.rows[node as usize], (cost / self.unit) as i16);
            Row(std::array::from_fn(|column| row.0[column].saturating_sub(cost).max(most.0[column])))
        })
    }

    /// A cost that no path from `node` to the goal can beat.
    #[inline]
    pub fn bound(&self, node: u32, goal: &Row<COLUMNS>) -> f32 {
        let gap = |(&own, &goal): (&i16, &i16)| {
            if ONE_WAY { own.saturating_sub(goal) } else { own.max(goal).wrapping_sub(own.min(goal)) }
        };
        let widest = self.rows[node as usize].0.iter().zip(&goal.0).map(gap).fold(1, i16::max);
        f32::from(widest - 1) * self.unit
    }
}

impl<const COLUMNS: usize> Landmarks<COLUMNS, false> {
    /// The potentials of a point that is joined, both ways, to these nodes alone.
    pub fn beside(&self, neighbours: impl Iterator<Item = Terminal>) -> Row<COLUMNS> {
        neighbours.fold(Row([i16::MAX; COLUMNS]), |least, Terminal { node, cost }| {
            let (row, cost) = (&self.rows[node as usize], (cost / self.unit) as i16);
            Row(std::array::from_fn(|column| row.0[column].saturating_add(cost).min(least.0[column])))
        })
    }

    /// Gives potentials to a node that the graph did not have.
    pub fn set(&mut self, node: u32, row: Row<COLUMNS>) {
        self.rows.resize(self.rows.len().max(node as usize + 1), row);
        self.rows[node as usize] = row;
    }
}

/// The measuring that is still to do: one run of Dijkstra's method for each column.
///
/// Parts of the graph with no edge between them each get their own landmarks, in the same columns.
struct Survey {
    /// The graph, and if it has one-way edges, its reverse. The columns take them in turn.
    graphs: Vec<Digraph>,
    /// For each such island, the nodes of its largest strong component: the sites for landmarks.
    sites: Vec<Vec<u32>>,
    /// Each node's least cost from any landmark so far. The next landmark is the most remote site.
    remoteness: Vec<f32>,
    landmarks: Vec<u32>,
    column: usize,
    costs: Vec<f32>,
    queue: Queue,
}

impl Survey {
    fn new(graphs: Vec<Digraph>) -> Self {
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
    fn settle(&mut self, work: &mut usize) -> bool {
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

    fn next_column(&mut self) {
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
