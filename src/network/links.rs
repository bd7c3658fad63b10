//! The links that one profile has for what a game placed, found by the tile that each starts in.

use std::sync::Arc;

use glam::Vec2 as Coarse;

use super::{Estimate, TileKey, TileMap};
use crate::base::digest::Digest;
use crate::geometry::{BoxMap, Rect, Vec2, Vec3};
use crate::space::{Link, LinkSource, Prices};

/// A link may be this share cheaper than the pace allows, from rounding, and still not be a shortcut.
const ROUNDING: f64 = 1e-3;

/// A link, and the tiles that its start and its end are in.
#[derive(Clone, PartialEq)]
pub(crate) struct AnchoredLink {
    pub link: Arc<Link>,
    pub tiles: [TileKey; 2],
}

#[derive(Clone, PartialEq)]
pub(crate) struct PricedLink {
    pub link: Arc<Link>,
    pub end_tile: TileKey,
    /// In seconds, outside any zone. Infinite while it is switched off.
    pub cost: f32,
}

/// Links that were made together, and stay good until the level changes in one of the boxes that they depend on.
pub(crate) struct Batch {
    pub source: LinkSource,
    pub links: Vec<AnchoredLink>,
    /// The first is round the source's [origin](LinkSource::origin).
    pub depends_on: Vec<Rect>,
}

/// A batch to take out, and one to put in.
pub(crate) struct Swap {
    old: Option<Arc<Batch>>,
    new: Option<Batch>,
}

#[derive(Clone)]
struct Listed {
    /// A hash of its ends, so that the order of a tile's links does not depend on when they were placed.
    order: u64,
    batch: u64,
    link: PricedLink,
}

#[derive(Clone)]
pub(crate) struct LinkSet {
    prices: Prices,
    /// A point in the plane of the tiles.
    in_plane: fn(Vec3) -> Vec2,
    /// The least seconds that a metre along each axis costs, except by a shortcut.
    pace: Vec2,
    batches: BoxMap<Arc<Batch>>,
    by_tile: TileMap<Arc<[Listed]>>,
    /// Where the links that beat the pace end.
    shortcuts: BoxMap<Vec2>,
    /// The most milliseconds that all of those together can save on one way.
    savings: u64,
}

impl LinkSet {
    pub fn new(prices: Prices, in_plane: fn(Vec3) -> Vec2, pace: Vec2) -> Self {
        let (batches, by_tile, shortcuts) = Default::default();
        Self { prices, in_plane, pace, batches, by_tile, shortcuts, savings: 0 }
    }

    /// Those that the profile does not ban.
    pub fn starting_in(&self, tile: TileKey) -> impl Iterator<Item = &PricedLink> {
        self.by_tile.get(tile).into_iter().flat_map(|links| links.iter()).map(|listed| &listed.link)
    }

    /// Each batch that depends on any of these areas, once.
    pub fn depending_on(&self, areas: impl IntoIterator<Item = Rect>) -> Vec<Arc<Batch>> {
        let mut found = Vec::new();
        areas.into_iter().for_each(|area| self.batches.overlapping(area, |batch| found.push(batch)));
        found.sort_unstable_by_key(|batch| batch.source.name());
        found.dedup_by_key(|batch| batch.source.name());
        found.into_iter().cloned().collect()
    }

    /// What an edit does: which batch goes, and which comes, as `make` makes it. Where a source takes the place of
    /// itself, only its price or its switch has changed.
    pub fn swap_for(
        &self,
        [old, new]: &[Option<LinkSource>; 2],
        make: impl FnOnce(LinkSource) -> Batch,
    ) -> Swap {
        let old = old.as_ref().and_then(|old| self.batch_of(old));
        let new = new.clone().map(|source| match &old {
            Some(old) => Batch { source, links: old.links.clone(), depends_on: old.depends_on.clone() },
            None => make(source),
        });
        Swap { old, new }
    }

    /// The same for making again every batch that depends on any of these areas.
    pub fn swaps_near(&self, areas: &[Rect], make: impl Fn(LinkSource) -> Batch) -> Vec<Swap> {
        let swap = |old: Arc<Batch>| Swap { new: Some(make(old.source.clone())), old: Some(old) };
        self.depending_on(areas.iter().copied()).into_iter().map(swap).collect()
    }

    fn batch_of(&self, source: &LinkSource) -> Option<Arc<Batch>> {
        let (name, mut found) = (source.name(), None);
        self.batches.any(Rect::point((self.in_plane)(source.origin())), |batch| {
            found = Some(batch).filter(|batch| batch.source.name() == name);
            found.is_some()
        });
        found.cloned()
    }

