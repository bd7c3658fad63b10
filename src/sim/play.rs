//! All that changes in play, taken out of a world so that it can be stored, or checked before it goes in.

use std::collections::VecDeque;
use std::mem::swap;

use super::queue::PlanQueue;
use super::slot::AgentSlot;
use super::world::World;
use crate::base::ids::{AgentId, ProfileId};
use crate::base::random::Random;
use crate::base::slots::Slots;
use crate::base::stored::{Decoded, Fault, require, stored};
use crate::locomotion::Targets;
use crate::space::Overlay;

pub(crate) struct Play {
    pub overlay: Overlay,
    pub targets: Targets,
    agents: Slots<AgentId, AgentSlot>,
    waiting: VecDeque<AgentId>,
    debt: usize,
    seeds: Random,
    frames: u64,
    last_dt: Option<f64>,
    crowd: f64,
}

stored! {
    struct Play { overlay, targets, agents, waiting, debt, seeds, frames, last_dt, crowd }
    if |it| it.debt < usize::MAX / 2 && it.frames < u64::MAX / 2 && it.crowd.is_finite()
}

impl Play {
    /// Checks that the parts of one that has been decoded belong together, and works out what was not stored.
    pub fn complete(&mut self, is_profile: impl Fn(ProfileId) -> bool) -> Decoded {
        self.overlay.links.tagged_mut().for_each(|(_, tag, link)| link.tag = tag);
        for (id, tag, slot) in self.agents.tagged_mut() {
            let followed = self.targets.points.find(slot.target).and_then(|target| target.agent);
            require(
                followed == Some(id) && slot.extras.command.agent == id,
                "an agent is mixed up with another",
            )?;
            require(slot.profiles().all(&is_profile), "an agent has no profile")?;
            require(
                slot.agent.settings.awaits_profile == slot.next_profile.is_some(),
                "an agent waits for no profile",
            )?;
            (slot.id, slot.tag) = (id, tag);
            (slot.turn, slot.is_queued) = Default::default();
        }
        let followers = self.targets.points.iter().filter(|(_, target)| target.agent.is_some());
        require(followers.count() == self.agents.len(), "a target follows no agent")?;
        for &id in &self.waiting {
            let slot =
                self.agents.get_mut(id).map_err(|_| Fault("nobody is in a place of the planning queue"))?;
            require(
                !std::mem::replace(&mut slot.is_queued, true),
                "an agent is in the planning queue twice",
            )?;
        }
        Ok(())
    }
}

impl World {
    /// Exchanges all that a snapshot holds, but for the events. The layers are left as they are.
    pub fn swap_play(&mut self, play: &mut Play) {
        // The steps' numbers only tell one call from the next. The rest are working memory, or never change.
        let Self {
            level,
            agents,
            targets,
            queue,
            seeds,
            frames,
            last_dt,
            crowd_clock,
            workers: _,
            step: _,
            row: _,
            places: _,
            rules: _,
            frame: _,
        } = self;
        let PlanQueue { waiting, debt, budget: _ } = queue;
        swap(&mut level.overlay, &mut play.overlay);
        swap(targets, &mut play.targets);
        swap(agents, &mut play.agents);
        swap(waiting, &mut play.waiting);
        swap(debt, &mut play.debt);
        swap(seeds, &mut play.seeds);
        swap(frames, &mut play.frames);
        swap(last_dt, &mut play.last_dt);
        swap(crowd_clock, &mut play.crowd);
    }

    /// Takes a [completed](Play::complete) one, and leaves its own in that place. Its agents know of no edit.
    pub fn restore(&mut self, play: &mut Play) {
        self.swap_play(play);
        self.level.overlay_replaced(&mut play.overlay);
        self.queue.make_room(self.agents.len());
        self.level.profiles.values_mut().for_each(|entry| entry.agents = 0);
        for profile in self.agents.iter().flat_map(|(_, slot)| slot.profiles()) {
            self.level.profiles[profile].agents += 1;
        }
    }
}
