//! Convex polygons in the plane. Corners run anticlockwise, so the inside is left of each edge.

use super::{Vec2, nearest_on};

/// The sharpest turn that is mitred when an outline is grown, as a cosine: a little over 45°. The
/// mitre then sticks out by under a tenth of the growth.
const SHARPEST_MITRE: f64 = 0.68;

pub(crate) fn area(edges: impl Iterator<Item = [Vec2; 2]> + Clone) -> f64 {
    let origin = edges.clone().next().map_or(Vec2::ZERO, |[first, _]| first);
    edges.map(|[a, b]| (a - origin).perp_dot(b - origin)).sum::<f64>() / 2.0
}

/// Whether a point is inside, or within `slack` of each edge's line.
#[inline]
pub(crate) fn contains(mut edges: impl Iterator<Item = [Vec2; 2]>, point: Vec2, slack: f64) -> bool {
    edges.all(|[a, b]| {
        let left = (b - a).perp_dot(point - a);
        left >= 0.0 || left * left <= slack * slack * a.distance_squared(b)
    })
}

/// The point of the outline that is nearest to `point`.
pub(crate) fn nearest_on_outline(edges: impl Iterator<Item = [Vec2; 2]>, point: Vec2) -> Vec2 {
    let nearer = |best: Vec2, other: Vec2| {
        if other.distance_squared(point) < best.distance_squared(point) { other } else { best }
    };
    edges.map(|[a, b]| nearest_on(a, b, point)).reduce(nearer).unwrap_or(point)
}

/// The corners, measured from a corner of an outline, of that outline grown by one. The unit normals on
/// either side of the corner are `from` and `to`, which is reached by turning anticlockwise.
pub(crate) fn mitres(from: Vec2, to: Vec2, emit: &mut impl FnMut(Vec2)) {
    let cosine = from.dot(to);
    if cosine >= SHARPEST_MITRE {
        return emit((from + to) / (1.0 + cosine));
    }
    let between = (from - to).perp().normalize();
    mitres(from, between, emit);
    mitres(between, to, emit);
}

/// Keeps the part of any polygon where `depth`, which must be linear, is not negative.
pub(crate) fn clip(ring: &[Vec2], depth: impl Fn(Vec2) -> f64) -> Vec<Vec2> {
    let mut kept = Vec::with_capacity(ring.len().min(64) + 2);
    for (&a, &b) in super::round(ring) {
        let (here, next) = (depth(a), depth(b));
        kept.extend((here >= 0.0).then_some(a));
        if here * next < 0.0 {
            kept.push(a + (b - a) * (here / (here - next)));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mitres_enclose_the_unit_circle_closely_even_round_a_spike() {
        for (to, count) in [(Vec2::X, 1), (Vec2::Y, 2), (Vec2::NEG_X, 4)] {
            let mut corners = Vec::new();
            mitres(Vec2::X, to, &mut |corner| corners.push(corner));
            assert_eq!(corners.len(), count);
            assert!(corners.iter().all(|corner| corner.y >= 0.0 && (1.0..1.1).contains(&corner.length())));
        }
    }
}
