//! The points on the sides between polygons that a search goes through.

use std::array::from_fn;
use std::collections::VecDeque;

use glam::Vec2 as Coarse;

use crate::base::prefetch;
use crate::geometry::{Vec2, lift};
use crate::mesh::polygon::{NEIGHBOURS, Polygon, Polygons, SAME_POINT, name_across, neighbour, opposite};
use crate::network::{Port, TileKey};

/// A side has a point for each this many metres of its length. With only one, at its middle, a way past the end of
/// a long side would look far longer than it is.
const SPACING: f64 = 4.0;
/// The same for a side between two tiles. The tables of regions grow with the square of the number of such points.
const SEAM_SPACING: f64 = 8.0;
/// On dear ground they are closer, but never closer than this.
const LEAST_SPACING: f64 = 0.5;

/// On dear ground, those on a seam are this many times closer again. Without that, a path may cost a tenth too much.
const SEAM_DENSITY: f64 = 2.0;
/// Where the price changes they are at least this many times closer again, since paths bend there.
const BEND_DENSITY: f64 = 1.5;
/// The most points on one side.
const MOST_POINTS: u32 = 8;
/// The same on dear ground.
const MOST_PRICED_POINTS: u32 = 24;
/// The bits that it takes to count those.
pub(super) const POINT_BITS: u32 = 5;
const NO_PART: u32 = u32::MAX;

/// The points on one side: the node of the first, whether the others count down from that, and how many there are.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Portal(u32);

impl Portal {
    fn new(first_node: u32, counts_down: bool, count: u32) -> Self {
        Self((first_node << 1 | u32::from(counts_down)) << POINT_BITS | count)
    }

    /// The same points, as the polygon across has them.
    fn reversed(self) -> Self {
        Self::new(self.node(self.count() - 1), true, self.count())
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0 % (1 << POINT_BITS)
    }

    #[inline]
    pub fn node(self, point: u32) -> u32 {
        let first = self.0 >> (POINT_BITS + 1);
        if self.0 >> POINT_BITS & 1 == 0 { first + point } else { first - point }
    }

    /// How far along the side a point is. The outer ones are near its ends, since paths hug corners.
    #[inline]
    pub fn share(self, point: u32) -> f32 {
        (point as f32 + 0.25) * (self.count() as f32 - 0.5).recip()
    }

    #[inline]
    pub fn point(self, [a, b]: [Coarse; 2], point: u32) -> Coarse {
        a + (b - a) * self.share(point)
    }
}

#[derive(Default, PartialEq)]
pub(super) struct Portals {
    /// One for each [side of the tile](Polygon::first_side). Only those of open polygons have points, and inside the
    /// tile only those that lead to open ones.
    pub all: Box<[Portal]>,
    /// For each polygon, which of the sets of open polygons that are joined in the tile it is in.
    parts: Box<[u32]>,
    pub part_count: u32,
    /// Whether the open polygons differ in price.
    pub has_prices: bool,
}

