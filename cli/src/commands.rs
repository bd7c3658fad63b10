//! The command line.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser, Subcommand, ValueEnum};
use glam::Vec3;

use crate::bake::Bake;
use crate::check::{Fault, Question, check};
use crate::files::OutputFile;
use crate::plan::Plan;
use crate::play::{Detail, play};
use crate::replay::ReplayCommand;
use crate::scenario::Scenario;
use crate::space::Space;
use crate::volume::Volume;
use crate::words::listed;
use crate::{page, report};

/// Plays, replays and checks Surefoot scenarios, and solves planning problems.
#[derive(Parser)]
#[command(name = "surefoot", version)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a scenario, and tell how each move ended
    Run(Run),
    /// Play a game's recording, and check that it goes as it did
    Replay(ReplayCommand),
    /// List the floors that an agent cannot reach, and the traps that it cannot leave
    Check(Check),
    /// Save a scenario's level, baked for its agents, for a game or a scenario to load
    Bake(Bake),
    /// Print a side view's level as lines of text, for other programs
    Geometry(Geometry),
    /// Find the cheapest plan for a puzzle, or for an enemy's errand
    Plan(Plan),
}

/// What a command found, if it ran to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Nothing to fail a build for.
    Passed,
    /// A check has findings, or a replay differs from its recording.
    Failed,
}

impl Arguments {
    /// Carries out the command, and prints to `out`.
    pub fn execute(&self, out: &mut impl Write) -> Result<Verdict> {
        match &self.command {
            Command::Run(run) => run.execute(out)?,
            Command::Replay(replay) => return replay.execute(out),
            Command::Check(check) => return check.execute(out),
            Command::Bake(bake) => bake.execute(out)?,
            Command::Plan(plan) => plan.execute(out)?,
            Command::Geometry(Geometry { scenario, united }) => {
                let scenario = load(scenario)?;
                let (space, instead) = (scenario.space, "`surefoot run --html` draws its mesh");
                ensure!(space == Space::Side, "`geometry` is for side view, and this is {space}: {instead}");
                report::write_geometry(out, &scenario, *united)?;
            }
        }
        Ok(Verdict::Passed)
    }
}

#[derive(Args)]
struct Geometry {
    /// The scenario file
    scenario: PathBuf,
    /// Print the outlines of the united solids, instead of boxes and polygons
    #[arg(long)]
    united: bool,
}

#[derive(Args)]
struct Run {
    /// The scenario file
    scenario: PathBuf,
    /// Print traces and events as JSON, instead of an account
    #[arg(long)]
    json: bool,
    /// Also write a replay, to open in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Run {
    fn execute(&self, out: &mut impl Write) -> Result<()> {
        let scenario = load(&self.scenario)?;
        let html = page_file(self.html.as_deref(), "the replay (--html)", &scenario)?;
        let detail = if html.is_some() { Detail::Replay } else { Detail::Traces };
        let recording = play(&scenario, detail).with_context(|| self.scenario.display().to_string())?;
        warn(&recording.warnings);
        if let Some(html) = html {
            let page = page::replay(&title(&self.scenario), &scenario, &recording)?;
            html.write(|file| Ok(file.write_all(page.as_bytes())?))?;
        }
        Ok(if self.json {
            report::write_json(out, &recording, ())
        } else {
            report::write_account(out, &recording)
        }?)
    }
}

#[derive(Args)]
#[command(after_help = "The exit status is 0 with no findings, 1 with findings, and 2 after an error.")]
struct Check {
    /// The scenario file that has the level
    scenario: PathBuf,
    /// The agent whose profile and start to use [default: the first]
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Start here instead
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true)]
    from: Option<String>,
    /// Change the profile, with an agent's key: jump_height=2.4
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// A place that is as good as the start to get back to
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true)]
    exit: Vec<String>,
    /// Do not report floors inside the box with these corners
    #[arg(long, value_name = "X,Y[,Z],X,Y[,Z]", allow_hyphen_values = true)]
    ignore: Vec<String>,
    /// The findings that make the exit status 1
    #[arg(long, value_name = "WHAT", default_value = "any")]
    fail_on: FailOn,
    /// Also draw the findings, to open in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FailOn {
    Any,
    Traps,
    Unreachable,
    Nothing,
}

