//! Baking: commits, and the profiles that layers are baked for. The slow part holds no lock on the world.

use std::sync::Arc;

use super::Graph;
use super::level::ProfileEntry;
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::ids::ProfileId;
use crate::base::limits::MAX_PROFILES;
use crate::geometry::{BoxTree, Rect};
use crate::side::{Bake, Layer, Terrain, Zone};
use crate::space::Travel;
use crate::space::profile::{Profile, ValidProfile};

/// The landmark work, in nodes, that a commit after the first does. Steps and queries do the rest.
const LANDMARK_HEAD_START: usize = 200_000;
/// Agents are told of at most this many changed boxes, or else of one round them all.
const MOST_CHANGES: usize = 64;
/// A change this many metres from a route may have taken away its floor.
const CHANGE_MARGIN: f64 = 0.05;

impl Graph {
    /// Publishes, all at once, the geometry added and removed since the last commit.
    ///
    /// It bakes only the parts of the level that the changes can have affected. Other threads may go on
    /// querying and stepping meanwhile.
    pub fn commit(&self) -> Result<()> {
        let mut source = self.source.lock();
        let world = self.world.read();
        let is_first = world.level.terrain.is_none();
        if source.changed.is_empty() && !is_first {
            return Ok(());
        }
        let (overlay, version) = (world.level.overlay.clone(), world.level.overlay_version);
        let walkers =
            world.level.profiles.iter().filter(|(_, entry)| entry.profile.physique.travel != Travel::Flies);
        let old: Vec<_> = walkers
            .map(|(id, entry)| (id, entry.profile.clone(), entry.layer.as_ref().map(Layer::outline)))
            .collect();
        drop(world);

        let mut changes = std::mem::take(&mut source.changed);
        let (terrain, changed) = (Arc::new(Terrain::new(&source)), BoxTree::new(changes.iter().copied()));
        let mut layers: Vec<(ProfileId, Layer)> = Vec::new();
        for (id, profile, old) in old {
            let shared = layers
                .iter()
                .map(|(_, layer)| &layer.bake)
                .find(|bake| bake.physique == profile.physique)
                .cloned();
            let mut layer = match old {
                Some(mut layer) => {
                    layer.rebake(
                        shared.unwrap_or_else(|| Arc::new(layer.bake.rebaked(terrain.clone(), &changed))),
                        &changed,
                    );
                    layer
                }
                None => self.new_layer(&terrain, &profile, shared),
            };
            layer.refresh(&overlay, if is_first { usize::MAX } else { LANDMARK_HEAD_START });
            layers.push((id, layer));
        }
        if changes.len() > MOST_CHANGES {
            changes = vec![Rect::over(changes)];
        }

        let mut world = self.world.write();
        world.level.terrain = Some(terrain);
        for (id, layer) in &mut layers {
            if world.level.overlay_version != version {
                layer.reshape();
            }
            // The old layer comes out, to be freed once the lock is let go.
            let slot = &mut world.level.profiles[*id].layer;
            std::mem::swap(slot.get_or_insert_with(|| layer.outline()), layer);
        }
        world.tell_agents(|agent, profile| {
            for change in changes.iter().filter(|_| profile.physique.travel != Travel::Flies) {
                agent.way_closed(
                    Zone { bounds: change.grow(CHANGE_MARGIN).into(), area: None }.feet(&profile.physique),
                );
            }
            agent.way_opened();
        });
        Ok(())
    }

    fn new_layer(&self, terrain: &Arc<Terrain>, profile: &ValidProfile, shared: Option<Arc<Bake>>) -> Layer {
        let bake = shared.unwrap_or_else(|| Arc::new(Bake::new(terrain.clone(), profile.physique)));
        Layer::new(bake, profile.prices.clone(), self.options.rules.snap_distance.into())
    }

    /// Adds a kind of body. If the graph has been committed, this bakes the level for it, unless another
    /// profile differs only in its costs and walk speed. Share one profile among all agents of a kind.
    pub fn create_profile(&self, profile: &Profile) -> Result<ProfileId> {
        let profile = ValidProfile::new(profile, self.options.units_per_metre)?;
        let _baking = self.source.lock();
        let world = self.world.read();
        check::within_limit("profiles", world.level.profiles.len() + 1, MAX_PROFILES, "MAX_PROFILES")?;
        let terrain = world.level.terrain.clone().filter(|_| profile.physique.travel != Travel::Flies);
        let (overlay, version) = (world.level.overlay.clone(), world.level.overlay_version);
        let bakes = world.level.profiles.iter().filter_map(|(_, entry)| Some(&entry.layer.as_ref()?.bake));
        let shared = bakes.into_iter().find(|bake| bake.physique == profile.physique).cloned();
        drop(world);

        let mut layer = terrain.map(|terrain| self.new_layer(&terrain, &profile, shared));
        layer.iter_mut().for_each(|layer| layer.refresh(&overlay, usize::MAX));

        let mut world = self.world.write();
        if world.level.overlay_version != version {
            layer.iter_mut().for_each(Layer::reshape);
        }
        world.level.profiles.insert(0, ProfileEntry { profile, layer, agents: 0 })
    }

    /// Removes a profile that no agent uses, and frees what was baked for it.
    pub fn destroy_profile(&self, profile: ProfileId) -> Result<()> {
        let _baking = self.source.lock();
        let mut world = self.world.write();
        match world.level.profiles.get(profile)?.agents {
            0 => world.level.profiles.remove(profile).map(drop),
            agents => {
                Err(Error::state(format!("the profile is still used by {agents} agents: destroy them first")))
            }
        }
    }
}
