//! What a game has placed, read back so that a replay can be drawn.

use super::replay::Replay;
use crate::base::Point;
use crate::base::ids::Id;
use crate::base::slots::slot_of;
use crate::geometry::frame::GraphKind;
use crate::geometry::{Vec2, Volume, lift};

/// An obstacle or an area.
#[derive(Clone, PartialEq)]
pub struct PlacedZone {
    /// No other of its sort that is there now has it.
    pub slot: usize,
    /// The kind of area, or none for an obstacle.
    pub area: Option<usize>,
    /// Whether it is a crate.
    pub is_standable: bool,
    /// The corners of its underside, or in side view of its box.
    pub outline: Vec<Point>,
    /// A point of its top.
    pub top: Point,
}

/// A moving platform.
pub struct PlacedPlatform {
    /// No other that is there now has it.
    pub slot: usize,
    /// The middle of its top.
    pub position: Point,
    /// In the game's units.
    pub width: f32,
    /// Where it may rest.
    pub stops: Vec<Point>,
}

impl Replay<'_> {
    /// The obstacles, and then the areas.
    pub fn zones(&self) -> Vec<PlacedZone> {
        let (graph, world) = (self.graph(), self.graph().world.read());
        let zone = |bits, volume: Volume, area, is_standable| {
            let corners = match graph.options.kind {
                GraphKind::Side => volume.bounds.flat().corners().map(|at| at.extend(0.0)).into(),
                _ => Vec::from_iter(volume.prism(0.0).ring.iter().map(|&at| lift(at, volume.bounds.min.y))),
            };
            let outline = corners.into_iter().map(|corner| graph.frame.outward(corner)).collect();
            PlacedZone {
                slot: slot_of(bits),
                area,
                is_standable,
                outline,
                top: graph.frame.outward(volume.bounds.max),
            }
        };
        let overlay = &world.level.overlay;
        let obstacles =
            overlay.obstacles.iter().map(|(id, it)| zone(id.to_bits(), it.volume, None, it.is_standable));
        obstacles
            .chain(overlay.areas.iter().map(|(id, it)| zone(id.to_bits(), it.volume, it.area, false)))
            .collect()
    }

    /// The moving platforms.
    pub fn platforms(&self) -> Vec<PlacedPlatform> {
        let (frame, world) = (self.graph().frame, self.graph().world.read());
        let point = |at: &Vec2| frame.outward(at.extend(0.0));
        let platforms = world.level.overlay.platforms.iter().map(|(id, it)| PlacedPlatform {
            slot: slot_of(id.to_bits()),
            position: point(&it.position),
            width: frame.units(2.0 * it.half_width),
            stops: it.stops.iter().map(point).collect(),
        });
        platforms.collect()
    }
}
