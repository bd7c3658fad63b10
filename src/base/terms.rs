//! The words in which an agent reports: outcomes, kinds of link, modes and states.

use super::stored::stored;

/// How a move ended. Every move ends exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It reached its goal.
    Arrived,
    /// It got as close as it could.
    Obstructed(Reason),
    /// It was stopped, or replaced by a move elsewhere.
    Cancelled,
}

stored! { enum Outcome { Arrived, Obstructed(it), Cancelled } }

/// Why a move did not arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The graph has no way to the goal, or the goal is too far from any surface.
    Unreachable,
    /// Something that only the physics knows of is in the way.
    Blocked,
    /// The only way has a link that the body failed to cross.
    LinkFailed,
    /// The body is not on any surface that it can stand on.
    OffGraph,
    /// Other agents keep it from its goal.
    Crowded,
    /// It came no closer for a long time.
    NoProgress,
}

stored! { enum Reason { Unreachable, Blocked, LinkFailed, OffGraph, Crowded, NoProgress } }

/// A way between two places other than walking. As a number, it indexes
/// [`ProfileOptions::link_costs`](crate::ProfileOptions::link_costs).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkKind {
    /// Leaps.
    Jump = 1,
    /// Walks off a ledge.
    Fall = 2,
    /// Drops through a one-way floor.
    Drop = 3,
    /// Climbs, free of gravity.
    Climb = 4,
    /// Vanishes and appears at the far end.
    Teleport = 5,
    /// Walks up or down a step no higher than the profile's step height. It raises no link events.
    Step = 6,
    /// Walks onto or off a moving platform.
    Platform = 7,
    /// The game carries it out, and reports with [`Graph::finish_link`](crate::Graph::finish_link).
    Custom = 8,
}

stored! { enum LinkKind { Jump, Fall, Drop, Climb, Teleport, Step, Platform, Custom } }

/// What a game does otherwise than Surefoot was told, or than it can well allow for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch {
    /// Gravity is far from the profile's. The numbers are in units a second squared.
    Gravity,
    /// The body loses much of its speed in the air. The numbers are the share that it loses in a second.
    Drag,
    /// The body answers commands very late, or very gently. The numbers are in seconds.
    Delay,
    /// Gravity is so many times the profile's that the game is likely to be in pixels. The numbers are the graph's
    /// `units_per_metre`, and the one that would explain it.
    Units,
}

stored! { enum Mismatch { Gravity, Drag, Delay, Units } }

/// What an agent is busy with, and so why it stands still if it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// It has no move.
    #[default]
    Idle,
    /// It has a move, and waits for its turn to plan, or for the first commit.
    Planning,
    /// It follows its route.
    Following,
    /// It crosses a link.
    Crossing,
    /// It waits for a moving platform.
    Waiting,
    /// It has a move, and waits to land.
    Airborne,
    /// The game holds it, or its speed is zero.
    Held,
}

stored! { enum Activity { Idle, Planning, Following, Crossing, Waiting, Airborne, Held } }

/// What locomotion has been told to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Nothing.
    #[default]
    Idle,
    /// Walk the agent's patrol.
    Patrol,
    /// Stand and face a point.
    Face,
    /// Run to a target or a point.
    Approach,
    /// Hold a place between two distances from a target.
    KeepDistance,
    /// Get away from a target.
    Flee,
}

stored! { enum Mode { Idle, Patrol, Face, Approach, KeepDistance, Flee } }

/// The manner to animate. It follows the mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gait {
    /// At rest.
    #[default]
    Idle,
    /// Patrolling.
    Walk,
    /// Facing something.
    Alert,
    /// Approaching, or on a move.
    Run,
}

stored! { enum Gait { Idle, Walk, Alert, Run } }

/// What the body is really doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// Still, relative to what it stands on.
    #[default]
    Standing,
    /// Walking, crawling or flying.
    Moving,
    /// Going up through the air.
    Rising,
    /// Coming down through the air.
    Falling,
    /// On a ladder.
    Climbing,
    /// In a dash.
    Dashing,
}

stored! { enum Motion { Standing, Moving, Rising, Falling, Climbing, Dashing } }

/// What a brain has decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BrainState {
    /// Waits.
    #[default]
    Idle,
    /// Patrols.
    Patrol,
    /// Has noticed something, and faces where it was last known to be.
    Alert,
    /// Goes after its target.
    Chase,
    /// Final.
    Dead,
}

stored! { enum BrainState { Idle, Patrol, Alert, Chase, Dead } }
