//! On a mesh, the runner keeps bodies out of obstacles that navigation does not know of.

use crate::support::{CORRIDOR, SLAB, Trip, mesh, solo};

const ACROSS: (f64, &str) = (0.0, "move_to = [6, 0, 0]");

fn unseen(keys: &str) -> String {
    format!("obstacles = [{{ name = 'crate', known = false, {keys} }}]")
}

/// The nearest that it came, from this time on, to the box round the origin that has this half size.
fn clearance(trip: &Trip, half: [f64; 2], since: f64) -> f64 {
    let gap = |at: [f64; 2]| (at[0].abs() - half[0]).max(0.0).hypot((at[1].abs() - half[1]).max(0.0));
    trip.rows.iter().filter(|row| row.time >= since).map(|row| gap(row.at)).fold(f64::MAX, f64::min)
}

#[test]
fn a_body_touches_a_crate_with_its_side_and_gets_round() {
    let level = mesh(SLAB, &unseen("min = [-0.5, 0, -1], max = [0.5, 1, 1]"));
    let trip = solo(12, &level, "at = [-6, 0, 0]", &[ACROSS]);
    trip.ends(&["arrived"], [6.0, 0.0]).pushes_at_most(0.7);
    assert!((clearance(&trip, [0.5, 1.0], 0.0) - 0.5).abs() < 0.005);
}

#[test]
fn a_body_slides_along_a_turned_crate_without_being_blocked() {
    let level = mesh(SLAB, &unseen("min = [-2, 0, -0.1], max = [2, 1, 0.1], yaw = 20"));
    let trip = solo(6, &level, "at = [-6, 0, 0]", &[ACROSS]);
    trip.ends(&["arrived"], [6.0, 0.0]).pushes_at_most(0.0);
    assert!(trip.range(1).0 < -1.0, "{:?}", trip.range(1));
}

#[test]
fn no_step_is_long_enough_to_pass_a_thin_obstacle() {
    let level = mesh(CORRIDOR, &format!("dt = 0.25\n{}", unseen("min = [0, 0, -2], max = [0.001, 2, 2]")));
    for radius in [0.0, 0.5] {
        let agent = format!("at = [-6, 0, 0], run_speed = 200, radius = {radius}, voxel_size = 0.1");
        let farthest = solo(5, &level, &agent, &[ACROSS]).range(0).1;
        assert!((-radius - 0.02..-radius + 0.005).contains(&farthest), "{farthest}");
    }
}

#[test]
fn a_crate_that_appears_on_a_body_shoves_it_out_along_the_mesh() {
    let level = mesh(CORRIDOR, &unseen("min = [-3, 0, -1], max = [3, 1, 1], present = false"));
    let trip = solo(2, &level, "at = [1, 0, 0.5]", &[(1.0, "obstacle = 'crate', present = true")]);
    trip.ends(&[], [3.5, 0.5]);
    assert!(clearance(&trip, [3.0, 1.0], 1.0) > 0.495);
}

#[test]
fn an_obstacle_overhead_or_under_the_floor_is_not_in_the_way() {
    for [bottom, top] in [[2, 3], [-3, 0]] {
        let level = mesh(CORRIDOR, &unseen(&format!("min = [0, {bottom}, -2], max = [1, {top}, 2]")));
        solo(4, &level, "at = [-6, 0, 0]", &[ACROSS]).ends(&["arrived"], [6.0, 0.0]).pushes_at_most(0.0);
    }
}

#[test]
fn a_flyer_is_stopped_by_the_top_of_a_crate() {
    let level = mesh(SLAB, &unseen("min = [-2, 0, -2], max = [2, 3, 2]"));
    let trip = solo(4, &level, "at = [0, 6, 0], flying = true", &[(0.0, "move_to = [0, 0, 0]")]);
    assert!((trip.ends(&["blocked"], [0.0, 0.0]).rows.last().unwrap().height - 3.0).abs() < 0.06);
}

#[test]
fn a_jump_that_comes_down_on_a_crate_lands_beside_it_on_the_mesh() {
    let banks = "{ min = [-10, -1, -3], max = [-1, 0, 3] }, { min = [1, -1, -3], max = [10, 0, 3] }";
    let link = "links = [{ kind = 'jump', from = [-2, 0, 0], to = [2, 0, 0] }]";
    let level = mesh(banks, &format!("{link}\n{}", unseen("min = [1.5, 0, -0.5], max = [2.5, 0.6, 0.5]")));
    solo(10, &level, "at = [-6, 0, 0]", &[ACROSS]).ends(&["arrived"], [6.0, 0.0]);
}

#[test]
fn a_moving_obstacle_pushes_a_body_before_it() {
    let ram = unseen("min = [-6, 0, -2], max = [-5, 1, 2], stops = [[3, 0, 0]], speed = 4, rest = 1");
    let trip = solo(4, &mesh(CORRIDOR, &ram), "at = [0, 0, 0]", &[]);
    trip.ends(&[], [4.0, 0.0]);
}

#[test]
fn a_body_that_an_unseen_crate_keeps_turning_behind_a_wall_is_soon_blocked() {
    let level = "space = 'mesh'
dt = 0.05
solids = [
  { min = [-12, -1, -12], max = [12, 0, 12] },
  { min = [-7.25, 0, -10.45], max = [-3.55, 3, -7.81], yaw = 78.93 },
  { min = [-5.92, 0, 1.58], max = [-4.51, 3, 6.1] },
  { min = [-4.38, 0, -8.07], max = [-1.79, 3, -5.76] },
]
obstacles = [{ name = 'crate', min = [-7.13, 0, -5.06], max = [-4.32, 3, 1.83], known = false }]";
    let trip = solo(30, level, "at = [-11, 0, -7.58], radius = 0.7", &[(0.0, "move_to = [11, 0, -0.26]")]);
    let endings = trip.pushes_at_most(0.7).endings();
    assert!(endings == ["arrived"] || endings == ["blocked"], "{endings:?}");
    assert!(trip.searches() < 25, "{} searches", trip.searches());
}
