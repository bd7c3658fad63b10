//! The priority queue of a search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Gives the cheapest node first, and of equals the lowest index.
///
/// A cost that is not negative orders as its bits do, so cost and node share one integer.
#[derive(Default)]
pub(super) struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    /// Empties the queue, and makes sure that it can hold this many entries without allocating.
    pub fn reset(&mut self, room: usize) {
        self.0.clear();
        self.0.reserve(room);
    }

    pub fn push(&mut self, cost: f32, node: u32) {
        self.0.push(Reverse(u64::from(cost.to_bits()) << 32 | u64::from(node)));
    }

    pub fn pop(&mut self) -> Option<(f32, u32)> {
        self.0.pop().map(|Reverse(key)| (f32::from_bits((key >> 32) as u32), key as u32))
    }
}
