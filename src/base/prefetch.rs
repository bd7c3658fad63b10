//! Asks for memory before it is read.
//!
//! On a large level a query mostly waits for the cache, and each thing that it reads says where the next is. If it
//! asks for the next thing of many such chains before it reads any, it waits only once for all of them.

use std::sync::Arc;

/// The bytes of a cache line.
const LINE: usize = 64;
/// Past so many bytes of one list, the processor's own guess is as good.
const MOST_BYTES: usize = 32 * LINE;

/// The start of an item, which need not exist.
#[inline(always)]
pub(crate) fn item<T>(items: &[T], index: usize) {
    line(items.as_ptr().wrapping_add(index).cast());
}

/// The first few lines of a list, from an item on. They need not exist.
#[inline(always)]
pub(crate) fn start<T>(items: &[T], index: usize) {
    (0..3).for_each(|count| line(items.as_ptr().wrapping_add(index).cast::<u8>().wrapping_add(count * LINE)));
}

/// The whole of a value or a list.
#[inline(always)]
pub(crate) fn all<T: ?Sized>(value: &T) {
    let (start, bytes) = (std::ptr::from_ref(value).cast::<u8>(), size_of_val(value).min(MOST_BYTES));
    (0..bytes.div_ceil(LINE)).for_each(|count| line(start.wrapping_add(count * LINE)));
    line(start.wrapping_add(bytes.saturating_sub(1)));
}

/// The same for a shared value that is about to be cloned. Its counts lie just before it.
#[inline(always)]
pub(crate) fn with_counts<T>(value: &Arc<T>) {
    line(Arc::as_ptr(value).cast::<u8>().wrapping_sub(2 * size_of::<usize>()));
    all(&**value);
}

#[inline(always)]
fn line(address: *const u8) {
    const INTO_EVERY_CACHE: i32 = 0;
    branches::prefetch_read_data::<u8, INTO_EVERY_CACHE>(address);
}
