//! The stored form of what a game places: links, obstacles, areas, platforms, waypoints and targets.

use crate::api::placed::{LINKS, check};
use crate::base::bytes::{Reader, Writer, corrupt};
use crate::base::error::Result;
use crate::base::ids::Id;
use crate::base::slots::Slots;
use crate::geometry::Vec3;
use crate::geometry::frame::GraphKind;
use crate::locomotion::{Target, Targets};
use crate::space::{Carving, Obstacle, Obstacles, Overlay, PlacedLink, Platform, Zone};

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
        let (kind, [both_ways, enabled, has_cost]) = (input.choice("a link's kind", &LINKS)?, input.flags()?);
        let cost = has_cost.then_some(input.get()?);
        Ok(PlacedLink { kind, both_ways, enabled, cost, tag, stops: input.list(Reader::vec3)? })
    })?;
    let obstacles = read_tagged(input, |input, _| {
        let (carving, [is_moving, is_standable]) =
            (input.choice("a way of carving", &CARVINGS)?, input.flags()?);
        let (volume, anchor) = (input.volume()?, input.volume()?);
        let mut obstacle = Obstacle::from_parts(volume, (carving, anchor, is_moving));
        obstacle.is_standable = is_standable;
        Ok(obstacle)
    })?;
    let areas = read_tagged(input, |input, _| {
        Ok(Zone { area: Some(input.area_kind()?.into()), volume: input.volume()? })
    })?;
    let platforms = read_tagged(input, |input, _| {
        let (position, half_width, cost) = (input.vec2()?, input.get()?, input.get()?);
        Ok(Platform::new(position, half_width, input.list(|input| input.vec3().map(Vec3::truncate))?, cost))
    })?;
    let obstacles = Obstacles::new(kind, obstacles);
    let waypoints = read_tagged(input, |input, _| input.list(Reader::vec3))?;
    let points = read_tagged(input, |input, _| Ok(Target { position: input.vec3()?, agent: None }))?;
    let (overlay, targets) = (Overlay { links, obstacles, areas, platforms }, Targets { points, waypoints });
    check(&overlay, &targets, kind).map_err(|fault| corrupt(fault.0))?;
    Ok((overlay, targets))
}
