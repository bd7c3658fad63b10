//! Keeps a page small, though a level that is edited repeats nearly all of itself.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Serialize, Serializer};

/// Values that may come up many times, each kept once. It is written as a list, in the order added.
pub struct Pool<T>(HashMap<T, usize>);

/// Places in a pool, as runs from a first place up to one past the last.
pub type Runs = Vec<[usize; 2]>;

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T> Pool<T> {
    pub fn values(&self) -> Vec<&T> {
        let mut entries: Vec<_> = self.0.iter().collect();
        entries.sort_by_key(|&(_, place)| place);
        entries.into_iter().map(|(value, _)| value).collect()
    }
}

impl<T: Hash + Eq> Pool<T> {
    /// The value's place in the pool.
    pub fn add(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }

    pub fn add_all(&mut self, values: impl Iterator<Item = T>) -> Runs {
        let mut places: Vec<_> = values.map(|value| self.add(value)).collect();
        places.sort_unstable();
        places.chunk_by(|a, b| b - a <= 1).map(|run| [run[0], run[run.len() - 1] + 1]).collect()
    }
}

impl<T: Serialize> Serialize for Pool<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.values().serialize(serializer)
    }
}
