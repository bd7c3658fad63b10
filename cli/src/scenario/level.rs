//! The `level` table: which file to read, and what its contents mean.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use surefoot::limits::AREA_KINDS;

use super::model;
use super::space::SIDE;
use super::toml::{Table, Value};
use crate::files::InputFile;
use crate::level::ldtk::{self, Mark};
use crate::level::tiled::{self, Project, Selector};
use crate::level::{Legend, Level, Role, grid, obj, saved, text};
use crate::space::Space;

const KEYS: &[&str] = &["file", "origin", "areas"];
const MARK_KEYS: &[&str] = &["solid", "one_way", "ladder"];
const LDTK_KEYS: &[&str] = &["name", "layer", "world", "depth", "pixels_per_metre"];
const SAVED_KEYS: &[&str] = &["area_kinds"];
const TILED_KEYS: &[&str] = &["tile_shapes", "project", "pixels_per_metre"];

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Ldtk,
    Tiled,
    Grid,
    Obj,
    Saved,
}

/// The kind of level that a file's name stands for, if any.
pub fn format_of(file: &Path) -> Option<Format> {
    Some(match extension(file).as_str() {
        "txt" => Format::Text,
        "ldtk" => Format::Ldtk,
        "tmx" | "tmj" | "json" => Format::Tiled,
        "map" => Format::Grid,
        "obj" => Format::Obj,
        "surefoot" => Format::Saved,
        _ => return None,
    })
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// `role` is what messages call the level file.
pub fn read(
    value: Value,
    scenario_file: &InputFile,
    role: &'static str,
    kinds: &mut Vec<String>,
) -> Result<Level> {
    let table = value.table(&[KEYS, MARK_KEYS, LDTK_KEYS, TILED_KEYS, SAVED_KEYS, model::KEYS].concat())?;
    let name = table.need("file")?;
    let file = scenario_file.beside(name.string()?, role);
    let format = suitable_format(&table, file.path())?;
    let in_file = |error| name.error(format!("{:?}: {error:#}", name.string().unwrap_or_default()));
    let characters = |marks: Value| Ok(marks.string()?.chars().collect());
    let sketch = match format {
        Format::Obj => {
            let mut level = Level::default();
            let soup = obj::read(&file, &model::import(&table, kinds)?).map_err(in_file)?;
            level.terrain.soups.push(Arc::new(soup));
            return Ok(level);
        }
        Format::Saved => {
            table.refuse(&["origin", "areas"], "does not apply to a .surefoot level")?;
            for kind in table.get("area_kinds").iter().flat_map(|kinds| kinds.one_or_more()) {
                area_kind(kind, kind.string()?, kinds)?;
            }
            return saved::read(&file, value.space).map_err(in_file);
        }
        Format::Text => text::read(&file, &legend(&table, kinds, Vec::new(), characters)?),
        Format::Grid => {
            grid::read(&file, &legend(&table, kinds, grid::BLOCKED.chars().collect(), characters)?)
        }
        Format::Ldtk => {
            let choice = ldtk::Choice {
                world: table.read("world", Value::string)?,
                level: table.read("name", Value::string)?,
                depth: table.read("depth", Value::whole)?,
                layer: table.read("layer", Value::string)?,
            };
            ldtk::read(&file, &choice, &legend(&table, kinds, Vec::new(), |marks| each(marks, ldtk_mark))?)
        }
        Format::Tiled => {
            let legend = legend(&table, kinds, Vec::new(), |marks| each(marks, selector))?;
            let project = table.read("project", |project| tiled_project(project, scenario_file))?;
            let import = tiled::Import {
                tile_shapes: table.flag("tile_shapes", true)?,
                project: project.unwrap_or(Project::Nearest),
            };
            tiled::read(&file, &import, &legend)
        }
    };
    let pixels_per_metre = table.read("pixels_per_metre", Value::positive)?.map(f64::from);
    let origin = table.read("origin", Value::flat_point)?.unwrap_or_default();
    sketch.and_then(|sketch| sketch.finish(value.space, origin, pixels_per_metre)).map_err(in_file)
}

/// The file's format, which must suit the space and the table's keys.
fn suitable_format(table: &Table, file: &Path) -> Result<Format> {
    let (name, space, extension) = (table.need("file")?, table.whole.space, extension(file));
    let format = format_of(file);
    let format = format
        .ok_or_else(|| name.must_be("a .txt, .ldtk, .tmx, .tmj, .json, .map, .obj or .surefoot level"))?;
    let (suits, own) = match format {
        Format::Obj => (space == Space::Mesh, model::KEYS.to_vec()),
        Format::Saved => (true, SAVED_KEYS.to_vec()),
        Format::Grid => (space.is_top_down(), vec!["solid"]),
        Format::Text => (space != Space::Mesh, MARK_KEYS.to_vec()),
        Format::Ldtk => (space != Space::Mesh, [MARK_KEYS, LDTK_KEYS].concat()),
        Format::Tiled => (space != Space::Mesh, [MARK_KEYS, TILED_KEYS].concat()),
    };
    if !suits {
        let wanted = if format == Format::Obj { "mesh" } else { "top_down" };
        let complaint = format!("names a .{extension} level, which does not apply to {space}");
        return Err(name.error(format!("{complaint}: it is for `space = \"{wanted}\"`")));
    }
    let mut foreign = [MARK_KEYS, LDTK_KEYS, TILED_KEYS, SAVED_KEYS, model::KEYS].concat();
    foreign.retain(|key| !own.contains(key));
    table.refuse(&foreign, &format!("does not apply to a .{extension} level"))?;
    table.only_in(SIDE, &["one_way", "ladder"])?;
    Ok(format)
}

fn each<T>(marks: Value, read: fn(Value) -> Result<T>) -> Result<Vec<T>> {
    marks.one_or_more().into_iter().map(read).collect()
}

/// Without the key `solid`, the `usual_solids` are solid, unless they are given to an area.
fn legend<T: PartialEq + Debug>(
    table: &Table,
    kinds: &mut Vec<String>,
    usual_solids: Vec<T>,
    read: impl Fn(Value) -> Result<Vec<T>>,
) -> Result<Legend<T>> {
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
    if legend.marks.is_empty() && usual_solids.is_empty() {
        let keys =
            if table.whole.space == Space::Side { "`solid`, `one_way` or `ladder`" } else { "`solid`" };
        return Err(table.whole.error(format!("needs {keys}, to say what the file's contents are")));
    }
    for kind in table.read("areas", Value::open_table)?.iter().flat_map(|areas| &areas.entries) {
        let role = Role::Area(area_kind(*kind, kind.key, kinds)?);
        legend.marks.extend(read(*kind)?.into_iter().map(|mark| (mark, role)));
    }
    for mark in usual_solids.into_iter().filter(|_| table.get("solid").is_none()) {
        if legend.marks.iter().all(|(known, _)| *known != mark) {
            legend.marks.push((mark, Role::Solid));
        }
    }
    legend.area_kinds.clone_from(kinds);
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

fn tiled_project(value: Value, scenario_file: &InputFile) -> Result<Project> {
    match value.flag() {
        Ok(false) => Ok(Project::None),
        Ok(true) => Err(value.must_be("the path of a .tiled-project file, or false")),
        Err(_) => Ok(Project::Named(scenario_file.beside(value.string()?, Project::ROLE))),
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
