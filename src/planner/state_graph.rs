//! Generates the states that a start leads to, breadth first.

use std::ops::Range;

use super::language::Machine;
use super::options::PlannerOptions;
use super::problem::Problem;
use super::table::Table;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{MAX_ACTIONS, MAX_STATE_BYTES};

const _: () = assert!(MAX_ACTIONS <= 1 << u16::BITS);

/// It is closed: every state that one of its states leads to is in it. Forbidden states are not.
#[derive(Clone, Default)]
pub(super) struct StateGraph {
    pub states: Table,
    pub solved: Vec<bool>,
    /// Where each state's edges end. They are in the order of their actions.
    ends: Vec<u32>,
    pub edge_targets: Vec<u32>,
    pub edge_actions: Vec<u16>,
}

impl StateGraph {
    /// The indices of the edges that leave a state.
    pub fn leaving(&self, state: usize) -> Range<usize> {
        state.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[state] as usize
    }

    /// Adds a new state and all that it leads to, or else nothing.
    pub fn grow(&mut self, problem: &Problem, options: &PlannerOptions, start: &[u64]) -> Result<()> {
        let (states, edges) = (self.states.len(), self.edge_targets.len());
        self.explore(problem, options, start).inspect_err(|_| {
            self.states.truncate(states);
            cut(&mut self.solved, states);
            cut(&mut self.ends, states);
            cut(&mut self.edge_targets, edges);
            cut(&mut self.edge_actions, edges);
        })
    }

    fn explore(&mut self, problem: &Problem, options: &PlannerOptions, start: &[u64]) -> Result<()> {
        let (goal, layout, mut machine) = (problem.goal()?, &problem.layout, Machine::default());
        let (mut state, mut next, mut key) = (Vec::new(), Vec::new(), start.to_vec());
        self.add_state(options, start)?;
        while self.ends.len() < self.states.len() {
            let from = self.ends.len();
            layout.unpack(self.states.key(from), &mut state);
            self.solved.push(machine.holds(goal, &state));
            key.copy_from_slice(self.states.key(from));
            for (number, action) in problem.actions.iter().enumerate() {
                let mut changed = false;
                let allowed = action.apply(layout, &mut machine, &state, |variable, value| {
                    layout.variables[variable].write(&mut key, value);
                    changed |= value != state[variable];
                });
                // An action that changes nothing is in no cheapest plan, and would only clutter the graph.
                if allowed && changed {
                    let mut to = self.states.find(&key, &mut machine.work);
                    if to.is_none() {
                        layout.unpack(&key, &mut next);
                        machine.work += next.len() as u64;
                        if !problem.forbids(&mut machine, &next) {
                            to = Some(self.add_state(options, &key)?);
                        }
                    }
                    to.map_or(Ok(()), |to| self.add_edge(options, to, number))?;
                }
                if changed {
                    key.copy_from_slice(self.states.key(from));
                }
                if machine.work > options.max_work {
                    return Err(too_large(options.max_work, "units of work (max_work)"));
                }
            }
            self.ends.push(self.edge_targets.len() as u32);
        }
        Ok(())
    }

    fn add_state(&mut self, options: &PlannerOptions, key: &[u64]) -> Result<u32> {
        let states = self.states.len();
        if states == options.max_states {
            return Err(too_large(states as u64, "reachable states (max_states)"));
        }
        if states == MAX_STATE_BYTES / size_of_val(key) {
            return Err(too_large(MAX_STATE_BYTES as u64, "bytes of states (MAX_STATE_BYTES)"));
        }
        Ok(self.states.add(key))
    }

    fn add_edge(&mut self, options: &PlannerOptions, to: u32, action: usize) -> Result<()> {
        if self.edge_targets.len() == options.max_edges {
            return Err(too_large(options.max_edges as u64, "edges between states (max_edges)"));
        }
        self.edge_targets.push(to);
        self.edge_actions.push(action as u16);
        Ok(())
    }
}

/// Also gives the memory back, of which a refused problem may have taken much.
fn cut<T>(items: &mut Vec<T>, length: usize) {
    items.truncate(length);
    items.shrink_to_fit();
}

#[cold]
fn too_large(limit: u64, what: &str) -> Error {
    let message = format!(
        "the problem exceeds the limit of {limit} {what}: narrow the variables' ranges, or forbid more states"
    );
    Error::new(ErrorKind::LimitExceeded, message)
}
