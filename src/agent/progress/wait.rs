//! Times a wait. A platform that is visibly on its way is worth waiting for.

use crate::agent::rules::Rules;
use crate::base::stored::stored;

/// A platform that has made this many round trips, and never once served, is not going to.
const MOST_LAPS: f64 = 2.5;
/// However slow a platform is, it is given no more than this many times the rules' `wait_time`.
const MOST_PATIENCE: f64 = 40.0;
/// Seconds in which a physics engine pushes a body out of a solid, if it can.
const PUSH_TIME: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::agent) enum Awaited {
    FirstCommit,
    Platform,
    Landing,
    /// For the physics to push the body out of a solid that has been put where it is.
    Room,
}

stored! { enum Awaited { FirstCommit, Platform, Landing, Room } }

#[derive(Clone, Copy, Debug)]
pub(in crate::agent) struct Wait {
    pub awaited: Awaited,
    seconds: f64,
    /// The round trips that the platforms had made when it began, and have now.
    laps: [f64; 2],
    /// Seconds since they last moved.
    still_for: f64,
}

stored! { struct Wait { awaited, seconds, laps, still_for } }

impl Wait {
    /// The wait after one more step.
    pub fn after(last: Option<Self>, awaited: Awaited, laps: f64, dt: f64) -> Self {
        let fresh = Self { awaited, seconds: 0.0, laps: [laps; 2], still_for: 0.0 };
        let last = last.filter(|last| last.awaited == awaited).unwrap_or(fresh);
        let still_for = if laps == last.laps[1] { last.still_for + dt } else { 0.0 };
        Self { awaited, seconds: last.seconds + dt, laps: [last.laps[0], laps], still_for }
    }

    pub fn has_run_out(&self, rules: &Rules) -> bool {
        let limit = match self.awaited {
            Awaited::FirstCommit | Awaited::Platform => rules.wait_time.into(),
            Awaited::Landing => rules.air_time.into(),
            Awaited::Room => PUSH_TIME,
        };
        self.still_for > limit
            || (self.seconds > limit && self.laps[1] - self.laps[0] > MOST_LAPS)
            || self.seconds > MOST_PATIENCE * limit
    }
}
