//! What the program prints.

mod account;
mod events;
mod geometry;
mod json;

pub use self::account::write_account;
pub(crate) use self::events::{Tone, describe, outcome_text};
pub use self::geometry::write_geometry;
pub use self::json::write_json;
