//! Events, and the bounded queue in which they wait to be polled.

use std::collections::VecDeque;

use super::Point;
use super::ids::{AgentId, LinkId, MoveId, ProfileId, TargetId};
use super::limits::MAX_OBJECTS;
use super::stored::stored;
use super::terms::{BrainState, Gait, LinkKind, Mismatch, Motion, Outcome};

/// The most ends of moves that are kept beyond a queue's capacity: four for each agent of the largest game.
const MOST_ENDS: usize = 4 * MAX_OBJECTS;
/// A queue starts with room for so many events, and grows only while more than ever before are waiting.
const FIRST_ROOM: usize = 256;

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

stored! { struct Event { agent, tag, kind } }

/// What an [`Event`] tells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// The queue was full, and its oldest events were dropped. The end of a move is never among them for a game
    /// that polls after each step.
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
    /// It was told to jump in the air.
    AirJumped,
    /// It was told to jump from a wall.
    WallJumped,
    /// It began a dash.
    Dashed,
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
    /// The target that it approached, fled or kept its distance from was destroyed.
    TargetLost(TargetId),
    /// It flees or keeps its distance, is too near, and can get no farther away. It stands until that changes.
    Cornered,
    /// The profile that it was given has taken effect.
    #[non_exhaustive]
    ProfileChanged {
        /// Which.
        profile: ProfileId,
        /// Whether the new body fits where it stands. If not, the game should move it, or change it back.
        fits: bool,
    },
    /// The brain entered a state. The first is reported too.
    BrainStateChanged(BrainState),
    /// The brain began a chase.
    ChaseStarted,
    /// The brain left a chase.
    ChaseEnded,
    /// The body moves very differently from its profile. The agent allows for that as well as it can, but the game
    /// should be put right. Each kind is raised at most once for an agent.
    #[non_exhaustive]
    Mismatch {
        /// In what.
        what: Mismatch,
        /// What Surefoot expected.
        expected: f32,
        /// What it measured.
        measured: f32,
    },
}

stored! {
    enum EventKind {
        Overflow { lost }, MoveEnded { id, outcome }, GoalOutOfReach { id },
        LinkStarted { kind, link, link_tag }, LinkEnded { kind, crossed }, TookOff, Landed, GaitChanged(it),
        MotionChanged(it), FacingChanged(it), WaypointSettled { index, outcome }, NoWaypoints, TargetLost(it),
        BrainStateChanged(it), ChaseStarted, ChaseEnded, Mismatch { what, expected, measured },
        AirJumped, WallJumped, Dashed, Cornered, ProfileChanged { profile, fits },
    }
}

/// Keeps the newest events, in memory set aside once. The ends of moves that the game has had no chance to poll
/// are kept as well, however many there are.
pub(crate) struct EventQueue {
    events: VecDeque<Event>,
    capacity: usize,
    /// Ends of moves that `events` had no room for, each with its number among all that were raised.
    ends: VecDeque<(u64, Event)>,
    raised: u64,
    /// How many had been raised when the last frame began.
    raised_before_last_frame: u64,
    /// The same for the present frame.
    raised_before_this_frame: u64,
    lost: u64,
}

stored! {
    struct EventQueue { events, ends, raised, raised_before_last_frame, raised_before_this_frame, lost }
    except { capacity }
    if |it| (it.events.len() as u64..u64::MAX / 2).contains(&it.raised) && it.lost < u64::MAX / 2
}

impl EventQueue {
    pub fn new(capacity: usize) -> Self {
        Self {
            events: VecDeque::with_capacity(capacity.min(FIRST_ROOM)),
            capacity,
            ends: VecDeque::new(),
            raised: 0,
            raised_before_last_frame: 0,
            raised_before_this_frame: 0,
            lost: 0,
        }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Exchanges its events for those that another has decoded. The oldest are lost if they do not fit.
    pub fn swap(&mut self, other: &mut Self) {
        other.capacity = self.capacity;
        other.lost += other.events.drain(..other.events.len().saturating_sub(self.capacity)).len() as u64;
        other.events.reserve_exact(self.events.capacity().saturating_sub(other.events.len()));
        std::mem::swap(self, other);
    }

    /// A game that polls after each step has by now taken all that was raised before the last frame.
    pub fn begin_frame(&mut self) {
        self.raised_before_last_frame = std::mem::replace(&mut self.raised_before_this_frame, self.raised);
        let stale = self.ends.partition_point(|&(number, _)| number < self.raised_before_last_frame);
        self.lost += self.ends.drain(..stale).len() as u64;
    }

    pub fn pop(&mut self) -> Option<Event> {
        match std::mem::take(&mut self.lost) {
            0 => self.take_oldest(),
            lost => Some(Event { agent: AgentId::default(), tag: 0, kind: EventKind::Overflow { lost } }),
        }
    }

    fn take_oldest(&mut self) -> Option<Event> {
        self.ends.pop_front().map(|(_, event)| event).or_else(|| self.events.pop_front())
    }

    fn push(&mut self, event: Event) {
        if self.events.len() == self.capacity
            && let Some(oldest) = self.events.pop_front()
        {
            let number = self.raised - self.capacity as u64;
            let is_end = matches!(oldest.kind, EventKind::MoveEnded { .. });
            if is_end && number >= self.raised_before_last_frame && self.ends.len() < MOST_ENDS {
                self.ends.push_back((number, oldest));
            } else {
                self.lost += 1;
            }
        }
        self.events.push_back(event);
        self.raised += 1;
    }

    /// Takes all of another queue's events, as if they had been raised here.
    pub fn append(&mut self, other: &mut Self) {
        self.lost += std::mem::take(&mut other.lost);
        while let Some(event) = other.take_oldest() {
            self.push(event);
        }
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
        self.queue.push(Event { agent: self.agent, tag: self.tag, kind });
    }
}
