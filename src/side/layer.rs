//! One profile's network in side view, and how it follows edits.

use std::sync::Arc;

use super::Terrain;
use super::bake::{Bake, SavedBake};
use super::body::SEAM;
use super::network::{Cover, Layout, Tile};
use super::tiled_floors::GRID;
use crate::base::bytes::Writer;
use crate::base::error::Result;
use crate::base::progress::Baking;
use crate::geometry::{BoxMap, Rect, Vec2, Vec3};
use crate::network::{LinkSet, Network, TileKey};
use crate::space::{Edit, LinkSource, Prices, ValidProfile, Zone};

/// A clone shares everything, and can be edited without the original noticing.
#[derive(Clone)]
pub(crate) struct Layer {
    pub(super) bake: Bake,
    prices: Prices,
    pub(super) snap: f64,
    /// The zones that this profile minds.
    pub(super) covers: BoxMap<Cover>,
    pub(super) links: LinkSet,
    pub(super) network: Network<Tile>,
    /// Each tile, by the boxes that its floors and links pass through.
    tiles_by_reach: BoxMap<TileKey>,
}

/// The tiles that have to be built again before the network is right.
#[derive(Default)]
struct Stale {
    layouts: Vec<TileKey>,
    /// Of these, only the costs.
    costs: Vec<TileKey>,
}

impl Layer {
    /// It has no geometry yet.
    pub fn new(profile: &ValidProfile, snap: f64) -> Self {
        let (params, prices) = (profile.params, profile.prices.clone());
        // A fall is as quick as it likes, so only the way across is a sure cost.
        let fastest = params.run_speed.max(if params.climbs { params.climb_speed } else { 0.0 });
        let links = LinkSet::new(prices.clone(), Vec3::truncate, Vec2::X * (prices.least_factor() / fastest));
        let (covers, tiles_by_reach) = Default::default();
        Self {
            bake: Bake::new(params),
            prices,
            snap,
            covers,
            links,
            network: Network::new(GRID),
            tiles_by_reach,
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
        let (old, mut stale) = (self.clone(), Stale::default());
        match peers.iter().find(|peer| peer.bake.params == self.bake.params) {
            Some(peer) => self.bake = peer.bake.clone(),
            None => self.bake.update(terrain, changed, saved, baking)?,
        }
        let affected = Vec::from_iter(changed.iter().map(|&area| self.bake.affected_by(area)));
        stale.layouts = self.bake.floors.tiles.differences(&old.bake.floors.tiles);
        for area in &affected {
            self.network.tiles.overlapping(area.grow(SEAM), |key, _| stale.layouts.push(key));
        }
        for swap in self.links.swaps_near(&affected, |source| self.bake.batch(source, self.snap)) {
            self.links.apply(swap, &mut stale.layouts);
        }
        for key in Vec::from_iter(self.bake.tiles_with_other_links(&old.bake)) {
            let source = LinkSource::Generated(key.bits(), GRID.rect(key).center().extend(0.0));
            self.note(&Edit::Links([Some(source.clone()), None]), &mut stale);
            let new = self.bake.links_of(key).next().map(|_| source);
            self.note(&Edit::Links([None, new]), &mut stale);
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
        self.rebuild(stale, peers).into_iter().map(|key| GRID.rect(key)).reduce(Rect::hull)
    }

    pub fn validate(&self) -> std::result::Result<(), String> {
        self.network.validate()
    }

    pub fn write_bake(&self, out: &mut Writer) {
        self.bake.write(out);
    }

    fn note(&mut self, edit: &Edit, stale: &mut Stale) {
        match edit {
            Edit::Zone([old, new]) => {
                let cover = |zone: &Option<Zone>| {
                    Some((
                        zone.as_ref()?.name(),
                        Cover::new(zone.as_ref()?, &self.bake.params, &self.prices)?,
                    ))
                };
                let (old, new) = (cover(old), cover(new));
                if let Some((name, cover)) = old {
                    self.covers.remove(cover.feet.flat(), name);
                }
                if let Some((name, cover)) = new {
                    self.covers.insert(cover.feet.flat(), name, cover);
                }
                for (_, cover) in old.into_iter().chain(new) {
                    self.tiles_by_reach.overlapping(cover.feet.flat(), |&key| stale.costs.push(key));
                }
            }
            Edit::Links(sources) => {
                let decks =
                    sources.iter().flatten().filter(|source| matches!(source, LinkSource::Platform(..)));
                stale.layouts.extend(decks.map(|source| GRID.key_at(source.origin().truncate())));
                let swap = self.links.swap_for(sources, |source| self.bake.batch(source, self.snap));
                self.links.apply(swap, &mut stale.layouts);
            }
        }
    }

    /// Gives the keys of the tiles that have changed, in order.
    fn rebuild(&mut self, Stale { mut layouts, mut costs }: Stale, peers: &[&Self]) -> Vec<TileKey> {
        layouts.sort_unstable();
        costs.extend(&layouts);
        costs.sort_unstable();
        costs.dedup();
        let mut tiles = Vec::with_capacity(costs.len());
        for key in costs {
            let old = self.network.tile(key).map(|tile| tile.layout.clone());
            let mut layout = old.clone();
            if layouts.binary_search(&key).is_ok() {
                layout = Layout::new(key, &self.bake, &self.links).map(Arc::new);
                old.iter()
                    .flat_map(|old| old.boxes())
                    .for_each(|(area, name)| self.tiles_by_reach.remove(area, name));
                layout
                    .iter()
                    .flat_map(|new| new.boxes())
                    .for_each(|(area, name)| self.tiles_by_reach.insert(area, name, key));
            }
            tiles.push((
                key,
                layout.map(|layout| Tile::new(layout, &self.covers, self.bake.params.run_speed)),
            ));
        }
        self.network.update(tiles, &Vec::from_iter(peers.iter().map(|peer| &peer.network)))
    }
}
