//! Agents and their moves.

use super::prelude::*;
use crate::{AgentOptions, Body, HandlingOptions};

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_options_default(
    options: *mut SurefootAgentOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, AgentOptions::default()) })
}

/// Creates an agent. It can be given orders before the first commit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_create(
    graph: SurefootGraph,
    profile: SurefootProfile,
    options: *const SurefootAgentOptions,
    agent: *mut SurefootAgent,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let options = input::options(options, AgentOptions::default())?;
        Out::new("agent", agent)?.write(graph.create_agent(profile.native(), &options)?)
    })
}

/// Destroys an agent, and the target that follows it.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_destroy(graph: SurefootGraph, agent: SurefootAgent) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.destroy_agent(agent.native())?))
}

/// Reads the tag that the agent was created with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_tag(
    graph: SurefootGraph,
    agent: SurefootAgent,
    tag: *mut u64,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe { Out::new("tag", tag)?.write(graph.tag(agent.native())?) })
}

/// Steps one agent by `dt` seconds, on its own clock and planning budget. A `dt` of zero changes
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_tick(
    graph: SurefootGraph,
    agent: SurefootAgent,
    body: *const SurefootBody,
    body_size: u32,
    dt: f32,
    command: *mut SurefootCommand,
    command_size: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let body =
            Body { agent: agent.native(), ..input::sized("body", body, body_size, SurefootBody::default())? };
        Out::sized("command", command, command_size)?.write(graph.tick(&body, dt)?)
    })
}

/// The motor: works out how to carry out a command in the next `dt` seconds of the game's physics, within the
/// profile of the command's agent. It allows for acceleration, slope, the ground's own speed, launches, climbs and
/// terminal speed. `body` is the body as it is now, and its `agent` is not read. It changes nothing in the graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_drive(
    graph: SurefootGraph,
    body: *const SurefootBody,
    body_size: u32,
    command: *const SurefootCommand,
    command_size: u32,
    dt: f32,
    drive: *mut SurefootDrive,
    drive_size: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let body = input::sized("body", body, body_size, SurefootBody::default())?;
        let command = input::sized("command", command.cast(), command_size, ReturnedCommand::default())?;
        Out::sized("drive", drive, drive_size)?.write(graph.drive(&body, &command, dt)?)
    })
}

/// Gives the agent another profile. It keeps its move, patrol and brain. That happens at once, but on a link not until
/// its end: change the game's body on `SUREFOOT_EVENT_KIND_PROFILE_CHANGED`, which also says whether it fits.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_set_profile(
    graph: SurefootGraph,
    agent: SurefootAgent,
    profile: SurefootProfile,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.set_profile(agent.native(), profile.native())?))
}

/// Starts a move to `goal`, or as close to it as the agent can get, and puts locomotion in idle. It may
/// be called every frame: nearly the same goal is the same move, with the same `move_id`. Pass null if
/// you have no use for the id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_request_move(
    graph: SurefootGraph,
    agent: SurefootAgent,
    goal: SurefootVec3,
    move_id: *mut u64,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let id = graph.request_move(agent.native(), goal.into())?;
        Out::optional(move_id).map_or(Ok(()), |out| out.write(id))
    })
}

/// Starts a move to a random point that the agent can come back from, within its patrol's radius of
/// home. `started` is false if nowhere qualifies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_request_random_move(
    graph: SurefootGraph,
    agent: SurefootAgent,
    started: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Out::new("started", started)?.write(graph.request_random_move(agent.native())?)
    })
}

/// Sets the pace on the ground of requested moves, which is the run speed until then. Zero counts as
/// held.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_set_speed(
    graph: SurefootGraph,
    agent: SurefootAgent,
    speed: f32,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.set_speed(agent.native(), speed)?))
}

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_handling_options_default(
    options: *mut SurefootHandlingOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, HandlingOptions::default()) })
}

/// Sets how an agent behaves among others, and at the end of a move. It may be called at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_set_handling(
    graph: SurefootGraph,
    agent: SurefootAgent,
    options: *const SurefootHandlingOptions,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Ok(graph.set_handling(agent.native(), &input::options(options, HandlingOptions::default())?)?)
    })
}

/// Cancels the move, clears the obstructed flag and puts locomotion in idle. `kind` is a
/// `SurefootStopKind`.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_stop(
    graph: SurefootGraph,
    agent: SurefootAgent,
    kind: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.stop(agent.native(), Decode::decode("kind", kind)?)?))
}

/// Says that the body has been put somewhere else. It clears the route, the link, the progress watch
/// and the blocks.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_warp(
    graph: SurefootGraph,
    agent: SurefootAgent,
    position: SurefootVec3,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.warp(agent.native(), position.into())?))
}

/// Forgets the spots where the body was blocked, so that routes may pass them again.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_forget_blocks(graph: SurefootGraph, agent: SurefootAgent) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.forget_blocks(agent.native())?))
}

/// Reports the end of a custom link: whether the game got the body across.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_finish_link(
    graph: SurefootGraph,
    agent: SurefootAgent,
    crossed: SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.finish_link(agent.native(), crossed != 0)?))
}

/// Keeps the agent's feet within a box, such as the bounds of its room.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_confine(
    graph: SurefootGraph,
    agent: SurefootAgent,
    min: SurefootVec3,
    max: SurefootVec3,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.confine(agent.native(), Some((min.into(), max.into())))?))
}

/// Lets a confined agent go anywhere again.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_unconfine(graph: SurefootGraph, agent: SurefootAgent) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.confine(agent.native(), None)?))
}

/// Reads whether a move has been requested and has not ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_is_moving(
    graph: SurefootGraph,
    agent: SurefootAgent,
    moving: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Out::new("moving", moving)?.write(graph.agent_status(agent.native())?.is_moving)
    })
}

/// Reads whether the goal of the present or last move is known to be out of reach. A new move or a stop
/// clears it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_last_move_obstructed(
    graph: SurefootGraph,
    agent: SurefootAgent,
    obstructed: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Out::new("obstructed", obstructed)?.write(graph.agent_status(agent.native())?.last_move_obstructed)
    })
}

/// Reads the closest point that the agent can reach to an obstructed goal. If there is none, `found` is
/// false and `point` is not written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_closest_reachable(
    graph: SurefootGraph,
    agent: SurefootAgent,
    point: *mut SurefootVec3,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        OutOption::new("point", point, found)?.write(graph.agent_status(agent.native())?.closest_reachable)
    })
}

/// Reads everything about an agent at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_status(
    graph: SurefootGraph,
    agent: SurefootAgent,
    status: *mut SurefootAgentStatus,
    status_size: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Out::sized("status", status, status_size)?.write(graph.agent_status(agent.native())?)
    })
}

/// Reads what is left of the agent's route. `path` is written even if `capacity` is too small, with the
/// count of points needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_route(
    graph: SurefootGraph,
    agent: SurefootAgent,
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
            graph.agent_route(agent.native(), path)?;
            out.write(&*path)?;
            points.write(path.points.iter())
        })
    })
}

/// Lists the spots where the agent remembers being blocked. `count` is written even if `capacity` is
/// too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_blocks(
    graph: SurefootGraph,
    agent: SurefootAgent,
    points: *mut SurefootVec3,
    capacity: u32,
    count: *mut u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let (points, count) = (OutArray::new("points", points, capacity)?, Out::new("count", count)?);
        points.write_counted(graph.agent_blocks(agent.native())?.into_iter(), count)
    })
}
