//! The paths that have been found to one goal, which later searches to it need only join.

use super::astar::Terminal;

#[derive(Clone, Copy, Default)]
struct Branch {
    stamp: u32,
    /// The cost from here to the goal.
    cost: f32,
    /// The next edge, if the goal is not walked to from here.
    edge: Option<u32>,
}

/// It is good only while the graph and its costs stay as they are.
#[derive(Default)]
pub(crate) struct Tree {
    branches: Vec<Branch>,
    stamp: u32,
    /// Where its paths end. Empty while it has none.
    targets: Vec<Terminal>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.targets.clear();
    }

    /// Keeps its paths if they lead to these targets, and else starts afresh.
    pub fn aim(&mut self, nodes: usize, targets: &[Terminal]) {
        if self.targets == targets && !targets.is_empty() {
            return;
        }
        if self.stamp == u32::MAX {
            *self = Self::default();
        }
        self.stamp += 1;
        self.branches.resize(self.branches.len().max(nodes), Branch::default());
        self.targets.clear();
        self.targets.extend(targets);
    }

    /// The cost to the goal from a node that is on one of its paths.
    #[inline]
    pub fn cost(&self, node: u32) -> Option<f32> {
        self.branches.get(node as usize).filter(|branch| branch.stamp == self.stamp).map(|branch| branch.cost)
    }

    pub fn next_edge(&self, node: u32) -> Option<u32> {
        self.cost(node).and(self.branches[node as usize].edge)
    }

    /// Adds a node, unless it has it. The node that its edge leads to must have been added.
    pub fn add(&mut self, node: u32, cost: f32, edge: Option<u32>) {
        if self.cost(node).is_none() {
            self.branches[node as usize] = Branch { stamp: self.stamp, cost, edge };
        }
    }
}
