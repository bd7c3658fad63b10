//! The checks that `expected.toml` can ask for, in a table `[case.agent]`. Units are metres and seconds.

use std::fmt::Debug;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::trace::{Part, Point, Run};

/// The checks of one agent.
#[derive(Deserialize)]
pub struct Expected(pub toml::Table);

/// A box, from its least corner to its greatest.
#[derive(Debug, Deserialize)]
struct Bounds(Point, Point);

impl Bounds {
    fn holds(&self, point: &Point) -> bool {
        assert!(self.0.len() == point.len() && self.1.len() == point.len(), "{self:?} is for another space");
        point.iter().enumerate().all(|(axis, value)| (self.0[axis]..=self.1[axis]).contains(value))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Check {
    /// How all its moves ended, such as `arrived` or `obstructed:blocked`.
    Outcomes(Vec<String>),
    /// The same for its first moves.
    OutcomesBegin(Vec<String>),
    /// The time by which its first move has ended.
    FirstOutcomeBy(f64),
    /// The first waypoints that it was done with, such as `0:arrived`.
    WaypointsBegin(Vec<String>),
    /// It was done with this many waypoints by this time.
    NthWaypointBy(usize, f64),
    MaxWaypoints(f64),
    /// The kinds of all the links that it began.
    Links(Vec<String>),
    /// All the states of its brain.
    States(Vec<String>),
    /// Its mode at the end.
    Mode(String),
    /// Its obstructed flag at the end.
    Obstructed(bool),
    /// Where its closest reachable point is at the end.
    ClosestIn(Bounds),
    MaxSearches(f64),
    EndsIn(Bounds),
    StaysIn(Bounds),
    NeverIn(Vec<Bounds>),
    /// It passes through these, in this order.
    Visits(Vec<Bounds>),
    /// The longest that it was told to move and hardly did.
    MaxPush(f64),
    /// It stood still, and was told to, for this long without a break.
    MinRest(f64),
    MinTravel(f64),
    MaxTravel(f64),
    /// How often it reversed along x.
    MaxTurns(f64),
    /// Its least distance from any other agent, over the whole run.
    MinSeparation(f64),
    /// The same at the end.
    EndsApart(f64),
    /// Its distance from this agent at the end, from a least to a most.
    EndsFrom(String, f64, f64),
    /// Its least distance from this agent.
    KeepsFrom(String, f64),
    /// How many events of this kind it had.
    MinEvents(String, f64),
    MaxEvents(String, f64),
}

/// None if a check holds, or else what was seen.
type Failure = Option<String>;

fn check<T: Debug>(seen: T, holds: impl FnOnce(&T) -> bool) -> Failure {
    (!holds(&seen)).then(|| format!("{seen:?}"))
}

fn equal<T: Debug + PartialEq>(seen: T, wanted: T) -> Failure {
    check(seen, |seen| *seen == wanted)
}

fn at_most(seen: f64, limit: f64) -> Failure {
    check(seen, |&seen| seen <= limit)
}

fn at_least(seen: f64, limit: f64) -> Failure {
    check(seen, |&seen| seen >= limit)
}

impl Expected {
    /// Each check that the agent with this name fails, in words.
    pub fn faults(&self, run: &Run, name: &str) -> Result<Vec<String>> {
        let part = run.part(name)?;
        let mut faults = Vec::new();
        for (key, value) in &self.0 {
            let entry = toml::Value::Table([(key.clone(), value.clone())].into_iter().collect());
            let check: Check = entry.try_into().with_context(|| format!("{key} = {value}"))?;
            faults.extend(check.failure(&part)?.map(|seen| format!("{key} = {value}, but saw {seen}")));
        }
        Ok(faults)
    }
}

impl Check {
    fn failure(self, part: &Part) -> Result<Failure> {
        let agent = part.agent;
        let count = |kind: &str| part.events(kind).count() as f64;
        let time_of = |kind, nth: usize| part.events(kind).nth(nth - 1).map_or(f64::INFINITY, |it| it.time);
        let outcomes = || part.summaries("move_ended", &["outcome", "reason"]);
        let least = |gaps: Vec<f64>| gaps.into_iter().reduce(f64::min).context("there is no other agent");
        Ok(match self {
            Self::Outcomes(all) => equal(outcomes(), all),
            Self::OutcomesBegin(first) => check(outcomes(), |seen| seen.starts_with(&first)),
            Self::FirstOutcomeBy(time) => at_most(time_of("move_ended", 1), time),
            Self::WaypointsBegin(first) => {
                check(part.summaries("waypoint_settled", &["index", "outcome"]), |seen| {
                    seen.starts_with(&first)
                })
            }
            Self::NthWaypointBy(nth, time) => at_most(time_of("waypoint_settled", nth), time),
            Self::MaxWaypoints(most) => at_most(count("waypoint_settled"), most),
            Self::Links(all) => equal(part.summaries("link_started", &["link"]), all),
            Self::States(all) => equal(part.summaries("state_changed", &["state"]), all),
            Self::Mode(mode) => equal(&agent.mode, &mode),
            Self::Obstructed(flag) => equal(agent.obstructed, flag),
            Self::ClosestIn(bounds) => {
                check(agent.closest_reachable.as_ref(), |seen| seen.is_some_and(|it| bounds.holds(it)))
            }
            Self::MaxSearches(most) => at_most(agent.searches, most),
            Self::EndsIn(bounds) => {
                check(agent.path().last(), |seen| seen.is_some_and(|it| bounds.holds(it)))
            }
            Self::StaysIn(bounds) => equal(agent.path().find(|point| !bounds.holds(point)), None),
            Self::NeverIn(boxes) => {
                equal(agent.path().find(|point| boxes.iter().any(|it| it.holds(point))), None)
            }
            Self::Visits(boxes) => {
                let mut rest = agent.path();
                let missed = boxes.iter().find(|bounds| !rest.any(|point| bounds.holds(point)));
                missed.map(|bounds| format!("no visit to {bounds:?}"))
            }
            Self::MaxPush(most) => {
                at_most(agent.longest(|wanted, real| wanted > 0.1 && real < 0.1 * wanted), most)
            }
            Self::MinRest(time) => at_least(agent.longest(|wanted, real| wanted < 0.01 && real < 0.05), time),
            Self::MinTravel(length) => at_least(agent.travel(), length),
            Self::MaxTravel(length) => at_most(agent.travel(), length),
            Self::MaxTurns(most) => at_most(agent.turns() as f64, most),
            Self::MinSeparation(gap) => {
                at_least(least(part.others().flat_map(|it| agent.gaps(it)).collect())?, gap)
            }
            Self::EndsApart(gap) => {
                at_least(least(part.others().filter_map(|it| agent.gaps(it).last()).collect())?, gap)
            }
            Self::EndsFrom(other, near, far) => {
                let gap = agent.gaps(part.run.part(&other)?.agent).last();
                check(gap, |gap| gap.is_some_and(|gap| (near..=far).contains(&gap)))
            }
            Self::KeepsFrom(other, gap) => {
                at_least(least(agent.gaps(part.run.part(&other)?.agent).collect())?, gap)
            }
            Self::MinEvents(kind, fewest) => at_least(count(&kind), fewest),
            Self::MaxEvents(kind, most) => at_most(count(&kind), most),
        })
    }
}
