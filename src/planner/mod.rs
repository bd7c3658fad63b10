//! Routes through states instead of space: hints for puzzles, and plans for enemies.

mod actions;
mod language;
mod layout;
mod options;
mod policy;
mod problem;
mod queries;
mod state_graph;
mod table;

use std::fmt;
use std::ops::RangeInclusive;

use self::actions::within;
use self::language::{Machine, Scope, quoted};
pub use self::options::{ActionOptions, Hint, HintKind, PlannerOptions, StateEdge};
use self::policy::Policy;
use self::problem::Problem;
use self::state_graph::StateGraph;
use crate::base::check;
use crate::base::error::Result;
use crate::base::limits::{MAX_STATE_EDGES, MAX_STATES};

/// A problem's rules, and the graph of states that they generate.
///
/// A state is one value for each variable, in the order in which they were added. Actions are numbered
/// from zero in the same way. A rule may use the names that were added before it, and any change to the
/// rules empties the graph.
///
/// Conditions and effects are text. They have whole numbers, `+ - * / %`, `min`, `max`, `abs`,
/// `== != < <= > >=`, `and`, `or`, `not` and brackets. Zero is `false`, and anything else is true.
///
/// ```
/// use surefoot::{ActionOptions, HintKind, Planner};
///
/// let mut planner = Planner::default();
/// planner.add_variable("has_key", 0..=1, 0)?;
/// planner.add_variable("open", 0..=1, 0)?;
/// for (name, condition, effect, cost) in [
///     ("fetch the key", "", "has_key = true", 4.0),
///     ("unlock the door", "has_key", "open = true", 1.0),
///     ("break the door", "", "open = true", 9.0),
/// ] {
///     planner.add_action(&ActionOptions { name, condition, effect, cost, ..Default::default() })?;
/// }
/// planner.set_goal("open")?;
///
/// let hint = planner.solve()?;
/// assert_eq!((hint.steps, hint.cost), (2, 5.0));
/// assert_eq!(planner.action_name(hint.action.unwrap())?, "fetch the key");
/// assert_eq!(planner.hint(&[1, 1])?.kind, HintKind::Solved);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Planner {
    options: PlannerOptions,
    problem: Problem,
    graph: StateGraph,
    policy: Policy,
    // Kept so that a hint allocates nothing.
    key: Vec<u64>,
    machine: Machine,
}

impl Planner {
    /// A planner with no rules yet.
    pub fn new(options: &PlannerOptions) -> Result<Self> {
        check::within_limit("as max_states", options.max_states, MAX_STATES, "MAX_STATES")?;
        check::within_limit("as max_edges", options.max_edges, MAX_STATE_EDGES, "MAX_STATE_EDGES")?;
        Ok(Self { options: options.clone(), ..Self::default() })
    }

    /// Names a number, for rules to use.
    pub fn add_constant(&mut self, name: &str, value: i32) -> Result<()> {
        self.edit(|problem| problem.add_constant(name, value))
    }

    /// Adds a variable, with the value that it has in the [start](Self::start_state).
    pub fn add_variable(&mut self, name: &str, range: RangeInclusive<i32>, start: i32) -> Result<()> {
        self.edit(|problem| problem.add_variable(name, *range.start(), *range.end(), start))
    }

    /// Adds an action, or one for each choice of its parameters.
    pub fn add_action(&mut self, action: &ActionOptions) -> Result<()> {
        self.edit(|problem| problem.add_action(action))
            .map_err(|error| within(format_args!("action {}", quoted(action.name)), error))
    }

    /// Forbids the states in which a condition holds. No plan passes through one.
    pub fn add_forbidden(&mut self, condition: &str) -> Result<()> {
        self.edit(|problem| problem.add_forbidden(condition)).map_err(|error| within("forbidden", error))
    }

    /// Sets the condition that holds in a solved state, in place of any earlier one.
    pub fn set_goal(&mut self, condition: &str) -> Result<()> {
        self.edit(|problem| problem.set_goal(condition)).map_err(|error| within("goal", error))
    }

    /// The value of an expression of numbers and constants, for a problem file whose ranges use them.
    pub fn evaluate(&self, expression: &str) -> Result<i32> {
        language::constant(expression, Scope::of(&self.problem.names))
    }

    /// The state in which each variable has its starting value.
    pub fn start_state(&self) -> &[i32] {
        &self.problem.start
    }

    /// How many actions there are.
    pub fn action_count(&self) -> usize {
        self.problem.actions.len()
    }

    /// An action's name, with the values of its parameters.
    pub fn action_name(&self, action: usize) -> Result<&str> {
        Ok(&self.problem.action(action)?.name)
    }

    /// The action that has this name.
    pub fn find_action(&self, name: &str) -> Option<usize> {
        self.problem.action_numbers.get(name).copied()
    }

    fn edit(&mut self, change: impl FnOnce(&mut Problem) -> Result<()>) -> Result<()> {
        change(&mut self.problem)?;
        (self.graph, self.policy) = Default::default();
        Ok(())
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (actions, states) = (self.action_count(), self.state_count());
        f.debug_struct("Planner").field("actions", &actions).field("states", &states).finish_non_exhaustive()
    }
}
