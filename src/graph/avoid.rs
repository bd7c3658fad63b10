//! The phase of a step in which agents on a mesh make room for each other.

use super::cast::World;
use super::exchange::Body;
use crate::base::ids::Id;
use crate::base::slots::slot_of;
use crate::space::{Space, Travel};

impl World {
    /// Adjusts the commands of the agents that have these bodies.
    pub(super) fn avoid(&mut self, bodies: &[Body], dt: f64) {
        let Self { crowd, crowded, cast, level, scratch, .. } = self;
        crowd.clear();
        crowded.clear();
        for id in bodies.iter().map(|body| body.agent) {
            let character = &cast[id];
            let physique = &level.profiles[character.profile].profile.physique;
            if physique.travel != Travel::Flies && !character.extras.is_dead {
                crowd.add(character.agent.member(physique, slot_of(id.to_bits()) as u32));
                crowded.push(id);
            }
        }
        let loose = level.overlay.obstacles.iter().filter(|(_, obstacle)| obstacle.hole().is_none());
        crowd.gather(loose.map(|(_, obstacle)| (obstacle.volume, obstacle.velocity)));
        for (index, &id) in crowded.iter().enumerate() {
            if let Some(reach) = crowd.reach(index, dt) {
                let (view, position) = (level.view(cast[id].profile, scratch), cast[id].agent.body.position);
                view.walls_near(position, reach, &mut |way, distance| {
                    crowd.add_wall(index, way, distance, dt)
                });
            }
        }
        crowd.solve(dt);
        for index in 0..self.crowded.len() {
            let (member, jostle) = self.crowd.outcome(index);
            self.drive(self.crowded[index], |driver, _| {
                driver.agent.give_way(&mut driver.cx, &member, jostle, dt)
            });
        }
    }
}
