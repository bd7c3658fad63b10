//! What everything else shares: errors, ids, events, limits and seeded random numbers.

pub(crate) mod bytes;
pub(crate) mod check;
pub(crate) mod digest;
pub(crate) mod error;
pub(crate) mod events;
pub(crate) mod ids;
pub mod limits;
pub(crate) mod prefetch;
pub(crate) mod progress;
pub(crate) mod random;
pub(crate) mod recent;
pub(crate) mod seldom;
pub(crate) mod slots;
pub(crate) mod stored;
pub(crate) mod terms;
pub(crate) mod workers;

/// A position or a velocity, in the game's axes and units. Side view ignores depth, and top-down height.
pub type Point = [f32; 3];

/// The type of a hidden field in every option struct. Callers cannot name it, so they must write
/// `..Default::default()`, and the struct can gain fields without breaking them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Growth(());
