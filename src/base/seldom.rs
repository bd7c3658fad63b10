//! An optional value that takes up no room until there is one.

use std::ops::Deref;

use super::stored::{Decoded, Decoder, Encoder, Stored};

/// For a large part that most of its owners never have. It reads as an `Option`. The first value allocates, and later
/// ones use the same memory.
#[derive(Clone)]
pub(crate) struct Seldom<T>(Option<Box<Option<T>>>);

impl<T> Default for Seldom<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Deref for Seldom<T> {
    type Target = Option<T>;

    #[inline]
    fn deref(&self) -> &Option<T> {
        self.0.as_deref().unwrap_or(&None)
    }
}

impl<T> Seldom<T> {
    /// Allocates now, if it has not yet.
    pub fn make_room(&mut self) -> &mut Option<T> {
        self.0.get_or_insert_default()
    }

    #[inline]
    pub fn as_mut(&mut self) -> Option<&mut T> {
        self.0.as_deref_mut()?.as_mut()
    }

    pub fn take(&mut self) -> Option<T> {
        self.0.as_deref_mut()?.take()
    }

    /// Gives the old value.
    pub fn replace(&mut self, value: Option<T>) -> Option<T> {
        match value {
            Some(value) => self.make_room().replace(value),
            None => self.take(),
        }
    }
}

impl<T: Stored> Stored for Seldom<T> {
    fn blank() -> Self {
        Self::default()
    }

    fn encode(&self, out: &mut Encoder) {
        out.value(&**self);
    }

    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        if input.value()? {
            return self.make_room().get_or_insert_with(T::blank).decode(input);
        }
        self.take();
        Ok(())
    }
}
