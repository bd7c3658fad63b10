//! What a game changes without a commit: placed links, obstacles, areas and moving platforms.

use super::Prices;
use super::{Obstacle, Placed, Surface};
use crate::base::ids::{AreaId, LinkId, ObstacleId, PlatformId};
use crate::base::slots::Slots;
use crate::base::terms::LinkKind;
use crate::geometry::{Vec2, Vec3, Volume};

#[derive(Clone)]
pub(crate) struct PlacedLink {
    pub kind: LinkKind,
    pub stops: Vec<Vec3>,
    pub both_ways: bool,
    pub enabled: bool,
    /// The cost from one stop to the next, if not the time that it takes.
    pub cost: Option<f32>,
    pub tag: u64,
}

impl PlacedLink {
    /// Each pair of stops that it leads between, and the name of the link that does so.
    pub fn trips(&self, id: LinkId) -> impl Iterator<Item = ([usize; 2], Placed)> {
        let stops = 0..self.stops.len();
        let pairs = stops.clone().flat_map(move |from| stops.clone().map(move |to| [from, to]));
        let trips = pairs.filter(|&[from, to]| to > from || (self.both_ways && to < from));
        trips
            .map(move |[from, to]| ([from, to], Placed { id, tag: self.tag, hops: from.abs_diff(to) as u32 }))
    }
}

#[derive(Clone)]
pub(crate) struct Platform {
    /// The middle of its top, now.
    pub position: Vec2,
    pub half_width: f64,
    pub stops: Vec<Vec2>,
    pub cost: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ZoneId {
    Obstacle(ObstacleId),
    Area(AreaId),
}

/// A volume that closes the ways through it, or makes them dearer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Zone {
    pub volume: Volume,
    /// The kind of area, or none for an obstacle.
    pub area: Option<usize>,
}

impl Zone {
    /// What it multiplies costs by. Infinite closes.
    pub fn factor(&self, prices: &Prices) -> f32 {
        self.area.map_or(f32::INFINITY, |kind| prices.area(kind))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Overlay {
    pub links: Slots<LinkId, PlacedLink>,
    pub obstacles: Slots<ObstacleId, Obstacle>,
    pub areas: Slots<AreaId, Zone>,
    pub platforms: Slots<PlatformId, Platform>,
}

impl Overlay {
    /// Where a surface's origin is now. None once the surface is gone.
    pub fn origin(&self, surface: Surface) -> Option<Vec2> {
        match surface {
            Surface::Fixed => Some(Vec2::ZERO),
            Surface::Platform(id) => self.platforms.find(id).map(|platform| platform.position),
        }
    }

    /// Every hole that an obstacle has carved, and then every area.
    pub fn zones(&self) -> impl Iterator<Item = (ZoneId, Zone)> {
        let obstacles =
            self.obstacles.iter().filter_map(|(id, obstacle)| Some((ZoneId::Obstacle(id), obstacle.hole()?)));
        obstacles.chain(self.areas.iter().map(|(id, zone)| (ZoneId::Area(id), *zone)))
    }

    /// Whether an obstacle lies between two points.
    pub fn hides(&self, from: Vec3, to: Vec3) -> bool {
        self.obstacles.iter().any(|(_, obstacle)| obstacle.volume.hides(from, to))
    }
}
