//! Gives an agent another profile, at a moment when that is safe.

use super::world::World;
use crate::base::error::Result;
use crate::base::events::EventKind;
use crate::base::ids::{AgentId, ProfileId};
use crate::base::terms::LinkKind;
use crate::space::{Link, Travel};

impl World {
    /// A link is finished with the profile that it was made for, unless the body is now to fly, or can go on climbing.
    pub fn set_profile(&mut self, id: AgentId, profile: ProfileId) -> Result<()> {
        let (slot, entry) = (self.agents.get_mut(id)?, self.level.profiles.get_mut(profile)?);
        if slot.next_profile.unwrap_or(slot.profile) == profile {
            return Ok(());
        }
        entry.agents += 1;
        let params = &entry.profile.params;
        let can_leave = |link: &Link| {
            params.travel == Travel::Flies
                || (params.climbs && link.kind == LinkKind::Climb && slot.agent.is_hanging())
        };
        let is_due = slot.agent.link().is_none_or(|(link, _)| can_leave(link));
        slot.agent.await_profile();
        if let Some(unused) = slot.next_profile.replace(profile) {
            self.level.profiles[unused].agents -= 1;
        }
        if is_due {
            self.change_profile(id);
        }
        Ok(())
    }

    /// Serves the agents of a step that have come off their links, in the order of their slots.
    pub(super) fn change_profiles(&mut self) {
        for slot in 0..self.agents.room() {
            let is_due = |&id: &AgentId| {
                self.agents[id].turn.step == self.step.number && self.agents[id].agent.link().is_none()
            };
            if let Some(id) = self.agents.id_at(slot).filter(is_due) {
                self.change_profile(id);
            }
        }
    }

    fn change_profile(&mut self, id: AgentId) {
        let slot = &mut self.agents[id];
        let Some(profile) = slot.next_profile.take() else { return };
        let old = std::mem::replace(&mut slot.profile, profile);
        self.level.profiles[old].agents -= 1;
        let [old, new] = [old, profile].map(|id| &self.level.profiles[id].profile);
        slot.locomotion
            .change_speeds([old.walk_speed, old.params.run_speed], [new.walk_speed, new.params.run_speed]);
        let before = old.params;
        self.drive(id, |driver, _| {
            let fits = driver.agent.take_profile(&mut driver.cx, &before);
            driver.set_pace();
            driver.cx.events.raise(EventKind::ProfileChanged { profile, fits });
        });
    }
}
