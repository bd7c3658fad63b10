//! Works on all the characters in a step, on as many threads as it has.

use super::cast::World;
use super::character::{Character, Extras};
use super::level::Level;
use super::view::{Scratch, View};
use crate::agent::Context;
use crate::agent::rules::Rules;
use crate::base::events::EventQueue;
use crate::base::ids::{AgentId, Id};
use crate::base::slots::slot_of;
use crate::base::workers::Split;
use crate::geometry::frame::Frame;
use crate::locomotion::{Driver, Scenery};

/// Who is in a step, and how their work is split.
#[derive(Clone, Copy)]
pub(super) struct Troupe {
    /// The one agent of a tick.
    pub alone: Option<AgentId>,
    pub split: Split,
}

/// What one thread writes to.
pub(super) struct Bench {
    pub scratch: Scratch,
    pub events: EventQueue,
    /// The agents that it found to want a search.
    pub wanting: Vec<AgentId>,
}

impl Bench {
    pub fn new(event_capacity: usize) -> Self {
        Self { scratch: Scratch::default(), events: EventQueue::new(event_capacity), wanting: Vec::new() }
    }
}

/// What all threads read.
pub(super) struct Stage<'a> {
    level: &'a Level,
    scenery: &'a Scenery,
    rules: &'a Rules,
    pub frame: &'a Frame,
}

impl Stage<'_> {
    /// The view that it gives cannot plan under a restriction.
    #[inline]
    pub fn drive<R>(
        &self,
        character: &mut Character,
        bench: &mut Bench,
        work: impl FnOnce(&mut Driver<View>, &mut Extras) -> R,
    ) -> R {
        let Character { id, agent, locomotion, extras, profile, tag, .. } = character;
        let (space, physique) = self.level.view(*profile, &mut bench.scratch);
        let cx = Context {
            space,
            physique,
            rules: self.rules,
            frame: self.frame,
            events: bench.events.outbox(*id, *tag),
        };
        work(&mut Driver { locomotion, agent, scenery: self.scenery, cx }, extras)
    }
}

impl World {
    /// Visits the characters that have a body in this step, in an order that does not depend on the bodies'.
    /// What other threads raise comes after, in order, on the first bench.
    pub(super) fn each_in(
        &mut self,
        troupe: Troupe,
        work: impl Fn(&mut Character, &mut Bench, &Stage) + Sync,
    ) {
        let (capacity, step) = (self.benches[0].events.capacity(), self.step);
        self.benches.resize_with(self.benches.len().max(troupe.split.parts()), || Bench::new(capacity));
        let stage =
            Stage { level: &self.level, scenery: &self.scenery, rules: &self.rules, frame: &self.frame };
        let slots = match troupe.alone.map(|id| slot_of(id.to_bits())) {
            Some(slot) => &mut self.cast.slots_mut()[slot..=slot],
            None => self.cast.slots_mut(),
        };
        troupe.split.runs(slots, &mut self.benches, |slots, bench| {
            bench.wanting.reserve(slots.len());
            let present = slots
                .iter_mut()
                .flatten()
                .map(|entry| &mut entry.value)
                .filter(|character| character.turn.step == step);
            present.for_each(|character| work(character, bench, &stage));
        });
        let (first, others) = self.benches.split_at_mut(1);
        for other in others {
            first[0].events.append(&mut other.events);
            first[0].wanting.append(&mut other.wanting);
        }
    }
}
