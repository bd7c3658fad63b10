//! Orders: what the game does, and when.

use anyhow::Result;
use glam::Vec3;
use surefoot::{BrainState, Mode, Perception, StopKind};

use super::agents::{MODES, other_agent};
use super::fixtures::link_cost;
use super::names::Names;
use super::toml::{Table, Value};
use super::{ProfileChange, Scenario, volume};
use crate::space::Space;
use crate::volume::Volume;

/// Something that the game does at a time.
#[derive(Clone, Debug)]
pub struct Order {
    /// When it is first given.
    pub time: f64,
    /// Seconds after which it is given again.
    pub every: Option<f64>,
    /// The time after which it is not given again.
    pub until: f64,
    /// What is done.
    pub deed: Deed,
}

/// What an [`Order`] does.
#[derive(Clone, Debug)]
pub enum Deed {
    /// Something to an agent, or to each of a formation.
    Agents(Vec<(usize, AgentOrder)>),
    /// Something to the level.
    Edit(Edit),
}

/// What an agent is told, or what is done to it.
#[derive(Clone, Debug)]
pub enum AgentOrder {
    /// Run to a point.
    MoveTo(Vec3),
    /// Go to a point as a plain path agent.
    RequestMove(Vec3),
    /// Go to a random point as a plain path agent.
    RandomMove,
    /// Set the pace of a plain path agent.
    Speed(f32),
    /// Follow another agent.
    Approach(usize),
    /// Hold a place between two distances from another agent, and perhaps in sight of it.
    KeepDistance(usize, [f32; 2], bool),
    /// Get this far from another agent.
    Flee(usize, f32),
    /// Change some keys of its profile.
    Profile(Box<ProfileChange>),
    /// Change its mode.
    Mode(Mode),
    /// Stop and face a point.
    Face(Vec3),
    /// End its move.
    Stop(StopKind),
    /// Stun it for so many seconds.
    Hold(f64),
    /// Throw its body at this velocity, and hold it for so many seconds.
    KnockBack(Vec3, f64),
    /// Put its body somewhere else.
    Warp(Vec3),
    /// Kill it.
    Kill,
    /// Set its walk and run speeds.
    Speeds([f32; 2]),
    /// Set how far from its target an approach stops.
    StopDistance(f32),
    /// Make it forget where it was blocked.
    ForgetBlocks,
    /// Keep its feet in a box, or set it free.
    Confine(Option<Volume>),
    /// Replace its waypoints.
    Waypoints(Vec<Vec3>),
    /// Put its brain in a state.
    State(BrainState),
    /// Pass on an alert about a point.
    Alert(Vec3),
    /// Tell its brain how well it knows of another agent.
    Perceive(usize, Perception),
}

/// A change to the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// Add or remove an obstacle.
    ObstaclePresent(usize, bool),
    /// Move an obstacle.
    ObstacleBox(usize, Volume),
    /// Add or remove an area.
    AreaPresent(usize, bool),
    /// Move an area.
    AreaBox(usize, Volume),
    /// Switch a link on or off.
    LinkEnabled(usize, bool),
    /// Set a link's cost, or bring back its default.
    LinkCost(usize, Option<f32>),
    /// Add or remove a room.
    RoomPresent(usize, bool),
    /// Fill or dig a cell of the grid.
    CellSolid(usize, bool),
}

const TIMING: &[&str] = &["time", "every", "until"];
const SUBJECTS: &[&str] = &["agent", "obstacle", "area", "link", "room", "cell"];
const EDITS: &[&str] = &["present", "box", "enabled", "cost", "solid"];
#[rustfmt::skip]
const AGENT_ACTIONS: &[&str] = &[
    "move_to", "request_move", "random_move", "speed", "approach", "mode", "face", "stop", "hold",
    "knock_back", "warp", "kill", "speeds", "stop_distance", "forget_blocks", "confine", "waypoints",
    "state", "alert", "perceive", "move_by", "move_across", "keep_distance", "flee", "profile",
];

