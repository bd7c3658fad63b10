//! Works on all the agents in a step, on as many threads as it has.

use super::slot::{AgentSlot, Extras};
use crate::agent::Context;
use crate::agent::rules::Rules;
use crate::base::events::EventQueue;
use crate::base::ids::AgentId;
use crate::base::workers::Split;
use crate::crowd::Crowd;
use crate::geometry::frame::Frame;
use crate::level::Level;
use crate::level::{Scratch, View};
use crate::locomotion::{Driver, LastFloor, Targets};

/// Who is in a step, and how their work is split.
#[derive(Clone, Copy)]
pub(crate) struct StepSet {
    /// The one agent of a tick.
    pub alone: Option<AgentId>,
    pub split: Split,
}

/// What one thread writes to.
pub(crate) struct WorkerScratch {
    pub scratch: Scratch,
    pub events: EventQueue,
    /// The agents that it found to want a search.
    pub wanting: Vec<AgentId>,
    /// The agents that it has added to the crowd. The first thread's takes the others'.
    pub crowd: Crowd,
    pub last_floor: LastFloor,
}

impl WorkerScratch {
    pub fn new(event_capacity: usize) -> Self {
        Self {
            scratch: Scratch::default(),
            events: EventQueue::new(event_capacity),
            wanting: Vec::new(),
            crowd: Crowd::default(),
            last_floor: LastFloor::default(),
        }
    }
}

/// What all threads read.
pub(crate) struct StepInputs<'a> {
    pub level: &'a Level,
    pub targets: &'a Targets,
    pub rules: &'a Rules,
    pub frame: &'a Frame,
}

impl StepInputs<'_> {
    #[inline]
    pub fn drive<R>(
        &self,
        slot: &mut AgentSlot,
        worker: &mut WorkerScratch,
        work: impl FnOnce(&mut Driver<View>, &mut Extras, &mut Crowd) -> R,
    ) -> R {
        let AgentSlot { id, agent, locomotion, extras, profile, tag, .. } = slot;
        let (space, params) = self.level.view(*profile, &mut worker.scratch);
        let cx = Context::new(space, params, self.rules, self.frame, worker.events.outbox(*id, *tag));
        let last_floor = worker.last_floor.for_profile(*profile);
        work(
            &mut Driver { locomotion, agent, targets: self.targets, last_floor, cx },
            extras,
            &mut worker.crowd,
        )
    }
}
