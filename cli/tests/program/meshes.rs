//! The keys of a 3D mesh scenario have their effects.

use crate::support::{CORRIDOR, Run, SLAB, Trip, distance, mesh, solo};

const START: &str = "at = [-6, 0, 0]";
const ACROSS: (f64, &str) = (0.0, "move_to = [6, 0, 0]");
const BANKS: &str = "{ min = [-10, -1, -3], max = [-1, 0, 3] }, { min = [1, -1, -3], max = [10, 0, 3] }";

fn across(solids: &str, rest: &str, keys: &str) -> Trip {
    solo(12, &mesh(solids, rest), &format!("{keys}{START}"), &[ACROSS])
}

#[test]
fn a_low_solid_is_stepped_on_unless_it_is_not_walkable() {
    let kerb = |keys| format!("{CORRIDOR}, {{ min = [-1, 0, -2], max = [1, 0.3, 2]{keys} }}");
    assert!(
        across(&kerb(""), "", "").ends(&["arrived"], [6.0, 0.0]).rows.iter().any(|row| row.height > 0.29)
    );
    assert_eq!(across(&kerb(", walkable = false"), "", "").endings(), ["unreachable"]);
    assert_eq!(across(&kerb(""), "", "step_height = 0.1, ").endings(), ["unreachable"]);
}

#[test]
fn a_body_fits_only_where_its_radius_and_height_do() {
    let arch = format!("{CORRIDOR}, {{ min = [-1, 1.5, -2], max = [1, 4, 2] }}");
    assert_eq!(across(&arch, "", "").endings(), ["unreachable"]);
    assert_eq!(across(&arch, "", "height = 1.2, ").endings(), ["arrived"]);
    assert_eq!(across(CORRIDOR, "", "radius = 1.6, ").endings(), ["off_graph"]);
}

#[test]
fn a_yaw_turns_solids_obstacles_and_areas_from_z_towards_x() {
    let bar = "min = [-0.1, 0, -1], max = [0.1, 3, 7], yaw = 90";
    // Turned about its middle, it lies along z = 3 and no longer across the way.
    for (solids, rest) in [
        (format!("{SLAB}, {{ {bar} }}"), String::new()),
        (SLAB.into(), format!("obstacles = [{{ {bar} }}]")),
        (SLAB.into(), format!("areas = [{{ {bar}, walkable = false }}]")),
    ] {
        assert!(across(&solids, &rest, "").ends(&["arrived"], [6.0, 0.0]).travel() < 12.05);
        let slant = |text: &str| text.replace("yaw = 90", "yaw = 30");
        assert!(across(&slant(&solids), &slant(&rest), "").nearest([-2.0, -0.46]) < 0.8);
    }
}

#[test]
fn a_cylinder_leaves_the_corners_of_its_box_free() {
    let drum = "obstacles = [{ min = [-3, 0, -3], max = [3, 1, 3], shape = 'cylinder' }]";
    let trip = solo(6, &mesh(SLAB, drum), START, &[(0.0, "move_to = [-2.8, 0, 2.8]")]);
    trip.ends(&["arrived"], [-2.8, 2.8]);
}

#[test]
fn an_area_by_solid_or_by_volume_is_priced_and_banned() {
    let patch = "min = [-1, -0.5, -2], max = [1, 0.05, 2]";
    for (solids, rest) in [
        (format!("{SLAB}, {{ {patch}, area = 'mud' }}"), String::new()),
        (SLAB.into(), format!("areas = [{{ {patch}, kind = 'mud' }}]")),
    ] {
        let nearest = |keys| across(&solids, &rest, keys).ends(&["arrived"], [6.0, 0.0]).nearest([0.0, 0.0]);
        assert!(nearest("") < 0.1);
        assert!(nearest("area_costs = { mud = 9 }, ") > 1.8 && nearest("area_costs = { mud = inf }, ") > 1.8);
    }
}

#[test]
fn an_obstacle_that_never_carves_is_found_by_touch() {
    let door =
        |carving| format!("obstacles = [{{ min = [0, 0, -2], max = [1, 2, 2], carving = '{carving}' }}]");
    assert_eq!(across(CORRIDOR, &door("when_still"), "").endings(), ["unreachable"]);
    let trip = solo(40, &mesh(CORRIDOR, &door("never")), START, &[ACROSS]);
    assert!(trip.times("goal_out_of_reach").iter().all(|&time| time > 1.0));
    assert!(trip.end["obstructed"] == true && trip.range(0).1 < -0.49);
}

#[test]
fn a_moving_obstacle_carves_only_if_told_to() {
    let cart = |carving| {
        let tour = "stops = [[3, 0, 0]], rest = 0, speed = 0.5";
        format!("obstacles = [{{ min = [0, 0, -2], max = [1, 2, 2], {tour}, carving = '{carving}' }}]")
    };
    let knows_at_once =
        |carving| across(CORRIDOR, &cart(carving), "").times("goal_out_of_reach").contains(&0.0);
    assert!(knows_at_once("always") && !knows_at_once("when_still"));
}

