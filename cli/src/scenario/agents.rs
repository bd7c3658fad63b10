//! An agent's entry: its body, its patrol and its brain.

use anyhow::Result;
use glam::{Vec2, Vec3};
use surefoot::{
    BrainOptions, BrainState, HandlingOptions, Mode, PatrolOptions, PatrolStrategy, ProfileOptions, Senses,
    TacticsOptions,
};

use super::names::Names;
use super::space::{FLAT, FROM_ABOVE, SIDE};
use super::toml::{Field, Table, Value, keys, set_fields};
use super::{Scenario, formation, profile};
use crate::space::Space;

pub(super) const MODES: &[Mode] =
    &[Mode::Idle, Mode::Patrol, Mode::Face, Mode::Approach, Mode::KeepDistance, Mode::Flee];

/// An agent, as it starts.
#[derive(Clone, Debug)]
pub struct Agent {
    /// Its name.
    pub name: String,
    /// The place in the list of the first of its formation, or else its own.
    pub leader: usize,
    /// The middle of its feet.
    pub at: Vec3,
    /// Its body and abilities.
    pub profile: ProfileOptions,
    /// Whether the library's own mover moves it, instead of the runner.
    pub built_in_mover: bool,
    /// How many steps late the physics is given each command. The library is not told.
    pub command_delay: u32,
    /// How it behaves among others, and at the end of a move.
    pub handling: HandlingOptions,
    /// Whether it notices blocks.
    pub watches_progress: bool,
    /// How far from its target an approach stops, if not at the library's default.
    pub stop_distance: Option<f32>,
    /// Its patrol, but for the waypoints.
    pub patrol: PatrolOptions,
    /// The waypoints of its patrol.
    pub waypoints: Vec<Vec3>,
    /// What it does when it keeps its distance or flees.
    pub tactics: TacticsOptions,
    /// Its brain, if it has one.
    pub brain: Option<Brain>,
}

impl Agent {
    /// The width and height of its body.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.profile.width, self.profile.height)
    }
}

/// An agent's brain.
#[derive(Clone, Debug)]
pub struct Brain {
    /// Its settings.
    pub options: BrainOptions,
    /// The agents that it watches for.
    pub targets: Vec<usize>,
}

/// The agents of one entry: one, or a formation.
pub(super) fn read(value: Value, scenario: &Scenario, names: &Names) -> Result<Vec<Agent>> {
    const KEYS: &[&str] = &[
        "name",
        "at",
        "formation",
        "built_in_mover",
        "command_delay",
        "watches_progress",
        "stop_distance",
        "tactics",
        "brain",
    ];
    const PATROL_KEYS: &[&str] = &["patrol", "waypoints", "ping_pong", "pause", "home", "wander_radius"];

    let table = value.table(&[KEYS, PATROL_KEYS, HANDLING_KEYS, &profile::keys()].concat())?;
    table.only_in(FLAT, &["built_in_mover", "command_delay"])?;
    let built_in_mover = table.flag("built_in_mover", value.space != Space::Side)?;
    if built_in_mover {
        table.refuse(&["command_delay"], "does not apply to the built-in mover, which is never late")?;
    }
    let command_delay = table.read("command_delay", |steps| {
        steps.number_that("a whole number from 0 to 100", |steps| {
            steps.fract() == 0.0 && (0.0..=100.0).contains(&steps)
        })
    })?;
    let mut profile = scenario.default_profile();
    profile::read(&table, &scenario.area_kinds, &mut profile)?;
    let places = names.agents.find_all(table.need("name")?)?;
    let member = |(own, (name, offset)): (usize, (String, Vec3))| {
        Ok(Agent {
            name,
            leader: places.start,
            at: table.need("at")?.point()? + offset,
            profile: profile.clone(),
            built_in_mover,
            command_delay: command_delay.unwrap_or(0.0) as u32,
            handling: handling(&table)?,
            watches_progress: table.flag("watches_progress", true)?,
            stop_distance: table.read("stop_distance", Value::not_negative)?,
            patrol: patrol(&table)?,
            waypoints: table.list("waypoints", Value::point)?,
            tactics: table.read("tactics", tactics)?.unwrap_or_default(),
            brain: table.read("brain", |value| brain(value, own, names))?,
        })
    };
    places.clone().zip(formation::members(&table)?).map(member).collect()
}

const HANDLING_KEYS: &[&str] = &[
    "avoids",
    "priority",
    "brakes",
    "stopping_distance",
    "game_crosses_links",
    "makes_way",
    "hops_blocks",
    "spacing",
];

