//! A scenario: a level, some agents, and orders given over time. `docs/scenarios.md` describes the file.
//!
//! Things refer to each other by their places in the scenario's lists. Names are resolved while reading.

mod agents;
mod fixtures;
mod formation;
mod grid;
mod level;
mod model;
mod names;
mod orders;
mod profile;
mod settings;
mod space;
mod terrain;
pub(crate) mod toml;
mod tour;
mod volume;

use std::path::Path;

use anyhow::{Context, Result, bail};
use surefoot::{GraphOptions, ProfileOptions};

pub use self::agents::{Agent, Brain};
pub use self::fixtures::{Area, Link, MovingPlatform, Obstacle, Room};
use self::names::Names;
pub use self::orders::{AgentOrder, Deed, Edit, Order};
pub use self::profile::ProfileChange;
use self::toml::Value;
pub use self::tour::Tour;
use crate::files::{InputFile, Inputs};
use crate::grid::Grid;
use crate::shapes::Rect;
use crate::space::Space;
use crate::terrain::Terrain;
use crate::volume::Volume;

/// The most steps that a scenario may ask for, and the most times the number of its agents. Every
/// step of every agent is recorded, so these bound the memory.
const MAX_STEPS: f64 = 1e6;
const MAX_AGENT_STEPS: f64 = 2e7;

/// What messages call the file.
const ROLE: &str = "the scenario";

/// A scenario, with its level file read and every name resolved.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// How it sees its level.
    pub space: Space,
    /// How many steps to play.
    pub steps: usize,
    /// Seconds in a step.
    pub dt: f64,
    /// Downward acceleration, unless an agent has its own.
    pub gravity: f32,
    /// The seed, the planning budget and the rules' numbers.
    pub options: GraphOptions,
    /// The geometry that is always there.
    pub terrain: Terrain,
    /// Cells that orders dig and fill.
    pub grid: Option<Grid>,
    /// The boxes that the level file's levels fill.
    pub extents: Vec<Rect>,
    /// Geometry that comes and goes.
    pub rooms: Vec<Room>,
    /// Links placed by hand.
    pub links: Vec<Link>,
    /// Shapes that stop bodies.
    pub obstacles: Vec<Obstacle>,
    /// The names of the kinds of area, in the order of [`ProfileOptions::area_costs`].
    pub area_kinds: Vec<String>,
    /// Shapes that profiles price by kind.
    pub areas: Vec<Area>,
    /// Lifts and ferries.
    pub moving_platforms: Vec<MovingPlatform>,
    /// Who moves.
    pub agents: Vec<Agent>,
    /// What happens when.
    pub orders: Vec<Order>,
    /// The files that it was read from.
    pub inputs: Inputs,
}

impl Scenario {
    /// Reads a scenario file, and the level files that it names.
    pub fn load(file: &Path) -> Result<Self> {
        let input = InputFile::new(file, ROLE);
        let parsed = toml::parse(&input.text()?, |root| read(root, &input));
        if parsed.is_err() && level::format_of(file).is_some() {
            bail!(
                "{}: this looks like a level, not a scenario. Write a .toml file that names it, with \
                 `level = {{ file = \"...\", ... }}`, `seconds` and `agents`",
                file.display()
            );
        }
        parsed.with_context(|| file.display().to_string())
    }

    /// Reads the text of a scenario. Level files are looked for beside `file`, which need not exist.
    pub fn parse(text: &str, file: &Path) -> Result<Self> {
        toml::parse(text, |root| read(root, &InputFile::new(file, ROLE)))
    }

    /// The profile of an agent that sets nothing.
    pub fn default_profile(&self) -> ProfileOptions {
        let body =
            if self.space == Space::Side { ProfileOptions::default() } else { ProfileOptions::person(1.0) };
        ProfileOptions { gravity: self.gravity, time_step: self.dt as f32, ..body }
    }

    /// Changes a profile by a setting such as `jump_height = 2.4`, with an agent's keys.
    pub fn adjust(&self, profile: &mut ProfileOptions, setting: &str) -> Result<()> {
        toml::parse(setting, |root| {
            profile::read(&root.in_space(self.space).table(&profile::keys())?, &self.area_kinds, profile)
        })
    }

