//! The side-view figures.

pub mod abilities;
pub mod castle;
pub mod caves;
pub mod chase;
pub mod paths;
mod peer;
