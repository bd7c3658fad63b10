//! The side-view space.
//!
//! Everything here is in terms of where the middle of a body's feet can be. Geometry ([`Shape`]) is
//! committed to a [`Terrain`]. For each body a `Bake` holds the spans that it can walk and the
//! links that it can cross. For each profile a [`Layer`] joins those to what the game changes at run
//! time (the overlay) in a network that can be searched. A [`View`] answers questions on a layer.

mod bake;
mod batches;
mod body;
mod floors;
mod ladders;
mod layer;
mod links;
mod network;
mod outline;
mod pieces;
mod platforms;
mod rehearsal;
mod shape;
mod span;
mod stand;
mod terrain;
mod tiled_floors;
mod view;

pub(crate) use bake::{BAKE_VERSION, SavedBake};
pub(crate) use body::feet_in;
pub(crate) use layer::Layer;
pub(crate) use shape::Shape;
pub(crate) use terrain::Terrain;
pub(crate) use view::{Scratch, View};
