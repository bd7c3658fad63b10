//! Moving AI's `.map` grids: a header, and then a character a cell.

use anyhow::{Context, Result, bail, ensure};
use glam::DVec2;

use super::{Legend, Shape, Sketch};
use crate::files::InputFile;

/// Out of bounds, in two spellings; trees; and water, which cannot be entered from land.
pub const BLOCKED: &str = "@OTW";
/// Ground, in two spellings, and swamp.
const FREE: &str = ".GS";

pub fn read(file: &InputFile, legend: &Legend<char>) -> Result<Sketch> {
    let text = file.text()?;
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines = lines.filter(|(_, line)| !line.is_empty());
    let [width, height] = header(&mut lines)?;
    let rows: Vec<_> = lines.collect();
    ensure!(rows.len() == height, "its header says `height {height}`, but it has {} rows", rows.len());

    let mut sketch = Sketch::new(1.0, &legend.area_kinds);
    sketch.add_extent(DVec2::ZERO, DVec2::new(width as f64, height as f64));
    for (y, (number, row)) in rows.into_iter().enumerate() {
        let cells: Vec<_> = row.chars().collect();
        let count = cells.len();
        ensure!(count == width, "line {number} has {count} cells, but the header says `width {width}`");
        let mut x = 0;
        for run in cells.chunk_by(|a, b| a == b) {
            let roles: Vec<_> = legend.roles(|&known| known == run[0]).collect();
            ensure!(
                !roles.is_empty() || FREE.contains(run[0]) || BLOCKED.contains(run[0]),
                "line {number} has {:?}, which is none of {FREE}{BLOCKED}: list it in `solid` or `areas`",
                run[0]
            );
            for role in roles {
                let (corner, size) = (DVec2::new(x as f64, y as f64), DVec2::new(run.len() as f64, 1.0));
                sketch.add(role, Shape::rect(corner, size))?;
            }
            x += run.len();
        }
    }
    Ok(sketch)
}

/// Reads up to the line `map`, and gives the width and the height.
fn header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<[usize; 2]> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let size = |text: &str| {
            let size = text.parse().ok().filter(|&size: &usize| size > 0);
            size.with_context(|| format!("line {number}: {text:?} is not a whole number above zero"))
        };
        match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["type", _] => {}
            ["width", text] => width = Some(size(text)?),
            ["height", text] => height = Some(size(text)?),
            ["map"] => {
                let lacks = |key| format!("its header has no `{key}`");
                return Ok([
                    width.with_context(|| lacks("width"))?,
                    height.with_context(|| lacks("height"))?,
                ]);
            }
            _ => bail!("line {number} is not `type`, `height`, `width` or `map`, as a Moving AI header has"),
        }
    }
    bail!("it has no line `map`, which ends a Moving AI header")
}
