//! Commits, which bake the geometry that has changed. The slow part holds no lock on the world.

use super::Graph;
use crate::base::error::Result;
use crate::base::ids::ProfileId;
use crate::geometry::{Bounds, BoxTree};
use crate::level::{Changes, Layer, Terrain};
use crate::space::Travel;

/// The landmark work, in nodes, that a commit after the first does. Steps and queries do the rest.
const LANDMARK_HEAD_START: usize = 200_000;

impl Graph {
    /// Publishes, all at once, the geometry added and removed since the last commit.
    ///
    /// It bakes only the parts of the level that the changes can have affected. Other threads may go on
    /// querying and stepping meanwhile.
    pub fn commit(&self) -> Result<()> {
        self.commit_with(&[])
    }

    /// `tables` are the saved search tables of the profiles that have a layer, if there are any.
    pub(super) fn commit_with(&self, tables: &[&[u8]]) -> Result<()> {
        let mut source = self.source.lock();
        let world = self.world.read();
        let is_first = world.level.terrain.is_none();
        if source.changed.is_empty() && !is_first {
            return Ok(());
        }
        let (overlay, version) = (world.level.overlay.clone(), world.level.overlay_version);
        let walkers =
            world.level.profiles.iter().filter(|(_, entry)| entry.profile.params.travel != Travel::Flies);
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
            layer.build(&overlay, tables.get(baked.len()).unwrap_or(&[].as_slice()));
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

    pub(super) fn snap(&self) -> f64 {
        self.options.rules.snap_distance.into()
    }
}
