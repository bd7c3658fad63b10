//! Times how long a move has come no closer, whatever the cause.

use crate::agent::rules::Rules;
use crate::base::stored::stored;

/// A new low must be lower by this many seconds of cost, which is more than jitter gives.
const LEAST_GAIN: f64 = 1e-3;
/// The same among other agents.
const LEAST_GAIN_IN_A_CROWD: f64 = 0.04;
/// A route that is longer by fewer seconds than this will soon set a new low by itself.
const LEAST_SETBACK: f64 = 1.0;
/// The share of its time in a queue, or in backing away for another, that is not counted against it.
const QUEUE_ALLOWANCE: f64 = 5.0 / 6.0;

#[derive(Clone, Copy)]
pub(in crate::agent) struct Backstop {
    /// The least cost that has remained.
    low: f64,
    /// Seconds that have counted since the low was set.
    since: f64,
    /// How many of them others held it back for.
    crowded: f64,
    /// How many of those it spent in a queue.
    queued: f64,
    restarts: u32,
    /// A knock, a block or an edit may have made the way longer, through no fault of the agent's.
    is_set_back: bool,
}

stored! { struct Backstop { low, since, crowded, queued, restarts, is_set_back } }

impl Default for Backstop {
    fn default() -> Self {
        Self { low: f64::INFINITY, since: 0.0, crowded: 0.0, queued: 0.0, restarts: 0, is_set_back: false }
    }
}

impl Backstop {
    /// Lets the next cost that is recorded restart the count, if it is much above the low.
    pub fn set_back(&mut self) {
        self.is_set_back = true;
    }

    pub fn count(&mut self, dt: f64, is_held_back: bool, is_queuing: bool) {
        self.since += dt;
        if is_held_back {
            self.crowded += dt;
        }
        if is_queuing {
            self.queued += dt;
        }
    }

    /// Takes in the cost of what is left of the route.
    #[inline]
    pub fn record(&mut self, remaining: f64, rules: &Rules) {
        let is_longer = std::mem::take(&mut self.is_set_back) && remaining > self.low + LEAST_SETBACK;
        if is_longer && self.restarts < rules.backstop_resets {
            *self = Self { low: remaining, restarts: self.restarts + 1, ..Self::default() };
        }
        self.record_gain(remaining);
    }

    /// The same for a body that has left the ground on no link, as a knock makes it.
    pub fn record_in_the_air(&mut self, remaining: f64) {
        self.record_gain(remaining);
        self.set_back();
    }

    fn record_gain(&mut self, remaining: f64) {
        let gain = if self.crowded > 0.0 { LEAST_GAIN_IN_A_CROWD } else { LEAST_GAIN };
        if remaining < self.low - gain {
            *self = Self { low: remaining, restarts: self.restarts, ..Self::default() };
        }
    }

    pub fn has_run_out(&self, rules: &Rules) -> bool {
        self.since - QUEUE_ALLOWANCE * self.queued >= rules.backstop_time.into()
    }

    /// Seconds since it last came closer.
    pub fn stalled_for(&self) -> f64 {
        self.since
    }

    /// Whether others have been to blame for much of that time.
    pub fn was_held_back(&self) -> bool {
        self.crowded > self.since / 4.0
    }
}
