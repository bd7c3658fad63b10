//! The edges of the mesh round one body. They are kept from step to step, and looked for again when it has moved on.

use glam::Vec2;

use super::limit::Limit;
use super::neighbours::range;
use crate::base::stored::stored;
use crate::geometry::{Rect, Vec3, from_above};
use crate::space::Space;

/// How many edges are kept. If there are more, the nearest are.
const MOST: usize = 10;
/// They are looked for this many metres farther than they are needed, so that they last a while.
const SPARE: f32 = 1.0;
/// However many there are, they last for this many metres, if no others could be touched by then.
const LEAST_TRAVEL: f32 = 0.25;
/// A point that is this many of a body's radii behind an edge is past a wall or a hole. The mesh keeps about one
/// radius from each side of those. A line that only cuts a corner gets less far.
pub(super) const FAR_SIDE: f32 = 1.5;
/// Lengths under this many metres are the rounding of an edge.
const ROUNDING: f32 = 1e-4;

/// The floor is on its left.
#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    /// From the middle of the walls.
    start: Vec2,
    way: Vec2,
    length: f32,
}

stored! { struct Edge { start, way, length } if |it| it.length >= 0.0 }

impl Edge {
    /// A vector as so far along the edge, and so far out from it over the floor.
    #[inline]
    fn own(&self, vector: Vec2) -> Vec2 {
        Vec2::new(self.way.dot(vector), self.way.perp_dot(vector))
    }

    /// How far a point is past either end of the edge, given how far along it that is.
    #[inline]
    fn overhang(&self, along: f32) -> f32 {
        let past = along - self.length;
        if along < 0.0 {
            along
        } else if past > 0.0 {
            past
        } else {
            0.0
        }
    }

