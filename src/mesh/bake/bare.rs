//! Tells, without voxels, that a tile is bare level floor from edge to edge. A large level may be mostly such tiles.

use glam::IVec2;

use super::Recipe;
use super::TILE_VOXELS;
use super::faces::{Beyond, Chain};
use super::voxels::{Triangle, each_triangle};
use crate::base::limits::NOT_WALKABLE;
use crate::geometry::{Rect, Vec2, from_above, round};
use crate::mesh::Shape;

/// The height and the kind of area of one level triangle that covers all of `area`, if nothing else there is a floor
/// or rises above it.
pub(super) fn floor(shapes: &[&Shape], recipe: &Recipe, area: Rect) -> Option<(f64, u8)> {
    let (mut floor, mut is_bare, mut highest) = (None, true, f64::NEG_INFINITY);
    each_triangle(shapes, recipe, area, |Triangle { corners, area: kind, .. }| {
        let outline = corners.map(from_above);
        if !is_bare || misses(outline, area) {
            return;
        }
        let top = corners.iter().fold(f64::NEG_INFINITY, |top, corner| top.max(corner.y));
        highest = highest.max(top);
        if let Some(kind) = kind {
            let is_level = corners.iter().all(|corner| corner.y == top);
            is_bare = is_level && covers(outline, area) && floor.replace((top, kind)).is_none();
        }
    });
    floor.filter(|&(height, kind)| is_bare && highest <= height && kind != NOT_WALKABLE)
}

/// The outline of a whole tile, in voxels.
pub(super) fn outline(area: u8) -> [Chain; 4] {
    let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| corner * TILE_VOXELS as i32);
    std::array::from_fn(|side| Chain {
        points: vec![corners[side], corners[(side + 1) % 4]],
        area,
        beyond: Beyond::Seam,
    })
}

/// For each edge of a triangle, how far inside it each corner of a box is, times some positive number.
fn depths(outline: &[Vec2; 3], area: Rect) -> impl Iterator<Item = [f64; 4]> {
    let turn = (outline[1] - outline[0]).perp_dot(outline[2] - outline[0]).signum();
    round(outline).map(move |(&a, &b)| area.corners().map(|corner| turn * (b - a).perp_dot(corner - a)))
}

fn covers(outline: [Vec2; 3], area: Rect) -> bool {
    depths(&outline, area).flatten().all(|depth| depth > 0.0)
}

fn misses(outline: [Vec2; 3], area: Rect) -> bool {
    !Rect::around(outline).overlaps(area)
        || depths(&outline, area).any(|edge| edge.iter().all(|&depth| depth < 0.0))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::{Draft, Tile, Workshop, from_voxels, tile};
    use super::*;
    use crate::geometry::Vec3;
    use crate::mesh::{Soup, Terrain};

    #[test]
    fn a_bare_tile_is_what_its_voxels_would_make() {
        let recipe = Recipe {
            radius: 0.4,
            height: 2.0,
            climb: 0.4,
            max_grade: 1.0,
            voxel: Some(0.2),
            min_region_area: 0.0,
        };
        let (mut terrain, mut bare) = (Terrain::new(false), 0);
        // A floor, a balcony over it, a cellar under it, and a roof that faces down.
        for (name, (min, max, y, is_floor)) in (0..).zip([
            (0.0, 160.0, 1.3, true),
            (30.0, 31.0, 5.0, true),
            (70.0, 71.0, -5.0, true),
            (90.0, 140.0, 2.0, false),
        ]) {
            let corners =
                [[min, 0.0], [min, 160.0], [max, 160.0], [max, 0.0]].map(|[x, z]| Vec3::new(x, y, z));
            let triangles = if is_floor { [[0, 1, 2], [0, 2, 3]] } else { [[2, 1, 0], [3, 2, 0]] };
            terrain.insert(
                name,
                &Arc::new(Shape::Soup(Soup::new(corners.into(), triangles.map(|it| (it, 2)).into()))),
            );
        }
        for key in recipe.grid().keys_in(Rect::between(Vec2::ZERO, Vec2::splat(159.0))) {
            let (shapes, mut workshop) = (terrain.near(recipe.reach(key)), Workshop::default());
            let mut slow = Draft { key, faces: Vec::new(), reliefs: Vec::new() };
            from_voxels(&shapes, &recipe, 0.2, &mut workshop.0, &mut slow);
            let baked = tile(&terrain, &recipe, key, [].into_iter(), &mut workshop).unwrap();
            assert!(*baked.tile == Tile::new(key, &recipe, &slow.faces, slow.reliefs), "{}", key.cell());
            bare += usize::from(floor(&shapes, &recipe, recipe.reach(key)).is_some());
        }
        assert!(bare > 0);
    }
}
