//! Saving a baked graph as bytes, and loading it whole or as a room. `docs/saving.md` has the format.

mod contents;
mod placed;
mod settings;

use super::Graph;
use super::options::GraphOptions;
use crate::base::bytes::Writer;
use crate::base::error::{Error, Result};
use crate::base::ids::GroupId;
use crate::base::random::Random;
use crate::level::Group;

impl Graph {
    /// The committed level as bytes: options, geometry, placed objects, profiles and all that was baked.
    /// Agents are left out. The same level gives the same bytes on every platform.
    pub fn save(&self) -> Result<Vec<u8>> {
        let (_turn, source) = (self.baker.lock(), self.source.lock());
        let world = self.world.read();
        world.level.committed()?;
        if !source.pending.is_empty() {
            return Err(Error::state("the geometry has changed since the last commit: commit it, then save"));
        }
        contents::write(&self.options, &source, world)
    }

    /// Creates a committed graph from [saved](Graph::save) bytes, without baking. Its objects have new ids,
    /// which [`objects`](Graph::objects) lists. `threads` is as in [`GraphOptions`].
    pub fn load(bytes: &[u8], threads: u32) -> Result<Self> {
        let saved = contents::read(bytes)?;
        let graph = Self::with_world(&GraphOptions { threads, ..saved.options }, |world| {
            (world.level.overlay, world.targets) = (saved.overlay, saved.targets);
        })?;
        let mut source = graph.source.lock();
        source.add_all(None, saved.own)?;
        for (tag, geometry) in saved.groups {
            let group = source.groups.insert(tag, Group::default())?;
            source.add_all(Some(group), geometry)?;
        }
        drop(source);

        saved.profiles.iter().try_for_each(|profile| graph.create_profile(profile).map(drop))?;
        graph.commit_with(saved.bakes)?;
        Ok(graph)
    }

    /// Adds all the geometry of a [saved](Graph::save) graph, as a room. From the next
    /// [`commit`](Graph::commit) on, a profile that was saved with it takes its bake, and only the parts near
    /// other geometry are baked again, which joins them. Its placed objects are left out.
    pub fn add_saved(&self, group: Option<GroupId>, bytes: &[u8]) -> Result<()> {
        let mut saved = self.read_room(bytes)?;
        saved.groups.into_iter().for_each(|(_, geometry)| saved.own.append(geometry));
        let mut source = self.source.lock();
        source.add_all(group, saved.own)?;
        source.saved_bakes.extend(saved.bakes.into_iter().map(|bake| (group, bake)));
        Ok(())
    }

    /// Like [`add_saved`](Graph::add_saved), but adds no geometry: for a game that adds its own, and keeps a saved
    /// graph only to spare the bake. Wherever the shapes differ from those that were saved, they are baked as usual,
    /// so stale bytes cost only time.
    pub fn add_saved_bakes(&self, group: Option<GroupId>, bytes: &[u8]) -> Result<()> {
        let saved = self.read_room(bytes)?;
        let mut source = self.source.lock();
        group.map(|group| source.groups.get(group)).transpose()?;
        source.saved_bakes.extend(saved.bakes.into_iter().map(|bake| (group, bake)));
        Ok(())
    }

    fn read_room(&self, bytes: &[u8]) -> Result<contents::Contents> {
        let saved = contents::read(bytes)?;
        let frame = |options: &GraphOptions| (options.kind, options.axes, options.units_per_metre);
        if frame(&saved.options) != frame(&self.options) {
            let [theirs, ours] = [&saved.options, &self.options].map(frame);
            return Err(Error::argument(format!(
                "the saved graph's kind, axes and units per metre are {theirs:?}, but this one's are {ours:?}"
            )));
        }
        Ok(saved)
    }

    /// A hash of a group's geometry, in any order. To tell whether a saved bake is stale, compare that of a
    /// group it was [added](Graph::add_saved) to with that of one filled from the level.
    pub fn group_fingerprint(&self, group: GroupId) -> Result<u64> {
        let (source, mut out) = (self.source.lock(), Writer::default());
        let hashes = source.groups.get(group)?.all_shapes().map(|shape| {
            out.0.clear();
            shape.write(&mut out);
            Random::new((out.0.len() as u64) << 32 | u64::from(crc32fast::hash(&out.0))).bits()
        });
        Ok(hashes.fold(0, u64::wrapping_add))
    }
}