pub(super) fn read(value: Value, scenario: &Scenario, names: &Names) -> Result<Order> {
    let table = value.table(&[TIMING, SUBJECTS, EDITS, AGENT_ACTIONS].concat())?;
    let subject = only_one(&table, SUBJECTS, "subject")?;
    let action = only_one(&table, &[AGENT_ACTIONS, EDITS].concat(), "action")?;
    let deed = if subject.key == "agent" {
        let order = |agent| Ok((agent, agent_order(action, agent, scenario, names)?));
        Deed::Agents(names.agents.find_all(subject)?.map(order).collect::<Result<_>>()?)
    } else {
        Deed::Edit(edit(subject, action, scenario, names)?)
    };
    let every = table.read("every", |every| every.positive().and(every.seconds()))?;
    if every.is_none() {
        table.refuse(&["until"], "needs `every`")?;
    }
    let time = table.need("time")?.seconds()?;
    let until =
        table.read("until", |until| until.number_that("no earlier than `time`", |until| until >= time))?;
    Ok(Order { time, every, until: until.unwrap_or(f64::INFINITY), deed })
}

fn only_one<'a>(table: &Table<'a>, keys: &[&str], noun: &str) -> Result<Value<'a>> {
    let mut found = table.entries.iter().filter(|entry| keys.contains(&entry.key));
    match (found.next(), found.next()) {
        (Some(&only), None) => Ok(only),
        (Some(first), Some(second)) => {
            Err(second.error(format!("cannot go with `{}`: an order has one {noun}", first.key)))
        }
        (None, _) => {
            Err(table.whole.error(format!("has one with no {noun}: add one of {}", keys.join(", "))))
        }
    }
}

fn edit(subject: Value, action: Value, scenario: &Scenario, names: &Names) -> Result<Edit> {
    Ok(match (subject.key, action.key) {
        ("obstacle", "present") => Edit::ObstaclePresent(names.obstacles.find(subject)?, action.flag()?),
        ("obstacle", "box") => {
            let index = names.obstacles.find(subject)?;
            if scenario.obstacles[index].tour.is_some() {
                return Err(action.error("cannot move an obstacle that has `stops`"));
            }
            Edit::ObstacleBox(index, volume::moved(action, scenario.obstacles[index].volume)?)
        }
        ("area", "present") => Edit::AreaPresent(names.areas.find(subject)?, action.flag()?),
        ("area", "box") => {
            let index = names.areas.find(subject)?;
            Edit::AreaBox(index, volume::moved(action, scenario.areas[index].volume)?)
        }
        ("link", "enabled") => Edit::LinkEnabled(names.links.find(subject)?, action.flag()?),
        ("link", "cost") => Edit::LinkCost(names.links.find(subject)?, link_cost(action)?),
        ("room", "present") => Edit::RoomPresent(names.rooms.find(subject)?, action.flag()?),
        ("cell", "solid") => {
            let grid = scenario.grid.as_ref().ok_or_else(|| subject.error("needs a `grid`"))?;
            let cell = grid
                .cell_at(subject.flat_point()?)
                .ok_or_else(|| subject.must_be("a point in the `grid`"))?;
            Edit::CellSolid(cell, action.flag()?)
        }
        (subject, _) => return Err(action.error(format!("cannot go with `{subject}`"))),
    })
}

