//! Baking: commits, and the profiles that layers are baked for. The slow part holds no lock on the world.

use super::Graph;
use super::layer::{Changes, Layer, Terrain};
use super::level::ProfileEntry;
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::ids::ProfileId;
use crate::base::limits::MAX_PROFILES;
use crate::geometry::{Bounds, BoxTree};
use crate::space::Travel;
use crate::space::profile::{Profile, ValidProfile};

/// The landmark work, in nodes, that a commit after the first does. Steps and queries do the rest.
const LANDMARK_HEAD_START: usize = 200_000;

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

        let baking = self.progress.begin(old.len(), self.options.threads as usize);
        let terrain = Terrain::new(self.options.kind, &source);
        let changes = Changes { boxes: &source.changed, tree: BoxTree::new(source.changed.iter().copied()) };
        let mut baked: Vec<(ProfileId, Layer, Vec<Bounds>)> = Vec::new();
        for (id, profile, old) in &old {
            let (old, peers) =
                (old.as_ref().map(|old| (old, &changes)), baked.iter().map(|(_, layer, _)| layer));
            let (mut layer, cut) = Layer::bake(&terrain, profile, self.snap(), old, peers, &baking)?;
            layer.refresh(&overlay, if is_first { usize::MAX } else { LANDMARK_HEAD_START });
            baked.push((*id, layer, cut));
            baking.next_stage()?;
        }
        source.changed.clear();

        let mut world = self.world.write();
        world.level.terrain = Some(terrain);
        for (id, layer, _) in &mut baked {
            if world.level.overlay_version != version {
                layer.reshape();
            }
            // The old layer comes out, to be freed once the lock is let go.
            let slot = &mut world.level.profiles[*id].layer;
            std::mem::swap(slot.get_or_insert_with(|| layer.outline()), layer);
        }
        world.tell_agents(|agent, profile, _| {
            let cut = baked.iter().filter(|(id, ..)| *id == profile).flat_map(|(.., cut)| cut);
            cut.for_each(|&bounds| agent.way_closed(bounds));
            agent.way_opened();
        });
        Ok(())
    }

    /// How much is done, from 0 to 1, of the bake that another thread is running in [`commit`](Graph::commit)
    /// or [`create_profile`](Graph::create_profile). None if there is no such bake.
    pub fn bake_progress(&self) -> Option<f32> {
        self.progress.fraction()
    }

    /// Asks that bake to stop, and says whether there was one. Unless it was all but over, its call fails as
    /// [`Cancelled`](crate::ErrorKind::Cancelled), and the geometry waits for the next commit.
    pub fn cancel_bake(&self) -> bool {
        self.progress.cancel()
    }

    fn snap(&self) -> f64 {
        self.options.rules.snap_distance.into()
    }

    /// Adds a kind of body. If the graph has been committed, this bakes the level for it, unless another
    /// profile has a bake that fits it. Share one profile among all agents of a kind.
    pub fn create_profile(&self, profile: &Profile) -> Result<ProfileId> {
        let given = Box::new(profile.clone());
        let profile = ValidProfile::new(profile, self.options.kind, self.options.units_per_metre)?;
        let _baking = self.source.lock();
        let world = self.world.read();
        check::within_limit("profiles", world.level.profiles.len() + 1, MAX_PROFILES, "MAX_PROFILES")?;
        let terrain = world.level.terrain.clone().filter(|_| profile.physique.travel != Travel::Flies);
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
