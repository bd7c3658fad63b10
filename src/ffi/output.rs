//! Places for results. An export checks them before it calls the safe API and writes them after, so a
//! failed call has changed nothing. The constructors need the pointer to be null, or valid for writes of
//! the capacity and size passed with it until the export returns.

use std::ptr;

use super::failure::{Failure, Result};
use super::input::{not_null, struct_size};
use super::{SurefootBool, SurefootStatus};

/// Room for one result.
pub(super) struct Out<T> {
    place: *mut T,
    size: usize,
}

impl<T: Copy> Out<T> {
    /// For a value that never grows.
    pub unsafe fn new(name: &str, place: *mut T) -> Result<Self> {
        not_null(name, place)?;
        Ok(Self { place, size: size_of::<T>() })
    }

    /// For a value that never grows, and that the caller may do without.
    pub unsafe fn optional(place: *mut T) -> Option<Self> {
        (!place.is_null()).then_some(Self { place, size: size_of::<T>() })
    }

    /// For a struct of which the caller knows `size` bytes.
    pub unsafe fn sized(name: &str, place: *mut T, size: u32) -> Result<Self> {
        not_null(name, place)?;
        Ok(Self { place, size: struct_size(name, size)? })
    }

    /// Writes the fields that the caller has room for, and zeroes those that only the caller knows.
    /// It cannot fail: the result is there to end an export with.
    #[inline]
    pub fn write(&self, value: impl Into<T>) -> Result {
        if self.size == size_of::<T>() {
            unsafe { self.place.write_unaligned(value.into()) };
            return Ok(());
        }
        let (value, known) = (value.into(), self.size.min(size_of::<T>()));
        let place = self.place.cast::<u8>();
        unsafe {
            ptr::copy_nonoverlapping((&raw const value).cast::<u8>(), place, known);
            place.add(known).write_bytes(0, self.size - known);
        }
        Ok(())
    }
}

/// Fills an option struct, of which the caller knows `size` bytes.
pub(super) unsafe fn defaults<T: Copy>(options: *mut T, size: u32, defaults: impl Into<T>) -> Result {
    unsafe {
        Out::sized("options", options, size)?.write(defaults)?;
        Out::new("options", options.cast::<u32>())?.write(size)
    }
}

/// Copies as many whole characters as fit before a closing zero byte. A null buffer takes none.
pub(super) unsafe fn text(buffer: *mut u8, capacity: u32, text: &str) {
    if buffer.is_null() || capacity == 0 {
        return;
    }
    let length = text.floor_char_boundary(capacity as usize - 1);
    unsafe {
        ptr::copy_nonoverlapping(text.as_ptr(), buffer, length);
        buffer.add(length).write(0);
    }
}

/// Room for a result that there may not be.
pub(super) struct OutOption<T> {
    value: Out<T>,
    found: Out<SurefootBool>,
}

impl<T: Copy> OutOption<T> {
    pub unsafe fn new(name: &str, value: *mut T, found: *mut SurefootBool) -> Result<Self> {
        unsafe { Ok(Self { value: Out::new(name, value)?, found: Out::new("found", found)? }) }
    }

    /// For a struct of which the caller knows `size` bytes.
    pub unsafe fn sized(name: &str, value: *mut T, size: u32, found: *mut SurefootBool) -> Result<Self> {
        unsafe { Ok(Self { value: Out::sized(name, value, size)?, found: Out::new("found", found)? }) }
    }

    pub fn write(&self, value: Option<impl Into<T>>) -> Result {
        self.found.write(value.is_some())?;
        value.map_or(Ok(()), |value| self.value.write(value))
    }
}

/// Room for an array of results.
pub(super) struct OutArray<T> {
    name: &'static str,
    first: *mut T,
    capacity: usize,
    stride: usize,
}

impl<T: Copy> OutArray<T> {
    /// For elements that never grow.
    pub unsafe fn new(name: &'static str, first: *mut T, capacity: u32) -> Result<Self> {
        if capacity > 0 {
            not_null(name, first)?;
        }
        Ok(Self { name, first, capacity: capacity as usize, stride: size_of::<T>() })
    }

    /// For structs of which the caller knows `size` bytes.
    pub unsafe fn sized(name: &'static str, first: *mut T, capacity: u32, size: u32) -> Result<Self> {
        let array = unsafe { Self::new(name, first, capacity) }?;
        Ok(Self { stride: struct_size(name, size)?, ..array })
    }

    /// Takes items only while there is room, and gives their count.
    pub fn fill(&self, items: impl IntoIterator<Item: Into<T>>) -> Result<u32> {
        let mut count = 0;
        for item in items.into_iter().take(self.capacity) {
            Out { place: self.first.wrapping_byte_add(count * self.stride), size: self.stride }
                .write(item)?;
            count += 1;
        }
        Ok(count as u32)
    }

    /// Writes all of the items, or none.
    pub fn write(&self, items: impl ExactSizeIterator<Item: Into<T>>) -> Result {
        let Self { name, capacity, .. } = *self;
        if items.len() > capacity {
            let message = format!("{name} has room for {capacity}, but needs room for {}", items.len());
            return Err(Failure::new(SurefootStatus::BufferTooSmall, message));
        }
        if self.stride != size_of::<T>() {
            return self.fill(items).map(drop);
        }
        (0..capacity)
            .zip(items)
            .for_each(|(index, item)| unsafe { self.first.add(index).write_unaligned(item.into()) });
        Ok(())
    }

    /// [`write`](Self::write), telling the count whether or not the items fit.
    pub fn write_counted(&self, items: impl ExactSizeIterator<Item: Into<T>>, count: Out<u32>) -> Result {
        count.write(items.len() as u32)?;
        self.write(items)
    }
}
