//! Saving a baked graph as bytes, and loading it whole or as a room. `docs/saving.md` has the format.

mod contents;
mod envelope;
mod placed;
mod settings;
#[cfg(test)]
mod tests;

use super::Graph;
use super::options::GraphOptions;
use crate::base::bytes::Writer;
use crate::base::error::{Error, Result};
use crate::base::ids::GroupId;
use crate::base::random::Random;

impl Graph {
    /// The committed level as bytes: options, geometry, placed objects, profiles and all that was baked.
    /// Agents are left out. The same level gives the same bytes on every platform.
    pub fn save(&self) -> Result<Vec<u8>> {
        let source = self.source.lock();
        let world = self.world.read();
        world.level.committed()?;
        if !source.changed.is_empty() {
            return Err(Error::state("the geometry has changed since the last commit: commit it, then save"));
        }
        contents::write(&self.options, &source, world)
    }

    /// Creates a committed graph from [saved](Graph::save) bytes, without baking. Its objects have new ids,
    /// which [`objects`](Graph::objects) lists. `threads` is as in [`GraphOptions`].
    pub fn load(bytes: &[u8], threads: u32) -> Result<Self> {
        let saved = contents::read(bytes)?;
        let graph = Self::new(&GraphOptions { threads, ..saved.options })?;
        let mut source = graph.source.lock();
        source.add(None, saved.own)?;
        for (tag, shapes) in saved.groups {
            let group = source.groups.insert(tag, Vec::new())?;
            source.add(Some(group), shapes)?;
        }
        let all = 0..source.shapes().count();
        source.stocks.extend(saved.stocks.into_iter().map(|stock| (None, (stock, all.clone()))));
        drop(source);

        let mut world = graph.world.write();
        (world.level.overlay, world.targets) = (saved.overlay, saved.targets);
        drop(world);
        saved.profiles.iter().try_for_each(|profile| graph.create_profile(profile).map(drop))?;
        graph.commit_with(&saved.tables)?;
        // They span every group, so they would be wrong once one of those changed.
        graph.source.lock().stocks.clear();
        Ok(graph)
    }

    /// Adds all the geometry of a [saved](Graph::save) graph, as a room. From the next
    /// [`commit`](Graph::commit) on, a profile that was saved with it takes its bake, and only the parts near
    /// other geometry are baked again, which joins them. Its placed objects are left out.
    pub fn add_saved(&self, group: Option<GroupId>, bytes: &[u8]) -> Result<()> {
        let saved = contents::read(bytes)?;
        let frame = |options: &GraphOptions| (options.kind, options.axes, options.units_per_metre);
        if frame(&saved.options) != frame(&self.options) {
            let [theirs, ours] = [&saved.options, &self.options].map(frame);
            return Err(Error::argument(format!(
                "the saved graph's kind, axes and units per metre are {theirs:?}, but this one's are {ours:?}"
            )));
        }
        let shapes = saved.own.into_iter().chain(saved.groups.into_iter().flat_map(|(_, shapes)| shapes));
        let mut source = self.source.lock();
        let first = source.list(group)?.len();
        source.add(group, shapes)?;
        let added = first..source.list(group)?.len();
        source.stocks.extend(saved.stocks.into_iter().map(|stock| (group, (stock, added.clone()))));
        Ok(())
    }

    /// A hash of a group's geometry, in any order. To tell whether a saved bake is stale, compare that of a
    /// group it was [added](Graph::add_saved) to with that of one filled from the level.
    pub fn group_fingerprint(&self, group: GroupId) -> Result<u64> {
        let (source, mut out) = (self.source.lock(), Writer::default());
        let hashes = source.groups.get(group)?.iter().map(|shape| {
            out.0.clear();
            contents::write_shape(&mut out, shape);
            Random::new((out.0.len() as u64) << 32 | u64::from(crc32fast::hash(&out.0))).bits()
        });
        Ok(hashes.fold(0, u64::wrapping_add))
    }
}
