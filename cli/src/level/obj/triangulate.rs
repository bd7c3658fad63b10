//! Cuts a face into triangles.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::{DVec2, DVec3};

/// Triangles that cover a face and are wound as it is, each as three places in `corners`.
/// A face with no area has none.
pub fn triangulate(corners: &[DVec3]) -> Vec<[usize; 3]> {
    if corners.len() == 3 {
        return vec![[0, 1, 2]];
    }
    let offsets: Vec<_> = corners.iter().map(|&corner| (corner - corners[0]).to_array()).collect();
    // Seen from its front, so the face runs anticlockwise.
    let (mut flat, mut indices) = (Vec::new(), Vec::new());
    if project3d_to_2d(&offsets, offsets.len(), &mut flat) {
        Earcut::new().earcut_slice(&flat, &[], &mut indices);
    }
    let anticlockwise = |&[a, b, c]: &[usize; 3]| {
        let side = |to: usize| DVec2::from(flat[to]) - DVec2::from(flat[a]);
        if side(b).perp_dot(side(c)) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    indices.as_chunks().0.iter().map(anticlockwise).collect()
}