    /// The settings that make a profile, such as `jump_height = 2.4`: its size, speed and jump, and all else
    /// that is not the default.
    pub fn settings_of(&self, profile: &ProfileOptions) -> Vec<String> {
        profile::settings(profile, self)
    }

    /// The geometry that is always there, with that of a grid and of the rooms that `present` accepts.
    pub fn terrain_with(&self, grid: Option<&Grid>, present: impl Fn(usize) -> bool) -> Terrain {
        let mut terrain = self.terrain.clone();
        terrain.boxes.extend(grid.into_iter().flat_map(Grid::boxes));
        let rooms = self.rooms.iter().enumerate().filter(|&(index, _)| present(index));
        rooms.for_each(|(_, room)| terrain.add(&room.terrain));
        terrain
    }

    /// The geometry that is there at the start.
    pub fn first_terrain(&self) -> Terrain {
        self.terrain_with(self.grid.as_ref(), |room| self.rooms[room].present)
    }

    /// When a step begins.
    pub fn time(&self, step: usize) -> f64 {
        step as f64 * self.dt
    }
}

fn read(root: Value, file: &InputFile) -> Result<Scenario> {
    const KEYS: &[&str] =
        &["space", "plane", "grid", "seconds", "dt", "gravity", "seed", "plan_budget", "threads", "rules"];
    const LISTS: &[&str] = &["rooms", "links", "obstacles", "areas", "moving_platforms", "agents", "orders"];

    // The space decides what a point is, so it is looked at first.
    let space = space::read(&root.open_table()?)?;
    let table = root.in_space(space).table(&[KEYS, terrain::KEYS, LISTS].concat())?;
    table.only_in(space::SIDE, &["moving_platforms", "grid"])?;
    let dt = table.read("dt", settings::dt)?.unwrap_or(0.02);
    // On a mesh, whatever is in no other kind of area is in the first.
    let mut area_kinds = Vec::from_iter((space != Space::Side).then(|| "ground".to_owned()));
    let level = terrain::read(&table, file, &mut area_kinds)?;
    let mut areas = table.list("areas", |area| fixtures::area(area, &mut area_kinds))?;
    areas.extend(level.areas.into_iter().map(|(kind, rect)| Area {
        name: None,
        kind: kind as u8,
        volume: Volume::flat(rect, space),
        present: true,
    }));

    let mut scenario = Scenario {
        space,
        steps: 0,
        dt,
        gravity: table.read("gravity", Value::positive)?.unwrap_or(25.0),
        options: settings::options(&table)?,
        terrain: level.terrain,
        grid: table.read("grid", grid::read)?,
        extents: level.extents,
        rooms: table.list("rooms", |room| fixtures::room(room, file, &mut area_kinds))?,
        links: table.list("links", fixtures::link)?,
        obstacles: table.list("obstacles", fixtures::obstacle)?,
        area_kinds,
        areas,
        moving_platforms: table.list("moving_platforms", fixtures::moving_platform)?,
        agents: Vec::new(),
        orders: Vec::new(),
        inputs: Inputs::default(),
    };
    let names = Names::gather(&table)?;
    scenario.agents = table.list("agents", |agent| agents::read(agent, &scenario, &names))?.concat();
    scenario.orders = table.list("orders", |order| orders::read(order, &scenario, &names))?;
    scenario.steps = steps(table.need("seconds")?, dt, scenario.agents.len())?;
    scenario.inputs = file.inputs();
    Ok(scenario)
}

fn steps(seconds: Value, dt: f64, agents: usize) -> Result<usize> {
    seconds.positive()?;
    let steps = (seconds.seconds()? / dt).round().max(1.0);
    let most = MAX_STEPS.min((MAX_AGENT_STEPS / agents as f64).floor());
    if steps > most {
        let complaint =
            format!("makes {steps} steps of {dt} s, and the most is {most}: lower it or raise `dt`");
        return Err(seconds.error(complaint));
    }
    Ok(steps as usize)
}
