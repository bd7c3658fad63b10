//! Committed geometry, indexed by where it lies as seen from above.

use std::sync::Arc;

use super::Shape;
use crate::geometry::{BoxMap, Interval, Rect, Vec2, Vec3, from_above, lift};

/// Solids that are within this many metres of each other touch.
const SEAM: f64 = 0.002;
/// A way out leads through no more than this many solids.
const MOST_NESTED: usize = 32;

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

    /// The same, but for the solid that `from` is inside, and those that it passes straight on into from that.
    pub(super) fn leads_out_to(&self, mut from: Vec3, to: Vec3) -> bool {
        let to = to.move_towards(from, SEAM);
        for _ in 0..MOST_NESTED {
            let mut out = None::<f64>;
            self.shapes.overlapping(Rect::point(from_above(from)), |shape| {
                out = shape.way_out(from, to).map(|share| share.max(out.unwrap_or(0.0))).or(out);
            });
            let Some(share) = out else { break };
            from = from.lerp(to, share).move_towards(to, SEAM);
            if from == to {
                return true;
            }
        }
        self.sees(from.move_towards(to, SEAM), to)
    }

    /// Whether there is ground, or a solid, at a point and between some heights.
    pub(super) fn has_ground_at(&self, at: Vec2, heights: Interval) -> bool {
        self.shapes.any(Rect::point(at), |shape| match &**shape {
            Shape::Floor(outline) | Shape::Wall(outline) => outline.contains(at),
            solid => solid.hides(lift(at, heights.high), lift(at, heights.low)),
        })
    }
}
