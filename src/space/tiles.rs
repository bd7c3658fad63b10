//! Turns a grid of tiles into a few large boxes.

use std::ops::Range;

use crate::base::check;
use crate::base::error::Result;
use crate::base::limits::MAX_EDGES;
use crate::geometry::{Rect, Vec2};

/// What one cell of a tile grid holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TileKind {
    /// Nothing, or from above, floor.
    #[default]
    Empty,
    /// A solid block.
    Solid,
    /// A one-way floor along the cell's top.
    OneWay,
    /// A ladder up the cell's middle. A column of them is one ladder.
    Ladder,
}

/// `cell` is the step from one cell to the next. Its y is negative where rows run downward.
pub(crate) fn tile_boxes(
    origin: Vec2,
    cell: Vec2,
    columns: usize,
    tiles: &[TileKind],
) -> Result<Vec<(TileKind, Rect)>> {
    let area = |across: Range<usize>, along: Range<usize>| {
        let corner = |column: usize, row: usize| origin + cell * Vec2::new(column as f64, row as f64);
        Rect::between(corner(across.start, along.start), corner(across.end, along.end))
    };
    let mut left = tiles.to_vec();
    let (mut boxes, mut edges) = (Vec::new(), 0);
    for index in 0..left.len() {
        let (tile, column, row) = (left[index], index % columns, index / columns);
        let alike = |cells: &[TileKind]| cells.iter().take_while(|&&other| other == tile).count();
        let width = match tile {
            TileKind::Empty => continue,
            TileKind::Ladder => 1,
            TileKind::Solid | TileKind::OneWay => alike(&left[index..(row + 1) * columns]),
        };
        let across = column..column + width;
        let most_rows = if tile == TileKind::OneWay { 1 } else { usize::MAX };
        let mut height = 0;
        for cells in
            left.chunks_mut(columns).skip(row).take(most_rows).map(|cells| &mut cells[across.clone()])
        {
            if alike(cells) < width {
                break;
            }
            cells.fill(TileKind::Empty);
            height += 1;
        }
        // A chequered grid would fill gigabytes with shapes before they were counted.
        edges += if tile == TileKind::Solid { 4 } else { 1 };
        check::within_limit("edges", edges, MAX_EDGES, "MAX_EDGES")?;
        boxes.push((tile, area(across, row..row + height)));
    }
    Ok(boxes)
}
