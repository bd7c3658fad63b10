//! The shape of a body: a box whose corners may be rounded.
//!
//! A round corner is stood in for by five facets that touch it from outside, at steps of 15°. They are never more
//! than a hundredth of its radius from it.

use crate::geometry::{Rect, Vec2};

/// The ends of the facets of a corner of radius 1, from its top round to its side.
pub(super) const CORNER: [Vec2; 6] = [
    Vec2::new(0.131_652_497_587_395_83, 1.0),
    Vec2::new(0.385_985_592_617_645_66, 0.931_851_652_578_136_6),
    Vec2::new(0.614_014_407_382_354_4, 0.800_199_154_990_740_7),
    Vec2::new(0.800_199_154_990_740_7, 0.614_014_407_382_354_4),
    Vec2::new(0.931_851_652_578_136_6, 0.385_985_592_617_645_66),
    Vec2::new(1.0, 0.131_652_497_587_395_83),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    pub bounds: Rect,
    pub radius: f64,
}

impl From<Rect> for Outline {
    fn from(bounds: Rect) -> Self {
        Self { bounds, radius: 0.0 }
    }
}

impl Outline {
    pub fn grow(self, by: f64) -> Self {
        Self { bounds: self.bounds.grow(by), ..self }
    }

    /// From its middle to an end of a facet of its upper right corner.
    pub fn to_corner(self, facet_end: Vec2) -> Vec2 {
        self.bounds.max - self.bounds.center() + (facet_end - 1.0) * self.radius
    }

    /// From its middle to its farthest point in a direction.
    pub fn farthest(self, way: Vec2) -> Vec2 {
        let farther =
            |best: Vec2, end: Vec2| if end.dot(way.abs()) > best.dot(way.abs()) { end } else { best };
        let end = if self.radius > 0.0 { CORNER.into_iter().fold(Vec2::ZERO, farther) } else { Vec2::ONE };
        let corner = self.to_corner(end);
        Vec2::select(way.cmpgt(Vec2::ZERO), corner, -corner)
    }

    /// For each two opposite facets: a normal, and how far the outline reaches along that from its middle.
    pub fn facets(self) -> impl Iterator<Item = (Vec2, f64)> {
        CORNER.windows(2).flat_map(move |ends| {
            let normal = (ends[1] - ends[0]).perp();
            let reach = normal.dot(self.to_corner(ends[0]));
            [(normal, reach), (normal.with_x(-normal.x), reach)]
        })
    }
}
