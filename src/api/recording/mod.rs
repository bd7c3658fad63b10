//! Recordings: a level, a snapshot and the calls since. `docs/snapshots.md` has the format.

mod calls;
mod recorder;
pub mod replay;
mod scene;

pub(super) use calls::Call;
pub(super) use recorder::{Entry, Recorder};

use super::Graph;
use super::envelope::{Name, RECORDING};
use super::snapshot::snapshot_checksum;
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_SAVED_BYTES;
use crate::base::stored::{Encoder, stored};
use crate::base::{Growth, check};

const ABOUT: Name = *b"INFO";
const SHAPES: Name = *b"GEOM";
const START: Name = *b"SNAP";
const ENTRIES: Name = *b"CALL";

/// What an entry of a recording is.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Call,
    Step,
    Commit,
    Restore,
}

stored! { enum Kind { Call, Step, Commit, Restore } }

struct About {
    /// That of the library that made it.
    version: Vec<u8>,
    options: super::GraphOptions,
    /// That of the state at its end.
    checksum: u64,
}

stored! { struct About { version, options, checksum } }

/// How much a [recording](Graph::start_recording) keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordingOptions {
    /// The game time to keep, if that fits. Up to a third more may be kept. Default 60.
    pub seconds: f32,
    /// The most memory for that. An agent takes about 80 bytes a step. Default 64 MiB.
    pub max_bytes: u32,
    #[doc(hidden)]
    pub _growth: Growth,
}

impl Default for RecordingOptions {
    fn default() -> Self {
        Self { seconds: 60.0, max_bytes: 64 << 20, _growth: Growth::default() }
    }
}

impl Graph {
    /// Starts to keep the latest calls that change the graph, with the bodies and commands of each step. If it is
    /// recording already, it starts afresh. No result changes.
    pub fn start_recording(&self, options: &RecordingOptions) -> Result<()> {
        check::at_least("seconds", options.seconds, 1.0)?;
        let most = MAX_SAVED_BYTES / 2;
        check::within_limit(
            "bytes for a recording",
            options.max_bytes as usize,
            most,
            "half of MAX_SAVED_BYTES",
        )?;
        let (_turn, source) = (self.baker.lock(), self.source.lock());
        let shapes = self.world.read().level.terrain.is_some().then(|| source.committed());
        let (mut writing, mut snapshot) = (self.writing(), Vec::new());
        writing.snapshot(&mut snapshot)?;
        *writing.recorder() = Some(Box::new(Recorder::new(options, shapes, snapshot)?));
        Ok(())
    }

    /// Stops recording, if it is, and frees what was kept.
    pub fn stop_recording(&self) {
        *self.writing().recorder() = None;
    }

    /// What has been kept, with the level, as a file for `surefoot replay`. The recording goes on.
    pub fn recording(&self) -> Result<Vec<u8>> {
        let (mut writing, mut bytes) = (self.writing(), Vec::new());
        writing.snapshot(&mut bytes)?;
        let version = env!("CARGO_PKG_VERSION").into();
        let about = About { version, options: self.options.clone(), checksum: snapshot_checksum(&bytes)? };
        let recorder = writing.recorder().as_ref();
        let recorder =
            recorder.ok_or_else(|| Error::state("the graph is not recording: start a recording first"))?;
        let (shapes, start, entries) = recorder.contents()?;

        let mut file = RECORDING.begin(&mut bytes);
        file.section(ABOUT, 1, |out| Encoder::new(&mut out.0, None).value(&about));
        file.section(SHAPES, 1, |out| shapes.into_iter().for_each(|shapes| shapes.write(out)));
        file.section(START, 1, |out| out.0.extend_from_slice(start));
        file.section(ENTRIES, 1, |out| entries.for_each(|entries| out.0.extend_from_slice(entries)));
        file.seal().map(|()| bytes)
    }
}
