//! Patrols, chases, flyers and brains.

use crate::support::{CHASM, DITCH, FLOOR, Run, Trip, distance, solo};

const PATROL: &[(f64, &str)] = &[(0.0, "mode = 'patrol'")];

fn rounds(seconds: u32, level: &str, keys: &str) -> Trip {
    solo(seconds, level, &format!("at = [5, 0], patrol = 'waypoints', {keys}"), PATROL)
}

#[test]
fn waypoints_are_walked_in_a_loop_with_no_pause_on_arrival() {
    let trip = rounds(12, FLOOR, "waypoints = [[3, 0], [9, 0]], pause = [2, 2]");
    assert_eq!(trip.waypoints(4), "0 1 0 1");
    assert!(trip.times("waypoint_settled")[3] < 10.4);
}

#[test]
fn ping_pong_visits_each_end_once() {
    let trip = rounds(12, FLOOR, "waypoints = [[4, 0], [7, 0], [9, 0]], ping_pong = true");
    assert_eq!(trip.waypoints(7), "0 1 2 1 0 1 2");
}

#[test]
fn a_waypoint_in_the_air_is_reached_on_the_floor_under_it() {
    let trip = rounds(6, FLOOR, "waypoints = [[8, 1.7], [4, 0]]");
    assert_eq!(trip.waypoints(2), "0 1");
    assert!(trip.passes([8.0, 0.0]));
}

#[test]
fn an_obstructed_waypoint_settles_at_the_obstacle_and_the_patrol_goes_on() {
    for (known, push) in [(true, 0.1), (false, 0.7)] {
        let level = format!("{FLOOR}\nobstacles = [{{ min = [8, 0], max = [9, 3], known = {known} }}]");
        let trip = rounds(16, &level, "waypoints = [[4, 0], [14, 0]], pause = [1, 1]");
        assert_eq!(trip.pushes_at_most(push).waypoints(4), "0 1! 0 1!");
        assert!(trip.passes([7.5, 0.0]));
    }
}

#[test]
fn a_patrol_with_no_reachable_waypoint_backs_off() {
    let trip = rounds(20, CHASM, "waypoints = [[24, 0], [28, 0]], pause = [0, 0]");
    assert_eq!(trip.waypoints(2), "0! 1!");
    assert!(trip.searches() < 45, "{} searches", trip.searches());
}

#[test]
fn a_patrol_with_no_waypoints_warns_once() {
    assert_eq!(rounds(3, FLOOR, "waypoints = []").times("no_waypoints").len(), 1);
}

#[test]
fn a_pacer_turns_at_a_wall_and_at_a_ledge() {
    let level = "solids = [{ min = [0, -2], max = [9, 0] }, { min = [0, 0], max = [1, 4] }]";
    let trip = solo(18, level, "at = [5, 0], patrol = 'pace'", PATROL);
    let (left, right) = trip.pushes_at_most(0.1).range(0);
    assert!((1.35..2.0).contains(&left) && (8.1..9.05).contains(&right), "{left} to {right}");
    assert!((3..=6).contains(&trip.turns()), "{} turns", trip.turns());
}

#[test]
fn a_pacer_on_a_post_neither_jitters_nor_falls() {
    let trip =
        solo(8, "solids = [{ min = [4, -5], max = [4.7, 0] }]", "at = [4.3, 0], patrol = 'pace'", PATROL);
    assert!(trip.turns() <= 20 && trip.range(1).0 > -0.1, "{} turns", trip.turns());
}

#[test]
fn a_wanderer_goes_only_where_it_can_come_back_from() {
    let level = "solids = [{ min = [0, -2], max = [30, 0] }, { min = [10, 0], max = [22, 4] }]";
    let trip = solo(45, level, "at = [15, 4]", PATROL);
    assert!(trip.range(1).0 > 3.9 && trip.travel() > 12.0);
}

#[test]
fn a_wanderer_keeps_within_its_radius_of_home() {
    let trip = solo(40, FLOOR, "at = [20, 0], home = [21, 0], wander_radius = 3", PATROL);
    let (left, right) = trip.range(0);
    assert!(left > 17.9 && right < 24.1 && trip.travel() > 8.0, "{left} to {right}");
}

#[test]
fn a_finished_move_leaves_the_agent_idle() {
    let trip = solo(5, FLOOR, "at = [5, 0], patrol = 'pace'", &[PATROL[0], (1.0, "move_to = [12, 0]")]);
    assert_eq!(trip.end["mode"], "idle");
    assert!(distance(trip.last(), [12.0, 0.0]) < 0.1);
}

