//! A saved bake, in whichever space a graph has. A bake takes from it what no other geometry comes near.

use std::ops::Range;
use std::sync::Arc;

use super::layer::{Layer, either};
use crate::base::bytes::{Reader, Writer};
use crate::base::error::Result;
use crate::geometry::frame::GraphKind;
use crate::space::BodyParams;
use crate::{mesh, side};

#[derive(Clone)]
pub(crate) enum Stock {
    Side(Arc<side::Stock>),
    Mesh(Arc<mesh::Stock>),
}

/// A stock, and the shapes that it was baked from.
pub(crate) type Offer = (Stock, Range<usize>);

impl Stock {
    pub(crate) fn version(kind: GraphKind) -> u32 {
        if kind == GraphKind::Side { side::BAKE_VERSION } else { mesh::BAKE_VERSION }
    }

    pub(crate) fn serves(&self, params: &BodyParams) -> bool {
        either!(Self, self, stock => stock.serves(params))
    }

    /// Whether the stock of one of the `earlier` layers serves this one too.
    pub(crate) fn is_shared(layer: &Layer, earlier: &[&Layer]) -> bool {
        earlier.iter().any(|other| match (layer, other) {
            (Layer::Side(layer), Layer::Side(other)) => layer.shares_stock_with(other),
            (Layer::Mesh(layer), Layer::Mesh(other)) => layer.shares_stock_with(other),
            _ => false,
        })
    }

    pub(crate) fn write(out: &mut Writer, layer: &Layer, earlier: &[&Layer]) {
        match layer {
            Layer::Side(layer) => layer.write_stock(out),
            Layer::Mesh(layer) => layer.write_stock(earlier.iter().filter_map(|other| other.mesh()), out),
        }
    }

    pub(crate) fn read(
        input: &mut Reader,
        kind: GraphKind,
        params: &BodyParams,
        earlier: &[Self],
    ) -> Result<Self> {
        if kind == GraphKind::Side {
            return Ok(Self::Side(side::Stock::read(input, params)?.into()));
        }
        let meshes = earlier.iter().filter_map(|it| if let Self::Mesh(it) = it { Some(&**it) } else { None });
        let earlier: Vec<_> = meshes.collect();
        Ok(Self::Mesh(mesh::Stock::read(input, params, kind == GraphKind::TopDown, &earlier)?.into()))
    }
}