#[test]
fn a_room_that_is_added_bridges_a_gap() {
    let bridge =
        "rooms = [{ name = 'bridge', present = false, solids = [{ min = [-1, -1, -1], max = [1, 0, 1] }] }]";
    let trip = solo(6, &mesh(BANKS, bridge), START, &[ACROSS, (0.5, "room = 'bridge', present = true")]);
    assert_eq!(trip.ends(&["arrived"], [6.0, 0.0]).times("goal_out_of_reach"), [0.0]);
}

#[test]
fn a_confined_agent_stays_in_its_box_or_its_room() {
    let level = mesh(SLAB, "rooms = [{ name = 'yard', solids = [{ min = [-8, -1, -3], max = [2, 0, 3] }] }]");
    for pen in ["confine = { min = [-8, -1, -3], max = [2, 1, 3] }", "confine = 'yard'"] {
        solo(6, &level, START, &[(0.0, pen), ACROSS]).ends(&["unreachable"], [2.0, 0.0]);
    }
}

#[test]
fn jumps_and_drops_are_generated_only_on_request() {
    assert_eq!(across(BANKS, "", "").endings(), ["unreachable"]);
    assert_eq!(
        across(BANKS, "", "jump_height = 2, run_speed = 6, ").ends(&["arrived"], [6.0, 0.0]).links(),
        ["jump"]
    );
    let cliff = "{ min = [-10, -1, -3], max = [0, 0, 3] }, { min = [0, -4, -3], max = [10, -3, 3] }";
    let down =
        |keys: &str| solo(6, &mesh(cliff, ""), &format!("{keys}{START}"), &[(0.0, "move_to = [6, -3, 0]")]);
    assert!(down("").links().is_empty() && down("max_fall = 2, ").links().is_empty());
    assert_eq!(down("max_fall = 4, ").ends(&["arrived"], [6.0, 0.0]).links(), ["fall"]);
}

#[test]
fn a_negative_cost_is_a_links_default() {
    let gate = |cost| {
        format!(
            "links = [{{ name = 'gate', kind = 'teleport', from = [-5, 0, 0], to = [5, 0, 0], cost = {cost} }}]"
        )
    };
    assert!(across(SLAB, &gate(60), "").links().is_empty());
    assert_eq!(across(SLAB, &gate(-1), "").links(), ["teleport"]);
    assert_eq!(
        solo(4, &mesh(SLAB, &gate(60)), START, &[(0.0, "link = 'gate', cost = -1"), ACROSS]).links(),
        ["teleport"]
    );
}

#[test]
fn the_game_carries_a_body_straight_over_any_link_that_is_left_to_it() {
    let highest = |trip: Trip| {
        trip.ends(&["arrived"], [6.0, 0.0]).rows.iter().fold(0.0, |most, row| row.height.max(most))
    };
    let jumper = "jump_height = 2, run_speed = 6, ";
    assert!(highest(across(BANKS, "", jumper)) > 0.3);
    assert!(highest(across(BANKS, "", &format!("{jumper}game_crosses_links = true, "))) < 0.01);
}

#[test]
fn stopping_distance_acceleration_and_brakes_shape_a_move() {
    across(SLAB, "", "stopping_distance = 2, ").ends(&["arrived"], [4.0, 0.0]);
    let arrival = |keys| across(SLAB, "", keys).times("move_ended")[0];
    let (at_once, braking, not_braking) =
        (arrival(""), arrival("acceleration = 4, "), arrival("acceleration = 4, brakes = false, "));
    assert!(at_once + 0.3 < not_braking && not_braking + 0.3 < braking, "{at_once} {not_braking} {braking}");
}

/// How far each of two agents swerves as they meet head on.
fn swerves(first: &str) -> [f64; 2] {
    let run = Run::of(&format!(
        "seconds = 6\n{}\nagents = [{{ name = 'a', {START}, {first} }}, {{ name = 'b', at = [6, 0, 0] }}]
         orders = [{{ time = 0, agent = 'a', move_to = [6, 0, 0] }}, {{ time = 0, agent = 'b', move_to = [-6, 0, 0] }}]",
        mesh(SLAB, "")
    ));
    ["a", "b"].map(|name| run.agent(name).range(1)).map(|(least, most)| most - least)
}

#[test]
fn the_one_that_ranks_lower_or_alone_avoids_gives_way() {
    for keys in ["priority = 0", "avoids = false"] {
        let [first, second] = swerves(keys);
        assert!(second > 2.0 * first && second > 0.6, "{keys}: {first} and {second}");
    }
}

#[test]
fn a_formation_is_placed_numbered_and_ordered_as_one() {
    let play = |formation, order| {
        Run::of(&format!(
            "seconds = 10\n{}\nagents = [{{ name = 'a', at = [0, 0, 1], formation = {{ {formation} }} }}]
             orders = [{{ time = 0, agent = 'a', {order} }}]",
            mesh(SLAB, "")
        ))
    };
    let last = play("count = 6, columns = 3, spacing = 2", "move_by = [4, 0, 0]").agent("a.6");
    assert_eq!(last.ends(&["arrived"], [6.0, 2.0]).at(0.0), [2.0, 2.0]);
    let second = play("count = 4, ring = 5", "move_across = [0, 0, 1]").agent("a.2");
    assert!(distance(second.ends(&["arrived"], [0.0, -4.0]).at(0.0), [0.0, 6.0]) < 0.001);
}
