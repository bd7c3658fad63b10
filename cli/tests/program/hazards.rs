//! Spikes and crates, for bodies in the physics and with the built-in mover.

use crate::support::*;

const BODIES: [&str; 4] = [
    "corner_radius = 0",
    "corner_radius = 0.4",
    "acceleration = 15, air_acceleration = 10",
    "built_in_mover = true",
];

fn trips(level: &str, agent: &str, goal: [f64; 2]) -> [Trip; 4] {
    BODIES.map(|body| {
        solo(
            14,
            level,
            &format!("jump_height = 2, {agent}, {body}"),
            &[(0.0, &format!("move_to = {goal:?}"))],
        )
    })
}

fn spikes(strips: &[[f64; 2]]) -> String {
    let strip =
        |[left, right]: &[f64; 2]| format!("{{ kind = 'spikes', min = [{left}, 0], max = [{right}, 0.3] }},");
    format!("areas = [{}]", String::from_iter(strips.iter().map(strip)))
}

fn assert_untouched(trip: &Trip, strips: &[[f64; 2]]) {
    let touches = |row: &&Row| {
        row.at[1] < 0.15
            && strips.iter().any(|[left, right]| (left - 0.39..right + 0.39).contains(&row.at[0]))
    };
    assert_eq!(trip.rows.iter().find(touches).map(|row| row.at), None);
}

#[test]
fn spikes_at_the_foot_of_a_ledge_are_jumped_from_its_lip() {
    for height in [0.5, 1.5, 5.0] {
        let strips = [[5.0, 6.0]];
        let solids =
            format!("solids = [{{ min = [0, -1], max = [30, 0] }}, {{ min = [0, 0], max = [5, {height}] }}]");
        let agent = format!("at = [1, {height}], area_costs = {{ spikes = inf }}");
        for trip in trips(&format!("{solids}\n{}", spikes(&strips)), &agent, [12.0, 0.0]) {
            assert_untouched(trip.ends(&["arrived"], [12.0, 0.0]), &strips);
        }
    }
}

#[test]
fn nobody_skids_into_the_next_of_a_row_of_spikes() {
    let strips = [[4.0, 4.6], [6.5, 7.1], [9.0, 9.6]];
    let level = format!("{FLOOR}\n{}", spikes(&strips));
    for trip in trips(&level, "at = [1, 0], area_costs = { spikes = inf }", [14.0, 0.0]) {
        assert_untouched(trip.ends(&["arrived"], [14.0, 0.0]), &strips);
    }
}

#[test]
fn a_body_that_hops_onto_an_unseen_crate_comes_down_short_of_a_pit() {
    let solids = "solids = [{ min = [0, -1], max = [8, 0] }, { min = [18, -1], max = [30, 0] }]";
    let level = format!("{solids}\nobstacles = [{{ min = [4, 0], max = [7, 1], known = false }}]");
    for trip in trips(&level, "at = [1, 0], hops_blocks = true", [25.0, 0.0]) {
        trip.ends(&["unreachable"], [8.0, 0.0]);
    }
}

#[test]
fn a_bat_minds_the_first_kind_of_area_like_any_other() {
    let level = format!("{FLOOR}\nareas = [{{ kind = 'fire', min = [9, 0], max = [12, 4] }}]");
    for cost in ["inf", "20"] {
        let bat =
            format!("at = [2, 1], flying = true, avoids_solids = true, area_costs = {{ fire = {cost} }}");
        let trip = solo(8, &level, &bat, &[(0.0, "move_to = [18, 1]")]);
        assert!(trip.ends(&["arrived"], [18.0, 1.0]).range(1).1 > 3.9);
    }
}

#[test]
fn a_body_in_a_hazard_at_a_ledge_leaves_by_the_side_that_has_floor() {
    let level = "solids = [{ min = [8, -1], max = [20, 0] }]
        areas = [{ kind = 'spikes', min = [8, 0], max = [9.5, 0.4] }]";
    solo(4, level, "at = [8.5, 0], area_costs = { spikes = inf }", &[(0.0, "move_to = [15, 0]")])
        .ends(&["arrived"], [15.0, 0.0]);
}

#[test]
fn a_walker_that_a_crate_is_put_on_is_pushed_clear_and_goes_on() {
    let crate_to = |max: &str| {
        let level = format!(
            "{FLOOR}\nobstacles = [{{ name = 'crate', min = [4.5, 0], max = {max}, standable = true, present = false }}]"
        );
        let orders = [(0.0, "move_to = [12, 0]"), (1.0, "obstacle = 'crate', present = true")];
        solo(6, &level, "at = [1, 0], jump_height = 2", &orders)
    };
    crate_to("[5.5, 1]").ends(&["arrived"], [12.0, 0.0]);
    crate_to("[7, 1.5]").ends(&["arrived"], [12.0, 0.0]);
}
