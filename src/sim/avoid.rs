//! The phase of a step in which agents on a mesh make room for each other.

use super::workers::StepSet;
use super::world::World;
use crate::space::Travel;

impl World {
    /// Adjusts the steering of the agents in this step, and turns it into their commands.
    pub(crate) fn avoid(&mut self, set: StepSet, dt: f64) {
        let (mut crowd, level) = (std::mem::take(&mut self.crowd), &self.level);
        crowd.clear();
        for slot in self.agents.values_mut().filter(|slot| slot.turn.step == self.step) {
            let params = &level.profiles[slot.profile].profile.params;
            if params.travel != Travel::Flies && !slot.extras.is_dead {
                slot.turn.member = Some(crowd.add(|order| slot.agent.member(params, order)));
            }
        }
        let loose = level.overlay.obstacles.iter().filter(|(_, obstacle)| obstacle.hole().is_none());
        crowd.gather(loose.map(|(_, obstacle)| (obstacle.volume, obstacle.velocity)), set.split);
        crowd.solve(dt, set.split);
        self.each_in(set, |slot, worker, inputs| {
            let outcome = slot.turn.member.map(|member| crowd.outcome(member));
            inputs.drive(slot, worker, |driver, extras| {
                if let Some((member, avoidance)) = outcome {
                    driver.agent.give_way(&mut driver.cx, member, avoidance, dt);
                }
                extras.conclude(driver, dt);
            });
        });
        self.crowd = crowd;
    }
}
