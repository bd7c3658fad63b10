//! Snapshots of all that changes in play. `docs/snapshots.md` has the format.

mod profiles;
mod restore;

pub(super) use restore::Ids;

use super::Graph;
use super::envelope::{Name, SNAPSHOT};
use crate::base::error::Result;
use crate::base::events::EventQueue;
use crate::base::ids::ProfileId;
use crate::base::slots::Slots;
use crate::base::stored::{Encoder, Stored, Tables, stored};
use crate::geometry::frame::{Axes, GraphKind};
use crate::sim::{Play, World};
use crate::space::ProfileOptions;

const LEVEL: Name = *b"LEVL";
const PLAY: Name = *b"PLAY";
const EVENTS: Name = *b"EVNT";
const PROFILES: Name = *b"PROF";
const IDS: Name = *b"HNDL";
const SECTIONS: [Name; 5] = [LEVEL, PLAY, EVENTS, PROFILES, IDS];

/// What a graph must have in common with the one that a snapshot was taken of.
#[derive(Clone, Copy, PartialEq)]
struct Basis {
    kind: GraphKind,
    axes: Axes,
    units_per_metre: f32,
    /// None before the first commit.
    geometry: Option<u64>,
}

stored! { struct Basis { kind, axes, units_per_metre, geometry } }

/// Working memory, kept so that snapshots and restores in steady use allocate nothing.
pub(super) struct Spare {
    tables: Tables,
    /// A restore decodes into these, and changes places with them only once all is found sound.
    play: Play,
    events: EventQueue,
    profiles: Slots<ProfileId, ProfileOptions>,
}

impl Default for Spare {
    fn default() -> Self {
        Self {
            tables: Tables::default(),
            play: Play::blank(),
            events: EventQueue::blank(),
            profiles: Slots::new(),
        }
    }
}

/// A checksum of the state that a [snapshot](Graph::snapshot) holds, for finding a desync. It is the same on every
/// platform after the same calls, whatever the ids and tags, and whether or not events have been polled.
pub fn snapshot_checksum(bytes: &[u8]) -> Result<u64> {
    let [level, play, ..] = SNAPSHOT.open_as(bytes, SECTIONS)?;
    Ok(u64::from(crc32fast::hash(level) ^ play.len() as u32) << 32 | u64::from(crc32fast::hash(play)))
}

impl Graph {
    /// Writes over `bytes` with all that changes in play: agents, brains, targets, waypoints, obstacles, areas,
    /// links, platforms, clocks, seeds and unpolled events. The geometry and its bakes are left out.
    pub fn snapshot(&self, bytes: &mut Vec<u8>) -> Result<()> {
        self.writing().snapshot(bytes)
    }

    pub(super) fn write_snapshot(&self, world: &mut World, bytes: &mut Vec<u8>) -> Result<()> {
        let Spare { tables, play, .. } = &mut *self.spare.lock();
        tables.begin();
        let mut file = SNAPSHOT.begin(bytes);
        file.section(LEVEL, 1, |out| Encoder::new(&mut out.0, None).value(&self.basis(world)));
        world.swap_play(play);
        file.section(PLAY, 1, |out| Encoder::new(&mut out.0, Some(tables)).value(play));
        world.swap_play(play);
        file.section(EVENTS, 1, |out| Encoder::new(&mut out.0, Some(tables)).value(&world.workers[0].events));
        file.section(PROFILES, 1, |out| {
            world.level.profiles.encode_part(&mut Encoder::new(&mut out.0, None), |entry| &*entry.given);
        });
        file.section(IDS, 1, |out| {
            let mut out = Encoder::new(&mut out.0, None);
            out.value(&self.identity);
            out.value(&tables.ids);
        });
        file.seal()
    }

    fn basis(&self, world: &World) -> Basis {
        Basis {
            kind: self.options.kind,
            axes: self.options.axes,
            units_per_metre: self.options.units_per_metre,
            geometry: world.level.terrain.is_some().then_some(world.level.fingerprint),
        }
    }
}
