//! Committed geometry, indexed by where it lies as seen from above.

use std::sync::Arc;

use super::Shape;
use crate::geometry::{BoxMap, Rect, Vec3, from_above};

/// A clone shares everything.
#[derive(Clone)]
pub(crate) struct Terrain {
    shapes: BoxMap<Arc<Shape>>,
    /// Whether it is made of floors and walls, and has no heights.
    pub is_flat: bool,
}

impl Terrain {
    pub fn new(is_flat: bool) -> Self {
        Self { shapes: BoxMap::default(), is_flat }
    }

    /// `name` is a hash of the shape.
    pub fn insert(&mut self, name: u64, shape: &Arc<Shape>) {
        self.shapes.insert(shape.bounds().footprint(), name, shape.clone());
    }

    pub fn remove(&mut self, name: u64, shape: &Shape) {
        self.shapes.remove(shape.bounds().footprint(), name);
    }

    pub fn bounds(&self) -> Rect {
        self.shapes.bounds()
    }

    /// The shapes whose boxes overlap an area.
    pub(super) fn near(&self, area: Rect) -> Vec<&Shape> {
        let mut found = Vec::new();
        self.shapes.overlapping(area, |shape| found.push(&**shape));
        found
    }

    /// Whether anything that might be walked on lies near an area.
    pub(super) fn has_ground_in(&self, area: Rect) -> bool {
        self.shapes.any(area, |shape| shape.has_ground_in(area))
    }

    /// Whether nothing lies between two points.
    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        !self.shapes.any_along(from_above(from), from_above(to), |shape| shape.hides(from, to))
    }
}
