//! Moves the points at which a path crosses from one price to another to where it costs least, as light is refracted.
//!
//! With the path's other corners held, its cost is convex in how far along its side each bend is, and each bend is
//! tied only to its two neighbours. So a few steps of Newton's method settle them all together.

use super::funnel::Corner;
use super::trace::Crossing;
use crate::geometry::{Interval, Rect, Vec2};

const MOST_STEPS: usize = 16;
/// How often a step that costs more is halved.
const MOST_HALVINGS: usize = 4;
/// Bends that move fewer metres than this have settled.
const SETTLED: f64 = 0.01;
/// No leg counts as shorter than this, in metres, so that the cost is smooth where two bends meet.
const SHORTEST_LEG: f64 = 0.01;
/// Added to the cost's curvature, which is none for a leg that runs along its side.
const DAMPING: f64 = 0.01;
/// That is multiplied by this after a step that fails, which turns the next one straight downhill.
const STIFFENING: f64 = 20.0;

/// A point of the path, which can move along a line unless its range is one point.
#[derive(Clone, Copy, Default)]
struct Point {
    origin: Vec2,
    /// A unit vector, or zero.
    way: Vec2,
    range: [f64; 2],
    along: f64,
    /// That of the leg which ends here.
    factor: f64,
    /// Of the cost, by `along`: its slope, its curvature, and its curvature with the point before.
    slope: f64,
    curvature: f64,
    coupling: f64,
    step: f64,
}

impl Point {
    fn along_after(&self, share: f64) -> f64 {
        (self.along + share * self.step).clamp(self.range[0], self.range[1])
    }

    fn after(&self, share: f64) -> Vec2 {
        self.origin + self.way * self.along_after(share)
    }
}

#[derive(Default)]
pub(super) struct Bends {
    points: Vec<Point>,
}

impl Bends {
    /// Sets the share of each crossing that has a bend, keeping it inside `room`. Says whether any has moved far.
    pub fn settle(
        &mut self,
        corridor: &mut [Crossing],
        corners: &[Corner],
        ends: [Vec2; 2],
        last_factor: f32,
        room: Rect,
    ) -> bool {
        let fixed = |origin: Vec2, factor: f32| Point { origin, factor: factor.into(), ..Point::default() };
        self.points.clear();
        self.points.push(fixed(ends[0], 0.0));
        self.points.extend(beside_bends(corners).map(|(corner, follows_on)| {
            let Crossing { ends: [a, b], factor, share, .. } = corridor[corner.crossing];
            if !corner.is_bend {
                return fixed(corner.at, if follows_on { factor } else { 0.0 });
            }
            let ((way, length), range) =
                ((b - a).normalize_and_length(), room.clip(a, b).non_empty().unwrap_or(Interval::UNIT));
            let along = range.clamp(share.into()) * length;
            Point { way, range: [range.low * length, range.high * length], along, ..fixed(a, factor) }
        }));
        let follows_on = corners.last().is_some_and(|last| last.is_bend);
        self.points.push(fixed(ends[1], if follows_on { last_factor } else { 0.0 }));

        let (mut cost, mut damping) = (self.cost(0.0), DAMPING);
        for _ in 0..MOST_STEPS {
            self.find_steps(damping);
            if self.points.iter().all(|point| point.step.abs() < SETTLED / 10.0) {
                break;
            }
            let shares = std::iter::successors(Some(1.0), |share| Some(share / 2.0)).take(MOST_HALVINGS);
            let Some((share, less)) =
                shares.map(|share| (share, self.cost(share))).find(|&(_, it)| it < cost)
            else {
                damping *= STIFFENING;
                continue;
            };
            for point in &mut self.points {
                point.along = point.along_after(share);
            }
            (cost, damping) = (less, damping / STIFFENING.sqrt());
        }

        let mut has_moved = false;
        for ((corner, _), point) in
            beside_bends(corners).zip(&self.points[1..]).filter(|(it, _)| it.0.is_bend)
        {
            let crossing = &mut corridor[corner.crossing];
            let length = crossing.ends[0].distance(crossing.ends[1]).max(f64::MIN_POSITIVE);
            has_moved |= (f64::from(crossing.share) * length - point.along).abs() > SETTLED;
            crossing.share = (point.along / length) as f32;
        }
        has_moved
    }

    /// After a share of each point's step.
    fn cost(&self, share: f64) -> f64 {
        self.points
            .windows(2)
            .map(|pair| pair[1].factor * length(pair[1].after(share) - pair[0].after(share)))
            .sum()
    }

    fn find_steps(&mut self, damping: f64) {
        let points = &mut self.points;
        points.iter_mut().for_each(|point| (point.slope, point.curvature) = (0.0, damping));
        for index in 1..points.len() {
            let [from, to] = &mut points[index - 1..=index] else { unreachable!() };
            let leg = to.after(0.0) - from.after(0.0);
            let (way, stiffness) = (leg / length(leg), to.factor / length(leg));
            let curvature = |a: Vec2, b: Vec2| stiffness * (a.dot(b) - a.dot(way) * b.dot(way));
            from.slope -= to.factor * way.dot(from.way);
            to.slope += to.factor * way.dot(to.way);
            from.curvature += curvature(from.way, from.way);
            to.curvature += curvature(to.way, to.way);
            to.coupling = -curvature(from.way, to.way);
        }
        // One that presses on the end of its side stays there. The rest is a tridiagonal system.
        for point in points.iter_mut() {
            let end = point.range[usize::from(point.slope < 0.0)];
            if (point.along - end).abs() < SETTLED / 10.0 {
                (point.slope, point.curvature) = (0.0, f64::INFINITY);
            }
        }
        for index in 1..points.len() {
            let [from, to] = &mut points[index - 1..=index] else { unreachable!() };
            to.slope -= to.coupling / from.curvature * from.slope;
            to.curvature -= to.coupling / from.curvature * to.coupling;
        }
        let mut pull = 0.0;
        for point in points.iter_mut().rev() {
            point.step = -(point.slope + pull) / point.curvature;
            pull = point.coupling * point.step;
        }
    }
}

/// The bends and the corners next to them, each with whether it comes straight after a bend. No other leg can change.
fn beside_bends(corners: &[Corner]) -> impl Iterator<Item = (&Corner, bool)> {
    let is_bend = |index: usize| corners.get(index).is_some_and(|corner| corner.is_bend);
    let near =
        (0..corners.len()).filter(move |&it| is_bend(it.wrapping_sub(1)) || is_bend(it) || is_bend(it + 1));
    near.map(move |index| (&corners[index], is_bend(index.wrapping_sub(1))))
}

fn length(leg: Vec2) -> f64 {
    (leg.length_squared() + SHORTEST_LEG * SHORTEST_LEG).sqrt()
}
