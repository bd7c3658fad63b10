//! The library as a whole.

use super::prelude::*;
use crate::ffi::failure;
use crate::ffi::guard;

/// The `SUREFOOT_ABI_VERSION` that the library was built with. A program needs this to be at least that
/// of its own header.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_abi_version() -> u32 {
    SUREFOOT_ABI_VERSION
}

/// Copies the message of this thread's last failed call: what was wrong, and what to do. It is UTF-8, is
/// cut short if it must be, and ends in a zero byte. A call that works leaves it as it is.
///
/// Returns the capacity that the whole message needs. To learn only that, pass a null buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_error_message(buffer: *mut libc::c_char, capacity: u32) -> u32 {
    let message = failure::last_message();
    unsafe { output::text(buffer.cast(), capacity, &message) };
    message.len() as u32 + 1
}

/// Counts the planners and graphs in the process and the objects in them, for finding leaks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_live_object_count(count: *mut u64) -> SurefootStatus {
    guard(|| unsafe { Out::new("count", count)?.write(guard::live_objects()) })
}

/// Destroys every graph and planner, for a host that never unloads the library. All handles go stale,
/// and the library can be used again.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_shutdown() -> SurefootStatus {
    guard(|| {
        guard::destroy_all();
        Ok(())
    })
}
