//! The points on the sides between polygons that a search goes through.

use std::array::from_fn;
use std::collections::VecDeque;
use std::ops::Range;

use glam::Vec2 as Coarse;

use crate::base::prefetch;
use crate::geometry::{Vec2, lift};
use crate::mesh::polygon::{NEIGHBOURS, Polygons, SAME_POINT, name_across, neighbour, opposite};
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
const NO_PART: u32 = u32::MAX;

/// A portal point, as one of its two polygons has it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Portal {
    pub at: Coarse,
    pub node: u32,
    /// The polygon that it leads from, its side there, and that side's name for the polygon beyond.
    pub from: u32,
    pub side: u32,
    pub to: u32,
}

/// What a tile's portals say of one polygon.
#[derive(Clone, Copy, PartialEq)]
struct Listing {
    /// Where its portals start.
    first: u32,
    /// Which of the sets of open polygons that are joined in the tile it is in.
    part: u32,
}

#[derive(Default, PartialEq)]
pub(super) struct Portals {
    /// Only from open polygons, and inside the tile only to open ones. They are in order of polygon.
    pub all: Box<[Portal]>,
    /// One for each polygon, and one more.
    listings: Box<[Listing]>,
    pub part_count: u32,
    /// Whether the open polygons differ in price.
    pub has_prices: bool,
}

impl Portals {
    /// Adds the ports of those that leave the tile to `exits`, and numbers the others after all of those. Both are
    /// numbered as a flood comes to them, part by part.
    pub fn new(polygons: &Polygons, exits: &mut Vec<Port>, node_count: &mut u32) -> Self {
        let count = polygons.len() as usize;
        let (mut found, mut inner, spacing) = (Vec::with_capacity(4 * count), 0, Spacing::new(polygons));
        let mut listings = vec![Listing { first: 0, part: NO_PART }; count + 1];
        let (mut flood, mut is_done, mut part_count) =
            (VecDeque::with_capacity(count), vec![false; count], 0);
        let beside: [TileKey; NEIGHBOURS as usize + 1] = from_fn(|way| neighbour(polygons.key, way as u32));
        for root in polygons.iter().filter(|polygon| polygon.is_open()) {
            if listings[root.index as usize].part != NO_PART {
                continue;
            }
            listings[root.index as usize].part = part_count;
            flood.push_back(root.index);
            while let Some(polygon) = flood.pop_front().map(|index| polygons.get(index)) {
                is_done[polygon.index as usize] = true;
                for (side, it) in polygon.sides.iter().enumerate() {
                    let Some((way, other)) = it.across() else { continue };
                    let portal =
                        Portal { from: polygon.index, side: side as u32, to: it.to, ..Portal::default() };
                    if way > 0 {
                        let hint = [other, name_across(opposite(way), polygon.index)];
                        for at in spacing.on_seam(polygon.ends(side), polygon.factor) {
                            found.push(Portal { at, node: exits.len() as u32, ..portal });
                            exits.push(Port::new(beside[way as usize], lift(at.as_dvec2(), 0.0), hint));
                        }
                    } else if !is_done[other as usize]
                        && let Some(other) = Some(polygons.get(other)).filter(|it| it.is_open())
                        && let Some(twin) = polygon.twin(side, &other)
                    {
                        if std::mem::replace(&mut listings[other.index as usize].part, part_count) == NO_PART
                        {
                            flood.push_back(other.index);
                        }
                        for at in spacing.inside(polygon.ends(side), [polygon.factor, other.factor]) {
                            let back = Portal {
                                at,
                                node: inner,
                                from: other.index,
                                side: twin as u32,
                                to: polygon.index,
                            };
                            found.extend([Portal { at, node: inner, ..portal }, back]);
                            inner += 1;
                        }
                    }
                }
            }
            part_count += 1;
        }
        *node_count = exits.len() as u32 + inner;

        // Each listing first says where its portals end, and moves back as they are put in place.
        found.iter().for_each(|portal| listings[portal.from as usize].first += 1);
        (1..=count).for_each(|polygon| listings[polygon].first += listings[polygon - 1].first);
        let mut all = vec![Portal::default(); found.len()];
        for portal in found.into_iter().rev() {
            let node = portal.node + if portal.to < polygons.len() { exits.len() as u32 } else { 0 };
            listings[portal.from as usize].first -= 1;
            all[listings[portal.from as usize].first as usize] = Portal { node, ..portal };
        }
        Self { all: all.into(), listings: listings.into(), part_count, has_prices: spacing.has_prices }
    }

    /// The places in `all` of those that lead from a polygon.
    #[inline]
    pub fn of(&self, polygon: u32) -> Range<usize> {
        self.listings[polygon as usize].first as usize..self.listings[polygon as usize + 1].first as usize
    }

    #[inline]
    pub fn prefetch_listing(&self, polygon: u32) {
        prefetch::all(&self.listings[polygon as usize..][..2]);
    }

    /// For an open polygon.
    #[inline]
    pub fn part(&self, polygon: u32) -> u32 {
        self.listings[polygon as usize].part
    }
}

/// How close together the points of one tile are.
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

    fn on_seam(&self, ends: [Vec2; 2], factor: f32) -> impl Iterator<Item = Coarse> {
        self.points(ends, SEAM_SPACING, factor, |dearness| SEAM_DENSITY * dearness.sqrt())
    }

    /// The way round to a point costs the more, the dearer the ground, and grows with the square of their spacing. Where
    /// the price changes they are closer again, since paths bend there.
    fn inside(&self, ends: [Vec2; 2], [own, other]: [f32; 2]) -> impl Iterator<Item = Coarse> {
        self.points(ends, SPACING, own.max(other), move |dearness| match own == other {
            true => dearness.sqrt(),
            false => dearness.sqrt() * dearness.sqrt().sqrt().max(BEND_DENSITY),
        })
    }

    /// Given how many times dearer than the cheapest the ground is, `density` says how many times closer they are.
    fn points(
        &self,
        [a, b]: [Vec2; 2],
        spacing: f64,
        factor: f32,
        density: impl Fn(f64) -> f64,
    ) -> impl Iterator<Item = Coarse> {
        let (spacing, most) = match factor == self.cheapest {
            true => (spacing, MOST_POINTS),
            false => {
                ((spacing / density((factor / self.cheapest).into())).max(LEAST_SPACING), MOST_PRICED_POINTS)
            }
        };
        let count = (((a.distance(b) - SAME_POINT) / spacing) as u32 + 1).min(most);
        // The outer ones are near the ends of the side, since paths hug corners.
        (0..count).map(move |point| a.lerp(b, (f64::from(point) + 0.25) / (f64::from(count) - 0.5)).as_vec2())
    }
}
