//! The enums that a caller chooses from.

/// How a game sees its level.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurefootGraphKind {
    /// From the side, as in a platformer. Depth is ignored, and comes back as zero.
    Side = 0,
    /// In three dimensions. A navigation mesh is baked from triangles and solids, by way of voxels.
    Mesh = 1,
    /// From above. A navigation mesh is baked exactly, from floors and walls. Height is ignored, and
    /// comes back as zero.
    TopDown = 2,
}

/// Which way is up.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurefootAxes {
    /// Y points up. Side view lies in XY, and top-down in XZ.
    YUp = 0,
    /// Y points down, as on a screen. Side view and top-down both lie in XY.
    YDown = 1,
    /// Z points up. Side view lies in XZ, and top-down in XY.
    ZUp = 2,
}

/// How a segment stops bodies.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurefootSegmentKind {
    /// From both sides.
    Solid = 0,
    /// Only from above: bodies pass it from below and stand on it.
    OneWay = 1,
}

/// What one cell of a tile grid holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)] // csbindgen sees it only after the derive.
pub enum SurefootTileKind {
    /// Nothing, or from above, floor.
    Empty = 0,
    /// A solid block.
    Solid = 1,
    /// A one-way floor along the cell's top.
    OneWay = 2,
    /// A ladder up the cell's middle. A column of them is one ladder.
    Ladder = 3,
}

/// What fills the box of an obstacle, an area or a solid.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurefootVolumeForm {
    /// All of it.
    Box = 0,
    /// The upright cylinder that touches its sides. Not for side view.
    Cylinder = 1,
}

/// When an obstacle cuts a hole in a mesh, so that routes go round it. At other times agents only steer
/// round it.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurefootCarving {
    /// While it stands still.
    WhenStill = 0,
    /// Always: the hole follows it.
    Always = 1,
    /// Never. Not for side view.
    Never = 2,
}

/// How a stop treats a body in the air or on a link.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurefootStopKind {
    /// The move ends at once, but steering goes on to a safe landing.
    Safe = 0,
    /// It lets go at once.
    Forced = 1,
}

/// What an agent does on patrol.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurefootPatrolStrategy {
    /// Walks to a random point that it can come back from, pauses, and goes again.
    Wander = 0,
    /// Walks back and forth on its floor, turning at walls, ledges and blocks.
    Pace = 1,
    /// Walks a list of waypoints in order.
    Waypoints = 2,
}

/// Who decides what a brain has noticed.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurefootSenses {
    /// The brain measures the distance to its targets.
    Ranges = 0,
    /// The same, but it notices only a target that no solid or obstacle hides.
    Sight = 1,
    /// The game tells it what it perceives.
    Game = 2,
    /// Nobody: its state changes only when the game sets it.
    None = 3,
}

/// How well a brain knows of a target.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurefootPerception {
    /// Not at all.
    Unaware = 0,
    /// It is in the alert range.
    Noticed = 1,
    /// It is in the chase range.
    Close = 2,
}
