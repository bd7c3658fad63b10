//! What a game changes without a commit: placed links, obstacles, areas and moving platforms.

use crate::base::ids::{AreaId, LinkId, ObstacleId, PlatformId};
use crate::base::slots::Slots;
use crate::base::terms::LinkKind;
use crate::geometry::{Bounds, Vec2, Vec3};
use crate::space::profile::Prices;
use crate::space::{Physique, Surface};

use super::body::{SEAM, SKIN};

#[derive(Clone)]
pub(crate) struct PlacedLink {
    pub kind: LinkKind,
    pub stops: Vec<Vec2>,
    pub both_ways: bool,
    pub enabled: bool,
    /// The cost from one stop to the next, if not the time that it takes.
    pub cost: Option<f32>,
    pub tag: u64,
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

/// A box that closes the ways through it, or makes them dearer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Zone {
    pub bounds: Bounds,
    /// The kind of area, or none for an obstacle.
    pub area: Option<usize>,
}

impl Zone {
    /// What it multiplies costs by. Infinite closes.
    pub fn factor(&self, prices: &Prices) -> f32 {
        self.area.map_or(f32::INFINITY, |kind| prices.areas[kind])
    }

    /// Where a body's feet are when the body is in this zone. To stand on top of it is not to be in it.
    pub fn feet(&self, physique: &Physique) -> Bounds {
        let margin = if self.area.is_none() { SKIN } else { -SEAM / 2.0 };
        let beside = physique.half_width + margin;
        Bounds {
            min: self.bounds.min - Vec3::new(beside, physique.height + margin, beside.abs()),
            max: self.bounds.max + Vec3::new(beside, -SEAM / 2.0, beside.abs()),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Overlay {
    pub links: Slots<LinkId, PlacedLink>,
    pub obstacles: Slots<ObstacleId, Zone>,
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

    pub(super) fn zones(&self) -> impl Iterator<Item = (ZoneId, &Zone)> {
        let obstacles = self.obstacles.iter().map(|(id, zone)| (ZoneId::Obstacle(id), zone));
        obstacles.chain(self.areas.iter().map(|(id, zone)| (ZoneId::Area(id), zone)))
    }
}
