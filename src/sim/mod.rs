//! All agents as plain data, the phases of a step, and the planning queue.

mod avoid;
mod edits;
mod exchange;
mod places;
mod planning;
mod play;
mod profiles;
mod queue;
mod slot;
mod step;
mod workers;
mod world;

pub use exchange::{Action, Body, Command, Drive};
pub(crate) use play::Play;
pub(crate) use slot::{AgentSlot, Extras, Turn};
pub(crate) use workers::StepSet;
pub(crate) use world::{Settings, World};
