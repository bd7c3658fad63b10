//! What happened in a run.

use anyhow::{Result, bail};
use glam::Vec2;
use surefoot::{AgentStatus, Command, EventKind};

use super::{Detail, Game, Sights};
use crate::shapes::flat;

/// A played scenario.
pub struct Recording {
    /// One for each of the scenario's agents.
    pub agents: Vec<AgentRecord>,
    /// In the order raised.
    pub events: Vec<Happening>,
    pub(crate) sights: Option<Sights>,
}

/// One agent's part of a [`Recording`].
pub struct AgentRecord {
    /// A row a step.
    pub trace: Vec<Row>,
    /// Its status after the last step.
    pub status: AgentStatus,
    /// Whether it ended far below the level.
    pub fell_out: bool,
}

/// An agent in one step.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The middle of its feet as the step begins.
    pub position: Vec2,
    /// The velocity that the library asked for.
    pub wanted: Vec2,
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
    pub(crate) fn note(&mut self, step: usize, value: T) {
        if self.0.last().is_none_or(|(_, last)| *last != value) {
            self.0.push((step, value));
        }
    }
}

/// Makes a [`Recording`], a step at a time.
pub(super) struct Recorder {
    traces: Vec<Vec<Row>>,
    events: Vec<Happening>,
    sights: Option<Sights>,
}

impl Recorder {
    pub fn new(agents: usize, detail: Detail) -> Self {
        let sights = (detail == Detail::Replay).then(|| Sights::new(agents));
        Self { traces: vec![Vec::new(); agents], events: Vec::new(), sights }
    }

    pub fn note_step(&mut self, game: &Game, step: usize, commands: &[Command], edited: bool) -> Result<()> {
        for ((trace, actor), command) in self.traces.iter_mut().zip(&game.actors).zip(commands) {
            trace.push(Row { position: flat(actor.body.position), wanted: flat(command.velocity) });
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
        let agents = self.traces.into_iter().zip(&game.actors).map(|(trace, actor)| {
            let status = game.stage.graph.agent_status(actor.id)?;
            Ok(AgentRecord { trace, status, fell_out: actor.has_fallen_below(game.abyss) })
        });
        Ok(Recording { agents: agents.collect::<Result<_>>()?, events: self.events, sights: self.sights })
    }
}
