//! Events, and the bounded queue in which they wait to be polled.

use std::collections::VecDeque;

use super::Point;
use super::ids::{AgentId, LinkId, MoveId, TargetId};
use super::terms::{BrainState, Gait, LinkKind, Motion, Outcome};

/// Something that happened to an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The agent. Null for [`EventKind::Overflow`].
    pub agent: AgentId,
    /// The agent's tag.
    pub tag: u64,
    /// What happened.
    pub kind: EventKind,
}

/// What an [`Event`] tells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// The queue was full, and its oldest events were dropped.
    #[non_exhaustive]
    Overflow {
        /// How many.
        lost: u64,
    },
    /// A move ended.
    #[non_exhaustive]
    MoveEnded {
        /// Which.
        id: MoveId,
        /// How.
        outcome: Outcome,
    },
    /// A move's goal is now known to be out of reach. Raised at most once a move.
    #[non_exhaustive]
    GoalOutOfReach {
        /// The move.
        id: MoveId,
    },
    /// It began to cross a link.
    #[non_exhaustive]
    LinkStarted {
        /// Of what kind.
        kind: LinkKind,
        /// The link, if it was placed by hand.
        link: Option<LinkId>,
        /// That link's tag, or zero.
        link_tag: u64,
    },
    /// It left a link.
    #[non_exhaustive]
    LinkEnded {
        /// Of what kind.
        kind: LinkKind,
        /// Whether it got to the far end.
        crossed: bool,
    },
    /// The body left the ground.
    TookOff,
    /// The body came down.
    Landed,
    /// The gait changed, or a hold ended.
    GaitChanged(Gait),
    /// The motion changed, or a hold ended.
    MotionChanged(Motion),
    /// It turned to face this way. On a mesh, this is told for every 20° or so.
    FacingChanged(Point),
    /// A patrol is done with a waypoint.
    #[non_exhaustive]
    WaypointSettled {
        /// The waypoint's place in its list.
        index: u32,
        /// Arrived or obstructed.
        outcome: Outcome,
    },
    /// It was told to patrol waypoints, and has none.
    NoWaypoints,
    /// The target that it approached was destroyed.
    TargetLost(TargetId),
    /// The brain entered a state. The first is reported too.
    BrainStateChanged(BrainState),
    /// The brain began a chase.
    ChaseStarted,
    /// The brain left a chase.
    ChaseEnded,
}

/// Keeps the newest events, in memory set aside once.
pub(crate) struct EventQueue {
    events: VecDeque<Event>,
    capacity: usize,
    lost: u64,
}

impl EventQueue {
    pub fn new(capacity: usize) -> Self {
        Self { events: VecDeque::with_capacity(capacity), capacity, lost: 0 }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn pop(&mut self) -> Option<Event> {
        match std::mem::take(&mut self.lost) {
            0 => self.events.pop_front(),
            lost => Some(Event { agent: AgentId::default(), tag: 0, kind: EventKind::Overflow { lost } }),
        }
    }

    /// Takes all of another queue's events, as if they had been raised here.
    pub fn append(&mut self, other: &mut Self) {
        self.lost += std::mem::take(&mut other.lost);
        other.events.drain(..).for_each(|event| self.outbox(event.agent, event.tag).raise(event.kind));
    }

    pub fn outbox(&mut self, agent: AgentId, tag: u64) -> Outbox<'_> {
        Outbox { queue: self, agent, tag }
    }
}

/// The queue, as one agent writes to it.
pub(crate) struct Outbox<'a> {
    queue: &'a mut EventQueue,
    agent: AgentId,
    tag: u64,
}

impl Outbox<'_> {
    pub fn raise(&mut self, kind: EventKind) {
        if self.queue.events.len() == self.queue.capacity {
            self.queue.events.pop_front();
            self.queue.lost += 1;
        }
        self.queue.events.push_back(Event { agent: self.agent, tag: self.tag, kind });
    }
}