impl Check {
    fn execute(&self, out: &mut impl Write) -> Result<Verdict> {
        let scenario = load(&self.scenario)?;
        let html = page_file(self.html.as_deref(), "the check's page (--html)", &scenario)?;
        let question = self.question(&scenario)?;
        let survey = check(&scenario, &question)?;
        if let Some(html) = html {
            let page = page::survey(&title(&self.scenario), &scenario, &question, &survey);
            html.write(|file| Ok(file.write_all(page.as_bytes())?))?;
        }
        write!(out, "{survey}")?;
        let faults = match self.fail_on {
            FailOn::Any => survey.findings.len(),
            FailOn::Traps => survey.count(Fault::Trap),
            FailOn::Unreachable => survey.count(Fault::Unreachable),
            FailOn::Nothing => 0,
        };
        Ok(if faults == 0 { Verdict::Passed } else { Verdict::Failed })
    }

    fn question(&self, scenario: &Scenario) -> Result<Question> {
        let agent = match &self.agent {
            None => scenario.agents.first(),
            Some(name) => {
                Some(scenario.agents.iter().find(|agent| agent.name == *name).with_context(|| {
                    let names = listed(scenario.agents.iter().map(|agent| &agent.name));
                    format!("the scenario has no agent {name:?}; it has {names}")
                })?)
            }
        };
        let mut profile = agent.map_or_else(|| scenario.default_profile(), |agent| agent.profile.clone());
        for setting in &self.set {
            scenario.adjust(&mut profile, setting).with_context(|| format!("--set {setting}"))?;
        }
        let point = |flag, text: &String| points(scenario.space, flag, text).map(|[point]| point);
        let volume = |text: &String| {
            let [a, b] = points(scenario.space, "--ignore", text)?;
            Ok(Volume { min: a.min(b), max: a.max(b), ..Volume::default() })
        };
        let start = self.from.as_ref().map(|text| point("--from", text)).transpose()?;
        let start = start.or(agent.map(|agent| agent.at));
        Ok(Question {
            agent: agent.map(|agent| agent.name.clone()),
            profile,
            start: start.context("the scenario has no agent to start from: give --from")?,
            exits: self.exit.iter().map(|text| point("--exit", text)).collect::<Result<_>>()?,
            ignored: self.ignore.iter().map(volume).collect::<Result<_>>()?,
        })
    }
}

fn points<const N: usize>(space: Space, flag: &str, text: &str) -> Result<[Vec3; N]> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f32| number.is_finite());
    let read = || {
        let numbers: Vec<_> = text.split(',').map(number).collect::<Option<_>>()?;
        let points: Option<Vec<_>> = numbers.chunks(space.dimensions()).map(|it| space.point(it)).collect();
        points?.try_into().ok()
    };
    read().with_context(|| {
        format!("{flag} {text}: give {} numbers, with commas between", N * space.dimensions())
    })
}

/// The file's name without its folders, which a page that is passed round should not give away.
pub(crate) fn title(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn page_file(path: Option<&Path>, role: &str, scenario: &Scenario) -> Result<Option<OutputFile>> {
    path.map(|path| OutputFile::new(path, role, &scenario.inputs)).transpose()
}

/// Reads a scenario, and prints any doubts about its files.
pub(crate) fn load(file: &Path) -> Result<Scenario> {
    Scenario::load(file).inspect(|scenario| warn(&scenario.inputs.warnings))
}

fn warn(warnings: &[String]) {
    for warning in warnings {
        eprintln!("warning: {warning}");
    }
}
