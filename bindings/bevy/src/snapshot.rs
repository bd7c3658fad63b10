//! Rollback, for a game that saves and restores its own components.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use surefoot::{Graph, Result};

use crate::NavSurface;
use crate::roster::{Lists, Roster};

/// All that the plugin and its graph know, between two fixed steps.
#[derive(Clone)]
pub struct NavSnapshot {
    graph: Arc<Graph>,
    bytes: Vec<u8>,
    lists: Lists,
}

impl NavSnapshot {
    /// The world must have the plugin.
    pub fn take(world: &mut World) -> Result<Self> {
        let roster = roster(world);
        let mut bytes = Vec::new();
        roster.graph.snapshot(&mut bytes)?;
        Ok(Self { graph: roster.graph.clone(), bytes, lists: roster.lists.clone() })
    }

    /// Goes back to it. The game puts back its transforms, behaviours and bodies. An agent whose entity has been
    /// spawned again under another id starts afresh.
    ///
    /// Gives false, and changes nothing, if the [`NavSurface`] has been replaced since.
    pub fn restore(&self, world: &mut World) -> Result<bool> {
        let mut roster = roster(world);
        if !Arc::ptr_eq(&roster.graph, &self.graph) {
            return Ok(false);
        }
        roster.graph.restore(&self.bytes)?;
        roster.lists.clone_from(&self.lists);
        Ok(true)
    }

    /// The same on peers that have played alike.
    pub fn checksum(&self) -> u64 {
        surefoot::snapshot_checksum(&self.bytes).expect("the library wrote it")
    }
}

/// The roster of the surface that is there now, which the next step would otherwise make.
fn roster(world: &mut World) -> Mut<'_, Roster> {
    let surface = world.get_resource::<NavSurface>().cloned();
    let mut roster = world.resource_mut::<Roster>();
    if roster.lists.members.is_empty() && !roster.is_on(surface.as_ref()) {
        *roster = Roster::new(surface.as_ref());
    }
    roster
}
