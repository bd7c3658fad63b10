//! Finds an entry of a table by the name of its port.

use crate::base::prefetch;

/// Among no more names than this, a binary search is as quick as a hash table.
const FEW: usize = 16;
const VACANT: u16 = u16::MAX;

#[derive(Default, PartialEq)]
pub(super) struct Names {
    /// In order.
    pub all: Box<[u64]>,
    /// Each name's index is in the slot that its lowest bits, which are a hash, give, or in the next that was vacant.
    /// There are none for a few names.
    slots: Box<[u16]>,
}

impl Names {
    pub fn new(all: Box<[u64]>) -> Self {
        if all.len() <= FEW {
            return Self { all, slots: Box::default() };
        }
        let mut slots = vec![VACANT; (2 * all.len()).next_power_of_two()];
        for (&name, index) in all.iter().zip(0..) {
            let slot = probes(name, slots.len()).find(|&slot| slots[slot] == VACANT);
            slots[slot.expect("half of the slots are vacant")] = index;
        }
        Self { all, slots: slots.into() }
    }

    #[inline]
    pub fn find(&self, name: u64) -> Option<usize> {
        if self.slots.is_empty() {
            return self.all.binary_search(&name).ok();
        }
        let taken =
            probes(name, self.slots.len()).map(|slot| self.slots[slot]).take_while(|&it| it != VACANT);
        taken.map(usize::from).find(|&index| self.all[index] == name)
    }

    #[inline]
    pub fn prefetch(&self) {
        prefetch::start(&self.slots, 0);
        prefetch::start(&self.all, 0);
    }
}

#[inline]
fn probes(name: u64, slots: usize) -> impl Iterator<Item = usize> {
    (0..slots).map(move |probe| (name as usize).wrapping_add(probe) & (slots - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_is_found_and_no_other_even_if_their_hashes_are_alike() {
        for (count, stride) in [(0, 1), (5, 2), (17, 2), (400, 6), (400, 1 << 40)] {
            let names = Names::new((0..count).map(|index| 1023 + index * stride).collect());
            for (index, &name) in names.all.iter().enumerate() {
                assert_eq!([names.find(name), names.find(name + 1)], [Some(index), None]);
            }
        }
    }
}
