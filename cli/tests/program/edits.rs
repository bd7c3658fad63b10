//! Changes to the level while agents move.

use crate::support::{CHASM, FLOOR, Run, solo};

const EAST: (f64, &str) = (0.0, "move_to = [27, 0]");

#[test]
fn a_solid_that_appears_is_jumped_over() {
    let level = format!(
        "{FLOOR}\nrooms = [{{ name = 'rubble', present = false, solids = [{{ min = [18, 0], max = [21, 1] }}] }}]"
    );
    let trip =
        solo(8, &level, "at = [6, 0], jump_height = 1.6", &[EAST, (1.0, "room = 'rubble', present = true")]);
    assert!(trip.ends(&["arrived"], [27.0, 0.0]).pushes_at_most(0.1).range(1).1 >= 1.0);
}

#[test]
fn a_room_that_goes_is_not_walked_into() {
    let level =
        format!("{CHASM}\nrooms = [{{ name = 'deck', platforms = [{{ from = [12, 0], to = [22, 0] }}] }}]");
    solo(7, &level, "at = [3, 0]", &[EAST]).ends(&["arrived"], [27.0, 0.0]);
    solo(7, &level, "at = [3, 0]", &[EAST, (1.0, "room = 'deck', present = false")])
        .ends(&["unreachable"], [11.8, 0.0]);
}

#[test]
fn an_agent_can_be_confined_to_a_room_by_name() {
    let level = "solids = [{ min = [10, -2], max = [30, 0] }]
                 rooms = [{ name = 'cell',
                 solids = [{ min = [0, -2], max = [10, 0] }, { min = [0, 4], max = [10, 5] }] }]";
    solo(4, level, "at = [3, 0]", &[(0.0, "confine = 'cell'"), EAST]).ends(&["unreachable"], [9.9, 0.0]);
}

#[test]
fn a_moved_obstacle_closes_the_way_where_it_now_is() {
    let level = format!("{FLOOR}\nobstacles = [{{ name = 'cart', min = [10, 0], max = [11, 3] }}]");
    let trip = solo(
        6,
        &level,
        "at = [3, 0]",
        &[EAST, (1.0, "obstacle = 'cart', box = { min = [20, 0], max = [21, 3] }")],
    );
    trip.ends(&["unreachable"], [19.5, 0.0]).pushes_at_most(0.1);
}

#[test]
fn an_obstacle_can_come_and_go_while_bodies_touch_it() {
    let text = format!(
        "seconds = 8\n{FLOOR}
         obstacles = [
           {{ name = 'cart', min = [9, 0], max = [10, 3], known = false }},
           {{ name = 'gate', min = [25, 0], max = [26, 3] }},
         ]
         agents = [{{ name = 'west', at = [8.6, 0] }}, {{ name = 'east', at = [10.4, 0] }}]
         orders = [
           {{ time = 1, every = 1, obstacle = 'gate', present = false }},
           {{ time = 1.5, every = 1, obstacle = 'gate', present = true }},
           {{ time = 4, obstacle = 'cart', present = false }},
           {{ time = 4, agent = 'west', move_to = [20, 0] }},
         ]"
    );
    Run::of(&text).agent("west").ends(&["arrived"], [20.0, 0.0]);
}

#[test]
fn a_banned_area_closes_the_way_once_it_is_there_and_wherever_it_moves() {
    let level = format!(
        "{FLOOR}\nareas = [{{ name = 'flow', kind = 'lava', min = [12, -1], max = [14, 1], present = false }}]"
    );
    let agent = "at = [3, 0], area_costs = { lava = inf }";
    let erupt = (0.5, "area = 'flow', present = true");
    let spread = (1.0, "area = 'flow', box = { min = [20, -1], max = [24, 1] }");
    solo(7, &level, agent, &[EAST]).ends(&["arrived"], [27.0, 0.0]);
    solo(7, &level, agent, &[EAST, erupt]).ends(&["unreachable"], [11.75, 0.0]);
    solo(7, &level, agent, &[EAST, erupt, spread]).ends(&["unreachable"], [19.75, 0.0]);
}

#[test]
fn a_link_that_gets_dear_is_passed_by() {
    let level =
        format!("{FLOOR}\nlinks = [{{ name = 'portal', kind = 'teleport', from = [8, 0], to = [25, 0] }}]");
    assert_eq!(solo(7, &level, "at = [3, 0]", &[EAST]).links(), ["teleport"]);
    let trip = solo(7, &level, "at = [3, 0]", &[(0.0, "link = 'portal', cost = 60"), EAST]);
    assert!(trip.ends(&["arrived"], [27.0, 0.0]).links().is_empty());
}
