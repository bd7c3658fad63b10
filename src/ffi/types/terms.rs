//! The enums in which the library reports. Zero stands for `None` where the safe API has an option.

/// Whether a path gets to its goal.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootPathKind {
    /// There is no path: the start is not near any surface, or the agent has no route.
    #[default]
    None = 0,
    /// It ends at the goal.
    Complete = 1,
    /// It ends at the reachable point closest to the goal.
    Partial = 2,
}

/// How a planner's state stands.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootHintKind {
    /// No plan leads to the goal.
    #[default]
    Hopeless = 0,
    /// The goal can be reached, and there is a best action to take.
    Act = 1,
    /// The goal holds.
    Solved = 2,
    /// The state is forbidden, whether or not the goal holds.
    Forbidden = 3,
}

/// How a move ended. Every move ends exactly once.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootOutcome {
    /// No move has ended.
    #[default]
    None = 0,
    /// It reached its goal.
    Arrived = 1,
    /// It got as close as it could. A reason comes with this.
    Obstructed = 2,
    /// It was stopped, or replaced by a move elsewhere.
    Cancelled = 3,
}

/// Why a move was obstructed.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootReason {
    /// It was not.
    #[default]
    None = 0,
    /// The graph has no way to the goal, or the goal is too far from any surface.
    Unreachable = 1,
    /// Something that only the physics knows of is in the way.
    Blocked = 2,
    /// The only way has a link that the body failed to cross.
    LinkFailed = 3,
    /// The body is not on any surface that it can stand on.
    OffGraph = 4,
    /// Other agents keep it from its goal.
    Crowded = 5,
    /// It came no closer for a long time.
    NoProgress = 6,
}

/// A way between two places other than walking.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootLinkKind {
    /// No link: a walk.
    #[default]
    None = 0,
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
    /// Hops up or down a step no higher than the profile's step height. It raises no link events.
    Step = 6,
    /// Walks onto or off a moving platform.
    Platform = 7,
    /// The game carries it out, and reports when it has finished.
    Custom = 8,
}

/// What an agent is busy with, and so why it stands still if it does.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootActivity {
    /// It has no move.
    #[default]
    Idle = 0,
    /// It has a move, and waits for its turn to plan, or for the first commit.
    Planning = 1,
    /// It follows its route.
    Following = 2,
    /// It crosses a link.
    Crossing = 3,
    /// It waits for a moving platform.
    Waiting = 4,
    /// It has a move, and waits to land.
    Airborne = 5,
    /// The game holds it, or its speed is zero.
    Held = 6,
}

/// What locomotion has been told to do.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootMode {
    /// Nothing.
    #[default]
    Idle = 0,
    /// Walk the agent's patrol.
    Patrol = 1,
    /// Stand and face a point.
    Face = 2,
    /// Run to a target or a point.
    Approach = 3,
    /// Hold a place between two distances from a target.
    KeepDistance = 4,
    /// Get away from a target.
    Flee = 5,
}

/// The manner to animate. It follows the mode.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootGait {
    /// At rest.
    #[default]
    Idle = 0,
    /// Patrolling.
    Walk = 1,
    /// Facing something.
    Alert = 2,
    /// Approaching, or on a move.
    Run = 3,
}

/// What the body is really doing.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootMotion {
    /// Still, relative to what it stands on.
    #[default]
    Standing = 0,
    /// Walking, crawling or flying.
    Moving = 1,
    /// Going up through the air.
    Rising = 2,
    /// Coming down through the air.
    Falling = 3,
    /// On a ladder.
    Climbing = 4,
    /// In a dash.
    Dashing = 5,
}

/// What a brain has decided.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootBrainState {
    /// The agent has no brain, and is alive. This state cannot be set.
    #[default]
    None = 0,
    /// Waits.
    Idle = 1,
    /// Patrols.
    Patrol = 2,
    /// Has noticed something, and faces where it was last known to be.
    Alert = 3,
    /// Goes after its target.
    Chase = 4,
    /// Final.
    Dead = 5,
}

/// What a body must do in this step, besides taking the wanted velocity.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootAction {
    /// Nothing more. Leave the vertical velocity to gravity, unless the agent flies.
    #[default]
    None = 0,
    /// Set the whole velocity to the launch velocity, once, whatever the acceleration limit.
    Jump = 1,
    /// Let one-way floors pass. Given in every step until the feet are below the floor.
    DropThrough = 2,
    /// Take the whole wanted velocity at once, free of gravity, and let one-way floors pass. Given in
    /// every step on a ladder, and to a crawler in every step that it clings.
    Climb = 3,
    /// Put the middle of the feet at the destination, at rest.
    Teleport = 4,
    /// Carry the body to the destination in the game's own way, then finish the link. Given in every
    /// step until then.
    Custom = 5,
    /// The same as a jump, in the air.
    AirJump = 6,
    /// The same as a jump, from a wall that the body touches.
    WallJump = 7,
    /// Take the whole wanted velocity at once, free of gravity. Given in every step of a dash. The last of them has
    /// the speed with which the body flies on.
    Dash = 8,
}

/// Whether a call worked, and if not, the class of its failure.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurefootStatus {
    /// It worked.
    Ok = 0,
    /// A pointer is null, or a number, a size, an enum or a shape makes no sense.
    InvalidArgument = 1,
    /// A handle is null, was destroyed, or belongs to another graph.
    InvalidHandle = 2,
    /// The graph has not been committed yet.
    NotCommitted = 3,
    /// One of the library's limits would be passed. The message names it.
    LimitExceeded = 4,
    /// The call does not fit what the object is doing now.
    InvalidState = 5,
    /// A buffer is too short. The count that it needs has been written.
    BufferTooSmall = 6,
    /// A bug in Surefoot was caught. Every later call on that graph fails too, except to destroy it.
    Panicked = 7,
    /// Another thread cancelled the bake. The graph is as it was.
    Cancelled = 8,
    /// A saved graph, a snapshot or a recording has lost its end.
    TruncatedData = 9,
    /// The bytes are not what they should be, or have been changed.
    CorruptData = 10,
    /// The bytes need a newer library.
    NewerData = 11,
}

/// What a game does otherwise than Surefoot was told, or than it can well allow for.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurefootMismatch {
    /// The event is of another kind.
    #[default]
    None = 0,
    /// Gravity is far from the profile's. The numbers are in units a second squared.
    Gravity = 1,
    /// The body loses much of its speed in the air. The numbers are the share that it loses in a second.
    Drag = 2,
    /// The body answers commands very late, or very gently. The numbers are in seconds.
    Delay = 3,
    /// Gravity is so many times the profile's that the game is likely to be in pixels. The numbers are the graph's
    /// `units_per_metre`, and the one that would explain it.
    Units = 4,
}
