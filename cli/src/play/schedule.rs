//! Says which orders are due.

use crate::scenario::{Order, Scenario};

/// Seconds by which a step may come early for a time, since neither is exact in binary.
pub const EARLY: f64 = 1e-6;

pub struct Schedule<'a> {
    orders: &'a [Order],
    /// When each is next given. Infinite once it is done with.
    next: Vec<f64>,
}

impl<'a> Schedule<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self { orders: &scenario.orders, next: scenario.orders.iter().map(|order| order.time).collect() }
    }

    /// The orders to give in the step that begins at `time`, each once: the earliest first, and then as
    /// the file lists them.
    pub fn due(&mut self, time: f64) -> Vec<(usize, &'a Order)> {
        let now = time + EARLY;
        let mut due: Vec<_> =
            self.orders.iter().enumerate().filter(|&(index, _)| self.next[index] <= now).collect();
        due.sort_by_key(|&(index, _)| (self.next[index] / EARLY).round() as u64);
        for &(index, order) in &due {
            let again =
                order.every.map(|every| order.time + every * (((now - order.time) / every).floor() + 1.0));
            self.next[index] = again.filter(|&again| again <= order.until + EARLY).unwrap_or(f64::INFINITY);
        }
        due
    }
}
