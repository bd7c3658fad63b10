//! Blocks as suspicions, and goals that keep changing.

use surefoot::*;

use crate::support::*;

fn long_floor(profile: &ProfileOptions) -> Game {
    Game::new(level(&[floor(0.0, 90.0)]), profile, 7.0, 0.0)
}

fn times_of(game: &Game, outcome: Outcome) -> Vec<f32> {
    let is_wanted = |kind| matches!(kind, EventKind::MoveEnded { outcome: ended, .. } if ended == outcome);
    game.events.iter().filter(|&&(_, kind)| is_wanted(kind)).map(|&(time, _)| time).collect()
}

#[test]
fn a_different_goal_tries_a_block_again_after_a_short_rest() {
    let mut game = long_floor(&jumper(0.0));
    game.crates.push([10.0, 0.0, 11.0, 2.0]);
    game.go(18.0, 0.0);
    game.assert_ends(BLOCKED, 9.6, 0.0);
    game.crates.clear();
    game.play_with(0.2, |game| _ = game.go(20.0, 0.0));
    assert_near(game.body.position, 9.6, 0.0, 0.1);
    game.play_with(0.4, |game| _ = game.go(20.0, 0.0));
    assert!(game.body.position[0] > 10.5, "{:?}", game.body.position);
}

#[test]
fn each_failure_at_a_real_wall_doubles_the_rest_up_to_five_seconds() {
    let mut game = long_floor(&jumper(0.0));
    game.crates.push([10.0, 0.0, 11.0, 9.0]);
    let target = game.graph.create_target(at(20.0, 0.0), 0).unwrap();
    game.graph.approach(game.agent, target).unwrap();
    game.play_with(27.0, |game| game.graph.move_target(target, at(20.0 + 2.5 * game.time, 0.0)).unwrap());
    let times = times_of(&game, BLOCKED);
    assert_eq!(times.len(), 8, "{times:?}");
    for (pair, rest) in times.windows(2).zip([0.25, 0.5, 1.0, 2.0, 4.0, 5.0, 5.0]) {
        // Each try is half a second of pushing.
        assert!((pair[1] - pair[0] - 0.5 - rest).abs() < 0.15, "{times:?}");
    }
}

#[test]
fn a_block_beside_the_goal_is_forgotten_when_the_goal_leaves() {
    let mut game = long_floor(&jumper(0.0));
    game.crates.push([9.6, 0.0, 10.4, 1.6]);
    game.go(10.0, 0.0);
    game.finish();
    game.crates.clear();
    game.go(30.0, 0.0);
    game.assert_ends(Outcome::Arrived, 30.0, 0.0);
    assert_eq!(game.outcomes(), [BLOCKED, Outcome::Arrived]);
}

#[test]
fn a_way_round_a_block_is_kept_to_while_the_goal_moves() {
    let graph = level_with(&[floor(0.0, 60.0), [4.0, 3.5, 40.0, 4.0]], |graph| {
        graph.add_ladder(None, at(3.5, 0.0), at(3.5, 4.0)).unwrap();
    });
    let mut game = Game::new(graph, &ProfileOptions { climbs: true, ..jumper(0.0) }, 18.0, 0.0);
    game.crates.push([20.0, 0.0, 21.0, 3.5]);
    game.play_with(20.0, |game| _ = game.go(50.0 + 2.0 * game.time.sin(), 0.0));
    assert!(game.body.position[0] > 47.0, "{:?} after {:?}", game.body.position, game.links());
    assert_eq!(game.links(), [LinkKind::Climb, LinkKind::Fall]);
}

#[test]
fn a_jumping_player_is_followed_by_requests_in_one_move_and_with_no_jump() {
    let graph = level_with(&[floor(0.0, 90.0)], |graph| {
        graph.add_segment(None, at(0.0, 3.4), at(90.0, 3.4), SegmentKind::OneWay).unwrap();
    });
    for use_move_to in [false, true] {
        let graph = Graph::load(&graph.save().unwrap(), 1).unwrap();
        let mut game = Game::new(graph, &jumper(3.8), 1.0, 0.0);
        game.play_with(12.0, |game| {
            let player = at(6.0 + 5.0 * game.time, 3.2 * (3.0 * game.time).sin().abs());
            match use_move_to {
                true => game.graph.move_to(game.agent, player).unwrap(),
                false => _ = game.graph.request_move(game.agent, player).unwrap(),
            }
        });
        assert_eq!((game.outcomes(), game.links()), (vec![], vec![]));
        assert_near(game.body.position, 49.0, 0.0, 0.2);
    }
}

#[test]
fn a_solid_player_who_stops_and_is_touched_has_been_caught() {
    let mut game = long_floor(&jumper(0.0));
    game.play_with(6.0, |game| {
        let player = 8.0 + game.time.min(1.0);
        game.crates = vec![[player - 0.4, 0.0, player + 0.4, 1.6]];
        game.go(player, 0.0);
    });
    assert_eq!(game.outcomes(), [Outcome::Arrived]);
}

#[test]
fn one_change_of_goal_is_a_new_move_however_soon_it_comes() {
    let mut game = long_floor(&jumper(0.0));
    game.go(20.0, 0.0);
    game.play(0.2);
    game.go(21.0, 0.0);
    game.finish();
    assert_eq!(game.outcomes(), [Outcome::Cancelled, Outcome::Arrived]);
}

#[test]
fn a_knock_that_makes_the_way_longer_restarts_the_backstop() {
    let mut game = Game::new(level(&[floor(0.0, 200.0)]), &jumper(0.0), 180.0, 0.0);
    game.go(190.0, 0.0);
    game.play(1.0);
    game.body.position = at(20.0, 1.0);
    game.assert_ends(Outcome::Arrived, 190.0, 0.0);
}
