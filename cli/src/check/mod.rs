//! Checks a level for one profile: what it cannot reach, where it gets trapped, and why.

mod causes;
mod floors;
mod remedies;

use std::fmt;

use anyhow::{Context, Result, ensure};
use glam::Vec2;
use surefoot::Profile;

use self::causes::Trip;
use self::floors::{Floor, Ways};
use crate::page::drawing::{Bake, Fixtures, Scenery};
use crate::scenario::Scenario;
use crate::shapes::{Line, Rect};
use crate::stage::Stage;
use crate::words::{counted, place};

/// What to check.
#[derive(Clone, Debug)]
pub struct Question {
    /// The body.
    pub profile: Profile,
    /// Where it starts.
    pub start: Vec2,
    /// Places that are as good as the start to get back to.
    pub exits: Vec<Vec2>,
    /// Floors wholly inside one of these boxes are not reported.
    pub ignored: Vec<Rect>,
}

/// What is wrong with a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// No way leads there from the start.
    Unreachable,
    /// A way leads in, and none out.
    Trap,
}

/// Floors that all lead to each other, and share a fault.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What is wrong.
    pub kind: Fault,
    /// Where the middle of the feet can stand.
    pub floors: Vec<Line>,
    /// The smallest change found that would open a way in or out, in words.
    pub cause: String,
}

/// The answer to a [`Question`].
pub struct Survey {
    /// Where the body stands at the start.
    pub start: Vec2,
    /// The floors that it can reach and come back from.
    pub sound: Vec<Line>,
    /// The floors that it can reach, but that lead only on to traps.
    pub doomed: Vec<Line>,
    /// Traps first, and then from left to right.
    pub findings: Vec<Finding>,
    pub(crate) picture: Picture,
}

pub(crate) struct Picture {
    pub scenery: Scenery,
    pub fixtures: Fixtures,
    pub bake: Bake,
}

/// Surveys the level as the scenario starts. Its orders are not played.
pub fn check(scenario: &Scenario, question: &Question) -> Result<Survey> {
    ensure!(!question.profile.flies, "a flyer needs no floors, so there is nothing to check");
    let mut stage = Stage::new(scenario)?;
    let ways = Ways::new(&stage.graph, &question.profile)?;
    let bottom = stage.terrain().bounds().map_or(f32::MAX, |bounds| bounds.min.y);
    let start = ways.landing(question.start, bottom).context("the start")?;
    let exits = question.exits.iter().map(|&exit| ways.landing(exit, bottom).context("an exit"));
    let homes: Vec<_> = std::iter::once(Ok(start)).chain(exits).collect::<Result<_>>()?;

    let (mut sound, mut cut_off, mut unreachable) = (Vec::new(), Vec::new(), Vec::new());
    for floor in floors::find(&ways, scenario)? {
        if !ways.lead(start, floor.probe)? {
            unreachable.push(floor);
        } else if ways.lead_to_any(floor.probe, &homes)? {
            sound.push(floor);
        } else {
            cut_off.push(floor);
        }
    }
    let (traps, doomed) = ways.dead_ends(ways.group(cut_off)?)?;
    let is_wanted = |floor: &Floor| !question.ignored.iter().any(|&rect| floor.lies_in(rect));
    unreachable.retain(is_wanted);
    let traps = traps.into_iter().filter(|trap| trap.iter().any(is_wanted)).map(|trap| (Fault::Trap, trap));
    let unreachable = ways.group(unreachable)?.into_iter().map(|group| (Fault::Unreachable, group));
    let faults: Vec<_> = traps.chain(unreachable).collect();

    let picture = Picture {
        scenery: Scenery::new(&stage.terrain()),
        fixtures: Fixtures::new(&stage),
        bake: Bake::new(&stage.graph, ways.profile)?,
    };
    let trips = faults.iter().map(|(kind, floors)| match kind {
        Fault::Trap => Trip { from: floors[0].probe, to: homes.clone() },
        Fault::Unreachable => Trip { from: start, to: vec![floors[0].probe] },
    });
    let causes = causes::explain(&mut stage, &question.profile, &trips.collect::<Vec<_>>())?;
    let findings = faults.into_iter().zip(causes);
    let findings =
        findings.map(|((kind, floors), cause)| Finding { kind, floors: parts(floors), cause }).collect();
    Ok(Survey { start, sound: parts(sound), doomed: parts(doomed.concat()), findings, picture })
}

fn parts(floors: Vec<Floor>) -> Vec<Line> {
    floors.into_iter().flat_map(|floor| floor.parts).collect()
}

fn metres<'a>(floors: impl IntoIterator<Item = &'a Line>) -> f32 {
    floors.into_iter().fold(0.0, |sum, floor| sum + floor.length())
}

impl Finding {
    /// Where it is, in words.
    pub fn place(&self) -> String {
        let bounds = Rect::around(self.floors.iter().flat_map(|floor| [floor.from, floor.to]));
        let between = bounds.map(|bounds| format!(" from {} to {}", place(bounds.min), place(bounds.max)));
        format!("{:.1} m of floor{}", metres(&self.floors), between.unwrap_or_default())
    }
}

impl Survey {
    /// How many findings have this fault.
    pub fn count(&self, kind: Fault) -> usize {
        self.findings.iter().filter(|finding| finding.kind == kind).count()
    }

    /// The totals, in a sentence or two.
    pub fn summary(&self) -> String {
        let floors = |kind| {
            self.findings.iter().filter(move |found| found.kind == kind).flat_map(|found| &found.floors)
        };
        let reached = metres(self.sound.iter().chain(&self.doomed).chain(floors(Fault::Trap)));
        format!(
            "From {} it reaches {reached:.1} m of {:.1} m of floor. Found {} and {}.",
            place(self.start),
            reached + metres(floors(Fault::Unreachable)),
            counted(self.count(Fault::Trap), "trap"),
            counted(self.count(Fault::Unreachable), "unreachable place"),
        )
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in &self.findings {
            let (kind, way) =
                if finding.kind == Fault::Trap { ("trap", "out") } else { ("unreachable", "in") };
            writeln!(f, "{kind}: {}\n    getting {way} {}", finding.place(), finding.cause)?;
        }
        writeln!(f, "{}", self.summary())
    }
}
