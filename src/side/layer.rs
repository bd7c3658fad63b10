//! Keeps one profile's network up to date with the bake and the overlay.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bake::{self, Bake};
use super::links::{Batch, placed_links, platform_links};
use super::network::Network;
use super::{Overlay, PlacedLink, Zone, ZoneId};
use crate::base::ids::{Id, LinkId};
use crate::geometry::BoxTree;
use crate::space::profile::Prices;

/// An edit that changes the network's shape only marks it, so that many such edits cost one rebuild.
pub(crate) struct Layer {
    pub bake: Arc<Bake>,
    pub prices: Prices,
    pub(super) snap: f64,
    /// The links made for each placed link and platform, by the bits of its id.
    made: BTreeMap<u64, Arc<Batch>>,
    /// None until the next [`refresh`](Self::refresh).
    pub(super) network: Option<Network>,
}

impl Layer {
    pub fn new(bake: Arc<Bake>, prices: Prices, snap: f64) -> Self {
        Self { bake, prices, snap, made: BTreeMap::new(), network: None }
    }

    /// A layer with this one's bake and links, but as yet no network.
    pub fn outline(&self) -> Self {
        Self { made: self.made.clone(), ..Self::new(self.bake.clone(), self.prices.clone(), self.snap) }
    }

    /// Moves to a bake that differs only inside the boxes of `changed`.
    pub fn rebake(&mut self, bake: Arc<Bake>, changed: &BoxTree) {
        self.made.retain(|_, batch| bake::is_untouched(batch.depends_on, &bake.physique, changed));
        self.bake = bake;
        self.reshape();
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
            self.network = Some(self.build(overlay));
        }
        if let Some(network) = &mut self.network {
            network.refresh(work);
        }
    }

    fn build(&mut self, overlay: &Overlay) -> Network {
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
        Network::new(bake.clone(), self.prices.clone(), overlay, links)
    }
}
