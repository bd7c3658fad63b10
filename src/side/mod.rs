//! The side-view space.
//!
//! Everything here is in terms of where the middle of a body's feet can be. Geometry ([`Source`]) is
//! committed to a [`Terrain`]. For each physique a [`Bake`] holds the spans that it can walk and the
//! links that it can cross. For each profile a [`Layer`] joins those to what the game changes at run
//! time ([`Overlay`]) in a network that can be searched. A [`View`] answers questions on a layer.

mod bake;
mod body;
mod floors;
mod layer;
mod links;
mod network;
mod overlay;
mod pieces;
mod source;
mod span;
mod terrain;
mod tiles;
mod view;

pub(crate) use bake::Bake;
pub(crate) use layer::Layer;
pub(crate) use overlay::{Overlay, PlacedLink, Platform, Zone, ZoneId};
pub(crate) use source::{Shape, Source};
pub(crate) use terrain::Terrain;
pub use tiles::Tile;
pub(crate) use tiles::tile_shapes;
pub(crate) use view::{Scratch, View, line_of_sight};
