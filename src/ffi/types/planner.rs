//! A planner's handle, options and results.

use super::*;
use crate::ffi::failure::Result;
use crate::ffi::input::{Incoming, reserved};
use crate::{Hint, Planner, PlannerOptions, StateEdge};

/// A problem's rules, and the graph of states that they generate. It needs no `SurefootGraph`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurefootPlanner {
    pub id: u64,
}

/// Bounds on the time and memory that a planner may take. A problem that would pass one is refused.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootPlannerOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// The most states in the graph. The default is the highest allowed, `SUREFOOT_MAX_STATES`.
    pub max_states: u32,
    /// The most edges in the graph. The default is the highest allowed, `SUREFOOT_MAX_STATE_EDGES`.
    pub max_edges: u32,
    /// Must be zero.
    pub reserved: u32,
    /// The most work in generating the states that one start leads to. A unit is about one name, number
    /// or operator of a rule, tried on one state. Default 2,000,000,000.
    pub max_work: u64,
}

impl From<PlannerOptions> for SurefootPlannerOptions {
    fn from(options: PlannerOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            max_states: options.max_states as u32,
            max_edges: options.max_edges as u32,
            reserved: 0,
            max_work: options.max_work,
        }
    }
}

unsafe impl Incoming for SurefootPlannerOptions {
    type Native = PlannerOptions;

    fn to_native(self) -> Result<PlannerOptions> {
        reserved(self.reserved)?;
        Ok(PlannerOptions {
            max_states: self.max_states as usize,
            max_edges: self.max_edges as usize,
            max_work: self.max_work,
            _growth: Default::default(),
        })
    }
}

/// What to do in a state.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootHint {
    /// How the state stands.
    pub kind: SurefootHintKind,
    /// The first action of the cheapest plan if the kind is `SUREFOOT_HINT_KIND_ACT`, or else `UINT32_MAX`.
    pub action: u32,
    /// The number of actions in that plan.
    pub steps: u32,
    /// The cost of that plan: zero when solved, and infinite when there is none.
    pub cost: f32,
}

impl From<Hint> for SurefootHint {
    fn from(hint: Hint) -> Self {
        let action = hint.action.map_or(u32::MAX, |action| action as u32);
        Self { kind: hint.kind.into(), action, steps: hint.steps as u32, cost: hint.cost }
    }
}

/// How much a planner holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootPlannerCounts {
    /// The variables, and so the values in a state.
    pub variables: u32,
    /// The actions, with one for each choice of parameters.
    pub actions: u32,
    /// The states in the graph: those that the states asked about lead to, past the goal too.
    pub states: u32,
    /// The edges between them.
    pub edges: u32,
}

impl From<&Planner> for SurefootPlannerCounts {
    fn from(planner: &Planner) -> Self {
        Self {
            variables: planner.start_state().len() as u32,
            actions: planner.action_count() as u32,
            states: planner.state_count() as u32,
            edges: planner.edges().len() as u32,
        }
    }
}

/// An edge of a planner's graph.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootStateEdge {
    /// The number of the state that it leaves.
    pub from: u32,
    /// The number of the state that it leads to.
    pub to: u32,
    /// The action that does so.
    pub action: u32,
    /// That action's cost.
    pub cost: f32,
}

impl From<StateEdge> for SurefootStateEdge {
    fn from(edge: StateEdge) -> Self {
        Self { from: edge.from as u32, to: edge.to as u32, action: edge.action as u32, cost: edge.cost }
    }
}
