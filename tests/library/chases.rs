//! The Approach mode.

use surefoot::*;

use crate::support::*;

fn chase(game: &Game, x: f32, y: f32) -> TargetId {
    let target = game.graph.create_target(at(x, y), 0).unwrap();
    game.graph.approach(game.agent, target).unwrap();
    target
}

#[test]
fn a_fleeing_target_is_followed_in_one_unbroken_move() {
    let mut game = Game::new(level(&[floor(0.0, 60.0)]), &ProfileOptions::default(), 1.0, 0.0);
    let target = chase(&game, 5.0, 0.0);
    game.step();
    game.play_with(8.0, |game| {
        game.graph.move_target(target, at(5.0 + 6.0 * game.time, 0.0)).unwrap();
        game.graph.approach(game.agent, target).unwrap();
        assert_eq!(game.command.velocity[0], 4.0);
    });
    assert_eq!((game.outcomes().len(), game.status().searches), (0, 0));
}

#[test]
fn a_route_keeps_up_with_its_target_as_far_as_the_floor_is_open() {
    for (floor_end, door) in [(20.0, None), (30.0, Some([20.4, 0.0, 21.0, 4.0]))] {
        let mut game = Game::new(
            level(&[floor(0.0, floor_end), floor(floor_end + 2.0, 60.0)]),
            &ProfileOptions::default(),
            1.0,
            0.0,
        );
        let (target, mut route, mut door) = (chase(&game, 6.0, 0.0), Path::default(), door);
        game.step();
        game.play_with(7.0, |game| {
            let x = 6.0 + 4.0 * game.time;
            // It shuts far beyond the route's end, and so does not touch the route.
            if let Some(door) = door.take_if(|_| x > 10.0) {
                obstacle(&game.graph, door);
            }
            game.graph.move_target(target, at(x, 0.0)).unwrap();
            game.graph.agent_route(game.agent, &mut route).unwrap();
            if let Some(end) = route.points.last().map(|point| point.position[0]) {
                assert!(
                    end <= 20.01 && end >= x.min(20.0) - 1.3,
                    "the route ends at {end}, for a target at {x}"
                );
            }
        });
        assert_eq!(game.outcomes(), [UNREACHABLE]);
        assert_near(game.body.position, 20.0, 0.0, 0.1);
    }
}

#[test]
fn it_stops_at_its_stop_distance_and_sets_off_again_by_itself() {
    let mut game = Game::plain();
    game.graph.set_stop_distance(game.agent, 3.0).unwrap();
    let target = chase(&game, 10.0, 0.0);
    game.play(3.0);
    assert_near(game.body.position, 7.0, 0.0, 0.1);
    game.graph.move_target(target, at(6.0, 0.0)).unwrap();
    game.play(1.0);
    assert_eq!((game.command.facing, game.outcomes()), (at(-1.0, 0.0), vec![Outcome::Arrived]));
    game.graph.move_target(target, at(19.0, 0.0)).unwrap();
    game.play(3.0);
    assert_near(game.body.position, 16.0, 0.0, 0.1);
}

#[test]
fn a_target_in_the_air_is_chased_to_the_floor_under_it() {
    let mut game = Game::plain();
    chase(&game, 12.0, 7.0);
    game.step();
    game.assert_ends(Outcome::Arrived, 12.0, 0.0);
}

#[test]
fn a_target_out_of_reach_is_waited_for_quietly_however_it_moves() {
    let mut game = Game::plain();
    let door = obstacle(&game.graph, [10.0, 0.0, 11.0, 4.0]);
    let target = chase(&game, 15.0, 0.0);
    game.play(3.0);
    game.play_with(10.0, |game| {
        game.graph.move_target(target, at(13.0 + game.time * 3.0 % 6.0, 0.0)).unwrap()
    });
    assert_eq!(
        (game.outcomes(), game.status().searches, game.status().last_move_obstructed),
        (vec![UNREACHABLE], 1, true)
    );
    game.graph.destroy_obstacle(door).unwrap();
    game.play(4.0);
    assert_eq!(game.outcomes(), [UNREACHABLE, Outcome::Arrived]);
}

