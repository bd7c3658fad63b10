//! The rules of a move.

use surefoot::*;

use crate::support::*;

const CRATE: Rect = [10.0, 0.0, 11.0, 2.0];

fn gap() -> Game {
    Game::new(level(&[floor(0.0, 4.0), floor(6.0, 10.0)]), &jumper(2.5), 1.0, 0.0)
}

fn island() -> Game {
    Game::new(level(&[floor(0.0, 4.0), floor(10.0, 14.0)]), &jumper(2.0), 1.0, 0.0)
}

/// A floor with an upper road over x = 4 to 56, and a ladder at each end of that.
fn two_roads() -> Game {
    let graph = level_with(&[floor(0.0, 60.0), [4.0, 3.5, 56.0, 4.0]], |graph| {
        [3.5, 56.5].into_iter().for_each(|x| graph.add_ladder(None, at(x, 0.0), at(x, 4.0)).unwrap());
    });
    Game::new(graph, &ProfileOptions { climbs: true, ..ProfileOptions::default() }, 6.0, 0.0)
}

#[test]
fn a_move_is_under_way_as_soon_as_it_is_asked_for_and_ends_once() {
    let mut game = Game::plain();
    let id = game.go(18.0, 0.0);
    assert!(game.status().is_moving);
    game.assert_ends(Outcome::Arrived, 18.0, 0.0);
    game.play(2.0);
    let ends = game.told(|kind| if let EventKind::MoveEnded { id, .. } = kind { Some(id) } else { None });
    assert_eq!((ends, game.status().searches), (vec![id], 1));
}

#[test]
fn a_move_elsewhere_or_a_stop_cancels() {
    let mut game = Game::plain();
    let first = game.go(18.0, 0.0);
    game.play(1.0);
    assert_ne!(game.go(2.0, 0.0), first);
    game.graph.stop(game.agent, StopKind::Safe).unwrap();
    assert!(!game.status().is_moving);
    game.play(1.0);
    assert_eq!(game.outcomes(), [Outcome::Cancelled; 2]);
}

#[test]
fn the_stop_signal_lasts_one_step_and_then_the_body_is_left_alone() {
    let mut game = Game::plain();
    game.go(2.0, 0.0);
    game.finish();
    assert!(game.command.stop && !game.command.driving);
    game.step();
    assert!(!game.command.stop && !game.command.driving);
}

#[test]
fn a_fast_body_shortens_its_last_step() {
    let mut game = Game::new(
        level(&[floor(0.0, 20.0)]),
        &ProfileOptions { run_speed: 90.0, ..ProfileOptions::default() },
        1.0,
        0.0,
    );
    game.go(10.0, 0.0);
    game.play_with(1.0, |game| assert!(game.body.position[0] <= 10.001));
    game.assert_ends(Outcome::Arrived, 10.0, 0.0);
}

#[test]
fn a_body_that_is_slow_to_brake_does_not_overshoot_and_is_not_taken_for_blocked() {
    let profile = ProfileOptions { acceleration: 0.3, ..ProfileOptions::default() };
    let mut game = Game::new(level(&[floor(0.0, 40.0)]), &profile, 10.0, 0.0);
    game.go(30.0, 0.0);
    game.play(5.0);
    game.go(5.0, 0.0);
    game.assert_ends(Outcome::Arrived, 5.0, 0.0);
    game.play_with(5.0, |game| assert!(game.body.position[0] > 4.9));
}

#[test]
fn a_body_stopped_just_short_of_its_goal_has_arrived() {
    let mut game = Game::plain();
    game.crates.push(CRATE);
    game.go(9.75, 0.0);
    game.assert_ends(Outcome::Arrived, 9.6, 0.0);
}

#[test]
fn an_unreachable_goal_raises_the_flag_at_once_and_leaves_it_readable() {
    let mut game = island();
    game.go(12.0, 0.0);
    game.step();
    assert!(game.status().is_moving && game.status().last_move_obstructed);
    game.assert_ends(UNREACHABLE, 4.0, 0.0);
    assert_eq!(game.status().closest_reachable, Some(at(4.0, 0.0)));
    assert_eq!(game.count(|kind| matches!(kind, EventKind::GoalOutOfReach { .. })), 1);

    game.graph.forget_blocks(game.agent).unwrap();
    assert!(game.status().last_move_obstructed);
    game.go(1.0, 0.0);
    assert_eq!((game.status().last_move_obstructed, game.status().closest_reachable), (false, None));
}

