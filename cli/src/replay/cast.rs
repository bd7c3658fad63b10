//! The agents of a recording, which may come, go and be left out of steps.

use std::collections::HashMap;
use std::iter::repeat_n;

use anyhow::{Result, ensure};
use glam::Vec3;
use serde::Serialize;
use serde_json::{Value, json};
use surefoot::replay::Replay;
use surefoot::{Action, AgentId, AgentStatus, Body, Command, EventKind, Graph, ProfileId};

use crate::lens::Lens;
use crate::page::dot::{Dot, changes};
use crate::play::{AgentRecord, Happening, Recording, Row, Sights, Track};
use crate::words::{rounded, word};

/// The most rows of all agents' traces together. Each agent has one for every step of a page.
const MOST_ROWS: usize = 20_000_000;

pub(super) struct Cast {
    lens: Lens,
    records: Vec<AgentRecord>,
    pub members: Vec<Member>,
    /// Places in those lists, by the ids that the game had and by the replay's.
    by_recorded_id: HashMap<AgentId, usize>,
    by_id: HashMap<AgentId, usize>,
    events: Vec<Happening>,
    /// The events of agents that have yet to be stepped.
    early_events: HashMap<AgentId, Vec<EventKind>>,
    rows: usize,
}

/// What the page shows of an agent, besides its record.
#[derive(Default)]
pub(super) struct Member {
    /// In the replay's graph.
    pub id: AgentId,
    /// The runs of steps in which it had a body.
    present: Vec<[usize; 2]>,
    /// One for each row of its trace.
    velocities: Vec<Vec3>,
    exchange: Track<Exchange>,
    learnt: Track<[f64; 3]>,
}

/// The rest of a body and of its command.
#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Exchange {
    flags: Vec<&'static str>,
    ground_velocity: Dot,
    driving: bool,
    stop: bool,
    action: String,
    /// A jump's velocity, or where a teleport or a custom link leads.
    argument: Option<Dot>,
}

impl Cast {
    pub fn new(lens: Lens) -> Self {
        let (records, members, by_recorded_id, by_id, events, early_events, rows) = Default::default();
        Self { lens, records, members, by_recorded_id, by_id, events, early_events, rows }
    }

    pub fn place_of(&self, recorded_id: AgentId) -> Option<usize> {
        self.by_recorded_id.get(&recorded_id).copied()
    }

    /// Takes in the step or the tick that has just been played.
    pub fn note_step(&mut self, replay: &Replay, step: usize, mut sights: Option<&mut Sights>) -> Result<()> {
        let graph = replay.graph();
        for (body, command) in replay.step().bodies.iter().zip(&replay.step().recorded) {
            let status = self.lens.status(graph, body.agent)?;
            let agent = *self.by_recorded_id.entry(command.agent).or_insert(self.records.len());
            if agent == self.records.len() {
                self.enter(graph.tag(body.agent)?, status, step);
            }
            if std::mem::replace(&mut self.members[agent].id, body.agent) != body.agent {
                self.by_id.insert(body.agent, agent);
                let early = self.early_events.remove(&body.agent).into_iter().flatten();
                self.events.extend(early.map(|kind| Happening { step, agent, kind }));
            }
            self.add_row(agent, step, body, command)?;
            self.records[agent].status = status;
            if let Some(sights) = &mut sights {
                self.members[agent].note(self.lens, step, body, command, &status);
                sights.note_agent(graph, body.agent, agent, step)?;
            }
        }
        self.take_events(graph, step);
        Ok(())
    }

    fn enter(&mut self, tag: u64, status: AgentStatus, step: usize) {
        let number = self.records.len() + 1;
        let name = if tag == 0 { format!("agent {number}") } else { format!("agent {number} (tag {tag})") };
        self.records.push(AgentRecord { first_step: step, ..AgentRecord::new(name, Vec::new(), status) });
        self.members.push(Member::default());
    }

