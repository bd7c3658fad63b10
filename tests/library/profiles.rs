//! An agent that takes another profile.

use surefoot::*;

use crate::support::*;

fn change(game: &mut Game, options: &ProfileOptions) -> ProfileId {
    let profile = game.graph.create_profile(options).unwrap();
    game.graph.set_profile(game.agent, profile).unwrap();
    game.poll();
    profile
}

fn fits(game: &Game) -> Vec<bool> {
    game.told(|kind| if let EventKind::ProfileChanged { fits, .. } = kind { Some(fits) } else { None })
}

#[test]
fn a_move_goes_on_with_what_the_new_body_can_do() {
    let mut game = Game::new(level(&[floor(0.0, 30.0), [20.0, 0.0, 30.0, 3.0]]), &jumper(1.0), 1.0, 0.0);
    let id = game.go(26.0, 3.0);
    game.play(1.0);
    assert!(game.status().last_move_obstructed);
    change(&mut game, &ProfileOptions { run_speed: 8.0, ..jumper(4.0) });
    game.play(0.2);
    assert_eq!(game.command.velocity[0], 8.0);
    game.assert_ends(Outcome::Arrived, 26.0, 3.0);
    assert_eq!((game.status().move_id, game.outcomes().len(), fits(&game)), (id, 1, vec![true]));
    game.graph.destroy_profile(game.profile).unwrap();
}

#[test]
fn a_jump_is_finished_with_the_old_profile_and_no_other_is_begun() {
    let solids = [floor(0.0, 6.0), floor(8.5, 9.0), floor(11.5, 20.0)];
    let mut game = Game::new(level(&solids), &jumper(2.0), 1.0, 0.0);
    game.go(15.0, 0.0);
    game.play_until(|game| game.command.motion == Motion::Rising);
    let walker = change(&mut game, &jumper(0.0));
    assert_eq!((game.status().profile, fits(&game)), (game.profile, vec![]));
    assert!(game.graph.destroy_profile(walker).is_err());
    game.assert_ends(UNREACHABLE, 9.0, 0.0);
    assert_eq!((game.status().profile, game.links().len()), (walker, 1));
}

#[test]
fn a_change_that_waits_can_be_taken_back_or_die_with_its_agent() {
    let mut game = Game::new(level(&[floor(0.0, 6.0), floor(8.5, 20.0)]), &jumper(2.0), 1.0, 0.0);
    game.go(15.0, 0.0);
    game.play_until(|game| game.command.motion == Motion::Rising);
    let walker = change(&mut game, &jumper(0.0));
    game.graph.set_profile(game.agent, game.profile).unwrap();
    game.assert_ends(Outcome::Arrived, 15.0, 0.0);
    game.go(1.0, 0.0);
    game.play_until(|game| game.command.motion == Motion::Rising);
    game.graph.set_profile(game.agent, walker).unwrap();
    game.graph.destroy_agent(game.agent).unwrap();
    game.graph.step(&[], DT, &mut []).unwrap();
    game.graph.destroy_profile(walker).and(game.graph.destroy_profile(game.profile)).unwrap();
}

#[test]
fn a_body_that_stands_up_in_a_crawlway_is_told_and_can_crouch_again() {
    let crouched = ProfileOptions { height: 0.7, ..Default::default() };
    let mut game = Game::new(level(&[floor(0.0, 30.0), [5.0, 0.9, 20.0, 4.0]]), &crouched, 1.0, 0.0);
    game.go(25.0, 0.0);
    game.play(2.5);
    change(&mut game, &ProfileOptions::default());
    assert_eq!(fits(&game), [false]);
    game.graph.set_profile(game.agent, game.profile).unwrap();
    game.assert_ends(Outcome::Arrived, 25.0, 0.0);
}

#[test]
fn a_walker_takes_wing_in_mid_jump_and_lands_as_a_walker_again() {
    let mut game =
        Game::new(level(&[floor(0.0, 6.0), floor(8.5, 12.0), floor(22.0, 40.0)]), &jumper(2.0), 1.0, 0.0);
    game.go(38.0, 0.0);
    game.play_until(|game| game.command.motion == Motion::Falling);
    let flyer = change(&mut game, &ProfileOptions { flies: true, ..Default::default() });
    assert_eq!(game.status().profile, flyer);
    game.play_until(|game| game.body.position[0] > 25.0);
    game.graph.set_profile(game.agent, game.profile).unwrap();
    game.assert_ends(Outcome::Arrived, 38.0, 0.0);
}

#[test]
fn a_patrol_and_the_speeds_that_the_game_set_are_kept() {
    let mut game = Game::plain();
    game.graph
        .set_patrol(game.agent, &PatrolOptions { strategy: PatrolStrategy::Pace, ..Default::default() })
        .unwrap();
    game.graph.set_gait_speeds(game.agent, 1.5, 4.0).unwrap();
    game.graph.set_mode(game.agent, Mode::Patrol).unwrap();
    game.play(1.0);
    change(&mut game, &ProfileOptions { walk_speed: 3.0, width: 1.2, ..Default::default() });
    game.play(1.0);
    assert_eq!((game.status().mode, game.command.velocity[0]), (Mode::Patrol, 1.5));
}
