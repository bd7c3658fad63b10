//! Every move ends, with a reason.

use crate::support::{CHASM, DITCH, FLOOR, distance, solo};

const EAST: (f64, &str) = (0.0, "move_to = [27, 0]");

fn with_obstacle(keys: &str) -> String {
    format!("{FLOOR}\nobstacles = [{{ name = 'gate', min = [15, 0], max = [16, 3], {keys} }}]")
}

#[test]
fn an_open_floor_is_crossed_at_run_speed_with_one_search() {
    let trip = solo(7, FLOOR, "at = [3, 0]", &[EAST]);
    trip.ends(&["arrived"], [27.0, 0.0]);
    assert!((5.9..6.3).contains(&trip.times("move_ended")[0]));
    assert_eq!(trip.searches(), 1);
    assert_eq!(trip.end["obstructed"], false);
    assert!(trip.end["closest_reachable"].is_null());
}

#[test]
fn a_goal_beyond_a_chasm_ends_at_the_brink() {
    let trip = solo(5, CHASM, "at = [3, 0], jump_height = 2", &[EAST]);
    trip.ends(&["unreachable"], [11.8, 0.0]);
    assert_eq!(trip.end["obstructed"], true);
    assert!((11.5..=12.05).contains(&trip.end["closest_reachable"][0].as_f64().unwrap()));
    assert_eq!(trip.times("goal_out_of_reach").len(), 1);
}

#[test]
fn a_known_gate_is_walked_up_to_and_never_pushed() {
    let trip = solo(5, &with_obstacle("known = true"), "at = [3, 0]", &[EAST]);
    trip.ends(&["unreachable"], [14.5, 0.0]).pushes_at_most(0.1);
}

#[test]
fn an_unseen_gate_is_noticed_within_the_progress_time() {
    let trip = solo(6, &with_obstacle("known = false"), "at = [3, 0]", &[EAST]);
    trip.ends(&["blocked"], [14.6, 0.0]).pushes_at_most(0.7);
    assert_eq!(trip.end["obstructed"], true);
}

#[test]
fn asking_in_every_step_neither_hides_a_block_nor_restarts_the_push() {
    let trip =
        solo(8, &with_obstacle("known = false"), "at = [3, 0]", &[(0.0, "move_to = [27, 0], every = 0.02")]);
    trip.ends(&["blocked"], [14.6, 0.0]).pushes_at_most(0.7);
    assert!(trip.searches() <= 25, "{} searches", trip.searches());
}

#[test]
fn a_block_is_gone_round_where_there_is_another_way() {
    let level = with_obstacle("known = false")
        + "\nplatforms = [{ from = [9, 5], to = [22, 5] }]
           ladders = [{ bottom = [10, 0], top = [10, 5] }, { bottom = [21, 0], top = [21, 5] }]";
    let trip = solo(18, &level, "at = [12, 0], climbs = true", &[EAST]);
    trip.ends(&["arrived"], [27.0, 0.0]).pushes_at_most(0.7);
    assert!(trip.passes([14.6, 0.0]) && trip.passes([15.5, 5.0]));
}

#[test]
fn a_gate_that_opens_on_the_way_lets_the_same_move_arrive() {
    let trip = solo(
        8,
        &with_obstacle("present = true"),
        "at = [3, 0]",
        &[EAST, (2.0, "obstacle = 'gate', present = false")],
    );
    trip.ends(&["arrived"], [27.0, 0.0]);
    assert_eq!(trip.end["obstructed"], false);
}

#[test]
fn a_gate_that_closes_on_the_way_is_not_run_into() {
    let trip = solo(
        6,
        &with_obstacle("present = false"),
        "at = [3, 0]",
        &[EAST, (2.0, "obstacle = 'gate', present = true")],
    );
    trip.ends(&["unreachable"], [14.5, 0.0]).pushes_at_most(0.1);
}

#[test]
fn a_later_move_has_its_own_closest_point() {
    let level = format!("{CHASM}\nobstacles = [{{ min = [3, 0], max = [4, 3], known = false }}]");
    let trip = solo(8, &level, "at = [8, 0]", &[EAST, (3.0, "move_to = [1, 0]")]);
    trip.ends(&["unreachable", "blocked"], [4.4, 0.0]);
    assert!((trip.end["closest_reachable"][0].as_f64().unwrap() - 4.4).abs() < 0.3);
}

