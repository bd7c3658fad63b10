//! Keeping a distance and fleeing, on a mesh.

use surefoot::*;

use crate::support::*;

#[test]
fn archers_take_different_places_in_range_and_rest_there() {
    let starts =
        Vec::from_iter((0..8).map(|index| at(-25.0 + 1.2 * (index % 2) as f32, 1.2 * (index / 2) as f32)));
    let mut game = Game::new(level(&[ground(30.0)]), &person(), &starts);
    let target = game.graph.create_target(at(0.0, 0.0), 0).unwrap();
    (0..8).for_each(|index| game.graph.keep_distance(game.agent(index), target).unwrap());
    game.play(12.0);
    let settled = game.bodies.clone();
    game.play(5.0);
    assert!(game.separation() > 0.95);
    for (body, before) in game.bodies.iter().zip(settled) {
        assert!((5.0..=8.0).contains(&distance(body.position, at(0.0, 0.0))), "{body:?}");
        assert_near(body.position, before.position, 0.05);
    }
}

#[test]
fn an_archer_steps_round_a_wall_for_a_view() {
    let mut game =
        Game::new(level(&[ground(30.0), wall([3.0, 4.0], [-3.0, 3.0])]), &person(), &[at(6.0, 0.0)]);
    game.graph
        .set_tactics(game.agent(0), &TacticsOptions { needs_sight: true, ..Default::default() })
        .unwrap();
    game.graph.keep_distance(game.agent(0), game.graph.create_target(at(0.0, 0.0), 0).unwrap()).unwrap();
    game.play(4.0);
    let [x, _, z] = game.position();
    assert!(
        game.graph.line_of_sight([x, 1.5, z], [0.0, 1.5, 0.0]).unwrap() && !game.status(0).is_moving,
        "{x} {z}"
    );
    assert!((5.0..=8.0).contains(&distance(game.position(), at(0.0, 0.0))));
}

#[test]
fn a_coward_takes_a_side_door_but_never_the_way_past_its_hunter() {
    let corridor = [[-40.0, 6.0], [-1.5, 1.5]];
    for (rooms, is_cornered) in [(&[corridor][..], true), (&[corridor, [[3.0, 6.0], [0.0, 30.0]]], false)] {
        let mut game = Game::new(floors(rooms), &person(), &[at(0.0, 0.0)]);
        game.graph.flee(game.agent(0), game.graph.create_target(at(-3.0, 0.0), 0).unwrap()).unwrap();
        game.play_with(8.0, |game| assert!(game.position()[0] >= -0.01));
        assert_eq!((game.status(0).is_cornered, game.status(0).is_moving), (is_cornered, false));
        assert!(distance(game.position(), at(-3.0, 0.0)) >= if is_cornered { 8.3 } else { 12.0 });
    }
}

#[test]
fn a_body_that_grows_takes_the_wider_gap() {
    let gaps = [ground(20.0), wall([0.0, 1.0], [-20.0, -0.9]), wall([0.0, 1.0], [0.9, 12.0])];
    let mut game = Game::new(level(&gaps), &person(), &[at(-15.0, 0.0)]);
    game.go(0, at(10.0, 0.0));
    game.play(1.0);
    let giant = game.graph.create_profile(&ProfileOptions { width: 3.0, ..person() }).unwrap();
    game.graph.set_profile(game.agent(0), giant).unwrap();
    game.assert_ends(Outcome::Arrived, at(10.0, 0.0), 0.1);
    assert!(game.trail.iter().any(|point| point[2] > 13.0) && game.status(0).move_id == 1);
}
