//! Events, as the signals of `SurefootAgent`.

use godot::prelude::*;
use surefoot::{EventKind, Outcome};

use crate::graph::SurefootGraph;
use crate::values::vector;

/// A `SurefootAgent.Outcome` and a `SurefootAgent.Reason`.
fn ending(outcome: Outcome) -> (i64, i64) {
    match outcome {
        Outcome::Arrived => (0, 0),
        Outcome::Obstructed(reason) => (1, reason as i64 + 1),
        _ => (2, 0),
    }
}

/// The name of the signal, and then its arguments. A warning has no signal, and goes to Godot's log.
fn signal(kind: EventKind) -> Option<VarArray> {
    Some(match kind {
        EventKind::MoveEnded { outcome, .. } => varray!["move_ended", ending(outcome).0, ending(outcome).1],
        EventKind::GoalOutOfReach { .. } => varray!["target_out_of_reach"],
        EventKind::LinkStarted { kind, link_tag, .. } => {
            varray!["link_started", kind as i64, link_tag.cast_signed()]
        }
        EventKind::LinkEnded { kind, crossed, .. } => varray!["link_ended", kind as i64, crossed],
        EventKind::TookOff => varray!["took_off"],
        EventKind::Landed => varray!["landed"],
        EventKind::AirJumped => varray!["air_jumped"],
        EventKind::WallJumped => varray!["wall_jumped"],
        EventKind::Dashed => varray!["dashed"],
        EventKind::GaitChanged(gait) => varray!["gait_changed", gait as i64],
        EventKind::MotionChanged(motion) => varray!["motion_changed", motion as i64],
        EventKind::FacingChanged(facing) => varray!["facing_changed", vector(facing)],
        EventKind::WaypointSettled { index, outcome, .. } => {
            varray!["waypoint_settled", index, ending(outcome).0]
        }
        EventKind::TargetLost(_) => varray!["target_lost"],
        EventKind::Cornered => varray!["cornered"],
        EventKind::ProfileChanged { fits, .. } => varray!["profile_changed", fits],
        EventKind::BrainStateChanged(state) => varray!["brain_state_changed", state as i64],
        EventKind::ChaseStarted => varray!["chase_started"],
        EventKind::ChaseEnded => varray!["chase_ended"],
        EventKind::NoWaypoints => varray!["warning", "it patrols waypoints, and has none"],
        EventKind::Mismatch { what, expected, measured, .. } => {
            let message = format!(
                "its body differs from its profile. {what:?}: {measured}, where {expected} was expected"
            );
            varray!["warning", message.as_str()]
        }
        _ => return None,
    })
}

#[godot_api(secondary)]
impl SurefootGraph {
    /// Takes the waiting events. Each is the name of a signal, its arguments, and last its agent's tag.
    #[func]
    fn take_events(&self) -> Array<VarArray> {
        let events = std::iter::from_fn(|| self.graph.poll_event());
        let tagged = events.filter_map(|event| {
            let mut signal = signal(event.kind)?;
            signal.push(event.tag.cast_signed());
            Some(signal)
        });
        tagged.collect()
    }
}
