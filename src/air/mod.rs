//! The free air of a side view, for flyers that avoid solids.
//!
//! It is a flat mesh, laid on its back: each solid is grown by the body's box, and made a wall of a top-down level. A
//! [`Layer`] keeps that level in step with the side view's, and a [`View`] turns questions and answers over.

mod layer;
mod smooth;
mod view;

pub(crate) use layer::{CLEARANCE, Layer};
pub(crate) use view::{Scratch, View};

use crate::geometry::{Bounds, Interval, Vec3, from_above, lift};

fn to_mesh(point: Vec3) -> Vec3 {
    lift(point.truncate(), 0.0)
}

fn from_mesh(point: Vec3) -> Vec3 {
    from_above(point).extend(0.0)
}

fn box_to_mesh(bounds: Bounds) -> Bounds {
    Bounds::over(bounds.flat(), Interval::point(0.0).grow(1.0))
}
