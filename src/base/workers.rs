//! Shares work among threads, in such a way that no result depends on how many there are.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{Builder, JoinHandle};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::error::{Error, Result};

/// The threads that a graph's steps run on. They are joined when it is dropped.
#[derive(Default)]
pub(crate) struct Workers {
    pool: Option<ThreadPool>,
    threads: Vec<JoinHandle<()>>,
}

impl Workers {
    /// For a count of one, no thread is started.
    pub fn new(count: usize) -> Result<Self> {
        let mut workers = Self::default();
        if count > 1 {
            let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|thread| {
                workers.threads.push(Builder::new().name("surefoot".into()).spawn(|| thread.run())?);
                Ok(())
            });
            let pool = builder
                .build()
                .map_err(|error| Error::state(format!("{count} threads could not be started: {error}")))?;
            workers.pool = Some(pool);
        }
        Ok(workers)
    }

    /// Runs work that is to be split among the threads if it `is_large`, and else on the caller's alone.
    pub fn run<R: Send>(&self, is_large: bool, work: impl FnOnce(Split) -> R + Send) -> R {
        match self.pool.as_ref().filter(|_| is_large) {
            Some(pool) => pool.install(|| work(Split(self.threads.len()))),
            None => work(Split(1)),
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.pool = None;
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}

/// How many parts work is split into.
#[derive(Clone, Copy)]
pub(crate) struct Split(usize);

impl Split {
    pub fn parts(self) -> usize {
        self.0
    }

    /// Works on each item, which is given with its index.
    pub fn each<T: Send>(self, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        let parts = &mut [(); super::limits::MAX_THREADS][..self.0];
        in_parts(0, items, parts, &|first, items: &mut [T], (): &mut ()| {
            items.iter_mut().zip(first..).for_each(|(item, index)| work(index, item))
        });
    }

    /// Works on runs of items, in order, each with one of `scratches`, of which there must be one for each part.
    pub fn runs<T: Send, B: Send>(
        self,
        items: &mut [T],
        scratches: &mut [B],
        work: impl Fn(&mut [T], &mut B) + Sync,
    ) {
        in_parts(0, items, &mut scratches[..self.0], &|_, items: &mut [T], scratch: &mut B| {
            work(items, scratch)
        });
    }
}

fn in_parts<T: Send, B: Send>(
    first: usize,
    items: &mut [T],
    scratches: &mut [B],
    work: &(impl Fn(usize, &mut [T], &mut B) + Sync),
) {
    if let [scratch] = scratches {
        return work(first, items, scratch);
    }
    let middle = items.len() * (scratches.len() / 2) / scratches.len();
    let ((left, right), (low, high)) =
        (items.split_at_mut(middle), scratches.split_at_mut(scratches.len() / 2));
    rayon_core::join(|| in_parts(first, left, low, work), || in_parts(first + middle, right, high, work));
}

/// Makes a result from each item, on so many threads, of which the caller's is one. The others last only as long
/// as this, so a bake never holds up the workers of a step. Each thread has a `W` to work in.
pub(crate) fn share<T: Sync, W: Default, R: Send>(
    threads: usize,
    items: &[T],
    make: impl Fn(usize, &T, &mut W) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let next = AtomicUsize::new(0);
    let work = || {
        let (mut memory, turns) =
            (W::default(), std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)));
        let turns = turns.take_while(|&index| index < items.len());
        turns.map(|index| Ok((index, make(index, &items[index], &mut memory)?))).collect::<Result<Vec<_>>>()
    };
    let mut results = std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads.min(items.len()))
            .filter_map(|_| Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let mut results = work()?;
        for other in others {
            results.append(&mut other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(results)
    })?;
    results.sort_unstable_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
