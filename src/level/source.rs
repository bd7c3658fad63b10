//! The geometry that a game has added, in groups, and what has changed since the last commit.

use std::sync::Arc;

use super::stock::Offer;
use crate::base::check;
use crate::base::error::Result;
use crate::base::ids::GroupId;
use crate::base::limits::{MAX_EDGE_METRES, MAX_EDGES, MAX_TRIANGLES};
use crate::base::slots::Slots;
use crate::geometry::{Bounds, Rect};
use crate::{mesh, side};

pub(crate) enum Shape {
    Side(side::Shape),
    Mesh(Arc<mesh::Shape>),
}

impl From<side::Shape> for Shape {
    fn from(shape: side::Shape) -> Self {
        Self::Side(shape)
    }
}

impl From<mesh::Shape> for Shape {
    fn from(shape: mesh::Shape) -> Self {
        Self::Mesh(Arc::new(shape))
    }
}

impl Shape {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Side(shape) => shape.bounds().into(),
            Self::Mesh(shape) => shape.bounds(),
        }
    }

    /// Its box in the plane in which its space is baked.
    fn rect(&self) -> Rect {
        match self {
            Self::Side(shape) => shape.bounds(),
            Self::Mesh(shape) => shape.bounds().footprint(),
        }
    }

    /// Its edges, their length in whole metres if they are in side view, and its triangles.
    fn size(&self) -> [usize; 3] {
        match self {
            Self::Side(shape) => {
                [shape.edges().count(), shape.edges().map(|[a, b]| a.distance(b) as usize).sum(), 0]
            }
            Self::Mesh(shape) => [shape.edges(), 0, shape.triangles()],
        }
    }
}

fn measure(shapes: &[Shape]) -> [usize; 3] {
    shapes.iter().map(Shape::size).fold([0; 3], |all, one| [0, 1, 2].map(|index| all[index] + one[index]))
}

#[derive(Default)]
pub(crate) struct Source {
    /// The shapes that belong to no group.
    pub own: Vec<Shape>,
    pub groups: Slots<GroupId, Vec<Shape>>,
    size: [usize; 3],
    /// The box of each shape added or removed since the last commit.
    pub changed: Vec<Rect>,
    /// Saved bakes, each of some shapes in a group's list.
    pub stocks: Vec<(Option<GroupId>, Offer)>,
}

impl Source {
    /// Adds all of the shapes, or none.
    pub fn add<S: Into<Shape>>(
        &mut self,
        group: Option<GroupId>,
        shapes: impl IntoIterator<Item = S>,
    ) -> Result<()> {
        let list = match group {
            Some(group) => self.groups.get_mut(group)?,
            None => &mut self.own,
        };
        let shapes: Vec<Shape> = shapes.into_iter().map(S::into).collect();
        let added = measure(&shapes);
        let size = [0, 1, 2].map(|index| self.size[index] + added[index]);
        check::within_limit("edges", size[0], MAX_EDGES, "MAX_EDGES")?;
        check::within_limit("metres of edge", size[1], MAX_EDGE_METRES, "MAX_EDGE_METRES")?;
        check::within_limit("triangles", size[2], MAX_TRIANGLES, "MAX_TRIANGLES")?;
        self.size = size;
        self.changed.extend(shapes.iter().map(Shape::rect));
        list.extend(shapes);
        Ok(())
    }

    pub fn clear(&mut self, group: GroupId) -> Result<()> {
        let shapes = std::mem::take(self.groups.get_mut(group)?);
        self.stocks.retain(|(owner, _)| *owner != Some(group));
        self.size.iter_mut().zip(measure(&shapes)).for_each(|(size, removed)| *size -= removed);
        self.changed.extend(shapes.iter().map(Shape::rect));
        Ok(())
    }

    pub fn list(&self, group: Option<GroupId>) -> Result<&Vec<Shape>> {
        group.map_or(Ok(&self.own), |group| self.groups.get(group))
    }

    /// The saved bakes, with their shapes counted among all the [`shapes`](Self::shapes).
    pub fn offers(&self) -> impl Iterator<Item = Offer> {
        self.stocks.iter().map(|(group, (stock, shapes))| {
            let before =
                self.groups.iter().take_while(|(id, _)| Some(*id) != *group).map(|(_, list)| list.len());
            let first = if group.is_some() { self.own.len() + before.sum::<usize>() } else { 0 };
            (stock.clone(), first + shapes.start..first + shapes.end)
        })
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.own.iter().chain(self.groups.iter().flat_map(|(_, shapes)| shapes))
    }
}
