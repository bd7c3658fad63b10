//! The phase of a step in which agents get their searches, as far as the budget goes.

use super::world::World;
use crate::agent::Planning;
use crate::base::ids::AgentId;

impl World {
    /// Searches for an agent, if it wants that in this step.
    pub(crate) fn serve(&mut self, id: AgentId, dt: f64) {
        let turn = &mut self.agents[id].turn;
        let mut planning =
            if turn.step == self.step.number { std::mem::take(&mut turn.planning) } else { Planning::Done };
        if planning == Planning::NeedsPlace {
            planning = self.choose_place(id, dt);
        }
        if planning != Planning::Done {
            self.drive(id, |driver, _| driver.agent.search(&mut driver.cx, dt));
        }
    }

    /// Queues the agents that need a search, and serves the queue. What is left of the budget goes to the others.
    pub(crate) fn serve_queue(&mut self, wanting: &[AgentId], dt: f64) {
        for &id in wanting {
            let slot = &mut self.agents[id];
            if slot.turn.planning != Planning::CouldSearch && !std::mem::replace(&mut slot.is_queued, true) {
                self.queue.waiting.push_back(id);
            }
        }
        self.workers[0].scratch.take_work();
        let (mut spent, mut others) = (self.queue.debt, wanting.iter().copied());
        while spent < self.queue.budget
            && let Some(id) = self.queue.waiting.pop_front().or_else(|| others.next())
        {
            self.agents[id].is_queued = false;
            self.serve(id, dt);
            spent += self.workers[0].scratch.take_work();
        }
        self.queue.debt = spent.saturating_sub(self.queue.budget);
    }
}
