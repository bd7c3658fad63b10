//! The `grid` key.

use anyhow::Result;

use super::toml::Value;
use crate::grid::Grid;

pub fn read(value: Value) -> Result<Grid> {
    let table = value.table(&["corner", "cell", "rows"])?;
    let listed = table.need("rows")?;
    let rows = listed.each(row)?;
    let columns = rows.first().map_or(0, Vec::len);
    if columns == 0 || rows.iter().any(|row| row.len() != columns) {
        return Err(listed.must_be("one or more rows of the same length"));
    }
    Ok(Grid {
        corner: table.read("corner", Value::flat_point)?.unwrap_or_default(),
        cell: table.read("cell", Value::positive)?.unwrap_or(1.0),
        columns,
        is_solid: rows.into_iter().rev().flatten().collect(),
    })
}

fn row(value: Value) -> Result<Vec<bool>> {
    let is_solid = |cell: char| match cell {
        '#' | '.' => Ok(cell == '#'),
        _ => Err(value.must_be("rows of `#` for a solid cell and `.` for an empty one")),
    };
    value.string()?.chars().map(is_solid).collect()
}
