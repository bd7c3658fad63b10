//! Plays a recording again. It is only for the `surefoot` program and this repository's tests, and may change in
//! any release.

pub use super::scene::{PlacedPlatform, PlacedZone};
use super::{ABOUT, About, Call, ENTRIES, Kind, SHAPES, START};
use crate::api::Graph;
use crate::api::envelope::RECORDING;
use crate::api::options::GraphOptions;
use crate::api::snapshot::{Ids, snapshot_checksum};
use crate::base::bytes::Reader;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::slots::slot_of;
use crate::base::stored::{Decoded, Decoder, Stored, require};
use crate::level::Pending;
use crate::sim::{Body, Command};

/// A recording that is being played.
pub struct Replay<'a> {
    graph: Graph,
    about: About,
    /// Those that are left.
    entries: &'a [u8],
    step: Step,
    frames: usize,
    difference: Option<Difference>,
}

/// A call to `step` or to `tick`. Its ids are those of the replay's graph.
#[derive(Default)]
pub struct Step {
    /// Its length, in seconds.
    pub dt: f32,
    /// As the game gave them.
    pub bodies: Vec<Body>,
    /// As the game got them. Each has its agent's id in the game, which no restore changes.
    pub recorded: Vec<Command>,
    commands: Vec<Command>,
}

/// What has just been played.
pub enum Played {
    /// A call to the method of this name.
    Call(&'static str),
    /// A [step or a tick](Replay::step).
    Step,
}

/// The first way in which a replay has not gone as its recording did.
#[derive(Clone, Debug)]
pub struct Difference {
    /// In which of the game's steps, from zero. The ticks of all agents make one.
    pub frame: usize,
    /// What differs.
    pub what: Differing,
}

/// What a [`Difference`] is in.
#[derive(Clone, Debug)]
pub enum Differing {
    /// The recorded command, and the one that was given now.
    Command(Box<[Command; 2]>),
    /// A call to this method was refused.
    Refusal(&'static str, Error),
    /// Every command was the same, but the state at the end is not.
    State,
}

impl<'a> Replay<'a> {
    /// Bakes the level, and restores the snapshot that the recording starts from.
    pub fn open(bytes: &'a [u8], threads: u32) -> Result<Self> {
        let [info, shapes, start, entries] = RECORDING.open_as(bytes, [ABOUT, SHAPES, START, ENTRIES])?;
        let mut about = About::blank();
        Decoder::new(info, None).whole(&mut about).map_err(|fault| RECORDING.refusal(fault))?;
        let graph = Graph::new(&GraphOptions { threads, ..about.options.clone() }).map_err(blame)?;
        if !shapes.is_empty() {
            commit(&graph, shapes)?;
        }
        graph.restore_with(start, Ids::Replayed).map_err(blame)?;
        while graph.poll_event().is_some() {}
        Ok(Self { graph, about, entries, step: Step::default(), frames: 0, difference: None })
    }

    /// The graph that it is played on. Its events are the caller's to poll.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The version of the library that made it.
    pub fn version(&self) -> String {
        self.about.version.escape_ascii().to_string()
    }

    /// The last that was played.
    pub fn step(&self) -> &Step {
        &self.step
    }

    /// The first difference so far.
    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// Whether the next entry is a step that moves time on. Of the ticks in one step of the game, only one does.
    pub fn is_at_new_frame(&self) -> bool {
        let Ok((Kind::Step, entry, _)) = split(self.entries) else { return false };
        let header: Decoded<(f32, (bool, bool))> = Decoder::new(entry, None).value();
        header.is_ok_and(|(_, (_, begins_frame))| begins_frame || self.frames == 0)
    }

    /// Plays all that is left, and gives the first difference.
    pub fn finish(mut self) -> Result<Option<Difference>> {
        while self.play()?.is_some() {}
        Ok(self.difference)
    }

    /// Plays one entry. None at the end.
    pub fn play(&mut self) -> Result<Option<Played>> {
        if self.entries.is_empty() {
            let mut end = Vec::new();
            self.graph.snapshot(&mut end)?;
            if snapshot_checksum(&end)? != self.about.checksum {
                self.differ(Differing::State);
            }
            return Ok(None);
        }
        self.frames += usize::from(self.is_at_new_frame());
        let (kind, entry, rest) = split(self.entries).map_err(|fault| RECORDING.refusal(fault))?;
        self.entries = rest;
        let rename = |noun: &str, bits| {
            self.graph.world.read().id_at(noun, slot_of(bits)).filter(|_| bits != 0).unwrap_or(0)
        };
        let mut input = Decoder::renaming(entry, &rename);
        let played = match kind {
            Kind::Call => Call::replay(&mut input, &self.graph),
            Kind::Step => self.step.play(input, &self.graph).map(|result| ("step", result)),
            Kind::Commit => Ok(("commit", Ok(commit(&self.graph, entry)?))),
            Kind::Restore => {
                Ok(("restore", Ok(self.graph.restore_with(entry, Ids::Replayed).map_err(blame)?)))
            }
        };
        let (method, result) = played.map_err(|fault| RECORDING.refusal(fault))?;
        if let Err(error) = result {
            self.differ(Differing::Refusal(method, error));
        } else if kind == Kind::Step {
            if let Some(commands) = self.step.first_difference() {
                self.differ(Differing::Command(commands.into()));
            }
            return Ok(Some(Played::Step));
        }
        Ok(Some(Played::Call(method)))
    }

    fn differ(&mut self, what: Differing) {
        self.difference.get_or_insert(Difference { frame: self.frames.saturating_sub(1), what });
    }
}

impl Step {
    fn play(&mut self, mut input: Decoder, graph: &Graph) -> Decoded<Result<()>> {
        let (dt, (is_tick, _)): (f32, (bool, bool)) = input.value()?;
        self.dt = dt;
        self.bodies.decode(&mut input)?;
        Decoder::new(input.bytes, None).whole(&mut self.recorded)?;
        let count = self.bodies.len();
        require(
            self.recorded.len() == count && (count == 1 || !is_tick),
            "a step's commands do not fit its bodies",
        )?;
        self.commands.resize(count, Command::default());
        Ok(match is_tick {
            true => graph.tick(&self.bodies[0], dt).map(|command| self.commands[0] = command),
            false => graph.step(&self.bodies, dt, &mut self.commands),
        })
    }

    fn first_difference(&self) -> Option<[Command; 2]> {
        let mut pairs = self
            .recorded
            .iter()
            .zip(&self.commands)
            .map(|(old, new)| [*old, Command { agent: old.agent, ..*new }]);
        pairs.find(|[old, new]| old != new)
    }
}

/// The kind and the bytes of the first entry, and the rest.
fn split(entries: &[u8]) -> Decoded<(Kind, &[u8], &[u8])> {
    let mut input = Decoder::new(entries, None);
    let (kind, length) = input.value()?;
    Ok((kind, input.take(length)?, input.bytes))
}

fn commit(graph: &Graph, changes: &[u8]) -> Result<()> {
    let changes = Pending::read(Reader(changes), graph.options.kind)
        .map_err(|_| RECORDING.corrupt("a shape is unsound"))?;
    graph.source.lock().apply(&changes).map_err(blame)?;
    graph.commit()
}

/// A recording holds only calls that worked, so a refusal of its level or its snapshots is a fault of its own.
fn blame(error: Error) -> Error {
    match error.kind() {
        ErrorKind::InvalidArgument | ErrorKind::InvalidState => RECORDING.corrupt(error),
        _ => error,
    }
}
