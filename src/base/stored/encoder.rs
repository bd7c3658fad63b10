//! Writes numbers in as few bytes as keep every bit.

use super::{Stored, Tables};

pub(crate) struct Encoder<'a> {
    pub bytes: &'a mut Vec<u8>,
    /// Without them, an id is stored as it is, and nothing shared can be.
    pub(super) tables: Option<&'a mut Tables>,
}

impl<'a> Encoder<'a> {
    pub fn new(bytes: &'a mut Vec<u8>, tables: Option<&'a mut Tables>) -> Self {
        Self { bytes, tables }
    }

    #[inline]
    pub fn value(&mut self, value: &impl Stored) {
        value.encode(self);
    }

    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// Seven bits to a byte, the lowest first.
    #[inline]
    pub fn integer(&mut self, mut integer: u64) {
        while integer >= 0x80 {
            self.byte(integer as u8 | 0x80);
            integer >>= 7;
        }
        self.byte(integer as u8);
    }

    /// The bits of some floats, each as a count and then that many of its highest bytes. The rest are zero.
    #[inline]
    pub fn floats<const COUNT: usize>(&mut self, floats: [u64; COUNT]) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice([[0; 9]; COUNT].as_flattened());
        let (room, mut used) = (&mut self.bytes[start..], 0);
        for bits in floats {
            let count = 8 - bits.trailing_zeros() as usize / 8;
            room[used] = count as u8;
            room[used + 1..used + 9].copy_from_slice(&bits.to_be_bytes());
            used += 1 + count;
        }
        self.bytes.truncate(start + used);
    }

    #[inline]
    pub fn list<'i, T: Stored + 'i>(
        &mut self,
        items: impl IntoIterator<Item = &'i T, IntoIter: ExactSizeIterator>,
    ) {
        let items = items.into_iter();
        self.integer(items.len() as u64);
        items.for_each(|item| item.encode(self));
    }

    #[inline]
    pub fn id(&mut self, bits: u64) {
        let number = self.tables.as_mut().map_or(bits, |tables| tables.number_id(bits));
        self.integer(number);
    }

    /// The id must not be null.
    #[inline]
    pub fn tagged_id(&mut self, bits: u64, tag: u64) {
        let Some(tables) = &mut self.tables else { return self.value(&(bits, tag)) };
        let number = tables.number_id(bits);
        tables.ids[number as usize - 1].1 = tag;
        self.integer(number);
    }
}
