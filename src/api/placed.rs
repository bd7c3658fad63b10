//! Checks that objects from a saved graph or a snapshot are such as a game could have placed.

use super::links::MAX_COST;
use crate::base::limits::{AREA_KINDS, MAX_COORDINATE, MAX_POINTS, MAX_STOPS, NOT_WALKABLE};
use crate::base::stored::{Decoded, require};
use crate::base::terms::LinkKind;
use crate::geometry::frame::GraphKind;
use crate::geometry::{EPSILON, Vec2, Vec3, Volume, VolumeForm, is_in_range};
use crate::locomotion::Targets;
use crate::space::{Carving, Overlay};

pub(super) const LINKS: [LinkKind; 5] =
    [LinkKind::Jump, LinkKind::Fall, LinkKind::Climb, LinkKind::Teleport, LinkKind::Custom];

pub(super) fn check(overlay: &Overlay, targets: &Targets, kind: GraphKind) -> Decoded {
    let is_side = kind == GraphKind::Side;
    for (_, link) in overlay.links.iter() {
        require(LINKS.contains(&link.kind), "a link is of a kind that cannot be placed")?;
        require(
            link.cost.is_none_or(|cost| (0.0..=MAX_COST).contains(&cost)),
            "a link's cost is out of range",
        )?;
        stops(link.stops.iter().copied(), kind, 2)?;
    }
    for (_, obstacle) in overlay.obstacles.iter() {
        let (carving, anchor, _) = obstacle.parts();
        require(!is_side || carving == Carving::Always, "an obstacle does not carve")?;
        require(is_side || !obstacle.is_standable, "a mesh has a standable obstacle")?;
        [obstacle.volume, anchor].iter().try_for_each(|it| volume(it, kind))?;
    }
    for (_, zone) in overlay.areas.iter() {
        let is_known = zone.area.is_some_and(|area| area < AREA_KINDS || area == NOT_WALKABLE.into());
        require(is_known, "an area's kind is unknown")?;
        volume(&zone.volume, kind)?;
    }
    for (_, platform) in overlay.platforms.iter() {
        require(is_side, "a mesh has a moving platform")?;
        let widths = 0.004..=f64::from(MAX_COORDINATE) / 199.0;
        require(widths.contains(&platform.half_width), "a platform's width is out of range")?;
        require((0.0..=MAX_COST.into()).contains(&platform.cost), "a platform's cost is out of range")?;
        point(platform.position.extend(0.0), kind)?;
        stops(platform.stops.iter().map(|stop| stop.extend(0.0)), kind, 1)?;
    }
    for (_, points) in targets.waypoints.iter() {
        require(points.len() <= MAX_POINTS, "a list has too many waypoints")?;
        points.iter().try_for_each(|&it| point(it, kind))?;
    }
    targets.points.iter().try_for_each(|(_, target)| point(target.position, kind))
}

fn point(point: Vec3, kind: GraphKind) -> Decoded {
    let ignored = match kind {
        GraphKind::Side => point.z,
        GraphKind::TopDown => point.y,
        GraphKind::Mesh => 0.0,
    };
    require(is_in_range(point), "a point is out of range")?;
    require(ignored == 0.0, "a point lies off the graph's plane")
}

fn stops(stops: impl ExactSizeIterator<Item = Vec3> + Clone, kind: GraphKind, least: usize) -> Decoded {
    require((least..=MAX_STOPS).contains(&stops.len()), "there are too few stops, or too many")?;
    stops.clone().try_for_each(|stop| point(stop, kind))?;
    require(
        stops.clone().zip(stops.skip(1)).all(|(a, b)| a.distance(b) >= EPSILON),
        "two stops are one point",
    )
}

fn volume(volume: &Volume, kind: GraphKind) -> Decoded {
    require(is_in_range(volume.bounds.min) && is_in_range(volume.bounds.max), "a box is out of range")?;
    let is_plain = volume.form == VolumeForm::Box && volume.turn == Vec2::X;
    require(is_plain || kind != GraphKind::Side, "a box in side view is round or turned")
}
