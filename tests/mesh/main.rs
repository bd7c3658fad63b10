//! Navigation meshes through the Rust API, with the built-in mover.

mod bakes;
mod crowds;
mod detours;
mod edits;
mod errors;
mod flat;
mod leaps;
mod links;
mod moves;
mod optimum;
mod passing;
mod prices;
mod queries;
mod solids;
mod support;
mod tactics;
