//! One profile's mesh, and how it follows edits.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bake::Recipe;
use super::base::Base;
use super::network::{Cuts, Cutter, Tile};
use super::polygon::{NEIGHBOURS, neighbour};
use super::{SavedBake, Terrain, links};
use crate::base::error::Result;
use crate::base::progress::Baking;
use crate::base::recent::Stamp;
use crate::geometry::{BoxMap, Rect, Vec2, from_above, lift};
use crate::network::{Batch, LinkSet, Network, TileKey, TileMap};
use crate::space::{BodyParams, Edit, Link, LinkSource, Prices, ValidProfile, Zone};

/// A clone shares everything, and can be edited without the original noticing.
#[derive(Clone)]
pub(crate) struct Layer {
    pub(super) params: BodyParams,
    prices: Prices,
    pub(super) snap: f64,
    pub(super) terrain: Terrain,
    pub(super) base: Base,
    /// The generated links at the edges in each tile.
    pub(super) leaps: TileMap<Arc<[Arc<Link>]>>,
    cutters: BoxMap<Arc<Cutter>>,
    pub(super) links: LinkSet,
    pub(super) network: Network<Tile>,
    /// It changes whenever anything else does.
    pub(super) stamp: Stamp,
}

/// What has to be done again before the network is right.
#[derive(Default)]
struct Stale {
    /// For some tiles, the areas in which cells must be cut again.
    cuts: BTreeMap<TileKey, Vec<Rect>>,
    tiles: Vec<TileKey>,
}

impl Layer {
    /// It has no geometry yet.
    pub fn new(profile: &ValidProfile, snap: f64, is_flat: bool) -> Self {
        let (params, prices) = (profile.params, profile.prices.clone());
        let (recipe, pace) = (Recipe::new(&params, is_flat), prices.least_factor() / params.run_speed);
        Self {
            links: LinkSet::new(prices.clone(), from_above, Vec2::splat(pace)),
            params,
            prices,
            snap,
            terrain: Terrain::new(is_flat),
            base: Base::new(recipe),
            leaps: TileMap::default(),
            cutters: BoxMap::default(),
            network: Network::new(recipe.grid()),
            stamp: Stamp::fresh(),
        }
    }

    /// Catches up with a terrain that differs from its own only inside the boxes of `changed`, and then applies
    /// some edits. It bakes what neither `peers`, which have caught up, nor `saved` can supply. Gives boxes round
    /// the tiles that have changed.
    pub fn bake(
        &mut self,
        (terrain, changed): (&Terrain, &[Rect]),
        edits: &[Edit],
        peers: &[&Self],
        saved: &[&SavedBake],
        baking: &Baking,
    ) -> Result<Vec<Rect>> {
        let old = self.clone();
        self.terrain = terrain.clone();
        match peers.iter().find(|peer| peer.base.recipe == self.base.recipe) {
            Some(peer) => self.base = peer.base.clone(),
            None => {
                let tiles =
                    Vec::from_iter(saved.iter().filter_map(|saved| saved.tiles_for(&self.base.recipe)));
                self.base.update(terrain, changed, &tiles, baking)?;
            }
        }
        let (grid, keys) = (self.base.cells.grid, self.base.cells.differences(&old.base.cells));
        let reshaped = self.base.baked.differences(&old.base.baked).into_iter().chain(keys.iter().copied());
        let areas = Vec::from_iter(reshaped.map(|key| grid.rect(key)));
        match peers.iter().find(|peer| peer.params == self.params) {
            Some(peer) => self.leaps = peer.leaps.clone(),
            None => self.generate_leaps(&areas, saved, baking)?,
        }

        let mut stale = Stale::default();
        for key in keys {
            stale.cuts.insert(key, vec![grid.rect(key).grow(grid.width)]);
            stale.tiles.extend((0..=NEIGHBOURS).map(|way| neighbour(key, way)));
        }
        let source = |key: TileKey| LinkSource::Generated(key.bits(), lift(grid.rect(key).center(), 0.0));
        let regenerated = self.leaps.differences(&old.leaps);
        regenerated.iter().for_each(|&key| self.note(&Edit::Links([Some(source(key)), None]), &mut stale));
        for swap in self.links.swaps_near(&areas, |source| self.batch(source)) {
            self.links.apply(swap, &mut stale.tiles);
        }
        for key in regenerated {
            self.note(&Edit::Links([None, self.leaps.get(key).map(|_| source(key))]), &mut stale);
        }
        edits.iter().for_each(|edit| self.note(edit, &mut stale));
        let changed = self.rebuild(stale, peers);
        self.network.prepare(&changed, [0.8, 1.0], baking)?;
        Ok(changed.into_iter().map(|key| self.network.bounds_with(&old.network, key)).collect())
    }

