//! The phase of a step in which agents on a mesh make room for each other.

use super::cast::World;
use super::troupe::Troupe;
use crate::space::Travel;

impl World {
    /// Adjusts the steering of the agents in this step, and turns it into their commands.
    pub(super) fn avoid(&mut self, troupe: Troupe, dt: f64) {
        let (mut crowd, level) = (std::mem::take(&mut self.crowd), &self.level);
        crowd.clear();
        for character in self.cast.values_mut().filter(|character| character.turn.step == self.step) {
            let physique = &level.profiles[character.profile].profile.physique;
            if physique.travel != Travel::Flies && !character.extras.is_dead {
                character.turn.member = Some(crowd.add(|order| character.agent.member(physique, order)));
            }
        }
        let loose = level.overlay.obstacles.iter().filter(|(_, obstacle)| obstacle.hole().is_none());
        crowd.gather(loose.map(|(_, obstacle)| (obstacle.volume, obstacle.velocity)), troupe.split);
        crowd.solve(dt, troupe.split);
        self.each_in(troupe, |character, bench, stage| {
            let outcome = character.turn.member.map(|member| crowd.outcome(member));
            stage.drive(character, bench, |driver, extras| {
                if let Some((member, jostle)) = outcome {
                    driver.agent.give_way(&mut driver.cx, member, jostle, dt);
                }
                extras.conclude(driver, dt);
            });
        });
        self.crowd = crowd;
    }
}
