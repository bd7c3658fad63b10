//! The phase of a step in which agents on a mesh make room for each other.

use super::workers::{StepInputs, StepSet};
use super::world::World;
use crate::space::Travel;

impl World {
    /// Adjusts the steering of the agents in this step, and turns it into their commands.
    pub(crate) fn avoid(&mut self, set: StepSet, dt: f64) {
        let mut crowd = std::mem::take(&mut self.crowd);
        crowd.clear();
        let inputs =
            StepInputs { level: &self.level, targets: &self.targets, rules: &self.rules, frame: &self.frame };
        for slot in
            self.agents.values_mut().filter(|slot| slot.turn.step == self.step && !slot.extras.is_dead)
        {
            let Some(steering) = slot.turn.steering else { continue };
            slot.turn.member = inputs.drive(slot, &mut self.workers[0], |driver, _| {
                let walks = driver.cx.params.travel != Travel::Flies;
                walks.then(|| driver.agent.join(&mut crowd, &driver.cx, &steering, dt))
            });
        }
        let loose = self.level.overlay.obstacles.iter().filter(|(_, obstacle)| obstacle.hole().is_none());
        crowd.solve(loose.map(|(_, obstacle)| (obstacle.volume, obstacle.velocity)), dt, set.split);
        self.each_in(set, |slot, worker, inputs| {
            let Some(mut steering) = slot.turn.steering else { return };
            let outcome = slot.turn.member.map(|member| crowd.outcome(member));
            inputs.drive(slot, worker, |driver, extras| {
                if let Some(outcome) = outcome {
                    steering = driver.agent.give_way(&driver.cx, steering, outcome, dt);
                }
                extras.conclude(driver, steering, dt);
            });
        });
        self.crowd = crowd;
    }
}
