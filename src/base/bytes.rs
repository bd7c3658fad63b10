//! Little-endian numbers and lists, written for saved graphs and read back with suspicion.

use std::ops::RangeInclusive;

use super::error::{Error, ErrorKind, Result};

/// A number as it is stored.
pub(crate) trait Number: Copy + PartialOrd + std::fmt::Display {
    fn append_to(self, bytes: &mut Vec<u8>);
    fn split_off(bytes: &[u8]) -> Option<(Self, &[u8])>;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Number for $number {
            fn append_to(self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }

            fn split_off(bytes: &[u8]) -> Option<(Self, &[u8])> {
                bytes.split_first_chunk().map(|(first, rest)| (Self::from_le_bytes(*first), rest))
            }
        }
    )*};
}

numbers!(u8 u16 i16 u32 i32 u64 f32 f64);

#[derive(Default)]
pub(crate) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn put(&mut self, number: impl Number) {
        number.append_to(&mut self.0);
    }

    pub fn all(&mut self, numbers: impl IntoIterator<Item: Number>) {
        numbers.into_iter().for_each(|number| self.put(number));
    }

    /// Flags as the bits of one byte, the first lowest.
    pub fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.put(flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag)));
    }

    /// A value as its place in a table, which must hold it.
    pub fn choice<T: PartialEq>(&mut self, table: &[T], value: T) {
        self.put(table.iter().position(|known| *known == value).expect("the table is complete") as u8);
    }

    /// A length, and then the bytes that `write` gives, which a reader can so pass over.
    pub fn block(&mut self, write: impl FnOnce(&mut Self)) {
        let start = self.0.len();
        self.put(0_u32);
        write(self);
        let length = (self.0.len() - start - 4) as u32;
        self.0[start..start + 4].copy_from_slice(&length.to_le_bytes());
    }

    /// A count, and then the items.
    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        let start = self.0.len();
        self.put(0_u32);
        let count = items.into_iter().map(|item| write(self, item)).count() as u32;
        self.0[start..start + 4].copy_from_slice(&count.to_le_bytes());
    }
}

pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    pub fn get<T: Number>(&mut self) -> Result<T> {
        let (number, rest) = T::split_off(self.0).ok_or_else(|| corrupt("a section ends too soon"))?;
        self.0 = rest;
        Ok(number)
    }

    #[inline]
    pub fn within<T: Number>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T> {
        inside(what, self.get()?, range)
    }

    pub fn flags<const N: usize>(&mut self) -> Result<[bool; N]> {
        let bits = self.within("a set of flags", 0..=(1_u8 << N) - 1)?;
        Ok(std::array::from_fn(|flag| bits >> flag & 1 == 1))
    }

    pub fn choice<T: Copy>(&mut self, what: &str, table: &[T]) -> Result<T> {
        Ok(table[usize::from(self.within(what, 0..=table.len() as u8 - 1)?)])
    }

    /// The list grows as items are read, so a false count takes no more memory than the bytes justify.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        const TRUSTED: usize = 1024;
        let count = self.get::<u32>()? as usize;
        ensure(count <= self.0.len(), "a list is longer than its section")?;
        let mut items = Vec::with_capacity(count.min(TRUSTED));
        for _ in 0..count {
            items.push(read(self)?);
        }
        Ok(items)
    }

    pub fn finish(self) -> Result<()> {
        ensure(self.0.is_empty(), "a section has bytes left over")
    }
}

/// NaN is in no range.
#[inline]
pub(crate) fn inside<T: Number>(what: &str, number: T, range: RangeInclusive<T>) -> Result<T> {
    if range.contains(&number) {
        return Ok(number);
    }
    Err(corrupt(format!("{what} is {number}, but must be from {} to {}", range.start(), range.end())))
}

#[cold]
pub(crate) fn corrupt(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::CorruptData, format!("the saved graph is corrupt: {cause}. Bake and save it again"))
}

#[inline]
pub(crate) fn ensure(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(corrupt(otherwise)) }
}
