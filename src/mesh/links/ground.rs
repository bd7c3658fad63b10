//! The cells that a leap from one tile could reach, and which of them can be walked between.

use crate::geometry::{BoxTree, Rect, Vec2, Vec3, from_above, lift};
use crate::mesh::base::Base;
use crate::mesh::polygon::Polygon;

pub(super) struct Cell<'a> {
    pub polygon: Polygon<'a>,
    /// The same for cells that are joined without leaving the area.
    pub component: usize,
}

impl Cell<'_> {
    pub fn point(&self, at: Vec2) -> Vec3 {
        lift(at, self.polygon.height(at))
    }
}

pub(super) struct Ground<'a> {
    /// In order of their ids.
    pub cells: Vec<Cell<'a>>,
    tree: BoxTree,
    climb: f64,
}

impl<'a> Ground<'a> {
    pub fn new(base: &'a Base, area: Rect) -> Self {
        let tiles = base.cells.grid.keys_in(area).filter_map(|key| base.cells.get(key));
        let polygons = tiles.flat_map(|cells| cells.overlapping(area));
        let mut cells = Vec::from_iter(polygons.map(|polygon| Cell { polygon, component: usize::MAX }));
        cells.sort_by_key(|cell| cell.polygon.id());
        for root in 0..cells.len() {
            let mut waiting = vec![root];
            while let Some(index) = waiting.pop() {
                if cells[index].component > root {
                    cells[index].component = root;
                    let polygon = cells[index].polygon;
                    let others = polygon.sides().filter_map(|side| polygon.id_across(side));
                    waiting.extend(
                        others.filter_map(|id| cells.binary_search_by_key(&id, |it| it.polygon.id()).ok()),
                    );
                }
            }
        }
        let tree = BoxTree::new(cells.iter().map(|cell| cell.polygon.bounds()));
        Self { cells, tree, climb: base.recipe.climb }
    }

    pub fn each_near(&self, point: Vec2, reach: f64, mut visit: impl FnMut(&Cell<'a>)) {
        self.tree.overlapping(Rect::point(point).grow(reach), |index| visit(&self.cells[index]));
    }

    /// The point of a component that is so far to one side of another of its points, on the same storey.
    pub fn beside(&self, point: Vec3, offset: Vec2, component: usize, max_grade: f64) -> Option<Vec3> {
        let (at, mut found) = (from_above(point) + offset, (offset == Vec2::ZERO).then_some(point));
        self.each_near(at, 0.0, |cell| {
            if found.is_none() && cell.component == component && cell.polygon.contains(at, 0.0) {
                found = Some(cell.point(at))
                    .filter(|it| (it.y - point.y).abs() <= self.climb + offset.length() * max_grade);
            }
        });
        found
    }
}
