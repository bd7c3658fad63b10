//! Notices a body that gets nowhere, and remembers where that happened.

mod backstop;
mod blocks;
mod wait;
mod watch;

pub(super) use backstop::Backstop;
pub(super) use blocks::{Blocks, box_ahead};
pub(super) use wait::{Awaited, Wait};
pub(super) use watch::{Reading, Sample, Watch};
