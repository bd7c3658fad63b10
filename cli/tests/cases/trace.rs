//! The JSON of `surefoot run`, and what can be measured in it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;

/// Two numbers or three.
pub type Point = Vec<f64>;

#[derive(Deserialize)]
pub struct Run {
    pub agents: BTreeMap<String, Agent>,
    events: Vec<Event>,
}

#[derive(Deserialize)]
pub struct Agent {
    pub mode: String,
    pub obstructed: bool,
    pub closest_reachable: Option<Point>,
    pub searches: f64,
    pub trace: Vec<Row>,
}

#[derive(Deserialize)]
pub struct Row {
    time: f64,
    position: Point,
    wanted: Point,
}

#[derive(Deserialize)]
pub struct Event {
    pub time: f64,
    agent: String,
    kind: String,
    #[serde(flatten)]
    fields: BTreeMap<String, Value>,
}

/// One agent's part of a run.
pub struct Part<'a> {
    pub run: &'a Run,
    pub agent: &'a Agent,
    name: &'a str,
}

impl Run {
    pub fn part<'a>(&'a self, name: &'a str) -> Result<Part<'a>> {
        let agent = self.agents.get(name).with_context(|| format!("there is no agent {name}"))?;
        Ok(Part { run: self, agent, name })
    }
}

impl Part<'_> {
    pub fn events(&self, kind: &str) -> impl Iterator<Item = &Event> {
        self.run.events.iter().filter(move |event| event.agent == self.name && event.kind == kind)
    }

    /// For each event of this kind, those of these fields that it has, with colons between.
    pub fn summaries(&self, kind: &str, fields: &[&str]) -> Vec<String> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let summary = |event: &Event| {
            fields.iter().filter_map(|&field| event.fields.get(field)).map(text).collect::<Vec<_>>().join(":")
        };
        self.events(kind).map(summary).collect()
    }

    pub fn others(&self) -> impl Iterator<Item = &Agent> {
        self.run.agents.iter().filter(|(name, _)| *name != self.name).map(|(_, agent)| agent)
    }
}

fn distance(a: &Point, b: &Point) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

/// Limits are written as round numbers, which a sum of binary fractions would just miss.
fn to_thousandths(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

impl Agent {
    pub fn path(&self) -> impl Iterator<Item = &Point> {
        self.trace.iter().map(|row| &row.position)
    }

    pub fn travel(&self) -> f64 {
        to_thousandths(self.path().zip(self.path().skip(1)).map(|(a, b)| distance(a, b)).sum())
    }

    pub fn turns(&self) -> usize {
        let speeds: Vec<_> =
            self.trace.iter().map(|row| row.wanted[0]).filter(|it| it.abs() > 0.01).collect();
        speeds.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count()
    }

    /// Its distance from another agent in each step.
    pub fn gaps(&self, other: &Self) -> impl Iterator<Item = f64> {
        self.path().zip(other.path()).map(|(a, b)| to_thousandths(distance(a, b)))
    }

    /// The longest time for which `holds` accepts its wanted speed over the ground and its real speed.
    pub fn longest(&self, holds: impl Fn(f64, f64) -> bool) -> f64 {
        let (mut stretch, mut longest) = (0.0, 0.0_f64);
        for [row, next] in self.trace.array_windows() {
            let dt = next.time - row.time;
            let wanted = row.wanted[0].hypot(row.wanted.get(2).copied().unwrap_or(0.0));
            stretch =
                if holds(wanted, distance(&row.position, &next.position) / dt) { stretch + dt } else { 0.0 };
            longest = longest.max(stretch);
        }
        to_thousandths(longest)
    }
}
