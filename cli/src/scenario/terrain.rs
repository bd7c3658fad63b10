//! The keys that make geometry, at the top level and in a room.

use anyhow::Result;
use glam::Vec2;
use surefoot::limits::NOT_WALKABLE;

use super::level::{self, area_kind};
use super::space::{FLAT, MESH, SIDE, TOP_DOWN};
use super::toml::{Table, Value};
use super::volume;
use crate::files::InputFile;
use crate::level::Level;
use crate::shapes::{Line, signed_area};
use crate::space::Space;
use crate::terrain::Terrain;

pub const KEYS: &[&str] = &["level", "solids", "segments", "platforms", "ladders", "floors"];

/// The table's level file, with its other geometry added.
pub fn read(table: &Table, file: &InputFile, kinds: &mut Vec<String>) -> Result<Level> {
    table.only_in(SIDE, &["platforms", "ladders"])?;
    table.only_in(FLAT, &["segments"])?;
    table.only_in(TOP_DOWN, &["floors"])?;
    let role = if table.whole.key == "rooms" { "a room's level" } else { "the level" };
    let mut level = table.read("level", |level| level::read(level, file, role, kinds))?.unwrap_or_default();
    let terrain = &mut level.terrain;
    table.list("solids", |solid| add_solid(solid, terrain, kinds))?;
    terrain.floors.extend(table.list("floors", floor)?);
    terrain.segments.extend(table.list("segments", |segment| line(segment, ["from", "to"]))?);
    terrain.one_ways.extend(table.list("platforms", one_way)?);
    terrain.ladders.extend(table.list("ladders", ladder)?);
    Ok(level)
}

fn add_solid(value: Value, terrain: &mut Terrain, kinds: &mut Vec<String>) -> Result<()> {
    let table = value.table(&[volume::KEYS, &["points", "walkable", "area"]].concat())?;
    table.only_in(MESH, &["walkable", "area"])?;
    table.only_in(FLAT, &["points"])?;
    match polygon(&table)? {
        Some(corners) => terrain.polygons.push(corners),
        None if value.space == Space::Side => terrain.boxes.push(volume::read(&table)?.rect()),
        None => terrain.blocks.push((volume::read(&table)?, surface(&table, "area", kinds)?.unwrap_or(0))),
    }
    Ok(())
}

/// The kind of area that `key` names, or the one that `walkable = false` stands for.
pub fn surface(table: &Table, key: &str, kinds: &mut Vec<String>) -> Result<Option<u8>> {
    if table.flag("walkable", true)? {
        return table.read(key, |kind| Ok(area_kind(kind, kind.string()?, kinds)? as u8));
    }
    table.refuse(&[key], "cannot go with `walkable = false`")?;
    Ok(Some(NOT_WALKABLE))
}

fn floor(value: Value) -> Result<Vec<Vec<Vec2>>> {
    let outline = |table: &Table| -> Result<_> {
        polygon(table)?.map_or_else(|| Ok(volume::read(table)?.outline(value.space)), Ok)
    };
    let table = value.table(&[volume::KEYS, &["points", "holes"]].concat())?;
    let holes = table.list("holes", |hole| outline(&hole.table(&[volume::KEYS, &["points"]].concat())?))?;
    Ok([vec![outline(&table)?], holes].concat())
}

fn polygon(table: &Table) -> Result<Option<Vec<Vec2>>> {
    table.read("points", |points| {
        table.refuse(volume::KEYS, "cannot go with `points`: a shape is a box or a polygon")?;
        let corners = points.each(Value::flat_point)?;
        if signed_area(&corners) == 0.0 {
            return Err(points.must_be("three or more corners that enclose an area"));
        }
        Ok(corners)
    })
}

fn line(value: Value, [from, to]: [&str; 2]) -> Result<Line> {
    let table = value.table(&[from, to])?;
    let line = Line { from: table.need(from)?.flat_point()?, to: table.need(to)?.flat_point()? };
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
