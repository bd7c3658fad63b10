//! The fixed geometry of a level or a room, whatever file it came from.

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

use crate::shapes::{Line, Rect, sides, signed_area};

/// Fixed geometry. Its solids may overlap.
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
}

impl Terrain {
    /// Adds all that the other holds.
    pub fn add(&mut self, other: &Self) {
        self.boxes.extend(&other.boxes);
        self.polygons.extend_from_slice(&other.polygons);
        self.segments.extend(&other.segments);
        self.one_ways.extend(&other.one_ways);
        self.ladders.extend(&other.ladders);
    }

    /// The box round everything, if there is anything.
    pub fn bounds(&self) -> Option<Rect> {
        let lines = [&self.segments, &self.one_ways, &self.ladders].into_iter().flatten();
        let corners = self.boxes.iter().flat_map(|rect| [rect.min, rect.max]);
        let ends = lines.flat_map(|line| [line.from, line.to]);
        Rect::around(corners.chain(ends).chain(self.polygons.iter().flatten().copied()))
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
