//! A tile as a search finds it. Its steps cost metres of plain walking.
//!
//! Its *ways* are its sides and then its links. A step is numbered by its way, above the number of its point on that.

use glam::Vec2 as Coarse;

use super::portals::{POINT_BITS, coarse};
use super::{Tile, TileLink};
use crate::geometry::{Rect, Vec3, from_above};
use crate::mesh::polygon::{Polygon, WALL};
use crate::network::{MOST_NOTES, Port, Step, TileGraph, WayOut};

/// The hint of a port where a link ends. That of a portal has the polygon that it leads into, and the one before.
pub(super) const LANDING: [u32; 2] = [WALL; 2];
/// The end of a link is on a polygon whose height there is within this many metres of its own.
pub(super) const SAME_STOREY: f64 = 0.05;

/// A point in an open polygon of a tile.
#[derive(Clone, Copy)]
pub(in crate::mesh) struct Entered {
    pub polygon: u32,
    pub at: Coarse,
    /// The polygon that it was come to from.
    pub back: u32,
}

/// A point on a side of a polygon.
#[derive(Clone, Copy)]
struct Point {
    step: u32,
    node: u32,
    /// The name of the polygon beyond.
    to: u32,
    at: Coarse,
}

impl Point {
    #[inline]
    fn step_from(self, from: Coarse, factor: f32) -> Step {
        Step { id: self.step, node: self.node, cost: from.distance(self.at) * factor }
    }
}

pub(in crate::mesh) enum StepKind<'a> {
    /// Over this side of this polygon, so far along it.
    Side(Polygon<'a>, usize, f32),
    Link(&'a TileLink),
}

impl Tile {
    #[inline]
    pub fn step(&self, step: u32) -> StepKind<'_> {
        let (way, point) = ((step >> POINT_BITS) as usize, step % (1 << POINT_BITS));
        self.way(way, || self.portals.all[way].share(point))
    }

    /// The step that has a [note](TileGraph::note).
    #[inline(always)]
    pub fn noted(&self, note: u32) -> StepKind<'_> {
        match self.portals.has_prices {
            true => self.step((note % self.way_count()) << POINT_BITS | (note / self.way_count())),
            false => self.way(note as usize, || 0.5),
        }
    }

    #[inline(always)]
    fn way(&self, way: usize, share: impl FnOnce() -> f32) -> StepKind<'_> {
        match way.checked_sub(self.polygons.side_count()) {
            Some(link) => StepKind::Link(&self.links[link]),
            None => {
                let (polygon, side) = self.polygons.side(way);
                StepKind::Side(polygon, side, share())
            }
        }
    }

    #[inline]
    fn way_count(&self) -> u32 {
        (self.polygons.side_count() + self.links.len()) as u32
    }

    /// Visits each point on those sides of a polygon that lead to a `wanted` name.
    #[inline(always)]
    fn each_point(&self, polygon: Polygon, wanted: impl Fn(u32) -> bool, mut visit: impl FnMut(Point)) {
        for (side, portal) in self.portals.of(polygon).iter().enumerate() {
            if portal.count() > 0 && wanted(polygon.to(side)) {
                let (first, ends) =
                    (((polygon.first_side() + side) as u32) << POINT_BITS, coarse(polygon.ends(side)));
                for point in 0..portal.count() {
                    let (node, at) = (portal.node(point), portal.point(ends, point));
                    visit(Point { step: first + point, node, to: polygon.to(side), at });
                }
            }
        }
    }

    /// Visits the open links that start in the polygon of a place, each with the point at which it ends.
    #[inline]
    fn links_from(&self, place: Entered, factor: f32, mut visit: impl FnMut(Step, Coarse)) {
        let first = self.links.partition_point(|link| link.start < place.polygon);
        let links = self.links[first..].iter().take_while(|link| link.start == place.polygon);
        for (link, way) in
            links.zip(self.polygons.side_count() + first..).filter(|(link, _)| self.is_open(link))
        {
            let ([start, end], id) = (link.link.ends.map(Self::in_plane), (way as u32) << POINT_BITS);
            visit(Step { id, node: link.node, cost: place.at.distance(start) * factor + link.cost }, end);
        }
    }

    /// The polygon that a way from a place need not go on to, if any: the one that it came from, unless that is dearer.
    #[inline]
    fn behind(&self, Entered { back, .. }: Entered, factor: f32) -> u32 {
        let is_dearer =
            self.portals.has_prices && back < self.polygons.len() && self.polygons.get(back).factor > factor;
        if is_dearer { WALL } else { back }
    }

    /// Whether it is switched on, and neither of its ends is known here to be closed.
    pub fn is_open(&self, link: &TileLink) -> bool {
        link.cost.is_finite()
            && [Some(link.start), link.end].into_iter().flatten().all(|it| self.polygons.get(it).is_open())
    }
}