fn chase(level: &str, hunter: &str, prey_order: &str) -> Trip {
    let text = format!(
        "seconds = 12\n{level}
         agents = [{{ name = 'hunter', at = [2, 0], {hunter} }}, {{ name = 'prey', at = [7, 0], jump_height = 2 }}]
         orders = [{{ time = 0, agent = 'prey', {prey_order} }}, {{ time = 0, agent = 'hunter', approach = 'prey' }}]"
    );
    Run::of(&text).agent("hunter")
}

#[test]
fn a_chase_follows_its_target_over_a_jump() {
    let trip = chase(DITCH, "jump_height = 2", "move_to = [26, 0]");
    assert!(distance(trip.last(), [26.0, 0.0]) < 1.5, "it ends at {:?}", trip.last());
    assert_eq!(trip.end["mode"], "approach");
}

#[test]
fn a_chase_stops_at_its_stop_distance() {
    let trip = chase(FLOOR, "stop_distance = 3", "move_to = [26, 0]");
    assert!(distance(trip.last(), [23.0, 0.0]) < 0.3, "it ends at {:?}", trip.last());
}

#[test]
fn a_chase_waits_quietly_while_its_target_is_out_of_reach() {
    let trip = chase(CHASM, "jump_height = 2", "warp = [26, 0]");
    assert!(distance(trip.last(), [11.8, 0.0]) < 0.3 && trip.turns() == 0 && trip.searches() <= 10);
    assert_eq!(trip.end["obstructed"], true);
}

#[test]
fn a_flyer_goes_straight_and_stays_up() {
    let trip = solo(8, FLOOR, "at = [2, 2], flying = true", &[(0.0, "move_to = [14, 7]")]);
    assert!(trip.ends(&["arrived"], [14.0, 7.0]).travel() < 13.1);
}

#[test]
fn a_flyer_notices_a_wall_unless_its_watch_is_off() {
    let level = "obstacles = [{ min = [8, 0], max = [9, 9], known = false }]";
    let east = [(0.0, "move_to = [14, 3]")];
    solo(5, level, "at = [2, 3], flying = true", &east).ends(&["blocked"], [7.6, 3.0]).pushes_at_most(0.7);
    solo(5, level, "at = [2, 3], flying = true, watches_progress = false", &east).ends(&[], [7.6, 3.0]);
}

fn sentry(brain: &str, orders: &str) -> Trip {
    let text = format!(
        "seconds = 10\n{FLOOR}\norders = [{orders}]
         agents = [
           {{ name = 'it', at = [3, 0], patrol = 'pace', brain = {{ {brain} }} }},
           {{ name = 'near', at = [16, 0] }},
           {{ name = 'far', at = [29, 0] }},
         ]"
    );
    Run::of(&text).agent("it")
}

#[test]
fn a_brain_turns_alert_chases_gives_up_and_dies() {
    let trip = sentry(
        "target = 'near', alert_range = 7, chase_range = 3",
        "{ time = 0, agent = 'near', move_to = [5, 0] }, { time = 5, agent = 'near', warp = [29, 0] },
         { time = 7, agent = 'it', kill = true }, { time = 8, agent = 'it', move_to = [20, 0] }",
    );
    assert_eq!(trip.words("state_changed", "state"), ["idle", "alert", "chase", "patrol", "dead"]);
    assert_eq!((trip.times("chase_started").len(), trip.times("chase_ended").len()), (1, 1));
    assert!(distance(trip.at(7.2), trip.last()) < 0.01);
}

#[test]
fn a_brain_chases_the_nearest_of_its_targets() {
    let trip = sentry("target = ['far', 'near'], alert_range = 40, chase_range = 40, uses_alert = false", "");
    assert!(distance(trip.last(), [16.0, 0.0]) < 1.5, "it ends at {:?}", trip.last());
}

#[test]
fn a_game_can_set_a_brains_state_pass_on_an_alert_and_do_its_perceiving() {
    let states = |brain, order| {
        let trip = sentry(brain, &format!("{{ time = 1, agent = 'it', {order} }}"));
        trip.words("state_changed", "state").join(" ")
    };
    assert_eq!(states("senses = 'none'", "state = 'patrol'"), "idle patrol");
    assert_eq!(states("alert_time = 2, rest_state = 'idle'", "alert = [0, 0]"), "idle alert idle");
    assert!(states("senses = 'game'", "perceive = { target = 'far', as = 'close' }").ends_with("chase"));
}
