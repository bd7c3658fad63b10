//! Gives any text to each part of the planner's language. Lines take the parts in turn.

use surefoot::{ActionOptions, Planner, PlannerOptions};

/// Says whether every part was accepted.
pub fn parse(text: &str) -> bool {
    let options =
        PlannerOptions { max_states: 500, max_edges: 5_000, max_work: 200_000, ..Default::default() };
    let mut planner = Planner::new(&options).unwrap();
    planner.add_variable("a", 0..=3, 0).unwrap();
    planner.add_variable("b", i32::MIN..=i32::MAX, -1).unwrap();
    planner.add_constant("n", 2).unwrap();
    let mut lines = text.lines();
    let [goal, name, parameters, condition, effect, forbidden] = [(); 6].map(|()| lines.next().unwrap_or(""));
    _ = planner.evaluate(goal);
    let action = ActionOptions { name, parameters, condition, effect, ..Default::default() };
    let accepted = [
        planner.set_goal(goal).is_ok(),
        planner.add_action(&action).is_ok(),
        planner.add_forbidden(forbidden).is_ok(),
        planner.solve().is_ok(),
    ];
    _ = planner.plan(&[3, i32::MIN]);
    !accepted.contains(&false)
}
