//! What happened in a run.

use std::ops::Range;

use anyhow::{Result, bail};
use glam::Vec3;
use surefoot::{AgentStatus, Command, EventKind, ProfileOptions};

use super::{ABYSS, Detail, Game, Sights};
use crate::scenario::{Agent, Edit};
use crate::space::Space;

/// A played scenario, or a game's recording that has been played.
pub struct Recording {
    /// The space that its points are in.
    pub space: Space,
    /// When each step begins, and then when the last ends.
    pub times: Vec<f64>,
    /// The names of placed links, by their tags.
    pub link_names: Vec<Option<String>>,
    /// One for each agent.
    pub agents: Vec<AgentRecord>,
    /// In the order raised.
    pub events: Vec<Happening>,
    /// What was played all the same, but is probably a mistake in the scenario.
    pub warnings: Vec<String>,
    pub(crate) sights: Option<Sights>,
}

/// One agent's part of a [`Recording`].
pub struct AgentRecord {
    /// No other agent has it.
    pub name: String,
    /// Whether it starts inside a solid.
    pub starts_buried: bool,
    /// The step of its first row.
    pub first_step: usize,
    /// A row a step.
    pub trace: Vec<Row>,
    /// The width and height of its body, from each step at which they change.
    pub sizes: Vec<(usize, [f32; 2])>,
    /// Its status after the last step.
    pub status: AgentStatus,
    /// Whether it ended far below the level.
    pub fell_out: bool,
    /// For each time that it fell out of the level, the steps for which it was under it.
    pub falls: Vec<Range<usize>>,
}

impl AgentRecord {
    pub(crate) fn new(name: String, trace: Vec<Row>, status: AgentStatus) -> Self {
        let (sizes, falls) = (Vec::new(), Vec::new());
        Self { name, starts_buried: false, first_step: 0, trace, sizes, status, fell_out: false, falls }
    }

    /// Its row in a step, or else the nearest in time.
    pub(crate) fn row(&self, step: usize) -> Row {
        self.trace[step.saturating_sub(self.first_step).min(self.trace.len() - 1)]
    }
}

/// An agent in one step.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The middle of its feet as the step begins.
    pub position: Vec3,
    /// The velocity that the library asked for.
    pub wanted: Vec3,
    /// The way that it was told to face.
    pub facing: Vec3,
}

/// One of the library's events.
#[derive(Clone, Copy, Debug)]
pub struct Happening {
    /// When.
    pub step: usize,
    /// To whom.
    pub agent: usize,
    /// What.
    pub kind: EventKind,
}

/// A value over time, kept as the steps at which it changes.
#[derive(serde::Serialize)]
pub(crate) struct Track<T>(Vec<(usize, T)>);

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> Track<T> {
    pub(crate) fn last(&self) -> Option<&T> {
        self.0.last().map(|(_, value)| value)
    }

    /// Says whether the value has changed.
    pub(crate) fn note(&mut self, step: usize, value: T) -> bool {
        let is_new = self.last() != Some(&value);
        if is_new {
            self.0.push((step, value));
        }
        is_new
    }
}

/// Makes a [`Recording`], a step at a time.
pub(super) struct Recorder {
    traces: Vec<Vec<Row>>,
    sizes: Vec<Vec<(usize, [f32; 2])>>,
    events: Vec<Happening>,
    warnings: Vec<String>,
    sights: Option<Sights>,
}

impl Recorder {
    pub fn new(game: &Game, detail: Detail) -> Result<Self> {
        let agents = game.actors.len();
        let sights = (detail == Detail::Replay).then(Sights::default);
        let sizes =
            game.stage.scenario.agents.iter().map(|agent| vec![(0, agent.size().to_array())]).collect();
        Ok(Self {
            sizes,
            traces: vec![Vec::new(); agents],
            events: Vec::new(),
            warnings: warnings(game)?,
            sights,
        })
    }

