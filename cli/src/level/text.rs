//! Levels drawn in characters, one a cell.

use anyhow::{Result, ensure};
use glam::DVec2;

use super::{Legend, Shape, Sketch};
use crate::files::InputFile;
use crate::words::listed;

pub fn read(file: &InputFile, legend: &Legend<char>) -> Result<Sketch> {
    let text = file.text()?;
    let is_blank = |mark: char| mark.is_whitespace() && legend.roles(|&known| known == mark).next().is_none();
    // The last row fixes the origin, so blank lines after it must not count.
    let rows: Vec<_> =
        text.trim_end_matches(is_blank).lines().map(|row| row.trim_end_matches(is_blank)).collect();

    let mut sketch = Sketch::new(1.0, &legend.area_kinds);
    let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    sketch.add_extent(DVec2::ZERO, DVec2::new(columns as f64, rows.len() as f64));
    for (y, row) in rows.iter().enumerate() {
        ensure!(!row.contains('\t'), "row {} has a tab, which has no fixed width: use spaces", y + 1);
        // Whatever such a byte stood for, it may have been a mark, and it moves the cells after it.
        ensure!(
            !row.contains([char::REPLACEMENT_CHARACTER, '\0']),
            "line {} is not UTF-8: save the file as UTF-8",
            y + 1
        );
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
