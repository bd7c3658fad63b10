//! The stored form of state, for snapshots and recordings. `docs/snapshots.md` has the format.
//!
//! A value is decoded in place, so that its lists keep their memory. Ids are stored apart from the state, and a
//! shared value only once.

mod decoder;
mod encoder;
mod plain;
mod shared;

pub(crate) use decoder::{Decoded, Decoder, Fault, require};
pub(crate) use encoder::Encoder;
pub(crate) use shared::Tables;

/// Implement it with [`stored!`].
pub(crate) trait Stored: Sized {
    /// Any value, to decode into.
    fn blank() -> Self;
    fn encode(&self, out: &mut Encoder);
    /// After a fault, the value is good only for decoding into again.
    fn decode(&mut self, input: &mut Decoder) -> Decoded;
}

/// Lists what is stored of a type. A field or variant that is not listed does not compile.
///
/// ```text
/// stored! { struct Move { kind, goal, dashes = 0 } except { route } if |it| it.dashes <= MOST_DASHES }
/// stored! { enum Cause { Start, Slip(count), Block { reason, miss } } }
/// ```
///
/// The order is the format, so add at the end, and never take away or change the meaning of what a release has
/// stored. Give a new field the value that it has in older snapshots, as `dashes` has here. What stands under
/// `except` is left as it was. The `if` refuses values that would make a step panic.
macro_rules! stored {
    (struct $name:ident { $($field:ident $(= $old:expr)?),* $(,)? }
        $(except { $($left:ident),* })? $(if |$it:ident| $is_sound:expr)?
    ) => {
        const _: () = {
            use $crate::base::stored::{Decoded, Decoder, Encoder, Stored, stored};

            #[expect(non_camel_case_types, reason = "it numbers the fields")]
            #[allow(dead_code)]
            enum Place { $($field,)* Count }

            impl Stored for $name {
                fn blank() -> Self {
                    Self { $($field: Stored::blank(),)* $($($left: Default::default(),)*)? }
                }

                fn encode(&self, out: &mut Encoder) {
                    out.byte(Place::Count as u8);
                    $(Stored::encode(&self.$field, out);)*
                }

                fn decode(&mut self, input: &mut Decoder) -> Decoded {
                    let _count = input.choice(Place::Count as u8 + 1)?;
                    $(stored!(@field self.$field, input, (Place::$field as u8) < _count $(, $old)?);)*
                    $(
                        let $it = &*self;
                        let fault = concat!("it has an impossible ", stringify!($name));
                        $crate::base::stored::require($is_sound, fault)?;
                    )?
                    Ok(())
                }
            }
        };
    };
    (@field $place:expr, $input:ident, $is_there:expr) => {
        Stored::decode(&mut $place, $input)?
    };
    (@field $place:expr, $input:ident, $is_there:expr, $old:expr) => {
        if $is_there { Stored::decode(&mut $place, $input)? } else { $place = $old }
    };
    (enum $name:ident { $($variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)? }
        $(if |$it:ident| $is_sound:expr)?
    ) => {
        const _: () = {
            use $crate::base::stored::{Decoded, Decoder, Encoder, Stored};

            #[derive(Clone, Copy)]
            enum Choice { $($variant),* }
            const CHOICES: &[Choice] = &[$(Choice::$variant),*];

            impl Stored for $name {
                fn blank() -> Self {
                    match CHOICES[0] {$(
                        Choice::$variant => {
                            $($(let $item = Stored::blank();)*)?
                            Self::$variant $(($($item),*))? $({ $($field: Stored::blank()),* })?
                        }
                    )*}
                }

                fn encode(&self, out: &mut Encoder) {
                    match self {$(
                        Self::$variant $(($($item),*))? $({ $($field),* })? => {
                            out.byte(Choice::$variant as u8);
                            $($(Stored::encode($item, out);)*)?
                            $($(Stored::encode($field, out);)*)?
                        }
                    )*}
                }

                fn decode(&mut self, input: &mut Decoder) -> Decoded {
                    *self = match CHOICES[usize::from(input.choice(CHOICES.len() as u8)?)] {$(
                        Choice::$variant => {
                            $($(let $item = input.value()?;)*)?
                            Self::$variant $(($($item),*))? $({ $($field: input.value()?),* })?
                        }
                    )*};
                    $(
                        let $it = &*self;
                        let fault = concat!("it has an impossible ", stringify!($name));
                        $crate::base::stored::require($is_sound, fault)?;
                    )?
                    Ok(())
                }
            }
        };
    };
}
pub(crate) use stored;
