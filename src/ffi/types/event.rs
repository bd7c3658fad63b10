//! Events, flattened into one struct.

use super::mirror::split_outcome;
use super::*;
use crate::{Event, EventKind};

/// What an event tells, and which of its fields are set.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootEventKind {
    /// No event has this kind.
    #[default]
    None = 0,
    /// The queue was full, and its oldest events were dropped: `lost`. It has no agent. The end of a move is
    /// never among them for a game that polls after each step.
    Overflow = 1,
    /// A move ended: `move_id`, `outcome`, `reason`.
    MoveEnded = 2,
    /// A move's goal is now known to be out of reach: `move_id`. Raised at most once a move.
    GoalOutOfReach = 3,
    /// It began to cross a link: `link_kind`, and for one placed by hand `link` and `link_tag`.
    LinkStarted = 4,
    /// It left a link: `link_kind`, `crossed`.
    LinkEnded = 5,
    /// The body left the ground.
    TookOff = 6,
    /// The body came down.
    Landed = 7,
    /// The gait changed, or a hold ended: `gait`.
    GaitChanged = 8,
    /// The motion changed, or a hold ended: `motion`.
    MotionChanged = 9,
    /// It turned: `facing`.
    FacingChanged = 10,
    /// A patrol is done with a waypoint: `waypoint`, `outcome`, `reason`.
    WaypointSettled = 11,
    /// It was told to patrol waypoints, and has none.
    NoWaypoints = 12,
    /// The target that it approached was destroyed: `target`.
    TargetLost = 13,
    /// The brain entered a state, or its first: `brain_state`.
    BrainStateChanged = 14,
    /// The brain began a chase.
    ChaseStarted = 15,
    /// The brain left a chase.
    ChaseEnded = 16,
    /// The body moves very differently from its profile: `mismatch`, `expected`, `measured`. The agent allows for
    /// that as well as it can, but the game should be put right. Each kind is raised at most once for an agent.
    Mismatch = 17,
    /// It was told to jump in the air.
    AirJumped = 18,
    /// It was told to jump from a wall.
    WallJumped = 19,
    /// It began a dash.
    Dashed = 20,
    /// It flees or keeps its distance, is too near, and can get no farther away. It stands until that changes.
    Cornered = 21,
    /// The profile that it was given has taken effect: `profile`, `fits`.
    ProfileChanged = 22,
}

/// Something that happened to an agent. `SurefootEventKind` says which fields each kind sets, and the
/// others are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootEvent {
    /// The agent. It may have been destroyed since.
    pub agent: SurefootAgent,
    /// The agent's tag.
    pub tag: u64,
    /// What happened.
    pub kind: SurefootEventKind,
    /// How the move or the leg to a waypoint ended.
    pub outcome: SurefootOutcome,
    /// Why, if it was obstructed.
    pub reason: SurefootReason,
    /// The waypoint's place in its list.
    pub waypoint: u32,
    /// The move.
    pub move_id: u64,
    /// The link, if it was placed by hand.
    pub link: SurefootLink,
    /// That link's tag.
    pub link_tag: u64,
    /// The kind of link.
    pub link_kind: SurefootLinkKind,
    /// Whether it got to the link's far end.
    pub crossed: SurefootBool,
    /// The target that is gone.
    pub target: SurefootTarget,
    /// How many events were dropped.
    pub lost: u64,
    /// The new gait.
    pub gait: SurefootGait,
    /// The new motion.
    pub motion: SurefootMotion,
    /// The new state.
    pub brain_state: SurefootBrainState,
    /// The way that it now faces.
    pub facing: SurefootVec3,
    /// What is not as the profile says.
    pub mismatch: SurefootMismatch,
    /// What Surefoot expected.
    pub expected: f32,
    /// What it measured.
    pub measured: f32,
    /// Whether the new body fits where it stands. If not, the game should move it, or change it back.
    pub fits: SurefootBool,
    /// The new profile.
    pub profile: SurefootProfile,
}

impl From<Event> for SurefootEvent {
    fn from(event: Event) -> Self {
        use SurefootEventKind as Kind;
        let of = |kind| Self { agent: event.agent.into(), tag: event.tag, kind, ..Self::default() };
        let ended = |kind, outcome| {
            let (outcome, reason) = split_outcome(outcome);
            Self { outcome, reason, ..of(kind) }
        };
        match event.kind {
            EventKind::Overflow { lost } => Self { lost, ..of(Kind::Overflow) },
            EventKind::MoveEnded { id, outcome } => Self { move_id: id, ..ended(Kind::MoveEnded, outcome) },
            EventKind::GoalOutOfReach { id } => Self { move_id: id, ..of(Kind::GoalOutOfReach) },
            EventKind::LinkStarted { kind, link, link_tag } => {
                Self { link_kind: kind.into(), link: link.into(), link_tag, ..of(Kind::LinkStarted) }
            }
            EventKind::LinkEnded { kind, crossed } => {
                Self { link_kind: kind.into(), crossed: crossed.into(), ..of(Kind::LinkEnded) }
            }
            EventKind::TookOff => of(Kind::TookOff),
            EventKind::Landed => of(Kind::Landed),
            EventKind::AirJumped => of(Kind::AirJumped),
            EventKind::WallJumped => of(Kind::WallJumped),
            EventKind::Dashed => of(Kind::Dashed),
            EventKind::Cornered => of(Kind::Cornered),
            EventKind::ProfileChanged { profile, fits } => {
                Self { profile: profile.into(), fits: fits.into(), ..of(Kind::ProfileChanged) }
            }
            EventKind::GaitChanged(gait) => Self { gait: gait.into(), ..of(Kind::GaitChanged) },
            EventKind::MotionChanged(motion) => Self { motion: motion.into(), ..of(Kind::MotionChanged) },
            EventKind::FacingChanged(facing) => Self { facing: facing.into(), ..of(Kind::FacingChanged) },
            EventKind::WaypointSettled { index, outcome } => {
                Self { waypoint: index, ..ended(Kind::WaypointSettled, outcome) }
            }
            EventKind::NoWaypoints => of(Kind::NoWaypoints),
            EventKind::TargetLost(target) => Self { target: target.into(), ..of(Kind::TargetLost) },
            EventKind::BrainStateChanged(state) => {
                Self { brain_state: state.into(), ..of(Kind::BrainStateChanged) }
            }
            EventKind::ChaseStarted => of(Kind::ChaseStarted),
            EventKind::ChaseEnded => of(Kind::ChaseEnded),
            EventKind::Mismatch { what, expected, measured } => {
                Self { mismatch: what.into(), expected, measured, ..of(Kind::Mismatch) }
            }
        }
    }
}
