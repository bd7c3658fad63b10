//! A tile as a search finds it. Its steps are its portals and then its links, and cost metres of plain walking.

use glam::Vec2 as Coarse;

use super::{Tile, TileLink};
use crate::geometry::{Rect, Vec3, from_above};
use crate::mesh::polygon::WALL;
use crate::network::{Port, Step, TileGraph, WayOut};

/// The hint of a port where a link ends. That of a portal has the polygon that it leads into, and the one before.
pub(super) const LANDING: [u32; 2] = [WALL; 2];
/// The end of a link is on a polygon whose height there is within this many metres of its own.
pub(super) const SAME_STOREY: f64 = 0.05;

/// A point in an open polygon of a tile.
#[derive(Clone, Copy)]
pub(in crate::mesh) struct Entered {
    pub polygon: u32,
    pub at: Coarse,
    /// The polygon that it was come to from, to which no cheapest way goes straight back, unless that is dearer.
    pub back: u32,
}

pub(in crate::mesh) enum StepKind<'a> {
    /// Over this side of this polygon.
    Side(u32, usize),
    Link(&'a TileLink),
}

impl Tile {
    #[inline]
    pub fn step(&self, step: u32) -> StepKind<'_> {
        match self.portals.all.get(step as usize) {
            Some(portal) => StepKind::Side(portal.from, portal.side as usize),
            None => StepKind::Link(&self.links[step as usize - self.portals.all.len()]),
        }
    }

    /// The point that a step goes through, if the tile has sides where the price changes.
    #[inline]
    pub fn priced_point(&self, step: u32) -> Option<Coarse> {
        self.portals.has_prices.then(|| self.portals.all[step as usize].at)
    }

    /// Whether a side's name is that of a polygon of this tile whose factor is over some other.
    fn is_dearer(&self, polygon: u32, factor: f32) -> bool {
        polygon < self.polygons.len() && self.polygons.get(polygon).factor > factor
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

    fn note(&self, step: u32) -> Option<u32> {
        Some(step)
    }

    fn note_count(&self) -> usize {
        self.portals.all.len() + self.links.len()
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
        let (factor, portals) = (self.polygons.get(place.polygon).factor, self.portals.of(place.polygon));
        for (portal, id) in self.portals.all[portals.clone()].iter().zip(portals) {
            if portal.to != place.back || self.portals.has_prices && self.is_dearer(portal.to, factor) {
                visit(
                    Step { id: id as u32, node: portal.node, cost: place.at.distance(portal.at) * factor },
                    portal.at,
                );
            }
        }
        let first = self.links.partition_point(|link| link.start < place.polygon);
        let links = self.links[first..].iter().take_while(|link| link.start == place.polygon);
        for (link, id) in links.zip(self.portals.all.len() + first..).filter(|(link, _)| self.is_open(link)) {
            let [start, end] = link.link.ends.map(Self::in_plane);
            visit(
                Step { id: id as u32, node: link.node, cost: place.at.distance(start) * factor + link.cost },
                end,
            );
        }
    }

    #[inline]
    fn place_after(&self, step: u32) -> Entered {
        if let Some(portal) = self.portals.all.get(step as usize) {
            return Entered { polygon: portal.to, at: portal.at, back: portal.from };
        }
        let link = &self.links[step as usize - self.portals.all.len()];
        Entered { polygon: link.end.unwrap_or(link.start), at: Self::in_plane(link.end_port.at), back: WALL }
    }

    fn inner_places(&self, mut visit: impl FnMut(u32, Entered)) {
        let portals = self
            .portals
            .all
            .iter()
            .map(|portal| Some(portal.node).filter(|_| portal.to < self.polygons.len()));
        let links = self.links.iter().map(|link| link.end.filter(|_| self.is_open(link)).map(|_| link.node));
        for (node, step) in portals.chain(links).zip(0..).filter_map(|(node, step)| Some((node?, step))) {
            visit(node, self.place_after(step));
        }
    }

    #[inline]
    fn nodes_beside(&self, place: Entered, mut visit: impl FnMut(u32, f32)) {
        let factor = self.polygons.get(place.polygon).factor;
        let portals =
            self.portals.all[self.portals.of(place.polygon)].iter().filter(|it| it.to < self.polygons.len());
        portals.for_each(|portal| visit(portal.node, portal.at.distance(place.at) * factor));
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
        for portal in self.portals.all.iter().filter(|portal| portal.to >= self.polygons.len()) {
            visit(self.part_of(portal.from), WayOut::ToExit(portal.node));
        }
        for link in self.links.iter().filter(|link| self.is_open(link)) {
            visit(
                self.part_of(link.start),
                link.end.map_or(WayOut::ToExit(link.node), |end| WayOut::ToPart(self.part_of(end))),
            );
        }
    }
}
