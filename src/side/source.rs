//! The geometry that a game has added, in groups, and what has changed since the last commit.

use crate::base::check;
use crate::base::error::Result;
use crate::base::ids::GroupId;
use crate::base::limits::{MAX_EDGE_METRES, MAX_EDGES};
use crate::base::slots::Slots;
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
    fn points(&self) -> &[Vec2] {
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

/// The number of edges, and their length in whole metres.
fn measure(shapes: &[Shape]) -> (usize, usize) {
    let edges = shapes.iter().flat_map(Shape::edges);
    edges.fold((0, 0), |(count, metres), [a, b]| (count + 1, metres + a.distance(b) as usize))
}

#[derive(Default)]
pub(crate) struct Source {
    /// The shapes that belong to no group.
    own: Vec<Shape>,
    pub groups: Slots<GroupId, Vec<Shape>>,
    edges: usize,
    metres: usize,
    /// The box of each shape added or removed since the last commit.
    pub changed: Vec<Rect>,
}

impl Source {
    /// Adds all of the shapes, or none.
    pub fn add(&mut self, group: Option<GroupId>, shapes: Vec<Shape>) -> Result<()> {
        let list = match group {
            Some(group) => self.groups.get_mut(group)?,
            None => &mut self.own,
        };
        let (edges, metres) = measure(&shapes);
        check::within_limit("edges", self.edges + edges, MAX_EDGES, "MAX_EDGES")?;
        check::within_limit("metres of edge", self.metres + metres, MAX_EDGE_METRES, "MAX_EDGE_METRES")?;
        self.edges += edges;
        self.metres += metres;
        self.changed.extend(shapes.iter().map(Shape::bounds));
        list.extend(shapes);
        Ok(())
    }

    pub fn clear(&mut self, group: GroupId) -> Result<()> {
        let shapes = std::mem::take(self.groups.get_mut(group)?);
        let (edges, metres) = measure(&shapes);
        self.edges -= edges;
        self.metres -= metres;
        self.changed.extend(shapes.iter().map(Shape::bounds));
        Ok(())
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.own.iter().chain(self.groups.iter().flat_map(|(_, shapes)| shapes))
    }
}
