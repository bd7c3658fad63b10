//! A convex part of a mesh, and how it joins the others.

use std::ops::Range;

use glam::Vec2 as Coarse;

use crate::geometry::{Interval, Vec2, convex};

/// In place of a polygon: there is none.
pub(super) const WALL: u32 = u32::MAX;

/// Points this many metres apart are one point. Cutting leaves errors up to a fifth of it.
pub(super) const SAME_POINT: f64 = 5e-4;

/// A side has a gate for each this many metres of its length. With only one, at its middle, a way past the
/// end of a long side would look far longer than it is.
const GATE_SPACING: f64 = 4.0;
/// The most gates on one side.
const MOST_GATES: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub start: Vec2,
    /// The one polygon across it.
    pub to: u32,
    /// Whether its start is known to be on a wall, so that a path which bends there has to.
    pub is_pinned: bool,
}

impl Side {
    pub fn new(start: Vec2, to: u32) -> Self {
        Self { start, to, is_pinned: false }
    }
}

/// A way out of a polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crossing {
    pub polygon: u32,
    pub side: u32,
}

/// A gate as one of its two polygons has it. Gates, points on the sides between polygons, are the nodes of
/// a search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub at: Coarse,
    pub gate: u32,
    /// The polygon beyond, and its tile.
    pub to: u32,
    pub tile: u32,
    pub side: u32,
}

#[derive(Clone, Default)]
pub(super) struct Polygon {
    /// Anticlockwise. One may run straight on from another, where the neighbour changes.
    pub sides: Box<[Side]>,
    /// Only between open polygons.
    pub exits: Box<[Exit]>,
    /// Multiplies the cost of walking here. Infinite if it is closed.
    pub factor: f32,
    /// The ends of links that lie in its cell.
    pub ports: Range<u32>,
    /// The cell of the base that it is, or is a piece of.
    pub cell: u32,
    pub tile: u32,
    pub relief: u32,
    /// The least and the greatest height of its cell.
    pub heights: [f32; 2],
    /// A bit for each kind of area that it lies in.
    pub areas: u32,
    /// Which of its tile's patches it is in, while it is open.
    pub patch: u32,
}

impl Polygon {
    pub fn is_open(&self) -> bool {
        self.factor.is_finite()
    }

    pub fn heights(&self) -> Interval {
        Interval::new(self.heights[0].into(), self.heights[1].into())
    }

    pub fn after(&self, side: usize) -> usize {
        if side + 1 == self.sides.len() { 0 } else { side + 1 }
    }

    pub fn before(&self, side: usize) -> usize {
        side.checked_sub(1).unwrap_or(self.sides.len() - 1)
    }

    /// The ends of a side: on the right hand of a body that leaves by it, and on the left.
    pub fn ends(&self, side: usize) -> [Vec2; 2] {
        [self.sides[side].start, self.sides[self.after(side)].start]
    }

    pub fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        (0..self.sides.len()).map(|side| self.ends(side))
    }

    pub fn contains(&self, point: Vec2, slack: f64) -> bool {
        convex::contains(self.edges(), point, slack)
    }

    pub fn nearest(&self, point: Vec2) -> Vec2 {
        if self.contains(point, 0.0) { point } else { convex::nearest_on_outline(self.edges(), point) }
    }

    pub fn area(&self) -> f64 {
        convex::area(self.edges())
    }

    /// A point a hair nearer its middle, and so on none of its sides.
    pub fn inside_of(&self, point: Vec2) -> Vec2 {
        let middle = self.sides.iter().map(|side| side.start).sum::<Vec2>() / self.sides.len() as f64;
        point + (middle - point) * 1e-7
    }

    /// Its side that leads to `polygon` and starts nearest to `start`.
    pub fn side_to(&self, polygon: u32, start: Vec2) -> Option<usize> {
        let miss = |&side: &usize| self.sides[side].start.distance_squared(start).to_bits();
        (0..self.sides.len()).filter(|&side| self.sides[side].to == polygon).min_by_key(miss)
    }
}

/// Where the gates of a side are. The outer ones are near its ends, since paths hug corners.
fn gates_on([a, b]: [Vec2; 2]) -> impl Iterator<Item = Coarse> {
    let count = ((a.distance(b) / GATE_SPACING).ceil() as u32).clamp(1, MOST_GATES);
    (0..count).map(move |gate| a.lerp(b, (f64::from(gate) + 0.25) / (f64::from(count) - 0.5)).as_vec2())
}

/// Adds the sides that lie along one edge. Each of `neighbours` gives a stretch of the edge's line, running
/// the other way, and the polygon that has it.
pub(super) fn add_sides(
    [a, b]: [Vec2; 2],
    neighbours: impl Iterator<Item = ([Vec2; 2], u32)>,
    sides: &mut Vec<Side>,
) {
    const LEAST: f64 = SAME_POINT / 50.0;
    let (way, length) = (b - a).normalize_and_length();
    let mut shared: Vec<_> = neighbours
        .map(|([end, start], to)| (Interval::new((start - a).dot(way), (end - a).dot(way)), [start, end], to))
        .filter(|(along, ..)| along.and(Interval::new(0.0, length)).length() > LEAST)
        .collect();
    shared.sort_by(|x, y| x.0.low.total_cmp(&y.0.low));
    let (mut done, mut start) = (0.0, a);
    for (along, ends, to) in shared {
        if along.low > done + LEAST {
            sides.push(Side::new(std::mem::replace(&mut start, ends[0]), WALL));
        }
        if along.high > done + LEAST {
            sides.push(Side::new(std::mem::replace(&mut start, ends[1]), to));
            done = along.high;
        }
    }
    if done == 0.0 || done < length - LEAST {
        sides.push(Side::new(start, WALL));
    }
}

/// The exits of polygon `id`. `has_gates` says of a neighbour whether its exits are already made, in
/// which case they are shared; `new_gate` names any other, given its place and the neighbour.
pub(super) fn exits(
    polygons: &[Polygon],
    id: u32,
    has_gates: impl Fn(u32) -> bool,
    mut new_gate: impl FnMut(Coarse, u32) -> u32,
) -> Box<[Exit]> {
    let polygon = &polygons[id as usize];
    let mut exits = Vec::with_capacity(2 * polygon.sides.len());
    for (side, &Side { to, .. }) in polygon.sides.iter().enumerate().filter(|_| polygon.is_open()) {
        let Some(other) = polygons.get(to as usize).filter(|other| other.is_open()) else { continue };
        let (ends, side) = (polygon.ends(side), side as u32);
        if has_gates(to) {
            let twin = other.side_to(id, ends[1]);
            let shared = other.exits.iter().filter(|exit| Some(exit.side as usize) == twin);
            exits.extend(shared.map(|&exit| Exit { to, tile: other.tile, side, ..exit }));
        } else {
            exits.extend(gates_on(ends).map(|at| Exit {
                at,
                gate: new_gate(at, to),
                to,
                tile: other.tile,
                side,
            }));
        }
    }
    exits.into()
}
