//! The keys that make geometry, at the top level and in a room.

use std::path::Path;

use anyhow::Result;

use super::level;
use super::settings::MESH_ONLY;
use super::toml::{Table, Value};
use crate::level::Level;
use crate::shapes::{Line, signed_area};
use crate::terrain::Terrain;

pub const KEYS: &[&str] = &["level", "solids", "segments", "platforms", "ladders"];

/// The table's level file, with its other geometry added.
pub fn read(table: &Table, file: &Path) -> Result<Level> {
    let mut level = table.read("level", |level| level::read(level, file))?.unwrap_or_default();
    let terrain = &mut level.terrain;
    table.list("solids", |solid| add_solid(solid, terrain))?;
    terrain.segments.extend(table.list("segments", |segment| line(segment, ["from", "to"]))?);
    terrain.one_ways.extend(table.list("platforms", one_way)?);
    terrain.ladders.extend(table.list("ladders", ladder)?);
    Ok(level)
}

fn add_solid(value: Value, terrain: &mut Terrain) -> Result<()> {
    let table = value.table(&["min", "max", "points", "walkable"])?;
    table.refuse(&["walkable"], MESH_ONLY)?;
    let Some(points) = table.get("points") else {
        terrain.boxes.push(table.rect()?);
        return Ok(());
    };
    table.refuse(&["min", "max"], "cannot go with `points`: a solid is a box or a polygon")?;
    let corners = points.points()?;
    if signed_area(&corners) == 0.0 {
        return Err(points.must_be("three or more corners that enclose an area"));
    }
    terrain.polygons.push(corners);
    Ok(())
}

fn line(value: Value, [from, to]: [&str; 2]) -> Result<Line> {
    let table = value.table(&[from, to])?;
    let line = Line { from: table.need(from)?.point()?, to: table.need(to)?.point()? };
    if line.from == line.to {
        return Err(value.error(format!("has one of no length: `{from}` and `{to}` are the same")));
    }
    Ok(line)
}

fn one_way(value: Value) -> Result<Line> {
    let floor = line(value, ["from", "to"])?;
    if floor.from.x == floor.to.x {
        return Err(value.error("has an upright one, which cannot be stood on: a wall goes in `segments`"));
    }
    Ok(floor)
}

fn ladder(value: Value) -> Result<Line> {
    let ladder = line(value, ["bottom", "top"])?;
    if ladder.from.x != ladder.to.x || ladder.from.y > ladder.to.y {
        return Err(value.error("has one whose `top` is not straight above its `bottom`"));
    }
    Ok(ladder)
}
