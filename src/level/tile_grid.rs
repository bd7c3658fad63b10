//! A grid of tiles, and the few large shapes that stand for it.
//!
//! Like tiles are merged into boxes within blocks, so setting a tile changes only some shapes of its own block.

use std::ops::Range;

use super::shape::Shape;
use crate::base::bytes::{Reader, Writer, ensure};
use crate::base::check;
use crate::base::error::Result;
use crate::base::limits::{MAX_EDGES, MAX_TILES};
use crate::geometry::FARTHEST;
use crate::geometry::{Rect, Vec2};
use crate::{mesh, side};

/// The columns and rows of a block.
const BLOCK: usize = 16;
const KINDS: [TileKind; 4] = [TileKind::Empty, TileKind::Solid, TileKind::OneWay, TileKind::Ladder];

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

/// Tiles, row after row, and the first column and row that they are for.
#[derive(Clone, Copy)]
pub(crate) struct Patch<'a> {
    pub first: [usize; 2],
    pub columns: usize,
    pub tiles: &'a [TileKind],
}

pub(crate) struct TileGrid {
    origin: Vec2,
    /// The step from one cell to the next. Its y is negative where rows run downward.
    cell: Vec2,
    columns: usize,
    tiles: Vec<TileKind>,
    is_from_above: bool,
    /// The shapes of each block, then the ladders of each column, and last any floor.
    shapes: Vec<Vec<Shape>>,
}

/// What setting a patch would do: new lists of shapes, each with its place among the grid's.
pub(super) struct Reshaped(Vec<(usize, Vec<Shape>)>);