#[test]
fn to_touch_the_target_is_no_block() {
    let mut game = Game::plain();
    game.crates.push([9.6, 0.0, 10.4, 1.6]);
    chase(&game, 10.0, 0.0);
    game.play(10.0);
    assert_eq!(game.outcomes(), [Outcome::Arrived]);
    assert!(game.graph.agent_blocks(game.agent).unwrap().is_empty());
}

#[test]
fn a_target_that_is_destroyed_stops_the_chase_with_an_event() {
    let mut game = Game::plain();
    let prey = game
        .graph
        .create_agent(game.profile, &AgentOptions { position: at(15.0, 0.0), ..Default::default() })
        .unwrap();
    let target = game.graph.agent_as_target(prey).unwrap();
    game.graph.approach(game.agent, target).unwrap();
    game.play(1.0);
    game.graph.destroy_agent(prey).unwrap();
    game.play(1.0);
    assert_eq!(game.count(|kind| kind == EventKind::TargetLost(target)), 1);
    assert_eq!((game.status().mode, game.outcomes()), (Mode::Idle, vec![Outcome::Cancelled]));
}

#[test]
fn a_slower_target_is_kept_up_with_smoothly() {
    for stop_distance in [0.0, 2.0] {
        let mut game = Game::new(level(&[floor(0.0, 60.0)]), &ProfileOptions::default(), 1.0, 0.0);
        game.graph.set_stop_distance(game.agent, stop_distance).unwrap();
        let target = chase(&game, 5.0, 0.0);
        game.play_with(10.0, |game| {
            game.graph.move_target(target, at(5.0 + 2.0 * game.time, 0.0)).unwrap();
            assert!(game.time < 3.0 || (game.command.velocity[0] - 2.0).abs() < 0.1, "{:?}", game.command);
        });
        game.play(1.0);
        assert_eq!(game.outcomes(), [Outcome::Arrived]);
    }
}

#[test]
fn a_target_that_paces_behind_an_unseen_wall_is_tried_for_only_now_and_then() {
    for flies in [false, true] {
        let mut game = Game::new(
            level(&[floor(0.0, 20.0)]),
            &ProfileOptions { flies, ..ProfileOptions::default() },
            8.0,
            0.0,
        );
        game.crates.push([10.0, 0.0, 11.0, 9.0]);
        let target = chase(&game, 15.0, 0.0);
        game.play_with(20.0, |game| {
            game.graph.move_target(target, at(13.0 + game.time * 2.0 % 6.0, 0.0)).unwrap()
        });
        assert_eq!(game.outcomes(), [BLOCKED; 7]);
    }
}

#[test]
fn a_target_on_a_ledge_above_is_shadowed_without_searching() {
    let mut game =
        Game::new(level(&[floor(0.0, 20.0), [0.0, 4.0, 20.0, 5.0]]), &ProfileOptions::default(), 1.0, 0.0);
    let target = chase(&game, 2.0, 5.0);
    game.play_with(8.0, |game| game.graph.move_target(target, at(2.0 + 2.0 * game.time, 5.0)).unwrap());
    assert_near(game.body.position, 18.0, 0.0, 1.0);
    assert_eq!((game.status().searches, game.status().last_move_obstructed), (0, true));
}

#[test]
fn two_agents_that_chase_each_other_meet_and_stand() {
    let Game { graph, profile, body, .. } = Game::plain();
    let position = at(9.1, 0.0);
    let agent = graph
        .create_agent(profile, &AgentOptions { position, built_in_mover: true, ..Default::default() })
        .unwrap();
    let (mut bodies, mut commands) = ([body, Body { agent, position, ..body }], [Command::default(); 2]);
    for (hunter, prey) in [(body.agent, agent), (agent, body.agent)] {
        graph.approach(hunter, graph.agent_as_target(prey).unwrap()).unwrap();
    }
    for _ in 0..150 {
        graph.step(&bodies, DT, &mut commands).unwrap();
        assert!(commands[0].velocity[0] >= 0.0 && commands[1].velocity[0] <= 0.0, "{commands:?}");
        bodies.iter_mut().zip(&commands).for_each(|(body, command)| body.position = command.position);
    }
    assert_eq!(graph.agent_status(agent).unwrap().last_outcome, Some(Outcome::Arrived));
}
