//! The rules of a move, locomotion and the brain, on a mesh.

use surefoot::*;

use crate::support::*;

const BLOCKED: Outcome = Outcome::Obstructed(Reason::Blocked);

#[test]
fn agents_arrive_through_random_pillars_whatever_their_acceleration() {
    for seed in 0..90 {
        let mut random = Random(seed);
        let pillars: Vec<Block> = (0..40).map(|_| random.pillar(17.0, 4.0)).collect();
        let profile =
            ProfileOptions { acceleration: [f32::INFINITY, 8.0, 2.0][seed as usize % 3], ..person() };
        let mut game =
            Game::new(level(&[&[ground(22.0)], &pillars[..]].concat()), &profile, &[at(-19.0, -19.0)]);
        for _ in 0..5 {
            let goal = game
                .graph
                .random_point(
                    game.profile,
                    game.position(),
                    &RandomOptions { seed: random.0, ..Default::default() },
                )
                .unwrap()
                .unwrap();
            random.point(1.0);
            game.go(0, goal);
            assert_eq!(
                game.finish_with(|_| {}),
                [Some(Outcome::Arrived)],
                "seed {seed}: at {:?} for {goal:?}",
                game.position()
            );
            assert_near(game.position(), goal, 0.1);
        }
        assert!(
            game.trail.iter().all(|&point| pillars.iter().all(|&pillar| clearance(pillar, point) > 0.28)),
            "seed {seed}"
        );
    }
}

#[test]
fn an_unseen_crate_is_gone_round_and_an_unseen_wall_ends_the_move() {
    for (half_width, outcome) in [(1.0, Outcome::Arrived), (2.5, Outcome::Arrived), (20.0, BLOCKED)] {
        let mut game = Game::new(level(&[ground(12.0)]), &person(), &[at(0.0, -6.0)]);
        game.crates.push(wall([-half_width, half_width], [-1.0, 1.0]));
        game.go(0, at(0.0, 6.0));
        assert_eq!(game.finish_with(|_| {}), [Some(outcome)], "{half_width} m");
        assert!(
            game.longest_push < 0.7 && game.time < 25.0,
            "{} s of pushing in {} s",
            game.longest_push,
            game.time
        );
    }
}

#[test]
fn a_crate_in_one_gap_sends_it_through_the_other_and_crates_in_both_stop_it() {
    for (crates, outcome) in [(1, Outcome::Arrived), (2, BLOCKED)] {
        let mut game = Game::new(level(&two_gaps()), &person(), &[at(2.25, -4.0)]);
        game.crates.extend([[1.0, 3.5], [-3.5, -1.0]].map(|x| wall(x, [-0.8, 0.8])).into_iter().take(crates));
        let before = game.graph.polygons(game.profile).unwrap();
        game.go(0, at(2.25, 4.0));
        assert_eq!(game.finish_with(|_| {}), [Some(outcome)]);
        assert!(
            game.longest_push < 0.7 && game.time < 8.0,
            "{} s of pushing in {} s",
            game.longest_push,
            game.time
        );
        assert_eq!(game.graph.polygons(game.profile).unwrap(), before, "its blocks are its own");
    }
}

#[test]
fn a_body_that_is_knocked_behind_a_wall_or_off_its_storey_plans_again() {
    let graph = level(&[
        ground(20.0),
        wall([0.0, 1.0], [1.0, 12.0]),
        wall([-6.0, 0.0], [1.0, 2.0]),
        [[-20.0, 2.5, -20.0], [20.0, 3.0, -15.0]],
    ]);
    let mut game = Game::new(graph, &person(), &[at(-10.0, -2.0)]);
    game.go(0, at(10.0, -2.0));
    game.play(1.0);
    game.bodies[0].position = at(-2.0, 4.0);
    game.assert_ends(Outcome::Arrived, at(10.0, -2.0), 0.06);

    game.bodies[0].position = [-10.0, 3.0, -17.0];
    game.go(0, [10.0, 3.0, -17.0]);
    game.play(1.0);
    game.bodies[0].position[1] = 0.0;
    game.assert_ends(UNREACHABLE, at(10.0, -17.0), 0.06);
}