#[test]
fn a_stop_clears_the_flag_and_lets_the_same_goal_be_tried_again() {
    let mut game = island();
    let id = game.go(12.0, 0.0);
    game.finish();
    assert_eq!(game.go(12.2, 0.0), id);
    assert!(game.status().last_move_obstructed && !game.status().is_moving);
    game.graph.stop(game.agent, StopKind::Safe).unwrap();
    assert!(!game.status().last_move_obstructed);
    assert_ne!(game.go(12.0, 0.0), id);
}

#[test]
fn a_goal_far_from_any_floor_is_unreachable() {
    let mut game = Game::plain();
    game.go(7.0, 5.0);
    game.assert_ends(UNREACHABLE, 7.0, 0.0);
}

#[test]
fn an_unseen_crate_ends_the_move_in_half_a_second() {
    let mut game = Game::plain();
    game.crates.push(CRATE);
    game.go(18.0, 0.0);
    game.assert_ends(BLOCKED, 9.6, 0.0);
    assert!((0.45..=0.62).contains(&game.longest_push), "it pushed for {}", game.longest_push);
    assert_eq!(game.status().closest_reachable, Some(game.body.position));
}

#[test]
fn new_requests_do_not_reset_the_watch() {
    let mut game = Game::plain();
    game.crates.push(CRATE);
    let mut goals = [14.0, 15.0].into_iter().cycle();
    game.play_with(6.0, |game| _ = game.go(goals.next().unwrap(), 0.0));
    assert!(
        game.outcomes().contains(&BLOCKED) && game.longest_push <= 0.7,
        "it pushed for {}",
        game.longest_push
    );
}

#[test]
fn a_block_is_remembered_for_five_seconds_after_its_move() {
    let mut game = Game::plain();
    game.crates.push(CRATE);
    let id = game.go(18.0, 0.0);
    game.finish();
    game.crates.clear();
    game.play_with(4.9, |game| assert_eq!(game.go(18.0, 0.0), id));
    assert_eq!(game.graph.agent_blocks(game.agent).unwrap().len(), 1);
    game.play(0.2);
    game.go(18.0, 0.0);
    game.assert_ends(Outcome::Arrived, 18.0, 0.0);
}

#[test]
fn a_forgotten_block_is_tried_again_at_once() {
    let mut game = Game::plain();
    game.crates.push(CRATE);
    game.go(18.0, 0.0);
    game.finish();
    game.crates.clear();
    game.graph.forget_blocks(game.agent).unwrap();
    game.go(18.0, 0.0);
    game.assert_ends(Outcome::Arrived, 18.0, 0.0);
}

#[test]
fn a_blocked_agent_takes_another_way() {
    let mut game = two_roads();
    game.crates.push(CRATE);
    game.go(14.0, 0.0);
    game.assert_ends(Outcome::Arrived, 14.0, 0.0);
    assert_eq!(game.links(), [LinkKind::Climb, LinkKind::Fall]);
}

#[test]
fn two_crates_on_routes_far_apart_end_the_move() {
    let mut game = two_roads();
    game.crates.extend([CRATE, [50.0, 4.0, 51.0, 6.0]]);
    game.go(14.0, 0.0);
    game.assert_ends(BLOCKED, 49.6, 4.0);
}

#[test]
fn a_move_with_more_blocks_than_it_can_remember_ends() {
    let storeys = (0..12).map(|storey| storey as f32 * 3.0);
    let graph = level_with(&storeys.clone().map(|y| [1.0, y - 0.5, 9.0, y]).collect::<Vec<_>>(), |graph| {
        [0.5, 9.5].into_iter().for_each(|x| graph.add_ladder(None, at(x, 0.0), at(x, 33.0)).unwrap());
    });
    let mut game = Game::new(graph, &ProfileOptions { climbs: true, ..ProfileOptions::default() }, 2.0, 0.0);
    game.crates.extend(storeys.map(|y| [4.5, y, 5.5, y + 2.0]));
    game.go(8.0, 0.0);
    assert_eq!(game.finish(), BLOCKED);
    assert_eq!(game.graph.agent_blocks(game.agent).unwrap().len(), 8);
}

#[test]
fn a_door_that_keeps_sending_it_back_cannot_keep_a_move_going() {
    let mut game = two_roads();
    game.graph.warp(game.agent, at(30.0, 0.0)).unwrap();
    game.body.position = at(30.0, 0.0);
    let door = obstacle(&game.graph, [8.0, 0.0, 9.0, 3.0]);
    game.go(30.0, 4.0);
    game.play_until(|game| {
        let x = if game.time % 4.0 < 2.0 { 8.0 } else { 51.0 };
        game.graph.move_obstacle(door, at(x, 0.0), at(x + 1.0, 3.0), 0.0).unwrap();
        !game.status().is_moving
    });
    assert_eq!(game.outcomes(), [Outcome::Obstructed(Reason::NoProgress)]);
    assert!(game.time < 45.0, "it took {} s", game.time);
}

