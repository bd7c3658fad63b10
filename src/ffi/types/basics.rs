//! Numbers, points and handles.

use crate::{
    AgentId, AreaId, GroupId, Id, LinkId, ObstacleId, PlatformId, Point, ProfileId, TargetId, WaypointsId,
};

/// The version of this header. It rises when the ABI gains something; nothing is ever taken away.
pub const SUREFOOT_ABI_VERSION: u32 = 2;

/// The largest struct size, in bytes, that a call accepts.
pub const SUREFOOT_MAX_STRUCT_SIZE: u32 = 4096;

/// Zero is false. Any other value is true, and the library writes 1.
pub type SurefootBool = u32;

/// A position or a velocity, in the game's axes and units. Side view ignores depth, and top-down height.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SurefootVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<Point> for SurefootVec3 {
    fn from([x, y, z]: Point) -> Self {
        Self { x, y, z }
    }
}

impl From<SurefootVec3> for Point {
    fn from(SurefootVec3 { x, y, z }: SurefootVec3) -> Self {
        [x, y, z]
    }
}

/// A level with its agents. It owns every other object but planners.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurefootGraph {
    pub id: u64,
}

/// A kind of body and what it can do.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurefootProfile {
    pub id: u64,
}

/// One body that is being moved.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurefootAgent {
    pub id: u64,
}

/// Geometry that is removed together, such as a room.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurefootGroup {
    pub id: u64,
}

/// A link placed by hand.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurefootLink {
    pub id: u64,
}

/// A box or a cylinder that closes the ways through it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurefootObstacle {
    pub id: u64,
}

/// A box or a cylinder that profiles price by its kind.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurefootArea {
    pub id: u64,
}

/// A moving platform or lift.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurefootPlatform {
    pub id: u64,
}

/// Something to approach or to watch for.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurefootTarget {
    pub id: u64,
}

/// A list of waypoints, which many agents may share.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurefootWaypoints {
    pub id: u64,
}

/// A null handle stands for `None`.
macro_rules! handles {
    ($($handle:ident = $id:ident,)*) => {$(
        impl $handle {
            pub(crate) fn native(self) -> $id {
                $id::from_bits(self.id)
            }
        }

        impl From<$id> for $handle {
            fn from(id: $id) -> Self {
                Self { id: id.to_bits() }
            }
        }

        impl From<Option<$id>> for $handle {
            fn from(id: Option<$id>) -> Self {
                id.unwrap_or_default().into()
            }
        }

        impl From<$handle> for Option<$id> {
            fn from(handle: $handle) -> Self {
                (handle.id != 0).then(|| handle.native())
            }
        }
    )*};
}

handles! {
    SurefootProfile = ProfileId,
    SurefootAgent = AgentId,
    SurefootGroup = GroupId,
    SurefootLink = LinkId,
    SurefootObstacle = ObstacleId,
    SurefootArea = AreaId,
    SurefootPlatform = PlatformId,
    SurefootTarget = TargetId,
    SurefootWaypoints = WaypointsId,
}
