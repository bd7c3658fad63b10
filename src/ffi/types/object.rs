//! An object of any kind, as a graph lists it.

use super::{SurefootAgent, SurefootProfile};
use crate::{Id, ListedAgent, Object};

/// The kinds of object that are saved with a graph.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurefootObjectKind {
    Group = 1,
    Profile = 2,
    Link = 3,
    Obstacle = 4,
    Area = 5,
    Platform = 6,
    Waypoints = 7,
    Target = 8,
}

/// An object in a graph.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootObject {
    /// The `id` of its handle.
    pub id: u64,
    /// The tag that it was created with. A profile's is zero.
    pub tag: u64,
    /// Which type of handle it has.
    pub kind: SurefootObjectKind,
    /// Zero.
    pub reserved: u32,
}

impl From<(Object, u64)> for SurefootObject {
    fn from((object, tag): (Object, u64)) -> Self {
        let (kind, id) = match object {
            Object::Group(id) => (SurefootObjectKind::Group, id.to_bits()),
            Object::Profile(id) => (SurefootObjectKind::Profile, id.to_bits()),
            Object::Link(id) => (SurefootObjectKind::Link, id.to_bits()),
            Object::Obstacle(id) => (SurefootObjectKind::Obstacle, id.to_bits()),
            Object::Area(id) => (SurefootObjectKind::Area, id.to_bits()),
            Object::Platform(id) => (SurefootObjectKind::Platform, id.to_bits()),
            Object::Waypoints(id) => (SurefootObjectKind::Waypoints, id.to_bits()),
            Object::Target(id) => (SurefootObjectKind::Target, id.to_bits()),
        };
        Self { id, tag, kind, reserved: 0 }
    }
}

/// An agent in a graph.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootListedAgent {
    /// Its handle.
    pub agent: SurefootAgent,
    /// The tag that it was created with.
    pub tag: u64,
    /// Its kind of body.
    pub profile: SurefootProfile,
}

impl From<ListedAgent> for SurefootListedAgent {
    fn from(ListedAgent { agent, tag, profile }: ListedAgent) -> Self {
        Self { agent: agent.into(), tag, profile: profile.into() }
    }
}
