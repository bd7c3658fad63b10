//! Reads what an encoder wrote, or what may only look like it.

use super::{Stored, Tables};

/// Why bytes were refused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fault(pub &'static str);

impl Fault {
    pub const NEWER: Self = Self("has a field or a variant that this library does not know");
    const SHORT: Self = Self("a section ends too soon");
}

pub(crate) type Decoded<T = ()> = Result<T, Fault>;

#[inline]
pub(crate) fn require(holds: bool, otherwise: &'static str) -> Decoded {
    if holds { Ok(()) } else { Err(Fault(otherwise)) }
}

pub(crate) struct Decoder<'a> {
    /// Those that are left.
    pub bytes: &'a [u8],
    pub(super) tables: Option<&'a mut Tables>,
    /// Without tables, gives the id that a stored one now stands for, by its kind's noun.
    rename: &'a dyn Fn(&str, u64) -> u64,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8], tables: Option<&'a mut Tables>) -> Self {
        Self { bytes, tables, rename: &|_, bits| bits }
    }

    pub fn renaming(bytes: &'a [u8], rename: &'a dyn Fn(&str, u64) -> u64) -> Self {
        Self { bytes, tables: None, rename }
    }

    #[inline]
    pub fn value<T: Stored>(&mut self) -> Decoded<T> {
        let mut value = T::blank();
        value.decode(self).map(|()| value)
    }

    /// Decodes a value that must take up all the bytes.
    pub fn whole(mut self, value: &mut impl Stored) -> Decoded {
        value.decode(&mut self)?;
        require(self.bytes.is_empty(), "a section has bytes left over")
    }

    #[inline]
    pub fn byte(&mut self) -> Decoded<u8> {
        self.bytes.split_off_first().copied().ok_or(Fault::SHORT)
    }

    /// A byte below `known`. A later release may know more.
    #[inline]
    pub fn choice(&mut self, known: u8) -> Decoded<u8> {
        Some(self.byte()?).filter(|&choice| choice < known).ok_or(Fault::NEWER)
    }

    pub fn take(&mut self, count: usize) -> Decoded<&'a [u8]> {
        self.bytes.split_off(..count).ok_or(Fault::SHORT)
    }

    #[inline]
    pub fn integer(&mut self) -> Decoded<u64> {
        let (mut integer, mut shift) = (0, 0);
        loop {
            let byte = self.byte()?;
            integer |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(integer);
            }
            shift += 7;
            require(shift < u64::BITS, "a number is too long")?;
        }
    }

    /// The bits of a float.
    #[inline]
    pub fn float(&mut self) -> Decoded<u64> {
        const KEPT: [u64; 9] = [0, !0 << 56, !0 << 48, !0 << 40, !0 << 32, !0 << 24, !0 << 16, !0 << 8, !0];
        match self.bytes.first_chunk::<9>() {
            Some(&[count @ ..=8, ref highest @ ..]) => {
                self.bytes = &self.bytes[1 + usize::from(count)..];
                Ok(u64::from_be_bytes(*highest) & KEPT[usize::from(count)])
            }
            _ => self.last_float(),
        }
    }

    #[cold]
    fn last_float(&mut self) -> Decoded<u64> {
        let (count, mut highest) = (usize::from(self.byte()?), [0; 8]);
        highest.get_mut(..count).ok_or(Fault("a number is too long"))?.copy_from_slice(self.take(count)?);
        Ok(u64::from_be_bytes(highest))
    }

    /// The length of a list. Every item takes a byte, so a false one is soon found out.
    #[inline]
    pub fn count(&mut self) -> Decoded<usize> {
        let count = self.integer()?;
        require(count <= self.bytes.len() as u64, "a list is longer than its section")
            .map(|()| count as usize)
    }

    #[inline]
    pub fn id(&mut self, noun: &str) -> Decoded<u64> {
        let number = self.integer()?;
        self.tables
            .as_ref()
            .map_or_else(|| Ok((self.rename)(noun, number)), |tables| Ok(tables.id(number)?.0))
    }

    #[inline]
    pub fn tagged_id(&mut self, noun: &str) -> Decoded<(u64, u64)> {
        let number = self.integer()?;
        let (bits, tag) = match &self.tables {
            Some(tables) => tables.id(number)?,
            None => ((self.rename)(noun, number), self.integer()?),
        };
        require(bits != 0, "an object's id is null").map(|()| (bits, tag))
    }
}