#[test]
fn a_body_far_from_any_floor_is_off_the_graph_and_stays_put() {
    let mut game = Game::new(level(&[ground(5.0)]), &person(), &[at(30.0, 0.0)]);
    game.go(0, at(0.0, 0.0));
    game.assert_ends(Outcome::Obstructed(Reason::OffGraph), at(30.0, 0.0), 0.0);
}

#[test]
fn a_confined_agent_keeps_to_its_box() {
    let mut game =
        Game::new(level(&[ground(20.0), wall([-1.0, 1.0], [-8.0, 6.0])]), &person(), &[at(-5.0, 3.0)]);
    game.graph.confine(game.agent(0), Some((at(-10.0, -10.0), at(10.0, 5.0)))).unwrap();
    game.go(0, at(5.0, 3.0));
    game.assert_ends(Outcome::Arrived, at(5.0, 3.0), 0.06);
    game.go(0, at(15.0, 0.0));
    game.assert_ends(UNREACHABLE, at(10.0, 0.0), 0.06);
    assert!(game.trail.iter().all(|point| point[2] <= 5.01));
}

#[test]
fn handling_sets_where_and_how_it_stops() {
    let arrival = |handling: HandlingOptions| {
        let mut game = Game::new(
            level(&[ground(20.0)]),
            &ProfileOptions { acceleration: 4.0, ..person() },
            &[at(-10.0, 0.0)],
        );
        game.graph.set_handling(game.agent(0), &handling).unwrap();
        game.go(0, at(10.0, 0.0));
        assert_eq!(game.finish_with(|_| {}), [Some(Outcome::Arrived)]);
        let time = game.time;
        game.play(2.0);
        (game.position()[0], time)
    };
    let (braked, short, fast) = (
        arrival(HandlingOptions::default()),
        arrival(HandlingOptions { stopping_distance: 3.0, ..Default::default() }),
        arrival(HandlingOptions { brakes: false, ..Default::default() }),
    );
    assert!((braked.0 - 10.0).abs() < 0.06 && (short.0 - 7.0).abs() < 0.06, "{braked:?}, {short:?}");
    assert!(fast.1 < braked.1 - 0.3, "{fast:?}, {braked:?}");
}

#[test]
fn facing_turns_no_faster_than_the_profile_lets_it() {
    let mut game =
        Game::new(level(&[ground(20.0)]), &ProfileOptions { turn_speed: 90.0, ..person() }, &[at(0.0, 0.0)]);
    game.graph.face(game.agent(0), at(0.0, 5.0)).unwrap();
    game.play(0.5);
    assert_near(game.commands[0].facing, at(0.5_f32.sqrt(), 0.5_f32.sqrt()), 0.01);
    game.play(0.6);
    assert_eq!(game.commands[0].facing, at(0.0, 1.0));
}

#[test]
fn a_pacer_goes_from_wall_to_wall_and_a_wanderer_stays_near_home() {
    let mut game = Game::new(
        level(&[ground(20.0), wall([4.0, 5.0], [-3.0, 3.0]), wall([-5.0, -4.0], [-3.0, 3.0])]),
        &person(),
        &[at(0.0, 0.0)],
    );
    game.graph
        .set_patrol(game.agent(0), &PatrolOptions { strategy: PatrolStrategy::Pace, ..Default::default() })
        .unwrap();
    game.graph.set_mode(game.agent(0), Mode::Patrol).unwrap();
    game.play(20.0);
    let crossings = game.trail.windows(2).filter(|pair| (pair[0][0] > 3.0) != (pair[1][0] > 3.0)).count();
    assert!(
        crossings >= 6 && game.trail.iter().all(|&[x, _, z]| x.abs() < 3.7 && z.abs() < 0.01),
        "{crossings}"
    );

    game.graph.set_patrol(game.agent(0), &PatrolOptions { radius: 3.0, ..Default::default() }).unwrap();
    game.play(5.0);
    game.trail.clear();
    game.play(40.0);
    assert!(
        game.trail.iter().all(|&point| distance(point, at(0.0, 0.0)) <= 3.1)
            && game.trail.iter().any(|point| point[2].abs() > 1.0)
    );
}

