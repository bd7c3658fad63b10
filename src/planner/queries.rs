//! What a planner can be asked.

use super::language::Machine;
use super::policy::Policy;
use super::state_graph::StateGraph;
use super::{Hint, HintKind, Planner, StateEdge};
use crate::base::error::{Error, Result};

impl Planner {
    /// The [hint](Self::hint) for the start. Call it while loading, and play needs only look-ups.
    pub fn solve(&mut self) -> Result<Hint> {
        self.hint(&self.problem.start.clone())
    }

    /// What to do in a state. Of equally cheap actions, it gives the one that was added first.
    ///
    /// For a state in the graph, this is a look-up. Any other is first added to the graph, with all that
    /// it leads to. If those do not fit beside the states already there, they replace them.
    pub fn hint(&mut self, state: &[i32]) -> Result<Hint> {
        let found = self.locate(state)?;
        Ok(found.map_or(Hint::without_action(HintKind::Forbidden), |state| self.policy.hint(state)))
    }

    /// The actions that following the hints would take: none in a solved state, and `None` in one that is
    /// forbidden or hopeless.
    pub fn plan(&mut self, state: &[i32]) -> Result<Option<Vec<usize>>> {
        Ok(self.locate(state)?.and_then(|state| self.policy.plan(state)))
    }

    /// The state after an action, or `None` if it is not allowed. The result may be a forbidden state,
    /// since a player is free to lose.
    pub fn apply(&self, action: usize, state: &[i32]) -> Result<Option<Vec<i32>>> {
        let (action, layout) = (self.problem.action(action)?, &self.problem.layout);
        layout.check(state)?;
        let mut next = state.to_vec();
        let allowed = action.apply(layout, &mut Machine::default(), state, |it, value| next[it] = value);
        Ok(allowed.then_some(next))
    }

    /// How many states are in the graph: those that the states asked about lead to, past the goal too.
    pub fn state_count(&self) -> usize {
        self.graph.states.len()
    }

    /// A state of the graph. They are numbered as they were found, so the first asked about is number zero.
    pub fn state(&self, number: usize) -> Result<Vec<i32>> {
        let (count, mut state) = (self.state_count(), Vec::new());
        if number >= count {
            return Err(Error::argument(format!("there is no state {number}: the graph has {count}")));
        }
        self.problem.layout.unpack(self.graph.states.key(number), &mut state);
        Ok(state)
    }

    /// The edges of the graph, by state and then by action. An action has no edge where it changes nothing.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = StateEdge> {
        let (graph, mut from) = (&self.graph, 0);
        (0..graph.edge_targets.len()).map(move |edge| {
            while graph.leaving(from).end <= edge {
                from += 1;
            }
            let (to, action) = (graph.edge_targets[edge] as usize, graph.edge_actions[edge] as usize);
            StateEdge { from, to, action, cost: self.problem.actions[action].cost }
        })
    }

    /// A state's number in the graph, which grows if it must. A forbidden state has none.
    fn locate(&mut self, state: &[i32]) -> Result<Option<usize>> {
        let Self { options, problem, graph, policy, key, machine } = self;
        problem.goal()?;
        problem.layout.check(state)?;
        problem.layout.pack(state, key);
        if let Some(number) = graph.states.find(key, &mut 0) {
            return Ok(Some(number as usize));
        }
        if problem.forbids(machine, state) {
            return Ok(None);
        }
        let mut number = graph.states.len();
        match graph.grow(problem, options, key) {
            Ok(()) => {}
            Err(error) if number == 0 => return Err(error),
            // What was asked before must not cause a refusal now.
            Err(_) => {
                let mut fresh = StateGraph::default();
                fresh.grow(problem, options, key)?;
                (*graph, *policy, number) = (fresh, Policy::default(), 0);
            }
        }
        policy.catch_up(problem, graph);
        Ok(Some(number))
    }
}
