//! The points on the sides between polygons that a search goes through.

use std::ops::Range;

use glam::Vec2 as Coarse;

use crate::geometry::{Vec2, lift};
use crate::mesh::polygon::{Polygons, SAME_POINT, name_across, neighbour, opposite};
use crate::network::Port;

/// A side has a point for each this many metres of its length. With only one, at its middle, a way past the end of
/// a long side would look far longer than it is.
const SPACING: f64 = 4.0;
/// The same for a side between two tiles. The tables of regions grow with the square of the number of such points.
const SEAM_SPACING: f64 = 8.0;
/// In a tile with several prices, a way round to a point costs the more, the dearer the ground. That cost grows with the
/// square of their spacing. So points are this many times closer, times the root of how much dearer it is than the
/// cheapest there.
const PRICED_DENSITY: f64 = 2.0;
/// Where the price changes they are this many times closer again, since paths bend there.
const BEND_DENSITY: f64 = 1.5;
/// They are never closer than this, in metres.
const LEAST_SPACING: f64 = 0.5;
/// The most points on one side.
const MOST_POINTS: u32 = 8;
/// The same in such a tile.
const MOST_PRICED_POINTS: u32 = 24;

/// A portal point, as one of its two polygons has it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Portal {
    pub at: Coarse,
    pub node: u32,
    /// The polygon that it leads from, its side there, and that side's name for the polygon beyond.
    pub from: u32,
    pub side: u32,
    pub to: u32,
    /// Whether the polygon beyond is dearer.
    pub leads_to_dearer: bool,
}

#[derive(Default, PartialEq)]
pub(super) struct Portals {
    /// Only from open polygons, and inside the tile only to open ones. They are in order of polygon.
    pub all: Box<[Portal]>,
    /// Where those of each polygon start, and where the last one's end.
    firsts: Box<[u32]>,
    /// Whether the open polygons differ in price.
    pub has_prices: bool,
}

impl Portals {
    /// Adds the ports of those that leave the tile to `exits`, and numbers the others after all of those.
    pub fn new(polygons: &Polygons, exits: &mut Vec<Port>, node_count: &mut u32) -> Self {
        let (mut found, mut inner) = (Vec::with_capacity(4 * polygons.len() as usize), 0);
        let factors = || polygons.iter().filter(|polygon| polygon.is_open()).map(|polygon| polygon.factor);
        let cheapest = factors().fold(f32::INFINITY, f32::min);
        let has_prices = factors().any(|factor| factor != cheapest);
        let points = |ends, spacing: f64, [own, other]: [f32; 2]| {
            let density = PRICED_DENSITY
                * f64::from(own.max(other) / cheapest).sqrt()
                * if own == other { 1.0 } else { BEND_DENSITY };
            if has_prices {
                points_on(ends, (spacing / density).max(LEAST_SPACING), MOST_PRICED_POINTS)
            } else {
                points_on(ends, spacing, MOST_POINTS)
            }
        };
        for polygon in polygons.iter().filter(|polygon| polygon.is_open()) {
            for (side, (way, other)) in
                polygon.sides.iter().enumerate().filter_map(|(side, it)| Some((side, it.across()?)))
            {
                let portal = Portal {
                    from: polygon.index,
                    side: side as u32,
                    to: polygon.sides[side].to,
                    ..Portal::default()
                };
                if way > 0 {
                    let hint = [other, name_across(opposite(way), polygon.index)];
                    for at in points(polygon.ends(side), SEAM_SPACING, [polygon.factor; 2]) {
                        found.push(Portal { at, node: exits.len() as u32, ..portal });
                        exits.push(Port::new(neighbour(polygons.key, way), lift(at.as_dvec2(), 0.0), hint));
                    }
                } else if let Some(other) =
                    Some(polygons.get(other)).filter(|it| it.index > polygon.index && it.is_open())
                    && let Some(twin) = polygon.twin(side, &other)
                {
                    let portal = Portal { leads_to_dearer: other.factor > polygon.factor, ..portal };
                    for at in points(polygon.ends(side), SPACING, [polygon.factor, other.factor]) {
                        let back = Portal {
                            at,
                            node: inner,
                            from: other.index,
                            side: twin as u32,
                            to: polygon.index,
                            leads_to_dearer: polygon.factor > other.factor,
                        };
                        found.extend([Portal { at, node: inner, ..portal }, back]);
                        inner += 1;
                    }
                }
            }
        }
        *node_count = exits.len() as u32 + inner;

        let mut firsts = vec![0; polygons.len() as usize + 1];
        found.iter().for_each(|portal| firsts[portal.from as usize + 1] += 1);
        (1..firsts.len()).for_each(|polygon| firsts[polygon] += firsts[polygon - 1]);
        let (mut all, mut next) = (vec![Portal::default(); found.len()], firsts.clone());
        for portal in found {
            let node = portal.node + if portal.to < polygons.len() { exits.len() as u32 } else { 0 };
            all[next[portal.from as usize] as usize] = Portal { node, ..portal };
            next[portal.from as usize] += 1;
        }
        Self { all: all.into(), firsts: firsts.into(), has_prices }
    }

    /// The places in `all` of those that lead from a polygon.
    #[inline]
    pub fn of(&self, polygon: u32) -> Range<usize> {
        self.firsts[polygon as usize] as usize..self.firsts[polygon as usize + 1] as usize
    }

    /// Numbers the sets of open polygons that they join, and counts those.
    pub fn parts(&self, polygons: &Polygons) -> (Box<[u32]>, u32) {
        let (mut parts, mut count, mut waiting) = (vec![u32::MAX; polygons.len() as usize], 0, Vec::new());
        for root in polygons.iter().filter(|polygon| polygon.is_open()) {
            if parts[root.index as usize] < count {
                continue;
            }
            waiting.push(root.index);
            while let Some(index) = waiting.pop() {
                if parts.get_mut(index as usize).is_some_and(|part| std::mem::replace(part, count) != count) {
                    waiting.extend(self.all[self.of(index)].iter().map(|portal| portal.to));
                }
            }
            count += 1;
        }
        (parts.into(), count)
    }
}

/// The outer ones are near the ends of the side, since paths hug corners.
fn points_on([a, b]: [Vec2; 2], spacing: f64, most: u32) -> impl Iterator<Item = Coarse> {
    let count = (((a.distance(b) - SAME_POINT) / spacing) as u32 + 1).min(most);
    (0..count).map(move |point| a.lerp(b, (f64::from(point) + 0.25) / (f64::from(count) - 0.5)).as_vec2())
}
