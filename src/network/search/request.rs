//! What a search is asked.

use glam::Vec2 as Coarse;

use crate::geometry::Rect;
use crate::network::table::lesser;
use crate::network::{TileGraph, TileKey};

pub(crate) struct Request<P> {
    pub start: (TileKey, P),
    pub goal: Option<(TileKey, P)>,
    /// The metres between the two, in a straight line.
    pub distance: f64,
    pub estimate: Estimate,
    /// Only a way that costs less is wanted.
    pub limit: f32,
}

impl<P> Request<P> {
    /// To come to every place that the filter allows.
    pub fn flood(start: (TileKey, P)) -> Self {
        Self { start, goal: None, distance: 0.0, estimate: Estimate::default(), limit: f32::INFINITY }
    }
}

/// The least that the rest of a way may cost, from any point.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    pub goal: Coarse,
    /// The least cost of a metre along each axis.
    pub pace: Coarse,
    /// No estimate is higher, since a link that beats the pace ends this near to the goal.
    pub most: f32,
}

impl Estimate {
    #[inline]
    pub fn at(&self, point: Coarse) -> f32 {
        lesser(((point - self.goal) * self.pace).length(), self.most)
    }

    /// The same for points that are given by all their x and all their y, which lets it be done in vectors.
    #[inline(always)]
    pub(super) fn at_each(self, [x, y]: [&[f32]; 2]) -> impl Iterator<Item = f32> {
        x.iter().zip(y).map(move |(&x, &y)| self.at(Coarse::new(x, y)))
    }
}

/// What one body keeps away from, though the network allows it.
pub(crate) trait Filter<T: TileGraph> {
    /// Whether it may rule out any step inside a box. Tables serve only where it does not.
    fn touches(&self, area: Rect) -> bool;

    fn allows(&self, key: TileKey, tile: &T, from: T::Place, step: u32) -> bool;
}

pub(crate) struct Unfiltered;

impl<T: TileGraph> Filter<T> for Unfiltered {
    fn touches(&self, _: Rect) -> bool {
        false
    }

    fn allows(&self, _: TileKey, _: &T, _: T::Place, _: u32) -> bool {
        true
    }
}