    /// Adds the tiles whose links it changes to `stale`.
    pub fn apply(&mut self, Swap { old, new }: Swap, stale: &mut Vec<TileKey>) {
        let (old, new) = (old.as_deref(), new.map(Arc::new));
        let mut tiles = Vec::from_iter(old.iter().flat_map(|old| &old.links).map(|link| link.tiles[0]));
        let mut added = Vec::new();
        if let Some(old) = old {
            old.boxes().for_each(|(area, name)| self.batches.remove(area, name));
            let (ends, saving) = self.shortcuts_of(old);
            ends.into_iter().for_each(|end| self.shortcuts.remove(Rect::point(end), name_of(end)));
            self.savings -= saving;
        }
        if let Some(new) = &new {
            new.boxes().for_each(|(area, name)| self.batches.insert(area, name, new.clone()));
            let (ends, saving) = self.shortcuts_of(new);
            ends.into_iter().for_each(|end| self.shortcuts.insert(Rect::point(end), name_of(end), end));
            self.savings += saving;
            added.extend(new.links.iter().filter_map(|link| Some((link.tiles[0], self.listed(new, link)?))));
        }
        added.sort_by_key(|(tile, _)| *tile);
        tiles.extend(added.iter().map(|(tile, _)| tile));
        tiles.sort_unstable();
        tiles.dedup();
        let (gone, mut added) = (old.map(|old| old.source.name()), added.into_iter().peekable());
        for &tile in &tiles {
            let kept = self.by_tile.get(tile).into_iter().flat_map(|links| links.iter());
            let mut links = Vec::from_iter(kept.filter(|listed| Some(listed.batch) != gone).cloned());
            links.extend(
                std::iter::from_fn(|| added.next_if(|(own, _)| *own == tile)).map(|(_, listed)| listed),
            );
            links.sort_by_key(|listed| (listed.order, listed.batch));
            self.by_tile.set(tile, (!links.is_empty()).then(|| links.into()));
        }
        stale.append(&mut tiles);
    }

    fn listed(&self, batch: &Batch, AnchoredLink { link, tiles }: &AnchoredLink) -> Option<Listed> {
        let order = Digest(link.kind as u64).numbers(link.ends.iter().flat_map(Vec3::to_array)).0;
        let cost = batch.source.price(link, &self.prices)?;
        Some(Listed {
            order,
            batch: batch.source.name(),
            link: PricedLink { link: link.clone(), end_tile: tiles[1], cost },
        })
    }

    /// Where the shortcuts of a batch end, and the most milliseconds that they can save. A ride may be of any length,
    /// so every link to or from a platform counts.
    fn shortcuts_of(&self, batch: &Batch) -> (Vec<Vec2>, u64) {
        let ends_of = |AnchoredLink { link, .. }: &AnchoredLink| {
            let ([start, end], cost) =
                (link.ends.map(self.in_plane), batch.source.price(link, &self.prices)?);
            let beats_pace = f64::from(cost) < ((end - start) * self.pace).length() * (1.0 - ROUNDING);
            (beats_pace || link.is_transfer()).then_some([start, end])
        };
        let all = Vec::from_iter(batch.links.iter().filter_map(ends_of));
        let spanned = Rect::around(all.iter().flatten().copied());
        let seconds = ((spanned.max - spanned.min).max(Vec2::ZERO) * self.pace).length();
        (all.into_iter().map(|[_, end]| end).collect(), (seconds * 1e3).ceil() as u64)
    }

    /// `unit` is the cost, in the network, of one second.
    #[inline]
    pub fn estimate(&self, goal: Vec2, unit: f64) -> Estimate {
        Estimate {
            goal: goal.as_vec2(),
            pace: Coarse::new(self.pace.x as f32, self.pace.y as f32) * unit as f32,
            most: (self.least_after_shortcut(Rect::point(goal)) * unit) as f32,
        }
    }

    /// No way from one box to another takes fewer seconds.
    pub fn least_cost(&self, from: Rect, to: Rect) -> f64 {
        let direct = self.at_pace(from, to);
        direct.min(self.least_after_shortcut(to)).max(direct - self.savings as f64 / 1e3)
    }

    #[inline]
    fn at_pace(&self, from: Rect, to: Rect) -> f64 {
        ((from.min - to.max).max(to.min - from.max).max(Vec2::ZERO) * self.pace).length()
    }

    #[inline]
    fn least_after_shortcut(&self, goal: Rect) -> f64 {
        let (cost, mut least) = (|from: Rect| self.at_pace(from, goal), f64::INFINITY);
        self.shortcuts.nearest(cost, &mut least, |&end, least| *least = cost(Rect::point(end)));
        least
    }
}

impl Batch {
    fn boxes(&self) -> impl Iterator<Item = (Rect, u64)> {
        let name = Digest::default().word(self.source.name());
        self.depends_on.iter().zip(0..).map(move |(&area, index)| (area, name.word(index).0))
    }
}

fn name_of(point: Vec2) -> u64 {
    Digest::default().numbers(point.to_array()).0
}
