//! Profiles, each with the layer that is baked for it.

use super::Graph;
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::ids::ProfileId;
use crate::base::limits::MAX_PROFILES;
use crate::level::Layer;
use crate::level::ProfileEntry;
use crate::space::{ProfileOptions, Travel, ValidProfile};

impl Graph {
    /// Adds a kind of body. If the graph has been committed, this bakes the level for it, unless another
    /// profile has a bake that fits it. Share one profile among all agents of a kind.
    pub fn create_profile(&self, options: &ProfileOptions) -> Result<ProfileId> {
        let given = Box::new(options.clone());
        let profile = ValidProfile::new(options, self.options.kind, self.options.units_per_metre)?;
        let _baking = self.source.lock();
        let world = self.world.read();
        check::within_limit("profiles", world.level.profiles.len() + 1, MAX_PROFILES, "MAX_PROFILES")?;
        let terrain = world.level.terrain.clone().filter(|_| profile.params.travel != Travel::Flies);
        let (overlay, version) = (world.level.overlay.clone(), world.level.overlay_version);
        let peers: Vec<Layer> = world
            .level
            .profiles
            .iter()
            .filter_map(|(_, entry)| entry.layer.as_ref().map(Layer::outline))
            .collect();
        drop(world);

        let baking = self.progress.begin(1, self.options.threads as usize);
        let baked =
            terrain.map(|terrain| Layer::bake(&terrain, &profile, self.snap(), None, peers.iter(), &baking));
        let mut layer = baked.transpose()?.map(|(layer, _)| layer);
        layer.iter_mut().for_each(|layer| layer.refresh(&overlay, usize::MAX));

        let mut world = self.world.write();
        if world.level.overlay_version != version {
            layer.iter_mut().for_each(Layer::reshape);
        }
        world.level.profiles.insert(0, ProfileEntry { profile, given, layer, agents: 0 })
    }

    /// What a profile was created from.
    pub fn profile_options(&self, profile: ProfileId) -> Result<ProfileOptions> {
        self.world.read().level.profiles.get(profile).map(|entry| (*entry.given).clone())
    }

    /// Removes a profile that no agent uses, and frees what was baked for it.
    pub fn destroy_profile(&self, profile: ProfileId) -> Result<()> {
        let _baking = self.source.lock();
        let mut world = self.world.write();
        match world.level.profiles.get(profile)?.agents {
            0 => world.level.profiles.remove(profile).map(drop),
            1 => Err(Error::state("the profile is still used by an agent: destroy that first")),
            agents => {
                Err(Error::state(format!("the profile is still used by {agents} agents: destroy them first")))
            }
        }
    }
}
