//! The types of the header, and their conversions to and from the safe API.
//!
//! A struct has no implicit padding and embeds none that can grow. New fields go at its end, and zero
//! in one must mean what the library did before it. An enum comes in as an integer, and goes out as itself.

mod agent_options;
mod basics;
mod choices;
mod event;
mod exchange;
mod graph_options;
mod handling_options;
mod mesh_reports;
mod mirror;
mod object;
mod object_options;
mod planner;
mod profile_options;
mod recording_options;
mod reports;
mod status;
mod tactics;
mod terms;
mod volume_options;

pub use agent_options::*;
pub use basics::*;
pub use choices::*;
pub use event::*;
pub(super) use exchange::ReturnedCommand;
pub use exchange::*;
pub use graph_options::*;
pub use handling_options::*;
pub use mesh_reports::*;
pub(super) use mirror::Decode;
pub use object::*;
pub use object_options::*;
pub use planner::*;
pub use profile_options::*;
pub use recording_options::*;
pub use reports::*;
pub use status::*;
pub use tactics::*;
pub use terms::*;
pub use volume_options::*;
