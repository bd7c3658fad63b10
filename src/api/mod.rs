//! The public API. Every method checks its arguments and brings them to metres, takes the lock, and hands
//! the call on to `sim` or `level`.

mod agents;
mod brains;
mod commit;
mod envelope;
mod geometry;
mod inspect;
pub(crate) mod inventory;
mod links;
mod lock;
mod locomotion;
mod mesh_geometry;
mod mesh_queries;
mod motor;
pub(crate) mod options;
pub(crate) mod path;
mod placed;
pub(crate) mod places;
mod profiles;
mod queries;
pub(crate) mod recording;
pub(crate) mod reports;
mod saved;
pub(crate) mod snapshot;
mod status;
mod step;
mod zones;

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use lock::WorldLock;
use options::GraphOptions;
use parking_lot::Mutex;

use crate::base::error::{Error, Result};
use crate::base::events::Event;
use crate::base::ids::Id;
use crate::base::progress::Progress;
use crate::base::slots::unknown;
use crate::base::workers::Workers;
use crate::geometry::frame::{Frame, GraphKind};
use crate::level::{Source, Workspace};
use crate::sim::{Settings, World};

/// A level, and the agents that move in it.
///
/// Any method may be called from any thread. Queries run side by side; edits and steps take turns, and a
/// [`commit`](Graph::commit) bakes without holding up either.
pub struct Graph {
    options: GraphOptions,
    frame: Frame,
    /// No other graph has it, in any process. It tells whether the ids in a snapshot are this graph's.
    identity: u64,
    /// Whoever bakes holds this. Locks are taken in the order in which they stand here.
    baker: Mutex<()>,
    source: Mutex<Source>,
    progress: Progress,
    workers: Workers,
    world: WorldLock,
    spare: Mutex<snapshot::Spare>,
    /// Working memory for queries, one for each that has ever run at the same time.
    workspaces: Mutex<Vec<Box<Workspace>>>,
}

impl Graph {
    /// Creates an empty graph.
    pub fn new(options: &GraphOptions) -> Result<Self> {
        Self::with_world(options, |_| {})
    }

    /// `fill` may put objects in its world.
    fn with_world(options: &GraphOptions, fill: impl FnOnce(&mut World)) -> Result<Self> {
        options.check()?;
        let frame = Frame::new(options.kind, options.axes, options.units_per_metre);
        let GraphOptions { kind, event_capacity, plan_budget, seed, rules, .. } = *options;
        let mut world = World::new(Settings { kind, event_capacity, plan_budget, seed, rules, frame });
        fill(&mut world);
        Ok(Self {
            options: options.clone(),
            frame,
            identity: RandomState::new().hash_one(()),
            baker: Mutex::default(),
            source: Mutex::default(),
            progress: Progress::default(),
            workers: Workers::new(options.threads as usize)?,
            world: WorldLock::new(world),
            spare: Mutex::default(),
            workspaces: Mutex::default(),
        })
    }

    /// The settings that it was created with.
    pub fn options(&self) -> &GraphOptions {
        &self.options
    }

    /// The tag that an object was created with. A profile's is zero.
    pub fn tag(&self, id: impl Id) -> Result<u64> {
        let tag = self.world.read().tag(id);
        tag.or_else(|| self.source.lock().groups.tag(id)).ok_or_else(|| unknown(id))
    }

    /// How many objects of all kinds it holds, for finding leaks. An agent's own target is not counted.
    pub fn object_count(&self) -> usize {
        let groups = self.source.lock().groups.len();
        groups + self.world.read().object_count()
    }

    /// Checks the invariants of the level, and gives the first fault found. It is slow, and only for this
    /// repository's tests.
    #[doc(hidden)]
    pub fn validate(&self) -> std::result::Result<(), String> {
        self.world.read().level.validate()
    }

    /// Refuses what only other kinds of graph have.
    fn require(&self, kinds: &[GraphKind], what: &str) -> Result<()> {
        if kinds.contains(&self.options.kind) {
            return Ok(());
        }
        let kinds: Vec<String> = kinds.iter().map(|kind| format!("{kind:?}")).collect();
        Err(Error::state(format!(
            "only a graph of kind {} has {what}, and this one is {:?}",
            kinds.join(" or "),
            self.options.kind
        )))
    }

    /// Takes the oldest event that has not been polled.
    pub fn poll_event(&self) -> Option<Event> {
        self.writing().poll_event()
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph").field("options", &self.options).finish_non_exhaustive()
    }
}
