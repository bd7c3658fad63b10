//! What a planner can be asked.

use super::prelude::*;

/// `surefoot_planner_hint` for the start. Call it while loading, and play needs only look-ups.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_solve(
    planner: SurefootPlanner,
    hint: *mut SurefootHint,
    hint_size: u32,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe { Out::sized("hint", hint, hint_size)?.write(planner.solve()?) })
}

/// Says what to do in a state of `count` values. Of equally cheap actions, it gives the one added first.
///
/// For a state in the graph, this is a look-up. Any other is first added to the graph, with all that it
/// leads to. If those do not fit beside the states already there, they replace them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_hint(
    planner: SurefootPlanner,
    state: *const i32,
    count: u32,
    hint: *mut SurefootHint,
    hint_size: u32,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe {
        let state = input::array("state", state, count, limit!(MAX_VARIABLES))?;
        Out::sized("hint", hint, hint_size)?.write(planner.hint(state)?)
    })
}

/// `surefoot_planner_hint`, with all the actions that following the hints would take. There are
/// `hint->steps` of them. Even if `capacity` is too small, `hint` is written and the graph has the state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_plan(
    planner: SurefootPlanner,
    state: *const i32,
    count: u32,
    actions: *mut u32,
    capacity: u32,
    hint: *mut SurefootHint,
    hint_size: u32,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe {
        let state = input::array("state", state, count, limit!(MAX_VARIABLES))?;
        let (actions, hint) =
            (OutArray::new("actions", actions, capacity)?, Out::sized("hint", hint, hint_size)?);
        let plan = planner.plan(state)?.unwrap_or_default();
        hint.write(planner.hint(state)?)?;
        actions.write(plan.into_iter().map(|action| action as u32))
    })
}

/// Changes a state of `count` values by an action, if that is `allowed`. The result may be a forbidden
/// state, since a player is free to lose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_apply(
    planner: SurefootPlanner,
    action: u32,
    state: *mut i32,
    count: u32,
    allowed: *mut SurefootBool,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe {
        let (out, allowed) = (OutArray::new("state", state, count)?, Out::new("allowed", allowed)?);
        let next =
            planner.apply(action as usize, input::array("state", state, count, limit!(MAX_VARIABLES))?)?;
        allowed.write(next.is_some())?;
        out.write(next.unwrap_or_default().into_iter())
    })
}

/// Counts the variables, actions, states and edges.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_counts(
    planner: SurefootPlanner,
    counts: *mut SurefootPlannerCounts,
    counts_size: u32,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe { Out::sized("counts", counts, counts_size)?.write(&*planner) })
}

/// Writes a state of the graph, and needs room for one value a variable. States are numbered as they were
/// found, so the first asked about is number zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_state(
    planner: SurefootPlanner,
    number: u32,
    state: *mut i32,
    capacity: u32,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe {
        OutArray::new("state", state, capacity)?.write(planner.state(number as usize)?.into_iter())
    })
}

/// Lists the edges of the graph, by state and then by action. An action has no edge where it changes
/// nothing. `count` is written even if `capacity` is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_edges(
    planner: SurefootPlanner,
    edges: *mut SurefootStateEdge,
    capacity: u32,
    edge_size: u32,
    count: *mut u32,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe {
        let (edges, count) =
            (OutArray::sized("edges", edges, capacity, edge_size)?, Out::new("count", count)?);
        edges.write_counted(planner.edges(), count)
    })
}
