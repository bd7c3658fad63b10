//! Conversions between the enums of the header and those of the safe API.

use super::*;
use crate::ffi::failure::{Failure, Result};
use crate::{
    Activity, Axes, BrainState, Carving, Gait, GraphKind, HintKind, LinkKind, Mismatch, Mode, Motion,
    Outcome, PathKind, PatrolStrategy, Perception, Reason, SegmentKind, Senses, StopKind, TileKind,
    VolumeForm,
};

/// An enum of the safe API that can come in as an integer.
pub(in crate::ffi) trait Decode: Sized {
    /// `name` is the argument or field that held the value.
    fn decode(name: &str, value: u32) -> Result<Self>;
}

/// Pairs variants by name. A variant that the safe API gains does not compile until it is listed.
macro_rules! mirror {
    ($($c:ident = $native:ident { $($variant:ident),* })*) => {$(
        impl From<$native> for $c {
            fn from(native: $native) -> Self {
                match native {
                    $($native::$variant => Self::$variant,)*
                }
            }
        }

        impl Decode for $native {
            fn decode(name: &str, value: u32) -> Result<Self> {
                $(if value == $c::$variant as u32 {
                    return Ok(Self::$variant);
                })*
                let (of, choices) = (stringify!($c), [$(stringify!($variant)),*].join(", "));
                Err(Failure::argument(format!("{name} is {value}, but must be a {of}: one of {choices}")))
            }
        }
    )*};
}

mirror! {
    SurefootActivity = Activity { Idle, Planning, Following, Crossing, Waiting, Airborne, Held }
    SurefootAxes = Axes { YUp, YDown, ZUp }
    SurefootBrainState = BrainState { Idle, Patrol, Alert, Chase, Dead }
    SurefootCarving = Carving { WhenStill, Always, Never }
    SurefootVolumeForm = VolumeForm { Box, Cylinder }
    SurefootGait = Gait { Idle, Walk, Alert, Run }
    SurefootGraphKind = GraphKind { Side, Mesh, TopDown }
    SurefootHintKind = HintKind { Act, Solved, Forbidden, Hopeless }
    SurefootLinkKind = LinkKind { Jump, Fall, Drop, Climb, Teleport, Step, Platform, Custom }
    SurefootMismatch = Mismatch { Gravity, Drag, Delay, Units }
    SurefootMode = Mode { Idle, Patrol, Face, Approach, KeepDistance, Flee }
    SurefootMotion = Motion { Standing, Moving, Rising, Falling, Climbing, Dashing }
    SurefootPathKind = PathKind { None, Complete, Partial }
    SurefootPatrolStrategy = PatrolStrategy { Wander, Pace, Waypoints }
    SurefootPerception = Perception { Unaware, Noticed, Close }
    SurefootReason = Reason { Unreachable, Blocked, LinkFailed, OffGraph, Crowded, NoProgress }
    SurefootSegmentKind = SegmentKind { Solid, OneWay }
    SurefootSenses = Senses { Ranges, Sight, Game, None }
    SurefootStopKind = StopKind { Safe, Forced }
    SurefootTileKind = TileKind { Empty, Solid, OneWay, Ladder }
}

/// Converts an optional value, giving zero for `None`.
pub(super) fn or_zero<T: Default>(value: Option<impl Into<T>>) -> T {
    value.map(Into::into).unwrap_or_default()
}

pub(super) fn split_outcome(outcome: Outcome) -> (SurefootOutcome, SurefootReason) {
    match outcome {
        Outcome::Arrived => (SurefootOutcome::Arrived, SurefootReason::None),
        Outcome::Obstructed(reason) => (SurefootOutcome::Obstructed, reason.into()),
        Outcome::Cancelled => (SurefootOutcome::Cancelled, SurefootReason::None),
    }
}
