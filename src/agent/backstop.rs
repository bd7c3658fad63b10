//! Ends a move that comes no closer, whatever the cause.

use super::Rules;
use crate::space::Spot;

/// A new low must be lower by this many seconds of cost, which is more than jitter gives: alone, and among others.
const LEAST_GAIN: (f64, f64) = (1e-3, 0.04);

/// The share of its time in a queue that is not counted against it.
const QUEUE_ALLOWANCE: f64 = 0.75;

pub(super) struct Backstop {
    /// The goal that the low was set for.
    pub goal: Spot,
    low: f64,
    /// Seconds that have counted since the low was set.
    since: f64,
    /// How many of them others held it back for, and how many of those it spent in a queue.
    crowded: f64,
    queued: f64,
    resets: u32,
}

impl Backstop {
    pub fn new(goal: Spot) -> Self {
        Self { goal, low: f64::INFINITY, since: 0.0, crowded: 0.0, queued: 0.0, resets: 0 }
    }

    #[inline]
    pub fn pass(&mut self, dt: f64) {
        self.since += dt;
    }

    /// Counts a step, with the cost that remains if there is a route.
    pub fn record(&mut self, remaining: Option<f64>, dt: f64) {
        self.pass(dt);
        let gain = if self.crowded > 0.0 { LEAST_GAIN.1 } else { LEAST_GAIN.0 };
        if let Some(remaining) = remaining.filter(|&remaining| remaining < self.low - gain) {
            *self = Self { low: remaining, resets: self.resets, ..Self::new(self.goal) };
        }
    }

    /// A block or an edit has made the route longer, through no fault of the agent's.
    pub fn forgive(&mut self, remaining: f64, rules: &Rules) {
        // A route that is barely longer will soon set a new low by itself.
        if remaining > self.low + 1.0 && self.resets < rules.backstop_resets {
            *self = Self { low: remaining, resets: self.resets, ..Self::new(self.goal) };
            self.resets += 1;
        }
    }

    pub fn has_run_out(&self, rules: &Rules) -> bool {
        self.since - QUEUE_ALLOWANCE * self.queued >= rules.backstop_time.into()
    }

    /// Seconds since it last came closer.
    pub fn stalled_for(&self) -> f64 {
        self.since
    }

    pub fn note_crowd(&mut self, is_held_back: bool, is_queuing: bool, dt: f64) {
        self.crowded += dt * f64::from(is_held_back);
        self.queued += dt * f64::from(is_queuing);
    }

    /// Whether others have been to blame for much of that time.
    pub fn was_held_back(&self) -> bool {
        self.crowded > self.since / 4.0
    }
}
