//! Modes, patrols and what they tell an animator.

use surefoot::*;

use crate::support::*;

fn patrol(game: &Game, options: PatrolOptions) {
    game.graph.set_patrol(game.agent, &options).unwrap();
    game.graph.set_mode(game.agent, Mode::Patrol).unwrap();
}

fn pace(game: &Game) {
    patrol(game, PatrolOptions { strategy: PatrolStrategy::Pace, ..Default::default() });
}

fn tour(game: &Game, xs: &[f32], ping_pong: bool) -> WaypointsId {
    let list = game.graph.create_waypoints(&xs.iter().map(|&x| at(x, 0.0)).collect::<Vec<_>>(), 0).unwrap();
    let strategy = PatrolStrategy::Waypoints;
    patrol(
        game,
        PatrolOptions {
            strategy,
            waypoints: Some(list),
            ping_pong,
            min_pause: 1.0,
            max_pause: 1.0,
            ..Default::default()
        },
    );
    list
}

fn settled(game: &Game) -> Vec<(u32, Outcome)> {
    game.told(|kind| {
        if let EventKind::WaypointSettled { index, outcome, .. } = kind {
            Some((index, outcome))
        } else {
            None
        }
    })
}

fn turns(game: &Game) -> usize {
    game.count(|kind| matches!(kind, EventKind::FacingChanged(_)))
}

fn extent(game: &mut Game, seconds: f32) -> [f32; 2] {
    let mut extent = [f32::INFINITY, f32::NEG_INFINITY];
    game.play_with(seconds, |game| {
        extent = [extent[0].min(game.body.position[0]), extent[1].max(game.body.position[0])]
    });
    extent.map(|x| (x * 10.0).round() / 10.0)
}

#[test]
fn waypoints_loop_or_turn_back_with_no_pause() {
    for (ping_pong, order) in [(false, [0, 1, 2, 0, 1, 2]), (true, [0, 1, 2, 1, 0, 1])] {
        let mut game = Game::plain();
        tour(&game, &[2.0, 3.0, 4.0], ping_pong);
        game.play(0.1);
        game.play_with(3.7, |game| assert_eq!(game.command.velocity[0].abs(), 2.0));
        assert_eq!(settled(&game)[..6], order.map(|index| (index, Outcome::Arrived)));
    }
}

#[test]
fn an_obstructed_waypoint_is_walked_up_to_paused_at_and_passed_over() {
    let mut game = Game::plain();
    game.crates.push([6.0, 0.0, 7.0, 2.0]);
    tour(&game, &[2.0, 10.0], false);
    game.play_until(|game| settled(game).len() == 2);
    game.play_with(0.9, |game| assert_near(game.body.position, 5.6, 0.0, 0.05));
    game.play_until(|game| settled(game).len() == 4);
    assert_eq!(settled(&game), [(0, Outcome::Arrived), (1, BLOCKED)].repeat(2));
    assert_near(game.body.position, 5.6, 0.0, 0.1);
}

#[test]
fn a_lap_with_no_movement_is_tried_once_a_second() {
    for xs in [&[1.0][..], &[1.0, 1.0, 1.2]] {
        let mut game = Game::plain();
        tour(&game, xs, false);
        game.play(10.0);
        assert!((9..=13).contains(&settled(&game).len()), "{:?}", settled(&game));
    }
}

#[test]
fn a_list_can_be_changed_or_taken_away_while_it_is_walked() {
    let mut game = Game::plain();
    let list = tour(&game, &[2.0, 4.0, 18.0], false);
    game.play_until(|game| game.body.position[0] > 8.0);
    game.graph.set_waypoints(list, &[at(6.0, 0.0), at(7.0, 0.0)]).unwrap();
    game.play(2.0);
    assert_eq!(extent(&mut game, 3.0), [6.0, 7.0]);
    game.graph.destroy_waypoints(list).unwrap();
    game.play(3.0);
    assert_eq!((game.count(|kind| kind == EventKind::NoWaypoints), game.status().is_moving), (1, false));
}

#[test]
fn a_patrol_takes_up_its_waypoint_again_after_another_mode() {
    let mut game = Game::plain();
    tour(&game, &[2.0, 10.0], false);
    game.play(2.0);
    game.graph.face(game.agent, at(0.0, 0.0)).unwrap();
    game.play(1.0);
    assert_eq!(
        (game.command.facing, game.command.velocity, game.command.gait),
        (at(-1.0, 0.0), at(0.0, 0.0), Gait::Alert)
    );
    game.play_with(1.0, |game| game.graph.set_mode(game.agent, Mode::Patrol).unwrap());
    assert_eq!(
        (game.status().waypoint, game.outcomes()),
        (Some(1), vec![Outcome::Arrived, Outcome::Cancelled])
    );
}

#[test]
fn a_pacer_turns_at_a_wall_a_ledge_and_a_crate() {
    let mut game = Game::new(level(&[floor(0.0, 9.0), [8.0, 0.0, 9.0, 3.0]]), &jumper(4.0), 2.0, 0.0);
    pace(&game);
    assert_eq!(extent(&mut game, 12.0), [0.4, 7.6]);
    game.play_until(|game| game.body.position[0] < 1.0);
    game.crates.push([4.0, 0.0, 5.0, 1.0]);
    assert_eq!(extent(&mut game, 30.0), [0.4, 3.6]);
    assert!(game.links().is_empty() && game.longest_push <= 0.7);
}

