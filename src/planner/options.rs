//! What callers give a planner, and what they get back.

use crate::base::Growth;
use crate::base::limits::{MAX_STATE_EDGES, MAX_STATES};

/// Bounds on the time and memory that a [`Planner`](crate::Planner) may take. A problem that would pass
/// one is refused.
#[derive(Clone, Debug, PartialEq)]
pub struct PlannerOptions {
    /// The most states in the graph. The default is the highest allowed, [`MAX_STATES`].
    pub max_states: usize,
    /// The most edges in the graph. The default is the highest allowed, [`MAX_STATE_EDGES`].
    pub max_edges: usize,
    /// The most work in generating the states that one start leads to. A unit is about one name, number
    /// or operator of a rule, tried on one state. Default 2,000,000,000.
    pub max_work: u64,
    #[doc(hidden)]
    pub _growth: Growth,
}

impl Default for PlannerOptions {
    fn default() -> Self {
        Self {
            max_states: MAX_STATES,
            max_edges: MAX_STATE_EDGES,
            max_work: 2_000_000_000,
            _growth: Growth::default(),
        }
    }
}

/// Something that can be done to a state.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionOptions<'a> {
    /// What plans call it, unlike any other action's. `{p}` stands for the value of the parameter `p`,
    /// and a parameter that is not mentioned is added at the end, as ` p=1`.
    pub name: &'a str,
    /// Such as `p from 0 to 2, d from 0 to seats`, with both ends included. It makes one action of each
    /// choice of values, less those that the condition rules out whatever the state. Default none.
    pub parameters: &'a str,
    /// When it is allowed, such as `has_key and room == 2`. Default always.
    pub condition: &'a str,
    /// What it changes, such as `gold -= 5, has_key = true`. Every value is worked out from the state
    /// before the action. Where one would leave its variable's range, the action is not allowed.
    pub effect: &'a str,
    /// From zero to 1e9. Default 1.
    pub cost: f32,
    #[doc(hidden)]
    pub _growth: Growth,
}

impl Default for ActionOptions<'_> {
    fn default() -> Self {
        Self { name: "", parameters: "", condition: "", effect: "", cost: 1.0, _growth: Growth::default() }
    }
}

/// How a state stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HintKind {
    /// The goal can be reached, and there is a best action to take.
    Act,
    /// The goal holds.
    Solved,
    /// The state is forbidden, whether or not the goal holds.
    Forbidden,
    /// No plan leads to the goal.
    Hopeless,
}

/// What to do in a state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// How the state stands.
    pub kind: HintKind,
    /// The first action of the cheapest plan, if the kind is [`Act`](HintKind::Act).
    pub action: Option<usize>,
    /// The number of actions in that plan.
    pub steps: usize,
    /// The cost of that plan: zero when solved, and infinite when there is none.
    pub cost: f32,
}

impl Hint {
    pub(super) fn without_action(kind: HintKind) -> Self {
        let cost = if kind == HintKind::Solved { 0.0 } else { f32::INFINITY };
        Self { kind, action: None, steps: 0, cost }
    }
}

/// An edge of the state graph.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateEdge {
    /// The number of the state that it leaves.
    pub from: usize,
    /// The number of the state that it leads to.
    pub to: usize,
    /// The action that does so.
    pub action: usize,
    /// That action's cost.
    pub cost: f32,
}
