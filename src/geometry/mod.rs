//! Shapes and a spatial index. Inside the library lengths are `f64` metres, and y is up.

mod bounds;
mod box_list;
mod box_map;
mod box_tree;
pub(crate) mod convex;
pub(crate) mod frame;
mod interval;
mod rect;
mod rough_boxes;
mod stored;
mod volume;

pub(crate) use bounds::Bounds;
pub(crate) use box_list::BoxList;
pub(crate) use box_map::BoxMap;
pub(crate) use box_tree::BoxTree;
pub(crate) use glam::{DVec2 as Vec2, DVec3 as Vec3};
pub(crate) use interval::Interval;
pub(crate) use rect::Rect;
pub(crate) use stored::{FARTHEST, is_in_range};
pub use volume::VolumeForm;
pub(crate) use volume::{Prism, Volume};

/// Lengths under a micrometre are rounding error: far above that of `f64` at the farthest coordinate,
/// and far below anything that a game can show.
pub(crate) const EPSILON: f64 = 1e-6;

/// The level part of a vector.
pub(crate) fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// A point as seen from above.
pub(crate) fn from_above(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

/// The point at a height over one that is seen from above.
pub(crate) fn lift(point: Vec2, height: f64) -> Vec3 {
    Vec3::new(point.x, height, point.y)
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

/// The point of the segment from `a` to `b` that is nearest to `point`.
pub(crate) fn nearest_on(a: Vec2, b: Vec2, point: Vec2) -> Vec2 {
    a + (b - a) * nearest_fraction(a, b, point)
}

/// The whole numbers at or below a point's. Unlike `floor`, it is no call on a plain x86-64.
pub(crate) fn square_of(point: Vec2) -> glam::IVec2 {
    // A body may be far beyond any level. This leaves room to count on from its square.
    const MOST: Vec2 = Vec2::splat((1 << 29) as f64);
    let point = point.min(MOST).max(-MOST);
    let whole = point.as_ivec2();
    whole - glam::IVec2::from(whole.as_dvec2().cmpgt(point))
}

/// Each item of a closed ring with the one after it.
pub(crate) fn round<T>(ring: &[T]) -> impl Iterator<Item = (&T, &T)> + Clone {
    ring.iter().zip(ring.iter().skip(1).chain(ring.first()))
}

/// Moves `from` towards `to` by at most `step`, which may be infinite.
#[inline]
pub(crate) fn move_towards(from: Vec3, to: Vec3, step: f64) -> Vec3 {
    let distance = from.distance(to);
    if distance <= step { to } else { from + (to - from) * (step / distance) }
}

/// The place of a point along a Z-order curve, which keeps neighbours together.
fn z_order(point: glam::UVec2) -> u64 {
    let spread = |value: u32| {
        [16, 8, 4, 2, 1].into_iter().fold(value.into(), |bits: u64, shift| {
            let every_other_run = u64::MAX / ((1 << shift) + 1);
            (bits | bits << shift) & every_other_run
        })
    };
    spread(point.x) | spread(point.y) << 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_far_beyond_any_level_still_has_neighbours() {
        assert_eq!(square_of(Vec2::new(-0.5, 2.0)), glam::IVec2::new(-1, 2));
        assert_eq!(square_of(Vec2::new(-1e100, 1e100)), glam::IVec2::new(-1 << 29, 1 << 29));
    }
}
