//! Placed and generated links.

use surefoot::*;

use crate::support::*;

/// Two floors with a gap between, the second at a height.
fn chasm(gap: f32, height: f32) -> Graph {
    level(&[[[-8.0, -6.0, -3.0], [0.0, 0.0, 3.0]], [[gap, -6.0, -3.0], [gap + 8.0, height, 3.0]]])
}

#[test]
fn every_kind_of_link_is_crossed_by_the_mover_at_any_length() {
    let kinds = [LinkKind::Jump, LinkKind::Fall, LinkKind::Climb, LinkKind::Teleport];
    for (kind, (gap, height)) in kinds
        .into_iter()
        .flat_map(|kind| [(2.0, 0.0), (0.0, 4.0), (0.0, -4.0), (60.0, -1.0)].map(|it| (kind, it)))
    {
        let graph = chasm(gap, height);
        link(&graph, kind, &[at(-0.2, 1.0), [gap + 0.2, height, -1.0]]);
        let mut game = Game::new(
            graph,
            &ProfileOptions { climbs: true, acceleration: 8.0, ..person() },
            &[at(-6.0, 0.0)],
        );
        game.go(0, [gap + 6.0, height, 0.0]);
        assert_eq!(game.finish_with(|_| {}), [Some(Outcome::Arrived)], "{kind:?} over {gap} to {height}");
        assert_eq!(game.links(), [kind], "over {gap} to {height}");
        assert!(
            !game.graph.can_reach(game.profile, game.position(), at(-6.0, 0.0)).unwrap(),
            "it leads one way"
        );
    }
}

#[test]
fn a_link_is_taken_while_it_is_on_and_cheaper_than_walking() {
    let graph = level(&[ground(30.0)]);
    let profile = graph.create_profile(&person()).unwrap();
    let options = LinkOptions { kind: LinkKind::Teleport, both_ways: true, ..Default::default() };
    let gate = graph.create_link(&options, &[at(-25.0, 3.0), at(25.0, 3.0)]).unwrap();
    let is_taken = || {
        [1.0, -1.0].map(|side| {
            !links_of(&path(&graph, profile, at(-20.0 * side, 0.0), at(20.0 * side, 0.0))).is_empty()
        })
    };
    assert_eq!(is_taken(), [true; 2]);
    for (cost, enabled, wanted) in
        [(Some(20.0), true, false), (Some(0.0), true, true), (None, false, false), (None, true, true)]
    {
        graph.set_link_cost(gate, cost).unwrap();
        graph.set_link_enabled(gate, enabled).unwrap();
        assert_eq!(is_taken(), [wanted; 2], "{cost:?}, {enabled}");
    }
    let lid = obstacle(&graph, wall([24.0, 26.0], [2.0, 4.0]));
    assert_eq!(is_taken(), [false; 2]);
    graph.destroy_obstacle(lid).unwrap();
    assert_eq!(is_taken(), [true; 2]);
}

#[test]
fn the_game_may_cross_every_link_itself() {
    let graph = chasm(3.0, 0.0);
    link(&graph, LinkKind::Jump, &[at(-1.0, 0.0), at(4.0, 0.0)]);
    let mut game = Game::new(graph, &person(), &[at(-6.0, 0.0)]);
    game.graph
        .set_handling(game.agent(0), &HandlingOptions { game_crosses_links: true, ..Default::default() })
        .unwrap();
    game.go(0, at(9.0, 0.0));
    game.play(4.0);
    assert_eq!((game.position(), game.commands[0].action), (at(-1.0, 0.0), Action::Custom(at(4.0, 0.0))));
    game.bodies[0].position = at(4.0, 0.0);
    game.graph.finish_link(game.agent(0), true).unwrap();
    game.assert_ends(Outcome::Arrived, at(9.0, 0.0), 0.06);
}

