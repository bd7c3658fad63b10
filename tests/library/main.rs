//! The library through its Rust API, with the built-in mover for a body.

mod abilities;
mod blocks;
mod bodies;
mod brains;
mod chaos;
mod chases;
mod edits;
mod errors;
mod flyers;
mod frames;
mod hazards;
mod hosts;
mod links;
mod moves;
mod oracle;
mod patrols;
mod planner;
mod profiles;
mod queries;
mod spacing;
mod steps;
mod support;
mod tactics;
mod terrain;
