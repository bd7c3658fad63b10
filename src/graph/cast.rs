//! All that a graph's lock guards, and the way to work on one agent in it.

use super::character::{Character, Extras};
use super::level::Level;
use super::options::GraphOptions;
use super::planning::PlanQueue;
use super::troupe::Bench;
use super::view::View;
use crate::agent::rules::Rules;
use crate::agent::{Agent, Context};
use crate::base::error::Result;
use crate::base::ids::{AgentId, Id, ProfileId};
use crate::base::random::Random;
use crate::base::slots::Slots;
use crate::crowd::Crowd;
use crate::geometry::frame::Frame;
use crate::locomotion::{Driver, Scenery};
use crate::space::ValidProfile;

pub(super) struct World {
    pub level: Level,
    pub cast: Slots<AgentId, Character>,
    pub scenery: Scenery,
    /// One for each thread. The first has the events that wait to be polled.
    pub benches: Vec<Bench>,
    pub queue: PlanQueue,
    /// Gives each new agent its own seed.
    pub seeds: Random,
    /// Numbers the calls to step, refused ones too.
    pub step: u64,
    /// Counts the game's own steps, which with `tick` are told apart by an agent coming round again.
    pub frames: u64,
    /// Whether the game has ever asked for an agent's target. Until it has, none needs to follow its agent.
    pub is_anyone_watched: bool,
    pub crowd: Crowd,
    pub rules: Rules,
    pub frame: Frame,
}

impl World {
    pub fn new(options: &GraphOptions, frame: Frame) -> Self {
        Self {
            level: Level { kind: options.kind, ..Level::default() },
            cast: Slots::new(),
            scenery: Scenery::default(),
            benches: vec![Bench::new(options.event_capacity as usize)],
            queue: PlanQueue::new(options.plan_budget),
            seeds: Random::new(options.seed),
            step: 0,
            frames: 0,
            is_anyone_watched: false,
            crowd: Crowd::default(),
            rules: options.rules,
            frame,
        }
    }

    pub fn tag(&self, id: impl Id) -> Option<u64> {
        let (overlay, scenery) = (&self.level.overlay, &self.scenery);
        let placed = [
            overlay.links.tag(id),
            overlay.obstacles.tag(id),
            overlay.areas.tag(id),
            overlay.platforms.tag(id),
        ];
        let others = [
            self.cast.tag(id),
            self.level.profiles.tag(id),
            scenery.targets.tag(id),
            scenery.waypoints.tag(id),
        ];
        placed.into_iter().chain(others).flatten().next()
    }

    /// Every agent has one target, so the targets count the agents too.
    pub fn object_count(&self) -> usize {
        let (overlay, scenery) = (&self.level.overlay, &self.scenery);
        let placed =
            overlay.links.len() + overlay.obstacles.len() + overlay.areas.len() + overlay.platforms.len();
        placed + self.level.profiles.len() + scenery.targets.len() + scenery.waypoints.len()
    }

    /// Works on a live agent whose layer has been refreshed.
    pub fn drive<R>(&mut self, id: AgentId, work: impl FnOnce(&mut Driver<View>, &mut Extras) -> R) -> R {
        let (character, bench) = (&mut self.cast[id], &mut self.benches[0]);
        character.extras.cruise = None;
        let (space, physique) = self.level.agent_view(character.profile, &mut bench.scratch);
        let cx = Context {
            space,
            physique,
            rules: &self.rules,
            frame: &self.frame,
            events: bench.events.outbox(id, character.tag),
        };
        let Character { agent, locomotion, extras, .. } = character;
        work(&mut Driver { locomotion, agent, scenery: &self.scenery, cx }, extras)
    }

    /// Works on any agent, between steps.
    pub fn with_agent<R>(
        &mut self,
        id: AgentId,
        work: impl FnOnce(&mut Driver<View>, &mut Extras) -> R,
    ) -> Result<R> {
        self.level.refresh(self.cast.get(id)?.profile, 0)?;
        Ok(self.drive(id, |driver, extras| {
            let result = work(driver, extras);
            driver.set_pace();
            result
        }))
    }

    /// Gives an order, which the dead ignore.
    pub fn order(&mut self, id: AgentId, order: impl FnOnce(&mut Driver<View>, &mut Extras)) -> Result<()> {
        self.with_agent(id, |driver, extras| {
            if !extras.is_dead {
                order(driver, extras);
            }
        })
    }

    /// Tells every agent of a change to the graph.
    pub fn tell_agents(&mut self, mut tell: impl FnMut(&mut Agent, ProfileId, &ValidProfile)) {
        for character in self.cast.values_mut() {
            character.extras.cruise = None;
            character.agent.graph_changed();
            if character.agent.is_moving() {
                tell(
                    &mut character.agent,
                    character.profile,
                    &self.level.profiles[character.profile].profile,
                );
            }
        }
    }
}
