//! The `level` table: which file to read, and what its contents mean.

use std::fmt::Debug;
use std::path::Path;

use anyhow::Result;
use surefoot::limits::AREA_KINDS;

use super::settings::MESH_ONLY;
use super::toml::{Table, Value};
use crate::files::beside;
use crate::level::ldtk::{self, Mark};
use crate::level::tiled::{self, Selector};
use crate::level::{Legend, Level, Role, text};

const KEYS: &[&str] = &["file", "origin", "solid", "one_way", "ladder", "areas"];
const LDTK_KEYS: &[&str] = &["name", "layer", "world", "depth", "pixels_per_metre"];
const TILED_KEYS: &[&str] = &["tile_shapes", "pixels_per_metre"];

pub fn read(value: Value, scenario_file: &Path) -> Result<Level> {
    let table = value.table(&[KEYS, LDTK_KEYS, TILED_KEYS].concat())?;
    let name = table.need("file")?;
    let file = beside(scenario_file, name.string()?);
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let only = |own: &[&str]| {
        let foreign: Vec<_> =
            LDTK_KEYS.iter().chain(TILED_KEYS).copied().filter(|key| !own.contains(key)).collect();
        table.refuse(&foreign, &format!("does not apply to a .{extension} level"))
    };
    let pixels_per_metre = table.read("pixels_per_metre", Value::positive)?.map(f64::from);
    let sketch = match extension.as_str() {
        "txt" => {
            only(&[])?;
            text::read(&file, &legend(&table, |marks| Ok(marks.string()?.chars().collect()))?)
        }
        "ldtk" => {
            only(LDTK_KEYS)?;
            let choice = ldtk::Choice {
                world: table.read("world", Value::string)?,
                level: table.read("name", Value::string)?,
                depth: table.read("depth", Value::whole)?,
                layer: table.read("layer", Value::string)?,
            };
            ldtk::read(&file, &choice, &legend(&table, |marks| each(marks, ldtk_mark))?)
        }
        "tmx" | "tmj" | "json" => {
            only(TILED_KEYS)?;
            tiled::read(
                &file,
                &legend(&table, |marks| each(marks, selector))?,
                table.flag("tile_shapes", true)?,
            )
        }
        "obj" | "map" => return Err(name.error(format!("names a .{extension} level, which {MESH_ONLY}"))),
        _ => return Err(name.must_be("a .txt, .ldtk, .tmx, .tmj or .json level")),
    };
    let origin = table.read("origin", Value::point)?.unwrap_or_default();
    let level = sketch.and_then(|sketch| sketch.finish(origin, pixels_per_metre));
    level.map_err(|error| name.error(format!("{:?}: {error:#}", name.string().unwrap_or_default())))
}

/// Whether a file's name is that of a level that can be read.
pub fn is_level_file(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    ["txt", "ldtk", "tmx", "tmj", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn each<T>(marks: Value, read: fn(Value) -> Result<T>) -> Result<Vec<T>> {
    marks.one_or_more().into_iter().map(read).collect()
}

fn legend<T: PartialEq + Debug>(table: &Table, read: impl Fn(Value) -> Result<Vec<T>>) -> Result<Legend<T>> {
    let mut legend = Legend { marks: Vec::new(), area_kinds: Vec::new() };
    for (key, role) in [("ladder", Role::Ladder), ("one_way", Role::OneWay), ("solid", Role::Solid)] {
        let Some(value) = table.get(key) else { continue };
        for mark in read(value)? {
            if legend.marks.iter().any(|(known, known_role)| *known == mark && *known_role != role) {
                return Err(
                    value.error(format!("has {mark:?}, which is a ladder or a one-way floor already"))
                );
            }
            legend.marks.push((mark, role));
        }
    }
    if legend.marks.is_empty() {
        return Err(table
            .whole
            .error("needs `solid`, `one_way` or `ladder`, to say what the file's contents are"));
    }
    for kind in table.read("areas", Value::open_table)?.iter().flat_map(|areas| &areas.entries) {
        let role = Role::Area(area_kind(*kind, kind.key, &mut legend.area_kinds)?);
        legend.marks.extend(read(*kind)?.into_iter().map(|mark| (mark, role)));
    }
    Ok(legend)
}

/// The number of the kind of area with this name, which is added to `kinds` if it is new.
pub fn area_kind(value: Value, name: &str, kinds: &mut Vec<String>) -> Result<usize> {
    if let Some(kind) = kinds.iter().position(|kind| kind == name) {
        return Ok(kind);
    }
    if kinds.len() == AREA_KINDS {
        return Err(value.error(format!("makes more than {AREA_KINDS} kinds of area")));
    }
    kinds.push(name.into());
    Ok(kinds.len() - 1)
}

fn ldtk_mark(value: Value) -> Result<Mark> {
    match (value.whole(), value.string()) {
        (Ok(number @ 1..), _) => Ok(Mark::Value(number)),
        (_, Ok(name)) => Ok(Mark::Name(name.into())),
        _ => Err(value.must_be("IntGrid values from 1 up, or names of values or entities")),
    }
}

fn selector(value: Value) -> Result<Selector> {
    if let Ok(layer) = value.owned_string() {
        return Ok(Selector { layer: Some(layer), ..Selector::default() });
    }
    let table = value.table(&["layer", "class", "name", "property", "value"])?;
    if table.entries.is_empty() {
        return Err(value.error("has an empty selector: give it a `layer`, `class`, `name` or `property`"));
    }
    if table.get("property").is_none() {
        table.refuse(&["value"], "needs a `property` to be the value of")?;
    }
    Ok(Selector {
        layer: table.read("layer", Value::owned_string)?,
        class: table.read("class", Value::owned_string)?,
        name: table.read("name", Value::owned_string)?,
        property: table.read("property", Value::owned_string)?,
        value: table.read("value", property_value)?,
    })
}

fn property_value(value: Value) -> Result<String> {
    let number = || value.number_that("a string, a number, true or false", f64::is_finite);
    let flag = || value.flag().map(|flag| flag.to_string());
    value.owned_string().or_else(|_| flag()).or_else(|_| number().map(|number| number.to_string()))
}
