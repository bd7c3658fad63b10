//! The edges of the mesh round one body. They are kept from step to step, and looked for again when it has moved on.

use super::limit::Limit;
use crate::base::stored::stored;
use crate::geometry::{Rect, Vec2, Vec3, from_above};
use crate::space::Space;

/// How many edges are kept. If there are more, the nearest are.
const MOST: usize = 10;
/// They are looked for this many metres farther than they are needed, so that they last a while.
const SPARE: f64 = 1.0;
/// However many there are, they last for this many metres, if no others could be touched by then.
const LEAST_TRAVEL: f64 = 0.25;
/// A point that is this many of a body's radii behind an edge is past a wall or a hole. The mesh keeps about one
/// radius from each side of those. A line that only cuts a corner gets less far.
const FAR_SIDE: f64 = 1.5;
/// Lengths under this many metres are the rounding of an edge.
const ROUNDING: f64 = 1e-4;

/// The floor is on its left.
#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    /// From the middle of the walls.
    start: glam::Vec2,
    way: glam::Vec2,
    length: f32,
}

stored! { struct Edge { start, way, length } if |it| it.length >= 0.0 }

impl Edge {
    /// A vector as so far along the edge, and so far out from it over the floor.
    fn own(&self, vector: Vec2) -> Vec2 {
        let way = self.way.as_dvec2();
        Vec2::new(way.dot(vector), way.perp_dot(vector))
    }

    /// The share of a displacement after which it leaves the floor by this edge, and how far out it ends.
    fn crossing(&self, from: Vec2, displacement: Vec2) -> Option<(f64, f64)> {
        let (from, by) = (self.own(from - self.start.as_dvec2()), self.own(displacement));
        let (part, depth) = (from.y.max(0.0) / -by.y, -from.y - by.y);
        let is_on_edge = || (-ROUNDING..f64::from(self.length) + ROUNDING).contains(&(from.x + by.x * part));
        (by.y < -ROUNDING && depth > 0.0 && is_on_edge()).then_some((part, depth))
    }

