//! Reads what a caller passes by pointer. The functions here need the pointer to be null, or valid for
//! the count and size passed with it.

use std::ffi::CStr;
use std::{ptr, slice};

use libc::c_char;

use super::failure::{Failure, Result};
use super::{SUREFOOT_MAX_STRUCT_SIZE, SurefootVec3};
use crate::Point;
use crate::base::check;

/// A limit on a count, and its name in the header.
pub(super) type Limit = (usize, &'static str);

/// The [`Limit`] of this name.
macro_rules! limit {
    ($name:ident) => {
        ($crate::limits::$name, concat!("SUREFOOT_", stringify!($name)))
    };
}
pub(super) use limit;

/// A struct that comes in from C, and may gain fields.
///
/// # Safety
///
/// Every bit pattern must be a valid value: it holds only integers and floats.
pub(super) unsafe trait Incoming: Copy {
    /// Its form in the safe API.
    type Native;

    fn to_native(self) -> Result<Self::Native>;
}

pub(super) fn not_null<T>(name: &str, pointer: *const T) -> Result {
    if pointer.is_null() {
        Err(Failure::argument(format!("{name} must not be a null pointer")))
    } else {
        Ok(())
    }
}

/// Checks a field that stands in for padding, so that it can be given a meaning later.
pub(super) fn reserved(value: u32) -> Result {
    match value {
        0 => Ok(()),
        _ => Err(Failure::argument(format!("the reserved field must be zero, but is {value}"))),
    }
}

/// Checks the caller's `sizeof` a struct. The bound keeps an uninitialised size from being believed.
pub(super) fn struct_size(name: &str, size: u32) -> Result<usize> {
    if (4..=SUREFOOT_MAX_STRUCT_SIZE).contains(&size) && size.is_multiple_of(4) {
        return Ok(size as usize);
    }
    Err(Failure::argument(format!(
        "the struct size given for {name} is {size}, but must be a multiple of 4 from 4 to \
         {SUREFOOT_MAX_STRUCT_SIZE}: pass its sizeof, and fill options with their _default function"
    )))
}

/// UTF-8 that ends in a zero byte.
pub(super) unsafe fn text<'a>(name: &str, first: *const c_char) -> Result<&'a str> {
    not_null(name, first)?;
    unsafe { CStr::from_ptr(first) }.to_str().map_err(|error| {
        Failure::argument(format!("{name} must be UTF-8, but byte {} is not", error.valid_up_to() + 1))
    })
}

/// An array of elements that never grow.
pub(super) unsafe fn array<'a, T>(name: &str, first: *const T, count: u32, limit: Limit) -> Result<&'a [T]> {
    check::within_limit(name, count as usize, limit.0, limit.1)?;
    if count == 0 {
        return Ok(&[]);
    }
    not_null(name, first)?;
    if !first.is_aligned() {
        return Err(Failure::argument(format!("{name} must be aligned to {} bytes", align_of::<T>())));
    }
    Ok(unsafe { slice::from_raw_parts(first, count as usize) })
}

pub(super) unsafe fn points<'a>(
    name: &str,
    first: *const SurefootVec3,
    count: u32,
    limit: Limit,
) -> Result<&'a [Point]> {
    unsafe { array(name, first.cast::<Point>(), count, limit) }
}

/// Cuts `corners` into rings of these sizes. With no sizes they are one ring.
pub(super) fn rings<'a>(mut corners: &'a [Point], sizes: &[u32]) -> Result<Vec<&'a [Point]>> {
    if sizes.is_empty() {
        return Ok(vec![corners]);
    }
    let (sum, count) = (sizes.iter().map(|&size| u64::from(size)).sum::<u64>(), corners.len() as u64);
    if sum != count {
        return Err(Failure::argument(format!("ring_sizes add up to {sum}, but there are {count} corners")));
    }
    Ok(sizes.iter().filter_map(|&size| corners.split_off(..size as usize)).collect())
}

/// An option struct, which starts with its size. The fields that it lacks are taken from `defaults`.
pub(super) unsafe fn options<T: Incoming + From<T::Native>>(
    options: *const T,
    defaults: T::Native,
) -> Result<T::Native> {
    not_null("options", options)?;
    unsafe { sized("options", options, options.cast::<u32>().read_unaligned(), defaults.into()) }
}

/// A struct of `size` bytes. The fields that it lacks are taken from `defaults`.
pub(super) unsafe fn sized<T: Incoming>(
    name: &str,
    source: *const T,
    size: u32,
    defaults: T,
) -> Result<T::Native> {
    not_null(name, source)?;
    let bytes = unsafe { slice::from_raw_parts(source.cast::<u8>(), struct_size(name, size)?) };
    let (known, tail) = bytes.split_at(bytes.len().min(size_of::<T>()));
    if tail.iter().any(|&byte| byte != 0) {
        return Err(Failure::argument(format!(
            "{name} sets fields beyond the {} bytes that this library knows: use a newer library",
            size_of::<T>()
        )));
    }
    let mut value = defaults;
    unsafe { ptr::copy_nonoverlapping(known.as_ptr(), (&raw mut value).cast::<u8>(), known.len()) };
    value.to_native()
}

/// Replaces the contents of `into` with an array of structs of `size` bytes each.
pub(super) unsafe fn structs<T: Incoming + Default>(
    name: &str,
    (first, count, size): (*const T, u32, u32),
    limit: Limit,
    into: &mut Vec<T::Native>,
) -> Result {
    check::within_limit(name, count as usize, limit.0, limit.1)?;
    let stride = struct_size(name, size)?;
    into.clear();
    let places = (0..count as usize).map(|index| first.wrapping_byte_add(index * stride));
    if stride != size_of::<T>() || first.is_null() {
        for place in places {
            into.push(unsafe { sized(name, place, size, T::default()) }?);
        }
        return Ok(());
    }
    // Nearly every caller has this library's own size. Checking all and then copying all is far quicker.
    let items = places.map(|place| unsafe { place.read_unaligned() }.to_native());
    items.clone().try_for_each(|item| item.map(drop))?;
    into.extend(items.map(|item| item.ok().expect("it was checked")));
    Ok(())
}
