//! The program's tests, in one binary because each would have to link a physics engine.

mod barriers;
mod checks;
mod command_line;
mod edits;
mod errors;
mod examples;
mod fuzz_seeds;
mod grids;
mod ldtk;
mod locomotion;
mod manual;
mod mesh_tools;
mod meshes;
mod models;
mod obstruction;
mod orders;
mod outputs;
mod plans;
mod saved;
mod shared;
mod support;
mod terrain;
mod text;
mod tiled;
mod tiled_classes;
mod top_down;