#[test]
fn from_above_a_jump_is_a_straight_dash() {
    let graph = empty(GraphKind::TopDown);
    [0.0, 10.0].into_iter().for_each(|x| {
        graph.add_floor(None, &[&[at(x, 0.0), at(x + 6.0, 0.0), at(x + 6.0, 6.0), at(x, 6.0)]]).unwrap()
    });
    graph.commit().unwrap();
    link(&graph, LinkKind::Jump, &[at(5.0, 3.0), at(11.0, 3.0)]);
    let mut game = Game::new(graph, &person(), &[at(1.0, 3.0)]);
    game.go(0, at(15.0, 3.0));
    game.assert_ends(Outcome::Arrived, at(15.0, 3.0), 0.06);
    assert!(game.links() == [LinkKind::Jump] && (3.4..3.7).contains(&game.time), "{} s", game.time);
}

#[test]
fn jumps_and_drops_are_generated_only_as_far_as_the_profile_can_go() {
    let (jumper, dropper) = (
        ProfileOptions { jump_height: 2.0, run_speed: 6.0, ..person() },
        ProfileOptions { max_fall: 3.0, ..person() },
    );
    let high_jumper = ProfileOptions { jump_height: 4.0, ..person() };
    let cases = [
        (&person(), 0.0, -2.0, None),
        (&dropper, 0.0, -2.0, Some(LinkKind::Fall)),
        (&dropper, 0.0, -4.0, None),
        (&dropper, 0.0, 1.0, None),
        (&jumper, 0.0, 1.2, Some(LinkKind::Jump)),
        (&high_jumper, 0.0, 3.0, Some(LinkKind::Jump)),
        (&jumper, 0.0, 2.2, None),
        (&jumper, 2.0, 0.0, Some(LinkKind::Jump)),
        (&jumper, 5.0, 0.0, None),
    ];
    for (profile, gap, height, kind) in cases {
        let mut game = Game::new(chasm(gap, height), profile, &[at(-6.0, 0.0)]);
        game.go(0, [gap + 6.0, height, 0.0]);
        let outcome = if kind.is_some() { Outcome::Arrived } else { UNREACHABLE };
        assert_eq!(
            (game.finish_with(|_| {})[0], game.links()),
            (Some(outcome), Vec::from_iter(kind)),
            "over {gap} to {height}"
        );
    }
}

#[test]
fn no_jump_is_generated_through_a_wall() {
    let graph = level(&[ground(10.0), [[0.0, 0.0, -10.0], [0.1, 5.0, 10.0]]]);
    let profile = graph.create_profile(&ProfileOptions { jump_height: 2.0, ..person() }).unwrap();
    assert_eq!(graph.links(profile).unwrap(), []);
}

#[test]
fn a_jumper_gets_onto_a_deck_that_has_floor_under_it() {
    let graph = level(&[ground(10.0), [[0.0, 2.7, -10.0], [10.0, 3.0, 10.0]]]);
    let mut game = Game::new(graph, &ProfileOptions { jump_height: 4.0, ..person() }, &[at(5.0, 0.0)]);
    game.go(0, [5.0, 3.0, 0.0]);
    game.assert_ends(Outcome::Arrived, [5.0, 3.0, 0.0], 0.06);
    assert!(
        game.trail.iter().all(|&[x, y, _]| !(0.8..2.9).contains(&y) || x < -0.2),
        "it went through the deck"
    );
}

#[test]
fn a_body_that_dies_in_a_jump_falls_but_never_out_of_the_world() {
    let graph = chasm(8.0, 0.0);
    link(&graph, LinkKind::Jump, &[at(-1.0, 0.0), at(9.0, 0.0)]);
    let mut game = Game::new(graph, &person(), &[at(-1.0, 0.0)]);
    game.go(0, at(12.0, 0.0));
    game.play(0.8);
    game.graph.kill(game.agent(0)).unwrap();
    game.play(150.0);
    assert!(game.position()[1] < -1000.0, "{:?}", game.position());
}
