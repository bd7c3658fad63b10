//! Writes a state graph in Graphviz's language.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use surefoot::HintKind;

use super::Solution;
use super::problem::Problem;

const ROUTE: &str = r##"color="#d1352b", penwidth=2.5"##;

pub fn write(out: &mut impl Write, problem: &mut Problem, solution: &Solution) -> Result<()> {
    let actions = solution.actions.as_deref().unwrap_or_default();
    let route: BTreeMap<_, _> = solution.states.iter().zip(0..).collect();
    let mut taken = vec![None; problem.planner.state_count()];

    writeln!(out, "digraph states {{")?;
    writeln!(
        out,
        r#"  node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica, fontsize=11];"#
    )?;
    writeln!(out, r#"  edge [color=gray60, fontcolor=gray40, fontname=Helvetica, fontsize=10];"#)?;
    for (number, taken) in taken.iter_mut().enumerate() {
        let state = problem.planner.state(number)?;
        let mut lines = problem.describe(&state, None);
        if number == 0 {
            lines.insert(0, "START".into());
        }
        let label = lines.iter().map(|line| escaped(line)).collect::<Vec<_>>().join(r"\n");
        write!(out, r#"  s{number} [label="{label}""#)?;
        match problem.planner.hint(&state)?.kind {
            HintKind::Solved => write!(out, r##", fillcolor="#c8ecc8", peripheries=2"##)?,
            HintKind::Hopeless => write!(out, ", fillcolor=gray85")?,
            _ => {}
        }
        if let Some(&step) = route.get(&state).filter(|_| solution.actions.is_some()) {
            *taken = actions.get::<usize>(step).copied();
            write!(out, ", {ROUTE}")?;
        }
        writeln!(out, "];")?;
    }
    let planner = &problem.planner;
    let priced = planner.edges().any(|edge| edge.cost != 1.0);
    for edge in planner.edges() {
        let name = escaped(planner.action_name(edge.action)?);
        let cost = if priced { format!(" ({})", edge.cost) } else { String::new() };
        write!(out, r#"  s{} -> s{} [label=" {name}{cost}""#, edge.from, edge.to)?;
        if taken[edge.from] == Some(edge.action) {
            write!(out, r##", {ROUTE}, fontcolor="#d1352b", weight=8"##)?;
        }
        writeln!(out, "];")?;
    }
    Ok(writeln!(out, "}}")?)
}

/// Graphviz gives a meaning to backslashes and to HTML's entities, even inside quotes.
fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', r#"\""#).replace('&', "&amp;")
}