#[test]
fn endless_knock_backs_end_the_move() {
    for held in [false, true] {
        let mut game = Game::plain();
        game.go(18.0, 0.0);
        game.play_until(|game| {
            game.body.held = held && game.body.position[0] > 6.0;
            if game.body.position[0] > 6.0 {
                game.body.position = at(2.0, 1.0);
            }
            !game.status().is_moving
        });
        assert_eq!(game.outcomes(), [Outcome::Obstructed(Reason::NoProgress)]);
        assert!((20.0..25.0).contains(&game.time), "it took {} s", game.time);
    }
}

#[test]
fn one_shove_along_the_floor_is_not_a_block() {
    let mut game = Game::plain();
    game.go(18.0, 0.0);
    game.play(2.0);
    game.play_with(0.6, |game| game.body.position[0] -= 0.25);
    game.assert_ends(Outcome::Arrived, 18.0, 0.0);
}

#[test]
fn a_skid_against_the_command_is_not_a_block() {
    let graph = level(&[floor(0.0, 20.0)]);
    let profile = graph.create_profile(&ProfileOptions::default()).unwrap();
    let agent = graph.create_agent(profile, &AgentOptions::default()).unwrap();
    graph.request_move(agent, at(18.0, 0.0)).unwrap();
    // The floor is icier than the profile says.
    let mut body =
        Body { agent, position: at(10.0, 0.0), velocity: at(-1.5, 0.0), grounded: true, ..Body::default() };
    for _ in 0..150 {
        body.velocity[0] += (graph.tick(&body, DT).unwrap().velocity[0] - body.velocity[0]).min(2.0 * DT);
        body.position[0] += body.velocity[0] * DT;
    }
    assert!(graph.agent_status(agent).unwrap().is_moving);
}

#[test]
fn held_time_counts_for_nothing_and_a_held_body_is_not_driven() {
    let mut game = Game::plain();
    game.go(18.0, 0.0);
    game.play(1.0);
    game.body.held = true;
    game.step();
    game.play_with(30.0, |game| assert!(!game.command.driving && !game.command.stop));
    game.body.held = false;
    game.graph.set_speed(game.agent, 0.0).unwrap();
    game.play(30.0);
    assert_eq!(game.status().activity, Activity::Held);
    game.graph.set_speed(game.agent, 1.0).unwrap();
    game.step();
    assert_eq!(game.command.velocity, at(1.0, 0.0));
    game.assert_ends(Outcome::Arrived, 18.0, 0.0);
}

#[test]
fn a_goal_that_drifts_is_one_move_and_is_never_dropped() {
    let mut game = gap();
    let id = game.go(7.0, 0.0);
    game.play_with(1.0, |game| assert_eq!(game.go(7.0 + game.time, 0.0), id));
    game.assert_ends(Outcome::Arrived, 8.0, 0.0);
    assert!(game.status().searches <= 5);
}

#[test]
fn a_near_goal_on_another_floor_is_another_move() {
    let graph = level(&[floor(0.0, 10.0), [5.0, 0.0, 5.02, 3.0]]);
    let game = Game::new(graph, &ProfileOptions { width: 0.2, ..ProfileOptions::default() }, 1.0, 0.0);
    assert_ne!(game.go(4.85, 0.0), game.go(5.15, 0.0));
}

#[test]
fn goals_that_leap_about_are_planned_four_times_a_second() {
    let mut game = island();
    let mut goals = [11.0, -8.0].into_iter().cycle();
    game.play_with(10.0, |game| _ = game.go(goals.next().unwrap(), 0.0));
    assert!((35..=41).contains(&game.status().searches), "{} searches", game.status().searches);
}

#[test]
fn a_goal_just_reached_starts_no_move_until_the_body_has_left() {
    let mut game = Game::plain();
    let id = game.go(3.0, 0.0);
    game.play_with(3.0, |game| assert_eq!(game.go(3.0, 0.0), id));
    assert_eq!(game.outcomes(), [Outcome::Arrived]);
    game.body.position = at(6.0, 0.0);
    game.step();
    assert_ne!(game.go(3.0, 0.0), id);
}

#[test]
fn a_stop_in_the_air_still_lands_safely_and_a_forced_one_lets_go() {
    for (how, is_driving) in [(StopKind::Safe, true), (StopKind::Forced, false)] {
        let mut game = gap();
        game.go(9.0, 0.0);
        game.play_until(|game| game.body.position[1] > 0.3);
        game.graph.stop(game.agent, how).unwrap();
        game.step();
        assert_eq!((game.status().is_moving, game.command.driving), (false, is_driving));
        game.play(2.0);
        assert_eq!(game.body.position[0] >= 6.0 && game.body.position[1] == 0.0, is_driving);
    }
}

