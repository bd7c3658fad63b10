//! Brains.

use super::prelude::*;
use crate::BrainOptions;
use crate::base::check;

/// Fills the first `size` bytes of `options` with the defaults for a graph of this scale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_brain_options_default(
    options: *mut SurefootBrainOptions,
    size: u32,
    units_per_metre: f32,
) -> SurefootStatus {
    guard(|| unsafe {
        check::positive("units_per_metre", units_per_metre)?;
        output::defaults(options, size, BrainOptions::in_units(units_per_metre))
    })
}

/// Gives the agent a brain, which from then on chooses its mode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_set_brain(
    graph: SurefootGraph,
    agent: SurefootAgent,
    options: *const SurefootBrainOptions,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let options = input::options(options, BrainOptions::in_units(graph.options().units_per_metre))?;
        Ok(graph.set_brain(agent.native(), Some(&options))?)
    })
}

/// Takes the agent's brain away, if it has one.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_remove_brain(graph: SurefootGraph, agent: SurefootAgent) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.set_brain(agent.native(), None)?))
}

/// Sets the targets that the brain watches for. It attends to the nearest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_set_brain_targets(
    graph: SurefootGraph,
    agent: SurefootAgent,
    targets: *const SurefootTarget,
    count: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let targets = input::array("targets", targets, count, limit!(MAX_POINTS))?;
        let targets: Vec<_> = targets.iter().map(|target| target.native()).collect();
        Ok(graph.set_brain_targets(agent.native(), &targets)?)
    })
}

/// Tells a brain whose senses are the game's what it knows, until the next call. `perception` is a
/// `SurefootPerception`, and `target` is null when there is none.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_perceive(
    graph: SurefootGraph,
    agent: SurefootAgent,
    target: SurefootTarget,
    perception: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| {
        Ok(graph.perceive(agent.native(), target.into(), Decode::decode("perception", perception)?)?)
    })
}

/// Puts the brain in a `SurefootBrainState`.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_set_brain_state(
    graph: SurefootGraph,
    agent: SurefootAgent,
    state: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.set_brain_state(agent.native(), Decode::decode("state", state)?)?))
}

/// Passes on an alert about something at `position`. It never lowers a brain that is already engaged.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_alert(
    graph: SurefootGraph,
    agent: SurefootAgent,
    position: SurefootVec3,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.alert(agent.native(), position.into())?))
}

/// Lets go of the body at once and for good, with or without a brain. Later orders are ignored.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_kill(graph: SurefootGraph, agent: SurefootAgent) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.kill(agent.native())?))
}