#[test]
fn a_brain_chases_another_agent_until_they_touch() {
    let mut game = Game::new(level(&two_gaps()), &person(), &[at(0.0, -4.0), at(0.0, 4.0)]);
    let options = BrainOptions { alert_range: 20.0, chase_range: 15.0, ..Default::default() };
    game.graph.set_brain(game.agent(0), Some(&options)).unwrap();
    game.graph
        .set_brain_targets(game.agent(0), &[game.graph.agent_as_target(game.agent(1)).unwrap()])
        .unwrap();
    game.play(6.0);
    assert_eq!((game.status(0).last_outcome, game.status(0).is_moving), (Some(Outcome::Arrived), false));
    assert!(
        (0.95..1.15).contains(&game.separation()) && game.bodies[1].position == at(0.0, 4.0),
        "{}",
        game.separation()
    );
}

#[test]
fn a_flyer_goes_straight_in_three_dimensions_until_a_wall_stops_it() {
    let mut game =
        Game::new(level(&[ground(5.0)]), &ProfileOptions { flies: true, ..person() }, &[[0.0, 2.0, 0.0]]);
    game.go(0, [10.0, 8.0, -6.0]);
    game.assert_ends(Outcome::Arrived, [10.0, 8.0, -6.0], 0.06);
    game.graph.add_box(None, [0.0, 0.0, -20.0], [1.0, 20.0, 20.0]).unwrap();
    game.graph.commit().unwrap();
    game.go(0, [-10.0, 8.0, -6.0]);
    game.assert_ends(BLOCKED, [1.5, 8.0, -6.0], 0.15);
}

#[test]
fn an_approach_brakes_in_time_for_its_stop_distance() {
    let mut game = Game::new(
        level(&[ground(20.0)]),
        &ProfileOptions { acceleration: 8.0, ..person() },
        &[at(-6.0, 0.0)],
    );
    game.graph.set_stop_distance(game.agent(0), 1.0).unwrap();
    game.graph.approach(game.agent(0), game.graph.create_target(at(0.0, 0.0), 0).unwrap()).unwrap();
    game.play(4.0);
    assert_near(game.position(), at(-1.0, 0.0), 0.08);
}

#[test]
fn unseen_crates_never_hold_a_body_long_whatever_its_speed_and_acceleration() {
    for seed in 0..150 {
        let mut random = Random(seed);
        let (run_speed, acceleration) =
            ([4.0, 20.0][seed as usize % 2], [f32::INFINITY, 8.0, 30.0][seed as usize % 3]);
        let mut game = Game::new(
            level(&[ground(20.0)]),
            &ProfileOptions { run_speed, acceleration, ..person() },
            &[at(-15.0, 0.0)],
        );
        game.crates.extend((0..4).map(|_| random.pillar(5.0, 4.0)));
        game.go(0, at(15.0, 0.0));
        let outcome = game.finish_with(|_| {})[0];
        assert!([Some(Outcome::Arrived), Some(BLOCKED)].contains(&outcome), "seed {seed}: {outcome:?}");
        // It may meet nine blocks, and circle at each before it is sure.
        assert!(
            game.longest_push < 0.7 && game.time < 36.0,
            "seed {seed}: {} s of pushing in {} s",
            game.longest_push,
            game.time
        );
    }
}

#[test]
fn an_obstacle_that_never_carves_and_fills_a_gap_sends_it_through_the_other() {
    let mut game = Game::new(level(&two_gaps()), &person(), &[at(2.25, -4.0)]);
    let [min, max] = wall([1.5, 3.0], [-0.5, 0.5]);
    game.graph
        .create_obstacle(&ObstacleOptions { min, max, carving: Carving::Never, ..Default::default() })
        .unwrap();
    game.go(0, at(2.25, 4.0));
    game.assert_ends(Outcome::Arrived, at(2.25, 4.0), 0.06);
    assert!(game.time < 10.0, "{} s", game.time);
}
