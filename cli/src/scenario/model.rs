//! The `level` table of an `.obj` model.

use anyhow::Result;
use surefoot::limits::NOT_WALKABLE;

use super::level::area_kind;
use super::toml::{Table, Value};
use crate::level::obj::Import;

pub const KEYS: &[&str] = &["scale", "up", "flip", "not_walkable"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Up {
    Y,
    Z,
}

pub fn import(table: &Table, kinds: &mut Vec<String>) -> Result<Import> {
    let mut areas = Vec::new();
    let mut add = |names: Value, kind: u8| -> Result<()> {
        for name in names.one_or_more() {
            areas.push((name.owned_string()?, kind));
        }
        Ok(())
    };
    table.read("not_walkable", |names| add(names, NOT_WALKABLE))?;
    for names in table.read("areas", Value::open_table)?.iter().flat_map(|areas| &areas.entries) {
        add(*names, area_kind(*names, names.key, kinds)? as u8)?;
    }
    Ok(Import {
        scale: table.read("scale", Value::positive)?.map_or(1.0, f64::from),
        z_is_up: table.read("up", |up| up.choice(&[Up::Y, Up::Z]))? == Some(Up::Z),
        flip: table.flag("flip", false)?,
        origin: table.read("origin", Value::point)?.unwrap_or_default(),
        areas,
    })
}