fn agent_order(action: Value, agent: usize, scenario: &Scenario, names: &Names) -> Result<AgentOrder> {
    use BrainState::{Alert, Chase, Dead, Idle, Patrol};
    let if_true = |order| if action.flag()? { Ok(order) } else { Err(action.must_be("true")) };
    if matches!(action.key, "state" | "alert" | "perceive") && scenario.agents[agent].brain.is_none() {
        return Err(action.error("is for an agent that has a `brain`"));
    }
    if action.key == "knock_back" && scenario.agents[agent].built_in_mover {
        return Err(action.error("needs a body in the physics, and the built-in mover moves this agent"));
    }
    if action.key == "knock_back" && action.space != Space::Side {
        return Err(action.error("needs a body in the physics, which only side view has"));
    }
    Ok(match action.key {
        "move_to" => AgentOrder::MoveTo(action.point()?),
        "move_by" => AgentOrder::MoveTo(scenario.agents[agent].at + action.point()?),
        "move_across" => AgentOrder::MoveTo(2.0 * action.point()? - scenario.agents[agent].at),
        "request_move" => AgentOrder::RequestMove(action.point()?),
        "random_move" => if_true(AgentOrder::RandomMove)?,
        "speed" => AgentOrder::Speed(action.not_negative()?),
        "approach" => AgentOrder::Approach(other_agent(action, agent, names)?),
        "keep_distance" => keep_distance(action, agent, names)?,
        "flee" => {
            let table = action.table(&["from", "distance"])?;
            AgentOrder::Flee(
                other_agent(table.need("from")?, agent, names)?,
                table.need("distance")?.not_negative()?,
            )
        }
        "profile" => AgentOrder::Profile(Box::new(ProfileChange::read(action, scenario)?)),
        "mode" => AgentOrder::Mode(action.choice(MODES)?),
        "face" => AgentOrder::Face(action.point()?),
        "stop" => AgentOrder::Stop(stop(action)?),
        "hold" => AgentOrder::Hold(action.seconds()?),
        "knock_back" => knock_back(action)?,
        "warp" => AgentOrder::Warp(action.point()?),
        "kill" => if_true(AgentOrder::Kill)?,
        "speeds" => AgentOrder::Speeds(action.pair("[walk, run]", Value::not_negative)?),
        "stop_distance" => AgentOrder::StopDistance(action.not_negative()?),
        "forget_blocks" => if_true(AgentOrder::ForgetBlocks)?,
        "confine" => AgentOrder::Confine(confinement(action, scenario, names)?),
        "waypoints" => AgentOrder::Waypoints(action.points()?),
        "state" => AgentOrder::State(action.choice(&[Idle, Patrol, Alert, Chase, Dead])?),
        "alert" => AgentOrder::Alert(action.point()?),
        "perceive" => perceive(action, agent, names)?,
        _ => return Err(action.error("cannot go with `agent`")),
    })
}

fn stop(value: Value) -> Result<StopKind> {
    match (value.flag(), value.string()) {
        (Ok(true), _) => Ok(StopKind::Safe),
        (_, Ok("forced")) => Ok(StopKind::Forced),
        _ => Err(value.must_be("true or \"forced\"")),
    }
}

fn keep_distance(value: Value, agent: usize, names: &Names) -> Result<AgentOrder> {
    let table = value.table(&["from", "min", "max", "sight"])?;
    let (other, min) = (other_agent(table.need("from")?, agent, names)?, table.need("min")?.not_negative()?);
    let max = table.need("max")?.number_that("above `min`", |max| max as f32 > min)?;
    Ok(AgentOrder::KeepDistance(other, [min, max as f32], table.flag("sight", false)?))
}

fn knock_back(value: Value) -> Result<AgentOrder> {
    let table = value.table(&["velocity", "seconds"])?;
    let seconds = table.read("seconds", Value::seconds)?.unwrap_or(0.3);
    Ok(AgentOrder::KnockBack(table.need("velocity")?.point()?, seconds))
}

fn confinement(value: Value, scenario: &Scenario, names: &Names) -> Result<Option<Volume>> {
    match (value.flag(), value.string(), value.open_table()) {
        (Ok(false), ..) => Ok(None),
        (_, Ok(_), _) => Ok(scenario.rooms[names.rooms.find(value)?].terrain.extent(value.space)),
        (.., Ok(_)) => volume::plain(value).map(Some),
        _ => Err(value.must_be("a box { min, max }, a room's name or false")),
    }
}

fn perceive(value: Value, agent: usize, names: &Names) -> Result<AgentOrder> {
    let table = value.table(&["target", "as"])?;
    let how = table.need("as")?.choice(&[Perception::Unaware, Perception::Noticed, Perception::Close])?;
    Ok(AgentOrder::Perceive(other_agent(table.need("target")?, agent, names)?, how))
}
