//! Gives a graph the profiles that a snapshot needs.

use crate::api::Graph;
use crate::api::envelope::SNAPSHOT;
use crate::base::error::{ErrorKind, Result};
use crate::base::ids::ProfileId;
use crate::base::limits::MAX_PROFILES;
use crate::base::slots::Slots;
use crate::base::stored::{Decoded, Fault, require};
use crate::level::{Pending, ProfileEntry, Source};
use crate::mesh::Footprint;
use crate::sim::World;
use crate::space::{ProfileOptions, ValidProfile};

/// The profiles that a graph is to have.
pub(super) type Plan = Slots<ProfileId, ProfileOptions>;
type Present = Slots<ProfileId, ProfileEntry>;

const TOO_MANY: &str = "it would give the graph too many profiles";

fn has(present: &Present, id: ProfileId, options: &ProfileOptions) -> bool {
    present.find(id).is_some_and(|entry| *entry.given == *options)
}

/// For a graph's own snapshot. None if it has just those.
pub(super) fn as_saved(saved: &Plan, present: &Present) -> Decoded<Option<Plan>> {
    require(saved.len() <= MAX_PROFILES, TOO_MANY)?;
    let is_same = saved.has_layout_of(present) && saved.iter().all(|(id, options)| has(present, id, options));
    Ok((!is_same).then(|| saved.clone()))
}

/// For another graph's snapshot. Also gives the profile that stands for each of the snapshot's.
pub(super) fn adding_to(
    present: &Present,
    saved: &Plan,
) -> Decoded<(Option<Plan>, Slots<ProfileId, ProfileId>)> {
    require(saved.len() <= MAX_PROFILES, TOO_MANY)?;
    let (mut plan, mut taken) = (present.map(|_, entry| (*entry.given).clone()), Vec::new());
    for (_, options) in saved.iter() {
        let alike = plan.iter().find(|(id, it)| *it == options && !taken.contains(id)).map(|(id, _)| id);
        taken.push(alike.map_or_else(|| plan.insert(0, options.clone()), Ok).map_err(|_| Fault(TOO_MANY))?);
    }
    require(plan.len() <= MAX_PROFILES, TOO_MANY)?;
    let mut taken = taken.into_iter();
    Ok(((plan.len() > present.len()).then_some(plan), saved.map(|_, _| taken.next().unwrap_or_default())))
}

impl Graph {
    /// Bakes those that the graph lacks, and then makes all the changes or none.
    pub(super) fn change_profiles(&self, plan: &Plan, world: &mut World, source: &mut Source) -> Result<()> {
        let mut made = Vec::new();
        for (id, options) in plan.iter() {
            if !has(&world.level.profiles, id, options) {
                made.push((id, self.bake_profile(options, world, source)?));
            }
        }
        let mut old = std::mem::take(&mut world.level.profiles);
        for (id, entry) in old.iter() {
            if plan.find(id) != Some(&*entry.given) {
                source.forget(id);
            }
        }
        let mut made = made.into_iter().peekable();
        world.level.profiles = plan.map(|id, _| match made.next_if(|(new, _)| *new == id) {
            Some((_, (entry, footprint))) => {
                footprint.into_iter().for_each(|footprint| source.keep_within(id, footprint));
                entry
            }
            None => old.remove(id).expect("what was not made is there"),
        });
        Ok(())
    }

    fn bake_profile(
        &self,
        options: &ProfileOptions,
        world: &mut World,
        source: &Source,
    ) -> Result<(ProfileEntry, Option<Footprint>)> {
        let profile =
            ValidProfile::new(options, self.options.kind, self.options.units_per_metre).map_err(|error| {
                if error.kind() == ErrorKind::InvalidArgument { SNAPSHOT.corrupt(error) } else { error }
            })?;
        let footprint = self.footprint(&profile, source)?;
        let mut layer = None;
        if let Some(mut bake) = world.level.begin_profile(&profile) {
            let saved = Vec::from_iter(source.saved_bakes.iter().map(|(_, saved)| saved.clone()));
            let baking = self.progress.begin(bake.stages(), self.options.threads as usize);
            bake.run(&Pending::default(), &saved, &baking).inspect_err(|_| world.level.abandon_bake())?;
            layer = world.level.finish_profile(&mut bake);
        }
        Ok((ProfileEntry { profile, given: Box::new(options.clone()), layer, agents: 0 }, footprint))
    }
}
