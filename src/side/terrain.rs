//! Committed geometry, indexed for collision tests.

use super::body;
use super::outline::Outline;
use super::shape::Shape;
use crate::base::digest::Digest;
use crate::geometry::{BoxMap, EPSILON, Interval, Rect, Vec2};
use crate::space::BodyParams;

/// One edge of the level. `a` is the end with the lesser x.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub a: Vec2,
    pub b: Vec2,
    pub one_way: bool,
    /// The name of the shape that it is an edge of.
    shape: u64,
}

impl Face {
    pub fn new([a, b]: [Vec2; 2], one_way: bool) -> Self {
        let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
        Self { a, b, one_way, shape: 0 }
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
        let near = beside.clip(from, to);
        // For a level or upright face and a box, there is no other axis to part them.
        if near.is_empty() || (body.radius == 0.0 && self.a.cmpeq(self.b).any()) {
            return near;
        }
        let (normal, middle) = ((self.b - self.a).perp(), from + body.bounds.center() - self.a);
        let during = |axis: Vec2, overlap: Interval| overlap.times(axis.dot(middle), axis.dot(to - from));
        let thickness = Interval::point(0.0).grow(normal.dot(body.farthest(normal)));
        let contact = near.and(during(normal, thickness));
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

/// What there is to know of a face besides its box.
#[derive(Clone, Copy)]
struct Diagonal {
    /// Whether it leads down from its first end.
    descends: bool,
    one_way: bool,
    shape: u64,
}

impl Diagonal {
    fn of(face: &Face) -> Self {
        Self { descends: face.a.y > face.b.y, one_way: face.one_way, shape: face.shape }
    }

    #[inline]
    fn in_box(self, Rect { min, max }: Rect) -> Face {
        let (a, b) = if self.descends { (min.with_y(max.y), max.with_y(min.y)) } else { (min, max) };
        Face { a, b, one_way: self.one_way, shape: self.shape }
    }
}

/// A clone shares everything.
#[derive(Clone, Default)]
pub(crate) struct Terrain {
    faces: BoxMap<Diagonal>,
    /// The name of each polygon, and the height of its top.
    polygons: BoxMap<(u64, f64)>,
    ladders: BoxMap<[Vec2; 2]>,
    /// Solid boxes that come and go without a commit.
    crates: BoxMap<Rect>,
}

fn crate_name(solid: Rect) -> u64 {
    Digest::default().numbers([solid.min, solid.max].iter().flat_map(Vec2::to_array)).0
}

fn crate_faces(solid: Rect, area: Rect) -> impl Iterator<Item = Face> {
    let (corners, shape) = (solid.corners(), crate_name(solid));
    let faces =
        (0..4).map(move |side| Face { shape, ..Face::new([corners[side], corners[(side + 1) % 4]], false) });
    faces.filter(move |face| face.a != face.b && face.bounds().overlaps(area))
}

/// The faces of a shape, each with a name of its own.
fn faces_of(name: u64, shape: &Shape) -> impl Iterator<Item = (Face, u64)> {
    let edges = shape.edges().filter(|[a, b]| a != b && !matches!(*shape, Shape::Ladder(_)));
    let face = move |ends| Face { shape: name, ..Face::new(ends, matches!(shape, Shape::OneWay(_))) };
    edges.map(face).zip((0..).map(move |edge| Digest(name).word(edge).0))
}

/// The fraction of a trip for which a body must overlap a face, if it is not only to graze that.
fn least_contact(from: Vec2, to: Vec2) -> f64 {
    EPSILON / from.distance(to).max(EPSILON)
}

impl Terrain {
    /// `name` is a hash of the shape.
    pub fn insert(&mut self, name: u64, shape: &Shape) {
        faces_of(name, shape)
            .for_each(|(face, name)| self.faces.insert(face.bounds(), name, Diagonal::of(&face)));
        match shape {
            Shape::Polygon(_) => self.polygons.insert(shape.bounds(), name, (name, shape.bounds().max.y)),
            Shape::Ladder(ends) => self.ladders.insert(shape.bounds(), name, *ends),
            Shape::Segment(_) | Shape::OneWay(_) => {}
        }
    }

    pub fn remove(&mut self, name: u64, shape: &Shape) {
        faces_of(name, shape).for_each(|(face, name)| self.faces.remove(face.bounds(), name));
        match shape {
            Shape::Polygon(_) => self.polygons.remove(shape.bounds(), name),
            Shape::Ladder(_) => self.ladders.remove(shape.bounds(), name),
            Shape::Segment(_) | Shape::OneWay(_) => {}
        }
    }

    /// What was there, and what is there now.
    pub(super) fn change_crate(&mut self, [old, new]: [Option<Rect>; 2]) {
        old.into_iter().for_each(|solid| self.crates.remove(solid, crate_name(solid)));
        new.into_iter().for_each(|solid| self.crates.insert(solid, crate_name(solid), solid));
    }

    pub(super) fn with_crates_of(&self, other: &Self) -> Self {
        Self { crates: other.crates.clone(), ..self.clone() }
    }

    pub fn bounds(&self) -> Rect {
        self.faces.bounds().hull(self.crates.bounds()).hull(self.ladders.bounds())
    }

    /// A hash of all that lies in an area.
    pub(super) fn digest(&self, area: Rect) -> u64 {
        let mut sum = 0_u64;
        self.faces_in(area, |face| sum = sum.wrapping_add(face.shape));
        self.polygons.overlapping(area, |(name, _)| sum = sum.wrapping_add(*name));
        self.ladders_in(area, |ends| {
            sum = sum.wrapping_add(Digest(0).numbers(ends.iter().flat_map(Vec2::to_array)).0)
        });
        sum
    }

    pub(super) fn faces_in(&self, area: Rect, mut visit: impl FnMut(&Face)) {
        self.any_face_in(area, |face| {
            visit(face);
            false
        });
    }

    pub(super) fn any_face_in(&self, area: Rect, mut test: impl FnMut(&Face) -> bool) -> bool {
        self.faces.any_with_box(area, |bounds, diagonal| test(&diagonal.in_box(bounds)))
            || self.crates.any(area, |&solid| crate_faces(solid, area).any(|face| test(&face)))
    }

    /// Visits the left and the right end of each edge whose box overlaps an area, and whether it is one-way.
    pub fn edges_in(&self, area: Rect, mut visit: impl FnMut([Vec2; 2], bool)) {
        self.faces_in(area, |face| visit([face.a, face.b], face.one_way));
    }

    pub fn has_edge_in(&self, area: Rect, counts_one_ways: bool) -> bool {
        self.any_face_in(area, |face| {
            (counts_one_ways || !face.one_way) && !area.clip(face.a, face.b).is_empty()
        })
    }

    /// Visits the bottom and the top of each.
    pub(super) fn ladders_in(&self, area: Rect, mut visit: impl FnMut([Vec2; 2])) {
        self.ladders.overlapping(area, |&ends| visit(ends));
    }

    pub fn is_inside_solid(&self, point: Vec2) -> bool {
        let is_in_crate = |solid: &Rect| solid.min.cmple(point).all() && point.cmplt(solid.max).all();
        self.crates.any(Rect::point(point), is_in_crate)
            || self.polygons.any(Rect::point(point), |&(polygon, top)| {
                let mut inside = false;
                self.faces_in(Rect::between(point, point.with_y(top)), |face| {
                    inside ^= face.shape == polygon
                        && face.a.x <= point.x
                        && point.x < face.b.x
                        && face.height_at(point.x) > point.y;
                });
                inside
            })
    }

    /// The fraction of a trip after which `body` first runs into a solid.
    pub(super) fn first_hit(&self, body: Outline, from: Vec2, to: Vec2) -> Option<f64> {
        let (least, mut first) = (least_contact(from, to), f64::INFINITY);
        self.faces_in(Rect::between(from, to).swept_by(body.bounds), |face| {
            let contact = face.contact(body, from, to);
            if !face.one_way && contact.length() >= least {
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
        let (ray, least) = (Rect::point(Vec2::ZERO).grow(EPSILON), least_contact(from, to));
        let across = (to - from).perp();
        let line = Interval::point(across.dot(from)).grow(2.0 * EPSILON * across.abs().element_sum());
        !self.any_face_in(Rect::between(from, to).swept_by(ray), |face| {
            !face.one_way
                && Interval::between(across.dot(face.a), across.dot(face.b)).touches(line)
                && face.contact(ray, from, to).length() >= least
        })
    }
}
