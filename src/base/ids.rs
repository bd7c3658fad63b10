//! Typed ids of the objects in a graph.

use super::stored::{Decoded, Decoder, Encoder, Stored};

/// The id of an object in a [`Graph`](crate::Graph).
///
/// An id is unique in the process and is never used again, so one that is stale or belongs to another
/// graph is always noticed. Its value never affects a result. The default id is null.
pub trait Id: Copy + sealed::Named {
    /// The id as a number, to store or to pass through other languages. Null is zero.
    fn to_bits(self) -> u64;
    /// The id that [`to_bits`](Id::to_bits) gave this number for. Any number is safe to pass.
    fn from_bits(bits: u64) -> Self;
}

pub(crate) mod sealed {
    pub trait Named {
        /// What error messages call this kind of object.
        const NOUN: &'static str;
    }
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident $noun:literal)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name(u64);

        impl sealed::Named for $name {
            const NOUN: &'static str = $noun;
        }

        impl Id for $name {
            fn to_bits(self) -> u64 {
                self.0
            }

            fn from_bits(bits: u64) -> Self {
                Self(bits)
            }
        }

        impl Stored for $name {
            fn blank() -> Self {
                Self(0)
            }

            fn encode(&self, out: &mut Encoder) {
                out.id(self.0);
            }

            fn decode(&mut self, input: &mut Decoder) -> Decoded {
                input.id($noun).map(|bits| self.0 = bits)
            }
        }
    )*};
}

ids! {
    /// An agent: one body that is being moved.
    AgentId "agent"
    /// A profile: a kind of body and what it can do.
    ProfileId "profile"
    /// A group of geometry that is removed together, such as a room.
    GroupId "group"
    /// A link placed by hand.
    LinkId "link"
    /// An obstacle: a box that closes the ways through it.
    ObstacleId "obstacle"
    /// An area: a box that some profiles avoid.
    AreaId "area"
    /// A moving platform or lift.
    PlatformId "platform"
    /// Something to approach or to watch for.
    TargetId "target"
    /// A list of waypoints, which many agents may share.
    WaypointsId "waypoint list"
}

/// Numbers an agent's moves from 1 upward. Zero means that there has been none.
pub type MoveId = u64;
