//! Snapshots, for rollback and for saved games.

use super::prelude::*;

/// Writes all that changes in play: agents, brains, targets, waypoints, obstacles, areas, links, platforms,
/// clocks, seeds and unpolled events. The geometry and its bakes are left out. `count` is told the size even if
/// the buffer is too short. The size changes from step to step, so leave room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_snapshot(
    graph: SurefootGraph,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let (out, count) = (OutArray::new("bytes", bytes, capacity)?, Out::new("count", count)?);
        with_scratch(|Scratch { bytes, .. }| {
            graph.snapshot(bytes)?;
            out.write_counted(bytes.iter().copied(), count)
        })
    })
}

/// Goes back to a snapshot. The same calls then give the same bits as they did after it.
///
/// If it was taken of this graph, objects that were made since are gone, and destroyed ones are back under their
/// handles. If it was taken of another, they all get new handles: find them by their tags, with
/// `surefoot_graph_agents` and `surefoot_graph_objects`. This graph's profiles are then kept, and any that it
/// lacks are created.
///
/// Groups and geometry are not touched. The committed shapes must be those that the snapshot was taken on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_restore(
    graph: SurefootGraph,
    bytes: *const u8,
    count: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Ok(graph.restore(input::array("bytes", bytes, count, limit!(MAX_SAVED_BYTES))?)?)
    })
}

/// Reads the checksum of the state that a snapshot holds, for finding a desync. It is the same on every platform
/// after the same calls, whatever the handles and tags, and whether or not events have been polled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_snapshot_checksum(
    bytes: *const u8,
    count: u32,
    checksum: *mut u64,
) -> SurefootStatus {
    guard(|| unsafe {
        let bytes = input::array("bytes", bytes, count, limit!(MAX_SAVED_BYTES))?;
        Out::new("checksum", checksum)?.write(crate::snapshot_checksum(bytes)?)
    })
}

/// Lists the agents, each with its tag and its profile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_agents(
    graph: SurefootGraph,
    agents: *mut SurefootListedAgent,
    capacity: u32,
    agent_size: u32,
    count: *mut u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let out = OutArray::sized("agents", agents, capacity, agent_size)?;
        out.write_counted(graph.agents().into_iter(), Out::new("count", count)?)
    })
}
