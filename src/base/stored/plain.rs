//! The stored form of numbers and of the standard containers.

use std::collections::VecDeque;

use super::{Decoded, Decoder, Encoder, Fault, Stored, require};

impl Stored for bool {
    fn blank() -> Self {
        false
    }

    #[inline]
    fn encode(&self, out: &mut Encoder) {
        out.byte(u8::from(*self));
    }

    #[inline]
    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        let byte = input.byte()?;
        *self = byte == 1;
        require(byte <= 1, "a flag is neither true nor false")
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Stored for $integer {
            fn blank() -> Self {
                0
            }

            #[inline]
            fn encode(&self, out: &mut Encoder) {
                out.integer(*self as u64);
            }

            #[inline]
            fn decode(&mut self, input: &mut Decoder) -> Decoded {
                *self = Self::try_from(input.integer()?).map_err(|_| Fault("a number is too large"))?;
                Ok(())
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize);

macro_rules! floats {
    ($($float:ty, $bits:ty;)*) => {$(
        impl Stored for $float {
            fn blank() -> Self {
                0.0
            }

            #[inline]
            fn encode(&self, out: &mut Encoder) {
                out.floats([u64::from(self.to_bits()) << (64 - <$bits>::BITS)]);
            }

            #[inline]
            fn decode(&mut self, input: &mut Decoder) -> Decoded {
                *self = Self::from_bits((input.float()? >> (64 - <$bits>::BITS)) as $bits);
                require(!self.is_nan(), "a number is NaN")
            }
        }
    )*};
}

floats!(f32, u32; f64, u64;);

impl<T: Stored> Stored for Option<T> {
    fn blank() -> Self {
        None
    }

    #[inline]
    fn encode(&self, out: &mut Encoder) {
        out.value(&self.is_some());
        if let Some(value) = self {
            value.encode(out);
        }
    }

    #[inline]
    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        if input.value()? {
            return self.get_or_insert_with(T::blank).decode(input);
        }
        *self = None;
        Ok(())
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn blank() -> Self {
        (A::blank(), B::blank())
    }

    #[inline]
    fn encode(&self, out: &mut Encoder) {
        self.0.encode(out);
        self.1.encode(out);
    }

    #[inline]
    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        self.0.decode(input)?;
        self.1.decode(input)
    }
}

/// Its length is not stored, so changing that changes the format.
impl<T: Stored, const COUNT: usize> Stored for [T; COUNT] {
    fn blank() -> Self {
        std::array::from_fn(|_| T::blank())
    }

    #[inline]
    fn encode(&self, out: &mut Encoder) {
        self.iter().for_each(|item| item.encode(out));
    }

    #[inline]
    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        self.iter_mut().try_for_each(|item| item.decode(input))
    }
}

impl<T: Stored> Stored for Box<T> {
    fn blank() -> Self {
        Self::new(T::blank())
    }

    fn encode(&self, out: &mut Encoder) {
        T::encode(self, out);
    }

    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        T::decode(self, input)
    }
}

impl<T: Stored> Stored for Box<[T]> {
    fn blank() -> Self {
        Self::default()
    }

    fn encode(&self, out: &mut Encoder) {
        out.list(self);
    }

    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        input.value().map(|items: Vec<T>| *self = items.into())
    }
}

macro_rules! lists {
    ($($list:ident $push:ident)*) => {$(
        impl<T: Stored> Stored for $list<T> {
            fn blank() -> Self {
                Self::new()
            }

            #[inline]
            fn encode(&self, out: &mut Encoder) {
                out.list(self);
            }

            /// It grows as items are read, so a false count takes no more memory than the bytes justify.
            #[inline]
            fn decode(&mut self, input: &mut Decoder) -> Decoded {
                let count = input.count()?;
                self.truncate(count);
                self.iter_mut().try_for_each(|item| item.decode(input))?;
                (self.len()..count).try_for_each(|_| input.value().map(|item| self.$push(item)))
            }
        }
    )*};
}

lists!(Vec push VecDeque push_back);
