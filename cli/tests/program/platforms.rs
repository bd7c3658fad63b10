//! Moving platforms, for bodies in the physics and with the built-in mover.

use crate::support::*;

/// The keys of each kind of body that is tried.
const BODIES: [&str; 4] =
    ["corner_radius = 0", "corner_radius = 0.4", "command_delay = 1", "built_in_mover = true"];
const SHORES: &str = "solids = [{ min = [-5, -1], max = [2, 0] }, { min = [15, -1], max = [30, 0] }]";

fn arrives(seconds: u32, level: &str, agent: &str, goal: [f64; 2]) -> Vec<Trip> {
    let play =
        |body| solo(seconds, level, &format!("{agent}, {body}"), &[(0.3, &format!("move_to = {goal:?}"))]);
    let check = |trip: Trip| {
        trip.ends(&["arrived"], goal);
        assert!(trip.events("link_ended").all(|end| end["crossed"] == true), "{:?}", trip.events);
        trip
    };
    BODIES.into_iter().map(play).map(check).collect()
}

#[test]
fn a_ferry_that_never_rests_is_walked_on_and_off() {
    for speed in [1.0, 2.0, 3.0] {
        let ferry = format!(
            "moving_platforms = [{{ width = 3, stops = [[3.5, 0], [13.5, 0]], rest = 0, speed = {speed} }}]"
        );
        arrives(45, &format!("{SHORES}\n{ferry}"), "at = [0, 0]", [18.0, 0.0]);
    }
}

#[test]
fn a_ferry_that_never_rests_or_docks_is_jumped_on_and_off() {
    let ferry = "moving_platforms = [{ width = 2, stops = [[4.5, 0.5], [12.5, 0.5]], rest = 0 }]";
    arrives(30, &format!("{SHORES}\n{ferry}"), "at = [0, 0], jump_height = 2", [18.0, 0.0]);
}

#[test]
fn a_lift_is_boarded_and_left_as_it_passes_two_ledges() {
    let level = "solids = [{ min = [-5, -1], max = [2, 0] }, { min = [5, 11], max = [12, 12] }]
        moving_platforms = [{ width = 2.8, stops = [[3.5, -12], [3.5, 26]], speed = 3, rest = 0 }]";
    for jump_height in [0, 2] {
        arrives(60, level, &format!("at = [0, 0], jump_height = {jump_height}, max_fall = 3"), [9.0, 12.0]);
    }
}

#[test]
fn platforms_that_only_pass_each_other_connect() {
    let level = "solids = [{ min = [-5, -1], max = [2, 0] }, { min = [19.5, 11], max = [30, 12] }]
        moving_platforms = [
          { width = 3, stops = [[3.5, 0], [14, 0]], rest = 0.5 },
          { width = 3, stops = [[18, -4], [18, 12]], speed = 2, rest = 0.5 },
        ]";
    arrives(120, level, "at = [0, 0], jump_height = 2", [24.0, 12.0]);
}

#[test]
fn a_rider_keeps_its_whole_body_on_the_platform() {
    let level = "solids = [{ min = [-5, -1], max = [2, 0] }, { min = [7, 5], max = [12, 6] }]
        moving_platforms = [{ width = 3, stops = [[3.5, 0], [3.5, 6]] }]";
    for trip in arrives(20, level, "at = [0, 0], jump_height = 1.5", [9.0, 6.0]) {
        let riding = trip.rows.iter().filter(|row| (2.0..5.0).contains(&row.at[1]));
        assert!(riding.map(|row| (row.at[0] - 3.5).abs()).all(|aside| aside <= 1.1));
    }
}

#[test]
fn a_jump_waits_for_a_platform_to_leave_its_way() {
    let lift =
        "moving_platforms = [{ width = 1, stops = [[13, -6], [13, 6]], speed = 3, rest = 0, cost = 100 }]";
    for start in 0..8 {
        let order = (f64::from(start), "move_to = [20, 0]");
        let trip = solo(14, &format!("{DITCH}\n{lift}"), "at = [10, 0], jump_height = 2", &[order]);
        trip.ends(&["arrived"], [20.0, 0.0]);
        assert!(trip.links() == ["jump"] && trip.range(1).1 < 2.0, "from {start} s: {:?}", trip.events);
    }
}

#[test]
fn a_jump_waits_for_a_platform_that_is_about_to_leave() {
    let lift =
        "moving_platforms = [{ width = 1, stops = [[13, 1.2], [13, 6]], speed = 3, rest = 2, cost = 100 }]";
    for start in 8..16 {
        let order = (f64::from(start), "move_to = [20, 0]");
        let trip = solo(26, &format!("{DITCH}\n{lift}"), "at = [10, 0], jump_height = 2", &[order]);
        trip.ends(&["arrived"], [20.0, 0.0]);
        assert!(trip.links() == ["jump"] && trip.range(1).1 < 2.0, "from {start} s: {:?}", trip.events);
    }
}

#[test]
fn a_lift_that_rests_in_a_floor_is_ridden_up_and_down_past_a_one_way_ledge() {
    let level = "solids = [{ min = [-5, -1], max = [20, 0] }, { min = [5, 9], max = [12, 10] }]
        platforms = [{ from = [4.7, 5], to = [7, 5] }, { from = [0, 5], to = [2.3, 5] }]
        moving_platforms = [{ width = 3, stops = [[3.5, 0], [3.5, 10]] }]";
    arrives(30, level, "at = [0, 0], max_fall = 1", [9.0, 10.0]);
    arrives(30, level, "at = [9, 10], max_fall = 1", [-3.0, 0.0]);
}

#[test]
fn a_ferry_that_has_no_room_for_a_rider_is_not_boarded() {
    let level = "solids = [{ min = [-5, -1], max = [2, 0] }, { min = [15, -1], max = [30, 0] }, { min = [8, 1], max = [9, 4] }]
        moving_platforms = [{ width = 3, stops = [[3.5, 0], [13.5, 0]] }]";
    solo(3, level, "at = [0, 0]", &[(0.0, "move_to = [18, 0]")]).ends(&["unreachable"], [2.0, 0.0]);
}

#[test]
fn a_body_that_winds_up_jumps_at_a_ferry_that_never_rests() {
    let ferry = "moving_platforms = [{ width = 2, stops = [[4.5, 0.5], [12.5, 0.5]], rest = 0 }]";
    arrives(
        30,
        &format!("{SHORES}\n{ferry}"),
        "at = [0, 0], jump_height = 2, jump_windup = 0.3",
        [18.0, 0.0],
    );
}
