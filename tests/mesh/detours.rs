//! One agent that goes round idle agents, and obstacles that have not carved.

use surefoot::*;

use crate::support::*;

#[test]
fn a_gap_that_is_too_narrow_beside_an_idle_agent_is_gone_round() {
    let pillar = wall([-1.0, 1.0], [-3.0, -0.7]);
    for gap in [0.5, 0.9, 0.99] {
        let pair = [at(0.0, 0.5 + gap / 2.0), at(0.0, -0.5 - gap / 2.0)];
        for (blocks, idle) in
            [(&[ground(20.0)][..], &pair[..]), (&[ground(20.0), pillar], &[at(0.0, gap - 0.2)])]
        {
            for (held, acceleration) in [(false, 8.0), (true, 8.0), (true, f32::INFINITY)] {
                let starts = [&[at(-6.0, 0.0)], idle].concat();
                let mut game =
                    Game::new(level(blocks), &ProfileOptions { acceleration, ..person() }, &starts);
                game.bodies[1..].iter_mut().for_each(|body| body.held = held);
                game.go(0, at(6.0, 0.0));
                game.assert_ends(Outcome::Arrived, at(6.0, 0.0), 0.05);
                assert!(game.time < 6.0, "{} s past {idle:?}", game.time);
            }
        }
    }
}

#[test]
fn a_line_of_bodies_from_wall_to_wall_soon_ends_the_move() {
    let line = (0..5).map(|index| at(0.0, 1.5 * (index as f32 - 2.0)));
    let starts: Vec<Point> = [at(-6.0, 0.3)].into_iter().chain(line).collect();
    let mut game = Game::new(level(&[[[-10.0, -1.0, -4.0], [10.0, 0.0, 4.0]]]), &person(), &starts);
    game.bodies[1..].iter_mut().for_each(|body| body.held = true);
    game.go(0, at(6.0, 0.0));
    assert_eq!(game.finish_with(|_| {})[0], Some(CROWDED));
    assert!(game.time < 8.0, "{} s", game.time);
}

#[test]
fn an_idle_agent_is_gone_round_and_in_a_narrow_way_steps_aside_and_back() {
    let mut game = Game::new(level(&[ground(20.0)]), &person(), &[at(-6.0, 0.0), at(0.0, 0.0)]);
    game.go(0, at(6.0, 0.0));
    game.finish_with(|game| assert_eq!(game.bodies[1].position, at(0.0, 0.0)));
    assert!(game.status(0).last_outcome == Some(Outcome::Arrived) && game.time < 3.5);

    for (held, outcome) in [(false, Outcome::Arrived), (true, CROWDED)] {
        let mut game = Game::new(
            level(&[ground(20.0), wall([-0.2, 0.2], [1.0, 20.0]), wall([-0.2, 0.2], [-20.0, -1.0])]),
            &person(),
            &[at(-6.0, 0.0), at(0.0, 0.0)],
        );
        game.bodies[1].held = held;
        game.go(0, at(8.0, 3.0));
        assert_eq!(game.finish_with(|_| {})[0], Some(outcome));
        assert!(game.time < 10.0, "{} s", game.time);
        game.play(5.0);
        assert_near(game.bodies[1].position, at(0.0, 0.0), 0.05);
    }
}

#[test]
fn a_moving_obstacle_is_steered_round_with_no_new_search() {
    for form in [VolumeForm::Box, VolumeForm::Cylinder] {
        let mut game = Game::new(level(&[ground(20.0)]), &person(), &[at(-8.0, 0.0)]);
        let cart = |time: f32| wall([5.0 - 2.0 * time, 7.0 - 2.0 * time], [-1.0, 1.0]);
        let id = game
            .graph
            .create_obstacle(&ObstacleOptions {
                min: cart(0.0)[0],
                max: cart(0.0)[1],
                form,
                moving: true,
                ..Default::default()
            })
            .unwrap();
        game.go(0, at(10.0, 0.0));
        let outcomes = game.finish_with(|game| {
            let [min, max] = cart(game.time);
            game.graph.move_obstacle(id, min, max, 0.0).unwrap();
            let room = if form == VolumeForm::Box {
                clearance([min, max], game.position())
            } else {
                distance(game.position(), at(min[0] + 1.0, 0.0)) - 1.0
            };
            assert!(room > 0.4, "{room} m from a {form:?}");
        });
        assert_eq!((outcomes[0], game.status(0).searches), (Some(Outcome::Arrived), 1));
    }
}

fn loose(graph: &Graph, [min, max]: Block, form: VolumeForm, yaw: f32) {
    graph
        .create_obstacle(&ObstacleOptions {
            min,
            max,
            form,
            yaw,
            carving: Carving::Never,
            ..Default::default()
        })
        .unwrap();
}

