//! A run in a few lines, for a person.

use std::collections::BTreeMap;
use std::io::{self, Write};

use surefoot::EventKind;

use super::events::{Tone, describe};
use crate::play::{AgentRecord, Recording};
use crate::scenario::Scenario;
use crate::shapes::flat;
use crate::words::{counted, place, rounded, word};

/// The most events that are listed for one agent. Of more, the middle ones are left out.
const MOST_LINES: usize = 12;

/// Writes what each agent did, and how it ended up.
pub fn write_account(out: &mut impl Write, scenario: &Scenario, recording: &Recording) -> io::Result<()> {
    let (seconds, steps) = (rounded(scenario.time(scenario.steps), 4), counted(scenario.steps, "step"));
    writeln!(out, "Played {seconds} s in {steps}, with {}.", counted(scenario.agents.len(), "agent"))?;
    let terrain = scenario.first_terrain();
    for (index, (agent, record)) in scenario.agents.iter().zip(&recording.agents).enumerate() {
        let mut lines = Vec::new();
        let mut links = BTreeMap::new();
        for event in recording.events.iter().filter(|event| event.agent == index) {
            if let EventKind::LinkStarted { kind, .. } = event.kind {
                *links.entry(word(kind)).or_insert(0) += 1;
            }
            if let Some((text, _)) = describe(event.kind).filter(|&(_, tone)| tone != Tone::Minor) {
                let at = place(record.trace[event.step].position);
                lines.push(format!("{:7.2} s  {text}, at {at}", scenario.time(event.step)));
            }
        }
        if lines.len() > MOST_LINES + 1 {
            let middle = MOST_LINES / 2..lines.len() - MOST_LINES / 2;
            lines.splice(middle.clone(), [format!("      ...  {} more", middle.len())]);
        }
        writeln!(out, "\n{}", agent.name.escape_debug())?;
        if terrain.buries(agent.at.with_y(agent.at.y + agent.profile.height / 2.0)) {
            writeln!(out, "  Starts inside a solid. `at` is the middle of its feet, and y is up.")?;
        }
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out, "  {}", ending(record))?;
        let mut totals = vec![format!("{} planned", counted(record.status.searches as usize, "route"))];
        totals.extend(links.iter().map(|(kind, &count)| counted(count, &format!("{kind} link"))));
        writeln!(out, "  {}.", totals.join(", "))?;
    }
    Ok(())
}

fn ending(record: &AgentRecord) -> String {
    let status = &record.status;
    if record.fell_out {
        return "Fell out of the level.".into();
    }
    let doing = if status.is_moving { ", still on a move" } else { "" };
    let mut text = format!("Ends at {} in {} mode{doing}.", place(flat(status.position)), word(status.mode));
    if let Some(closest) = status.closest_reachable {
        text += &format!(" Its goal is out of reach; the closest point is {}.", place(flat(closest)));
    }
    text
}