#[test]
fn an_order_in_the_air_waits_for_the_landing() {
    let mut game = gap();
    game.go(9.0, 0.0);
    game.play_until(|game| game.body.position[1] > 0.3);
    game.go(1.0, 0.0);
    game.assert_ends(Outcome::Arrived, 1.0, 0.0);
    assert_eq!(game.links(), [LinkKind::Jump; 2]);
}

#[test]
fn an_order_before_the_first_commit_is_kept_but_not_for_ever() {
    for (wait, outcome) in [(5.0, Outcome::Arrived), (31.0, Outcome::Obstructed(Reason::OffGraph))] {
        let mut game =
            Game::new(Graph::new(&GraphOptions::default()).unwrap(), &ProfileOptions::default(), 1.0, 0.0);
        game.go(5.0, 0.0);
        game.play(wait);
        add_boxes(&game.graph, None, &[floor(0.0, 10.0)]);
        game.graph.commit().unwrap();
        assert_eq!(game.finish(), outcome);
    }
}

#[test]
fn a_body_that_never_lands_is_off_the_graph() {
    let mut game = Game::new(level(&[floor(0.0, 4.0)]), &ProfileOptions::default(), 9.0, 0.0);
    game.go(2.0, 0.0);
    assert_eq!(game.finish(), Outcome::Obstructed(Reason::OffGraph));
    assert!(game.status().last_move_obstructed && game.time < 10.5);
}

#[test]
fn a_body_knocked_onto_another_floor_plans_from_there() {
    let mut game = two_roads();
    game.go(20.0, 0.0);
    game.play(1.0);
    game.body.position = at(10.0, 5.0);
    game.assert_ends(Outcome::Arrived, 20.0, 0.0);
    assert_eq!(game.status().searches, 2);
}

#[test]
fn a_warp_clears_the_blocks_and_the_move_goes_on() {
    let mut game = two_roads();
    game.crates.push(CRATE);
    game.go(14.0, 0.0);
    game.play_until(|game| game.status().link.is_some());
    game.body.position = at(20.0, 0.0);
    game.graph.warp(game.agent, game.body.position).unwrap();
    assert!(game.graph.agent_blocks(game.agent).unwrap().is_empty() && game.status().link.is_none());
    game.assert_ends(Outcome::Arrived, 14.0, 0.0);
}

#[test]
fn the_numbers_in_the_rules_can_be_set() {
    let rules = Rules { progress_time: 2.0, ..Rules::default() };
    let graph = Graph::new(&GraphOptions { rules, ..Default::default() }).unwrap();
    add_boxes(&graph, None, &[floor(0.0, 20.0)]);
    graph.commit().unwrap();
    let mut game = Game::new(graph, &ProfileOptions::default(), 9.0, 0.0);
    game.crates.push(CRATE);
    game.go(18.0, 0.0);
    game.finish();
    assert!((1.9..2.3).contains(&game.longest_push), "it pushed for {}", game.longest_push);
}

#[test]
fn hopping_against_a_crate_on_a_slope_is_no_progress() {
    let graph = level_with(&[], |graph| {
        graph.add_segment(None, at(0.0, 0.0), at(20.0, 10.0), SegmentKind::Solid).unwrap()
    });
    let profile = graph.create_profile(&ProfileOptions::default()).unwrap();
    let agent = graph.create_agent(profile, &AgentOptions::default()).unwrap();
    graph.request_move(agent, at(18.0, 9.0)).unwrap();
    for grounded in [true, false].repeat(16) {
        let position = at(4.0, if grounded { 2.2 } else { 2.23 });
        graph.tick(&Body { agent, position, grounded, ..Body::default() }, DT).unwrap();
    }
    assert_eq!(graph.agent_status(agent).unwrap().last_outcome, Some(BLOCKED));
}

#[test]
fn a_body_that_skids_through_its_goal_comes_back_to_it() {
    let mut game = Game::new(
        level(&[floor(0.0, 40.0)]),
        &ProfileOptions { acceleration: 4.0, ..ProfileOptions::default() },
        1.0,
        0.0,
    );
    game.go(30.0, 0.0);
    game.play(3.0);
    let x = game.body.position[0] + 0.5;
    game.go(x, 0.0);
    game.finish();
    game.play(2.0);
    assert_near(game.body.position, x, 0.0, 0.25);
}
