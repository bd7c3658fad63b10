//! What a snapshot stores only once: ids, and shared values such as links.
//!
//! Both are numbered in the order in which they are met, by what they are and never by where they are. So two
//! graphs in the same state write the same bytes.

use std::any::Any;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::RandomState;

use super::{Decoded, Decoder, Encoder, Fault, Stored, require};

/// A shared value is kept at hand for at least this many snapshots and restores after its last.
const ROUNDS_KEPT: u64 = 128;

type Shared = Arc<dyn Any + Send + Sync>;

/// They keep their memory from one snapshot to the next, and the shared values too, so that restoring a recent
/// snapshot need not make those again.
#[derive(Default)]
pub(crate) struct Tables {
    /// The ids but null, in order, each with its tag. Neither affects a result, and both may differ among peers.
    pub ids: Vec<(u64, u64)>,
    id_numbers: HashMap<u64, u64>,
    /// The numbers of the ids that have been written since the last shared value began.
    ids_met: Vec<u64>,
    numbers_by_address: HashMap<usize, u64>,
    /// By a hash of their bytes and ids.
    known: HashMap<u64, Known>,
    hasher: RandomState,
    /// The shared values that have been read, in order.
    read: Vec<Shared>,
    written: u64,
    round: u64,
}

struct Known {
    value: Shared,
    /// When it was last met, and its number then.
    round: u64,
    number: u64,
}

impl Tables {
    /// Begins a snapshot or a restore.
    pub fn begin(&mut self) {
        self.ids.clear();
        self.id_numbers.clear();
        self.numbers_by_address.clear();
        self.read.clear();
        (self.written, self.round) = (0, self.round + 1);
        if self.round.is_multiple_of(ROUNDS_KEPT) {
            self.known.retain(|_, known| self.round - known.round <= ROUNDS_KEPT);
        }
    }

    pub(super) fn number_id(&mut self, bits: u64) -> u64 {
        if bits == 0 {
            return 0;
        }
        let number = *self.id_numbers.entry(bits).or_insert_with(|| {
            self.ids.push((bits, 0));
            self.ids.len() as u64
        });
        self.ids_met.push(number);
        number
    }

    pub(super) fn id(&self, number: u64) -> Decoded<(u64, u64)> {
        let Some(index) = number.checked_sub(1) else { return Ok((0, 0)) };
        let id = usize::try_from(index).ok().and_then(|index| self.ids.get(index));
        id.copied().ok_or(Fault("it has an id that it does not list"))
    }
}

impl Encoder<'_> {
    /// Its number, or the first time zero, and then its length, its bytes and the ids among them. A shared value
    /// holds no other.
    #[inline]
    pub fn shared<T: Stored + Send + Sync + 'static>(&mut self, value: &Arc<T>) {
        let address = Arc::as_ptr(value).addr();
        match self.tables().numbers_by_address.get(&address) {
            Some(&number) => self.integer(number),
            None => {
                let number = self.first_of(value);
                self.tables().numbers_by_address.insert(address, number);
            }
        }
    }

    fn tables(&mut self) -> &mut Tables {
        self.tables.as_mut().expect("only a snapshot has shared values")
    }

    /// Writes a value that has not been met at this address, and gives its number.
    fn first_of<T: Stored + Send + Sync + 'static>(&mut self, value: &Arc<T>) -> u64 {
        let start = self.bytes.len();
        self.bytes.extend([0; 5]);
        self.tables().ids_met.clear();
        T::encode(value, self);
        let length = (self.bytes.len() - start - 5) as u32;
        self.bytes[start + 1..start + 5].copy_from_slice(&length.to_le_bytes());

        let tables = self.tables.as_mut().expect("only a snapshot has shared values");
        let bytes = tables.hasher.hash_one(&self.bytes[start + 5..]);
        let with_id = |key, &number: &u64| tables.hasher.hash_one((key, tables.ids[number as usize - 1].0));
        let key = tables.ids_met.iter().fold(bytes, with_id);
        let known =
            tables.known.entry(key).or_insert_with(|| Known { value: value.clone(), round: 0, number: 0 });
        if known.round == tables.round {
            let number = known.number;
            self.bytes.truncate(start);
            self.integer(number);
            return number;
        }
        tables.written += 1;
        (known.round, known.number) = (tables.round, tables.written);
        Encoder::new(self.bytes, None).list(&tables.ids_met);
        tables.written
    }
}

impl Decoder<'_> {
    #[inline]
    pub fn shared<T: Stored + Send + Sync + 'static>(&mut self) -> Decoded<Arc<T>> {
        let value = match self.integer()?.checked_sub(1) {
            Some(index) => {
                self.tables.as_ref().and_then(|it| it.read.get(usize::try_from(index).ok()?)).cloned()
            }
            None => Some(self.first_of::<T>()?),
        };
        value.and_then(|value| value.downcast().ok()).ok_or(Fault("it has a link that it does not list"))
    }

    fn first_of<T: Stored + Send + Sync + 'static>(&mut self) -> Decoded<Shared> {
        let tables = self.tables.take().ok_or(Fault("it has a link out of place"))?;
        let length = self.take(4)?.iter().rev().fold(0, |length, &byte| length << 8 | usize::from(byte));
        let bytes = self.take(length)?;
        let mut key = tables.hasher.hash_one(bytes);
        for _ in 0..self.count()? {
            key = tables.hasher.hash_one((key, tables.id(self.integer()?)?.0));
        }
        let value = match tables.known.get_mut(&key) {
            Some(known) => {
                known.round = tables.round;
                known.value.clone()
            }
            None => {
                let mut input = Decoder::new(bytes, Some(tables));
                let value: Shared = Arc::new(input.value::<T>()?);
                require(input.bytes.is_empty(), "a link has bytes left over")?;
                value
            }
        };
        tables.known.entry(key).or_insert_with(|| Known {
            value: value.clone(),
            round: tables.round,
            number: 0,
        });
        tables.read.push(value.clone());
        self.tables = Some(tables);
        Ok(value)
    }
}
