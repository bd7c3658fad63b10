//! Ladders and one-way floors.

use crate::support::*;

const BODIES: [&str; 4] =
    ["corner_radius = 0", "corner_radius = 0.4", "command_delay = 1", "built_in_mover = true"];

fn trips(seconds: u32, level: &str, agent: &str, orders: &[(f64, &str)]) -> [Trip; 4] {
    BODIES.map(|body| solo(seconds, level, &format!("{agent}, {body}"), orders))
}

#[test]
fn a_ladder_over_a_pit_is_jumped_to_and_left_in_the_air() {
    let level = "solids = [{ min = [-5, -1], max = [3, 0] }]
        ladders = [{ bottom = [5, 1], top = [5, 12] }]
        platforms = [{ from = [4, 12], to = [10, 12] }]";
    let orders = [(0.0, "move_to = [9, 12]"), (9.0, "move_to = [0, 0]")];
    for trip in trips(18, level, "at = [0, 0], climbs = true, jump_height = 2, max_fall = 3", &orders) {
        trip.ends(&["arrived", "arrived"], [0.0, 0.0]);
        assert_eq!(trip.links(), ["jump", "climb", "climb", "jump"]);
    }
}

#[test]
fn a_body_that_cannot_jump_drops_from_a_hanging_ladder_and_cannot_get_back() {
    let level = format!(
        "{FLOOR}\nladders = [{{ bottom = [5, 2], top = [5, 8] }}]\nplatforms = [{{ from = [0, 8], to = [10, 8] }}]"
    );
    let orders = [(0.0, "move_to = [9, 0]"), (6.0, "move_to = [9, 8]")];
    for trip in trips(8, &level, "at = [3, 8], climbs = true, max_fall = 2", &orders) {
        assert!(trip.events("link_ended").all(|end| end["crossed"] == true), "{:?}", trip.events);
        trip.ends(&["arrived", "unreachable"], [9.0, 0.0]);
        assert_eq!(trip.links(), ["climb", "fall"]);
    }
}

const TOWER: &str = "solids = [{ min = [-5, -1], max = [30, 0] }]
    ladders = [{ bottom = [10, 0], top = [10, 30] }]
    platforms = [{ from = [8, 10], to = [14, 10] }, { from = [8, 30], to = [14, 30] }]";

#[test]
fn an_order_on_a_ladder_is_acted_on_at_once_and_in_one_climb() {
    let orders = [(0.0, "move_to = [13, 30]"), (5.0, "move_to = [13, 10]")];
    for trip in trips(9, TOWER, "at = [10, 0], climbs = true", &orders) {
        trip.ends(&["cancelled", "arrived"], [13.0, 10.0]);
        assert!(trip.range(1).1 < 15.3 && trip.links() == ["climb"], "{:?}", trip.events);
    }
}

#[test]
fn a_goal_part_of_the_way_up_a_ladder_is_hung_at() {
    let orders = [(0.0, "move_to = [10.2, 17]"), (10.0, "move_to = [10, 6]"), (16.0, "move_to = [0, 0]")];
    for trip in trips(22, TOWER, "at = [3, 0], climbs = true", &orders) {
        trip.ends(&["arrived"; 3], [0.0, 0.0]);
        assert!(distance(trip.at(9.9), [10.0, 17.0]) < 0.1 && distance(trip.at(15.9), [10.0, 6.0]) < 0.1);
    }
}

#[test]
fn a_chaser_follows_a_quarry_up_a_ladder_and_down_again() {
    let run = Run::of(&format!(
        "seconds = 24\n{TOWER}
        agents = [{{ name = 'it', at = [0, 0], climbs = true }}, {{ name = 'prey', at = [9, 0], climbs = true, climb_speed = 2 }}]
        orders = [
          {{ time = 0, agent = 'prey', move_to = [10, 20] }},
          {{ time = 0, agent = 'it', approach = 'prey' }},
          {{ time = 13, agent = 'prey', move_to = [10, 5] }},
        ]"
    ));
    let chaser = run.agent("it");
    assert!(distance(chaser.at(12.9), [10.0, 20.0]) < 0.4 && distance(chaser.last(), [10.0, 5.0]) < 0.4);
}

#[test]
fn crossing_flights_of_one_way_stairs_are_walked_up() {
    let level = format!(
        "{FLOOR}\nplatforms = [
          {{ from = [4, 0], to = [12, 4] }}, {{ from = [12, 4], to = [15, 4] }},
          {{ from = [12, 0], to = [4, 4] }}, {{ from = [1, 4], to = [4, 4] }},
        ]"
    );
    let ways = [(1, [14.0, 4.0]), (1, [2.0, 4.0]), (20, [2.0, 4.0]), (20, [14.0, 4.0])];
    for ((start, goal), drops) in ways.into_iter().flat_map(|way| [(way, false), (way, true)]) {
        for trip in trips(
            10,
            &level,
            &format!("at = [{start}, 0], max_fall = 0, drops_through = {drops}"),
            &[(0.0, &format!("move_to = {goal:?}"))],
        ) {
            assert!(trip.ends(&["arrived"], goal).links().is_empty());
        }
    }
}

#[test]
fn only_a_body_that_drops_through_goes_under_a_one_way_ramp_from_its_foot() {
    let level = format!("{FLOOR}\nplatforms = [{{ from = [4, 0], to = [12, 4] }}]");
    for (drops, ending, end) in [(true, "arrived", [20.0, 0.0]), (false, "unreachable", [12.0, 4.0])] {
        let agent = format!("at = [1, 0], max_fall = 0, drops_through = {drops}");
        for trip in trips(8, &level, &agent, &[(0.0, "move_to = [20, 0]")]) {
            trip.ends(&[ending], end);
        }
    }
    for trip in trips(8, &level, "at = [20, 0]", &[(0.0, "move_to = [1, 0]")]) {
        trip.ends(&["arrived"], [1.0, 0.0]);
    }
}

#[test]
fn floors_a_hand_apart_are_dropped_through_one_at_a_time() {
    for gap in [0.15, 0.2, 0.3] {
        let level = format!(
            "{FLOOR}\nplatforms = [{{ from = [2, 2], to = [28, 2] }}, {{ from = [2, {0}], to = [28, {0}] }}]",
            2.0 + gap
        );
        for trip in trips(
            3,
            &level,
            &format!("at = [15, {}], drops_through = true", 2.0 + gap),
            &[(0.0, "move_to = [15, 2]")],
        ) {
            assert!(
                trip.endings() == ["arrived"] && (trip.last()[1] - 2.0).abs() < 0.03,
                "{gap}: {:?}",
                trip.last()
            );
        }
    }
}
