//! A brain on a real agent. Its own decisions are tested beside it, against a stand-in.

use surefoot::*;

use crate::support::*;

fn guard(graph: Graph, options: BrainOptions, target_x: f32) -> (Game, TargetId) {
    let game = Game::new(graph, &ProfileOptions::default(), 1.0, 0.0);
    let target = game.graph.create_target(at(target_x, 0.0), 0).unwrap();
    game.graph.set_brain(game.agent, Some(&options)).unwrap();
    game.graph.set_brain_targets(game.agent, &[target]).unwrap();
    (game, target)
}

#[test]
fn a_game_can_set_the_state_and_read_back_a_goal_and_a_velocity() {
    let (mut game, _) =
        guard(level(&[floor(0.0, 40.0)]), BrainOptions { senses: Senses::None, ..Default::default() }, 30.0);
    game.graph.set_brain_state(game.agent, BrainState::Chase).unwrap();
    game.play(1.0);
    assert_eq!(
        (game.status().goal, game.status().velocity, game.status().engaged),
        (Some(at(30.0, 0.0)), at(4.0, 0.0), true)
    );
    game.graph.set_brain_state(game.agent, BrainState::Idle).unwrap();
    game.step();
    assert_eq!(
        (game.status().goal, game.status().velocity, game.status().engaged),
        (None, at(0.0, 0.0), false)
    );
}

#[test]
fn a_wall_hides_a_target_from_a_brain_that_needs_sight() {
    for (senses, state) in [(Senses::Ranges, BrainState::Alert), (Senses::Sight, BrainState::Idle)] {
        let (mut game, _) = guard(
            level(&[floor(0.0, 20.0), [4.0, 0.0, 5.0, 3.0]]),
            BrainOptions { senses, ..Default::default() },
            7.0,
        );
        game.play(1.0);
        assert_eq!(game.status().brain_state, Some(state));
    }
}

#[test]
fn while_the_body_is_held_the_brain_and_its_timers_wait() {
    let (mut game, _) = guard(level(&[floor(0.0, 40.0)]), BrainOptions::default(), 30.0);
    game.graph.alert(game.agent, at(0.0, 0.0)).unwrap();
    game.play(1.0);
    game.body.held = true;
    game.play(10.0);
    game.body.held = false;
    game.play(1.9);
    assert_eq!((game.status().brain_state, game.command.facing), (Some(BrainState::Alert), at(-1.0, 0.0)));
    game.play(0.2);
    assert_eq!(game.status().brain_state, Some(BrainState::Patrol));
}

#[test]
fn death_ends_a_chase_and_is_final() {
    let (mut game, target) = guard(level(&[floor(0.0, 20.0)]), BrainOptions::default(), 4.5);
    game.play(0.3);
    game.graph.kill(game.agent).unwrap();
    game.graph.approach(game.agent, target).unwrap();
    game.graph.set_brain_state(game.agent, BrainState::Chase).unwrap();
    game.go(9.0, 0.0);
    game.play(1.0);
    assert_eq!(
        (game.status().brain_state, game.status().mode, game.status().is_moving),
        (Some(BrainState::Dead), Mode::Idle, false)
    );
    assert_eq!(game.count(|kind| kind == EventKind::ChaseEnded), 1);
}

#[test]
fn an_order_given_before_the_brains_first_step_stands() {
    let (mut game, _) = guard(level(&[floor(0.0, 40.0)]), BrainOptions::default(), 30.0);
    game.graph.move_to(game.agent, at(6.0, 0.0)).unwrap();
    game.assert_ends(Outcome::Arrived, 6.0, 0.0);
}
