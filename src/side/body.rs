//! The shapes that stand for a body, and the clearances that it keeps.

use super::outline::{CORNER, Outline};
use crate::geometry::{Bounds, EPSILON, Interval, Rect, Vec2, Vec3};
use crate::space::{BodyParams, Zone};

/// The gap, in metres, that a body keeps from walls and ceilings. Box2D keeps shapes up to this far apart.
pub(super) const SKIN: f64 = 0.02;

/// Floors whose ends are this near, in metres, are one floor. It covers `f32` rounding at the farthest
/// coordinate, and is less than a physics engine trips over.
pub(super) const SEAM: f64 = 0.015;

/// A body crosses a slot that is at most this many metres wider than its underside, so that rounding does not decide
/// about one of its own width.
const SLOT_TOLERANCE: f64 = 0.001;

/// How much of its underside, in metres, a body keeps on a ledge when it takes off or lands at the brink.
pub(super) const LEAST_SUPPORT: f64 = 0.05;

/// The body's shape, measured from the middle of its feet.
pub(super) fn outline(params: &BodyParams) -> Outline {
    let bounds = Rect::new(Interval::point(0.0).grow(params.half_width), Interval::new(0.0, params.height));
    Outline { bounds, radius: params.corner_radius }
}

/// How far the middle of the feet can go past a ledge. A round body may tip onto the first facet of its corner,
/// and rolls off beyond that.
pub(super) fn overhang(params: &BodyParams) -> f64 {
    outline(params).to_corner(CORNER[1]).x
}

/// Whether a body that hangs over a ledge with its feet at each of these points can drop between them.
pub(super) fn drops_between(a: Vec2, b: Vec2) -> bool {
    (a.x - b.x).abs() > SLOT_TOLERANCE
}

/// How much lower than a box the body rests on a slope.
pub(super) fn sink(params: &BodyParams, grade: f64) -> f64 {
    params.corner_radius * (grade.abs() + 1.0 - (1.0 + grade * grade).sqrt())
}

/// Two shapes that a standing body keeps free of solids: itself, and its clearance at the sides and the
/// top. The second starts high enough to miss any slope that the first rests on.
pub(super) fn clearance(params: &BodyParams) -> [Outline; 2] {
    let mut padded = outline(params).grow(SKIN);
    padded.bounds.min.y = (SKIN * params.max_grade).max(SEAM).min(params.height / 2.0);
    [outline(params).grow(-EPSILON), padded.grow(-EPSILON)]
}

/// Where a body's feet are when the body is in a zone. To stand on top of it is not to be in it.
pub(crate) fn feet_in(zone: &Zone, params: &BodyParams) -> Bounds {
    let margin = if zone.area.is_none() { SKIN } else { -SEAM / 2.0 };
    let (beside, bounds) = (params.half_width + margin, zone.volume.bounds);
    Bounds {
        min: bounds.min - Vec3::new(beside, params.height + margin, beside.abs()),
        max: bounds.max + Vec3::new(beside, -SEAM / 2.0, beside.abs()),
    }
}
