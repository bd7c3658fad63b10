//! A run in a few lines, for a person.

use std::collections::BTreeMap;
use std::io::{self, Write};

use surefoot::EventKind;

use super::events::{Tone, describe, outcome_text};
use crate::play::{AgentRecord, Recording};
use crate::words::{counted, rounded, word};

/// The most events that are listed for one agent. Of more, the middle ones are left out.
const MOST_LINES: usize = 12;
/// With more agents than this, they are counted by how they ended up, and not told of one by one.
const CROWD: usize = 24;
/// How many of those that ended up alike are named.
const MOST_NAMES: usize = 5;

/// Writes what each agent did, and how it ended up.
pub fn write_account(out: &mut impl Write, recording: &Recording) -> io::Result<()> {
    let (space, last) = (recording.space, recording.times.len() - 1);
    let (seconds, steps) = (rounded(recording.times[last], 4), counted(last, "step"));
    writeln!(out, "Played {seconds} s in {steps}, with {}.", counted(recording.agents.len(), "agent"))?;
    if recording.agents.len() > CROWD {
        return write_tally(out, recording);
    }
    for (index, record) in recording.agents.iter().enumerate() {
        let mut lines = Vec::new();
        let mut links = BTreeMap::new();
        for event in recording.events.iter().filter(|event| event.agent == index) {
            if let EventKind::LinkStarted { kind, .. } = event.kind {
                *links.entry(word(kind)).or_insert(0) += 1;
            }
            if let Some((text, _)) = describe(event.kind).filter(|&(_, tone)| tone != Tone::Minor) {
                let at = space.place(record.row(event.step).position);
                lines.push(format!("{:7.2} s  {text}, at {at}", recording.times[event.step]));
            }
        }
        if lines.len() > MOST_LINES + 1 {
            let middle = MOST_LINES / 2..lines.len() - MOST_LINES / 2;
            lines.splice(middle.clone(), [format!("      ...  {} more", middle.len())]);
        }
        writeln!(out, "\n{}", record.name.escape_debug())?;
        if record.starts_buried {
            writeln!(out, "  Starts inside a solid. `at` is the middle of its feet, and y is up.")?;
        }
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out, "  {}", ending(record, recording))?;
        let mut totals = vec![format!("{} planned", counted(record.status.searches as usize, "route"))];
        totals.extend(links.iter().map(|(kind, &count)| counted(count, &format!("{kind} link"))));
        writeln!(out, "  {}.", totals.join(", "))?;
    }
    Ok(())
}

fn write_tally(out: &mut impl Write, recording: &Recording) -> io::Result<()> {
    let mut fates: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for record in &recording.agents {
        let fate = match record.status.last_outcome {
            _ if record.fell_out => "fell out of the level".into(),
            _ if left_at(record, recording).is_some() => "no longer stepped".into(),
            _ if record.status.is_moving => "still on a move".into(),
            outcome => outcome.map_or_else(|| "never moved".into(), outcome_text),
        };
        fates.entry(fate).or_default().push(&record.name);
    }
    writeln!(out)?;
    for (fate, names) in fates {
        let some: Vec<_> =
            names.iter().take(MOST_NAMES).map(|name| name.escape_debug().to_string()).collect();
        let rest = if names.len() > MOST_NAMES { ", ..." } else { "" };
        writeln!(out, "{:7}  {fate} ({}{rest})", names.len(), some.join(", "))?;
    }
    match recording.events.iter().rfind(|event| matches!(event.kind, EventKind::MoveEnded { .. })) {
        Some(last) => writeln!(out, "The last move to end did so at {:.2} s.", recording.times[last.step]),
        None => Ok(()),
    }
}

/// When a game gave its last body, if that was before the recording's end.
fn left_at(record: &AgentRecord, recording: &Recording) -> Option<f64> {
    let end = record.first_step + record.trace.len();
    (end + 1 < recording.times.len()).then(|| recording.times[end - 1])
}

fn ending(record: &AgentRecord, recording: &Recording) -> String {
    let (status, space) = (&record.status, recording.space);
    if let Some(time) = left_at(record, recording) {
        return format!("Last stepped at {time:.2} s, at {}.", space.place(status.position));
    }
    if record.fell_out {
        return "Fell out of the level.".into();
    }
    let doing = if status.is_moving { ", still on a move" } else { "" };
    let mut text = format!("Ends at {} in {} mode{doing}.", space.place(status.position), word(status.mode));
    if let Some(closest) = status.closest_reachable {
        text += &format!(" Its goal is out of reach; the closest point is {}.", space.place(closest));
    }
    text
}