impl TileGraph for Tile {
    type Place = Entered;

    #[inline]
    fn in_plane(point: Vec3) -> Coarse {
        from_above(point).as_vec2()
    }

    fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline]
    fn exits(&self) -> &[Port] {
        &self.exits
    }

    fn node_count(&self) -> usize {
        self.node_count as usize
    }

    /// It is the way. Where prices differ it has the point too, if that fits a table, as a first guess at a bend.
    #[inline]
    fn note(&self, step: u32) -> Option<u32> {
        let (way, point) = (step >> POINT_BITS, step % (1 << POINT_BITS));
        let with_point = way + point * self.way_count();
        Some(if self.portals.has_prices && with_point < MOST_NOTES { with_point } else { way })
    }

    fn locate(&self, port: &Port) -> Option<Entered> {
        let polygon =
            if port.hint == LANDING { self.polygon_at(port.at)? } else { self.polygons.get(port.hint[0]) };
        polygon.is_open().then(|| Entered {
            polygon: polygon.index,
            at: Self::in_plane(port.at),
            back: port.hint[1],
        })
    }

    #[inline]
    fn steps_from(&self, place: Entered, mut visit: impl FnMut(Step, Coarse)) {
        let polygon = self.polygons.get(place.polygon);
        let (factor, behind) = (polygon.factor, self.behind(place, polygon.factor));
        self.each_point(
            polygon,
            |to| to != behind,
            |point| visit(point.step_from(place.at, factor), point.at),
        );
        self.links_from(place, factor, visit);
    }

    #[inline]
    fn place_after(&self, step: u32) -> Entered {
        match self.step(step) {
            StepKind::Side(polygon, side, share) => {
                let [a, b] = coarse(polygon.ends(side));
                Entered { polygon: polygon.to(side), at: a + (b - a) * share, back: polygon.index }
            }
            StepKind::Link(link) => landing(link),
        }
    }

    /// As [`steps_from`](Self::steps_from) would give them, but each polygon's points are worked out only once.
    fn inner_steps(&self, mut visit: impl FnMut(u32, u32, &[Step])) {
        let (mut points, mut steps) = (Vec::new(), Vec::new());
        for polygon in self.polygons.iter() {
            points.clear();
            self.each_point(polygon, |_| true, |point| points.push(point));
            for from in points.iter().filter(|point| point.to < self.polygons.len()) {
                let place = Entered { polygon: polygon.index, at: from.at, back: from.to };
                let (factor, behind) = (polygon.factor, self.behind(place, polygon.factor));
                steps.clear();
                steps.extend(
                    points.iter().filter(|it| it.to != behind).map(|it| it.step_from(place.at, factor)),
                );
                self.links_from(place, factor, |step, _| steps.push(step));
                visit(from.node, self.part_of(polygon.index), &steps);
            }
        }
        let mut landings =
            Vec::from_iter(self.links.iter().filter(|link| link.end.is_some() && self.is_open(link)));
        landings.sort_by_key(|link| link.node);
        landings.dedup_by_key(|link| link.node);
        for link in landings {
            steps.clear();
            self.steps_from(landing(link), |step, _| steps.push(step));
            visit(link.node, self.part_of(landing(link).polygon), &steps);
        }
    }

    #[inline]
    fn nodes_beside(&self, place: Entered, mut visit: impl FnMut(u32, f32)) {
        let polygon = self.polygons.get(place.polygon);
        let factor = polygon.factor;
        self.each_point(
            polygon,
            |to| to < self.polygons.len(),
            |it| visit(it.node, it.at.distance(place.at) * factor),
        );
        let landings = self.links.iter().filter(|link| link.end == Some(place.polygon));
        landings
            .for_each(|link| visit(link.node, Self::in_plane(link.end_port.at).distance(place.at) * factor));
    }

    fn part_count(&self) -> usize {
        self.portals.part_count as usize
    }

    #[inline]
    fn part(&self, place: Entered) -> Option<u32> {
        self.polygons.get(place.polygon).is_open().then(|| self.part_of(place.polygon))
    }

    fn ways_out(&self, mut visit: impl FnMut(u32, WayOut)) {
        for polygon in self.polygons.iter() {
            let leaves = |to: u32| to >= self.polygons.len();
            self.each_point(polygon, leaves, |it| {
                visit(self.part_of(polygon.index), WayOut::ToExit(it.node))
            });
        }
        for link in self.links.iter().filter(|link| self.is_open(link)) {
            visit(
                self.part_of(link.start),
                link.end.map_or(WayOut::ToExit(link.node), |end| WayOut::ToPart(self.part_of(end))),
            );
        }
    }
}

/// For a link that ends in its own tile.
#[inline]
fn landing(link: &TileLink) -> Entered {
    Entered { polygon: link.end.unwrap_or(link.start), at: Tile::in_plane(link.end_port.at), back: WALL }
}
