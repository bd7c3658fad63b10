//! The side-view figures.

pub mod abilities;
pub mod castle;
pub mod caves;
pub mod instructions;
pub mod paths;
mod peer;
