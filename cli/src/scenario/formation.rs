//! One entry of `agents` that stands for many.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, Vec3};

use super::toml::{Table, Value};
use crate::space::Space;

const MOST_MEMBERS: u16 = 10_000;

/// The name of each agent of an entry, and how far from the entry's `at` it starts.
pub fn members(entry: &Table) -> Result<Vec<(String, Vec3)>> {
    let name = entry.need("name")?.string()?;
    let Some(offsets) = entry.read("formation", offsets)? else { return Ok(vec![(name.into(), Vec3::ZERO)]) };
    let member = |(number, offset)| (format!("{name}.{number}"), entry.whole.space.lift(offset, 0.0));
    Ok((1..).zip(offsets).map(member).collect())
}

fn offsets(value: Value) -> Result<Vec<Vec2>> {
    let table = value.table(&["count", "columns", "spacing", "ring"])?;
    let count = headcount(table.need("count")?)?;
    table.only_in(super::space::FROM_ABOVE, &["columns", "ring"])?;
    if let Some(radius) = table.read("ring", Value::positive)? {
        table.refuse(&["columns", "spacing"], "cannot go with `ring`")?;
        let step = TAU / f32::from(count);
        return Ok((0..count).map(|place| Vec2::from_angle(step * f32::from(place)) * radius).collect());
    }
    let square = if value.space == Space::Side { count } else { f32::from(count).sqrt().ceil() as u16 };
    let columns = table.read("columns", headcount)?.unwrap_or(square).min(count);
    let spacing = table.read("spacing", Value::positive)?.unwrap_or(1.5);
    let cell = |column: u16, row: u16| Vec2::new(column.into(), row.into()) * spacing;
    let middle = cell(columns - 1, (count - 1) / columns) / 2.0;
    Ok((0..count).map(|place| cell(place % columns, place / columns) - middle).collect())
}

fn headcount(value: Value) -> Result<u16> {
    let count = value.whole().ok().filter(|count| (1..=MOST_MEMBERS).contains(count));
    count.ok_or_else(|| value.must_be(format!("a whole number from 1 to {MOST_MEMBERS}")))
}
