//! Questions that need no agent.

use super::prelude::*;
use crate::RandomOptions;

/// Finds the cheapest path, or if `to` is out of reach, the path to the closest reachable point.
/// `path->kind` says which: neither is a failure.
///
/// `path` is written even if `capacity` is too small, with the count of points needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_find_path(
    graph: SurefootGraph,
    profile: SurefootProfile,
    from: SurefootVec3,
    to: SurefootVec3,
    points: *mut SurefootPathPoint,
    capacity: u32,
    point_size: u32,
    path: *mut SurefootPath,
    path_size: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let points = OutArray::sized("points", points, capacity, point_size)?;
        let out = Out::sized("path", path, path_size)?;
        with_scratch(|Scratch { path, .. }| {
            graph.find_path(profile.native(), from.into(), to.into(), path)?;
            out.write(&*path)?;
            points.write(path.points.iter())
        })
    })
}

/// Finds whether a complete path exists, without searching for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_can_reach(
    graph: SurefootGraph,
    profile: SurefootProfile,
    from: SurefootVec3,
    to: SurefootVec3,
    reachable: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Out::new("reachable", reachable)?.write(graph.can_reach(profile.native(), from.into(), to.into())?)
    })
}

/// Finds the point closest to `to` that can be reached from `from`. If there is none, `found` is false
/// and `point` is not written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_closest_reachable(
    graph: SurefootGraph,
    profile: SurefootProfile,
    from: SurefootVec3,
    to: SurefootVec3,
    point: *mut SurefootVec3,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let point = OutOption::new("point", point, found)?;
        point.write(graph.closest_reachable(profile.native(), from.into(), to.into())?)
    })
}

/// Finds where this body can stand within the snap distance of `position`, preferring the floor under
/// it. If there is none, `found` is false and `point` is not written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_standable_point(
    graph: SurefootGraph,
    profile: SurefootProfile,
    position: SurefootVec3,
    point: *mut SurefootVec3,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        OutOption::new("point", point, found)?
            .write(graph.standable_point(profile.native(), position.into())?)
    })
}

/// Finds the reachable goal with the cheapest path. If there is none, `found` is false and `nearest` is
/// not written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_nearest_goal(
    graph: SurefootGraph,
    profile: SurefootProfile,
    from: SurefootVec3,
    goals: *const SurefootVec3,
    count: u32,
    nearest: *mut SurefootNearestGoal,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let goals = input::points("goals", goals, count, limit!(MAX_POINTS))?;
        OutOption::new("nearest", nearest, found)?.write(graph.nearest_goal(
            profile.native(),
            from.into(),
            goals,
        )?)
    })
}

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_random_options_default(
    options: *mut SurefootRandomOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, RandomOptions::default()) })
}

/// Chooses a point that can be reached from `from`. If there is none, `found` is false and `point` is
/// not written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_random_point(
    graph: SurefootGraph,
    profile: SurefootProfile,
    from: SurefootVec3,
    options: *const SurefootRandomOptions,
    point: *mut SurefootVec3,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let options = input::options(options, RandomOptions::default())?;
        OutOption::new("point", point, found)?.write(graph.random_point(
            profile.native(),
            from.into(),
            &options,
        )?)
    })
}

/// Finds whether no solid or obstacle lies between two points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_line_of_sight(
    graph: SurefootGraph,
    from: SurefootVec3,
    to: SurefootVec3,
    clear: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Out::new("clear", clear)?.write(graph.line_of_sight(from.into(), to.into())?)
    })
}
