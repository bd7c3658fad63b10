//! The planning queue.

use std::collections::VecDeque;

use crate::base::ids::AgentId;

/// The agents that wait for a search, served in the order in which they came.
pub(crate) struct PlanQueue {
    pub waiting: VecDeque<AgentId>,
    pub budget: usize,
    /// A search is never cut short, so what it overspends is taken from the steps that follow.
    pub debt: usize,
}

impl PlanQueue {
    pub fn new(budget: u32) -> Self {
        Self { waiting: VecDeque::new(), budget: budget as usize, debt: 0 }
    }

    /// So that no step has to allocate.
    pub fn make_room(&mut self, agents: usize) {
        self.waiting.reserve(agents - self.waiting.len());
    }

    pub fn remove(&mut self, agent: AgentId) {
        self.waiting.retain(|&waiting| waiting != agent);
    }
}
