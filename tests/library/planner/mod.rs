//! The planner.

mod limits;
mod oracle;
mod puzzles;
mod rules;

use std::fmt::Debug;

use surefoot::*;

fn action<'a>(name: &'a str, condition: &'a str, effect: &'a str, cost: f32) -> ActionOptions<'a> {
    ActionOptions { name, condition, effect, cost, ..Default::default() }
}

/// One variable `x` that goes up by one, from zero to its goal at `top`.
fn ladder(top: i32, options: &PlannerOptions) -> Planner {
    let mut planner = Planner::new(options).unwrap();
    planner.add_variable("x", 0..=top, 0).unwrap();
    planner.add_action(&action("up", "", "x += 1", 1.0)).unwrap();
    planner.set_goal(&format!("x == {top}")).unwrap();
    planner
}

fn states(planner: &Planner) -> Vec<Vec<i32>> {
    (0..planner.state_count()).map(|number| planner.state(number).unwrap()).collect()
}

#[track_caller]
fn refused<T: Debug>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.expect_err(words);
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?} does not say {words:?}");
}