#[test]
fn only_a_short_body_passes_under_a_low_roof() {
    let level = "solids = [{ min = [0, -2], max = [30, 0] }, { min = [15, 1.2], max = [19, 9] }]";
    solo(7, level, "at = [3, 0], height = 1", &[EAST]).ends(&["arrived"], [27.0, 0.0]);
    solo(7, level, "at = [3, 0]", &[EAST]).ends(&["unreachable"], [14.5, 0.0]).pushes_at_most(0.1);
}

#[test]
fn a_goal_against_a_wall_is_reached_where_the_body_fits() {
    let level = "solids = [{ min = [0, -2], max = [30, 0] }, { min = [0, 0], max = [2, 5] }]";
    solo(3, level, "at = [8, 0]", &[(0.0, "move_to = [2.05, 0]")])
        .ends(&["arrived"], [2.45, 0.0])
        .pushes_at_most(0.1);
}

#[test]
fn a_slow_walker_is_not_taken_for_stuck() {
    solo(22, FLOOR, "at = [26.2, 0], walk_speed = 0.04, run_speed = 0.04", &[EAST])
        .ends(&["arrived"], [27.0, 0.0]);
}

#[test]
fn a_fast_runner_does_not_overshoot() {
    let trip = solo(2, &format!("dt = 0.04\n{FLOOR}"), "at = [1.3, 0], run_speed = 40", &[EAST]);
    assert_eq!(trip.ends(&["arrived"], [27.0, 0.0]).turns(), 0);
    assert!(trip.range(0).1 < 27.06);
}

#[test]
fn a_stunned_agent_stands_still_and_then_carries_on() {
    let trip = solo(10, FLOOR, "at = [3, 0]", &[EAST, (2.0, "hold = 3")]);
    trip.ends(&["arrived"], [27.0, 0.0]);
    assert!(distance(trip.at(2.0), trip.at(5.0)) < 0.01);
}

#[test]
fn an_order_given_in_the_air_is_kept() {
    solo(4, FLOOR, "at = [22, 5]", &[EAST]).ends(&["arrived"], [27.0, 0.0]);
}

#[test]
fn a_ditch_is_jumped_with_no_link_placed() {
    let trip = solo(7, DITCH, "at = [6, 0], jump_height = 2", &[EAST]);
    assert_eq!(trip.ends(&["arrived"], [27.0, 0.0]).links(), ["jump"]);
}

#[test]
fn each_body_gets_only_the_jumps_that_it_can_make() {
    let level = "solids = [{ min = [0, -2], max = [30, 0] }, { min = [9, 0], max = [30, 1] },
                 { min = [14, 0], max = [30, 3] }]";
    let up = [(0.0, "move_to = [18, 3]")];
    assert_eq!(
        solo(7, level, "at = [3, 0], jump_height = 2.5", &up).ends(&["arrived"], [18.0, 3.0]).links().len(),
        2
    );
    assert_eq!(
        solo(7, level, "at = [3, 0], jump_height = 1.5", &up)
            .ends(&["unreachable"], [13.5, 1.0])
            .links()
            .len(),
        1
    );
}

#[test]
fn an_order_in_mid_jump_waits_for_the_landing() {
    let take_off = solo(3, DITCH, "at = [6, 0], jump_height = 2", &[EAST]).times("took_off")[0];
    let trip = solo(8, DITCH, "at = [6, 0], jump_height = 2", &[EAST, (take_off + 0.2, "move_to = [6, 0]")]);
    assert_eq!(trip.ends(&["cancelled", "arrived"], [6.0, 0.0]).links(), ["jump", "jump"]);
    assert!(trip.range(1).0 > -0.1);
}

#[test]
fn a_link_is_taken_unless_it_is_switched_off_on_the_way() {
    let level =
        format!("{CHASM}\nlinks = [{{ name = 'portal', kind = 'teleport', from = [10, 0], to = [24, 0] }}]");
    let trip = solo(4, &level, "at = [3, 0]", &[EAST]);
    assert_eq!(trip.ends(&["arrived"], [27.0, 0.0]).words("link_started", "name"), ["portal"]);
    let trip = solo(4, &level, "at = [3, 0]", &[EAST, (1.0, "link = 'portal', enabled = false")]);
    assert!(trip.ends(&["unreachable"], [11.8, 0.0]).links().is_empty());
}
