//! Another Rust static library in the same game.

use std::panic;

/// Returns 1 if it could catch a panic.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_catches() -> u32 {
    panic::catch_unwind(|| panic::resume_unwind(Box::new(()))).is_err().into()
}