    /// Gives a box round the tiles that they have changed, if there are any.
    pub fn edit(&mut self, edits: &[Edit], peers: &[&Self]) -> Option<Rect> {
        let mut stale = Stale::default();
        edits.iter().for_each(|edit| self.note(edit, &mut stale));
        self.rebuild(stale, peers).into_iter().map(|key| self.network.tiles.grid.rect(key)).reduce(Rect::hull)
    }

    /// A copy in which some volumes close the ground that they cover, as it is.
    pub(super) fn with_walls(&self, walls: impl Iterator<Item = Zone>) -> Self {
        let (mut layer, mut stale) = (self.clone(), Stale::default());
        walls.for_each(|wall| layer.note_zone(&wall, [0.0; 2], true, &mut stale));
        layer.rebuild(stale, &[]);
        layer
    }

    pub fn validate(&self) -> std::result::Result<(), String> {
        self.network.validate()
    }

    fn generate_leaps(&mut self, changed: &[Rect], saved: &[&SavedBake], baking: &Baking) -> Result<()> {
        let Some(reach) = links::reach_of_leaps(&self.params).filter(|_| !self.terrain.is_flat) else {
            return Ok(());
        };
        let (grid, margin) =
            (self.base.cells.grid, reach + links::SWEPT_BEYOND + 3.0 * self.params.half_width);
        let mut keys = Vec::from_iter(changed.iter().flat_map(|area| grid.keys_in(area.grow(margin))));
        keys.sort_unstable();
        keys.dedup();
        keys.retain(|&key| self.base.cells.get(key).is_some() || self.leaps.get(key).is_some());
        let leaps = baking.each([0.7, 0.8], &keys, |&key, ()| {
            let saved = saved.iter().find_map(|saved| saved.leaps_for(&self.params, &self.base, key, margin));
            saved.unwrap_or_else(|| links::leaps_from(&self.terrain, &self.base, &self.params, key, reach))
        })?;
        for (key, leaps) in keys.into_iter().zip(leaps) {
            let leaps = Some(leaps).filter(|leaps| !leaps.is_empty());
            if self.leaps.get(key) != leaps.as_ref() {
                self.leaps.set(key, leaps);
            }
        }
        Ok(())
    }

    fn batch(&self, source: LinkSource) -> Batch {
        match source {
            LinkSource::Placed(id, link) => {
                links::placed_batch(&self.terrain, &self.base, &self.params, self.snap, id, link)
            }
            _ => {
                let leaps = self.leaps.get(self.base.cells.grid.key_at(from_above(source.origin())));
                links::generated_batch(&self.base, source, leaps.map_or(&[], |leaps| leaps))
            }
        }
    }

    fn note(&mut self, edit: &Edit, stale: &mut Stale) {
        match edit {
            Edit::Zone(zones) => {
                for (zone, is_added) in zones
                    .iter()
                    .zip([false, true])
                    .filter_map(|(zone, is_new)| Some((zone.as_ref()?, is_new)))
                {
                    self.note_zone(zone, [self.params.half_width, self.params.height], is_added, stale);
                }
            }
            Edit::Crate(_) => unreachable!("crates are only for side view"),
            Edit::Links(sources) => {
                let swap = self.links.swap_for(sources, |source| self.batch(source));
                self.links.apply(swap, &mut stale.tiles);
            }
        }
    }

    /// The zone is grown by a body of this radius and height.
    fn note_zone(&mut self, zone: &Zone, [radius, height]: [f64; 2], is_added: bool, stale: &mut Stale) {
        let cutter = Cutter::new(zone, radius, height);
        let area = cutter.footprint;
        if is_added {
            self.cutters.insert(area, zone.name(), Arc::new(cutter));
        } else {
            self.cutters.remove(area, zone.name());
        }
        self.base.cells.overlapping(area, |key, _| stale.cuts.entry(key).or_default().push(area));
    }

    /// Gives the keys of the tiles that have changed, in order.
    fn rebuild(&mut self, Stale { cuts, mut tiles }: Stale, peers: &[&Self]) -> Vec<TileKey> {
        self.stamp = Stamp::fresh();
        let (uncut, mut recut) = (Cuts::default(), BTreeMap::new());
        for (key, areas) in cuts {
            let Some(cells) = self.base.cells.get(key) else { continue };
            let old =
                self.network.tile(key).filter(|old| old.cells == *cells).map_or(&uncut, |old| &old.cuts);
            let new = old.renewed(cells, &areas, &self.cutters);
            tiles.extend(new.tiles_changed_from(old, cells));
            recut.insert(key, new);
        }
        tiles.sort_unstable();
        tiles.dedup();
        let cuts_at = |key: TileKey| {
            Some((
                self.base.cells.get(key)?,
                recut.get(&key).or_else(|| Some(&self.network.tile(key)?.cuts))?,
            ))
        };
        let build =
            |key| Tile::new(key, cuts_at, self.links.starting_in(key), &self.prices, self.params.run_speed);
        let tiles = tiles.into_iter().map(|key| (key, build(key))).collect();
        self.network.update(tiles, &Vec::from_iter(peers.iter().map(|peer| &peer.network)))
    }
}
