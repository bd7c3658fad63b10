//! Levels drawn in characters, one a cell.

use std::path::Path;

use anyhow::{Result, ensure};
use glam::DVec2;

use super::{Legend, Shape, Sketch};
use crate::files::read_text;
use crate::words::listed;

pub fn read(file: &Path, legend: &Legend<char>) -> Result<Sketch> {
    let text = read_text(file)?;
    let is_blank = |mark: char| mark.is_whitespace() && legend.roles(|&known| known == mark).next().is_none();
    // The last row fixes the origin, so blank lines after it must not count.
    let rows: Vec<_> =
        text.trim_end_matches(is_blank).lines().map(|row| row.trim_end_matches(is_blank)).collect();

    let mut sketch = Sketch::new(1.0, &legend.area_kinds);
    let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    sketch.add_extent(DVec2::ZERO, DVec2::new(columns as f64, rows.len() as f64));
    for (y, row) in rows.iter().enumerate() {
        ensure!(!row.contains('\t'), "row {} has a tab, which has no fixed width: use spaces", y + 1);
        for (x, mark) in row.chars().enumerate() {
            for role in legend.roles(|&known| known == mark) {
                sketch.add(role, Shape::rect(DVec2::new(x as f64, y as f64), DVec2::ONE))?;
            }
        }
    }
    let marks = rows.iter().flat_map(|row| row.chars());
    ensure!(!sketch.is_empty(), "it has none of the characters asked for; it has {}", listed(marks));
    Ok(sketch)
}
