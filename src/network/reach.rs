//! What can be reached from where, without a search for the way.

use std::sync::atomic::Ordering::Relaxed;

use super::{Network, TileGraph, TileKey};
use crate::geometry::Rect;

/// While the level's labels are out of date, one question looks through this many components of tiles before they
/// are worked out again, and all questions together through so many.
const MOST_NEARBY: usize = 96;
const MOST_IN_ALL: usize = 512;

/// A set of the level's components, and the working memory of these questions.
pub(crate) struct Reached {
    list: Vec<u32>,
    is_member: Vec<bool>,
    /// A box round the tiles that they are in.
    pub bounds: Rect,
    /// In place of `list`, where that would need labels that are out of date: a few components of tiles, in order.
    few: Vec<(TileKey, u32)>,
    nearby: Vec<(TileKey, u32)>,
}

impl Default for Reached {
    fn default() -> Self {
        Self {
            list: Vec::new(),
            is_member: Vec::new(),
            bounds: Rect::EMPTY,
            few: Vec::new(),
            nearby: Vec::new(),
        }
    }
}

impl Reached {
    /// The component that it was [gathered](Network::gather) from, if the level's labels were used. Unless it is only
    /// what leads back, that says which it holds.
    pub fn source(&self) -> Option<u32> {
        self.list.first().copied().filter(|_| self.few.is_empty())
    }

    fn add(&mut self, component: u32) {
        if !std::mem::replace(&mut self.is_member[component as usize], true) {
            self.list.push(component);
        }
    }
}

impl<T: TileGraph> Network<T> {
    /// Whether a way leads from one part of a tile to another.
    pub fn leads(&self, from: (TileKey, u32), to: (TileKey, u32), reached: &mut Reached) -> bool {
        if from == to {
            return true;
        }
        if self.spares_labels()
            && let Some(answer) = self.leads_nearby(from, Some(to), &mut reached.nearby)
        {
            return answer;
        }
        let Some([from, to]) = self.components_apart([from, to]) else { return true };
        // An edge always leads to a lower number, so no way to `to` passes below it.
        from > to && self.spread(from, |component| component >= to, reached).is_member[to as usize]
    }

    /// Whether it is plain that every way from one place of a tile to another goes through other tiles.
    pub(super) fn must_leave(&self, key: TileKey, places: [T::Place; 2]) -> bool {
        let label = |place| self.label(key, self.tile(key)?.part(place)?);
        let ([Some(from), Some(to)], Some(components)) = (places.map(label), self.components(key, 0)) else {
            return false;
        };
        // An edge always leads to a lower number.
        from < to || (from > to && components.graph.neighbours(from).all(|next| next < to))
    }

    /// Gathers the components that a part leads to, or only those that also lead back.
    pub fn gather(&self, (tile, part): (TileKey, u32), round_trip: bool, reached: &mut Reached) {
        let is_local = !round_trip && self.spares_labels();
        if is_local && self.leads_nearby((tile, part), None, &mut reached.few).is_some() {
            reached.few.sort_unstable();
            reached.bounds = Rect::over(reached.few.iter().map(|&(tile, _)| self.tiles.grid.rect(tile)));
        } else {
            self.spread(self.component(tile, part), |_| !round_trip, reached);
        }
    }

    /// Whether a part is among those that were [gathered](Self::gather).
    pub fn is_reached(&self, tile: TileKey, part: u32, reached: &Reached) -> bool {
        self.reached_in(tile, reached)(part)
    }

    /// The same for any part of one tile.
    #[inline]
    pub fn reached_in(&self, tile: TileKey, reached: &Reached) -> impl Fn(u32) -> bool + Copy {
        let component = reached.few.is_empty().then(|| self.components_in(tile));
        move |part| match component {
            Some(component) => reached.is_member[component(part) as usize],
            None => {
                self.label(tile, part).is_some_and(|label| reached.few.binary_search(&(tile, label)).is_ok())
            }
        }
    }

    fn spares_labels(&self) -> bool {
        self.whole.components.get().is_none() && self.whole.looked_through.load(Relaxed) < MOST_IN_ALL
    }

    fn spread<'a>(
        &self,
        first: u32,
        is_wanted: impl Fn(u32) -> bool,
        reached: &'a mut Reached,
    ) -> &'a Reached {
        let components = self.level_components();
        for component in reached.list.drain(..) {
            reached.is_member[component as usize] = false;
        }
        reached.is_member.resize(components.bounds.len().max(reached.is_member.len()), false);
        reached.list.reserve(components.bounds.len());
        reached.few.clear();
        reached.bounds = Rect::EMPTY;
        reached.add(first);
        let mut next = 0;
        while let Some(&component) = reached.list.get(next) {
            reached.bounds = reached.bounds.hull(components.bounds[component as usize]);
            components.graph.neighbours(component).filter(|&to| is_wanted(to)).for_each(|to| reached.add(to));
            next += 1;
        }
        reached
    }

    /// Goes from tile to tile, nearest any goal first, and lists what it comes to. None if it gives up.
    fn leads_nearby(
        &self,
        from: (TileKey, u32),
        to: Option<(TileKey, u32)>,
        seen: &mut Vec<(TileKey, u32)>,
    ) -> Option<bool> {
        let in_tile = |(tile, part): (TileKey, u32)| Some((tile, self.label(tile, part)?));
        let (from, to) = (in_tile(from)?, to.and_then(in_tile));
        seen.clear();
        seen.push(from);
        for next in 0..MOST_NEARBY {
            let distance = |&index: &usize| {
                to.map(|(goal, _)| (seen[index].0.cell() - goal.cell()).as_i64vec2().length_squared())
            };
            let Some(nearest) = (next..seen.len()).min_by_key(distance) else { return Some(false) };
            seen.swap(next, nearest);
            self.whole.looked_through.fetch_add(1, Relaxed);
            let (tile, component) = seen[next];
            let components = self.components(tile, 0)?;
            let beyond =
                components.exits_from(component).filter_map(|it| Some((it.tile, self.target_label(it)?)));
            for found in components.graph.neighbours(component).map(|other| (tile, other)).chain(beyond) {
                if seen.len() == 4 * MOST_NEARBY {
                    return None;
                } else if !seen.contains(&found) {
                    seen.push(found);
                }
            }
            if to.is_some_and(|to| seen.contains(&to)) {
                return Some(true);
            }
        }
        None
    }
}