impl Portals {
    /// Adds the ports of those that leave the tile to `exits`, and numbers the others after all of those. Both are
    /// numbered as a flood comes to them, part by part.
    pub fn new(polygons: &Polygons, exits: &mut Vec<Port>, node_count: &mut u32) -> Self {
        let (count, spacing) = (polygons.len() as usize, Spacing::new(polygons));
        let (mut all, mut parts) = (vec![Portal::default(); polygons.side_count()], vec![NO_PART; count]);
        let (mut flood, mut inner, mut part_count) = (VecDeque::with_capacity(count), Vec::new(), 0);
        let beside: [TileKey; NEIGHBOURS as usize + 1] = from_fn(|way| neighbour(polygons.key, way as u32));
        let mut is_done = vec![false; count];
        for root in polygons.iter().filter(|polygon| polygon.is_open()) {
            if parts[root.index as usize] != NO_PART {
                continue;
            }
            parts[root.index as usize] = part_count;
            flood.push_back(root.index);
            while let Some(polygon) = flood.pop_front().map(|index| polygons.get(index)) {
                is_done[polygon.index as usize] = true;
                for side in polygon.sides() {
                    let Some((way, other)) = polygon.across(side) else { continue };
                    let (own, ends) = (polygon.first_side() + side, polygon.ends(side));
                    if way > 0 {
                        let portal =
                            Portal::new(exits.len() as u32, false, spacing.on_seam(ends, polygon.factor));
                        let hint = [other, name_across(opposite(way), polygon.index)];
                        let points = (0..portal.count()).map(|point| portal.point(coarse(ends), point));
                        exits.extend(
                            points.map(|at| Port::new(beside[way as usize], lift(at.as_dvec2(), 0.0), hint)),
                        );
                        all[own] = portal;
                    } else if !is_done[other as usize]
                        && let Some(other) = Some(polygons.get(other)).filter(|it| it.is_open())
                        && let Some(twin) = polygon.twin(side, &other)
                    {
                        if std::mem::replace(&mut parts[other.index as usize], part_count) == NO_PART {
                            flood.push_back(other.index);
                        }
                        inner.push((
                            [own, other.first_side() + twin],
                            spacing.inside(ends, [polygon.factor, other.factor]),
                        ));
                    }
                }
            }
            part_count += 1;
        }
        *node_count = exits.len() as u32;
        for ([own, twin], count) in inner {
            all[own] = Portal::new(*node_count, false, count);
            all[twin] = all[own].reversed();
            *node_count += count;
        }
        Self { all: all.into(), parts: parts.into(), part_count, has_prices: spacing.has_prices }
    }

    /// One for each side of a polygon.
    #[inline]
    pub fn of(&self, polygon: Polygon) -> &[Portal] {
        &self.all[polygon.first_side()..][..polygon.sides().len()]
    }

    #[inline]
    pub fn prefetch_part(&self, polygon: u32) {
        prefetch::item(&self.parts, polygon as usize);
    }

    /// For an open polygon.
    #[inline]
    pub fn part(&self, polygon: u32) -> u32 {
        self.parts[polygon as usize]
    }
}

#[inline]
pub(super) fn coarse([a, b]: [Vec2; 2]) -> [Coarse; 2] {
    [a.as_vec2(), b.as_vec2()]
}

/// Says how many points each side of one tile has.
struct Spacing {
    cheapest: f32,
    has_prices: bool,
}

impl Spacing {
    fn new(polygons: &Polygons) -> Self {
        let factors = || polygons.iter().filter(|polygon| polygon.is_open()).map(|polygon| polygon.factor);
        let cheapest = factors().fold(f32::INFINITY, f32::min);
        Self { cheapest, has_prices: factors().any(|factor| factor != cheapest) }
    }

    fn on_seam(&self, ends: [Vec2; 2], factor: f32) -> u32 {
        self.points(ends, SEAM_SPACING, factor, |dearness| SEAM_DENSITY * dearness.sqrt())
    }

    /// The way round to a point costs the more, the dearer the ground, and grows with the square of their spacing. Where
    /// the price changes they are closer again, since paths bend there.
    fn inside(&self, ends: [Vec2; 2], [own, other]: [f32; 2]) -> u32 {
        self.points(ends, SPACING, own.max(other), move |dearness| match own == other {
            true => dearness.sqrt(),
            false => dearness.sqrt() * dearness.sqrt().sqrt().max(BEND_DENSITY),
        })
    }

    /// Given how many times dearer than the cheapest the ground is, `density` says how many times closer they are.
    fn points(&self, [a, b]: [Vec2; 2], spacing: f64, factor: f32, density: impl Fn(f64) -> f64) -> u32 {
        let (spacing, most) = match factor == self.cheapest {
            true => (spacing, MOST_POINTS),
            false => {
                ((spacing / density((factor / self.cheapest).into())).max(LEAST_SPACING), MOST_PRICED_POINTS)
            }
        };
        (((a.distance(b) - SAME_POINT) / spacing) as u32 + 1).min(most)
    }
}
