//! A bake, which works on clones of the layers so that the level stays in use meanwhile.
//!
//! It begins and is published under the graph's lock, and both are quick. Between them it runs, and then catches up
//! with the edits that it has missed.

use super::Level;
use super::layer::Layer;
use super::saved_bake::SavedBake;
use super::shape::Terrain;
use super::source::Pending;
use crate::base::error::Result;
use crate::base::ids::ProfileId;
use crate::base::progress::Baking;
use crate::geometry::{Bounds, BoxTree, Rect};
use crate::space::{Change, Edit, ValidProfile};

/// More boxes than this are merged where they overlap, so that a heap of shapes is not gone through once for each.
const FEW_BOXES: usize = 32;
/// Agents are told of at most this many changed boxes, or else of one round them all.
const MOST_CHANGES: usize = 64;

struct Job {
    /// None for a profile that is being created.
    profile: Option<ProfileId>,
    layer: Layer,
    /// Whether it has yet to have any geometry or overlay.
    is_new: bool,
    changed: Vec<Bounds>,
}

pub(crate) struct Rebake {
    terrain: Terrain,
    fingerprint: u64,
    jobs: Vec<Job>,
    /// Layers that are not baked, and that have parts to share.
    peers: Vec<Layer>,
    /// The whole overlay, if any layer is new.
    overlay: Vec<Edit>,
}

impl Level {
    /// Begins to bake every layer. Only one bake may run at a time.
    pub fn begin_commit(&mut self) -> Rebake {
        let baked = self.profiles.iter().filter(|(_, entry)| !entry.profile.params.flies_straight());
        let jobs = baked.map(|(id, entry)| Job {
            profile: Some(id),
            layer: entry.layer.clone().unwrap_or_else(|| Layer::new(self.kind, &entry.profile, self.snap)),
            is_new: entry.layer.is_none(),
            changed: Vec::new(),
        });
        self.begin(jobs.collect(), Vec::new())
    }

    /// The same for the layer of a new profile. None if it needs none yet.
    pub fn begin_profile(&mut self, profile: &ValidProfile) -> Option<Rebake> {
        (self.terrain.is_some() && !profile.params.flies_straight()).then(|| {
            let job = Job {
                profile: None,
                layer: Layer::new(self.kind, profile, self.snap),
                is_new: true,
                changed: Vec::new(),
            };
            self.begin(vec![job], self.profiles.iter().filter_map(|(_, entry)| entry.layer.clone()).collect())
        })
    }

    fn begin(&mut self, jobs: Vec<Job>, peers: Vec<Layer>) -> Rebake {
        self.missed_edits = Some(Vec::new());
        let overlay = if jobs.iter().any(|job| job.is_new) { self.overlay.as_edits() } else { Vec::new() };
        Rebake {
            terrain: self.terrain.clone().unwrap_or_else(|| Terrain::new(self.kind)),
            fingerprint: self.fingerprint,
            jobs,
            peers,
            overlay,
        }
    }

    /// The edits that have been made since the bake began, or since this was last called.
    pub fn take_missed_edits(&mut self) -> Vec<Edit> {
        self.missed_edits.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Ends a bake that has failed.
    pub fn abandon_bake(&mut self) {
        self.missed_edits = None;
    }

    /// Puts the terrain and the layers in place, and leaves the old ones in `bake`, to be freed outside the lock.
    /// Gives what has changed for each profile.
    pub fn publish(&mut self, bake: &mut Rebake) -> Vec<(ProfileId, Change)> {
        bake.catch_up(&self.missed_edits.take().unwrap_or_default());
        std::mem::swap(self.terrain.get_or_insert_with(|| Terrain::new(self.kind)), &mut bake.terrain);
        self.fingerprint = bake.fingerprint;
        let mut changes = Vec::new();
        for Job { profile, layer, changed, .. } in &mut bake.jobs {
            let Some(id) = *profile else { continue };
            std::mem::swap(self.profiles[id].layer.get_or_insert_with(|| layer.clone()), layer);
            changes.extend(changed.iter().map(|&area| (id, Change { area, worsens: true, improves: true })));
        }
        changes
    }

    /// Ends the bake for a new profile, and gives its layer.
    pub fn finish_profile(&mut self, bake: &mut Rebake) -> Option<Layer> {
        bake.catch_up(&self.missed_edits.take().unwrap_or_default());
        bake.jobs.pop().map(|job| job.layer)
    }
}

impl Rebake {
    /// How many layers it bakes.
    pub fn stages(&self) -> usize {
        self.jobs.len()
    }

    /// `pending` is how the geometry differs from the level's.
    pub fn run(&mut self, pending: &Pending, saved: &[SavedBake], baking: &Baking) -> Result<()> {
        for (shape, more) in pending.0.values() {
            (0..more.abs()).for_each(|_| self.terrain.change(shape, *more > 0));
            self.fingerprint = self.fingerprint.wrapping_add(shape.name.wrapping_mul(*more as u64));
        }
        let (changed, all) =
            (merged(pending.0.values().map(|(shape, _)| shape.rect()).collect()), [self.terrain.bounds()]);
        let mut peers = Vec::from_iter(&self.peers);
        for job in &mut self.jobs {
            let (changed, edits) =
                if job.is_new { (&all[..], &self.overlay[..]) } else { (&changed[..], &[][..]) };
            job.changed = job.layer.bake((&self.terrain, changed), edits, &peers, saved, baking)?;
            if job.changed.len() > MOST_CHANGES {
                job.changed = vec![job.changed.iter().copied().fold(Bounds::EMPTY, Bounds::hull)];
            }
            peers.push(&job.layer);
            baking.next_stage()?;
        }
        Ok(())
    }

    pub fn catch_up(&mut self, edits: &[Edit]) {
        let mut peers = Vec::new();
        for job in self.jobs.iter_mut().filter(|_| !edits.is_empty()) {
            job.layer.edit(edits, &peers);
            peers.push(&job.layer);
        }
    }
}

fn merged(boxes: Vec<Rect>) -> Vec<Rect> {
    if boxes.len() <= FEW_BOXES {
        return boxes;
    }
    let mut merged: Vec<Rect> = Vec::new();
    for mut area in BoxTree::spatial_order(&boxes).into_iter().map(|index| boxes[index as usize]) {
        while let Some(last) = merged.pop_if(|last| last.overlaps(area)) {
            area = area.hull(last);
        }
        merged.push(area);
    }
    merged
}
