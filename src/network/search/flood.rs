//! Goes through the places near a start, the cheapest first.

use super::{Filter, Request, Search};
use crate::geometry::Rect;
use crate::network::{Network, TileGraph, TileKey};

/// Has every tile searched step by step.
struct Stepwise<F>(F);

impl<T: TileGraph, F: Fn(TileKey, &T, T::Place, u32) -> bool> Filter<T> for Stepwise<F> {
    fn touches(&self, _: Rect) -> bool {
        true
    }

    fn allows(&self, key: TileKey, tile: &T, from: T::Place, step: u32) -> bool {
        self.0(key, tile, from, step)
    }
}

impl<T: TileGraph> Network<T> {
    /// Takes the steps that are allowed, up to a cost. Given a place and its cost, `visit` gives a new limit.
    pub fn flood(
        &self,
        start: (TileKey, T::Place),
        limit: f32,
        allows: impl Fn(TileKey, &T, T::Place, u32) -> bool,
        mut visit: impl FnMut(TileKey, T::Place, f32) -> f32,
        search: &mut Search,
    ) {
        let request = Request { limit, ..Request::flood(start) };
        self.run(&request, &Stepwise(allows), |key, _: &T, place, cost| visit(key, place, cost), search);
    }
}
