//! Recordings, which the `surefoot` program plays again.

use super::prelude::*;
use crate::RecordingOptions;

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_recording_options_default(
    options: *mut SurefootRecordingOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, RecordingOptions::default()) })
}

/// Starts to keep the latest calls that change the graph, with the bodies and commands of each step. If it is
/// recording already, it starts afresh. No result changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_start_recording(
    graph: SurefootGraph,
    options: *const SurefootRecordingOptions,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Ok(graph.start_recording(&input::options(options, RecordingOptions::default())?)?)
    })
}

/// Stops recording, if it is, and frees what was kept.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_graph_stop_recording(graph: SurefootGraph) -> SurefootStatus {
    with_graph(graph, |graph| {
        graph.stop_recording();
        Ok(())
    })
}

/// Writes what has been kept, with the level, as a file for `surefoot replay`. The recording goes on. `count` is
/// told the size even if the buffer is too short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_recording(
    graph: SurefootGraph,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let (out, count) = (OutArray::new("bytes", bytes, capacity)?, Out::new("count", count)?);
        out.write_counted(graph.recording()?.into_iter(), count)
    })
}
