//! The priority queue of a search.

/// How many children an entry has. Four share a cache line, and halve the depth of a binary heap.
const FAN: usize = 4;

/// Fills the places past the last entry, so that every entry has a full set of children to compare.
const VACANT: u64 = u64::MAX;

/// A heap that gives the cheapest node first, and of equals the lowest index.
///
/// A cost that is not negative orders as its bits do, so cost and node share one integer.
#[derive(Default)]
pub(crate) struct Queue {
    keys: Vec<u64>,
    len: usize,
}

impl Queue {
    pub fn clear(&mut self) {
        self.keys.clear();
        self.len = 0;
    }

    #[inline]
    pub fn push(&mut self, cost: f32, node: u32) {
        let key = u64::from(cost.to_bits()) << 32 | u64::from(node);
        let mut place = self.len;
        self.len += 1;
        if self.keys.len() < self.len + FAN {
            self.keys.resize(self.len + FAN, VACANT);
        }
        while place > 0 && self.keys[(place - 1) / FAN] > key {
            self.keys[place] = self.keys[(place - 1) / FAN];
            place = (place - 1) / FAN;
        }
        self.keys[place] = key;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(f32, u32)> {
        self.len = self.len.checked_sub(1)?;
        let (first, last) = (self.keys[0], std::mem::replace(&mut self.keys[self.len], VACANT));
        let mut place = 0;
        while place * FAN + 1 < self.len {
            // Which child is least cannot be foreseen, so it is worked out without branches.
            let children = &self.keys[place * FAN + 1..][..FAN];
            let (left, right) =
                (usize::from(children[1] < children[0]), 2 + usize::from(children[3] < children[2]));
            let least = std::hint::select_unpredictable(children[right] < children[left], right, left);
            if children[least] >= last {
                break;
            }
            self.keys[place] = children[least];
            place = place * FAN + 1 + least;
        }
        if self.len > 0 {
            self.keys[place] = last;
        }
        Some(entry(first))
    }
}

fn entry(key: u64) -> (f32, u32) {
    (f32::from_bits((key >> 32) as u32), key as u32)
}