#[test]
fn a_long_obstacle_that_does_not_carve_is_gone_round() {
    for (run_speed, acceleration) in [(4.0, f32::INFINITY), (4.0, 8.0), (1.0, f32::INFINITY)] {
        for (yaw, z) in [(0.0, 0.0), (0.0, 0.3), (30.0, 0.3)] {
            let profile = ProfileOptions { run_speed, acceleration, ..person() };
            let mut game = Game::new(level(&[ground(20.0)]), &profile, &[at(-9.0, z)]);
            loose(&game.graph, wall([-0.5, 0.5], [-4.0, 4.0]), VolumeForm::Box, yaw);
            game.go(0, at(9.0, 0.0));
            game.assert_ends(Outcome::Arrived, at(9.0, 0.0), 0.05);
            assert!(game.time * run_speed < 30.0, "{} s at {run_speed} m/s", game.time);
        }
    }
}

#[test]
fn an_obstacle_that_does_not_carve_but_fills_a_passage_is_planned_round() {
    for half in [0.9, 1.5, 2.5] {
        for form in [VolumeForm::Box, VolumeForm::Cylinder] {
            let graph =
                level(&[ground(12.0), wall([-3.0, 3.0], [half, 8.0]), wall([-3.0, 3.0], [-12.0, -half])]);
            loose(&graph, wall([0.3 - half, half - 0.3], [0.3 - half, half - 0.3]), form, 0.0);
            let mut game = Game::new(graph, &person(), &[at(-8.0, 0.0)]);
            game.go(0, at(8.0, 0.0));
            game.assert_ends(Outcome::Arrived, at(8.0, 0.0), 0.05);
            assert!(game.time < 20.0, "{} s", game.time);
        }
    }
}

#[test]
fn a_goal_beside_something_that_stands_is_not_circled() {
    for (away, turn) in
        [0.85, 0.95, 1.02].into_iter().flat_map(|away| (0..6).map(move |turn| (away, turn as f32)))
    {
        for form in [None, Some(VolumeForm::Cylinder)] {
            let starts = [at(-6.0, 0.0), if form.is_none() { at(0.0, 0.0) } else { at(15.0, 15.0) }];
            let profile = ProfileOptions { acceleration: 8.0, ..person() };
            let mut game = Game::new(level(&[ground(20.0)]), &profile, &starts);
            game.bodies[1].held = true;
            form.into_iter().for_each(|form| loose(&game.graph, wall([-0.5, 0.5], [-0.5, 0.5]), form, 0.0));
            let goal = at(away * turn.cos(), away * turn.sin());
            game.go(0, goal);
            game.assert_ends(Outcome::Arrived, goal, 0.25);
            let walked: f32 = game.trail.windows(2).map(|pair| distance(pair[0], pair[1])).sum();
            assert!(walked < 10.0, "{walked} m to {goal:?}");
        }
    }
}

#[test]
fn a_goal_inside_an_obstacle_that_does_not_carve_soon_ends_blocked_beside_it() {
    for form in [VolumeForm::Box, VolumeForm::Cylinder] {
        for goal in [at(0.0, 0.0), at(-0.9, 0.3), at(0.8, 0.1), at(0.2, 1.1)] {
            let mut game = Game::new(level(&[ground(20.0)]), &person(), &[at(-6.0, 0.0)]);
            loose(&game.graph, wall([-1.0, 1.0], [-1.0, 1.0]), form, 0.0);
            game.go(0, goal);
            let outcome = game.finish_with(|_| {})[0];
            assert_eq!(outcome, Some(Outcome::Obstructed(Reason::Blocked)), "{form:?} {goal:?}");
            assert!(game.time < 5.0 && distance(game.position(), at(0.0, 0.0)) < 2.0, "{} s", game.time);
        }
    }
}

/// A game's physics reports a little velocity for a body at rest.
#[test]
fn a_slow_walker_goes_steadily_round_a_row_of_idle_bodies() {
    for built_in_mover in [true, false] {
        let profile = ProfileOptions { run_speed: 0.5, ..person() };
        let mut game = Game::new(level(&[ground(20.0)]), &profile, &[at(-3.0, 0.1)]);
        let row = [-2.6, -1.3, 0.0, 1.3, 2.6].map(|z| {
            let options = AgentOptions { position: at(0.0, z), built_in_mover, ..Default::default() };
            let agent = game.graph.create_agent(game.profile, &options).unwrap();
            Body {
                agent,
                position: at(0.0, z),
                velocity: [1e-4, 0.0, 0.0],
                grounded: true,
                ..Body::default()
            }
        });
        game.bodies.extend(row);
        game.commands.resize(6, Command::default());
        game.go(0, at(3.0, 0.0));
        game.assert_ends(Outcome::Arrived, at(3.0, 0.0), 0.05);
        let turns_back = |steps: &&[Point]| distance(steps[0], steps[2]) < distance(steps[0], steps[1]);
        assert_eq!(game.trail.windows(3).filter(turns_back).count(), 0);
    }
}
