//! The places that agents with a tactic have, so that each chooses another.

use super::world::World;
use crate::agent::Planning;
use crate::base::ids::AgentId;
use crate::geometry::Vec3;
use crate::space::Route;

/// Working memory, which holds only within one step.
#[derive(Default)]
pub(crate) struct Places {
    /// In order of x.
    taken: Vec<Vec3>,
    is_listed: bool,
    route: Route,
}

impl Places {
    pub fn begin_step(&mut self) {
        self.is_listed = false;
    }

    fn index_of(&self, place: Vec3) -> usize {
        self.taken.partition_point(|other| other.x < place.x)
    }
}

impl World {
    /// Lets an agent's tactic choose a place, and says what its route then needs.
    pub(super) fn choose_place(&mut self, id: AgentId, dt: f64) -> Planning {
        let mut places = std::mem::take(&mut self.places);
        if !std::mem::replace(&mut places.is_listed, true) {
            places.taken.clear();
            places
                .taken
                .extend(self.agents.iter().filter_map(|(_, slot)| slot.locomotion.place(&slot.agent)));
            places.taken.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
        }
        let planning = self.drive(id, |driver, _| {
            if let Some(own) = driver.locomotion.place(driver.agent) {
                let first = places.index_of(own);
                places.taken[first..]
                    .iter()
                    .position(|&it| it == own)
                    .map(|index| places.taken.remove(first + index));
            }
            driver.choose_place(&places.taken, &mut places.route);
            if let Some(own) = driver.locomotion.place(driver.agent) {
                places.taken.insert(places.index_of(own), own);
            }
            driver.agent.plan_directly(&mut driver.cx, dt)
        });
        places.route.clear();
        self.places = places;
        planning
    }
}
