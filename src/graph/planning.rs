//! The phase of a step in which agents get their searches, as far as the budget goes.

use std::collections::VecDeque;

use super::cast::World;
use crate::base::ids::AgentId;

/// The agents that wait for a search, served in the order in which they came.
pub(super) struct PlanQueue {
    waiting: VecDeque<AgentId>,
    budget: usize,
    /// A search is never cut short, so what it overspends is taken from the steps that follow.
    debt: usize,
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

impl World {
    /// Searches for an agent, if it wants that in this step.
    pub(super) fn serve(&mut self, id: AgentId) {
        let turn = &mut self.cast[id].turn;
        if turn.step == self.step && std::mem::take(&mut turn.wants_search) {
            self.drive(id, |driver, _| driver.agent.plan(&mut driver.cx));
        }
    }

    /// Queues the agents that want a search, and serves the queue.
    pub(super) fn serve_queue(&mut self, wanting: &[AgentId]) {
        for &id in wanting {
            if !std::mem::replace(&mut self.cast[id].is_queued, true) {
                self.queue.waiting.push_back(id);
            }
        }
        self.benches[0].scratch.take_work();
        self.benches[0].scratch.side.share_searches(true);
        let mut spent = self.queue.debt;
        while spent < self.queue.budget
            && let Some(id) = self.queue.waiting.pop_front()
        {
            self.cast[id].is_queued = false;
            self.serve(id);
            spent += self.benches[0].scratch.take_work();
        }
        self.benches[0].scratch.side.share_searches(false);
        self.queue.debt = spent.saturating_sub(self.queue.budget);
    }
}
