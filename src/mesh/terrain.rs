//! Committed geometry, indexed by where it lies as seen from above.

use std::sync::Arc;

use super::Shape;
use crate::geometry::{BoxTree, Rect, Vec3, from_above};

pub(crate) struct Terrain {
    shapes: Vec<Arc<Shape>>,
    tree: BoxTree,
    /// Whether it is made of floors and walls, and has no heights.
    pub is_flat: bool,
}

impl Terrain {
    pub fn new(shapes: Vec<Arc<Shape>>, is_flat: bool) -> Self {
        Self { tree: BoxTree::new(shapes.iter().map(|shape| shape.bounds().footprint())), shapes, is_flat }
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
