//! Keeping a distance and fleeing, in side view.

use surefoot::*;

use crate::support::*;

fn target(game: &Game, x: f32, y: f32) -> TargetId {
    game.graph.create_target(at(x, y), 0).unwrap()
}

#[test]
fn an_archer_rests_while_its_target_sways_at_the_edge_of_its_range() {
    let mut game = Game::new(level(&[floor(0.0, 60.0)]), &jumper(0.0), 50.0, 0.0);
    let player = target(&game, 20.0, 0.0);
    game.graph.keep_distance(game.agent, player).unwrap();
    game.play(8.0);
    let (place, moves) = (game.body.position, game.status().move_id);
    game.play_with(10.0, |game| game.graph.move_target(player, at(20.0 + game.time.sin(), 0.0)).unwrap());
    assert!((25.0..=28.0).contains(&place[0]), "{place:?}");
    assert_eq!((game.body.position, game.status().move_id, game.command.gait), (place, moves, Gait::Alert));
    assert_eq!(game.command.facing, at(-1.0, 0.0));
}

#[test]
fn an_archer_goes_a_long_way_round_for_a_view() {
    let solids = [floor(0.0, 90.0), [0.0, 3.0, 80.0, 4.0], [83.0, 0.0, 90.0, 2.0]];
    let mut game = Game::new(level(&solids), &jumper(2.6), 10.0, 0.0);
    game.graph.set_tactics(game.agent, &TacticsOptions { needs_sight: true, ..Default::default() }).unwrap();
    game.graph.keep_distance(game.agent, target(&game, 5.0, 4.0)).unwrap();
    game.play(50.0);
    assert!(!game.status().is_moving);
    assert_near(game.body.position, 11.5, 4.0, 1.5);
}

#[test]
fn an_archer_with_no_view_anywhere_comes_to_rest() {
    let cell = [floor(0.0, 40.0), [18.0, 0.0, 19.0, 9.0], [21.0, 0.0, 22.0, 9.0]];
    let mut game = Game::new(level(&cell), &jumper(2.0), 1.0, 0.0);
    game.graph.set_tactics(game.agent, &TacticsOptions { needs_sight: true, ..Default::default() }).unwrap();
    game.graph.keep_distance(game.agent, target(&game, 20.0, 0.0)).unwrap();
    game.play(10.0);
    let moves = game.status().move_id;
    game.play(10.0);
    assert_eq!((game.status().is_moving, game.status().move_id), (false, moves));
    assert_near(game.body.position, 13.5, 0.0, 1.5);
}

#[test]
fn a_coward_is_cornered_once_and_runs_on_when_the_way_opens() {
    let mut game = Game::new(level(&[floor(0.0, 60.0)]), &jumper(2.0), 30.0, 0.0);
    let door = obstacle(&game.graph, [34.0, 0.0, 35.0, 9.0]);
    game.graph.flee(game.agent, target(&game, 27.0, 0.0)).unwrap();
    game.play_with(8.0, |game| assert!(game.body.position[0] >= 30.0));
    assert_near(game.body.position, 33.5, 0.0, 0.2);
    assert_eq!(
        (game.count(|it| it == EventKind::Cornered), game.status().is_cornered, game.status().move_id),
        (1, true, 1)
    );
    game.graph.destroy_obstacle(door).unwrap();
    game.play(4.0);
    assert!(game.body.position[0] >= 39.0 && !game.status().is_cornered && !game.status().is_moving);
}

#[test]
fn a_coward_turns_round_when_the_threat_gets_ahead_of_it() {
    let mut game = Game::new(level(&[floor(0.0, 60.0)]), &jumper(0.0), 30.0, 0.0);
    let threat = target(&game, 28.0, 0.0);
    game.graph.flee(game.agent, threat).unwrap();
    game.play(0.5);
    game.graph.move_target(threat, at(37.0, 0.0)).unwrap();
    game.play_with(6.0, |game| assert!(game.body.position[0] < 33.5));
    assert!(game.body.position[0] <= 25.0);
    game.graph.destroy_target(threat).unwrap();
    game.step();
    assert_eq!((game.status().mode, game.count(|it| it == EventKind::TargetLost(threat))), (Mode::Idle, 1));
}

