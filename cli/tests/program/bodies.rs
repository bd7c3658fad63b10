//! Bodies of each shape, in the physics and with the built-in mover.

use std::fmt::Write;

use crate::support::*;

struct Random(u64);

impl Random {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 40) as f64 / f64::from(1 << 24)
    }
}

/// A course of ramps, ledges, ditches, low steps and one-way floors, and a goal at its far end.
fn course(random: &mut Random) -> (String, [f64; 2]) {
    let (mut x, mut y, mut solids, mut platforms) = (-3.0, 0.0, String::new(), String::new());
    let mut ground = |x: &mut f64, y: &mut f64, run: f64, rise: f64| {
        let (right, top) = (*x + run, *y + rise);
        write!(solids, "{{ points = [[{x}, -40], [{right}, -40], [{right}, {top}], [{x}, {y}]] }},").unwrap();
        (*x, *y) = (right, top);
    };
    ground(&mut x, &mut y, 6.0, 0.0);
    for _ in 0..6 {
        match random.between(0.0, 5.0) as u8 {
            0 => {
                let run = random.between(1.0, 4.0);
                ground(&mut x, &mut y, run, run * random.between(-1.0, 1.0));
            }
            1 => y += random.between(-3.0, 1.5),
            2 => x += random.between(1.0, 2.0),
            3 => {
                let rise = random.between(-0.1, 0.1);
                for _ in 0..5 {
                    y += rise;
                    ground(&mut x, &mut y, 0.5, 0.0);
                }
            }
            _ => {
                write!(platforms, "{{ from = [{}, {2}], to = [{}, {2}] }},", x - 1.5, x, y + 1.5).unwrap();
                y += 3.0;
            }
        }
        ground(&mut x, &mut y, random.between(2.0, 4.0), 0.0);
    }
    (format!("solids = [{solids}]\nplatforms = [{platforms}]"), [x - 1.0, y])
}

#[test]
fn the_built_in_mover_and_the_physics_agree_on_random_courses() {
    for seed in 0..60 {
        let (level, goal) = course(&mut Random(seed));
        let dt = [0.02, 1.0 / 30.0, 1.0 / 120.0, 1.0 / 240.0][seed as usize % 4];
        let radius = [0.0, 0.1, 0.4][seed as usize % 3];
        let [physics, mover] = [false, true].map(|built_in| {
            let agent = format!(
                "at = [0, 0], jump_height = 2, corner_radius = {radius}, built_in_mover = {built_in}"
            );
            solo(25, &format!("dt = {dt}\n{level}"), &agent, &[(0.0, &format!("move_to = {goal:?}"))])
        });
        for trip in [&physics, &mover] {
            trip.ends(&["arrived"], goal);
        }
        assert_eq!(physics.links(), mover.links(), "seed {seed}");
        let [slow, quick] = [&physics, &mover].map(|trip| trip.times("move_ended")[0]);
        assert!((slow - quick).abs() <= 0.1 * quick, "seed {seed}: {slow} s and {quick} s");
    }
}

#[test]
fn a_late_body_walks_a_flight_of_low_steps_at_speed() {
    let steps = (0..8)
        .map(f64::from)
        .map(|step| format!("{{ min = [{}, 0], max = [30, {}] }},", 6.0 + 0.4 * step, 0.15 * (step + 1.0)));
    let level = format!("solids = [{} {{ min = [0, -2], max = [30, 0] }}]", steps.collect::<String>());
    for (radius, delay) in [(0.0, 0), (0.4, 0), (0.0, 1), (0.4, 1)] {
        let agent =
            format!("at = [2, 0], step_height = 0.15, corner_radius = {radius}, command_delay = {delay}");
        let trip = solo(6, &level, &agent, &[(0.0, "move_to = [14, 1.2]")]);
        trip.ends(&["arrived"], [14.0, 1.2]);
        assert!(trip.times("move_ended")[0] < 3.6 && trip.links().is_empty(), "{:?}", trip.events);
    }
}

#[test]
fn a_fast_late_body_that_a_crest_throws_is_steered_down_to_its_goal() {
    let ramp = "solids = [{ min = [-9, -1], max = [0, 0] }, { points = [[0, -1], [5, -1], [5, 2.7], [3, 2.7], [0, 0]] }]";
    for (radius, delay) in [(0.0, 1), (0.4, 1), (0.0, 2), (0.4, 2)] {
        let agent = format!("at = [-6, 0], run_speed = 8, corner_radius = {radius}, command_delay = {delay}");
        solo(5, ramp, &agent, &[(0.0, "move_to = [4, 2.7]")]).ends(&["arrived"], [4.0, 2.7]);
    }
}
