//! The navigation-mesh space, for 3D and top-down games.
//!
//! A mesh covers where the middle of a body's feet can be. Geometry ([`Shape`]) is committed to a
//! [`Terrain`], which is baked, a tile at a time, into the convex cells of a `Base`. For each profile a
//! [`Layer`] cuts the cells that obstacles and areas touch into pieces, and adds links, to make the tiles of a
//! network. A [`View`] answers questions on a layer.

mod bake;
mod base;
mod footprint;
mod layer;
mod links;
mod network;
mod outlines;
mod polygon;
mod saved;
mod shape;
mod terrain;
mod view;

pub(crate) use footprint::Footprint;
pub(crate) use layer::Layer;
pub(crate) use network::feet_in;
pub(crate) use saved::{BAKE_VERSION, SavedBake};
pub(crate) use shape::{Outline, Shape, Soup};
pub(crate) use terrain::Terrain;
pub(crate) use view::{Found, Scratch, View};
