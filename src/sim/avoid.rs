//! The phase of a step in which agents make room for each other.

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

    /// The same in side view, where bodies can pass each other and only keep their spacing.
    pub(crate) fn line_up(&mut self, set: StepSet, dt: f64) {
        let mut row = std::mem::take(&mut self.row);
        row.clear();
        for slot in
            self.agents.values_mut().filter(|slot| slot.turn.step == self.step && !slot.extras.is_dead)
        {
            let params = &self.level.profiles[slot.profile].profile.params;
            let steering = slot.turn.steering.filter(|_| params.travel == Travel::Walks);
            let member = steering.and_then(|steering| slot.agent.in_row(&steering, slot.locomotion.pace()));
            slot.turn.member = member.map(|member| row.add(member));
        }
        row.sort();
        self.each_in(set, |slot, worker, inputs| {
            let (Some(steering), member) = (slot.turn.steering, slot.turn.member) else { return };
            inputs.drive(slot, worker, |driver, extras| {
                let steering =
                    driver.agent.keep_spacing(&mut driver.cx, member.map(|it| (&row, it)), steering, dt);
                extras.conclude(driver, steering, dt);
            });
        });
        self.row = row;
    }
}
