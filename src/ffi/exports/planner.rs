//! Planners, and their rules.

use libc::c_char;

use super::prelude::*;
use crate::ffi::guard::PLANNERS;
use crate::{ActionOptions, Planner, PlannerOptions};

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_options_default(
    options: *mut SurefootPlannerOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, PlannerOptions::default()) })
}

/// Creates a planner with no rules yet. Free it with `surefoot_planner_destroy`.
///
/// Names and rules are UTF-8 that ends in a zero byte. A rule may use the names that were added before it,
/// whole numbers, `+ - * / %`, `min`, `max`, `abs`, `== != < <= > >=`, `and`, `or`, `not` and brackets.
/// Zero is `false`, and anything else is true. Any change to the rules empties the graph of states.
/// Calls on one planner take turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_create(
    options: *const SurefootPlannerOptions,
    planner: *mut SurefootPlanner,
) -> SurefootStatus {
    guard(|| unsafe {
        let options = input::options(options, PlannerOptions::default())?;
        Out::new("planner", planner)?.write(PLANNERS.register(Planner::new(&options)?.into())?)
    })
}

/// Destroys a planner. Calls that other threads have begun on it finish safely.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_planner_destroy(planner: SurefootPlanner) -> SurefootStatus {
    guard(|| PLANNERS.destroy(planner))
}

/// Names a number, for rules to use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_add_constant(
    planner: SurefootPlanner,
    name: *const c_char,
    value: i32,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe { Ok(planner.add_constant(input::text("name", name)?, value)?) })
}

/// Adds a variable that runs from `min` to `max`, both included. A state is one value for each variable,
/// in the order in which they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_add_variable(
    planner: SurefootPlanner,
    name: *const c_char,
    min: i32,
    max: i32,
    start: i32,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe {
        Ok(planner.add_variable(input::text("name", name)?, min..=max, start)?)
    })
}

/// Adds an action. Actions are numbered from zero, in the order in which they are added.
///
/// `parameters` is empty, or such as "p from 0 to 2, d from 0 to 2". It makes one action of each choice of
/// values, less those that the condition rules out whatever the state. In `name`, "{p}" stands for p's value.
///
/// `condition` is such as "has_key and room == 2", or empty for always.
///
/// `effect` is such as "gold -= 5, has_key = true". Every value is worked out from the state before the
/// action. Where one would leave its variable's range, the action is not allowed.
///
/// `cost` is from zero to 1e9.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_add_action(
    planner: SurefootPlanner,
    name: *const c_char,
    parameters: *const c_char,
    condition: *const c_char,
    effect: *const c_char,
    cost: f32,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe {
        Ok(planner.add_action(&ActionOptions {
            name: input::text("name", name)?,
            parameters: input::text("parameters", parameters)?,
            condition: input::text("condition", condition)?,
            effect: input::text("effect", effect)?,
            cost,
            _growth: Default::default(),
        })?)
    })
}

/// Forbids the states in which a condition holds. No plan passes through one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_add_forbidden(
    planner: SurefootPlanner,
    condition: *const c_char,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe {
        Ok(planner.add_forbidden(input::text("condition", condition)?)?)
    })
}

/// Sets the condition that holds in a solved state, in place of any earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_set_goal(
    planner: SurefootPlanner,
    condition: *const c_char,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe { Ok(planner.set_goal(input::text("condition", condition)?)?) })
}

/// Writes the state in which each variable has its starting value. It needs room for one value a variable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_start_state(
    planner: SurefootPlanner,
    state: *mut i32,
    capacity: u32,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe {
        OutArray::new("state", state, capacity)?.write(planner.start_state().iter().copied())
    })
}

/// Copies an action's name, with a closing zero byte. `count` is the bytes that this takes, and is written
/// even if `capacity` is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_action_name(
    planner: SurefootPlanner,
    action: u32,
    name: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe {
        let (name, count) = (OutArray::new("name", name.cast::<u8>(), capacity)?, Out::new("count", count)?);
        let text = planner.action_name(action as usize)?.as_bytes();
        name.write_counted((0..text.len() + 1).map(|index| text.get(index).copied().unwrap_or(0)), count)
    })
}

/// Finds the action that has this name. `action` is written only if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_planner_find_action(
    planner: SurefootPlanner,
    name: *const c_char,
    action: *mut u32,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_planner(planner, |planner| unsafe {
        let out = OutOption::new("action", action, found)?;
        out.write(planner.find_action(input::text("name", name)?).map(|action| action as u32))
    })
}
