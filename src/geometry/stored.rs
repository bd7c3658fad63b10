//! The stored form of points and boxes.

use super::frame::{Axes, GraphKind};
use super::{Bounds, EPSILON, Interval, Vec2, Vec3, Volume, VolumeForm};
use crate::base::limits::MAX_COORDINATE;
use crate::base::stored::{Decoded, Decoder, Encoder, Stored, require, stored};

/// The farthest coordinate, in metres. A turned box reaches past the limit that its corners kept.
pub(crate) const FARTHEST: f64 = 2.5 * MAX_COORDINATE as f64;
/// No vector is longer along an axis, not even an acceleration over the shortest step. Its square is still a number.
const LONGEST: f64 = 1e100;

/// Whether a point could be part of a level. A body may fall farther.
pub(crate) fn is_in_range(point: Vec3) -> bool {
    point.abs().max_element() <= FARTHEST
}

macro_rules! vectors {
    ($($vector:ty { $($axis:ident),* })*) => {$(
        impl Stored for $vector {
            fn blank() -> Self {
                Self::ZERO
            }

            #[inline]
            fn encode(&self, out: &mut Encoder) {
                out.floats([$(f64::from(self.$axis).to_bits()),*]);
            }

            #[inline]
            fn decode(&mut self, input: &mut Decoder) -> Decoded {
                $(self.$axis = f64::from_bits(input.float()?) as _;)*
                require($((f64::from(self.$axis).abs() <= LONGEST))&*, "a vector is too long")
            }
        }
    )*};
}

vectors!(Vec3 { x, y, z } Vec2 { x, y } glam::Vec2 { x, y });

/// The empty box, whose corners are infinite, is stored as none.
impl Stored for Bounds {
    fn blank() -> Self {
        Self::EMPTY
    }

    fn encode(&self, out: &mut Encoder) {
        out.value(&(*self != Self::EMPTY).then_some([self.min, self.max]));
    }

    fn decode(&mut self, input: &mut Decoder) -> Decoded {
        let corners: Option<[Vec3; 2]> = input.value()?;
        *self = corners.map_or(Self::EMPTY, |[min, max]| Self { min, max });
        require(corners.is_none_or(|[min, max]| min.cmple(max).all()), "a box is inside out")
    }
}

stored! { struct Interval { low, high } }
stored! {
    struct Volume { bounds, form, turn }
    if |it| it.bounds != Bounds::EMPTY && (it.turn.length() - 1.0).abs() < EPSILON
}
stored! { enum VolumeForm { Box, Cylinder } }
stored! { enum GraphKind { Side, Mesh, TopDown } }
stored! { enum Axes { YUp, YDown, ZUp } }