    /// Notes an edit that the order at this place in the scenario's list has just made.
    pub fn note_edit(&mut self, game: &Game, step: usize, order: usize, edit: Edit) {
        if let Some(sights) = &mut self.sights {
            sights.note_edit(&game.stage, step, order, edit);
        }
    }

    pub fn note_profile(&mut self, agent: usize, step: usize, profile: &ProfileOptions) {
        self.sizes[agent].push((step, [profile.width, profile.height]));
    }

    pub fn note_step(&mut self, game: &Game, step: usize, commands: &[Command], edited: bool) -> Result<()> {
        for ((trace, actor), command) in self.traces.iter_mut().zip(&game.actors).zip(commands) {
            trace.push(Row {
                position: actor.body.position.into(),
                wanted: command.velocity.into(),
                facing: command.facing.into(),
            });
        }
        while let Some(event) = game.stage.graph.poll_event() {
            if let EventKind::Overflow { lost, .. } = event.kind {
                bail!("{lost} events were lost in one step: use fewer agents");
            }
            self.events.push(Happening { step, agent: event.tag as usize, kind: event.kind });
        }
        self.sights.as_mut().map_or(Ok(()), |sights| sights.note_step(game, step, edited))
    }

    pub fn finish(self, game: &Game) -> Result<Recording> {
        let (scenario, terrain) = (game.stage.scenario, game.stage.scenario.first_terrain());
        let actors = game.actors.iter().zip(&scenario.agents);
        let agents =
            self.traces.into_iter().zip(self.sizes).zip(actors).map(|((trace, sizes), (actor, agent))| {
                let falls = falls(&trace, agent, game.abyss);
                let status = game.stage.graph.agent_status(actor.id)?;
                let middle = agent.at.truncate().with_y(agent.at.y + agent.profile.height / 2.0);
                Ok(AgentRecord {
                    starts_buried: scenario.space == Space::Side && terrain.buries(middle),
                    fell_out: actor.has_fallen_below(game.abyss),
                    falls,
                    sizes,
                    ..AgentRecord::new(agent.name.clone(), trace, status)
                })
            });
        let Self { events, warnings, sights, .. } = self;
        Ok(Recording {
            space: scenario.space,
            times: (0..=scenario.steps).map(|step| scenario.time(step)).collect(),
            link_names: scenario.links.iter().map(|link| link.name.clone()).collect(),
            agents: agents.collect::<Result<_>>()?,
            events,
            warnings,
            sights,
        })
    }
}

/// The runs of steps in which a walker's feet are under all the level, and which lead down to `abyss`.
fn falls(trace: &[Row], agent: &Agent, abyss: f32) -> Vec<Range<usize>> {
    let is_under = |row: &Row| row.position.y < abyss + ABYSS;
    let (mut start, mut falls) = (0, Vec::new());
    for run in trace.chunk_by(|a, b| is_under(a) == is_under(b)) {
        if !agent.profile.flies && run.iter().any(|row| row.position.y < abyss) {
            falls.push(start..start + run.len());
        }
        start += run.len();
    }
    falls
}

/// The walkers that start with no mesh near them. Of those with one profile, the first stands for all.
fn warnings(game: &Game) -> Result<Vec<String>> {
    let (stage, space) = (&game.stage, game.stage.scenario.space);
    let (mut warned, mut warnings) = (Vec::new(), Vec::new());
    for (agent, actor) in stage.scenario.agents.iter().zip(&game.actors) {
        let is_exempt = space == Space::Side || agent.profile.flies || warned.contains(&actor.profile);
        if is_exempt || stage.graph.standable_point(actor.profile, agent.at.into())?.is_some() {
            continue;
        }
        let cause = match stage.graph.nearest_point(actor.profile, agent.at.into(), f32::INFINITY)? {
            Some(nearest) => {
                format!("it starts off the mesh, whose nearest point is {}", space.place(nearest.position))
            }
            None => stage.no_mesh().into(),
        };
        warned.push(actor.profile);
        warnings.push(format!("agent {:?}: {cause}", agent.name));
    }
    Ok(warnings)
}
