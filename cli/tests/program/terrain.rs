//! Every kind of ground and link, crossed by a real body.

use crate::support::{CHASM, DITCH, FLOOR, solo};

const EAST: &[(f64, &str)] = &[(0.0, "move_to = [27, 0]")];

#[test]
fn one_way_floors_are_jumped_up_through_and_dropped_down_through() {
    let level = format!(
        "{FLOOR}\nplatforms = [{{ from = [0, 1.8], to = [30, 1.8] }}, {{ from = [0, 3.6], to = [30, 3.6] }}]"
    );
    let orders = [(0.0, "move_to = [14, 3.6]"), (4.0, "move_to = [14, 0]")];
    let trip =
        solo(8, &level, "at = [14, 0], jump_height = 2.2, drops_through = true, max_fall = 2", &orders);
    assert_eq!(trip.ends(&["arrived", "arrived"], [14.0, 0.0]).links(), ["jump", "jump", "drop", "drop"]);
}

#[test]
fn a_one_way_floor_holds_a_body_that_stops_at_the_top_of_a_ladder() {
    let level = format!(
        "{FLOOR}
        platforms = [{{ from = [12.5, 3], to = [17, 3] }}]
        ladders = [{{ bottom = [15, 0], top = [15, 3] }}]"
    );
    solo(6, &level, "at = [4, 0], climbs = true", &[(0.0, "move_to = [15, 3]")])
        .ends(&["arrived"], [15.0, 3.0]);
}

const HILL: &str =
    "solids = [{ min = [0, -2], max = [30, 0] }, { points = [[6, 0], [22, 0], [17, 3], [10, 3]] }]";

#[test]
fn a_hill_is_walked_over_with_no_link() {
    let trip = solo(10, HILL, "at = [2, 0]", EAST);
    assert!(trip.ends(&["arrived"], [27.0, 0.0]).links().is_empty() && trip.passes([13.0, 3.0]));
}

#[test]
fn a_body_that_gathers_speed_slowly_does_not_catch_on_a_crest() {
    let level = "solids = [{ min = [0, -1], max = [20, 0] }, { points = [[3, 0], [9, 0], [6, 1.5]] }]";
    let agent = "at = [1, 0], run_speed = 1, acceleration = 8";
    solo(12, level, agent, &[(0.0, "move_to = [11, 0]")]).ends(&["arrived"], [11.0, 0.0]);
}

#[test]
fn a_slope_over_the_limit_is_a_wall() {
    solo(4, HILL, "at = [2, 0], max_slope = 20", EAST).ends(&["unreachable"], [5.6, 0.0]).pushes_at_most(0.1);
}

#[test]
fn segments_alone_make_a_level() {
    let level = "segments = [{ from = [0, 0], to = [9, 0] }, { from = [9, 0], to = [15, 2] },
                 { from = [15, 2], to = [21, 0] }, { from = [21, 0], to = [30, 0] }]";
    assert!(solo(9, level, "at = [2, 0]", EAST).ends(&["arrived"], [27.0, 0.0]).links().is_empty());
}

#[test]
fn a_kerb_is_hopped_up_to_the_step_height() {
    let level = "solids = [{ min = [0, -2], max = [30, 0] }, { min = [20, 0], max = [23, 0.3] }]";
    solo(5, level, "at = [16, 0], step_height = 0.35", EAST).ends(&["arrived"], [27.0, 0.0]);
    solo(5, level, "at = [16, 0]", EAST).ends(&["unreachable"], [19.5, 0.0]);
}

#[test]
fn a_jump_needs_head_room() {
    let level = format!("{DITCH}\nsegments = [{{ from = [0, 1.7], to = [30, 1.7] }}]");
    assert!(
        solo(4, &level, "at = [6, 0], jump_height = 2", EAST)
            .ends(&["unreachable"], [11.8, 0.0])
            .links()
            .is_empty()
    );
}

#[test]
fn a_ledge_overhead_is_reached_round_its_lip() {
    let level = "solids = [{ min = [0, -2], max = [8, 0] }, { min = [0, 2.4], max = [8, 2.7] }]";
    let agent = "at = [5, 0], height = 1, run_speed = 7, jump_height = 3.6";
    solo(6, level, agent, &[(0.0, "move_to = [5, 2.7]")]).ends(&["arrived"], [5.0, 2.7]);
}

