//! The things in a level that orders can change, or that move by themselves.

use anyhow::Result;
use glam::Vec3;
use surefoot::{Carving, LinkKind, LinkOptions, PlatformOptions};

use super::space::{FROM_ABOVE, SIDE};
use super::toml::Value;
use super::tour::{self, Tour};
use super::{terrain, volume};
use crate::files::InputFile;
use crate::space::Space;
use crate::terrain::Terrain;
use crate::volume::Volume;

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

pub(super) fn room(value: Value, file: &InputFile, kinds: &mut Vec<String>) -> Result<Room> {
    let table = value.table(&[&["name", "present"], terrain::KEYS].concat())?;
    if let Some(level) = table.get("level").filter(|_| value.space != Space::Mesh) {
        level.open_table()?.refuse(&["areas"], "is not supported in a room's level: list them at the top")?;
    }
    let terrain = terrain::read(&table, file, kinds)?.terrain;
    if terrain.extent(value.space).is_none() {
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
    pub stops: Vec<Vec3>,
    /// How long the runner takes to carry a body over a custom link.
    pub seconds: f32,
    /// Whether the runner leaves the body where it is for that long, and then reports a failure.
    pub fails: bool,
}

impl Link {
    /// How long the runner takes over a link that does not say.
    pub const USUAL_SECONDS: f32 = 1.0;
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
        tour::stops(&table, None)?
    } else {
        vec![table.need("from")?.point()?, table.need("to")?.point()?]
    };
    let options = LinkOptions {
        kind,
        both_ways: table.flag("both_ways", false)?,
        enabled: table.flag("enabled", true)?,
        cost: table.read("cost", link_cost)?.flatten(),
        ..LinkOptions::default()
    };
    Ok(Link {
        name: table.read("name", Value::owned_string)?,
        options,
        stops,
        seconds: table.read("seconds", Value::positive)?.unwrap_or(Link::USUAL_SECONDS),
        fails: table.flag("fails", false)?,
    })
}

/// A negative cost stands for the default, as it does in Unity.
pub(super) fn link_cost(value: Value) -> Result<Option<f32>> {
    let cost = value.number_that("a finite number", |cost| (cost as f32).is_finite())?;
    Ok((cost >= 0.0).then_some(cost as f32))
}

/// A shape that stops bodies.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Where it is.
    pub volume: Volume,
    /// Whether navigation is told of it.
    pub known: bool,
    /// Whether it is a crate to navigation, and not a door.
    pub standable: bool,
    /// Whether it is there.
    pub present: bool,
    /// When it cuts a hole in a mesh.
    pub carving: Carving,
    /// Where the middle of its underside goes, if it moves by itself.
    pub tour: Option<Tour>,
}

pub(super) fn obstacle(value: Value) -> Result<Obstacle> {
    const KEYS: &[&str] = &["name", "known", "standable", "present", "carving", "stops"];
    let table = value.table(&[KEYS, volume::KEYS, tour::PACE_KEYS].concat())?;
    table.only_in(FROM_ABOVE, &[&["carving", "stops"], tour::PACE_KEYS].concat())?;
    table.only_in(SIDE, &["standable"])?;
    let (volume, known) = (volume::read(&table)?, table.flag("known", true)?);
    if !known {
        table.refuse(&["carving", "standable"], "cannot go with `known = false`")?;
    }
    if table.get("stops").is_none() {
        table.refuse(tour::PACE_KEYS, "needs `stops`")?;
    }
    let carvings = [Carving::WhenStill, Carving::Always, Carving::Never];
    Ok(Obstacle {
        name: table.read("name", Value::owned_string)?,
        volume,
        known,
        standable: table.flag("standable", false)?,
        present: table.flag("present", true)?,
        carving: table.read("carving", |carving| carving.choice(&carvings))?.unwrap_or_default(),
        tour: table.read("stops", |_| tour::read(&table, Some(volume.base(value.space))))?,
    })
}

/// A shape that profiles price by its kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its place in [`Scenario::area_kinds`](super::Scenario::area_kinds), or
    /// [`NOT_WALKABLE`](surefoot::limits::NOT_WALKABLE).
    pub kind: u8,
    /// Where it is.
    pub volume: Volume,
    /// Whether it is there.
    pub present: bool,
}

pub(super) fn area(value: Value, kinds: &mut Vec<String>) -> Result<Area> {
    let table = value.table(&[&["name", "kind", "walkable", "present"], volume::KEYS].concat())?;
    table.only_in(FROM_ABOVE, &["walkable"])?;
    Ok(Area {
        name: table.read("name", Value::owned_string)?,
        kind: terrain::surface(&table, "kind", kinds)?.ok_or_else(|| value.error("needs the key `kind`"))?,
        volume: volume::read(&table)?,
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
    /// Where the middle of its top goes.
    pub tour: Tour,
    /// What navigation takes a ride to cost.
    pub cost: f32,
}

pub(super) fn moving_platform(value: Value) -> Result<MovingPlatform> {
    let table = value.table(&[&["name", "width", "stops", "cost"], tour::PACE_KEYS].concat())?;
    Ok(MovingPlatform {
        name: table.read("name", Value::owned_string)?,
        width: table.need("width")?.positive()?,
        tour: tour::read(&table, None)?,
        cost: table.read("cost", Value::not_negative)?.unwrap_or(PlatformOptions::default().cost),
    })
}
