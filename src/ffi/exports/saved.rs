//! Saved graphs, and finding the objects in a loaded one.

use super::prelude::*;
use crate::Graph;
use crate::ffi::guard;

/// Writes the committed level as bytes: options, geometry, placed objects, profiles and all that was baked.
/// Agents are left out. `count` is told the size even if the buffer is too short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_save(
    graph: SurefootGraph,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let (out, count) = (OutArray::new("bytes", bytes, capacity)?, Out::new("count", count)?);
        out.write_counted(graph.save()?.into_iter(), count)
    })
}

/// Creates a committed graph from saved bytes, without baking. `threads` is as in the graph's options. Its
/// objects have new handles, which `surefoot_graph_objects` lists. Free it with `surefoot_graph_destroy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_load(
    bytes: *const u8,
    count: u32,
    threads: u32,
    graph: *mut SurefootGraph,
) -> SurefootStatus {
    guard(|| unsafe {
        let bytes = input::array("bytes", bytes, count, limit!(MAX_SAVED_BYTES))?;
        Out::new("graph", graph)?.write(guard::register(Graph::load(bytes, threads)?)?)
    })
}

/// Adds all the geometry of a saved graph, as a room. From the next commit on, a profile that was saved with
/// it takes its bake, and only the parts near other geometry are baked again, which joins them. Its placed
/// objects are left out. Its kind, axes and units must be this graph's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_add_saved(
    graph: SurefootGraph,
    group: SurefootGroup,
    bytes: *const u8,
    count: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Ok(graph.add_saved(group.into(), input::array("bytes", bytes, count, limit!(MAX_SAVED_BYTES))?)?)
    })
}

/// A hash of a group's geometry, in any order. To tell whether a saved bake is stale, compare that of a group
/// it was added to with that of one filled from the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_group_fingerprint(
    graph: SurefootGraph,
    group: SurefootGroup,
    fingerprint: *mut u64,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Out::new("fingerprint", fingerprint)?.write(graph.group_fingerprint(group.native())?)
    })
}

/// Lists every object but the agents and their targets. Saving and loading keeps the order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_objects(
    graph: SurefootGraph,
    objects: *mut SurefootObject,
    capacity: u32,
    object_size: u32,
    count: *mut u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let out = OutArray::sized("objects", objects, capacity, object_size)?;
        out.write_counted(graph.objects().into_iter(), Out::new("count", count)?)
    })
}

/// Fills the first `size` bytes of `options` with the settings that a graph was created or loaded with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_options(
    graph: SurefootGraph,
    options: *mut SurefootGraphOptions,
    size: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe { output::defaults(options, size, graph.options().clone()) })
}

/// Fills the first `size` bytes of `options` with what a profile was created from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_profile_options(
    graph: SurefootGraph,
    profile: SurefootProfile,
    options: *mut SurefootProfileOptions,
    size: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        output::defaults(options, size, graph.profile_options(profile.native())?)
    })
}
