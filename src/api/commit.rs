//! Commits, which bake the geometry that has changed. The slow part holds no lock on the world.

use super::Graph;
use super::lock::Writing;
use super::recording::Entry;
use crate::base::error::Result;
use crate::level::{Pending, Rebake, SavedBake};

/// How often a bake catches up with edits outside the lock. A game that edits faster than that waits for the rest.
const CATCH_UP_ROUNDS: usize = 8;

impl Graph {
    /// Publishes, all at once, the geometry added and removed since the last commit.
    ///
    /// It bakes only the parts of the level that the changes can have affected. Other threads may go on
    /// querying, stepping and editing meanwhile.
    pub fn commit(&self) -> Result<()> {
        self.commit_with(Vec::new())
    }

    /// `saved` are bakes that may spare work, besides those of rooms.
    pub(super) fn commit_with(&self, saved: Vec<SavedBake>) -> Result<()> {
        let _turn = self.baker.lock();
        let pending = std::mem::take(&mut self.source.lock().pending);
        if pending.is_empty() && self.world.read().level.terrain.is_some() {
            return Ok(());
        }
        let mut bake = self.writing().begin_commit();
        if let Err(error) = self.run_bake(&mut bake, &pending, saved) {
            self.source.lock().pending.merge(&pending);
            return Err(error);
        }
        self.lock_caught_up(&mut bake).apply_entry(|world| {
            let changes = world.level.publish(&mut bake);
            world.tell_agents(&changes);
            Ok(Some(Entry::Commit(&pending)))
        })
    }

    /// The slow part of a bake, which holds no lock on the world.
    pub(super) fn run_bake(
        &self,
        bake: &mut Rebake,
        pending: &Pending,
        mut saved: Vec<SavedBake>,
    ) -> Result<()> {
        saved.extend(self.source.lock().saved_bakes.iter().map(|(_, saved)| saved.clone()));
        let baking = self.progress.begin(bake.stages(), self.options.threads as usize);
        bake.run(pending, &saved, &baking).inspect_err(|_| self.writing().abandon_bake())
    }

    /// Takes the lock at a moment when the bake has missed no edit.
    pub(super) fn lock_caught_up(&self, bake: &mut Rebake) -> Writing<'_> {
        for _ in 0..CATCH_UP_ROUNDS {
            let mut writing = self.writing();
            let missed = writing.take_missed_edits();
            if missed.is_empty() {
                return writing;
            }
            drop(writing);
            bake.catch_up(&missed);
        }
        self.writing()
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
}
