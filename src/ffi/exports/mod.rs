//! The exported functions. Each checks its arguments, calls the safe API and writes the result.

// In the order of the header, which the blank lines keep rustfmt from sorting.
mod library;

mod graph;

mod geometry;

mod mesh_geometry;

mod recordings;
mod saved;
mod snapshots;

mod profile;

mod objects;

mod queries;

mod mesh_queries;

mod agent;

mod locomotion;

mod tactics;

mod brain;

mod planner;

mod planner_queries;

pub use agent::*;
pub use brain::*;
pub use geometry::*;
pub use graph::*;
pub use library::*;
pub use locomotion::*;
pub use mesh_geometry::*;
pub use mesh_queries::*;
pub use objects::*;
pub use planner::*;
pub use planner_queries::*;
pub use profile::*;
pub use queries::*;
pub use recordings::*;
pub use saved::*;
pub use snapshots::*;
pub use tactics::*;

mod prelude {
    pub(super) use crate::ffi::failure::Result;
    pub(super) use crate::ffi::guard::{guard, with_graph, with_planner};
    pub(super) use crate::ffi::input::{self, limit};
    pub(super) use crate::ffi::output::{self, Out, OutArray, OutOption};
    pub(super) use crate::ffi::scratch::{Scratch, with_scratch};
    pub(super) use crate::ffi::types::*;
}
