//! One profile's network in side view, and how it follows edits.

use std::sync::Arc;

use super::Terrain;
use super::bake::{Bake, SavedBake};
use super::batches::{Placements, open_sides};
use super::body::SEAM;
use super::network::{Cover, Layout, Tile};
use super::platforms::way_of;
use super::tiled_floors::GRID;
use crate::base::bytes::Writer;
use crate::base::error::Result;
use crate::base::ids::PlatformId;
use crate::base::progress::{Baking, Progress};
use crate::base::recent::Stamp;
use crate::geometry::{BoxMap, Rect, Vec2, Vec3};
use crate::network::{Batch, LinkSet, Network, TileKey};
use crate::space::{Edit, LinkSource, Platform, Prices, ValidProfile, Zone};

/// A clone shares everything, and can be edited without the original noticing.
#[derive(Clone)]
pub(crate) struct Layer {
    pub(super) bake: Bake,
    pub(super) prices: Prices,
    pub(super) snap: f64,
    /// The zones that this profile minds.
    pub(super) covers: BoxMap<Cover>,
    /// By the boxes round their ways.
    platforms: BoxMap<(PlatformId, Platform)>,
    pub(super) links: LinkSet,
    pub(super) network: Network<Tile>,
    /// It changes whenever anything else does.
    pub(super) stamp: Stamp,
    /// Each tile, by the boxes that its floors and links pass through.
    tiles_by_reach: BoxMap<TileKey>,
}

/// The tiles that have to be built again before the network is right.
#[derive(Default)]
struct Stale {
    layouts: Vec<TileKey>,
    /// Of these, only the costs.
    costs: Vec<TileKey>,
    /// Where areas or platforms have come or gone, whose neighbours have links that depend on them.
    hazards: Vec<Rect>,
    platforms: Vec<Rect>,
}