fn handling(table: &Table) -> Result<HandlingOptions> {
    table.only_in(FROM_ABOVE, &["avoids", "priority", "makes_way"])?;
    table.only_in(SIDE, &["hops_blocks", "spacing"])?;
    let mut handling = HandlingOptions::default();
    table.set("avoids", &mut handling.avoids, Value::flag)?;
    table.set("priority", &mut handling.priority, Value::whole)?;
    table.set("brakes", &mut handling.brakes, Value::flag)?;
    table.set("stopping_distance", &mut handling.stopping_distance, Value::not_negative)?;
    table.set("game_crosses_links", &mut handling.game_crosses_links, Value::flag)?;
    table.set("makes_way", &mut handling.makes_way, Value::flag)?;
    table.set("hops_blocks", &mut handling.hops_blocks, Value::flag)?;
    table.set("spacing", &mut handling.spacing, Value::not_negative)?;
    Ok(handling)
}

fn tactics(value: Value) -> Result<TacticsOptions> {
    let (table, mut tactics) =
        (value.table(&["min", "max", "sight", "flee_distance"])?, TacticsOptions::default());
    table.set("min", &mut tactics.min_distance, Value::not_negative)?;
    table.set("max", &mut tactics.max_distance, Value::limit)?;
    table.set("sight", &mut tactics.needs_sight, Value::flag)?;
    table.set("flee_distance", &mut tactics.flee_distance, Value::not_negative)?;
    if tactics.min_distance >= tactics.max_distance {
        return Err(value.error(format!(
            "needs a `max` above its `min`, and has {} and {}",
            tactics.max_distance, tactics.min_distance
        )));
    }
    Ok(tactics)
}

fn patrol(table: &Table) -> Result<PatrolOptions> {
    use PatrolStrategy::{Pace, Wander, Waypoints};
    let mut patrol = PatrolOptions::default();
    table.set("patrol", &mut patrol.strategy, |strategy| strategy.choice(&[Wander, Pace, Waypoints]))?;
    table.set("ping_pong", &mut patrol.ping_pong, Value::flag)?;
    table.set("wander_radius", &mut patrol.radius, Value::limit)?;
    patrol.home = table.read("home", Value::point)?.map(Vec3::into);
    if let Some(pause) = table.get("pause") {
        [patrol.min_pause, patrol.max_pause] = pause.pair("[min, max]", Value::not_negative)?;
        if patrol.min_pause > patrol.max_pause {
            return Err(pause.must_be("[min, max] with the minimum no more than the maximum"));
        }
    }
    Ok(patrol)
}

const BRAIN_NUMBERS: &[Field<BrainOptions, f32>] = &[
    ("alert_range", |brain| &mut brain.alert_range),
    ("chase_range", |brain| &mut brain.chase_range),
    ("retarget_time", |brain| &mut brain.retarget_time),
    ("alert_time", |brain| &mut brain.alert_time),
];

const BRAIN_STATES: &[Field<BrainOptions, BrainState>] =
    &[("entry_state", |brain| &mut brain.entry_state), ("rest_state", |brain| &mut brain.rest_state)];

const BRAIN_MODES: &[Field<BrainOptions, Mode>] = &[
    ("idle_mode", |brain| &mut brain.idle_mode),
    ("patrol_mode", |brain| &mut brain.patrol_mode),
    ("alert_mode", |brain| &mut brain.alert_mode),
    ("chase_mode", |brain| &mut brain.chase_mode),
];

fn brain(value: Value, own: usize, names: &Names) -> Result<Brain> {
    let others = vec!["target", "senses", "uses_alert"];
    let table =
        value.table(&[others, keys(BRAIN_NUMBERS), keys(BRAIN_STATES), keys(BRAIN_MODES)].concat())?;
    let mut options = BrainOptions::default();
    set_fields(&table, BRAIN_NUMBERS, &mut options, Value::not_negative)?;
    set_fields(&table, BRAIN_STATES, &mut options, |state| {
        state.choice(&[BrainState::Idle, BrainState::Patrol])
    })?;
    set_fields(&table, BRAIN_MODES, &mut options, |mode| mode.choice(MODES))?;
    table.set("uses_alert", &mut options.uses_alert, Value::flag)?;
    table.set("senses", &mut options.senses, |senses| {
        senses.choice(&[Senses::Ranges, Senses::Sight, Senses::Game, Senses::None])
    })?;
    let mut targets = Vec::new();
    for target in table.get("target").into_iter().flat_map(Value::one_or_more) {
        match names.agents.find_all(target)? {
            others if others.contains(&own) => return Err(target.must_be("another agent")),
            others => targets.extend(others),
        }
    }
    Ok(Brain { options, targets })
}

/// The agent that this value names, which must not be `own`.
pub(super) fn other_agent(value: Value, own: usize, names: &Names) -> Result<usize> {
    let other = names.agents.find(value)?;
    if other == own { Err(value.must_be("another agent")) } else { Ok(other) }
}
