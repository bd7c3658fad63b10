//! All that a graph's lock guards, and the way to work on one agent in it.

use super::places::Places;
use super::queue::PlanQueue;
use super::slot::{AgentSlot, Extras};
use super::step::Step;
use super::workers::{StepInputs, StepSet, WorkerScratch};
use crate::agent::rules::Rules;
use crate::base::error::Result;
use crate::base::ids::{AgentId, Id};
use crate::base::random::Random;
use crate::base::slots::Slots;
use crate::base::slots::slot_of;
use crate::crowd::{Crowd, Row};
use crate::geometry::frame::{Frame, GraphKind};
use crate::level::Level;
use crate::level::View;
use crate::locomotion::{Driver, LastFloor, Targets};

/// What a world takes from its graph's settings.
pub(crate) struct Settings {
    pub kind: GraphKind,
    pub event_capacity: u32,
    pub plan_budget: u32,
    pub seed: u64,
    pub rules: Rules,
    pub frame: Frame,
}

pub(crate) struct World {
    pub level: Level,
    pub agents: Slots<AgentId, AgentSlot>,
    pub targets: Targets,
    /// One for each thread. The first has the events that wait to be polled.
    pub workers: Vec<WorkerScratch>,
    pub queue: PlanQueue,
    /// Gives each new agent its own seed.
    pub seeds: Random,
    pub step: Step,
    /// Counts the game's own steps, which with `tick` are told apart by an agent coming round again.
    pub frames: u64,
    /// The length of the last of those.
    pub last_dt: Option<f64>,
    /// Seconds for which crowds have been stepped.
    pub crowd_clock: f64,
    pub row: Row,
    pub places: Places,
    pub rules: Rules,
    pub frame: Frame,
}

impl World {
    pub fn new(settings: Settings) -> Self {
        Self {
            level: Level::new(settings.kind, settings.rules.snap_distance.into()),
            agents: Slots::new(),
            targets: Targets::default(),
            workers: vec![WorkerScratch::new(settings.event_capacity as usize)],
            queue: PlanQueue::new(settings.plan_budget),
            seeds: Random::new(settings.seed),
            step: Step::default(),
            frames: 0,
            last_dt: None,
            crowd_clock: 0.0,
            row: Row::default(),
            places: Places::default(),
            rules: settings.rules,
            frame: settings.frame,
        }
    }

    pub fn tag(&self, id: impl Id) -> Option<u64> {
        let (overlay, targets) = (&self.level.overlay, &self.targets);
        let placed = [
            overlay.links.tag(id),
            overlay.obstacles.tag(id),
            overlay.areas.tag(id),
            overlay.platforms.tag(id),
        ];
        let others = [
            self.agents.tag(id),
            self.level.profiles.tag(id),
            targets.points.tag(id),
            targets.waypoints.tag(id),
        ];
        placed.into_iter().chain(others).flatten().next()
    }

    /// The id in a slot, of the kind that has this noun.
    pub fn id_at(&self, noun: &str, slot: usize) -> Option<u64> {
        let (overlay, targets) = (&self.level.overlay, &self.targets);
        let ids = [
            self.agents.bits_at(noun, slot),
            self.level.profiles.bits_at(noun, slot),
            targets.points.bits_at(noun, slot),
            targets.waypoints.bits_at(noun, slot),
            overlay.links.bits_at(noun, slot),
            overlay.obstacles.bits_at(noun, slot),
            overlay.areas.bits_at(noun, slot),
            overlay.platforms.bits_at(noun, slot),
        ];
        ids.into_iter().flatten().next()
    }

    /// Every agent has one target, so the targets count the agents too.
    pub fn object_count(&self) -> usize {
        let (overlay, targets) = (&self.level.overlay, &self.targets);
        let placed =
            overlay.links.len() + overlay.obstacles.len() + overlay.areas.len() + overlay.platforms.len();
        placed + self.level.profiles.len() + targets.points.len() + targets.waypoints.len()
    }

    /// Works on a live agent whose layer has been refreshed.
    pub fn drive<R>(&mut self, id: AgentId, work: impl FnOnce(&mut Driver<View>, &mut Extras) -> R) -> R {
        self.drive_in_crowd(id, |driver, extras, _| work(driver, extras))
    }

    /// The same, with the crowd of this step.
    pub(super) fn drive_in_crowd<R>(
        &mut self,
        id: AgentId,
        work: impl FnOnce(&mut Driver<View>, &mut Extras, &mut Crowd) -> R,
    ) -> R {
        let inputs =
            StepInputs { level: &self.level, targets: &self.targets, rules: &self.rules, frame: &self.frame };
        self.workers[0].last_floor = LastFloor::default();
        inputs.drive(&mut self.agents[id], &mut self.workers[0], work)
    }

    /// Works on any agent, between steps.
    pub fn with_agent<R>(
        &mut self,
        id: AgentId,
        work: impl FnOnce(&mut Driver<View>, &mut Extras) -> R,
    ) -> Result<R> {
        self.agents.get(id)?;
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
}

impl World {
    /// Visits the agents that have a body in this step, in an order that does not depend on the bodies'.
    /// What other threads raise comes after, in order, on the first worker.
    pub(crate) fn each_in(
        &mut self,
        set: StepSet,
        work: impl Fn(&mut AgentSlot, &mut WorkerScratch, &StepInputs) + Sync,
    ) {
        let (capacity, step) = (self.workers[0].events.capacity(), self.step.number);
        self.workers.resize_with(self.workers.len().max(set.split.parts()), || WorkerScratch::new(capacity));
        let inputs =
            StepInputs { level: &self.level, targets: &self.targets, rules: &self.rules, frame: &self.frame };
        let slots = match set.alone.map(|id| slot_of(id.to_bits())) {
            Some(slot) => &mut self.agents.slots_mut()[slot..=slot],
            None => self.agents.slots_mut(),
        };
        set.split.runs(slots, &mut self.workers, |slots, worker| {
            worker.wanting.reserve(slots.len());
            worker.last_floor = LastFloor::default();
            let present = slots
                .iter_mut()
                .flatten()
                .map(|entry| &mut entry.value)
                .filter(|slot| slot.turn.step == step);
            present.for_each(|slot| work(slot, worker, &inputs));
        });
        let (first, others) = self.workers.split_at_mut(1);
        for other in others {
            first[0].events.append(&mut other.events);
            first[0].wanting.append(&mut other.wanting);
            first[0].crowd.append(&mut other.crowd);
        }
    }
}
