//! Finds the cheapest way over a network.
//!
//! A [sweep] carries costs up from the start and from the goal, by tables alone. If a cheaper way might leave the
//! regions that it has come to, A* goes on from there, and crosses other regions by their tables too. Only a very
//! short trip, and the tiles that a filter touches, are searched step by step. A trip that turns out to be far longer
//! than the straight line is begun again, with a sweep that goes up to larger regions.

mod cover;
mod flood;
mod request;
mod run;
mod side;
mod sweep;
mod trail;

use cover::Cover;
pub(crate) use request::{Estimate, Filter, Request, Unfiltered};
use run::{Arrival, Hop, Run, Visit};
use sweep::Sweep;
pub(crate) use trail::Notes;
use trail::Trail;

use super::{Network, TileGraph, TileKey};
use crate::search::Queue;

/// The working memory of searches, and the result of the last one.
#[derive(Default)]
pub(crate) struct Search {
    sweep: Sweep,
    cover: Cover,
    queue: Queue,
    /// The nodes of the tiles that are searched step by step.
    visits: Vec<Visit>,
    /// The cost to each entry of each cell.
    entry_costs: Vec<f32>,
    /// Three numbers for each exit of the regions that are crossed by their tables.
    exit_costs: Vec<f32>,
    followed_costs: Vec<f32>,
    estimates: Vec<f32>,
    /// The exits that are being followed.
    arrivals: Vec<Arrival>,
    hops: Vec<Hop>,
    trail: Trail,
    /// Those of the way that was found.
    pub notes: Notes,
    /// Counts up, in units of about one node.
    pub work: usize,
}

impl Search {
    /// Forgets all that A* has come to.
    fn begin(&mut self, pages: usize) {
        self.cover.begin(pages);
        self.queue.clear();
        self.visits.clear();
        self.entry_costs.clear();
        self.exit_costs.clear();
        self.followed_costs.clear();
        self.estimates.clear();
        self.hops.clear();
    }
}

impl<T: TileGraph> Network<T> {
    /// Gives the cost of the cheapest way that is under the request's limit, and leaves the notes of its steps in `search`.
    ///
    /// `finish` is asked, of each place that is come to step by step, what the walk from there to the goal costs.
    /// Infinite means that there is none.
    pub fn search(
        &self,
        request: &Request<T::Place>,
        filter: &impl Filter<T>,
        mut finish: impl FnMut(TileKey, &T, T::Place) -> f32,
        search: &mut Search,
    ) -> Option<f32> {
        self.run(request, filter, |key, tile: &T, place, cost| cost + finish(key, tile, place), search)
    }

    /// Here `finish` is told the cost of the way to a place, and gives that of the whole way.
    fn run(
        &self,
        request: &Request<T::Place>,
        filter: &impl Filter<T>,
        finish: impl FnMut(TileKey, &T, T::Place, f32) -> f32,
        search: &mut Search,
    ) -> Option<f32> {
        search.notes.clear();
        Run::new(self, request, filter, finish, search).find()
    }
}
