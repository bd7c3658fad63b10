//! Buffers that each thread keeps, so that a warm query or a steady step allocates nothing.

use std::cell::Cell;

use crate::{Body, Command, Path};

#[derive(Default)]
pub(super) struct Scratch {
    pub path: Path,
    pub bodies: Vec<Body>,
    pub commands: Vec<Command>,
    pub bytes: Vec<u8>,
}

thread_local! {
    static SCRATCH: Cell<Scratch> = Cell::default();
}

/// Lends this thread's buffers, or new ones if the thread is ending and has lost them.
pub(super) fn with_scratch<R>(work: impl FnOnce(&mut Scratch) -> R) -> R {
    let mut scratch = SCRATCH.try_with(Cell::take).unwrap_or_default();
    let result = work(&mut scratch);
    let _ = SCRATCH.try_with(|kept| kept.set(scratch));
    result
}
