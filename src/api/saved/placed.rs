//! The stored form of what a game places: links, obstacles, areas, platforms, waypoints and targets.

use crate::api::links::MAX_COST;
use crate::base::bytes::{Reader, Writer, ensure};
use crate::base::error::Result;
use crate::base::ids::Id;
use crate::base::limits::{MAX_COORDINATE, MAX_POINTS, MAX_STOPS};
use crate::base::slots::Slots;
use crate::base::terms::LinkKind;
use crate::geometry::frame::GraphKind;
use crate::geometry::{EPSILON, Vec2, Vec3, Volume, VolumeForm};
use crate::locomotion::{Target, Targets};
use crate::space::{Carving, Obstacle, Obstacles, Overlay, PlacedLink, Platform, Zone};

const LINKS: [LinkKind; 5] =
    [LinkKind::Jump, LinkKind::Fall, LinkKind::Climb, LinkKind::Teleport, LinkKind::Custom];
const CARVINGS: [Carving; 3] = [Carving::WhenStill, Carving::Always, Carving::Never];

pub(super) fn write_tagged<'a, T: 'a>(
    out: &mut Writer,
    items: impl Iterator<Item = (u64, &'a T)>,
    write: impl Fn(&mut Writer, &T),
) {
    out.list(items, |out, (tag, item)| {
        out.put(tag);
        write(out, item);
    });
}

fn read_tagged<I: Id, T>(
    input: &mut Reader,
    read: impl Fn(&mut Reader, u64) -> Result<T>,
) -> Result<Slots<I, T>> {
    let mut slots = Slots::new();
    input.list(|input| {
        let tag = input.get()?;
        slots.insert(tag, read(input, tag)?).map(drop)
    })?;
    Ok(slots)
}

pub(super) fn write(out: &mut Writer, overlay: &Overlay, targets: &Targets) {
    let points = |out: &mut Writer, points: &Vec<Vec3>| out.list(points, |out, &point| out.vec3(point));
    write_tagged(out, overlay.links.tagged(), |out, link| {
        out.choice(&LINKS, link.kind);
        out.flags([link.both_ways, link.enabled, link.cost.is_some()]);
        out.put(link.cost.unwrap_or(0.0));
        points(out, &link.stops);
    });
    write_tagged(out, overlay.obstacles.tagged(), |out, obstacle| {
        let (carving, anchor, is_moving) = obstacle.parts();
        out.choice(&CARVINGS, carving);
        out.flags([is_moving, obstacle.is_standable]);
        out.volume(obstacle.volume);
        out.volume(anchor);
    });
    write_tagged(out, overlay.areas.tagged(), |out, zone| {
        out.put(zone.area.unwrap_or_default() as u8);
        out.volume(zone.volume);
    });
    write_tagged(out, overlay.platforms.tagged(), |out, platform| {
        out.vec2(platform.position);
        out.all([platform.half_width, platform.cost]);
        points(out, &platform.stops.iter().map(|stop| stop.extend(0.0)).collect());
    });
    write_tagged(out, targets.waypoints.tagged(), points);
    let targets = targets.points.tagged().filter(|(_, target)| target.agent.is_none());
    write_tagged(out, targets, |out, target| out.vec3(target.position));
}

pub(super) fn read(input: &mut Reader, kind: GraphKind) -> Result<(Overlay, Targets)> {
    let links = read_tagged(input, |input, tag| {
        let (link, [both_ways, enabled, has_cost]) = (input.choice("a link's kind", &LINKS)?, input.flags()?);
        let cost = has_cost.then_some(input.within("a link's cost", 0.0..=MAX_COST)?);
        Ok(PlacedLink { kind: link, both_ways, enabled, cost, tag, stops: stops(input, kind, 2)? })
    })?;
    let obstacles = read_tagged(input, |input, _| {
        let (carving, [is_moving, is_standable]) =
            (input.choice("a way of carving", &CARVINGS)?, input.flags()?);
        ensure(kind != GraphKind::Side || carving == Carving::Always, "an obstacle does not carve")?;
        let (volume, anchor) = (volume(input, kind)?, volume(input, kind)?);
        ensure(kind == GraphKind::Side || !is_standable, "a mesh has a standable obstacle")?;
        let mut obstacle = Obstacle::from_parts(volume, (carving, anchor, is_moving));
        obstacle.is_standable = is_standable;
        Ok(obstacle)
    })?;
    let areas = read_tagged(input, |input, _| {
        Ok(Zone { area: Some(input.area_kind()?.into()), volume: volume(input, kind)? })
    })?;
    let platforms = read_tagged(input, |input, _| {
        ensure(kind == GraphKind::Side, "a mesh has a moving platform")?;
        let position = input.vec2()?;
        let half_width =
            input.within("a platform's half width", 0.004..=f64::from(MAX_COORDINATE) / 199.0)?;
        let cost = input.within("a platform's cost", 0.0..=MAX_COST.into())?;
        Ok(Platform::new(
            position,
            half_width,
            stops(input, kind, 1)?.into_iter().map(Vec3::truncate).collect(),
            cost,
        ))
    })?;
    let waypoints = read_tagged(input, |input, _| {
        let points = input.list(|input| point(input, kind))?;
        ensure(points.len() <= MAX_POINTS, "a list has too many waypoints").map(|()| points)
    })?;
    let targets = read_tagged(input, |input, _| Ok(Target { position: point(input, kind)?, agent: None }))?;
    let obstacles = Obstacles::new(kind, obstacles);
    Ok((Overlay { links, obstacles, areas, platforms }, Targets { points: targets, waypoints }))
}

fn point(input: &mut Reader, kind: GraphKind) -> Result<Vec3> {
    let point = input.vec3()?;
    let ignored = match kind {
        GraphKind::Side => point.z,
        GraphKind::TopDown => point.y,
        GraphKind::Mesh => 0.0,
    };
    ensure(ignored == 0.0, "a point lies off the graph's plane").map(|()| point)
}

fn stops(input: &mut Reader, kind: GraphKind, least: usize) -> Result<Vec<Vec3>> {
    let stops = input.list(|input| point(input, kind))?;
    ensure((least..=MAX_STOPS).contains(&stops.len()), "there are too few stops, or too many")?;
    ensure(stops.windows(2).all(|pair| pair[0].distance(pair[1]) >= EPSILON), "two stops are one point")?;
    Ok(stops)
}

fn volume(input: &mut Reader, kind: GraphKind) -> Result<Volume> {
    let volume = input.volume()?;
    let is_plain = volume.form == VolumeForm::Box && volume.turn == Vec2::X;
    ensure(is_plain || kind != GraphKind::Side, "a box in side view is round or turned").map(|()| volume)
}
