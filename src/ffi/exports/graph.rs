//! Graphs, their steps and their events.

use super::prelude::*;
use crate::ffi::guard;
use crate::{Command, Graph, GraphOptions};

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_options_default(
    options: *mut SurefootGraphOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, GraphOptions::default()) })
}

/// Creates an empty graph. Free it with `surefoot_graph_destroy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_create(
    options: *const SurefootGraphOptions,
    graph: *mut SurefootGraph,
) -> SurefootStatus {
    guard(|| unsafe {
        let options = input::options(options, GraphOptions::default())?;
        Out::new("graph", graph)?.write(guard::register(Graph::new(&options)?)?)
    })
}

/// Destroys a graph and everything in it. Calls that other threads have begun on it finish safely, and
/// a bake is cancelled.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_graph_destroy(graph: SurefootGraph) -> SurefootStatus {
    guard(|| guard::destroy(graph))
}

/// Steps many agents by `dt` seconds: `count` bodies in, in any order, and as many commands out, in the
/// same order. An agent that is left out is paused. A `dt` of zero changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_step(
    graph: SurefootGraph,
    bodies: *const SurefootBody,
    count: u32,
    body_size: u32,
    dt: f32,
    commands: *mut SurefootCommand,
    command_size: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let out = OutArray::sized("commands", commands, count, command_size)?;
        with_scratch(|Scratch { bodies: native, commands, .. }| {
            input::structs("bodies", (bodies, count, body_size), limit!(MAX_OBJECTS), native)?;
            commands.resize(native.len(), Command::default());
            graph.step(native, dt, commands)?;
            out.write(commands.iter().copied())
        })
    })
}

/// Takes up to `capacity` events from the queue, oldest first, and writes how many. The rest stay
/// queued, so call it until `count` is less than `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_poll_events(
    graph: SurefootGraph,
    events: *mut SurefootEvent,
    capacity: u32,
    event_size: u32,
    count: *mut u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let events = OutArray::sized("events", events, capacity, event_size)?;
        Out::new("count", count)?.write(events.fill(std::iter::from_fn(|| graph.poll_event()))?)
    })
}
