//! The keys that give a shape to an obstacle, an area or a mesh's solid.

use anyhow::Result;
use surefoot::VolumeForm;

use super::space::FROM_ABOVE;
use super::toml::{Table, Value};
use crate::space::Space;
use crate::volume::Volume;

pub const KEYS: &[&str] = &["min", "max", "shape", "yaw"];

pub fn read(table: &Table) -> Result<Volume> {
    table.only_in(FROM_ABOVE, &["shape", "yaw"])?;
    let space = table.whole.space;
    let (min, corner) = (table.need("min")?.point()?, table.need("max")?);
    let max = corner.point()?;
    if !space.flatten(min).cmplt(space.flatten(max)).all() || (space == Space::Mesh && min.y >= max.y) {
        let wanted =
            if space.lies_in_xz() { "past `min` along every axis" } else { "above and right of `min`" };
        return Err(corner.must_be(wanted));
    }
    let form = table.read("shape", |shape| shape.choice(&[VolumeForm::Box, VolumeForm::Cylinder]))?;
    let yaw = table.read("yaw", |yaw| yaw.number_that("a finite number of degrees", f64::is_finite))?;
    Ok(Volume { min, max, form: form.unwrap_or_default(), yaw: (yaw.unwrap_or(0.0) % 360.0) as f32 })
}

/// A box that is not turned.
pub fn plain(value: Value) -> Result<Volume> {
    read(&value.table(&["min", "max"])?)
}

/// A new place and size for a shape, which keeps its form and, unless told otherwise, its first yaw.
pub fn moved(value: Value, first: Volume) -> Result<Volume> {
    let table = value.table(&["min", "max", "yaw"])?;
    let new = read(&table)?;
    Ok(Volume { form: first.form, yaw: table.get("yaw").map_or(first.yaw, |_| new.yaw), ..new })
}
