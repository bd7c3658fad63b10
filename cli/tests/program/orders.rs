//! What a game can do to an agent besides sending it somewhere.

use crate::support::{CHASM, DITCH, FLOOR, distance, solo};

const EAST: (f64, &str) = (0.0, "move_to = [27, 0]");

#[test]
fn a_knock_back_throws_the_body_and_the_move_goes_on() {
    let trip =
        solo(10, FLOOR, "at = [9, 0]", &[EAST, (1.0, "knock_back = { velocity = [-8, 6], seconds = 0.5 }")]);
    trip.ends(&["arrived"], [27.0, 0.0]);
    assert!(trip.at(1.5)[0] < trip.at(1.0)[0] - 3.5 && trip.range(1).1 > 0.5);
}

#[test]
fn a_warp_moves_the_body_and_it_plans_from_there() {
    solo(3, CHASM, "at = [3, 0]", &[EAST, (0.5, "warp = [23, 0]")]).ends(&["arrived"], [27.0, 0.0]);
}

#[test]
fn a_stop_in_mid_jump_lands_safely_unless_it_is_forced() {
    let agent = "at = [6, 0], jump_height = 2";
    let over_the_ditch =
        solo(3, DITCH, agent, &[EAST]).rows.iter().find(|row| row.at[0] > 12.8).unwrap().time;
    let safe = solo(6, DITCH, agent, &[EAST, (over_the_ditch, "stop = true")]);
    assert!(safe.endings() == ["cancelled"] && safe.last()[0] > 13.9 && safe.last()[1] > -0.1);
    let forced = solo(6, DITCH, agent, &[EAST, (over_the_ditch, "stop = 'forced'")]);
    assert!(forced.endings() == ["cancelled"] && forced.last()[1] < -5.0);
}

#[test]
fn speeds_change_the_pace_under_way() {
    let trip = solo(4, FLOOR, "at = [3, 0]", &[EAST, (1.0, "speeds = [0.5, 1]")]);
    assert!((distance(trip.at(2.0), trip.at(3.0)) - 1.0).abs() < 0.05);
}

#[test]
fn a_plain_path_agent_goes_at_the_speed_last_set() {
    let trip = solo(5, FLOOR, "at = [21, 0]", &[(0.0, "speed = 1.5"), (0.0, "request_move = [27, 0]")]);
    assert!((3.9..4.2).contains(&trip.ends(&["arrived"], [27.0, 0.0]).times("move_ended")[0]));
}

#[test]
fn a_random_move_depends_only_on_the_seed() {
    let end = |seed| {
        solo(9, &format!("seed = {seed}\n{FLOOR}"), "at = [15, 0]", &[(0.0, "random_move = true")]).last()
    };
    assert_eq!(end(1), end(1));
    assert_ne!(end(1), end(2));
}

#[test]
fn facing_a_point_stops_the_agent_and_turns_it() {
    let trip = solo(3, FLOOR, "at = [3, 0]", &[EAST, (1.0, "face = [0, 0]")]);
    assert_eq!(trip.ends(&["cancelled"], [7.0, 0.0]).words("facing_changed", "facing").last(), Some(&"left"));
    assert_eq!(trip.end["mode"], "face");
}

#[test]
fn a_forgotten_block_is_tried_again() {
    let level =
        format!("{FLOOR}\nobstacles = [{{ name = 'cart', min = [22, 0], max = [23, 3], known = false }}]");
    let mut orders = vec![EAST, (2.0, "obstacle = 'cart', present = false"), (2.5, "move_to = [27, 0]")];
    solo(5, &level, "at = [19, 0]", &orders).ends(&["blocked"], [21.6, 0.0]);
    orders.push((2.2, "forget_blocks = true"));
    solo(5, &level, "at = [19, 0]", &orders).ends(&["blocked", "arrived"], [27.0, 0.0]);
}

#[test]
fn a_confined_agent_stays_in_its_box_until_it_is_freed() {
    let orders =
        [(0.0, "confine = { min = [0, -1], max = [20, 5] }"), EAST, (3.0, "confine = false"), (3.5, EAST.1)];
    let trip = solo(7, FLOOR, "at = [14, 0]", &orders);
    assert!((19.5..20.05).contains(&trip.ends(&["unreachable", "arrived"], [27.0, 0.0]).at(3.0)[0]));
}

#[test]
fn waypoints_can_be_replaced_under_way() {
    let agent = "at = [5, 0], patrol = 'waypoints', waypoints = [[3, 0], [7, 0]]";
    let trip = solo(14, FLOOR, agent, &[(0.0, "mode = 'patrol'"), (2.0, "waypoints = [[12, 0], [15, 0]]")]);
    assert!(trip.passes([15.0, 0.0]) && trip.last()[0] > 11.7);
}

#[test]
fn an_order_is_repeated_until_its_end_time() {
    let trip = solo(
        6,
        FLOOR,
        "at = [3, 0]",
        &[(0.0, "move_to = [27, 0]"), (1.0, "hold = 0.5, every = 1, until = 3")],
    );
    assert!((trip.at(5.0)[0] - (3.0 + 4.0 * 3.5)).abs() < 0.3, "{:?}", trip.at(5.0));
}

#[test]
fn the_rules_numbers_can_be_set() {
    let level = format!(
        "{FLOOR}\nrules = {{ progress_time = 1.5 }}\nobstacles = [{{ min = [9, 0], max = [10, 3], known = false }}]"
    );
    assert!(
        (1.3..1.7)
            .contains(&solo(5, &level, "at = [3, 0]", &[EAST]).ends(&["blocked"], [8.6, 0.0]).longest_push())
    );
}
