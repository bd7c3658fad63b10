//! A saved bake, in whichever space a graph has.

use std::sync::Arc;

use super::layer::Layer;
use crate::base::bytes::{Reader, Writer};
use crate::base::error::Result;
use crate::geometry::frame::GraphKind;
use crate::space::BodyParams;
use crate::{mesh, side};

#[derive(Clone)]
pub(crate) enum SavedBake {
    Side(Arc<side::SavedBake>),
    Mesh(Arc<mesh::SavedBake>),
}

impl SavedBake {
    pub fn version(kind: GraphKind) -> u32 {
        if kind == GraphKind::Side { side::BAKE_VERSION } else { mesh::BAKE_VERSION }
    }

    /// Writes a bake for each layer whose body is unlike those before it. The air is not stored.
    pub fn write_all(layers: &[(BodyParams, Layer)], out: &mut Writer) {
        for (index, (params, layer)) in layers.iter().enumerate() {
            match layer {
                _ if layers[..index].iter().any(|(other, _)| other == params) => {}
                Layer::Air(_) => {}
                Layer::Side(layer) => layer.write_bake(out),
                Layer::Mesh(layer) => {
                    layer.write_bake(layers[..index].iter().filter_map(|(_, it)| it.mesh()), out)
                }
            }
        }
    }

    /// Reads what was written for the layers of these bodies.
    pub fn read_all<'a>(
        input: &mut Reader,
        kind: GraphKind,
        bodies: impl Iterator<Item = &'a BodyParams>,
    ) -> Result<Vec<Self>> {
        let mut all = Vec::<Self>::new();
        for params in bodies {
            let serves = |saved: &Self| match saved {
                Self::Side(saved) => saved.serves(params),
                Self::Mesh(saved) => saved.serves(params),
            };
            if all.iter().any(serves) {
                continue;
            }
            let earlier = Vec::from_iter(all.iter().filter_map(Self::mesh));
            all.push(match kind {
                GraphKind::Side => Self::Side(side::SavedBake::read(input, params)?.into()),
                _ => Self::Mesh(
                    mesh::SavedBake::read(input, params, kind == GraphKind::TopDown, &earlier)?.into(),
                ),
            });
        }
        Ok(all)
    }

    pub(super) fn side(&self) -> Option<&side::SavedBake> {
        if let Self::Side(saved) = self { Some(saved) } else { None }
    }

    pub(super) fn mesh(&self) -> Option<&mesh::SavedBake> {
        if let Self::Mesh(saved) = self { Some(saved) } else { None }
    }
}
