//! A profile's layer, in whichever space a graph has.

use super::saved_bake::SavedBake;
use super::shape::Terrain;
use crate::base::error::Result;
use crate::base::progress::Baking;
use crate::geometry::frame::GraphKind;
use crate::geometry::{Bounds, Interval, Rect};
use crate::space::{Edit, ValidProfile};
use crate::{air, mesh, side};

/// A clone shares everything, and can be edited without the original noticing.
#[derive(Clone)]
pub(crate) enum Layer {
    Side(Box<side::Layer>),
    Mesh(Box<mesh::Layer>),
    Air(Box<air::Layer>),
}

impl Layer {
    /// It has no geometry yet.
    pub(super) fn new(kind: GraphKind, profile: &ValidProfile, snap: f64) -> Self {
        match kind {
            GraphKind::Side if profile.params.avoids_solids => {
                Self::Air(Box::new(air::Layer::new(profile, snap)))
            }
            GraphKind::Side => Self::Side(Box::new(side::Layer::new(profile, snap))),
            _ => Self::Mesh(Box::new(mesh::Layer::new(profile, snap, kind == GraphKind::TopDown))),
        }
    }

    /// Catches up with a terrain that differs from its own only inside the boxes of `changed`, and then applies
    /// some edits. It bakes what neither `peers`, which have caught up, nor `saved` can supply. Gives boxes round
    /// the ways that may have changed.
    pub(super) fn bake(
        &mut self,
        (terrain, changed): (&Terrain, &[Rect]),
        edits: &[Edit],
        peers: &[&Self],
        saved: &[SavedBake],
        baking: &Baking,
    ) -> Result<Vec<Bounds>> {
        Ok(match (self, terrain) {
            (Self::Side(layer), Terrain::Side(terrain)) => {
                let (peers, saved) =
                    (peers.iter().filter_map(|it| it.side()), saved.iter().filter_map(SavedBake::side));
                let areas = layer.bake(
                    (terrain, changed),
                    edits,
                    &Vec::from_iter(peers),
                    &Vec::from_iter(saved),
                    baking,
                )?;
                areas.into_iter().map(Bounds::from).collect()
            }
            (Self::Mesh(layer), Terrain::Mesh(terrain)) => {
                let (peers, saved) =
                    (peers.iter().filter_map(|it| it.mesh()), saved.iter().filter_map(SavedBake::mesh));
                let areas = layer.bake(
                    (terrain, changed),
                    edits,
                    &Vec::from_iter(peers),
                    &Vec::from_iter(saved),
                    baking,
                )?;
                areas.into_iter().map(|area| Bounds::over(area, Interval::new(f64::MIN, f64::MAX))).collect()
            }
            (Self::Air(layer), Terrain::Side(terrain)) => {
                layer.bake((terrain, changed), edits, baking)?.into_iter().map(Bounds::from).collect()
            }
            _ => unreachable!("a graph has only one space"),
        })
    }

    /// Gives a box round the tiles that the edits have changed, if there are any. `peers` have had them already.
    pub(super) fn edit(&mut self, edits: &[Edit], peers: &[&Self]) -> Option<Rect> {
        match self {
            Self::Side(layer) => layer.edit(edits, &Vec::from_iter(peers.iter().filter_map(|it| it.side()))),
            Self::Mesh(layer) => layer.edit(edits, &Vec::from_iter(peers.iter().filter_map(|it| it.mesh()))),
            Self::Air(layer) => layer.edit(edits),
        }
    }

    pub(super) fn side(&self) -> Option<&side::Layer> {
        if let Self::Side(layer) = self { Some(layer) } else { None }
    }

    pub(super) fn mesh(&self) -> Option<&mesh::Layer> {
        if let Self::Mesh(layer) = self { Some(layer) } else { None }
    }
}
