//! Keeps the latest calls, in chapters that each begin with a snapshot, so that the oldest can be dropped.

use std::collections::VecDeque;

use super::{Call, Kind, RecordingOptions};
use crate::base::bytes::Writer;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::stored::Encoder;
use crate::level::Pending;
use crate::sim::{Body, Command};

/// A recording's time, and its memory, are split into this many chapters.
const CHAPTERS: usize = 8;
/// A chapter has room for this many times its snapshot, so that snapshots cost little beside the steps between.
const SNAPSHOTS_TO_A_CHAPTER: usize = 3;

/// Something that has changed a world.
pub(in crate::api) enum Entry<'a> {
    Call(Call<'a>),
    Step { dt: f32, is_tick: bool, begins_frame: bool, bodies: &'a [Body], commands: &'a [Command] },
    Commit(&'a Pending),
    Restore,
}

/// Writes over some bytes with a snapshot of the world as it is.
pub(in crate::api) type TakeSnapshot<'a> = &'a mut dyn FnMut(&mut Vec<u8>) -> Result<()>;

#[derive(Default)]
struct Chapter {
    /// Its snapshot, and then its entries.
    bytes: Vec<u8>,
    snapshot_size: usize,
    seconds: f64,
    /// What its commits have changed, if it has any.
    shapes: Option<Pending>,
}

pub(in crate::api) struct Recorder {
    seconds: f64,
    max_bytes: usize,
    /// The committed shapes as the first chapter begins. None before the first commit.
    shapes: Option<Pending>,
    /// Oldest first. There are none once the state has outgrown the memory.
    chapters: VecDeque<Chapter>,
    /// The memory of the last chapter to be dropped.
    spare: Vec<u8>,
    /// Working memory, for one entry or snapshot.
    scratch: Vec<u8>,
}

fn merge(shapes: &mut Option<Pending>, changes: &Pending) {
    shapes.get_or_insert_default().merge(changes);
}

impl Recorder {
    pub(super) fn new(
        options: &RecordingOptions,
        shapes: Option<Pending>,
        snapshot: Vec<u8>,
    ) -> Result<Self> {
        let (seconds, max_bytes) = (options.seconds.into(), options.max_bytes as usize);
        let (chapters, spare) = (VecDeque::with_capacity(CHAPTERS + 1), Vec::new());
        let mut recorder = Self { seconds, max_bytes, shapes, chapters, spare, scratch: snapshot };
        recorder.begin_chapter();
        recorder.contents().map(drop)?;
        Ok(recorder)
    }

    /// The shapes and the snapshot that it starts from, and its entries.
    pub(super) fn contents(&self) -> Result<(Option<&Pending>, &[u8], impl Iterator<Item = &[u8]>)> {
        let first = self.chapters.front().ok_or_else(|| {
            let message = format!(
                "a recording's max_bytes of {} is under {SNAPSHOTS_TO_A_CHAPTER} times the size of a snapshot: \
                 start it with more",
                self.max_bytes
            );
            Error::new(ErrorKind::LimitExceeded, message)
        })?;
        let entries = self.chapters.iter().map(|chapter| &chapter.bytes[chapter.snapshot_size..]);
        Ok((self.shapes.as_ref(), &first.bytes[..first.snapshot_size], entries))
    }

    /// The world is as the entry has left it.
    pub fn add(&mut self, entry: Entry, take_snapshot: TakeSnapshot) {
        if !self.chapters.is_empty() && self.try_add(entry, take_snapshot).is_err() {
            self.chapters.clear();
        }
    }

    fn try_add(&mut self, entry: Entry, take_snapshot: TakeSnapshot) -> Result<()> {
        let Some(chapter) = self.chapters.back_mut() else { return Ok(()) };
        self.scratch.clear();
        let mut out = Encoder::new(&mut self.scratch, None);
        let kind = match entry {
            Entry::Call(call) => {
                call.encode(&mut out);
                Kind::Call
            }
            Entry::Step { dt, is_tick, begins_frame, bodies, commands } => {
                out.value(&(dt, (is_tick, begins_frame)));
                out.list(bodies);
                out.list(commands);
                chapter.seconds += if begins_frame { dt.into() } else { 0.0 };
                Kind::Step
            }
            Entry::Commit(changes) => {
                let mut out = Writer(std::mem::take(&mut self.scratch));
                changes.write(&mut out);
                self.scratch = out.0;
                merge(&mut chapter.shapes, changes);
                Kind::Commit
            }
            Entry::Restore => {
                take_snapshot(&mut self.scratch)?;
                Kind::Restore
            }
        };

        // Its kind and its length take at most this many bytes.
        const HEADER: usize = 11;
        let is_full = chapter.bytes.len() + HEADER + self.scratch.len() > chapter.bytes.capacity();
        chapter.bytes.reserve_exact(HEADER + self.scratch.len());
        Encoder::new(&mut chapter.bytes, None).value(&(kind, self.scratch.len()));
        chapter.bytes.extend_from_slice(&self.scratch);
        // A chapter ends while it has room for another step like this, so that it seldom has to grow.
        let is_full =
            is_full || chapter.bytes.len() + 2 * self.scratch.len() + HEADER > chapter.bytes.capacity();
        if is_full || chapter.seconds * (CHAPTERS - 1) as f64 >= self.seconds {
            take_snapshot(&mut self.scratch)?;
            self.begin_chapter();
        }
        Ok(())
    }

    /// Drops what is too old or in the way, and goes on from the snapshot in the working memory.
    fn begin_chapter(&mut self) {
        let room = (self.max_bytes / CHAPTERS).max(SNAPSHOTS_TO_A_CHAPTER * self.scratch.len());
        while let Some(oldest) = self.chapters.front() {
            let taken: usize = self.chapters.iter().map(|chapter| chapter.bytes.capacity()).sum();
            let seconds: f64 = self.chapters.iter().skip(1).map(|chapter| chapter.seconds).sum();
            if taken + room <= self.max_bytes && seconds < self.seconds {
                break;
            }
            if let Some(changes) = &oldest.shapes {
                merge(&mut self.shapes, changes);
            }
            self.spare = self.chapters.pop_front().unwrap_or_default().bytes;
        }
        let mut bytes = std::mem::take(&mut self.spare);
        bytes.clear();
        bytes.shrink_to(room);
        if room > self.max_bytes || bytes.try_reserve_exact(room).is_err() {
            return self.chapters.clear();
        }
        bytes.extend_from_slice(&self.scratch);
        self.chapters.push_back(Chapter { snapshot_size: bytes.len(), bytes, ..Chapter::default() });
    }
}
