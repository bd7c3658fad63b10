//! The library's events, as JSON and in words.

use serde_json::{Value, json};
use surefoot::{EventKind, Outcome};

use super::json::Numbers;
use crate::play::Recording;
use crate::space::Space;
use crate::words::word;

/// An event's `kind` and its further fields. None for one that has no place in a report.
pub fn fields(kind: EventKind, recording: &Recording) -> Option<Value> {
    Some(match kind {
        EventKind::MoveEnded { id, outcome, .. } => {
            with_outcome(json!({ "kind": "move_ended", "move": id }), outcome)
        }
        EventKind::GoalOutOfReach { id, .. } => json!({ "kind": "goal_out_of_reach", "move": id }),
        EventKind::LinkStarted { kind, link, link_tag, .. } => {
            let mut fields = json!({ "kind": "link_started", "link": word(kind) });
            if let Some(name) = link.and_then(|_| recording.link_names.get(link_tag as usize)?.as_deref()) {
                fields["name"] = name.into();
            }
            fields
        }
        EventKind::LinkEnded { kind, crossed, .. } => {
            json!({ "kind": "link_ended", "link": word(kind), "crossed": crossed })
        }
        EventKind::WaypointSettled { index, outcome, .. } => {
            with_outcome(json!({ "kind": "waypoint_settled", "index": index }), outcome)
        }
        EventKind::BrainStateChanged(state) => json!({ "kind": "state_changed", "state": word(state) }),
        EventKind::GaitChanged(gait) => json!({ "kind": "gait_changed", "gait": word(gait) }),
        EventKind::MotionChanged(motion) => json!({ "kind": "motion_changed", "motion": word(motion) }),
        EventKind::FacingChanged(facing) if recording.space != Space::Side => {
            json!({ "kind": "facing_changed", "facing": Numbers(facing.into(), recording.space) })
        }
        EventKind::FacingChanged([x, ..]) => {
            json!({ "kind": "facing_changed", "facing": if x < 0.0 { "left" } else { "right" } })
        }
        EventKind::ProfileChanged { fits, .. } => json!({ "kind": "profile_changed", "fits": fits }),
        EventKind::TargetLost(_) => json!({ "kind": "target_lost" }),
        EventKind::Mismatch { what, expected, measured, .. } => {
            json!({ "kind": "mismatch", "what": word(what), "expected": expected, "measured": measured })
        }
        EventKind::TookOff
        | EventKind::Landed
        | EventKind::AirJumped
        | EventKind::WallJumped
        | EventKind::Dashed
        | EventKind::Cornered
        | EventKind::NoWaypoints
        | EventKind::ChaseStarted
        | EventKind::ChaseEnded => json!({ "kind": word(kind) }),
        _ => return None,
    })
}

fn with_outcome(mut fields: Value, outcome: Outcome) -> Value {
    if let Outcome::Obstructed(reason) = outcome {
        (fields["outcome"], fields["reason"]) = ("obstructed".into(), word(reason).into());
    } else {
        fields["outcome"] = word(outcome).into();
    }
    fields
}

/// "arrived", or "obstructed: no progress".
pub fn outcome_text(outcome: Outcome) -> String {
    match outcome {
        Outcome::Obstructed(reason) => format!("obstructed: {}", word(reason).replace('_', " ")),
        _ => word(outcome),
    }
}

/// How an event matters to someone who reads about a run.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Good,
    Bad,
    Plain,
    /// Part of getting about.
    Minor,
}

/// An event in words. None for those that only an animation cares about.
pub fn describe(kind: EventKind) -> Option<(String, Tone)> {
    let tone = |outcome| match outcome {
        Outcome::Arrived => Tone::Good,
        Outcome::Obstructed(_) => Tone::Bad,
        _ => Tone::Minor,
    };
    Some(match kind {
        EventKind::MoveEnded { outcome, .. } => (outcome_text(outcome), tone(outcome)),
        EventKind::GoalOutOfReach { .. } => ("finds its goal out of reach".into(), Tone::Plain),
        EventKind::LinkStarted { kind, .. } => (format!("{} link", word(kind)), Tone::Minor),
        EventKind::LinkEnded { kind, crossed: false, .. } => {
            (format!("{} link failed", word(kind)), Tone::Bad)
        }
        EventKind::WaypointSettled { index, .. } => (format!("done with waypoint {index}"), Tone::Minor),
        EventKind::Mismatch { what, expected, measured, .. } => {
            (format!("finds its {} to be {measured:.2}, not {expected:.2}", word(what)), Tone::Bad)
        }
        EventKind::AirJumped => ("jumps in the air".into(), Tone::Minor),
        EventKind::WallJumped => ("jumps from a wall".into(), Tone::Minor),
        EventKind::Dashed => ("dashes".into(), Tone::Minor),
        EventKind::Cornered => ("is cornered".into(), Tone::Bad),
        EventKind::ProfileChanged { fits: true, .. } => ("takes another profile".into(), Tone::Plain),
        EventKind::ProfileChanged { .. } => ("takes another profile, and no longer fits".into(), Tone::Bad),
        EventKind::NoWaypoints => ("has no waypoints".into(), Tone::Bad),
        EventKind::TargetLost(_) => ("lost its target".into(), Tone::Plain),
        EventKind::BrainStateChanged(state) => (format!("state is {}", word(state)), Tone::Plain),
        _ => return None,
    })
}
