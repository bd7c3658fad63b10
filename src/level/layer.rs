//! A terrain, and a profile's layer on it, in whichever space a graph has.

use std::sync::Arc;

use super::source::{Shape, Source};
use super::stock::Stock;
use crate::base::bytes::Writer;
use crate::base::error::Result;
use crate::base::ids::LinkId;
use crate::base::progress::Baking;
use crate::geometry::frame::GraphKind;
use crate::geometry::{Bounds, BoxTree, Rect};
use crate::space::{BodyParams, Overlay, ValidProfile, Zone, ZoneId};
use crate::{mesh, side};

/// Agents are told of at most this many changed boxes, or else of one round them all.
const MOST_CHANGES: usize = 64;
/// In side view, a change this many metres from a route may have taken away its floor.
const CHANGE_MARGIN: f64 = 0.05;

#[derive(Clone)]
pub(crate) enum Terrain {
    Side(Arc<side::Terrain>),
    Mesh(Arc<mesh::Terrain>),
}

impl Terrain {
    pub fn new(kind: GraphKind, source: &Source) -> Self {
        let sides = source
            .shapes()
            .filter_map(|shape| if let Shape::Side(shape) = shape { Some(shape) } else { None });
        let meshes = source
            .shapes()
            .filter_map(|shape| if let Shape::Mesh(shape) = shape { Some(shape.clone()) } else { None });
        if kind == GraphKind::Side {
            let mut terrain = side::Terrain::new(sides);
            for (stock, shapes) in source.offers() {
                if let Stock::Side(stock) = stock {
                    terrain.offer(stock, shapes);
                }
            }
            return Self::Side(Arc::new(terrain));
        }
        let mut terrain = mesh::Terrain::new(meshes.collect(), kind == GraphKind::TopDown);
        for (stock, shapes) in source.offers() {
            if let Stock::Mesh(stock) = stock {
                terrain.offer(stock, shapes);
            }
        }
        Self::Mesh(Arc::new(terrain))
    }
}

/// The shapes that were added and removed between two terrains.
pub(crate) struct Changes<'a> {
    pub boxes: &'a [Rect],
    pub tree: BoxTree,
}

pub(crate) enum Layer {
    Side(Box<side::Layer>),
    Mesh(Box<mesh::Layer>),
}

/// Does the same to either kind of layer or view.
macro_rules! either {
    ($kind:ident, $value:expr, $inner:ident => $work:expr) => {
        match $value {
            $kind::Side($inner) => $work,
            $kind::Mesh($inner) => $work,
        }
    };
}
pub(crate) use either;

impl Layer {
    /// Bakes what neither `old`, the profile's layer before some changes, nor `peers`, the layers of other
    /// profiles on this terrain, can supply. Also gives the boxes in which routes may have been cut.
    pub fn bake<'a>(
        terrain: &Terrain,
        profile: &ValidProfile,
        snap: f64,
        old: Option<(&Self, &Changes)>,
        peers: impl Iterator<Item = &'a Self> + Clone,
        baking: &Baking,
    ) -> Result<(Self, Vec<Bounds>)> {
        let (layer, cut) = match terrain {
            Terrain::Side(terrain) => {
                let zone =
                    |rect: &Rect| Zone { volume: Bounds::from(rect.grow(CHANGE_MARGIN)).into(), area: None };
                let cut = old
                    .iter()
                    .flat_map(|(_, changes)| changes.boxes)
                    .map(|rect| side::feet_in(&zone(rect), &profile.params))
                    .collect();
                let old = old.and_then(|(old, changes)| Some((old.side()?, &changes.tree)));
                (
                    Self::Side(Box::new(side::Layer::bake(
                        terrain,
                        profile,
                        snap,
                        old,
                        peers.filter_map(Self::side),
                        baking,
                    )?)),
                    cut,
                )
            }
            Terrain::Mesh(terrain) => {
                let old = old.and_then(|(old, changes)| Some((old.mesh()?, &changes.tree)));
                let (layer, cut) =
                    mesh::Layer::bake(terrain, profile, snap, old, peers.filter_map(Self::mesh), baking)?;
                (Self::Mesh(Box::new(layer)), cut)
            }
        };
        let all = cut.iter().copied().fold(Bounds::EMPTY, Bounds::hull);
        Ok((layer, if cut.len() > MOST_CHANGES { vec![all] } else { cut }))
    }

    pub fn side(&self) -> Option<&side::Layer> {
        if let Self::Side(layer) = self { Some(layer) } else { None }
    }

    pub fn mesh(&self) -> Option<&mesh::Layer> {
        if let Self::Mesh(layer) = self { Some(layer) } else { None }
    }

    /// A layer with this one's bake, but as yet no network.
    pub fn outline(&self) -> Self {
        match self {
            Self::Side(layer) => Self::Side(Box::new(layer.outline())),
            Self::Mesh(layer) => Self::Mesh(Box::new(layer.outline())),
        }
    }

    /// A link or a platform has come or gone.
    pub fn reshape(&mut self) {
        either!(Self, self, layer => layer.reshape());
    }

    pub fn zone_changed(&mut self, id: ZoneId, old: Option<&Zone>, new: Option<&Zone>) {
        match self {
            Self::Side(layer) => layer.zone_changed(id, old, new),
            Self::Mesh(layer) => layer.zone_changed(old, new),
        }
    }

    pub fn link_changed(&mut self, id: LinkId, overlay: &Overlay) {
        match self {
            Self::Side(layer) => layer.link_changed(id, &overlay.links[id]),
            Self::Mesh(layer) => layer.link_changed(overlay),
        }
    }

    /// Builds the network, with whatever fits it of some saved search tables. It still needs a refresh.
    pub fn build(&mut self, overlay: &Overlay, tables: &[u8]) {
        either!(Self, self, layer => layer.build(overlay, tables));
    }

    /// Writes the search tables that a fresh bake would have. This layer's own depend on its history.
    pub fn write_tables(&self, overlay: &Overlay, out: &mut Writer) {
        let mut fresh = self.outline();
        fresh.refresh(overlay, usize::MAX);
        either!(Self, fresh, layer => layer.write_tables(out));
    }

    /// Whether a refresh has nothing to do.
    pub fn is_settled(&self) -> bool {
        either!(Self, self, layer => layer.is_settled())
    }

    /// Makes the layer fit to answer queries, and then spends up to `work` on its landmarks.
    pub fn refresh(&mut self, overlay: &Overlay, work: usize) {
        either!(Self, self, layer => layer.refresh(overlay, work));
    }
}

/// A box round where a body's feet are when the body is in a zone.
pub(crate) fn feet_in(kind: GraphKind, zone: &Zone, params: &BodyParams) -> Bounds {
    if kind == GraphKind::Side { side::feet_in(zone, params) } else { mesh::feet_in(zone, params) }
}
