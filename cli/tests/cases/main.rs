//! Plays each scenario in the folders here with the program, and checks it against its folder's
//! `expected.toml`. Each case is a test, named `folder::case`, and a new folder needs no code.

mod expected;
mod trace;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use libtest_mimic::{Arguments, Trial};
use serde::Deserialize;

use self::expected::Expected;
use self::trace::Run;

/// What is expected of each agent of a case, by its name.
type Case = BTreeMap<String, Expected>;

/// The keys of a scenario that say how long its traces must be.
#[derive(Deserialize)]
struct Timing {
    seconds: f64,
    dt: Option<f64>,
}

fn main() -> Result<ExitCode> {
    let mut trials = vec![Trial::test("each_check_can_fail", || Ok(each_check_can_fail()?))];
    for folder in entries(&cases())?.iter().filter(|path| path.is_dir()) {
        trials.extend(trials_in(folder).with_context(|| folder.display().to_string())?);
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

fn trials_in(folder: &Path) -> Result<Vec<Trial>> {
    let listing = folder.join("expected.toml");
    let mut listed: BTreeMap<String, Case> = toml::from_str(&fs::read_to_string(&listing)?)?;
    let mut trials = Vec::new();
    for scenario in entries(folder)? {
        if scenario == listing || scenario.extension() != Some("toml".as_ref()) {
            continue;
        }
        let name = stem(&scenario);
        let case = listed.remove(&name).with_context(|| format!("expected.toml says nothing of {name}"))?;
        let needs_shared_levels = fs::read_to_string(&scenario)?.contains("../shared/");
        let test = move || judge(&scenario, &case).map_err(|error| format!("{error:#}").into());
        let trial = Trial::test(format!("{}::{name}", stem(folder)), test);
        trials.push(trial.with_ignored_flag(needs_shared_levels));
    }
    ensure!(listed.is_empty(), "these have no scenario: {:?}", listed.keys());
    Ok(trials)
}

fn play(scenario: &Path) -> Result<Run> {
    let output =
        Command::new(env!("CARGO_BIN_EXE_surefoot")).args(["run", "--json"]).arg(scenario).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let run: Run = serde_json::from_slice(&output.stdout)?;
    // Most checks would pass on a trace that is cut short.
    let Timing { seconds, dt } = toml::from_str(&fs::read_to_string(scenario)?)?;
    let steps = (seconds / dt.unwrap_or(0.02)).round() as usize;
    ensure!(run.agents.values().all(|agent| agent.trace.len() == steps), "a trace lacks its {steps} rows");
    Ok(run)
}

fn judge(scenario: &Path, case: &Case) -> Result<()> {
    let run = play(scenario)?;
    let mut faults = Vec::new();
    for (name, expected) in case {
        ensure!(!expected.0.is_empty(), "nothing is expected of {name}");
        faults.extend(expected.faults(&run, name)?.into_iter().map(|fault| format!("{name}: {fault}")));
    }
    ensure!(
        faults.is_empty(),
        "{}\nTo watch: surefoot run {} --html replay.html",
        faults.join("\n"),
        scenario.display()
    );
    Ok(())
}

fn each_check_can_fail() -> Result<()> {
    let run = play(&cases().join("obstruction/jump-by-ability.toml"))?;
    let wrong: Expected = toml::from_str(
        r#"
        outcomes = []
        outcomes_begin = ["cancelled"]
        first_outcome_by = 0.1
        waypoints_begin = ["0:arrived"]
        nth_waypoint_by = [1, 100]
        max_waypoints = -1
        links = ["jump"]
        states = ["idle"]
        mode = "patrol"
        obstructed = true
        closest_in = [[-99, -99], [99, 99]]
        max_searches = 0
        ends_in = [[0, 0], [1, 1]]
        stays_in = [[-99, -1], [99, 1]]
        never_in = [[[12, 2], [14, 4]]]
        visits = [[[12, 2], [14, 4]], [[0, -1], [5, 1]]]
        max_push = -1
        min_rest = 100
        min_travel = 100
        max_travel = 1
        max_turns = -1
        min_separation = 50
        ends_apart = 50
        ends_from = ["weak", 0, 1]
        keeps_from = ["weak", 50]
        min_events = ["landed", 9]
        max_events = ["landed", 1]
        "#,
    )?;
    let faults = wrong.faults(&run, "able")?;
    ensure!(faults.len() == wrong.0.len(), "only these failed: {faults:#?}");
    Ok(())
}
