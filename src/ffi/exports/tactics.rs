//! Tactics, and the query that they rest on.

use super::prelude::*;
use crate::base::check;
use crate::{PlaceOptions, TacticsOptions};

/// Fills the first `size` bytes of `options` with the defaults for a graph of this scale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_tactics_options_default(
    options: *mut SurefootTacticsOptions,
    size: u32,
    units_per_metre: f32,
) -> SurefootStatus {
    guard(|| unsafe {
        check::positive("units_per_metre", units_per_metre)?;
        output::defaults(options, size, TacticsOptions::in_units(units_per_metre))
    })
}

/// Sets what the agent does when it keeps its distance or flees. It does not change the mode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_agent_set_tactics(
    graph: SurefootGraph,
    agent: SurefootAgent,
    options: *const SurefootTacticsOptions,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let options = input::options(options, TacticsOptions::in_units(graph.options().units_per_metre))?;
        Ok(graph.set_tactics(agent.native(), &options)?)
    })
}

/// Holds a place between two distances from a target, and rests while that holds. It may be called every frame.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_keep_distance(
    graph: SurefootGraph,
    agent: SurefootAgent,
    target: SurefootTarget,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.keep_distance(agent.native(), target.native())?))
}

/// Gets away from a target, by a way that does not pass it. It may be called every frame.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_agent_flee(
    graph: SurefootGraph,
    agent: SurefootAgent,
    target: SurefootTarget,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.flee(agent.native(), target.native())?))
}

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_place_options_default(
    options: *mut SurefootPlaceOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, PlaceOptions::default()) })
}

/// Finds the cheapest place to get to that is between two distances from a point, and perhaps in sight of it. The way
/// there does not pass the point. If the start is not near any surface, `found` is false and `place` is not written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_best_place(
    graph: SurefootGraph,
    profile: SurefootProfile,
    from: SurefootVec3,
    options: *const SurefootPlaceOptions,
    place: *mut SurefootBestPlace,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let options = input::options(options, PlaceOptions::default())?;
        OutOption::new("place", place, found)?.write(graph.best_place(
            profile.native(),
            from.into(),
            &options,
        )?)
    })
}
