//! Says whether a move has ended, and how.

use super::moves::{Course, Cursor, Move};
use super::progress::Awaited;
use super::rules::Rules;
use crate::base::terms::{Outcome, Reason};

/// What has been seen of a body in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Facts {
    pub is_out_of_range: bool,
    pub is_on_link: bool,
    /// It has come to the end of its route, and is to stay there.
    pub is_at_end: bool,
    /// It touches what it chases, or is as near to that as it is to go.
    pub has_caught_up: bool,
    /// The physics, or agents that stand still, have stopped it with this many metres left to walk.
    pub stopped_short_by: Option<f64>,
    /// An obstacle that has not carved stands on its goal, and has stopped it.
    pub is_shut_out: bool,
    /// Other agents have kept it from its goal for too long.
    pub is_crowded_out: bool,
}

#[inline]
pub(super) fn judge(current: &Move, facts: &Facts, rules: &Rules) -> Option<Outcome> {
    let obstructed = |reason| Some(Outcome::Obstructed(reason));
    if facts.is_out_of_range {
        return obstructed(Reason::OffGraph);
    }
    // A link has a time limit of its own, which may well be longer than the backstop's.
    if facts.is_on_link {
        return None;
    }
    let is_near = facts.stopped_short_by.is_some_and(|left| left <= rules.stopped_arrive_distance.into());
    let has_waited_too_long =
        current.wait.is_some_and(|it| it.awaited != Awaited::Platform && it.has_run_out(rules));
    match current.course {
        _ if facts.has_caught_up => Some(Outcome::Arrived),
        Course::Failed(reason) => obstructed(reason),
        Course::Planned(Cursor { short, outdated: None, .. }) if facts.is_at_end || is_near => {
            Some(short.map_or(Outcome::Arrived, Outcome::Obstructed))
        }
        _ if facts.is_shut_out => obstructed(Reason::Blocked),
        // One that could not have got there anyway says so.
        _ if facts.is_crowded_out && current.closest_reachable.is_some() => obstructed(Reason::Unreachable),
        _ if facts.is_crowded_out => obstructed(Reason::Crowded),
        _ if has_waited_too_long => obstructed(Reason::OffGraph),
        _ if !current.backstop.has_run_out(rules) => None,
        _ if current.backstop.was_held_back() => obstructed(Reason::Crowded),
        _ => obstructed(Reason::NoProgress),
    }
}
