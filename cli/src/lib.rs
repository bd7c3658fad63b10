//! The inside of the `surefoot` program: it reads scenarios and levels, plays them, checks them and draws
//! them. It is a library only for this repository's tests and benchmark, and may change in any release.
//!
//! ```
//! use surefoot_cli::play::{Detail, play};
//! use surefoot_cli::scenario::Scenario;
//!
//! let text = r#"
//!     seconds = 3
//!     solids = [{ min = [0, -1], max = [10, 0] }]
//!     agents = [{ name = "guard", at = [1, 0] }]
//!     orders = [{ time = 0, agent = "guard", move_to = [8, 0] }]
//! "#;
//! let scenario = Scenario::parse(text, "walk.toml".as_ref())?;
//! let recording = play(&scenario, Detail::Traces)?;
//! assert_eq!(recording.agents[0].status.last_outcome, Some(surefoot::Outcome::Arrived));
//! # anyhow::Ok(())
//! ```

#![doc(hidden)]

mod bake;
pub mod check;
pub mod commands;
mod files;
pub mod grid;
mod lens;
mod level;
pub mod page;
mod physics;
mod plan;
pub mod play;
mod progress;
pub mod replay;
pub mod report;
pub mod scenario;
pub mod shapes;
pub mod space;
mod stage;
pub mod terrain;
pub mod volume;
mod words;
