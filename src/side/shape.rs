//! The geometry that a game adds.

use crate::base::bytes::{Reader, Writer, corrupt};
use crate::base::error::Result;
use crate::geometry::{Rect, Vec2};

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Segment([Vec2; 2]),
    OneWay([Vec2; 2]),
    /// Solid inside, by the even-odd rule.
    Polygon(Box<[Vec2]>),
    /// Bottom and top.
    Ladder([Vec2; 2]),
}

impl Shape {
    pub(super) fn points(&self) -> &[Vec2] {
        match self {
            Self::Segment(ends) | Self::OneWay(ends) | Self::Ladder(ends) => ends,
            Self::Polygon(corners) => corners,
        }
    }

    pub fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let points = self.points();
        let count = if matches!(self, Self::Polygon(_)) { points.len() } else { 1 };
        (0..count).map(move |index| [points[index], points[(index + 1) % points.len()]])
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.points().iter().copied())
    }
}

/// The stored form.
impl Shape {
    pub fn write(&self, out: &mut Writer) {
        out.put(match self {
            Self::Segment(_) => 0_u8,
            Self::OneWay(_) => 1,
            Self::Polygon(_) => 2,
            Self::Ladder(_) => 3,
        });
        out.list(self.points(), |out, &point| out.vec2(point));
    }

    pub fn read(input: &mut Reader) -> Result<Self> {
        let (kind, points) = (input.get::<u8>()?, input.list(Reader::vec2)?);
        match (kind, &points[..]) {
            (0, &[a, b]) if a != b => Ok(Self::Segment([a, b])),
            (1, &[a, b]) if a.x != b.x => Ok(Self::OneWay([a, b])),
            (2, [_, _, _, ..]) => Ok(Self::Polygon(points.into())),
            (3, &[a, b]) if a.y < b.y && (a.x - b.x).abs() < 1.0 => Ok(Self::Ladder([a, b])),
            _ => Err(corrupt("a shape is of no known kind, or has no size")),
        }
    }
}
