//! The part of a graph that agents move on: what was committed, the overlay, and a layer for each profile.

mod layer;
mod source;
mod stock;
mod view;

pub(crate) use layer::{Changes, Layer, Terrain, feet_in};
pub(crate) use source::{Shape, Source};
pub(crate) use stock::Stock;
pub(crate) use view::{Scratch, View, Workspace};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::ids::ProfileId;
use crate::base::slots::Slots;
use crate::geometry::frame::GraphKind;
use crate::space::{BodyParams, Overlay, ProfileOptions, ValidProfile};
use crate::{mesh, side};

/// The landmark work, in nodes, that one step or query does after the graph has changed shape.
pub(crate) const LANDMARK_SLICE: usize = 4_000;

pub(crate) struct ProfileEntry {
    pub profile: ValidProfile,
    /// As the game gave it.
    pub given: Box<ProfileOptions>,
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
pub(crate) struct Level {
    pub kind: GraphKind,
    /// None before the first commit.
    pub terrain: Option<Terrain>,
    pub overlay: Overlay,
    /// Counts changes to the overlay, so that a bake can tell that it has missed one.
    pub overlay_version: u64,
    pub profiles: Slots<ProfileId, ProfileEntry>,
}

impl Level {
    pub fn committed(&self) -> Result<&Terrain> {
        let message = "the graph has not been committed: add its geometry, then commit it, before any query";
        self.terrain.as_ref().ok_or_else(|| Error::new(ErrorKind::NotCommitted, message))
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

    /// The profile must be live, and its layer refreshed.
    #[inline]
    pub fn view<'a>(&'a self, profile: ProfileId, scratch: &'a mut Scratch) -> (View<'a>, &'a BodyParams) {
        let ProfileEntry { profile, layer, .. } = &self.profiles[profile];
        let (side, mesh) = (layer.as_ref().and_then(Layer::side), layer.as_ref().and_then(Layer::mesh));
        let layers = (side, mesh.map(mesh::Access::Shared));
        (view(self.kind, &self.terrain, &self.overlay, &profile.params, layers, scratch), &profile.params)
    }

    /// The same, able to plan under a restriction.
    pub fn agent_view<'a>(
        &'a mut self,
        profile: ProfileId,
        scratch: &'a mut Scratch,
    ) -> (View<'a>, &'a BodyParams) {
        let ProfileEntry { profile, layer, .. } = &mut self.profiles[profile];
        let layers = match layer {
            Some(Layer::Side(layer)) => (Some(&**layer), None),
            Some(Layer::Mesh(layer)) => (None, Some(mesh::Access::Alone(layer))),
            None => (None, None),
        };
        (view(self.kind, &self.terrain, &self.overlay, &profile.params, layers, scratch), &profile.params)
    }

    /// Tells every layer of a change to the overlay.
    pub fn overlay_changed(&mut self, mut tell: impl FnMut(&mut Layer, &Overlay)) {
        self.overlay_version += 1;
        self.profiles
            .values_mut()
            .filter_map(|entry| entry.layer.as_mut())
            .for_each(|layer| tell(layer, &self.overlay));
    }

    /// A link or a platform has come or gone.
    pub fn reshape(&mut self) {
        self.overlay_changed(|layer, _| layer.reshape());
    }
}

#[inline]
fn view<'a>(
    kind: GraphKind,
    terrain: &'a Option<Terrain>,
    overlay: &'a Overlay,
    params: &'a BodyParams,
    layers: (Option<&'a side::Layer>, Option<mesh::Access<'a>>),
    scratch: &'a mut Scratch,
) -> View<'a> {
    if kind == GraphKind::Side {
        let terrain = if let Some(Terrain::Side(terrain)) = terrain { Some(&**terrain) } else { None };
        View::Side(side::View::new(terrain, overlay, params, layers.0, &mut scratch.side))
    } else {
        let terrain = if let Some(Terrain::Mesh(terrain)) = terrain { Some(&**terrain) } else { None };
        View::Mesh(mesh::View::new(terrain, overlay, params, layers.1, &mut scratch.mesh))
    }
}
