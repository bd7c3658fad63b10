//! The side-view figures.

pub mod castle;
pub mod paths;
mod peer;
