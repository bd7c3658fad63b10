//! Sweeps a whole body along flights. All that lie over one line share a section: the solids that the body could
//! meet there, each as the distances along the line at which it would.

use crate::geometry::{Interval, Rect, Vec2, Vec3, from_above, lift, round};
use crate::mesh::{Shape, Terrain};
use crate::space::{BodyParams, Key, Phase};

/// A body may graze a solid by this many metres.
const GRAZE: f64 = 0.02;
/// A sloping face is cut into slices no thinner than this, in metres.
const THINNEST_SLICE: f64 = 0.03;
/// How many heights, up to its knee, are tried for the underside of a body that stands.
const LIFTS: u32 = 6;

struct Blocker {
    /// Where along the line the middle of the body overlaps it, as seen from above.
    along: Interval,
    heights: Interval,
    /// A face, which fills only a part of that. Its x is along the line, and its z across.
    face: Option<[Vec3; 3]>,
}

#[derive(Default)]
pub(super) struct Section {
    origin: Vec2,
    way: Vec2,
    radius: f64,
    height: f64,
    /// The most that the ground under a standing body may rise above its feet.
    knee: f64,
    blockers: Vec<Blocker>,
}

impl Section {
    /// Takes the solids beside a stretch of the line through `origin`, for feet that stay above `lowest`.
    pub fn cut(
        &mut self,
        terrain: &Terrain,
        params: &BodyParams,
        origin: Vec2,
        way: Vec2,
        stretch: Interval,
        lowest: f64,
    ) {
        let radius = (params.half_width - GRAZE).max(GRAZE / 10.0);
        let knee = (params.step_height.max(radius * params.max_grade) + 2.0 * GRAZE).min(params.height / 2.0);
        (self.origin, self.way, self.radius, self.height, self.knee) =
            (origin, way, radius, params.height, knee);
        self.blockers.clear();
        let area = Rect::between(origin + way * stretch.low, origin + way * stretch.high).grow(radius);
        let own = |point: Vec2| Vec2::new(way.dot(point - origin), way.perp_dot(point - origin));
        let mut add = |along: Interval, heights: Interval, face| {
            if !along.and(stretch).is_empty() {
                self.blockers.push(Blocker { along, heights, face });
            }
        };
        for shape in terrain.near(area) {
            match shape {
                Shape::Solid(prism, _) if prism.heights.high > lowest => {
                    add(overlap(prism.edges().map(|ends| ends.map(own)), radius), prism.heights, None);
                }
                Shape::Soup(soup) => soup.tree.overlapping(area, |index| {
                    let [a, b, c] = soup.triangle(index).0;
                    let heights = Interval::between(a.y, b.y).hull(Interval::point(c.y));
                    if heights.high > lowest {
                        let face = [a, b, c].map(|it| lift(own(from_above(it)), it.y));
                        add(
                            overlap(round(&face).map(|(&a, &b)| [a, b].map(from_above)), radius),
                            heights,
                            Some(face),
                        );
                    }
                }),
                _ => {}
            }
        }
    }

    fn along(&self, point: Vec3) -> f64 {
        self.way.dot(from_above(point) - self.origin)
    }

    /// Whether a body meets anything, if it fills the heights that `fills` gives for each stretch of the line.
    fn is_hit(&self, fills: impl Fn(Interval) -> Interval) -> bool {
        self.blockers.iter().any(|blocker| {
            let shared = fills(blocker.along).and(blocker.heights);
            !shared.is_empty() && blocker.face.is_none_or(|face| self.hits_face(&face, shared, &fills))
        })
    }

