//! Checks on the numbers that callers pass in. Each names the value that it refuses.

use super::error::{Error, ErrorKind, Result};
use super::limits::{AREA_KINDS, NOT_WALKABLE};

fn require(holds: bool, name: &str, value: f32, wanted: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::argument(format!("{name} must be {wanted}, but is {value}"))) }
}

pub(crate) fn positive(name: &str, value: f32) -> Result<()> {
    require(value.is_finite() && value > 0.0, name, value, "a finite number above zero")
}

pub(crate) fn not_negative(name: &str, value: f32) -> Result<()> {
    require(value.is_finite() && value >= 0.0, name, value, "a finite number, zero or more")
}

/// For a limit, where infinity means that there is none.
pub(crate) fn at_least(name: &str, value: f32, least: f32) -> Result<()> {
    if value >= least {
        return Ok(());
    }
    require(false, name, value, &format!("{least} or more (infinity for no limit)"))
}

pub(crate) fn between(name: &str, value: f32, least: f32, most: f32) -> Result<()> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    require(false, name, value, &format!("from {least} to {most}"))
}

/// Refuses a count past one of the [limits](super::limits).
pub(crate) fn within_limit(
    what: impl std::fmt::Display,
    count: usize,
    limit: usize,
    limit_name: &str,
) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let message = format!("{count} {what} is past the limit of {limit} ({limit_name})");
    Err(Error::new(ErrorKind::LimitExceeded, message))
}

pub(crate) fn area_kind(kind: u32) -> Result<u8> {
    if (kind as usize) < AREA_KINDS || kind == NOT_WALKABLE.into() {
        return Ok(kind as u8);
    }
    let last = AREA_KINDS - 1;
    Err(Error::argument(format!(
        "an area's kind must be from 0 to {last}, or {NOT_WALKABLE} for not walkable, but is {kind}"
    )))
}

/// For one that has been stored.
pub(crate) fn is_speed(speed: f64) -> bool {
    speed.is_finite() && speed >= 0.0
}
