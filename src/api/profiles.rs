//! Profiles, each with the layer that is baked for it.

use super::Graph;
use super::recording::Call;
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::ids::ProfileId;
use crate::base::limits::MAX_PROFILES;
use crate::geometry::frame::GraphKind;
use crate::level::{Pending, ProfileEntry, Source};
use crate::mesh::Footprint;
use crate::space::{ProfileOptions, Travel, ValidProfile};

impl Graph {
    /// Adds a kind of body. If the graph has been committed, this bakes the level for it, unless another
    /// profile has a bake that fits it. Share one profile among all agents of a kind.
    pub fn create_profile(&self, options: &ProfileOptions) -> Result<ProfileId> {
        let given = Box::new(options.clone());
        let profile = ValidProfile::new(options, self.options.kind, self.options.units_per_metre)?;
        let _turn = self.baker.lock();
        check::within_limit(
            "profiles",
            self.world.read().level.profiles.len() + 1,
            MAX_PROFILES,
            "MAX_PROFILES",
        )?;
        self.footprint(&profile, &self.source.lock())?;

        let mut bake = self.writing().begin_profile(&profile);
        if let Some(bake) = &mut bake {
            self.run_bake(bake, &Pending::default(), Vec::new())?;
        }
        // More geometry may have been added meanwhile.
        let mut source = self.source.lock();
        let footprint = self.footprint(&profile, &source).inspect_err(|_| self.writing().abandon_bake())?;
        let mut writing = bake.as_mut().map_or_else(|| self.writing(), |bake| self.lock_caught_up(bake));
        let id = writing.apply(Call::create_profile(options), |world| {
            let layer = bake.as_mut().and_then(|bake| world.level.finish_profile(bake));
            world.level.profiles.insert(0, ProfileEntry { profile, given, layer, agents: 0 })
        })?;
        footprint.into_iter().for_each(|footprint| source.keep_within(id, footprint));
        Ok(id)
    }

    /// The tiles that a profile's mesh would have, if it has one. Refuses if they are too many.
    pub(super) fn footprint(&self, profile: &ValidProfile, source: &Source) -> Result<Option<Footprint>> {
        let has_mesh = self.options.kind != GraphKind::Side && profile.params.travel != Travel::Flies;
        let is_flat = self.options.kind == GraphKind::TopDown;
        has_mesh.then(|| source.measure(Footprint::new(&profile.params, is_flat))).transpose()
    }

    /// What a profile was created from.
    pub fn profile_options(&self, profile: ProfileId) -> Result<ProfileOptions> {
        self.world.read().level.profiles.get(profile).map(|entry| (*entry.given).clone())
    }

    /// Removes a profile that no agent uses, and frees what was baked for it.
    pub fn destroy_profile(&self, profile: ProfileId) -> Result<()> {
        let (_turn, mut source) = (self.baker.lock(), self.source.lock());
        // It is freed outside the lock on the world.
        let _entry = self.write(Call::destroy_profile(profile), |world| {
            match world.level.profiles.get(profile)?.agents {
                0 => world.level.profiles.remove(profile),
                1 => Err(Error::state("the profile is still used by an agent: destroy that first")),
                agents => Err(Error::state(format!(
                    "the profile is still used by {agents} agents: destroy them first"
                ))),
            }
        })?;
        source.forget(profile);
        Ok(())
    }
}
