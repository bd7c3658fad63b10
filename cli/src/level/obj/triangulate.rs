//! Cuts a face into triangles, by clipping ears.

use glam::{DVec2, DVec3};

/// Triangles that cover a face and are wound as it is, each as three places in `corners`.
pub fn triangulate(corners: &[DVec3]) -> Vec<[usize; 3]> {
    let mut ring: Vec<_> = (0..corners.len()).collect();
    let mut triangles = Vec::new();
    if let Some(points) = in_own_plane(corners).filter(|_| corners.len() > 3) {
        let (mut tip, mut misses) = (1, 0);
        while ring.len() > 3 && misses < ring.len() {
            tip %= ring.len();
            let ear = [ring.len() - 1, 0, 1].map(|offset| ring[(tip + offset) % ring.len()]);
            if is_ear(ear.map(|corner| points[corner]), ring.iter().map(|&corner| points[corner])) {
                triangles.push(ear);
                ring.remove(tip);
                misses = 0;
            } else {
                (tip, misses) = (tip + 1, misses + 1);
            }
        }
    }
    // The last triangle, or a face that crosses itself or has no area, and so has no ear.
    triangles.extend(ring[1..].windows(2).map(|pair| [ring[0], pair[0], pair[1]]));
    triangles
}

/// The corners as seen from the face's front, so that they run anticlockwise.
fn in_own_plane(corners: &[DVec3]) -> Option<Vec<DVec2>> {
    let offsets = || corners.iter().map(|&corner| corner - corners[0]);
    let normal: DVec3 = offsets().zip(offsets().skip(1)).map(|(a, b)| a.cross(b)).sum();
    let right = normal.try_normalize()?.any_orthonormal_vector();
    let up = normal.normalize().cross(right);
    Some(offsets().map(|offset| DVec2::new(offset.dot(right), offset.dot(up))).collect())
}

/// A corner that repeats one of the ear's own, as at the cut that leads to a hole, is not in its way.
fn is_ear([a, b, c]: [DVec2; 3], mut others: impl Iterator<Item = DVec2>) -> bool {
    let area = (b - a).perp_dot(c - a);
    // Rounding must not move a corner that lies on the ear's base out of it.
    let slack = 1e-9 * area;
    let holds = |point: DVec2| {
        [(a, b), (b, c), (c, a)]
            .iter()
            .all(|&(from, to)| point != from && (to - from).perp_dot(point - from) >= -slack)
    };
    area == 0.0 || (area > 0.0 && !others.any(holds))
}
