//! Keeps one profile's network up to date with the terrain and the overlay.

use std::sync::Arc;

use super::bake::{self, Recipe, Tile};
use super::base::Base;
use super::network::Network;
use super::{Terrain, links};
use crate::base::bytes::{Reader, Writer};
use crate::base::error::Result;
use crate::base::progress::Baking;
use crate::geometry::{Bounds, BoxTree, Interval};
use crate::space::{BodyParams, Link, Overlay, Prices, ValidProfile, Zone};

/// A generated link is anchored to a cell within this many metres. It was made on one.
const ON_ITS_CELL: f64 = 0.01;

/// An edit that changes the network's shape only marks it, so that many such edits cost one rebuild.
pub(crate) struct Layer {
    terrain: Arc<Terrain>,
    pub(super) base: Arc<Base>,
    pub(super) params: BodyParams,
    prices: Prices,
    pub(super) snap: f64,
    /// The generated links at the edges in each tile. Empty if the body has none.
    pub(super) leaps: Vec<Arc<[Arc<Link>]>>,
    /// None until the next [`refresh`](Self::refresh).
    pub(super) network: Option<Box<Network>>,
}

impl Layer {
    /// Bakes what none of `peers`, which are on this terrain, has. `old` is this profile's layer on a terrain
    /// that differs only inside the boxes of `changed`. Also gives the boxes in which its mesh has changed.
    pub fn bake<'a>(
        terrain: &Arc<Terrain>,
        profile: &ValidProfile,
        snap: f64,
        old: Option<(&Self, &BoxTree)>,
        peers: impl Iterator<Item = &'a Self> + Clone,
        baking: &Baking,
    ) -> Result<(Self, Vec<Bounds>)> {
        let (params, recipe) = (profile.params, Recipe::new(&profile.params, terrain.is_flat));
        let (nothing, old_tiles) = (BoxTree::default(), old.map_or(&[][..], |(old, _)| &old.base.tiles));
        let base = match peers.clone().find(|peer| peer.base.recipe == recipe) {
            Some(peer) => peer.base.clone(),
            None => {
                let changed = old.map_or(&nothing, |(_, changed)| changed);
                Arc::new(Base::new(recipe, bake::tiles(terrain, &recipe, old_tiles, changed, baking)?))
            }
        };
        let is_in = |tile: &Tile, base: &Base| {
            base.tile(tile.key).is_some_and(|index| base.tiles[index].is_like(tile))
        };
        let gone = old_tiles.iter().filter(|tile| !is_in(tile, &base));
        let come = base.tiles.iter().filter(|tile| old.is_some_and(|(old, _)| !is_in(tile, &old.base)));
        let changes: Vec<_> = gone.chain(come).map(|tile| recipe.tile_rect(tile.key)).collect();

        let mut leaps = Vec::new();
        if let Some(peer) = peers.clone().find(|peer| peer.params == params) {
            leaps.clone_from(&peer.leaps);
        } else if let Some(reach) = links::reach_of_leaps(&params).filter(|_| !terrain.is_flat) {
            let changed = BoxTree::new(changes.iter().copied());
            let tiles: Vec<_> = base.tiles.iter().enumerate().collect();
            leaps = baking.each([0.8, 1.0], &tiles, |&(index, tile), ()| {
                let old = old.filter(|_| !changed.any(recipe.tile_rect(tile.key).grow(reach), |_| true));
                let kept = old.and_then(|(old, _)| Some(old.leaps[old.base.tile(tile.key)?].clone()));
                let kept = kept.or_else(|| terrain.stocked_leaps(&params, &base, tile.key, reach));
                kept.unwrap_or_else(|| links::leaps_from(terrain, &base, &params, index, reach))
            })?;
        }
        let layer = Self {
            terrain: terrain.clone(),
            base,
            params,
            prices: profile.prices.clone(),
            snap,
            leaps,
            network: None,
        };
        Ok((layer, changes.into_iter().map(|rect| Bounds::over(rect, Interval::ALL)).collect()))
    }

    /// A layer with this one's bake, but as yet no network.
    pub fn outline(&self) -> Self {
        let (terrain, base, prices, leaps) =
            (self.terrain.clone(), self.base.clone(), self.prices.clone(), self.leaps.clone());
        Self { terrain, base, prices, leaps, network: None, ..*self }
    }

    /// A link has come or gone.
    pub fn reshape(&mut self) {
        self.network = None;
    }

    pub fn zone_changed(&mut self, old: Option<&Zone>, new: Option<&Zone>) {
        if let Some(network) = &mut self.network {
            old.into_iter().chain(new).for_each(|zone| network.zone_changed(zone));
        }
    }

    pub fn link_changed(&mut self, overlay: &Overlay) {
        if !self.network.as_mut().is_some_and(|network| network.link_changed(overlay)) {
            self.reshape();
        }
    }

    /// Whether a refresh has nothing to do.
    pub fn is_settled(&self) -> bool {
        self.network.as_ref().is_some_and(|network| network.is_settled())
    }

    /// Makes the layer fit to answer queries, and then spends up to `work` on its landmarks.
    pub fn refresh(&mut self, overlay: &Overlay, work: usize) {
        if self.network.is_none() {
            self.build(overlay, &[]);
        }
        self.network.iter_mut().for_each(|network| network.refresh(overlay, &[], work));
    }

    /// Writes the search tables of a layer that is settled.
    pub fn write_tables(&self, out: &mut Writer) {
        self.network.iter().for_each(|network| network.write_tables(out));
    }

    /// Builds the network, with whatever fits it of some saved search tables. It still needs a refresh.
    pub fn build(&mut self, overlay: &Overlay, tables: &[u8]) {
        let mut all = Vec::new();
        for link in self.leaps.iter().flat_map(|leaps| leaps.iter()) {
            if let [Some(from), Some(to)] = link.ends.map(|end| links::anchor(&self.base, end, ON_ITS_CELL)) {
                all.push((link.clone(), [from.0, to.0]));
            }
        }
        for (id, placed) in overlay.links.iter() {
            let stops: Vec<_> =
                placed.stops.iter().map(|&stop| links::anchor(&self.base, stop, self.snap)).collect();
            for (trip, name) in placed.trips(id) {
                let [Some(from), Some(to)] = trip.map(|stop| stops[stop]) else { continue };
                let link = links::placed_link(&self.terrain, &self.params, placed.kind, [from.1, to.1]);
                all.extend(link.map(|link| (Arc::new(Link { placed: Some(name), ..link }), [from.0, to.0])));
            }
        }
        let (base, prices) = (self.base.clone(), self.prices.clone());
        self.network = Some(Network::new(base, self.params, prices, overlay, all, Reader(tables)).into());
    }
}
