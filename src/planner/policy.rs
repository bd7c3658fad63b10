//! The best action in every state, from one search backward from all the solved ones.

use super::options::{Hint, HintKind};
use super::problem::Problem;
use super::state_graph::StateGraph;
use crate::search::{Digraph, Terminal, rank_after, rank_nodes};

#[derive(Clone, Copy)]
struct Advice {
    /// What the search orders states by: about the cost, and infinite where there is no plan.
    rank: f32,
    /// The rest of the plan's cost, added up without the search's rounding.
    cost: f64,
    steps: u32,
    action: u32,
    next: u32,
}

const HOPELESS: Advice = Advice { rank: f32::INFINITY, cost: 0.0, steps: 0, action: 0, next: 0 };

#[derive(Clone, Default)]
pub(super) struct Policy(Vec<Advice>);

impl Policy {
    /// Takes in the states that the graph has gained. No older state leads to one of them, so the advice
    /// for those stands, and the work is in proportion to what is new.
    pub fn catch_up(&mut self, problem: &Problem, graph: &StateGraph) {
        let (old, advice) = (self.0.len(), &mut self.0);
        let leaving = |state: usize| {
            graph.leaving(state).map(|edge| {
                let action = graph.edge_actions[edge] as usize;
                (graph.edge_targets[edge] as usize, action, problem.actions[action].cost)
            })
        };

        let mut sources = Vec::new();
        let mut reversed = Vec::with_capacity(graph.edge_targets.len() - graph.leaving(old).start);
        for (state, node) in (old..graph.states.len()).zip(0..) {
            let mut rank = if graph.solved[state] { 0.0 } else { f32::INFINITY };
            for (to, _, cost) in leaving(state) {
                match to.checked_sub(old) {
                    Some(to) => reversed.push((to as u32, node, cost)),
                    None => rank = rank.min(rank_after(advice[to].rank, cost)),
                }
            }
            sources.extend(rank.is_finite().then_some(Terminal { node, cost: rank }));
        }
        let backward = Digraph::new(graph.states.len() - old, &reversed);
        drop(reversed);

        advice.resize(graph.states.len(), HOPELESS);
        rank_nodes(&backward, &sources, |node, rank| {
            let state = old + node as usize;
            // Ties go to the first action, so that advice never depends on how the states were numbered.
            let best = leaving(state).find(|&(to, _, cost)| rank_after(advice[to].rank, cost) == rank);
            advice[state] = best.map_or(Advice { rank, ..HOPELESS }, |(to, action, cost)| Advice {
                rank,
                cost: advice[to].cost + f64::from(cost),
                steps: advice[to].steps + 1,
                action: action as u32,
                next: to as u32,
            });
        });
    }

    pub fn hint(&self, state: usize) -> Hint {
        match self.0[state] {
            Advice { rank: f32::INFINITY, .. } => Hint::without_action(HintKind::Hopeless),
            Advice { steps: 0, .. } => Hint::without_action(HintKind::Solved),
            Advice { cost, steps, action, .. } => Hint {
                kind: HintKind::Act,
                action: Some(action as usize),
                steps: steps as usize,
                cost: cost as f32,
            },
        }
    }

    pub fn plan(&self, state: usize) -> Option<Vec<usize>> {
        let first = self.0[state];
        let path = std::iter::successors(Some(first), |advice| Some(self.0[advice.next as usize]));
        first.rank.is_finite().then(|| path.take(first.steps as usize).map(|it| it.action as usize).collect())
    }
}