#[test]
fn a_cliff_is_taken_only_within_the_fall_limit() {
    let level = "solids = [{ min = [0, -2], max = [30, 0] }, { min = [0, 0], max = [18, 6] }]";
    assert_eq!(solo(6, level, "at = [14, 6]", EAST).ends(&["arrived"], [27.0, 0.0]).links(), ["fall"]);
    solo(6, level, "at = [14, 6], max_fall = 5", EAST).ends(&["unreachable"], [17.8, 6.0]);
}

#[test]
fn a_ladder_leads_up_and_down_a_shaft_one_metre_wide() {
    let level = "solids = [{ min = [0, -2], max = [30, 0] }, { min = [0, 2], max = [9, 6] },
                 { min = [10, 2], max = [30, 6] }]
                 ladders = [{ bottom = [9.5, 0], top = [9.5, 6] }]";
    let orders = [(0.0, "move_to = [13, 6]"), (6.0, "move_to = [5, 0]")];
    let trip = solo(12, level, "at = [5, 0], climbs = true, max_fall = 1", &orders);
    assert_eq!(trip.ends(&["arrived", "arrived"], [5.0, 0.0]).links(), ["climb", "climb"]);
}

#[test]
fn a_jump_succeeds_first_time_with_every_kind_of_motor_and_step() {
    let motors = [
        "acceleration = 12, air_acceleration = 6",
        "acceleration = 20, air_acceleration = 0",
        "fall_gravity_scale = 2, terminal_speed = 9",
        "gravity = 12, jump_windup = 0.4",
    ];
    for motor in motors {
        for dt in [0.0333, 0.02, 0.00833] {
            let agent = format!("at = [6, 0], jump_height = 2, run_speed = 5, {motor}");
            let trip = solo(7, &format!("dt = {dt}\n{DITCH}"), &agent, EAST);
            assert_eq!(trip.ends(&["arrived"], [27.0, 0.0]).links(), ["jump"]);
        }
    }
}

#[test]
fn a_banned_kind_of_link_is_not_taken() {
    solo(4, DITCH, "at = [6, 0], jump_height = 2, link_costs = { jump = inf }", EAST)
        .ends(&["unreachable"], [11.8, 0.0]);
}

#[test]
fn a_link_with_several_stops_leads_to_each_and_back() {
    let level = format!(
        "{CHASM}\nplatforms = [{{ from = [15, 9], to = [19, 9] }}]
         links = [{{ kind = 'teleport', stops = [[10, 0], [17, 9], [24, 0]], both_ways = true }}]"
    );
    let trip = solo(8, &level, "at = [6, 0]", &[EAST[0], (4.0, "move_to = [18, 9]")]);
    assert_eq!(trip.ends(&["arrived", "arrived"], [18.0, 9.0]).links(), ["teleport", "teleport"]);
}

#[test]
fn a_custom_link_is_carried_out_by_the_game_which_may_fail() {
    let zip_line =
        |keys| format!("{CHASM}\nlinks = [{{ kind = 'custom', from = [11, 0], to = [23, 0], {keys} }}]");
    let trip = solo(6, &zip_line("seconds = 2"), "at = [6, 0]", EAST);
    assert!(trip.ends(&["arrived"], [27.0, 0.0]).passes([17.0, 0.0]));
    assert!((2.0..2.2).contains(&(trip.times("link_ended")[0] - trip.times("link_started")[0])));

    let trip = solo(6, &zip_line("fails = true"), "at = [6, 0]", EAST);
    assert_eq!((trip.endings(), trip.links()), (vec!["link_failed"], vec!["custom", "custom"]));
}

#[test]
fn the_built_in_mover_jumps_and_is_stopped_by_unseen_obstacles() {
    let agent = "at = [6, 0], jump_height = 2, built_in_mover = true";
    assert_eq!(solo(7, DITCH, agent, EAST).ends(&["arrived"], [27.0, 0.0]).links(), ["jump"]);
    let level = format!("{FLOOR}\nobstacles = [{{ min = [10, 0], max = [11, 3], known = false }}]");
    solo(4, &level, agent, EAST).ends(&["blocked"], [9.6, 0.0]);
}

#[test]
fn a_body_that_falls_out_of_the_level_is_reported_and_its_move_ends() {
    let trip = solo(14, CHASM, "at = [17, 0]", EAST);
    assert_eq!((trip.endings(), &trip.end["fell_out"]), (vec!["off_graph"], &true.into()));
}
