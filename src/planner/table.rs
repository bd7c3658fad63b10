//! Numbers states in the order in which they are found. The hash only finds one again.

use crate::base::random::Random;

const VACANT: u32 = u32::MAX;

/// Every key in one table must have the same length.
#[derive(Clone, Default)]
pub(super) struct Table {
    keys: Vec<u64>,
    words: usize,
    /// Open addressing, at most half full. The length is a power of two.
    slots: Vec<u32>,
}

impl Table {
    pub fn len(&self) -> usize {
        self.keys.len().checked_div(self.words).unwrap_or(0)
    }

    pub fn key(&self, state: usize) -> &[u64] {
        &self.keys[state * self.words..][..self.words]
    }

    /// Adds the words that it compares to `work`, so that even keys that collide take bounded time.
    pub fn find(&self, key: &[u64], work: &mut u64) -> Option<u32> {
        if self.slots.is_empty() {
            return None;
        }
        probes(key, self.slots.len()).map(|slot| self.slots[slot]).take_while(|&it| it != VACANT).find(
            |&it| {
                *work += key.len() as u64;
                self.key(it as usize).iter().eq(key)
            },
        )
    }

    /// For a key that is not there yet.
    pub fn add(&mut self, key: &[u64]) -> u32 {
        let state = self.len();
        self.words = key.len();
        self.keys.extend_from_slice(key);
        if 2 * self.len() > self.slots.len() {
            self.reindex();
        } else {
            self.index(state);
        }
        state as u32
    }

    pub fn truncate(&mut self, states: usize) {
        self.keys.truncate(states * self.words);
        self.keys.shrink_to_fit();
        self.reindex();
    }

    fn reindex(&mut self) {
        self.slots = vec![VACANT; (2 * self.len()).next_power_of_two()];
        (0..self.len()).for_each(|state| self.index(state));
    }

    fn index(&mut self, state: usize) {
        let slot = probes(self.key(state), self.slots.len()).find(|&slot| self.slots[slot] == VACANT);
        self.slots[slot.expect("the table is at most half full")] = state as u32;
    }
}

fn probes(key: &[u64], slots: usize) -> impl Iterator<Item = usize> + use<> {
    let hash = key.iter().fold(0, |hash, word| Random::new(hash ^ word).bits());
    let first = hash as usize & (slots - 1);
    (first..first + slots).map(move |slot| slot & (slots - 1))
}
