//! A level's own geometry, in the form that the page's scripts draw.

use glam::Vec3;
use serde::Serialize;

use super::dot::{Dot, dots, level_dots};
use crate::shapes::Line;
use crate::space::Space;
use crate::terrain::Terrain;

/// A model with more triangles than this would make the page slow, and only its mesh is drawn.
const MOST_TRIANGLES: usize = 50_000;

#[derive(PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scenery {
    outlines: Vec<Vec<Dot>>,
    segments: Vec<Vec<Dot>>,
    one_ways: Vec<Vec<Dot>>,
    ladders: Vec<Vec<Dot>>,
    /// Each is an outline, and then any holes in it.
    floors: Vec<Vec<Vec<Dot>>>,
    /// Each is the outline of its top, and then a point of its underside.
    blocks: Vec<Vec<Dot>>,
    triangles: Vec<Vec<Dot>>,
}

impl Scenery {
    pub fn new(terrain: &Terrain, space: Space) -> Self {
        let rings = |rings: &[Vec<_>]| rings.iter().map(|ring| level_dots(space, ring, 0.0)).collect();
        let lines =
            |lines: &[Line]| lines.iter().map(|it| level_dots(space, &[it.from, it.to], 0.0)).collect();
        let blocks = terrain.blocks.iter().map(|(block, _)| {
            let mut points = level_dots(space, &block.outline(space), space.height(block.max));
            points.push(Dot::new(space, block.base(space)));
            points
        });
        let soups = terrain.soups.iter().filter(|soup| soup.triangles.len() <= MOST_TRIANGLES);
        let is_underside = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).normalize_or_zero().y < -0.5;
        let triangles = soups.flat_map(|soup| soup.faces()).filter(|face| !is_underside(face));
        Self {
            outlines: rings(&terrain.outlines()),
            segments: lines(&terrain.segments),
            one_ways: lines(&terrain.one_ways),
            ladders: lines(&terrain.ladders),
            floors: terrain.floors.iter().map(|floor| rings(floor)).collect(),
            blocks: blocks.collect(),
            triangles: triangles.map(|face| dots(space, &face)).collect(),
        }
    }
}