    /// In the steps that it was left out of, it stays as it was.
    fn add_row(&mut self, agent: usize, step: usize, body: &Body, command: &Command) -> Result<()> {
        let (record, member, lens) = (&mut self.records[agent], &mut self.members[agent], self.lens);
        let (position, wanted) = (lens.point(body.position), lens.point(command.velocity));
        let (row, before) =
            (Row { position, wanted, facing: lens.direction(command.facing) }, step - record.first_step);
        self.rows += (before + 1).saturating_sub(record.trace.len());
        ensure!(
            self.rows <= MOST_ROWS,
            "its agents have over {MOST_ROWS} steps between them: record less time"
        );
        let last = record.trace.last().map_or(row, |&last| Row { wanted: Vec3::ZERO, ..last });
        record.trace.resize(before, last);
        record.trace.push(row);
        member.velocities.resize(before, Vec3::ZERO);
        member.velocities.push(lens.point(body.velocity));
        match member.present.last_mut() {
            Some([_, end]) if *end >= step => *end = step + 1,
            _ => member.present.push([step, step + 1]),
        }
        Ok(())
    }

    fn take_events(&mut self, graph: &Graph, step: usize) {
        while let Some(event) = graph.poll_event() {
            let kind = match event.kind {
                EventKind::FacingChanged(way) => EventKind::FacingChanged(self.lens.direction(way).into()),
                kind => kind,
            };
            match self.by_id.get(&event.agent) {
                Some(&agent) => self.events.push(Happening { step, agent, kind }),
                None => self.early_events.entry(event.agent).or_default().push(kind),
            }
        }
    }

    /// The profile of each member that is in the graph now, by its place.
    pub fn profiles(&self, graph: &Graph) -> Vec<(usize, ProfileId)> {
        graph.agents().into_iter().filter_map(|it| Some((*self.by_id.get(&it.agent)?, it.profile))).collect()
    }

    /// Notes the size of each member that is new, or has changed its profile.
    pub fn measure(&mut self, graph: &Graph) -> Result<()> {
        for (agent, profile) in self.profiles(graph) {
            let (options, record) = (graph.profile_options(profile)?, &mut self.records[agent]);
            let size = [options.width, options.height].map(|it| self.lens.metres(it));
            match record.sizes.last() {
                None => record.sizes.push((0, size)),
                Some(&(_, last)) if last == size => {}
                Some(_) => record.sizes.push((record.first_step + record.trace.len() - 1, size)),
            }
        }
        Ok(())
    }

    pub fn page_data(&self, steps: usize) -> Result<Value> {
        let (agents, space) = (self.members.len(), self.lens.space);
        ensure!(
            agents * steps <= MOST_ROWS,
            "a page for {agents} agents and {steps} steps would be too large: record less time, or use --json"
        );
        let agents = self.members.iter().zip(&self.records).enumerate().map(|(index, (member, record))| {
            let velocities = repeat_n(Vec3::ZERO, record.first_step).chain(member.velocities.iter().copied());
            let recorded = json!({
                "present": member.present,
                "velocities": changes(space, velocities),
                "exchange": member.exchange,
                "learnt": member.learnt,
            });
            json!({ "leader": index, "waypoints": [], "ranges": null, "recorded": recorded })
        });
        Ok(agents.collect())
    }

    pub fn finish(self, times: Vec<f64>, sights: Option<Sights>) -> Recording {
        let Self { lens, records: agents, events, .. } = self;
        Recording {
            space: lens.space,
            times,
            agents,
            events,
            link_names: Vec::new(),
            warnings: Vec::new(),
            sights,
        }
    }
}

impl Member {
    fn note(&mut self, lens: Lens, step: usize, body: &Body, command: &Command, status: &AgentStatus) {
        let dot = |point| Dot::new(lens.space, lens.point(point));
        let flags = [
            (body.grounded, "grounded"),
            (!body.grounded, "not grounded"),
            (body.held, "held"),
            (body.wall_ahead, "wall ahead"),
            (body.ledge_ahead, "ledge ahead"),
        ];
        let argument = match command.action {
            Action::Jump(point) | Action::Teleport(point) | Action::Custom(point) => Some(dot(point)),
            _ => None,
        };
        let exchange = Exchange {
            flags: flags.into_iter().filter_map(|(is_set, name)| is_set.then_some(name)).collect(),
            ground_velocity: dot(body.ground_velocity),
            driving: command.driving,
            stop: command.stop,
            action: word(command.action).split('(').next().unwrap_or_default().replace('_', " "),
            argument,
        };
        self.exchange.note(step, exchange);
        self.learnt
            .note(step, [rounded(status.delay, 3), rounded(status.gravity, 2), rounded(status.drag, 2)]);
    }
}