#[test]
fn a_tactic_keeps_to_its_box() {
    let mut game = Game::new(level(&[floor(0.0, 60.0)]), &jumper(0.0), 30.0, 0.0);
    game.graph.confine(game.agent, Some((at(25.0, -1.0), at(34.0, 3.0)))).unwrap();
    game.graph.flee(game.agent, target(&game, 28.0, 0.0)).unwrap();
    game.play(5.0);
    assert_near(game.body.position, 34.0, 0.0, 0.2);
    assert!(game.status().is_cornered);
}

#[test]
fn flyers_keep_their_distance_too() {
    for avoids_solids in [false, true] {
        let profile = ProfileOptions { flies: true, avoids_solids, height: 0.6, ..Default::default() };
        let mut game = Game::new(level(&[floor(0.0, 40.0), [22.5, 0.0, 24.0, 9.0]]), &profile, 21.0, 0.5);
        game.graph
            .set_tactics(game.agent, &TacticsOptions { needs_sight: true, ..Default::default() })
            .unwrap();
        game.graph.keep_distance(game.agent, target(&game, 20.0, 0.0)).unwrap();
        game.play(6.0);
        let position = game.body.position;
        assert!(
            (5.0..=8.0).contains(&distance(position, at(20.0, 0.0))) && !game.status().is_moving,
            "{position:?}"
        );
        assert!(game.graph.line_of_sight(position, at(20.0, 1.0)).unwrap());
    }
}

#[test]
fn a_brain_uses_a_tactic_for_a_state() {
    let mut game = Game::new(level(&[floor(0.0, 60.0)]), &jumper(0.0), 30.0, 0.0);
    let brain = BrainOptions { chase_mode: Mode::Flee, rest_state: BrainState::Idle, ..Default::default() };
    game.graph.set_brain(game.agent, Some(&brain)).unwrap();
    game.graph.set_brain_targets(game.agent, &[target(&game, 28.0, 0.0)]).unwrap();
    game.play(0.5);
    assert_eq!(game.status().mode, Mode::Flee);
    game.play(4.0);
    assert!(game.body.position[0] > 36.0 && game.status().brain_state == Some(BrainState::Idle));
}

#[test]
fn the_best_place_is_as_cheap_as_any_that_a_search_of_all_points_finds() {
    let mut compared = 0;
    for seed in 0..30 {
        let (mut random, graph) = (Random(seed), level(&[floor(-40.0, 40.0)]));
        random.fill(&graph, None, 25, true);
        graph.commit().unwrap();
        let profile = graph.create_profile(&jumper(3.0)).unwrap();
        let (from, point) = (at(random.between(-20.0, 20.0), 0.0), random.point());
        let options = PlaceOptions { point, max_distance: 6.0, ..Default::default() };
        let Some(place) = graph.best_place(profile, from, &options).unwrap() else { continue };
        assert_eq!(place.satisfies, distance(place.position, point) <= 6.001, "seed {seed}");
        assert!(graph.can_reach(profile, from, place.position).unwrap());
        for _ in 0..200 {
            let other = graph.standable_point(
                profile,
                at(point[0] + random.between(-6.0, 6.0), point[1] + random.between(-6.0, 6.0)),
            );
            let Some(other) = other.unwrap().filter(|&other| distance(other, point) < 5.8) else { continue };
            let way = path(&graph, profile, from, other);
            if way.kind == PathKind::Complete && way.cost < 9.5 {
                assert!(
                    place.satisfies && place.cost <= way.cost + 0.6,
                    "seed {seed}: {place:?}, and {other:?} costs {}",
                    way.cost
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn a_range_that_is_upside_down_is_refused_by_name() {
    let game = Game::plain();
    let tactics = TacticsOptions { min_distance: 9.0, max_distance: 3.0, ..Default::default() };
    let place = PlaceOptions { min_distance: 9.0, max_distance: 3.0, ..Default::default() };
    for error in [
        game.graph.set_tactics(game.agent, &tactics).unwrap_err(),
        game.graph.best_place(game.profile, at(1.0, 0.0), &place).unwrap_err(),
    ] {
        assert!(error.to_string().contains("min_distance (9)"), "{error}");
    }
    assert!(game.graph.flee(game.agent, game.graph.agent_as_target(game.agent).unwrap()).is_err());
}