impl TileGrid {
    /// The tiles must make whole rows.
    pub fn new(
        origin: Vec2,
        cell: Vec2,
        columns: usize,
        tiles: Vec<TileKind>,
        is_from_above: bool,
    ) -> Result<Self> {
        let mut grid = Self { origin, cell, columns, tiles, is_from_above, shapes: Vec::new() };
        let (tile, mut edges) = (|column: usize, row: usize| grid.tiles[row * columns + column], 0);
        // A chequered grid would fill gigabytes with shapes before they were counted.
        for list in 0..grid.block_count() + columns {
            grid.boxes(list, tile, |kind, _| edges += if kind == TileKind::Solid { 4 } else { 1 });
            check::within_limit("edges", edges, MAX_EDGES, "MAX_EDGES")?;
        }
        let mut shapes =
            Vec::from_iter((0..grid.block_count() + columns).map(|list| grid.shapes_of(list, tile)));
        let floor = mesh::Outline::rect(grid.area(0..columns, 0..grid.rows()));
        shapes.extend(is_from_above.then(|| vec![mesh::Shape::Floor(floor).into()]));
        grid.shapes = shapes;
        Ok(grid)
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> + Clone {
        self.shapes.iter().flatten()
    }

    /// Its columns and rows.
    pub fn size(&self) -> [usize; 2] {
        [self.columns, self.rows()]
    }

    /// The column and row of the cell that a point is in.
    pub fn cell_at(&self, point: Vec2) -> Option<[usize; 2]> {
        let cell = ((point - self.origin) / self.cell).floor();
        let is_inside =
            cell.min_element() >= 0.0 && cell.x < self.columns as f64 && cell.y < self.rows() as f64;
        is_inside.then_some([cell.x as usize, cell.y as usize])
    }

    /// The patch must fit.
    pub(super) fn reshaped(&self, patch: Patch) -> Reshaped {
        let ([left, bottom], rows) = (patch.first, patch.tiles.len() / patch.columns);
        let old = |column: usize, row: usize| self.tiles[row * self.columns + column];
        let new = |column: usize, row: usize| match (column.wrapping_sub(left), row.wrapping_sub(bottom)) {
            (x, y) if x < patch.columns && y < rows => patch.tiles[y * patch.columns + x],
            _ => old(column, row),
        };
        let mut lists = Vec::new();
        for (column, row) in
            (bottom..bottom + rows).flat_map(|row| (left..left + patch.columns).map(move |it| (it, row)))
        {
            let kinds = [old(column, row), new(column, row)];
            if kinds[0] != kinds[1] {
                lists.push(row / BLOCK * self.columns.div_ceil(BLOCK) + column / BLOCK);
                lists.extend(kinds.contains(&TileKind::Ladder).then_some(self.block_count() + column));
            }
        }
        lists.sort_unstable();
        lists.dedup();
        Reshaped(lists.into_iter().map(|list| (list, self.shapes_of(list, new))).collect())
    }

    /// The shapes that would go, and those that would come.
    pub(super) fn changes(&self, Reshaped(lists): &Reshaped) -> [Vec<Shape>; 2] {
        let old = lists.iter().flat_map(|(list, _)| &self.shapes[*list]);
        [old.cloned().collect(), lists.iter().flat_map(|(_, shapes)| shapes).cloned().collect()]
    }

    pub(super) fn set(&mut self, patch: Patch, Reshaped(lists): Reshaped) {
        for (row, tiles) in (patch.first[1]..).zip(patch.tiles.chunks(patch.columns)) {
            self.tiles[row * self.columns + patch.first[0]..][..patch.columns].copy_from_slice(tiles);
        }
        lists.into_iter().for_each(|(list, shapes)| self.shapes[list] = shapes);
    }

    fn rows(&self) -> usize {
        self.tiles.len() / self.columns
    }

    fn block_count(&self) -> usize {
        self.columns.div_ceil(BLOCK) * self.rows().div_ceil(BLOCK)
    }

    fn area(&self, across: Range<usize>, along: Range<usize>) -> Rect {
        let corner =
            |column: usize, row: usize| self.origin + self.cell * Vec2::new(column as f64, row as f64);
        Rect::between(corner(across.start, along.start), corner(across.end, along.end))
    }

    fn shapes_of(&self, list: usize, tile: impl Fn(usize, usize) -> TileKind) -> Vec<Shape> {
        let mut shapes = Vec::new();
        self.boxes(list, tile, |kind, rect| {
            let upright = [rect.min.y, rect.max.y].map(|y| rect.center().with_y(y));
            shapes.push(match kind {
                _ if self.is_from_above => mesh::Shape::Wall(mesh::Outline::rect(rect)).into(),
                TileKind::OneWay => side::Shape::OneWay([rect.corners()[3], rect.max]).into(),
                TileKind::Ladder => side::Shape::Ladder(upright).into(),
                _ => side::Shape::Polygon(rect.corners().into()).into(),
            });
        });
        shapes
    }

    /// Visits the boxes of like tiles that make one list of shapes.
    fn boxes(
        &self,
        list: usize,
        tile: impl Fn(usize, usize) -> TileKind,
        mut visit: impl FnMut(TileKind, Rect),
    ) {
        if let Some(column) = list.checked_sub(self.block_count()) {
            let (is_ladder, mut row) = (|row: &usize| tile(column, *row) == TileKind::Ladder, 0);
            while let Some(first) = (row..self.rows()).find(is_ladder) {
                row = first + (first..self.rows()).take_while(is_ladder).count();
                visit(TileKind::Ladder, self.area(column..column + 1, first..row));
            }
            return;
        }
        let (left, bottom) =
            (list % self.columns.div_ceil(BLOCK) * BLOCK, list / self.columns.div_ceil(BLOCK) * BLOCK);
        let mut cells = [[TileKind::Empty; BLOCK]; BLOCK];
        for (row, cells) in (bottom..self.rows()).zip(&mut cells) {
            (left..self.columns).zip(cells).for_each(|(column, cell)| *cell = tile(column, row));
        }
        for (x, y) in (0..BLOCK).flat_map(|y| (0..BLOCK).map(move |x| (x, y))) {
            let kind = cells[y][x];
            let most_rows = match kind {
                TileKind::Empty | TileKind::Ladder => continue,
                TileKind::OneWay => 1,
                TileKind::Solid => BLOCK,
            };
            let alike = |row: &[TileKind; BLOCK]| row[x..].iter().take_while(|&&other| other == kind).count();
            let width = alike(&cells[y]);
            let height = cells[y..].iter().take(most_rows).take_while(|row| alike(row) >= width).count();
            cells[y..y + height].iter_mut().for_each(|row| row[x..x + width].fill(TileKind::Empty));
            visit(kind, self.area(left + x..left + x + width, bottom + y..bottom + y + height));
        }
    }

    pub fn write(&self, out: &mut Writer) {
        out.vec2(self.origin);
        out.vec2(self.cell);
        out.put(self.columns as u32);
        out.list(&self.tiles, |out, &tile| out.choice(&KINDS, tile));
    }

    pub fn read(input: &mut Reader, is_from_above: bool) -> Result<Self> {
        let (origin, cell) = (input.vec2()?, input.vec2()?);
        let columns = input.within("a grid's columns", 1..=MAX_TILES as u32)? as usize;
        let tiles =
            input.list(|input| input.choice("a tile", &KINDS[..if is_from_above { 2 } else { 4 }]))?;
        check::within_limit("tiles", tiles.len(), MAX_TILES, "MAX_TILES")?;
        let far = origin + cell * Vec2::new(columns as f64, (tiles.len() / columns) as f64);
        ensure(!tiles.is_empty() && tiles.len().is_multiple_of(columns), "a grid's rows are not whole")?;
        ensure(
            cell.abs().min_element() > 0.0 && far.abs().max_element() <= FARTHEST,
            "a grid has no size, or is too large",
        )?;
        Self::new(origin, cell, columns, tiles, is_from_above)
    }
}