    /// The share of a displacement after which it leaves the floor by this edge, and how far out it ends. `from` is
    /// in the edge's [own](Self::own) terms.
    #[inline]
    fn crossing(&self, from: Vec2, displacement: Vec2) -> Option<(f32, f32)> {
        let by = self.own(displacement);
        let (part, depth) = (from.y.max(0.0) / -by.y, -from.y - by.y);
        let is_on_edge = || (-ROUNDING..self.length + ROUNDING).contains(&(from.x + by.x * part));
        (by.y < -ROUNDING && depth > 0.0 && is_on_edge()).then_some((part, depth))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walls {
    center: Vec3,
    /// Where the body is from there.
    at: Vec2,
    /// The body's.
    radius: f32,
    /// How many metres the body may go from the middle before they are looked for again.
    slack: f32,
    /// How far from the middle they were looked for.
    reach: f32,
    /// How far from the middle none is missing.
    known: f32,
    /// How far from the body the floor is known to be level, with no edge.
    level: f32,
    /// Nearest first.
    edges: [Edge; MOST],
    count: u8,
}

stored! {
    struct Walls { center, at, radius, slack, reach, known, level, edges, count }
    if |it| usize::from(it.count) <= MOST
}

impl Walls {
    /// Follows the body, and makes sure of the edges that it looks as far as, and of those that it can come to in
    /// `dt` seconds. Gives the distance to the nearest.
    #[inline]
    pub fn refresh(&mut self, space: &impl Space, position: Vec3, radius: f32, speed: f32, dt: f32) -> f32 {
        let travel = self.center.distance(position) as f32;
        let (is_level, travel) = if travel < self.slack && self.radius == radius {
            // It is on the same floor for as long as each step ends in the room that the last one had.
            (self.is_on_level_floor(position), travel)
        } else {
            (self.look(space, position, radius, speed, speed * dt), 0.0)
        };
        self.follow(position);
        let distance_squared = |edge: &Edge| {
            let own = edge.own(self.at - edge.start);
            Vec2::new(edge.overhang(own.x), own.y).length_squared()
        };
        let least = |least: f32, it: f32| if it < least { it } else { least };
        let clearance = self.edges().iter().map(distance_squared).fold(f32::INFINITY, least).sqrt();
        self.level = if is_level { (least(clearance, self.known - travel) - ROUNDING).max(0.0) } else { 0.0 };
        clearance
    }

    /// Only follows the body.
    pub fn follow(&mut self, position: Vec3) {
        (self.at, self.level) = (super::units::velocity(position - self.center), 0.0);
    }

    /// Says whether the floor is level.
    #[inline(never)]
    fn look(&mut self, space: &impl Space, position: Vec3, radius: f32, speed: f32, stride: f32) -> bool {
        let needed = (range(radius, speed) - 2.0 * radius).max(2.0 * radius).max(stride);
        let (middle, mut distances, mut dropped) =
            (from_above(position), [f32::INFINITY; MOST], f32::INFINITY);
        *self = Self { center: position, reach: needed + SPARE, radius, ..Self::default() };
        let survey = space.walls_near(position, self.reach.into(), &mut |[a, b], distance| {
            let (way, length) = (b - a).normalize_and_length();
            let edge = Edge { start: (a - middle).as_vec2(), way: way.as_vec2(), length: length as f32 };
            if edge.length < ROUNDING || edge.way.perp_dot(edge.start) > SPARE + radius {
                return;
            }
            let mut carried = (distance as f32, edge);
            for (distance, edge) in distances.iter_mut().zip(&mut self.edges) {
                if carried.0 < *distance {
                    carried = (std::mem::replace(distance, carried.0), std::mem::replace(edge, carried.1));
                }
            }
            (dropped, self.count) = (dropped.min(carried.0), (self.count + 1).min(MOST as u8));
        });
        self.known = dropped.min(survey.reach as f32);
        self.slack = (self.known - needed).max(LEAST_TRAVEL.min(self.known - stride)).max(0.0);
        survey.is_level
    }

    /// Whether a point is on the level floor round the body. Nothing is in the way between two that are.
    #[inline]
    pub fn is_on_level_floor(&self, point: Vec3) -> bool {
        let offset = from_above(point - self.center).as_vec2() - self.at;
        point.y == self.center.y && offset.length_squared() < self.level * self.level
    }

    /// Whether it is known that no edge is near.
    pub fn are_all_far(&self) -> bool {
        self.count == 0 && self.known > 0.0
    }

    /// The mesh has changed in an area.
    pub fn forget_near(&mut self, area: Rect) {
        if area.distance_squared(from_above(self.center)) <= f64::from(self.reach * self.reach) {
            *self = Self::default();
        }
    }

    #[inline]
    fn edges(&self) -> &[Edge] {
        &self.edges[..self.count.into()]
    }

    /// The edges that face a point so far from the body, each with that point in its own terms. The game's physics
    /// may let a body a little way past one.
    fn facing(&self, offset: Vec2) -> impl Iterator<Item = (&Edge, Vec2)> {
        let edges = self.edges().iter().map(move |edge| (edge, edge.own(self.at + offset - edge.start)));
        edges.filter(|(_, own)| own.y > -self.radius / 2.0 - ROUNDING)
    }

    /// The limits that keep the body on the floor for `dt` seconds, at no more than `speed`. Routes touch corners, so
    /// those limit only a body that `is_squeezed` by others, which must not be turned aside after it has made room.
    pub(super) fn limits(&self, speed: f32, is_squeezed: bool, dt: f32) -> impl Iterator<Item = Limit> {
        self.facing(Vec2::ZERO).filter_map(move |(edge, own)| {
            let is_beside = own.x > ROUNDING && own.x < edge.length - ROUNDING;
            let offset = -Vec2::new(edge.overhang(own.x), own.y.max(0.0));
            let distance = (offset.length_squared() <= speed * speed * dt * dt).then(|| offset.length())?;
            let normal = match is_beside {
                true => -edge.way.perp(),
                false if !is_squeezed => return None,
                false if distance <= 2.0 * ROUNDING => self.normal_at_end(edge, own.x <= ROUNDING),
                // It has come round a corner, and the next edge is the one that it is at.
                false if own.y <= ROUNDING => return None,
                false => edge.way.rotate(offset / distance),
            };
            Some(Limit { normal, speed: distance / dt })
        })
    }

    /// The way off the floor for a body that is on one end of an edge. At a corner that juts out, the two edges must
    /// give the same, or each would keep the body from going along the other.
    #[cold]
    fn normal_at_end(&self, edge: &Edge, is_at_start: bool) -> Vec2 {
        let juts_out = |other: &&Edge| {
            let (first, second) = if is_at_start { (*other, edge) } else { (edge, *other) };
            let joint = first.start + first.way * first.length;
            first.way.perp_dot(second.way) < 0.0 && joint.distance(second.start) <= 2.0 * ROUNDING
        };
        let way = self
            .edges()
            .iter()
            .find(juts_out)
            .map_or(edge.way, |other| (edge.way + other.way).normalize_or(edge.way));
        -way.perp()
    }

    /// Whether a wall or a hole lies between the body and another that stands so far from it.
    pub(super) fn hides(&self, offset: Vec2) -> bool {
        self.facing(Vec2::ZERO).any(|(edge, from)| {
            edge.crossing(from, offset).is_some_and(|(_, depth)| depth > FAR_SIDE * self.radius)
        })
    }

    /// The share of a displacement that stays on the floor, from a point so far from the body.
    pub(super) fn free_part(&self, offset: Vec2, displacement: Vec2) -> f32 {
        self.facing(offset)
            .filter_map(|(edge, from)| edge.crossing(from, displacement))
            .fold(1.0, |least, (part, _)| least.min(part))
    }

    /// The ways along the edges.
    pub(super) fn ways(&self) -> impl Iterator<Item = Vec2> {
        self.edges().iter().flat_map(|edge| [edge.way, -edge.way])
    }
}
