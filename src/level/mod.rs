//! The part of a graph that agents move on: what was committed, the overlay, and a layer for each profile.
//!
//! Only [`Level::edit`] and [`Level::publish`] change a layer, and both say what has changed. All else reads.

mod edit;
mod layer;
mod rebake;
mod restore;
mod saved_bake;
mod shape;
mod source;
mod tile_grid;
mod view;

pub(crate) use layer::Layer;
pub(crate) use rebake::Rebake;
pub(crate) use saved_bake::SavedBake;
pub(crate) use shape::{Form, Shape, Terrain};
pub(crate) use source::{Group, Pending, Source};
pub(crate) use tile_grid::TileGrid;
pub use tile_grid::TileKind;
pub(crate) use view::{Scratch, View, Workspace};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::ids::ProfileId;
use crate::base::slots::Slots;
use crate::geometry::frame::GraphKind;
use crate::space::{BodyParams, Edit, Overlay, ProfileOptions, ValidProfile};
use crate::{air, mesh, side};

/// Does the same to any kind of layer or view.
macro_rules! either {
    ($kind:ident, $value:expr, $inner:ident => $work:expr) => {
        match $value {
            $kind::Side($inner) => $work,
            $kind::Mesh($inner) => $work,
            $kind::Air($inner) => $work,
        }
    };
}
use either;

pub(crate) struct ProfileEntry {
    pub profile: ValidProfile,
    /// As the game gave it.
    pub given: Box<ProfileOptions>,
    /// None before the first commit, and for a flyer that goes straight.
    pub layer: Option<Layer>,
    pub agents: usize,
}

pub(crate) struct Level {
    pub kind: GraphKind,
    /// How many metres a point may be from the floor that it stands for.
    snap: f64,
    /// None before the first commit.
    pub terrain: Option<Terrain>,
    /// A hash of the committed shapes, in any order.
    pub fingerprint: u64,
    pub overlay: Overlay,
    pub profiles: Slots<ProfileId, ProfileEntry>,
    /// While a bake runs, the edits that it has yet to catch up with.
    missed_edits: Option<Vec<Edit>>,
}

impl Level {
    pub fn new(kind: GraphKind, snap: f64) -> Self {
        Self {
            kind,
            snap,
            terrain: None,
            fingerprint: 0,
            overlay: Overlay::new(kind),
            profiles: Slots::new(),
            missed_edits: None,
        }
    }

    pub fn committed(&self) -> Result<&Terrain> {
        let message = "the graph has not been committed: add its geometry, then commit it, before any query";
        self.terrain.as_ref().ok_or_else(|| Error::new(ErrorKind::NotCommitted, message))
    }

    /// The profile must be live.
    #[inline]
    pub fn view<'a>(&'a self, profile: ProfileId, scratch: &'a mut Scratch) -> (View<'a>, &'a BodyParams) {
        let ProfileEntry { profile: ValidProfile { params, .. }, layer, .. } = &self.profiles[profile];
        let (layer, overlay) = (layer.as_ref(), &self.overlay);
        let view = if self.kind == GraphKind::Side {
            let terrain = if let Some(Terrain::Side(terrain)) = &self.terrain { Some(terrain) } else { None };
            let side =
                side::View::new(terrain, overlay, params, layer.and_then(Layer::side), &mut scratch.side);
            match layer {
                Some(Layer::Air(layer)) => View::Air(air::View::new(side, overlay, layer, &mut scratch.air)),
                _ => View::Side(side),
            }
        } else {
            let terrain = if let Some(Terrain::Mesh(terrain)) = &self.terrain { Some(terrain) } else { None };
            View::Mesh(mesh::View::new(
                terrain,
                overlay,
                params,
                layer.and_then(Layer::mesh),
                &mut scratch.mesh,
            ))
        };
        (view, params)
    }

    /// Checks the invariants of every layer, and gives the first fault found.
    pub fn validate(&self) -> std::result::Result<(), String> {
        let mut layers = self.profiles.iter().filter_map(|(_, entry)| entry.layer.as_ref());
        layers.try_for_each(|layer| either!(Layer, layer, layer => layer.validate()))
    }
}
