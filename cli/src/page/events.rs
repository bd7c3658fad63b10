//! The events that a replay lists and draws: the library's, and those that the runner sees for itself.

use serde::Serialize;
use surefoot::{EventKind, Outcome};

use super::dot::{Dot, dots, level_dots};
use crate::play::Happening;
use crate::report::{Tone, describe};
use crate::scenario::Edit;
use crate::stage::Stage;
use crate::volume::Volume;
use crate::words::{label, rounded, word};

/// The points ahead of an agent, each with the kind of link that leads to it.
pub type Route = Vec<(Dot, Option<String>)>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Event {
    pub step: usize,
    /// None for a change to the level.
    agent: Option<usize>,
    /// What the list can be filtered by.
    kind: &'static str,
    text: String,
    tone: Tone,
    /// For a change to the level, a line round or along what changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    line: Vec<Dot>,
    /// For a new route, the one that it replaces.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub old_route: Route,
}

impl Event {
    pub fn new(step: usize, agent: usize, kind: &'static str, text: String, tone: Tone) -> Self {
        Self::about(step, Some(agent), kind, text, tone)
    }

    /// One that may be about no agent.
    pub fn about(step: usize, agent: Option<usize>, kind: &'static str, text: String, tone: Tone) -> Self {
        Self { step, agent, kind, text, tone, line: Vec::new(), old_route: Route::new() }
    }

    /// A change to the level.
    pub fn of_change(step: usize, text: String, line: Vec<Dot>) -> Self {
        Self { line, ..Self::about(step, None, "level change", text, Tone::Plain) }
    }

    /// None for an event that only an animation cares about.
    pub fn of_library(&Happening { step, agent, kind }: &Happening) -> Option<Self> {
        let (text, tone) = describe(kind)?;
        let kind = match kind {
            EventKind::MoveEnded { outcome: Outcome::Arrived, .. } => "arrived",
            EventKind::MoveEnded { outcome: Outcome::Obstructed(_), .. } => "obstructed",
            EventKind::MoveEnded { .. } => "cancelled",
            EventKind::GoalOutOfReach { .. } => "out of reach",
            EventKind::LinkStarted { .. } | EventKind::LinkEnded { .. } => "link",
            EventKind::WaypointSettled { .. } | EventKind::NoWaypoints => "waypoint",
            EventKind::BrainStateChanged(_) | EventKind::TargetLost(_) => "brain",
            _ => "other",
        };
        Some(Self::new(step, agent, kind, text, tone))
    }

    /// An edit that has just been made to the stage.
    pub fn of_edit(step: usize, edit: Edit, stage: &Stage) -> Self {
        let (scenario, space) = (stage.scenario, stage.scenario.space);
        let round = |volume: Volume| {
            let mut outline = level_dots(space, &volume.outline(space), space.height(volume.min));
            outline.extend(outline.first().copied());
            outline
        };
        let (subject, line) = match edit {
            Edit::ObstaclePresent(index, _) | Edit::ObstacleBox(index, _) => {
                let obstacle = &stage.obstacles[index];
                (label("obstacle", &obstacle.name, index), round(obstacle.volume))
            }
            Edit::AreaPresent(index, _) | Edit::AreaBox(index, _) => {
                let area = &stage.areas[index];
                (label("area", &area.name, index), round(area.volume))
            }
            Edit::LinkEnabled(index, _) | Edit::LinkCost(index, _) => {
                let link = &scenario.links[index];
                (
                    label(&format!("{} link", word(link.options.kind)), &link.name, index),
                    dots(space, &link.stops),
                )
            }
            Edit::RoomPresent(index, _) => {
                let room = &scenario.rooms[index];
                (format!("room {:?}", room.name), room.terrain.extent(space).map(round).unwrap_or_default())
            }
            Edit::CellSolid(cell, _) => {
                let volume = stage.grid.as_ref().map(|grid| Volume::flat(grid.rect(cell), space));
                ("a cell".into(), volume.map(round).unwrap_or_default())
            }
        };
        let change = match edit {
            Edit::CellSolid(_, is_solid) => if is_solid { "is filled" } else { "is dug" }.into(),
            Edit::ObstaclePresent(_, present)
            | Edit::AreaPresent(_, present)
            | Edit::RoomPresent(_, present) => if present { "appears" } else { "is removed" }.into(),
            Edit::ObstacleBox(..) | Edit::AreaBox(..) => "moves".into(),
            Edit::LinkEnabled(_, enabled) => format!("is switched {}", if enabled { "on" } else { "off" }),
            Edit::LinkCost(_, Some(cost)) => format!("costs {} s", rounded(cost, 2)),
            Edit::LinkCost(_, None) => "has its default cost".into(),
        };
        Self::of_change(step, format!("{subject} {change}"), line)
    }
}
