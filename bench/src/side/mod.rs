//! The side-view figures.

pub mod castle;
pub mod caves;
pub mod paths;
mod peer;
