//! How far a bake has got, for other threads to read and to cancel it by.

use parking_lot::Mutex;

use super::error::{Error, ErrorKind, Result};

#[derive(Clone, Copy)]
struct Run {
    /// The stages that are over, and how many there are.
    stage: (usize, usize),
    /// How much of the present stage is done, from 0 to 1.
    part: f32,
    is_cancelled: bool,
}

#[derive(Default)]
pub(crate) struct Progress(Mutex<Option<Run>>);

impl Progress {
    /// None while nothing is being baked.
    pub fn fraction(&self) -> Option<f32> {
        self.0.lock().map(|Run { stage: (over, all), part, .. }| (over as f32 + part) / all.max(1) as f32)
    }

    /// Says whether there was a bake to cancel.
    pub fn cancel(&self) -> bool {
        self.0.lock().as_mut().map(|run| run.is_cancelled = true).is_some()
    }

    /// Begins a bake, which lasts as long as the result does.
    pub fn begin(&self, stages: usize, threads: usize) -> Baking<'_> {
        *self.0.lock() = Some(Run { stage: (0, stages), part: 0.0, is_cancelled: false });
        Baking { progress: self, threads }
    }
}

pub(crate) struct Baking<'a> {
    progress: &'a Progress,
    threads: usize,
}

impl Baking<'_> {
    /// Makes a result from each item, on the bake's threads, as the part of this stage between two fractions.
    pub fn each<T: Sync, W: Default, R: Send>(
        &self,
        part: [f32; 2],
        items: &[T],
        make: impl Fn(&T, &mut W) -> R + Sync,
    ) -> Result<Vec<R>> {
        super::workers::share(self.threads, items, |index, item, memory| {
            self.update(|run| {
                run.part = run.part.max(part[0] + (part[1] - part[0]) * index as f32 / items.len() as f32)
            })?;
            Ok(make(item, memory))
        })
    }

    pub fn next_stage(&self) -> Result<()> {
        self.update(|run| (run.stage.0, run.part) = (run.stage.0 + 1, 0.0))
    }

    fn update(&self, change: impl FnOnce(&mut Run)) -> Result<()> {
        match self.progress.0.lock().as_mut() {
            Some(run) if !run.is_cancelled => {
                change(run);
                Ok(())
            }
            _ => Err(Error::new(ErrorKind::Cancelled, "the bake was cancelled, and the graph is as it was")),
        }
    }
}

impl Drop for Baking<'_> {
    fn drop(&mut self) {
        *self.progress.0.lock() = None;
    }
}
