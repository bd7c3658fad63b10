//! Points and ids, between Godot's types and the library's.

use godot::prelude::*;
use surefoot::{Id, Point};

pub fn vector(point: Point) -> Vector3 {
    Vector3::from_array(point)
}

pub fn points(vectors: &PackedVector3Array) -> Vec<Point> {
    vectors.as_slice().iter().map(Vector3::to_array).collect()
}

/// GDScript has no optional vector, and Godot's own word for none is `Vector3.INF`.
pub fn vector_or_inf(point: Option<Point>) -> Vector3 {
    point.map_or(Vector3::INF, vector)
}

pub fn id<T: Id>(number: i64) -> T {
    T::from_bits(number.cast_unsigned())
}

pub fn number(id: impl Id) -> i64 {
    id.to_bits().cast_signed()
}
