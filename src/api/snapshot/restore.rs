//! Restoring a snapshot: all of it is decoded and checked before anything changes.

use super::profiles::{self, Plan};
use super::{Basis, SECTIONS, Spare};
use crate::api::Graph;
use crate::api::envelope::SNAPSHOT;
use crate::api::placed;
use crate::api::recording::Entry;
use crate::base::error::{Error, Result};
use crate::base::ids::{Id, ProfileId};
use crate::base::slots::{is_issued, new_id, slot_of};
use crate::base::stored::{Decoded, Decoder, Stored};
use crate::level::Source;
use crate::sim::World;

type Sections<'a> = [&'a [u8]; SECTIONS.len()];

/// Marks the ids that a replay takes from its recording. No id that is given out has this bit.
const REPLAYED: u64 = 1 << 63;

/// What becomes of the ids in a snapshot.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::api) enum Ids {
    /// They are kept if they are this graph's, and otherwise replaced.
    Checked,
    /// They are kept, with a mark, and so is every slot.
    Replayed,
}

impl Graph {
    /// Goes back to a [`snapshot`](Graph::snapshot). The same calls then give the same bits as they did after it.
    ///
    /// If it was taken of this graph, objects that were made since are gone, and destroyed ones are back under
    /// their ids. If it was taken of another, they all get new ids: find them by their tags, in
    /// [`agents`](Graph::agents) and [`objects`](Graph::objects). This graph's profiles are then kept, and
    /// any that it lacks are created.
    ///
    /// Groups and geometry are not touched. The committed shapes must be those that the snapshot was taken on.
    pub fn restore(&self, bytes: &[u8]) -> Result<()> {
        self.restore_with(bytes, Ids::Checked)
    }

    pub(in crate::api) fn restore_with(&self, bytes: &[u8], ids: Ids) -> Result<()> {
        let sections = SNAPSHOT.open_as(bytes, SECTIONS)?;
        if self.try_restore(sections, ids, None)? {
            return Ok(());
        }
        // Only a change of profiles has to wait for a bake that is running.
        let (_turn, mut source) = (self.baker.lock(), self.source.lock());
        self.try_restore(sections, ids, Some(&mut source)).map(drop)
    }

    /// False if the profiles have to change, and there is no `source` to do that with.
    fn try_restore(&self, sections: Sections, ids: Ids, source: Option<&mut Source>) -> Result<bool> {
        let mut is_done = false;
        self.writing().apply_entry(|world| {
            let spare = &mut *self.spare.lock();
            let mut basis = Basis::blank();
            Decoder::new(sections[0], None).whole(&mut basis).map_err(|fault| SNAPSHOT.refusal(fault))?;
            basis.check_against(self.basis(world))?;
            let plan = self.decode(sections, ids, world, spare).map_err(|fault| SNAPSHOT.refusal(fault))?;
            match (plan, source) {
                (Some(_), None) => return Ok(None),
                (Some(plan), Some(source)) => self.change_profiles(&plan, world, source)?,
                (None, _) => {}
            }
            world.restore(&mut spare.play);
            world.workers[0].events.swap(&mut spare.events);
            is_done = true;
            Ok(Some(Entry::Restore))
        })?;
        Ok(is_done)
    }

    /// Fills `spare`, and gives the profiles that it needs if those are not the graph's.
    fn decode(
        &self,
        sections: Sections,
        ids: Ids,
        world: &World,
        spare: &mut Spare,
    ) -> Decoded<Option<Plan>> {
        let ([_, play, events, saved_profiles, listed_ids], present) = (sections, &world.level.profiles);
        let tables = &mut spare.tables;
        tables.begin();
        let mut input = Decoder::new(listed_ids, None);
        let identity: u64 = input.value()?;
        input.whole(&mut tables.ids)?;
        let mark = if ids == Ids::Replayed { REPLAYED } else { 0 };
        tables.ids.iter_mut().for_each(|(bits, _)| *bits |= mark);
        Decoder::renaming(saved_profiles, &|_, bits| bits | mark).whole(&mut spare.profiles)?;

        let mut all_ids =
            tables.ids.iter().map(|&(bits, _)| bits).chain(spare.profiles.iter().map(|(id, _)| id.to_bits()));
        let plan = if ids == Ids::Replayed || (identity == self.identity && all_ids.all(is_issued)) {
            profiles::as_saved(&spare.profiles, present)?
        } else {
            let (plan, renamed) = profiles::adding_to(present, &spare.profiles)?;
            for (bits, _) in &mut tables.ids {
                let profile = renamed.find(ProfileId::from_bits(*bits));
                *bits = profile.map_or_else(|| new_id(slot_of(*bits)), |id| id.to_bits());
            }
            plan
        };

        Decoder::new(play, Some(tables)).whole(&mut spare.play)?;
        Decoder::new(events, Some(tables)).whole(&mut spare.events)?;
        placed::check(&spare.play.overlay, &spare.play.targets, self.options.kind)?;
        spare.play.complete(|id| {
            plan.as_ref().map_or(present.find(id).is_some(), |plan| plan.find(id).is_some())
        })?;
        Ok(plan)
    }
}

impl Basis {
    fn check_against(self, ours: Self) -> Result<()> {
        let [their_frame, our_frame] = [self, ours].map(|it| (it.kind, it.axes, it.units_per_metre));
        if their_frame != our_frame {
            return Err(Error::argument(format!(
                "the snapshot's kind, axes and units per metre are {their_frame:?}, but this graph's are {our_frame:?}"
            )));
        }
        match (self.geometry, ours.geometry) {
            (theirs, ours) if theirs == ours => Ok(()),
            (None, _) => {
                Err(Error::state("the snapshot was taken before the first commit, on other geometry"))
            }
            _ => Err(Error::state(
                "the snapshot was taken on other geometry: put back the shapes that the graph had then, commit, \
                 and restore it again",
            )),
        }
    }
}
