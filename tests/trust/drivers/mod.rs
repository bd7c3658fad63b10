//! Turns any bytes into calls. The fuzz targets and the seeded tests share these.

pub mod bakes;
pub mod calls;
pub mod dice;
pub mod loader;
pub mod recordings;
pub mod rules;
pub mod snapshots;
