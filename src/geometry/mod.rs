//! Shapes and a spatial index. Inside the library lengths are `f64` metres, and y is up.

mod bounds;
mod box_tree;
pub(crate) mod frame;
mod interval;
mod rect;

pub(crate) use bounds::Bounds;
pub(crate) use box_tree::BoxTree;
pub(crate) use glam::{DVec2 as Vec2, DVec3 as Vec3};
pub(crate) use interval::Interval;
pub(crate) use rect::Rect;

/// Lengths under a micrometre are rounding error: far above that of `f64` at the farthest coordinate,
/// and far below anything that a game can show.
pub(crate) const EPSILON: f64 = 1e-6;

/// The level part of a vector.
pub(crate) fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// The level way that a vector points, if that part of it is longer than `least`. Along an axis it is exact.
pub(crate) fn heading(vector: Vec3, least: f64) -> Option<Vec3> {
    let length = level(vector).length();
    (length > least).then(|| level(vector) / length)
}

/// How far along the segment from `a` to `b`, as a fraction, the point nearest to `point` lies.
pub(crate) fn nearest_fraction(a: Vec2, b: Vec2, point: Vec2) -> f64 {
    let length_squared = a.distance_squared(b);
    if length_squared > 0.0 { ((point - a).dot(b - a) / length_squared).clamp(0.0, 1.0) } else { 0.0 }
}

/// Moves `from` towards `to` by at most `step`, which may be infinite.
pub(crate) fn move_towards(from: Vec3, to: Vec3, step: f64) -> Vec3 {
    let distance = from.distance(to);
    if distance <= step { to } else { from + (to - from) * (step / distance) }
}
