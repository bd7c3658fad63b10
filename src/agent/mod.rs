//! Carries out one move at a time, on any space. Only this module produces a velocity.
//!
//! An [`Agent`] is its settings, its state and its caches. The state is made of parts that know nothing of the
//! agent or of each other's fields: the [`body`], the [move](moves), the [`link`] that is being crossed,
//! the [`progress`] checks, the [`crowd`] and the [`output`]. [`orders`], [`observe`],
//! [`planning`] and [`command`] pass results from one part to the next, and [`judge`] alone says whether a move has ended.

mod body;
mod command;
mod context;
mod crowd;
mod edits;
mod follow;
mod judge;
mod link;
mod motor;
mod mover;
mod moves;
mod observe;
mod orders;
mod output;
mod planning;
mod progress;
pub(crate) mod rules;
mod settings;
mod spacing;
mod state;
mod steering;

pub(crate) use context::{Context, Sensed};
pub(crate) use crowd::Seat;
pub(crate) use motor::drive;
pub(crate) use mover::Mover;
pub(crate) use moves::{MoveKind, Request};
pub use orders::StopKind;
pub(crate) use planning::Planning;
pub use settings::HandlingOptions;
pub(crate) use settings::Settings;
pub(crate) use state::Agent;
pub(crate) use steering::{Act, Steering};
