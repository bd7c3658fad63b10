//! All that a graph's lock guards, and the way to work on one agent in it.

use super::level::Level;
use super::options::GraphOptions;
use super::step::PlanQueue;
use super::view::{Scratch, View};
use crate::agent::rules::Rules;
use crate::agent::{Agent, Context, Mover};
use crate::base::error::Result;
use crate::base::events::EventQueue;
use crate::base::ids::{AgentId, ProfileId, TargetId};
use crate::base::random::Random;
use crate::base::slots::Slots;
use crate::brain::{Brain, Knowledge};
use crate::crowd::Crowd;
use crate::geometry::frame::Frame;
use crate::locomotion::{Driver, Locomotion, Scenery};
use crate::space::profile::ValidProfile;

/// One enemy: its agent, and the layers above that.
pub(super) struct Character {
    pub agent: Agent,
    pub locomotion: Locomotion,
    pub extras: Extras,
    pub profile: ProfileId,
    pub tag: u64,
    /// The target that follows it.
    pub target: TargetId,
    /// The last step that was given a body for it, and whether it then wanted a search.
    pub last_step: u64,
    pub wants_search: bool,
    /// Whether it has a place in the plan queue.
    pub is_queued: bool,
    /// The last frame that it was ticked in.
    pub last_frame: u64,
}

/// The parts of a character that its driver does not hold.
#[derive(Default)]
pub(super) struct Extras {
    pub brain: Option<Brain>,
    pub knowledge: Knowledge,
    pub is_dead: bool,
    pub mover: Option<Mover>,
}

pub(super) struct World {
    pub level: Level,
    pub cast: Slots<AgentId, Character>,
    pub scenery: Scenery,
    pub events: EventQueue,
    pub queue: PlanQueue,
    pub scratch: Scratch,
    /// Gives each new agent its own seed.
    pub seeds: Random,
    /// Numbers the calls to step, refused ones too.
    pub step: u64,
    /// Counts the game's own steps, which with `tick` are told apart by an agent coming round again.
    pub frames: u64,
    pub crowd: Crowd,
    /// The agents in the crowd, in its order.
    pub crowded: Vec<AgentId>,
    pub rules: Rules,
    frame: Frame,
}

impl World {
    pub fn new(options: &GraphOptions, frame: Frame) -> Self {
        Self {
            level: Level { kind: options.kind, ..Level::default() },
            cast: Slots::new(),
            scenery: Scenery::default(),
            events: EventQueue::new(options.event_capacity as usize),
            queue: PlanQueue::new(options.plan_budget),
            scratch: Scratch::default(),
            seeds: Random::new(options.seed),
            step: 0,
            frames: 0,
            crowd: Crowd::default(),
            crowded: Vec::new(),
            rules: options.rules,
            frame,
        }
    }

    pub fn tag(&self, bits: u64) -> Option<u64> {
        let (overlay, scenery) = (&self.level.overlay, &self.scenery);
        let placed = [
            overlay.links.tag(bits),
            overlay.obstacles.tag(bits),
            overlay.areas.tag(bits),
            overlay.platforms.tag(bits),
        ];
        let others = [
            self.cast.tag(bits),
            self.level.profiles.tag(bits),
            scenery.targets.tag(bits),
            scenery.waypoints.tag(bits),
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
        let character = &mut self.cast[id];
        let (space, physique) = self.level.agent_view(character.profile, &mut self.scratch);
        let cx = Context {
            space,
            physique,
            rules: &self.rules,
            frame: &self.frame,
            events: self.events.outbox(id, character.tag),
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
