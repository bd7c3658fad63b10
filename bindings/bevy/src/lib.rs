#![doc = include_str!("../README.md")]

mod components;
mod roster;
mod snapshot;
mod systems;

use std::sync::Arc;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
pub use components::{
    Behaviour, DesiredVelocity, Goal, NavAgent, NavBody, NavCommand, NavDrive, PatrolRoute,
};
pub use snapshot::NavSnapshot;
pub use surefoot;
use surefoot::{EventKind, Graph};

/// Steps every [`NavAgent`] in `FixedUpdate`. It needs Bevy's `TimePlugin`, and never writes a `Transform`.
#[derive(Default)]
#[non_exhaustive]
pub struct SurefootPlugin {}

/// All of the plugin's systems. Choose behaviours before it, and move bodies after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SurefootSystems;

impl Plugin for SurefootPlugin {
    fn build(&self, app: &mut App) {
        let all = (systems::enrol, systems::order, systems::steer, systems::report);
        app.init_resource::<roster::Roster>()
            .add_message::<NavEvent>()
            .add_systems(FixedUpdate, all.chain().in_set(SurefootSystems));
    }
}

/// The baked level. While there is none, agents steer straight for their goals, on XZ.
///
/// When it comes, goes or is replaced, each agent takes up its behaviour afresh.
#[derive(Resource, Clone, Debug)]
pub struct NavSurface(Arc<Graph>);

impl NavSurface {
    /// Commits a graph of any kind, unless that has been done.
    pub fn new(graph: Graph) -> surefoot::Result<Self> {
        graph.commit().map(|()| Self(Arc::new(graph)))
    }

    /// The graph, for queries and edits. Leave its steps and its events to the plugin.
    pub fn graph(&self) -> &Graph {
        &self.0
    }
}

/// Something that happened to an agent, such as the end of a move.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavEvent {
    /// The agent.
    pub entity: Entity,
    /// What happened.
    pub kind: EventKind,
}
