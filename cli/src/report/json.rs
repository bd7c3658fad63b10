//! A run as one JSON object.

use std::collections::BTreeMap;
use std::io::{self, Write};

use glam::Vec3;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::events;
use crate::play::{AgentRecord, Recording};
use crate::space::Space;
use crate::words::{rounded, word};

/// Enough for a step of the slowest walk, and few enough to hide the noise of binary fractions.
const DECIMALS: i32 = 6;

#[derive(Serialize)]
struct Run<'a, T> {
    agents: BTreeMap<&'a str, Agent<'a>>,
    events: Vec<Value>,
    #[serde(flatten)]
    more: T,
}

#[derive(Serialize)]
struct Agent<'a> {
    mode: String,
    state: Option<String>,
    moving: bool,
    obstructed: bool,
    closest_reachable: Option<Numbers>,
    searches: u64,
    fell_out: bool,
    trace: Trace<'a>,
}

/// Written as it is read, since it can be millions of rows.
struct Trace<'a>(&'a AgentRecord, &'a Recording);

impl Serialize for Trace<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Timed {
            time: f64,
            position: Numbers,
            wanted: Numbers,
        }
        serializer.collect_seq((self.0.first_step..).zip(&self.0.trace).map(|(step, row)| Timed {
            time: rounded(self.1.times[step], DECIMALS),
            position: Numbers(row.position, self.1.space),
            wanted: Numbers(row.wanted, self.1.space),
        }))
    }
}

/// A point or a direction, in as many numbers as its space has.
pub struct Numbers(pub Vec3, pub Space);

impl Serialize for Numbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_array().map(|number| rounded(number, DECIMALS) as f32)[..self.1.dimensions()]
            .serialize(serializer)
    }
}

fn agent<'a>(record: &'a AgentRecord, recording: &'a Recording) -> Agent<'a> {
    let status = &record.status;
    Agent {
        mode: word(status.mode),
        state: status.brain_state.map(word),
        moving: status.is_moving,
        obstructed: status.last_move_obstructed,
        closest_reachable: status.closest_reachable.map(|point| Numbers(point.into(), recording.space)),
        searches: status.searches,
        fell_out: record.fell_out,
        trace: Trace(record, recording),
    }
}

/// Writes the run as `docs/scenarios.md` describes it, and the fields of `more`.
pub fn write_json(out: &mut impl Write, recording: &Recording, more: impl Serialize) -> io::Result<()> {
    let events = recording.events.iter().filter_map(|event| {
        let mut fields = events::fields(event.kind, recording)?;
        fields["time"] = rounded(recording.times[event.step], DECIMALS).into();
        fields["agent"] = recording.agents[event.agent].name.as_str().into();
        Some(fields)
    });
    let run = Run {
        agents: recording
            .agents
            .iter()
            .map(|record| (record.name.as_str(), agent(record, recording)))
            .collect(),
        events: events.collect(),
        more,
    };
    serde_json::to_writer(&mut *out, &run)?;
    writeln!(out)
}
