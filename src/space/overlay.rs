//! What a game changes without a commit: placed links, obstacles, areas and moving platforms.

use super::{Edit, LinkSource, Obstacles, Placed, Platform, Prices, Spot, Surface};
use crate::base::digest::Digest;
use crate::base::ids::{AreaId, LinkId, PlatformId};
use crate::base::slots::Slots;
use crate::base::stored::stored;
use crate::base::terms::LinkKind;
use crate::geometry::frame::GraphKind;
use crate::geometry::{Vec2, Vec3, Volume};

#[derive(Clone, PartialEq)]
pub(crate) struct PlacedLink {
    pub kind: LinkKind,
    pub stops: Vec<Vec3>,
    pub both_ways: bool,
    pub enabled: bool,
    /// The cost from one stop to the next, if not the time that it takes.
    pub cost: Option<f32>,
    pub tag: u64,
}

stored! { struct PlacedLink { kind, stops, both_ways, enabled, cost } except { tag } }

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

/// A volume that closes the ways through it, or makes them dearer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Zone {
    pub volume: Volume,
    /// The kind of area, or none for an obstacle.
    pub area: Option<usize>,
}

stored! { struct Zone { volume, area } }

impl Zone {
    /// A hash of all that it is.
    pub fn name(&self) -> u64 {
        let Volume { bounds, form, turn } = self.volume;
        let kind = Digest(form as u64).word(self.area.map_or(u64::MAX, |kind| kind as u64));
        kind.numbers(bounds.min.to_array()).numbers(bounds.max.to_array()).numbers(turn.to_array()).0
    }

    /// What it multiplies costs by. Infinite closes.
    pub fn factor(&self, prices: &Prices) -> f32 {
        self.area.map_or(f32::INFINITY, |kind| prices.area(kind))
    }
}

#[derive(Clone)]
pub(crate) struct Overlay {
    pub links: Slots<LinkId, PlacedLink>,
    pub obstacles: Obstacles,
    pub areas: Slots<AreaId, Zone>,
    pub platforms: Slots<PlatformId, Platform>,
}

stored! { struct Overlay { links, obstacles, areas, platforms } }

impl Overlay {
    pub fn new(kind: GraphKind) -> Self {
        let (links, obstacles, areas, platforms) = Default::default();
        Self { links, obstacles: Obstacles::new(kind, obstacles), areas, platforms }
    }

    /// Where a surface's origin is now. None once the surface is gone.
    pub fn origin(&self, surface: Surface) -> Option<Vec2> {
        match surface {
            Surface::Fixed => Some(Vec2::ZERO),
            moving => self.platform(moving).map(|platform| platform.position),
        }
    }

    pub fn platform(&self, surface: Surface) -> Option<&Platform> {
        self.platforms.find(surface.platform()?)
    }

    /// Where a spot will be in so many seconds.
    pub fn forecast(&self, spot: Spot, seconds: f64) -> Vec3 {
        spot.at + self.platform(spot.surface).map_or(Vec3::ZERO, |it| it.forecast(seconds).extend(0.0))
    }

    /// The edits that would put all of it on an empty level.
    pub fn as_edits(&self) -> Vec<Edit> {
        let holes = self.obstacles.iter().filter_map(|(_, obstacle)| obstacle.hole());
        let zones = holes.chain(self.areas.iter().map(|(_, zone)| *zone));
        let links = self.links.iter().map(|(id, link)| LinkSource::Placed(id, link.clone()));
        let platforms = self.platforms.iter().map(|(id, it)| LinkSource::Platform(id, it.clone()));
        let links = links.chain(platforms).map(|source| Edit::Links([None, Some(source)]));
        let crates = self.obstacles.iter().filter_map(|(_, obstacle)| obstacle.solid());
        let crates = crates.map(|solid| Edit::Crate([None, Some(solid)]));
        crates.chain(zones.map(|zone| Edit::Zone([None, Some(zone)]))).chain(links).collect()
    }

    /// Whether an obstacle lies between two points.
    pub fn hides(&self, from: Vec3, to: Vec3) -> bool {
        self.obstacles.hides(from, to)
    }
}
