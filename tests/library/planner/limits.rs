//! Large problems, and those that are too large.

use ErrorKind::LimitExceeded;
use surefoot::limits::*;

use super::*;

#[test]
fn the_most_states_are_solved_and_one_more_is_refused() {
    let top = MAX_STATES as i32 - 1;
    let mut planner = ladder(top, &Default::default());
    assert_eq!((planner.solve().unwrap().steps, planner.state_count()), (MAX_STATES - 1, MAX_STATES));

    let mut planner = ladder(i32::MAX, &Default::default());
    refused(planner.solve(), LimitExceeded, "limit of 2000000 reachable states (max_states)");
    assert_eq!(planner.state_count(), 0);
    assert_eq!(planner.hint(&[i32::MAX - 5]).unwrap().steps, 5);
}

#[test]
fn edges_and_work_are_bounded_too() {
    let few_edges = PlannerOptions { max_edges: 9, ..Default::default() };
    assert_eq!(ladder(9, &few_edges).solve().unwrap().steps, 9);
    refused(ladder(10, &few_edges).solve(), LimitExceeded, "9 edges between states (max_edges)");

    let mut planner = ladder(99, &PlannerOptions { max_work: 10_000, ..Default::default() });
    planner.solve().unwrap();
    let idle = ActionOptions { parameters: "n from 1 to 99", ..action("idle", "x == -n", "", 1.0) };
    planner.add_action(&idle).unwrap();
    refused(planner.solve(), LimitExceeded, "10000 units of work (max_work)");
}

#[test]
fn wide_states_are_bounded_by_their_bytes() {
    let mut planner = ladder(i32::MAX, &Default::default());
    (1..MAX_VARIABLES).for_each(|it| planner.add_variable(&format!("v{it}"), 0..=i32::MAX, 7).unwrap());
    refused(planner.add_variable("more", 0..=1, 0), LimitExceeded, "MAX_VARIABLES");
    refused(planner.solve(), LimitExceeded, "MAX_STATE_BYTES");
}

#[test]
fn too_many_rules_are_refused_before_they_are_compiled() {
    let mut planner = ladder(9, &Default::default());
    let with = |parameters, condition| ActionOptions { parameters, ..action("go", condition, "", 1.0) };
    let all = "a from -2147483648 to 2147483647, b from 0 to 2147483647, c from 0 to 2147483647";
    refused(planner.add_action(&with(all, "")), LimitExceeded, "MAX_ACTIONS");
    let long = "x + ".repeat(1000) + "x";
    refused(planner.add_action(&with("n from 1 to 9999", &long)), LimitExceeded, "MAX_RULE_BYTES");
    refused(planner.add_forbidden(&" ".repeat(MAX_RULE_BYTES)), LimitExceeded, "MAX_RULE_BYTES");
    let options = PlannerOptions { max_states: MAX_STATES + 1, ..Default::default() };
    refused(Planner::new(&options), LimitExceeded, "MAX_STATES");

    // The last action's number must fit an edge.
    let last = ActionOptions { effect: "x = 9", ..with("n from 1 to 65535", "x + n == 65535") };
    planner.add_action(&last).unwrap();
    assert_eq!(planner.solve().unwrap().action, Some(MAX_ACTIONS - 1));
    refused(planner.add_action(&with("", "")), LimitExceeded, "MAX_ACTIONS");
}

#[test]
fn a_goal_may_be_replaced_any_number_of_times() {
    let (mut planner, goal) = (ladder(9, &Default::default()), format!("x == 2{}", " ".repeat(100_000)));
    (0..100).for_each(|_| planner.set_goal(&goal).unwrap());
}

#[test]
fn a_refused_start_leaves_the_graph_as_it_was() {
    let mut planner = ladder(99, &PlannerOptions { max_states: 20, ..Default::default() });
    planner.hint(&[90]).unwrap();
    let before = (states(&planner), planner.edges().collect::<Vec<_>>());
    refused(planner.hint(&[0]), LimitExceeded, "max_states");
    assert_eq!((states(&planner), planner.edges().collect()), before);
    assert_eq!((planner.hint(&[85]).unwrap().steps, planner.state_count()), (14, 15));
}

#[test]
fn earlier_starts_make_way_for_one_that_fits_alone() {
    let mut planner = ladder(9, &PlannerOptions { max_states: 25, ..Default::default() });
    planner.add_variable("level", 0..=9, 0).unwrap();
    let counts = [0, 1, 2, 0].map(|level| {
        assert_eq!(planner.hint(&[0, level]).unwrap().steps, 9);
        planner.state_count()
    });
    assert_eq!(counts, [10, 20, 10, 20]);
}
