//! The part of a graph that agents move on: what was committed, the overlay, and a layer for each profile.

use std::sync::Arc;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::ids::ProfileId;
use crate::base::slots::Slots;
use crate::side::{Layer, Overlay, Scratch, Terrain, View};
use crate::space::profile::ValidProfile;

/// The landmark work, in nodes, that one step or query does after the graph has changed shape.
pub(super) const LANDMARK_SLICE: usize = 4_000;

pub(super) struct ProfileEntry {
    pub profile: ValidProfile,
    /// None before the first commit, and for a flyer.
    pub layer: Option<Layer>,
    pub agents: usize,
}

impl ProfileEntry {
    pub fn is_settled(&self) -> bool {
        self.layer.as_ref().is_none_or(Layer::is_settled)
    }
}

#[derive(Default)]
pub(super) struct Level {
    /// None before the first commit.
    pub terrain: Option<Arc<Terrain>>,
    pub overlay: Overlay,
    /// Counts changes to the overlay, so that a bake can tell that it has missed one.
    pub overlay_version: u64,
    pub profiles: Slots<ProfileId, ProfileEntry>,
}

impl Level {
    pub fn committed(&self) -> Result<&Terrain> {
        let message = "the graph has not been committed: add its geometry, then commit it, before any query";
        self.terrain.as_deref().ok_or_else(|| Error::new(ErrorKind::NotCommitted, message))
    }

    /// Makes a profile's layer fit to be viewed, and spends up to `work` on its landmarks.
    pub fn refresh(&mut self, profile: ProfileId, work: usize) -> Result<()> {
        if let Some(layer) = &mut self.profiles.get_mut(profile)?.layer {
            layer.refresh(&self.overlay, work);
        }
        Ok(())
    }

    /// The same for every profile that has agents.
    pub fn refresh_for_step(&mut self) {
        for layer in self
            .profiles
            .values_mut()
            .filter(|entry| entry.agents > 0)
            .filter_map(|entry| entry.layer.as_mut())
        {
            layer.refresh(&self.overlay, LANDMARK_SLICE);
        }
    }

    pub fn view<'a>(&'a self, entry: &'a ProfileEntry, scratch: &'a mut Scratch) -> View<'a> {
        View::new(
            self.terrain.as_deref(),
            &self.overlay,
            &entry.profile.physique,
            entry.layer.as_ref(),
            scratch,
        )
    }

    /// Tells every layer of a change to the overlay.
    pub fn overlay_changed(&mut self, tell: impl FnMut(&mut Layer)) {
        self.overlay_version += 1;
        self.profiles.values_mut().filter_map(|entry| entry.layer.as_mut()).for_each(tell);
    }
}
