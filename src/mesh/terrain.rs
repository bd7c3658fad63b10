//! Committed geometry, indexed by where it lies as seen from above.

use std::ops::Range;
use std::sync::Arc;

use super::{Shape, Stock};
use crate::geometry::{BoxTree, Rect, Vec3, from_above};

pub(crate) struct Terrain {
    pub(super) shapes: Vec<Arc<Shape>>,
    pub(super) tree: BoxTree,
    /// Saved bakes, each with the shapes that it was made from.
    pub(super) stocks: Vec<(Arc<Stock>, Range<usize>)>,
    /// Whether it is made of floors and walls, and has no heights.
    pub is_flat: bool,
}

impl Terrain {
    pub fn new(shapes: Vec<Arc<Shape>>, is_flat: bool) -> Self {
        let tree = BoxTree::new(shapes.iter().map(|shape| shape.bounds().footprint()));
        Self { tree, shapes, stocks: Vec::new(), is_flat }
    }

    pub(super) fn footprint(&self) -> Rect {
        self.tree.bounds()
    }

    /// The shapes whose boxes overlap an area, in the order in which they were added.
    pub(super) fn near(&self, area: Rect) -> Vec<&Shape> {
        let mut found = Vec::new();
        self.tree.overlapping(area, |index| found.push(index));
        found.sort_unstable();
        found.into_iter().map(|index| &*self.shapes[index]).collect()
    }

    /// Whether anything that might be walked on lies near an area.
    pub(super) fn has_ground_in(&self, area: Rect) -> bool {
        self.tree.any(area, |index| match &*self.shapes[index] {
            Shape::Soup(soup) => soup.tree.any(area, |_| true),
            Shape::Solid(..) | Shape::Floor(_) => true,
            Shape::Wall(_) => false,
        })
    }

    /// Whether nothing lies between two points.
    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        !self.tree.any_along(from_above(from), from_above(to), |index| self.shapes[index].hides(from, to))
    }
}