#[test]
fn a_pacer_turns_on_the_games_sensors_and_never_jitters() {
    let mut game = Game::new(level(&[floor(0.0, 20.0)]), &ProfileOptions::default(), 10.0, 0.0);
    pace(&game);
    game.play_with(10.0, |game| {
        let ahead = game.body.position[0] + game.command.facing[0];
        (game.body.wall_ahead, game.body.ledge_ahead) = (ahead > 13.0, ahead < 7.0);
        assert!((7.8..12.2).contains(&game.body.position[0]));
    });
    let before = turns(&game);
    assert!((4..=5).contains(&before));
    game.body.wall_ahead = true;
    game.play(10.0);
    assert!(turns(&game) - before <= 20);
}

#[test]
fn a_pacer_with_no_room_stands() {
    let mut game = Game::new(level(&[floor(0.0, 0.9)]), &ProfileOptions::default(), 0.45, 0.0);
    pace(&game);
    game.play(10.0);
    assert_eq!((turns(&game), game.outcomes().len()), (0, 0));
}

#[test]
fn a_wanderer_keeps_near_home_and_pauses() {
    let mut game = Game::new(level(&[floor(0.0, 40.0)]), &ProfileOptions::default(), 20.0, 0.0);
    patrol(&game, PatrolOptions { radius: 4.0, min_pause: 2.0, max_pause: 3.0, ..Default::default() });
    let [left, right] = extent(&mut game, 120.0);
    assert!((16.0..18.0).contains(&left) && (22.0..=24.0).contains(&right), "from {left} to {right}");
    assert!((20..60).contains(&game.outcomes().len()));
}

#[test]
fn a_random_move_starts_at_once_or_not_at_all() {
    let game = Game::plain();
    assert!(game.graph.request_random_move(game.agent).unwrap() && game.status().is_moving);
    let lost = Game::new(level(&[floor(0.0, 4.0)]), &ProfileOptions::default(), 50.0, 0.0);
    assert!(!lost.graph.request_random_move(lost.agent).unwrap() && !lost.status().is_moving);
}

#[test]
fn a_flyer_needs_no_surface_and_wanders_round_home() {
    let graph = Graph::new(&GraphOptions::default()).unwrap();
    let mut game = Game::new(graph, &ProfileOptions { flies: true, ..ProfileOptions::default() }, 0.0, 10.0);
    game.go(3.0, 14.0);
    game.assert_ends(Outcome::Arrived, 3.0, 14.0);
    assert!(game.time < 1.3);
    patrol(&game, PatrolOptions { radius: 6.0, ..Default::default() });
    game.play_with(40.0, |game| assert_near(game.body.position, 0.0, 10.0, 6.01));
    assert!(game.outcomes().len() > 5);
}

#[test]
fn a_flyers_watch_can_be_switched_off() {
    for (watches_progress, reason, by) in [(true, Reason::Blocked, 0.7), (false, Reason::NoProgress, 20.5)] {
        let graph = level(&[]);
        let profile =
            graph.create_profile(&ProfileOptions { flies: true, ..ProfileOptions::default() }).unwrap();
        let agent =
            graph.create_agent(profile, &AgentOptions { watches_progress, ..Default::default() }).unwrap();
        graph.request_move(agent, at(9.0, 0.0)).unwrap();
        (0..(by / DT) as u32).for_each(|_| _ = graph.tick(&Body { agent, ..Body::default() }, DT).unwrap());
        assert_eq!(graph.agent_status(agent).unwrap().last_outcome, Some(Outcome::Obstructed(reason)));
    }
}

#[test]
fn a_move_to_runs_goes_back_to_idle_and_keeps_the_flag() {
    let mut game = Game::plain();
    game.graph.set_gait_speeds(game.agent, 1.0, 6.0).unwrap();
    game.graph.move_to(game.agent, at(30.0, 0.0)).unwrap();
    game.step();
    assert_eq!((game.status().mode, game.command.velocity[0]), (Mode::Approach, 6.0));
    game.finish();
    game.play_with(1.0, |game| game.graph.move_to(game.agent, at(30.0, 0.0)).unwrap());
    assert_eq!(
        (game.status().mode, game.status().last_move_obstructed, game.outcomes().len()),
        (Mode::Idle, true, 1)
    );
}

#[test]
fn gait_and_motion_are_told_on_change_and_again_after_a_hold() {
    use EventKind::{GaitChanged, Landed, MotionChanged, TookOff};
    use Motion::{Falling, Moving, Rising, Standing};
    let mut game = Game::new(level(&[floor(0.0, 4.0), floor(6.0, 10.0)]), &jumper(2.5), 1.0, 0.0);
    game.graph.move_to(game.agent, at(9.0, 0.0)).unwrap();
    game.play(4.0);
    for held in [true, false] {
        game.body.held = held;
        game.play(0.2);
    }
    let told = game
        .told(|kind| matches!(kind, GaitChanged(_) | MotionChanged(_) | TookOff | Landed).then_some(kind));
    let run = [
        GaitChanged(Gait::Run),
        MotionChanged(Moving),
        TookOff,
        MotionChanged(Rising),
        MotionChanged(Falling),
        Landed,
    ];
    assert_eq!(told[..6], run);
    assert_eq!(told[told.len() - 4..], [GaitChanged(Gait::Idle), MotionChanged(Standing)].repeat(2));
}

#[test]
fn a_crawler_paces_round_a_block_and_back() {
    let mut game = Game::new(
        level(&[floor(0.0, 3.0)]),
        &ProfileOptions { width: 0.5, height: 0.5, crawls: true, ..ProfileOptions::default() },
        1.0,
        0.0,
    );
    pace(&game);
    game.play(30.0);
    assert!(game.outcomes().len() >= 6, "{:?}", game.outcomes());
}
