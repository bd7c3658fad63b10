//! The phase of a step in which agents get their searches, as far as the budget goes.

use super::world::World;
use crate::base::ids::AgentId;

impl World {
    /// Searches for an agent, if it wants that in this step.
    pub(crate) fn serve(&mut self, id: AgentId, dt: f64) {
        let turn = &mut self.agents[id].turn;
        if turn.step == self.step && std::mem::take(&mut turn.needs_search) {
            self.drive(id, |driver, _| driver.agent.search(&mut driver.cx, dt));
        }
    }

    /// Queues the agents that want a search, and serves the queue.
    pub(crate) fn serve_queue(&mut self, wanting: &[AgentId], dt: f64) {
        for &id in wanting {
            if !std::mem::replace(&mut self.agents[id].is_queued, true) {
                self.queue.waiting.push_back(id);
            }
        }
        self.workers[0].scratch.take_work();
        self.workers[0].scratch.side.share_searches(true);
        let mut spent = self.queue.debt;
        while spent < self.queue.budget
            && let Some(id) = self.queue.waiting.pop_front()
        {
            self.agents[id].is_queued = false;
            self.serve(id, dt);
            spent += self.workers[0].scratch.take_work();
        }
        self.workers[0].scratch.side.share_searches(false);
        self.queue.debt = spent.saturating_sub(self.queue.budget);
    }
}
