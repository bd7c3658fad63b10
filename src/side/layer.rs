//! Keeps one profile's network up to date with the bake and the overlay.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Terrain;
use super::bake::{self, Bake};
use super::links::{Batch, placed_links, platform_links};
use super::network::Network;
use crate::base::bytes::{Reader, Writer};
use crate::base::error::Result;
use crate::base::ids::{Id, LinkId};
use crate::base::progress::Baking;
use crate::geometry::BoxTree;
use crate::space::{Overlay, PlacedLink, Prices, ValidProfile, Zone, ZoneId};

/// An edit that changes the network's shape only marks it, so that many such edits cost one rebuild.
pub(crate) struct Layer {
    pub(super) bake: Arc<Bake>,
    prices: Prices,
    pub(super) snap: f64,
    /// The links made for each placed link and platform, by the bits of its id.
    made: BTreeMap<u64, Arc<Batch>>,
    /// None until the next [`refresh`](Self::refresh).
    pub(super) network: Option<Network>,
}

impl Layer {
    /// Bakes what none of `peers`, which are on this terrain, has. `old` is this profile's layer on a terrain
    /// that differs only inside the boxes of `changed`.
    pub fn bake<'a>(
        terrain: &Arc<Terrain>,
        profile: &ValidProfile,
        snap: f64,
        old: Option<(&Self, &BoxTree)>,
        mut peers: impl Iterator<Item = &'a Self>,
        baking: &Baking,
    ) -> Result<Self> {
        let bake = match peers.find(|peer| peer.bake.params == profile.params) {
            Some(peer) => peer.bake.clone(),
            None => Arc::new(Bake::new(
                terrain.clone(),
                profile.params,
                old.map(|(old, changed)| (&*old.bake, changed)),
                baking,
            )?),
        };
        let mut made = old.map(|(old, _)| old.made.clone()).unwrap_or_default();
        made.retain(|_, batch| {
            old.is_some_and(|(_, changed)| bake::is_untouched(batch.depends_on, &bake.params, changed))
        });
        Ok(Self { bake, prices: profile.prices.clone(), snap, made, network: None })
    }

    /// A layer with this one's bake and links, but as yet no network.
    pub fn outline(&self) -> Self {
        Self {
            bake: self.bake.clone(),
            prices: self.prices.clone(),
            snap: self.snap,
            made: self.made.clone(),
            network: None,
        }
    }

    /// A link or a platform has come or gone.
    pub fn reshape(&mut self) {
        self.network = None;
    }

    pub fn zone_changed(&mut self, id: ZoneId, old: Option<&Zone>, new: Option<&Zone>) {
        if let Some(network) = &mut self.network {
            network.change_zone(id, old, new);
        }
    }

    pub fn link_changed(&mut self, id: LinkId, link: &PlacedLink) {
        if !self.network.as_mut().is_some_and(|network| network.reprice_link(id, link)) {
            self.reshape();
        }
    }

    /// Whether a refresh has nothing to do.
    pub fn is_settled(&self) -> bool {
        self.network.as_ref().is_some_and(Network::is_settled)
    }

    /// Makes the layer fit to answer queries, and then spends up to `work` on its landmarks.
    pub fn refresh(&mut self, overlay: &Overlay, work: usize) {
        if self.network.is_none() {
            self.build(overlay, &[]);
        }
        if let Some(network) = &mut self.network {
            network.refresh(work);
        }
    }

    /// Writes the search tables of a layer that is settled.
    pub fn write_tables(&self, out: &mut Writer) {
        self.network.iter().for_each(|network| network.write_tables(out));
    }

    /// Builds the network, with whatever fits it of some saved search tables. It still needs a refresh.
    pub fn build(&mut self, overlay: &Overlay, tables: &[u8]) {
        let (bake, snap) = (&self.bake, self.snap);
        let mut old = std::mem::take(&mut self.made);
        let mut links = Vec::new();
        let mut take = |bits: u64, make: &dyn Fn() -> Batch| {
            let batch = old.remove(&bits).unwrap_or_else(|| Arc::new(make()));
            links.extend(batch.links.iter().cloned());
            self.made.insert(bits, batch);
        };
        let stand = |point| bake.stand(point, snap, |place, _| Some(place.offset));
        for (id, link) in overlay.links.iter() {
            take(id.to_bits(), &|| placed_links(bake.scene(), id, link, snap, stand));
        }
        for (id, platform) in overlay.platforms.iter() {
            take(id.to_bits(), &|| platform_links(bake.scene(), id, platform));
        }
        self.network = Some(Network::new(bake.clone(), self.prices.clone(), overlay, links, Reader(tables)));
    }
}
