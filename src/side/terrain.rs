//! Committed geometry, indexed for collision tests.

use super::outline::Outline;
use super::saved::Stocked;
use super::{Shape, body};
use crate::geometry::{BoxTree, EPSILON, Interval, Rect, Vec2};
use crate::space::BodyParams;

/// One edge of the level. `a` is the end with the lesser x.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub a: Vec2,
    pub b: Vec2,
    pub one_way: bool,
    /// The polygon that it bounds.
    polygon: Option<u32>,
}

impl Face {
    pub fn new([a, b]: [Vec2; 2], one_way: bool) -> Self {
        let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
        Self { a, b, one_way, polygon: None }
    }

    pub fn bounds(&self) -> Rect {
        Rect::between(self.a, self.b)
    }

    /// Rise over run, which is infinite for a wall.
    pub fn grade(&self) -> f64 {
        (self.b.y - self.a.y) / (self.b.x - self.a.x)
    }

    pub fn is_walkable(&self, params: &BodyParams) -> bool {
        self.grade().abs() <= params.max_grade
    }

    pub fn height_at(&self, x: f64) -> f64 {
        self.a.y + (x - self.a.x) * self.grade()
    }

    /// The range of x that it takes up between two heights.
    pub fn across(&self, heights: Interval) -> Interval {
        let part = Interval::UNIT.and(heights.times(self.a.y, self.b.y - self.a.y));
        let x = self.bounds().x();
        part.non_empty().map_or(Interval::EMPTY, |part| Interval::new(x.at(part.low), x.at(part.high)))
    }

    /// The fractions of a trip from `from` to `to` during which `body` overlaps this face.
    pub fn contact(&self, body: impl Into<Outline>, from: Vec2, to: Vec2) -> Interval {
        let body: Outline = body.into();
        let beside = self.bounds().swept_by(Rect { min: -body.bounds.max, max: -body.bounds.min });
        let (normal, middle) = ((self.b - self.a).perp(), from + body.bounds.center() - self.a);
        let during = |axis: Vec2, overlap: Interval| overlap.times(axis.dot(middle), axis.dot(to - from));
        let thickness = Interval::point(0.0).grow(normal.dot(body.farthest(normal)));
        let contact = beside.clip(from, to).and(during(normal, thickness));
        if body.radius == 0.0 || contact.is_empty() {
            return contact;
        }
        let along = |(axis, reach): (Vec2, f64)| {
            during(axis, Interval::between(0.0, axis.dot(self.b - self.a)).grow(reach))
        };
        body.facets().map(along).fold(contact, Interval::and)
    }

    /// The range of x at which a body overlaps it, if the body is `half_width` to each side and fills `heights`.
    pub fn blocks(&self, half_width: f64, heights: Interval, radius: f64) -> Interval {
        let Some(x) = self.across(heights).non_empty().map(|x| x.grow(half_width)) else {
            return Interval::EMPTY;
        };
        if radius == 0.0 {
            return x;
        }
        let body = Outline { bounds: Rect::new(Interval::point(0.0).grow(half_width), heights), radius };
        let contact = self.contact(body, Vec2::X * x.low, Vec2::X * x.high).non_empty();
        contact.map_or(Interval::EMPTY, |part| Interval::new(x.at(part.low), x.at(part.high)))
    }
}

#[derive(Default)]
pub(crate) struct Terrain {
    pub(super) faces: Vec<Face>,
    pub(super) face_tree: BoxTree,
    polygons: Vec<Rect>,
    pub(super) polygon_tree: BoxTree,
    pub(super) ladders: Vec<[Vec2; 2]>,
    /// Where each shape's faces and polygons start, and where the last one's end.
    pub(super) firsts: Vec<(usize, usize)>,
    pub(super) stocks: Vec<Stocked>,
}

impl Terrain {
    pub fn new<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Self {
        let mut terrain = Self { firsts: vec![(0, 0)], ..Self::default() };
        for shape in shapes {
            match shape {
                Shape::Segment(ends) => terrain.faces.push(Face::new(*ends, false)),
                Shape::OneWay(ends) => terrain.faces.push(Face::new(*ends, true)),
                Shape::Ladder(ends) => terrain.ladders.push(*ends),
                Shape::Polygon(_) => {
                    let polygon = Some(terrain.polygons.len() as u32);
                    let edges = shape.edges().filter(|[a, b]| a != b);
                    terrain.faces.extend(edges.map(|ends| Face { polygon, ..Face::new(ends, false) }));
                    terrain.polygons.push(shape.bounds());
                }
            }
            terrain.firsts.push((terrain.faces.len(), terrain.polygons.len()));
        }
        terrain.face_tree = BoxTree::new(terrain.faces.iter().map(Face::bounds));
        terrain.polygon_tree = BoxTree::new(terrain.polygons.iter().copied());
        terrain
    }

    pub(super) fn bounds(&self) -> Rect {
        self.face_tree.bounds()
    }

    pub(super) fn faces_in(&self, area: Rect, mut visit: impl FnMut(&Face)) {
        self.face_tree.overlapping(area, |face| visit(&self.faces[face]));
    }

    pub(super) fn is_inside_solid(&self, point: Vec2) -> bool {
        self.polygon_tree.any(Rect::point(point), |polygon| {
            let mut inside = false;
            self.faces_in(Rect::between(point, point.with_y(self.polygons[polygon].max.y)), |face| {
                let is_above = face.a.x <= point.x && point.x < face.b.x && face.height_at(point.x) > point.y;
                inside ^= face.polygon == Some(polygon as u32) && is_above;
            });
            inside
        })
    }

    /// The fraction of a trip after which `body` first runs into a solid.
    pub(super) fn first_hit(&self, body: Outline, from: Vec2, to: Vec2) -> Option<f64> {
        let least = EPSILON / from.distance(to).max(EPSILON);
        let mut first = f64::INFINITY;
        self.faces_in(Rect::between(from, to).swept_by(body.bounds), |face| {
            let contact = face.contact(body, from, to);
            if !face.one_way && contact.length() >= least.min(1.0) {
                first = first.min(contact.low);
            }
        });
        first.is_finite().then_some(first)
    }

    /// Whether a solid's face runs through a body.
    pub(super) fn overlaps(&self, body: Outline, at: Vec2) -> bool {
        self.first_hit(body, at, at).is_some()
    }

    /// Whether a body keeps its clearance all the way from one point to another.
    pub(super) fn has_room(&self, params: &BodyParams, from: Vec2, to: Vec2) -> bool {
        body::clearance(params).iter().all(|body| self.first_hit(body.grow(-EPSILON), from, to).is_none())
    }

    /// The height of the first face under a point, within `depth`.
    pub(super) fn ground_below(&self, point: Vec2, depth: f64) -> Option<f64> {
        let heights = Interval::new(point.y - depth, point.y);
        let mut highest = f64::NEG_INFINITY;
        self.faces_in(Rect::new(Interval::point(point.x), heights), |face| {
            if face.a.x < face.b.x && heights.contains(face.height_at(point.x)) {
                highest = highest.max(face.height_at(point.x));
            }
        });
        (highest.is_finite() && !self.is_inside_solid(point)).then_some(highest)
    }

    /// Whether no solid crosses a line.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.first_hit(Rect::point(Vec2::ZERO).grow(EPSILON).into(), from, to).is_none()
    }
}