impl Layer {
    /// It has no geometry yet.
    pub fn new(profile: &ValidProfile, snap: f64) -> Self {
        let (params, prices) = (profile.params, profile.prices.clone());
        // A fall is as quick as it likes, so only the way across is a sure cost.
        let fastest = params.run_speed.max(if params.climbs { params.climb_speed } else { 0.0 });
        let links = LinkSet::new(prices.clone(), Vec3::truncate, Vec2::X * (prices.least_factor() / fastest));
        let (covers, platforms, tiles_by_reach) = Default::default();
        Self {
            bake: Bake::new(params),
            prices,
            snap,
            covers,
            platforms,
            links,
            network: Network::new(GRID),
            stamp: Stamp::fresh(),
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
        let (old, mut stale) = (self.network.clone(), Stale::default());
        let mut terrain = terrain.with_crates_of(&self.bake.terrain);
        let mut changed = changed.to_vec();
        for crates in edits.iter().filter_map(Edit::crates) {
            terrain.change_crate(crates);
            changed.extend(crates.into_iter().flatten());
        }
        self.reshape((terrain, &changed), peers, saved, baking, &mut stale)?;
        edits.iter().for_each(|edit| self.note(edit, &mut stale));
        let changed = self.rebuild(stale, peers);
        self.network.prepare(&changed, [0.8, 1.0], baking)?;
        Ok(changed.into_iter().map(|key| self.network.bounds_with(&old, key)).collect())
    }

    /// Gives a box round the tiles that they have changed, if there are any.
    pub fn edit(&mut self, edits: &[Edit], peers: &[&Self]) -> Option<Rect> {
        let mut stale = Stale::default();
        let changed = Vec::from_iter(edits.iter().filter_map(Edit::crates).flatten().flatten());
        if !changed.is_empty() {
            let mut terrain = self.bake.terrain.clone();
            edits.iter().filter_map(Edit::crates).for_each(|crates| terrain.change_crate(crates));
            let progress = Progress::default();
            let reshaped = self.reshape((terrain, &changed), peers, &[], &progress.begin(1, 1), &mut stale);
            reshaped.expect("nothing cancels an edit");
        }
        edits.iter().for_each(|edit| self.note(edit, &mut stale));
        self.rebuild(stale, peers).into_iter().map(|key| GRID.rect(key)).reduce(Rect::hull)
    }

    /// Brings the bake, and the links that depend on it, in line with other solids.
    fn reshape(
        &mut self,
        (terrain, changed): (Terrain, &[Rect]),
        peers: &[&Self],
        saved: &[&SavedBake],
        baking: &Baking,
        stale: &mut Stale,
    ) -> Result<()> {
        let old = self.bake.clone();
        match peers.iter().find(|peer| peer.bake.params == self.bake.params) {
            Some(peer) => self.bake = peer.bake.clone(),
            None => self.bake.update(terrain, changed, saved, baking)?,
        }
        let affected = Vec::from_iter(changed.iter().map(|&area| self.bake.affected_by(area)));
        stale.layouts = self.bake.floors.tiles.differences(&old.floors.tiles);
        for area in &affected {
            self.network.tiles.overlapping(area.grow(SEAM), |key, _| stale.layouts.push(key));
        }
        for swap in self.links.swaps_near(&affected, |source| self.batch(source)) {
            self.links.apply(swap, &mut stale.layouts);
        }
        for key in Vec::from_iter(self.bake.tiles_with_other_links(&old)) {
            let source = LinkSource::Generated(key.bits(), GRID.rect(key).center().extend(0.0));
            let is_wanted = self.bake.links_of(key).next().is_some();
            self.remake(source, is_wanted, stale);
        }
        Ok(())
    }

    fn batch(&self, source: LinkSource) -> Batch {
        self.bake
            .batch(source, Placements { snap: self.snap, covers: &self.covers, platforms: &self.platforms })
    }

    fn swap(&mut self, sources: &[Option<LinkSource>; 2], stale: &mut Stale) {
        let swap = self.links.swap_for(sources, |source| self.batch(source));
        self.links.apply(swap, &mut stale.layouts);
    }

    fn remake(&mut self, source: LinkSource, is_wanted: bool, stale: &mut Stale) {
        self.swap(&[Some(source.clone()), None], stale);
        self.swap(&[None, is_wanted.then_some(source)], stale);
    }

    /// Makes again the links over areas and between platforms, near those that have come or gone.
    fn remake_neighbours(&mut self, stale: &mut Stale) {
        let (hazards, platforms) = (std::mem::take(&mut stale.hazards), std::mem::take(&mut stale.platforms));
        let near = |areas: &[Rect]| {
            self.links.depending_on(areas.iter().copied()).into_iter().map(|batch| batch.source.clone())
        };
        let mut sources = Vec::from_iter(near(&hazards).filter(|it| matches!(it, LinkSource::Hazard(_))));
        sources.extend(near(&platforms).filter(|it| matches!(it, LinkSource::Platform(..))));
        for &area in &hazards {
            sources.push(LinkSource::Hazard(area));
            // One that has gone may have hidden the sides of others.
            if !self.has_area(area) {
                self.covers
                    .overlapping(area.grow(SEAM), |it| sources.push(LinkSource::Hazard(it.feet.flat())));
            }
        }
        sources.sort_by_key(LinkSource::name);
        sources.dedup_by_key(|source| source.name());
        for source in sources {
            let is_wanted = match source {
                LinkSource::Hazard(feet) => {
                    open_sides(feet, &self.covers).next().is_some() && self.has_area(feet)
                }
                _ => true,
            };
            self.remake(source, is_wanted, stale);
        }
    }

    fn has_area(&self, feet: Rect) -> bool {
        self.covers.any(Rect::point(feet.max), |cover| cover.is_area && cover.feet.flat() == feet)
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
                    stale.hazards.extend(cover.is_area.then(|| cover.feet.flat()));
                }
            }
            Edit::Crate(_) => {}
            Edit::Links(sources) => {
                for (source, is_new) in sources.iter().zip([false, true]) {
                    let Some(source @ LinkSource::Platform(id, platform)) = source else { continue };
                    match is_new {
                        true => {
                            self.platforms.insert(way_of(platform), source.name(), (*id, platform.clone()))
                        }
                        false => self.platforms.remove(way_of(platform), source.name()),
                    }
                    stale.layouts.push(GRID.key_at(source.origin().truncate()));
                    stale.platforms.push(way_of(platform));
                }
                self.swap(sources, stale);
            }
        }
    }

    /// Gives the keys of the tiles that have changed, in order.
    fn rebuild(&mut self, mut stale: Stale, peers: &[&Self]) -> Vec<TileKey> {
        self.stamp = Stamp::fresh();
        self.remake_neighbours(&mut stale);
        let Stale { mut layouts, mut costs, .. } = stale;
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
