//! The geometry that a game adds.

use crate::geometry::{Rect, Vec2};
use crate::space::TileKind;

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
    /// What a box of like tiles stands for.
    pub fn of_tiles(tile: TileKind, rect: Rect) -> Self {
        match tile {
            TileKind::OneWay => Self::OneWay([rect.corners()[3], rect.max]),
            TileKind::Ladder => {
                Self::Ladder([rect.center().with_y(rect.min.y), rect.center().with_y(rect.max.y)])
            }
            _ => Self::Polygon(rect.corners().into()),
        }
    }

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
