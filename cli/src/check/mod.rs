//! Checks a level for one profile: what it cannot reach, where it gets trapped, and why.

mod causes;
mod floors;
mod remedies;

use std::fmt;

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use surefoot::ProfileOptions;

use self::causes::Trip;
pub use self::floors::Patch;
use self::floors::{Floor, Ways};
use crate::page::picture::Picture;
use crate::scenario::Scenario;
use crate::space::Space;
use crate::stage::Stage;
use crate::volume::Volume;
use crate::words::{counted, word};

/// What to check.
#[derive(Clone, Debug)]
pub struct Question {
    /// The agent whose profile it is, if any, for the reader.
    pub agent: Option<String>,
    /// The body.
    pub profile: ProfileOptions,
    /// Where it starts.
    pub start: Vec3,
    /// Places that are as good as the start to get back to.
    pub exits: Vec<Vec3>,
    /// Floors wholly inside one of these boxes are not reported.
    pub ignored: Vec<Volume>,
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
    pub floors: Vec<Patch>,
    /// The smallest change found that would open a way in or out, in words.
    pub cause: String,
}

/// The answer to a [`Question`].
pub struct Survey {
    /// Where the body stands at the start.
    pub start: Vec3,
    /// Where it stands at each exit.
    pub exits: Vec<Vec3>,
    /// The floors that it can reach and come back from.
    pub sound: Vec<Patch>,
    /// The floors that it can reach, but that lead only on to traps.
    pub doomed: Vec<Patch>,
    /// Traps first, and then from left to right.
    pub findings: Vec<Finding>,
    pub(crate) picture: Picture,
    space: Space,
}

/// Surveys the level as the scenario starts. Its orders are not played.
pub fn check(scenario: &Scenario, question: &Question) -> Result<Survey> {
    let ProfileOptions { flies, avoids_solids, .. } = question.profile;
    ensure!(
        !flies || avoids_solids,
        "a flyer needs no floors, so there is nothing to check unless it has `avoids_solids`"
    );
    let mut stage = Stage::new(scenario)?;
    let ways = Ways::new(&stage, &question.profile)?;
    // A flyer is asked to reach the floors that a body of its size can rest on.
    let at_rest = ProfileOptions {
        flies: false,
        avoids_solids: false,
        avoids_one_ways: false,
        jump_height: 0.0,
        ..question.profile.clone()
    };
    let ground = flies.then(|| Ways::new(&stage, &at_rest)).transpose()?;
    let (space, floors) = (scenario.space, floors::find(ground.as_ref().unwrap_or(&ways), scenario)?);
    ensure!(space == Space::Side || !floors.is_empty(), stage.no_mesh());
    // From above, nothing is under anything else.
    let extent = stage.terrain().extent(space).filter(|_| !space.is_top_down());
    let bottom = extent.map_or(f32::MAX, |extent| extent.min.y);
    let start = ways.landing(question.start, bottom).context("the start")?;
    let exits = question.exits.iter().map(|&exit| ways.landing(exit, bottom).context("an exit"));
    let homes: Vec<_> = std::iter::once(Ok(start)).chain(exits).collect::<Result<_>>()?;

    let (mut sound, mut cut_off, mut unreachable) = (Vec::new(), Vec::new(), Vec::new());
    for floor in floors {
        if !ways.lead(start, floor.probe)? {
            unreachable.push(floor);
        } else if ways.lead_to_any(floor.probe, &homes)? {
            sound.push(floor);
        } else {
            cut_off.push(floor);
        }
    }
    let (traps, doomed) = ways.dead_ends(ways.group(cut_off)?)?;
    let is_wanted = |floor: &Floor| !question.ignored.iter().any(|&volume| floor.lies_in(volume));
    unreachable.retain(is_wanted);
    let traps = traps.into_iter().filter(|trap| trap.iter().any(is_wanted)).map(|trap| (Fault::Trap, trap));
    let unreachable = ways.group(unreachable)?.into_iter().map(|group| (Fault::Unreachable, group));
    let faults: Vec<_> = traps.chain(unreachable).collect();

    let mut picture = Picture::default();
    picture.note_terrain(&stage.terrain(), scenario.space, 0);
    picture.note_zones(&stage, 0);
    picture.add_bake(&stage.graph, ways.profile)?;
    let trips = faults.iter().map(|(kind, floors)| match kind {
        Fault::Trap => Trip { from: floors[0].probe, to: homes.clone() },
        Fault::Unreachable => Trip { from: start, to: vec![floors[0].probe] },
    });
    let causes = causes::explain(&mut stage, &question.profile, &trips.collect::<Vec<_>>())?;
    let findings = faults.into_iter().zip(causes);
    let findings =
        findings.map(|((kind, floors), cause)| Finding { kind, floors: parts(floors), cause }).collect();
    let exits = homes[1..].to_vec();
    Ok(Survey { start, exits, sound: parts(sound), doomed: parts(doomed.concat()), findings, picture, space })
}

fn parts(floors: Vec<Floor>) -> Vec<Patch> {
    floors.into_iter().flat_map(|floor| floor.parts).collect()
}

fn size<'a>(space: Space, floors: impl IntoIterator<Item = &'a Patch>) -> f32 {
    floors.into_iter().fold(0.0, |sum, floor| sum + floor.size(space))
}

fn unit(space: Space) -> &'static str {
    if space == Space::Side { "m" } else { "m²" }
}

impl Finding {
    /// What would mend it, in words.
    pub fn remedy(&self) -> String {
        format!("getting {} {}", if self.kind == Fault::Trap { "out" } else { "in" }, self.cause)
    }

    /// Where it is, in words.
    pub fn place(&self, space: Space) -> String {
        let bounds = Volume::around(self.floors.iter().flat_map(|floor| floor.0.iter().copied()));
        let between = bounds.map(|it| format!(" from {} to {}", space.place(it.min), space.place(it.max)));
        format!("{:.1} {} of floor{}", size(space, &self.floors), unit(space), between.unwrap_or_default())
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
        let (space, unit) = (self.space, unit(self.space));
        let reached = size(space, self.sound.iter().chain(&self.doomed).chain(floors(Fault::Trap)));
        format!(
            "From {} it reaches {reached:.1} {unit} of {:.1} {unit} of floor. Found {} and {}.",
            space.place(self.start),
            reached + size(space, floors(Fault::Unreachable)),
            counted(self.count(Fault::Trap), "trap"),
            counted(self.count(Fault::Unreachable), "unreachable place"),
        )
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in &self.findings {
            writeln!(f, "{}: {}\n    {}", word(finding.kind), finding.place(self.space), finding.remedy())?;
        }
        writeln!(f, "{}", self.summary())
    }
}