    /// Whether a body is on the floor's side of it. The game's physics may let one a little way past.
    fn faces(&self, at: Vec2, radius: f64) -> bool {
        self.own(at - self.start.as_dvec2()).y > -radius / 2.0 - ROUNDING
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walls {
    center: Vec3,
    /// How many metres the body may go from there before they are looked for again.
    slack: f64,
    /// How far from there they were looked for.
    reach: f64,
    /// The body's.
    radius: f64,
    /// How far from there the nearest is.
    nearest: f64,
    /// How far from there the floor is known to be level, with no edge.
    level: f64,
    /// Nearest first.
    edges: [Edge; MOST],
    count: usize,
}

stored! { struct Walls { center, slack, reach, radius, nearest, level, edges, count } if |it| it.count <= MOST }

impl Walls {
    /// Makes sure of the edges that a body looks as far as, and of those that it can come to with `stride` metres.
    /// Gives a distance within which there is none.
    #[inline]
    pub fn refresh(
        &mut self,
        space: &impl Space,
        position: Vec3,
        radius: f64,
        speed: f64,
        stride: f64,
    ) -> f64 {
        let mut travel = self.center.distance(position);
        if travel >= self.slack || self.radius != radius {
            self.look(space, position, radius, speed, stride);
            travel = 0.0;
        }
        (self.nearest - travel).max(0.0)
    }

    fn look(&mut self, space: &impl Space, position: Vec3, radius: f64, speed: f64, stride: f64) {
        let needed = (super::neighbours::range(radius, speed) - 2.0 * radius).max(2.0 * radius).max(stride);
        let (middle, mut distances, mut dropped) =
            (from_above(position), [f64::INFINITY; MOST], f64::INFINITY);
        *self = Self { center: position, reach: needed + SPARE, radius, ..Self::default() };
        let survey = space.walls_near(position, needed + SPARE, &mut |[a, b], distance| {
            let (way, length) = (b - a).normalize_and_length();
            if length < ROUNDING || way.perp_dot(middle - a) < -SPARE - radius {
                return;
            }
            let edge = Edge { start: (a - middle).as_vec2(), way: way.as_vec2(), length: length as f32 };
            let mut carried = (distance, edge);
            for (distance, edge) in distances.iter_mut().zip(&mut self.edges) {
                if carried.0 < *distance {
                    carried = (std::mem::replace(distance, carried.0), std::mem::replace(edge, carried.1));
                }
            }
            (dropped, self.count) = (dropped.min(carried.0), (self.count + 1).min(MOST));
        });
        // They are measured from the mesh, which the body may be a little beside.
        self.nearest = distances[0] - radius / 2.0;
        self.level = if survey.is_level { (distances[0].min(survey.reach) - ROUNDING).max(0.0) } else { 0.0 };
        let known = survey.reach.min(dropped);
        self.slack = (known - needed).max(LEAST_TRAVEL.min(known - stride)).max(0.0);
    }

    /// Whether a point is on the level floor round the body. Nothing is in the way between two that are.
    #[inline]
    pub fn is_on_level_floor(&self, point: Vec3) -> bool {
        point.y == self.center.y && point.distance_squared(self.center) < self.level * self.level
    }

    /// The mesh has changed in an area.
    pub fn forget_near(&mut self, area: Rect) {
        if area.distance_squared(from_above(self.center)) <= self.reach * self.reach {
            *self = Self::default();
        }
    }

    /// The edges that face a body, and where it is from their middle.
    fn facing(&self, at: Vec2) -> (impl Iterator<Item = &Edge>, Vec2) {
        let at = at - from_above(self.center);
        (self.edges[..self.count].iter().filter(move |edge| edge.faces(at, self.radius)), at)
    }

    /// The limits that keep a body on the floor for `dt` seconds, at no more than `speed`. Routes touch corners, so
    /// those limit only a body that `is_squeezed` by others, which must not be turned aside after it has made room.
    pub(super) fn limits(
        &self,
        at: Vec2,
        speed: f64,
        is_squeezed: bool,
        dt: f64,
    ) -> impl Iterator<Item = Limit> {
        let (edges, at) = self.facing(at);
        edges.filter_map(move |edge| {
            let own = edge.own(at - edge.start.as_dvec2());
            let is_beside = own.x > ROUNDING && own.x < f64::from(edge.length) - ROUNDING;
            let offset = Vec2::new(own.x.clamp(0.0, edge.length.into()) - own.x, -own.y.max(0.0));
            let distance = (offset.length_squared() <= speed * speed * dt * dt).then(|| offset.length())?;
            let normal = if distance > 2.0 * ROUNDING { offset / distance } else { Vec2::NEG_Y };
            (is_beside || is_squeezed)
                .then(|| Limit { normal: edge.way.as_dvec2().rotate(normal), speed: distance / dt })
        })
    }

    /// Whether a wall or a hole lies between the body and a point where another stands.
    pub(super) fn hides(&self, at: Vec2, point: Vec2) -> bool {
        let (mut edges, from) = self.facing(at);
        edges.any(|edge| {
            edge.crossing(from, point - at).is_some_and(|(_, depth)| depth > FAR_SIDE * self.radius)
        })
    }

    /// The share of a displacement that stays on the floor.
    pub(super) fn free_part(&self, at: Vec2, displacement: Vec2) -> f64 {
        let (edges, from) = self.facing(at);
        edges
            .filter_map(|edge| edge.crossing(from, displacement))
            .fold(1.0, |least, (part, _)| least.min(part))
    }

    /// The ways along the edges.
    pub(super) fn ways(&self) -> impl Iterator<Item = Vec2> {
        self.edges[..self.count].iter().flat_map(|edge| [edge.way, -edge.way]).map(|way| way.as_dvec2())
    }
}
