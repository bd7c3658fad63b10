//! Storage that hands out ids.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering};

use super::check;
use super::error::{Error, ErrorKind, Result};
use super::ids::Id;
use super::limits::MAX_OBJECTS;

/// An id is a serial number above a slot index. The index makes a look-up one array read, and the
/// serial, counted over the whole process, makes the id unique.
const INDEX_BITS: u32 = 20;
const _: () = assert!(MAX_OBJECTS <= 1 << INDEX_BITS);

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);

/// Objects of one kind, visited in an order that depends only on the calls made, never on id values.
#[derive(Clone)]
pub(crate) struct Slots<I, T> {
    entries: Vec<Option<Entry<T>>>,
    vacant: Vec<usize>,
    id: PhantomData<I>,
}

#[derive(Clone)]
pub(crate) struct Entry<T> {
    bits: u64,
    tag: u64,
    pub value: T,
}

impl<I, T> Default for Slots<I, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I, T> Slots<I, T> {
    pub const fn new() -> Self {
        Self { entries: Vec::new(), vacant: Vec::new(), id: PhantomData }
    }

    pub fn len(&self) -> usize {
        self.entries.len() - self.vacant.len()
    }

    fn entry(&self, bits: u64) -> Option<&Entry<T>> {
        self.entries.get(slot_of(bits))?.as_ref().filter(|entry| entry.bits == bits)
    }
}

impl<I: Id, T> Slots<I, T> {
    /// The tag of an object, if its id is of this kind and it is here.
    pub fn tag<Any: Id>(&self, id: Any) -> Option<u64> {
        self.entry(id.to_bits()).filter(|_| Any::NOUN == I::NOUN).map(|entry| entry.tag)
    }

    /// Refuses when there is no room for one more.
    pub fn check_room(&self) -> Result<()> {
        check::within_limit("objects of one kind", self.len() + 1, MAX_OBJECTS, "MAX_OBJECTS")
    }

    pub fn insert(&mut self, tag: u64, value: T) -> Result<I> {
        self.check_room()?;
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() - 1
        });
        let bits = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed) << INDEX_BITS | slot as u64;
        self.entries[slot] = Some(Entry { bits, tag, value });
        Ok(I::from_bits(bits))
    }

    pub fn remove(&mut self, id: I) -> Result<T> {
        let slot = slot_of(id.to_bits());
        let entry =
            self.entries.get_mut(slot).and_then(|slot| slot.take_if(|entry| entry.bits == id.to_bits()));
        let entry = entry.ok_or_else(|| unknown(id))?;
        self.vacant.push(slot);
        Ok(entry.value)
    }

    /// For an id that may rightly have gone since it was stored.
    pub fn find(&self, id: I) -> Option<&T> {
        self.entry(id.to_bits()).map(|entry| &entry.value)
    }

    pub fn get(&self, id: I) -> Result<&T> {
        self.find(id).ok_or_else(|| unknown(id))
    }

    pub fn get_mut(&mut self, id: I) -> Result<&mut T> {
        let entry = self.entries.get_mut(slot_of(id.to_bits())).and_then(Option::as_mut);
        entry
            .filter(|entry| entry.bits == id.to_bits())
            .map(|entry| &mut entry.value)
            .ok_or_else(|| unknown(id))
    }

    /// One more than the last slot that may be in use.
    pub fn room(&self) -> usize {
        self.entries.len()
    }

    pub fn id_at(&self, slot: usize) -> Option<I> {
        self.entries[slot].as_ref().map(|entry| I::from_bits(entry.bits))
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.entries.iter().flatten().map(|entry| (I::from_bits(entry.bits), &entry.value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        self.entries.iter_mut().flatten().map(|entry| (I::from_bits(entry.bits), &mut entry.value))
    }

    /// The same objects as [`iter`](Self::iter), with their tags.
    pub fn tagged(&self) -> impl Iterator<Item = (u64, &T)> {
        self.entries.iter().flatten().map(|entry| (entry.tag, &entry.value))
    }

    /// Every slot, in order, for work that is split among threads.
    pub fn slots_mut(&mut self) -> &mut [Option<Entry<T>>] {
        &mut self.entries
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().flatten().map(|entry| &mut entry.value)
    }
}

/// For an id that is known to be live.
impl<I: Id, T> Index<I> for Slots<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        self.find(id).expect("the id was checked")
    }
}

impl<I: Id, T> IndexMut<I> for Slots<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        self.get_mut(id).expect("the id was checked")
    }
}

/// The index of an id's slot: a number that, unlike the id, is the same in every run.
pub(crate) fn slot_of(bits: u64) -> usize {
    (bits & ((1 << INDEX_BITS) - 1)) as usize
}

#[cold]
pub(crate) fn unknown<I: Id>(id: I) -> Error {
    let noun = I::NOUN;
    let message = match id.to_bits() {
        0 => format!("the {noun} handle is null"),
        bits => format!(
            "{noun} handle {bits:#x} is not live here: it was destroyed, belongs to another graph, \
             or is not a handle of this kind"
        ),
    };
    Error::new(ErrorKind::InvalidHandle, message)
}