    fn hits_face(&self, face: &[Vec3; 3], slice: Interval, fills: &impl Fn(Interval) -> Interval) -> bool {
        // Its edges in the slice, and where it passes through the top and the bottom.
        let (mut ring, mut count) = ([Vec2::ZERO; 6], 0);
        for (&a, &b) in round(face) {
            if let Some(part) = slice.times(a.y, b.y - a.y).and(Interval::UNIT).non_empty() {
                ring[count..count + 2]
                    .copy_from_slice(&[part.low, part.high].map(|it| from_above(a.lerp(b, it))));
                count += 2;
            }
        }
        let along = overlap(round(&ring[..count]).map(|(&a, &b)| [a, b]), self.radius);
        let shared = if along.is_empty() { along } else { fills(along).and(slice) };
        let halves =
            [Interval::new(shared.low, shared.middle()), Interval::new(shared.middle(), shared.high)];
        !shared.is_empty()
            && (slice.length() <= THINNEST_SLICE
                || halves.iter().any(|&half| self.hits_face(face, half, fills)))
    }

    /// How far above its feet a body that stands at a point is clear of the ground, which may slope or have a step.
    /// None if it does not fit there: a mesh may lie a little too near a wall.
    pub fn lift_at(&self, feet: Vec3) -> Option<f64> {
        let along = self.along(feet);
        let mut lifts =
            (0..=LIFTS).map(|lift| Interval::new(GRAZE, self.knee).at(f64::from(lift) / f64::from(LIFTS)));
        lifts.find(|&lift| {
            let body = Interval::new(lift, self.height - GRAZE).shift(feet.y);
            !self.is_hit(|stretch| if stretch.contains(along) { body } else { Interval::EMPTY })
        })
    }

    /// Whether a body meets nothing in a flight over the line. `lifts` are those at its start and its end.
    pub fn is_clear(&self, flight: &Phase, lifts: [f64; 2]) -> bool {
        let (start, sign) = (self.along(flight.start), self.way.dot(from_above(flight.heading())).signum());
        let whole = flight.along(flight.duration());
        !self.is_hit(|stretch| {
            let stretch = Interval::between((stretch.low - start) * sign, (stretch.high - start) * sign);
            let during = |keys: [Key; 2]| {
                let part = stretch
                    .times(keys[0].along, keys[1].along - keys[0].along)
                    .and(Interval::UNIT)
                    .non_empty()?;
                let times = Interval::new(keys[0].time, keys[1].time);
                Some(Interval::new(times.at(part.low), times.at(part.high)))
            };
            let Some(times) = flight.track.stretches().filter_map(during).reduce(Interval::hull) else {
                return Interval::EMPTY;
            };
            // What it stands in at either end is no reason not to leave, or not to land.
            let near = [0.0, whole].map(|end| stretch.contains(end));
            let lift = lifts
                .iter()
                .zip(near)
                .filter(|(_, is_near)| *is_near)
                .fold(GRAZE, |most, (lift, _)| lift.max(most));
            let low = flight.arc.height(times.low).min(flight.arc.height(times.high));
            let high = flight.arc.height(times.clamp(flight.arc.apex_time()));
            Interval::new(low + lift, high + self.height - GRAZE).shift(flight.start.y)
        })
    }
}

/// Where along the x axis the middle of a disc is, while the disc overlaps a convex outline.
fn overlap(edges: impl Iterator<Item = [Vec2; 2]>, radius: f64) -> Interval {
    let mut all = Interval::EMPTY;
    for [a, b] in edges {
        let beside = Interval::new(-radius, radius).times(a.y, b.y - a.y).and(Interval::UNIT);
        if beside.is_empty() {
            continue;
        }
        // The disc first and last touches the edge's line at this distance across.
        let across = radius * (b - a).normalize_or_zero().x;
        let touches =
            [across, -across].map(|it| if a.y == b.y { 0.0 } else { beside.clamp((it - a.y) / (b.y - a.y)) });
        for point in [beside.low, beside.high, touches[0], touches[1]].map(|part| a.lerp(b, part)) {
            all = all
                .hull(Interval::point(point.x).grow((radius * radius - point.y * point.y).max(0.0).sqrt()));
        }
    }
    all
}
