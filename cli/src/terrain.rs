//! The fixed geometry of a level or a room, whatever file it came from.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use surefoot::Point;

use crate::shapes::{Line, Rect, sides, signed_area};
use crate::space::Space;
use crate::volume::Volume;

/// Fixed geometry. Its solids may overlap. In a top-down level, boxes, polygons and segments are walls.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terrain {
    /// Solid boxes.
    pub boxes: Vec<Rect>,
    /// Solid polygons, wound either way.
    pub polygons: Vec<Vec<Vec2>>,
    /// Lines that stop bodies from both sides.
    pub segments: Vec<Line>,
    /// Floors that are passed from below and stood on from above.
    pub one_ways: Vec<Line>,
    /// Upright lines, from bottom to top.
    pub ladders: Vec<Line>,
    /// The ground of a top-down level: each is an outline, and then any holes in it.
    pub floors: Vec<Vec<Vec<Vec2>>>,
    /// The boxes and cylinders of a mesh, each with the kind of area of its top.
    pub blocks: Vec<(Volume, u8)>,
    /// The models of a 3D mesh.
    pub soups: Vec<Arc<Soup>>,
    /// The saved graph that the first items of these lists came from.
    pub saved: Option<Arc<Saved>>,
}

/// A saved graph, which brings its own geometry and what was baked from it.
#[derive(Debug, PartialEq)]
pub struct Saved {
    /// The file.
    pub bytes: Vec<u8>,
    /// What it holds, for physics and pictures.
    pub geometry: Terrain,
}

/// Triangles, which may overlap, cross or have no area.
#[derive(Debug, Default, PartialEq)]
pub struct Soup {
    /// Their corners.
    pub vertices: Vec<Point>,
    /// Anticlockwise as seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// The kind of area of each triangle.
    pub areas: Vec<u8>,
}

impl Soup {
    /// The corners of each triangle.
    pub fn faces(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|corners| corners.map(|corner| self.vertices[corner as usize].into()))
    }
}

impl Terrain {
    /// Adds all that the other holds.
    pub fn add(&mut self, other: &Self) {
        self.boxes.extend(&other.boxes);
        self.polygons.extend_from_slice(&other.polygons);
        self.segments.extend(&other.segments);
        self.one_ways.extend(&other.one_ways);
        self.ladders.extend(&other.ladders);
        self.floors.extend_from_slice(&other.floors);
        self.blocks.extend(&other.blocks);
        self.soups.extend_from_slice(&other.soups);
    }

    /// The box round all that lies in a plane, if there is anything.
    pub fn bounds(&self) -> Option<Rect> {
        let lines = [&self.segments, &self.one_ways, &self.ladders].into_iter().flatten();
        let corners = self.boxes.iter().flat_map(|rect| [rect.min, rect.max]);
        let ends = lines.flat_map(|line| [line.from, line.to]);
        let rings = self.polygons.iter().chain(self.floors.iter().flatten());
        Rect::around(corners.chain(ends).chain(rings.flatten().copied()))
    }

    /// The box round everything, if there is anything.
    pub fn extent(&self, space: Space) -> Option<Volume> {
        let flat = self.bounds().into_iter().flat_map(Rect::corners).map(|corner| space.lift(corner, 0.0));
        let blocks = self.blocks.iter().flat_map(|&(block, _)| {
            let heights = [block.min, block.max].map(|corner| space.height(corner));
            block.outline(space).into_iter().flat_map(move |corner| heights.map(|y| space.lift(corner, y)))
        });
        Volume::around(flat.chain(blocks).chain(self.soups.iter().flat_map(|soup| soup.faces().flatten())))
    }

    /// Whether the point is inside a solid.
    pub fn buries(&self, point: Vec2) -> bool {
        let passes_over = |side: &Line| {
            (side.from.x <= point.x) != (side.to.x <= point.x) && side.height_at(point.x) > point.y
        };
        self.boxes.iter().any(|rect| rect.contains(point))
            || self.polygons.iter().any(|corners| sides(corners).filter(passes_over).count() % 2 == 1)
    }

    /// The outlines of the united solids: anticlockwise round a solid, clockwise round a hole.
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        let boxes = self.boxes.iter().map(|rect| anticlockwise(&rect.corners()));
        let solids: Vec<_> =
            boxes.chain(self.polygons.iter().map(|corners| anticlockwise(corners))).collect();
        let united = solids.simplify_shape(FillRule::NonZero).into_iter().flatten();
        united.map(|outline| outline.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32)).collect()).collect()
    }
}

/// Where solids of opposite windings overlap, they would cancel out.
fn anticlockwise(corners: &[Vec2]) -> Vec<[f64; 2]> {
    let mut points: Vec<_> = corners.iter().map(|corner| corner.as_dvec2().to_array()).collect();
    if signed_area(corners) < 0.0 {
        points.reverse();
    }
    points
}
