//! The lock on a graph's world. Its one way to change the world takes the call to record, so none can be forgotten.

use parking_lot::{MappedRwLockReadGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::Graph;
use super::recording::{Call, Entry, Recorder};
use crate::base::error::Result;
use crate::base::events::Event;
use crate::level::{Level, Rebake};
use crate::sim::World;
use crate::space::{Edit, ValidProfile};

pub(super) struct WorldLock(RwLock<Locked>);

struct Locked {
    world: World,
    recorder: Option<Box<Recorder>>,
}

/// The lock, held for writing.
pub(super) struct Writing<'a> {
    graph: &'a Graph,
    locked: RwLockWriteGuard<'a, Locked>,
}

impl WorldLock {
    pub fn new(world: World) -> Self {
        Self(RwLock::new(Locked { world, recorder: None }))
    }

    pub fn read(&self) -> MappedRwLockReadGuard<'_, World> {
        RwLockReadGuard::map(self.0.read(), |locked| &locked.world)
    }
}

impl Graph {
    /// Carries out a call that changes the world, and records it unless it is refused.
    #[inline]
    pub(super) fn write<R>(&self, call: Call, work: impl FnOnce(&mut World) -> Result<R>) -> Result<R> {
        self.writing().apply(call, work)
    }

    #[inline]
    pub(super) fn writing(&self) -> Writing<'_> {
        Writing { graph: self, locked: self.world.0.write() }
    }
}

impl Writing<'_> {
    /// As [`Graph::write`].
    #[inline]
    pub fn apply<R>(&mut self, call: Call, work: impl FnOnce(&mut World) -> Result<R>) -> Result<R> {
        let mut result = None;
        self.apply_entry(|world| work(world).map(|it| result = Some(it)).map(|()| Some(Entry::Call(call))))?;
        Ok(result.expect("the work was done"))
    }

    /// The same for work that knows only afterwards what is to be recorded. None says that it has changed nothing.
    #[inline]
    pub fn apply_entry<'e>(
        &mut self,
        work: impl FnOnce(&mut World) -> Result<Option<Entry<'e>>>,
    ) -> Result<()> {
        let Locked { world, recorder } = &mut *self.locked;
        if let (Some(entry), Some(recorder)) = (work(world)?, recorder) {
            recorder.add(entry, &mut |bytes| self.graph.write_snapshot(world, bytes));
        }
        Ok(())
    }
}

/// None of these changes what any later call does to an agent.
impl Writing<'_> {
    pub fn recorder(&mut self) -> &mut Option<Box<Recorder>> {
        &mut self.locked.recorder
    }

    pub fn snapshot(&mut self, bytes: &mut Vec<u8>) -> Result<()> {
        self.graph.write_snapshot(&mut self.locked.world, bytes)
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        self.locked.world.workers[0].events.pop()
    }

    pub fn begin_commit(&mut self) -> Rebake {
        self.level().begin_commit()
    }

    pub fn begin_profile(&mut self, profile: &ValidProfile) -> Option<Rebake> {
        self.level().begin_profile(profile)
    }

    pub fn take_missed_edits(&mut self) -> Vec<Edit> {
        self.level().take_missed_edits()
    }

    pub fn abandon_bake(&mut self) {
        self.level().abandon_bake();
    }

    fn level(&mut self) -> &mut Level {
        &mut self.locked.world.level
    }
}
