//! The phase of a step in which agents make room for each other.

use super::workers::StepSet;
use super::world::World;
use crate::base::ids::Id;
use crate::base::slots::slot_of;
use crate::space::Travel;

impl World {
    /// Adjusts the steering of the agents in this step, and turns it into their commands.
    pub(crate) fn avoid(&mut self, set: StepSet, dt: f64) {
        let mut crowd = std::mem::take(&mut self.workers[0].crowd);
        let agents = &self.agents;
        let walls = |slot| agents[agents.id_at(slot as usize).expect("a member has an agent")].agent.walls();
        let loose = self.level.overlay.obstacles.iter().filter(|(_, obstacle)| obstacle.hole().is_none());
        let loose = loose.map(|(_, obstacle)| (obstacle.volume, obstacle.velocity));
        crowd.solve(&walls, loose, self.crowd_clock, dt, set.split);
        self.each_in(set, |slot, worker, inputs| {
            let Some(mut steering) = slot.turn.steering else { return };
            let outcome = crowd.outcome(slot_of(slot.id.to_bits()));
            inputs.drive(slot, worker, |driver, extras, _| {
                if let Some(outcome) = outcome {
                    steering = driver.agent.give_way(&driver.cx, steering, outcome, dt);
                }
                extras.conclude(driver, steering, dt);
            });
        });
        crowd.clear();
        self.workers[0].crowd = crowd;
    }

    /// The same in side view, where bodies can pass each other and only keep their spacing.
    pub(crate) fn line_up(&mut self, set: StepSet, dt: f64) {
        let mut row = std::mem::take(&mut self.row);
        row.clear();
        for slot in self.agents.values_mut().filter(|slot| slot.turn.step == self.step.number) {
            let params = &self.level.profiles[slot.profile].profile.params;
            let steering =
                slot.turn.steering.filter(|_| params.travel == Travel::Walks && !slot.extras.is_dead);
            let member = steering.and_then(|steering| slot.agent.in_row(&steering, slot.locomotion.pace()));
            slot.turn.member = member.map(|member| row.add(member));
        }
        row.sort();
        self.each_in(set, |slot, worker, inputs| {
            let (Some(steering), member) = (slot.turn.steering, slot.turn.member) else { return };
            inputs.drive(slot, worker, |driver, extras, _| {
                let steering =
                    driver.agent.keep_spacing(&mut driver.cx, member.map(|it| (&row, it)), steering, dt);
                extras.conclude(driver, steering, dt);
            });
        });
        self.row = row;
    }
}
