//! Modes and patrols, and the waypoints and targets that they use.

use super::prelude::*;
use crate::PatrolOptions;

/// Sets the `SurefootMode`. A change is a stop; a repeat does nothing. Face and approach take up the
/// last point or target given.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_set_mode(
    graph: SurefootGraph,
    agent: SurefootAgent,
    mode: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.set_mode(agent.native(), Decode::decode("mode", mode)?)?))
}

/// Runs to a point in approach mode, then goes idle. It may be called every frame.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_move_to(
    graph: SurefootGraph,
    agent: SurefootAgent,
    goal: SurefootVec3,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.move_to(agent.native(), goal.into())?))
}

/// Stands and faces a point. It may be called every frame.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_face(
    graph: SurefootGraph,
    agent: SurefootAgent,
    point: SurefootVec3,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.face(agent.native(), point.into())?))
}

/// Follows a target until told otherwise, and waits while it is out of reach. It may be called every
/// frame.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_approach(
    graph: SurefootGraph,
    agent: SurefootAgent,
    target: SurefootTarget,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.approach(agent.native(), target.native())?))
}

/// Sets how far from its target an approach stops: zero, for contact damage.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_set_stop_distance(
    graph: SurefootGraph,
    agent: SurefootAgent,
    distance: f32,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.set_stop_distance(agent.native(), distance)?))
}

/// Sets the speeds of patrols and of approaches on the ground. Links are still crossed at the profile's
/// speeds.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_set_gait_speeds(
    graph: SurefootGraph,
    agent: SurefootAgent,
    walk: f32,
    run: f32,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.set_gait_speeds(agent.native(), walk, run)?))
}

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_patrol_options_default(
    options: *mut SurefootPatrolOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, PatrolOptions::default()) })
}

/// Sets what the agent does in patrol mode. It does not change the mode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_set_patrol(
    graph: SurefootGraph,
    agent: SurefootAgent,
    options: *const SurefootPatrolOptions,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let options = input::options(options, PatrolOptions::default())?;
        Ok(graph.set_patrol(agent.native(), &options)?)
    })
}

/// Gives a target that follows the agent, for others to approach. It is destroyed with the agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_as_target(
    graph: SurefootGraph,
    agent: SurefootAgent,
    target: *mut SurefootTarget,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Out::new("target", target)?.write(graph.agent_as_target(agent.native())?)
    })
}

/// Creates a list of waypoints, which many agents may share. `tag` is the caller's own number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_waypoints_create(
    graph: SurefootGraph,
    points: *const SurefootVec3,
    count: u32,
    tag: u64,
    waypoints: *mut SurefootWaypoints,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let points = input::points("points", points, count, limit!(MAX_POINTS))?;
        Out::new("waypoints", waypoints)?.write(graph.create_waypoints(points, tag)?)
    })
}

/// Replaces the points of a list, even while agents walk it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_waypoints_set(
    graph: SurefootGraph,
    waypoints: SurefootWaypoints,
    points: *const SurefootVec3,
    count: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let points = input::points("points", points, count, limit!(MAX_POINTS))?;
        Ok(graph.set_waypoints(waypoints.native(), points)?)
    })
}

/// Destroys a list of waypoints. The agents that walked it are left with none.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_waypoints_destroy(
    graph: SurefootGraph,
    waypoints: SurefootWaypoints,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.destroy_waypoints(waypoints.native())?))
}

/// Reads the tag that the list was created with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_waypoints_tag(
    graph: SurefootGraph,
    waypoints: SurefootWaypoints,
    tag: *mut u64,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe { Out::new("tag", tag)?.write(graph.tag(waypoints.native())?) })
}

/// Creates something to approach or to watch for, such as the player. `tag` is the caller's own number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_target_create(
    graph: SurefootGraph,
    position: SurefootVec3,
    tag: u64,
    target: *mut SurefootTarget,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Out::new("target", target)?.write(graph.create_target(position.into(), tag)?)
    })
}

/// Says where a target is now. Call it before each step.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_target_move(
    graph: SurefootGraph,
    target: SurefootTarget,
    position: SurefootVec3,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.move_target(target.native(), position.into())?))
}

/// Destroys a target. The agents that approached it stop, with an event.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_target_destroy(graph: SurefootGraph, target: SurefootTarget) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.destroy_target(target.native())?))
}

/// Reads the tag that the target was created with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_target_tag(
    graph: SurefootGraph,
    target: SurefootTarget,
    tag: *mut u64,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe { Out::new("tag", tag)?.write(graph.tag(target.native())?) })
}
