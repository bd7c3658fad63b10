//! Storage that hands out ids.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering};

use super::check;
use super::error::{Error, ErrorKind, Result};
use super::ids::Id;
use super::limits::MAX_OBJECTS;
use super::stored::{Decoded, Decoder, Encoder, Fault, Stored, require};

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

    /// The id in a slot, if it is of the kind that has this noun.
    pub fn bits_at(&self, noun: &str, slot: usize) -> Option<u64> {
        self.entries.get(slot).filter(|_| noun == I::NOUN)?.as_ref().map(|entry| entry.bits)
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
        let bits = new_id(slot);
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

    /// The same objects, with their ids and their tags.
    pub fn tagged_mut(&mut self) -> impl Iterator<Item = (I, u64, &mut T)> {
        self.entries.iter_mut().flatten().map(|entry| (I::from_bits(entry.bits), entry.tag, &mut entry.value))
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

impl<I: Id, T> Slots<I, T> {
    /// The same ids, tags and vacant slots, with other values.
    pub fn map<U>(&self, mut value: impl FnMut(I, &T) -> U) -> Slots<I, U> {
        let mut map = |it: &Entry<T>| Entry {
            bits: it.bits,
            tag: it.tag,
            value: value(I::from_bits(it.bits), &it.value),
        };
        let entries = self.entries.iter().map(|entry| entry.as_ref().map(&mut map)).collect();
        Slots { entries, vacant: self.vacant.clone(), id: PhantomData }
    }

    /// Whether both have the same ids, and would give the same slots to new objects.
    pub fn has_layout_of<U>(&self, other: &Slots<I, U>) -> bool {
        self.vacant == other.vacant
            && self.iter().map(|it| it.0.to_bits()).eq(other.iter().map(|it| it.0.to_bits()))
    }

    /// What each of two has in every slot.
    pub fn beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = [Option<(I, &'a T)>; 2]> {
        (0..self.room().max(other.room())).map(move |slot| {
            [self, other]
                .map(|slots| slots.entries.get(slot)?.as_ref().map(|it| (I::from_bits(it.bits), &it.value)))
        })
    }

    /// Stores a part of each value, for slots of that part to decode.
    pub fn encode_part<U: Stored>(&self, out: &mut Encoder, part: impl Fn(&T) -> &U) {
        out.integer(self.entries.len() as u64);
        for entry in &self.entries {
            out.value(&entry.is_some());
            if let Some(Entry { bits, tag, value }) = entry {
                out.tagged_id(*bits, *tag);
                part(value).encode(out);
            }
        }
        out.value(&self.vacant);
    }
}

impl<I: Id, T: Stored> Stored for Slots<I, T> {
    fn blank() -> Self {
        Self::new()
    }

    fn encode(&self, out: &mut Encoder) {
        self.encode_part(out, |value| value);
    }

    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        let room = input.count()?;
        require(room <= MAX_OBJECTS, "it has too many objects")?;
        self.entries.truncate(room);
        let mut live = 0;
        for slot in 0..room {
            if slot == self.entries.len() {
                self.entries
                    .try_reserve(1)
                    .map_err(|_| Fault("it has more objects than there is memory for"))?;
                self.entries.push(None);
            }
            if !input.value::<bool>()? {
                self.entries[slot] = None;
                continue;
            }
            let entry =
                self.entries[slot].get_or_insert_with(|| Entry { bits: 0, tag: 0, value: T::blank() });
            (entry.bits, entry.tag) = input.tagged_id(I::NOUN)?;
            require(slot_of(entry.bits) == slot, "an object is in another's place")?;
            entry.value.decode(input)?;
            live += 1;
        }
        self.vacant.decode(input)?;
        require(
            live + self.vacant.len() == room && self.are_vacant_slots_sound(),
            "its vacant slots are wrong",
        )
    }
}

impl<I, T> Slots<I, T> {
    /// Whether each is empty, and listed once.
    fn are_vacant_slots_sound(&mut self) -> bool {
        // A bit for each slot is kept after the list's end, in memory that the next restore finds again.
        let Self { entries, vacant, .. } = self;
        let is_empty = vacant.iter().all(|&slot| entries.get(slot).is_some_and(Option::is_none));
        let count = vacant.len();
        vacant.resize(count + entries.len().div_ceil(32), 0);
        let is_unique = is_empty
            && (0..count).all(|index| {
                let (word, bit) = (count + vacant[index] / 32, 1 << (vacant[index] % 32));
                vacant[word] ^= bit;
                vacant[word] & bit != 0
            });
        vacant.truncate(count);
        is_unique
    }
}

/// An id that has never been given out.
pub(crate) fn new_id(slot: usize) -> u64 {
    NEXT_SERIAL.fetch_add(1, Ordering::Relaxed) << INDEX_BITS | slot as u64
}

/// Whether this process can have given out an id.
pub(crate) fn is_issued(bits: u64) -> bool {
    bits >> INDEX_BITS < NEXT_SERIAL.load(Ordering::Relaxed)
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
