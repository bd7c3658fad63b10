//! Navigation meshes through the Rust API, with the built-in mover.

mod bakes;
mod crowds;
mod detours;
mod edits;
mod errors;
mod flat;
mod links;
mod moves;
mod optimum;
mod queries;
mod support;
