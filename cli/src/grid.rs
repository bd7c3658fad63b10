//! Square cells in side view, which orders dig and fill.

use glam::{UVec2, Vec2};

use crate::shapes::Rect;

/// Cells that are each solid or empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Its bottom-left corner.
    pub corner: Vec2,
    /// The width of a cell.
    pub cell: f32,
    /// The cells in a row.
    pub columns: usize,
    /// Row after row, from the bottom.
    pub is_solid: Vec<bool>,
}

impl Grid {
    /// The cell that a point is in.
    pub fn cell_at(&self, point: Vec2) -> Option<usize> {
        let at = (point - self.corner) / self.cell;
        let (column, row) = (at.x as usize, at.y as usize);
        let is_inside =
            at.min_element() >= 0.0 && column < self.columns && row < self.is_solid.len() / self.columns;
        is_inside.then(|| row * self.columns + column)
    }

    /// The box of a cell.
    pub fn rect(&self, cell: usize) -> Rect {
        let at = UVec2::new((cell % self.columns) as u32, (cell / self.columns) as u32);
        let [min, max] = [at, at + 1].map(|at| self.corner + at.as_vec2() * self.cell);
        Rect { min, max }
    }

    /// A box for each run of solid cells in a row.
    pub fn boxes(&self) -> Vec<Rect> {
        let (mut boxes, mut next) = (Vec::new(), 0);
        for run in self.is_solid.chunks(self.columns).flat_map(|row| row.chunk_by(|a, b| a == b)) {
            if run[0] {
                boxes.push(Rect { min: self.rect(next).min, max: self.rect(next + run.len() - 1).max });
            }
            next += run.len();
        }
        boxes
    }
}
