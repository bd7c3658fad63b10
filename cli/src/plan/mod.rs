//! `surefoot plan`: solves a problem file. `docs/planner.md` describes the file.

mod dot;
mod file;
mod problem;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use surefoot::{Hint, HintKind};

use self::problem::Problem;
use crate::files::{InputFile, OutputFile};
use crate::words::counted;

#[derive(Args)]
#[command(after_help = "The exit status is 0 whether or not there is a plan, and 2 after an error.")]
pub(crate) struct Plan {
    /// The problem file
    problem: PathBuf,
    /// Print {"states": N, "plan": [action names] or null}, instead of an account
    #[arg(long)]
    json: bool,
    /// Start with other values for these variables: priests=2,boat=far
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = setting)]
    from: Vec<Setting>,
    /// Change these constants: pairs=5,seats=3
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = setting)]
    set: Vec<Setting>,
    /// Write the state graph for Graphviz, with the plan marked. With no file, print only that
    #[arg(long, value_name = "FILE")]
    dot: Option<Option<PathBuf>>,
}

/// A name, and the text of its value.
type Setting = (String, String);

fn setting(text: &str) -> Result<Setting> {
    let (name, value) = text.split_once('=').context("give NAME=VALUE, with commas between several")?;
    Ok((name.trim().into(), value.trim().into()))
}

/// The cheapest plan from a state.
struct Solution {
    hint: Hint,
    /// The start, and the state after each action.
    states: Vec<Vec<i32>>,
    actions: Option<Vec<usize>>,
}

impl Plan {
    pub fn execute(&self, out: &mut impl Write) -> Result<()> {
        ensure!(
            !(self.json && self.dot == Some(None)),
            "--json and --dot cannot both print: give --dot a file"
        );
        let input = InputFile::new(&self.problem, "the problem");
        let (text, name) = (input.text()?, || self.problem.display().to_string());
        let dot_file = self.dot.as_ref().and_then(Option::as_ref);
        let dot_file = dot_file
            .map(|path| OutputFile::new(path, "the state graph (--dot)", &input.inputs()))
            .transpose()?;
        let mut problem = file::parse(&text, &self.set).with_context(name)?;
        let start = problem.start_with(&self.from).context("--from")?;
        let solution = solve(&mut problem, start).with_context(name)?;
        if let Some(dot_file) = dot_file {
            dot_file.write(|mut file| dot::write(&mut file, &mut problem, &solution))?;
        } else if self.dot.is_some() {
            return dot::write(out, &mut problem, &solution);
        }
        let write = if self.json { write_json } else { write_account };
        write(out, &problem, &solution)
    }
}

fn solve(Problem { planner, .. }: &mut Problem, start: Vec<i32>) -> Result<Solution> {
    let (hint, actions) = (planner.hint(&start)?, planner.plan(&start)?);
    let mut states = vec![start];
    for (step, &action) in actions.iter().flatten().enumerate() {
        states.push(planner.apply(action, &states[step])?.context("the plan breaks its own rules")?);
    }
    Ok(Solution { hint, states, actions })
}

fn action_names<'a>(problem: &'a Problem, actions: &[usize]) -> Result<Vec<&'a str>> {
    actions.iter().map(|&action| Ok(problem.planner.action_name(action)?)).collect()
}

fn write_json(out: &mut impl Write, problem: &Problem, solution: &Solution) -> Result<()> {
    let names = solution.actions.as_ref().map(|actions| action_names(problem, actions)).transpose()?;
    let (states, plan) = (problem.planner.state_count(), serde_json::to_string(&names)?);
    Ok(writeln!(out, r#"{{"states": {states}, "plan": {plan}}}"#)?)
}

fn write_account(out: &mut impl Write, problem: &Problem, solution: &Solution) -> Result<()> {
    let Solution { hint, states, actions } = solution;
    writeln!(out, "start: {}", problem.describe(&states[0], None).join(" "))?;
    let names = action_names(problem, actions.as_deref().unwrap_or_default())?;
    let (digits, width) = (names.len().to_string().len(), names.iter().map(|it| it.chars().count()).max());
    for ((name, pair), step) in names.iter().zip(states.windows(2)).zip(1..) {
        let changes = problem.describe(&pair[1], Some(&pair[0])).join(" ");
        let padding = " ".repeat(width.unwrap_or(0) - name.chars().count());
        writeln!(out, "{step:>digits$}. {name}{padding}  {changes}")?;
    }
    let verdict = match hint.kind {
        HintKind::Act => format!("{}, costing {}", counted(hint.steps, "action"), hint.cost),
        HintKind::Solved => "solved: the goal holds at the start".into(),
        HintKind::Forbidden => "forbidden: the start breaks a rule".into(),
        _ => "hopeless: no plan leads to the goal".into(),
    };
    Ok(writeln!(out, "{verdict}; {}", counted(problem.planner.state_count(), "reachable state"))?)
}
