//! Memory, and how it and the bake grow with the level.

#![expect(unsafe_code, reason = "it counts allocations")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

use surefoot::{GraphOptions, RandomOptions};

use crate::measure::{Figures, Result, Scale, best_of, timed};
use crate::mesh::city::city;
use crate::mesh::level::Sampler;
use crate::ours::Ours;
use crate::side::castle::Castle;

/// Counts only while asked to, so as not to slow what is timed.
struct Counting;

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static BYTES: AtomicIsize = AtomicIsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(bytes: isize) {
    if IS_COUNTING.load(Relaxed) {
        BYTES.fetch_add(bytes, Relaxed);
    }
}

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(start, layout, size) }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(start, layout) }
    }
}

/// What some work gives, and the bytes that it leaves allocated.
fn weighed<R>(work: impl FnOnce() -> Result<R>) -> Result<(R, f64)> {
    BYTES.store(0, Relaxed);
    IS_COUNTING.store(true, Relaxed);
    let result = work();
    IS_COUNTING.store(false, Relaxed);
    Ok((result?, BYTES.load(Relaxed) as f64))
}

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    // The larger city has 361 blocks for 36, a hair over ten times as many.
    let (castles, cities) = (
        scale.pick([(310, 20), (1000, 62)], [(40, 2); 2]).map(Castle::new),
        scale.pick([6, 19], [2; 2]).map(city),
    );
    let side = |size: usize| castles[size].bake(GraphOptions::default());
    let mut worst = [0.0_f64; 2];
    for (name, bake) in
        [("side", &side as &dyn Fn(usize) -> Result<Ours>), ("mesh", &|size| cities[size].bake())]
    {
        let times = best_of(scale.pick(3, 1), || Ok([0, 1].map(|size| timed(|| bake(size)).1)))?;
        let ((_, small), (mut ours, large)) = (weighed(|| bake(0))?, weighed(|| bake(1))?);
        figures.add(format!("{name}_bake_growth"), times[1] / times[0]);
        figures.add(format!("{name}_memory_growth"), large / small);
        worst = [worst[0].max(times[1] / times[0]), worst[1].max(large / small)];
        if name == "side" {
            let spans = ours.with(|graph| graph.spans(ours.profile))?;
            figures.add("bytes_per_span", large / f64::from(spans.last().map_or(1, |part| part.span + 1)));
        } else {
            figures.add("bytes_per_polygon", large / Sampler::new(&ours)?.polygons as f64);
            let [per_polygon, per_agent] = crate::mesh::peer_bytes(&cities[1])?;
            figures.add("bytes_per_peer_polygon", per_polygon);
            figures.add("bytes_per_agent", bytes_per_agent(&mut ours)?);
            figures.add("bytes_per_peer_agent", per_agent);
        }
    }
    figures.add("bake_growth", worst[0]);
    figures.add("memory_growth", worst[1]);
    Ok(())
}

/// For agents in a crowd, each with a route of up to 100 m. The caller's bodies and commands are counted too.
fn bytes_per_agent(ours: &mut Ours) -> Result<f64> {
    const AGENTS: usize = 1024;
    let mut sampler = Sampler::new(ours)?;
    let ((), bytes) = weighed(|| {
        for seed in 0..AGENTS as u64 {
            let from = sampler.point();
            let (agent, options) =
                (ours.add_agent(from, true)?, RandomOptions { seed, radius: 100.0, ..Default::default() });
            ours.with(|graph| {
                graph.request_move(agent, graph.random_point(ours.profile, from, &options)?.unwrap_or(from))
            })?;
        }
        (0..20).try_for_each(|_| ours.carry(0.02))
    })?;
    Ok(bytes / AGENTS as f64)
}
