//! The things in a level that orders can change, or that move by themselves.

use std::path::Path;

use anyhow::Result;
use glam::Vec2;
use surefoot::{LinkKind, LinkOptions, PlatformOptions};

use super::level::area_kind;
use super::terrain;
use super::toml::{Table, Value};
use crate::shapes::Rect;
use crate::terrain::Terrain;

/// Geometry that is added and removed together.
#[derive(Clone, Debug)]
pub struct Room {
    /// Its name.
    pub name: String,
    /// What it holds.
    pub terrain: Terrain,
    /// Whether it is there.
    pub present: bool,
}

pub(super) fn room(value: Value, file: &Path) -> Result<Room> {
    let table = value.table(&[&["name", "present"], terrain::KEYS].concat())?;
    if let Some(level) = table.get("level") {
        level.open_table()?.refuse(&["areas"], "is not supported in a room's level: list them at the top")?;
    }
    let terrain = terrain::read(&table, file)?.terrain;
    if terrain.bounds().is_none() {
        return Err(value.error("has an empty room: give it a `level`, `solids` or other geometry"));
    }
    Ok(Room { name: table.need("name")?.owned_string()?, terrain, present: table.flag("present", true)? })
}

/// A link placed by hand.
#[derive(Clone, Debug)]
pub struct Link {
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its kind, direction and cost, and whether it is switched on.
    pub options: LinkOptions,
    /// Two or more.
    pub stops: Vec<Vec2>,
    /// How long the runner takes to carry a body over a custom link.
    pub seconds: f32,
    /// Whether the runner leaves the body where it is for that long, and then reports a failure.
    pub fails: bool,
}

pub(super) fn link(value: Value) -> Result<Link> {
    use LinkKind::{Climb, Custom, Fall, Jump, Teleport};
    const CUSTOM_KEYS: &[&str] = &["seconds", "fails"];
    const KEYS: &[&str] = &["name", "kind", "from", "to", "stops", "both_ways", "enabled", "cost"];

    let table = value.table(&[KEYS, CUSTOM_KEYS].concat())?;
    let kind = table.need("kind")?.choice(&[Jump, Fall, Climb, Teleport, Custom])?;
    if kind != Custom {
        table.refuse(CUSTOM_KEYS, "is only for a link whose `kind` is \"custom\"")?;
    }
    let stops = if table.get("stops").is_some() {
        table.refuse(&["from", "to"], "cannot go with `stops`")?;
        stops(&table)?
    } else {
        vec![table.need("from")?.point()?, table.need("to")?.point()?]
    };
    let options = LinkOptions {
        kind,
        both_ways: table.flag("both_ways", false)?,
        enabled: table.flag("enabled", true)?,
        cost: table.read("cost", Value::not_negative)?,
        ..LinkOptions::default()
    };
    Ok(Link {
        name: table.read("name", Value::owned_string)?,
        options,
        stops,
        seconds: table.read("seconds", Value::positive)?.unwrap_or(1.0),
        fails: table.flag("fails", false)?,
    })
}

fn stops(table: &Table) -> Result<Vec<Vec2>> {
    let value = table.need("stops")?;
    let stops = value.points()?;
    if stops.len() < 2 || stops.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(value.must_be("two or more points, each apart from the one before"));
    }
    Ok(stops)
}

/// A box that stops bodies.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Where it is.
    pub rect: Rect,
    /// Whether navigation is told of it.
    pub known: bool,
    /// Whether it is there.
    pub present: bool,
}

pub(super) fn obstacle(value: Value) -> Result<Obstacle> {
    let table = value.table(&["name", "min", "max", "known", "present"])?;
    Ok(Obstacle {
        name: table.read("name", Value::owned_string)?,
        rect: table.rect()?,
        known: table.flag("known", true)?,
        present: table.flag("present", true)?,
    })
}

/// A box that profiles price by its kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its place in [`Scenario::area_kinds`](super::Scenario::area_kinds).
    pub kind: usize,
    /// Where it is.
    pub rect: Rect,
    /// Whether it is there.
    pub present: bool,
}

pub(super) fn area(value: Value, kinds: &mut Vec<String>) -> Result<Area> {
    let table = value.table(&["name", "kind", "min", "max", "present"])?;
    let kind = table.need("kind")?;
    Ok(Area {
        name: table.read("name", Value::owned_string)?,
        kind: area_kind(kind, kind.string()?, kinds)?,
        rect: table.rect()?,
        present: table.flag("present", true)?,
    })
}

/// A one-way floor that travels from stop to stop, and rests at each.
#[derive(Clone, Debug)]
pub struct MovingPlatform {
    /// Its name, if it has one.
    pub name: Option<String>,
    /// The width of its top.
    pub width: f32,
    /// Where the middle of its top rests. It starts at the first.
    pub stops: Vec<Vec2>,
    /// Its speed between stops.
    pub speed: f32,
    /// Seconds at each stop.
    pub rest: f32,
    /// Whether it turns back at the last stop, instead of going straight to the first.
    pub ping_pong: bool,
    /// What navigation takes a ride to cost.
    pub cost: f32,
}

pub(super) fn moving_platform(value: Value) -> Result<MovingPlatform> {
    let table = value.table(&["name", "width", "stops", "speed", "rest", "ping_pong", "cost"])?;
    Ok(MovingPlatform {
        name: table.read("name", Value::owned_string)?,
        width: table.need("width")?.positive()?,
        stops: stops(&table)?,
        speed: table.read("speed", Value::positive)?.unwrap_or(2.0),
        rest: table.read("rest", Value::not_negative)?.unwrap_or(1.5),
        ping_pong: table.flag("ping_pong", true)?,
        cost: table.read("cost", Value::not_negative)?.unwrap_or(PlatformOptions::default().cost),
    })
}

impl MovingPlatform {
    /// Where the middle of its top is at this time.
    pub fn position(&self, time: f64) -> Vec2 {
        let way_back = self.stops.iter().rev().skip(1).filter(|_| self.ping_pong);
        let round = self.stops.iter().chain(way_back).chain(self.stops.first().filter(|_| !self.ping_pong));
        let legs = round.clone().zip(round.skip(1));
        let travel = |from: &Vec2, to: &Vec2| f64::from(from.distance(*to)) / f64::from(self.speed);
        let rest = f64::from(self.rest);

        let mut left = time % legs.clone().map(|(from, to)| rest + travel(from, to)).sum::<f64>();
        for (from, to) in legs {
            left -= rest;
            if left < travel(from, to) {
                return from.lerp(*to, (left / travel(from, to)).max(0.0) as f32);
            }
            left -= travel(from, to);
        }
        self.stops[0]
    }
}
