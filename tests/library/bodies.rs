//! Round bodies, low steps, and the built-in mover.

use surefoot::*;

use crate::support::*;

fn capsule(jump_height: f32) -> ProfileOptions {
    ProfileOptions { corner_radius: 0.4, ..jumper(jump_height) }
}

/// A slope of 45° made of whole tiles, up to a level top.
fn ramp() -> Graph {
    level_with(&[floor(0.0, 20.0), [7.0, 0.0, 20.0, 3.0]], |graph| {
        for tile in [0.0, 1.0, 2.0] {
            let (x, y) = (4.0 + tile, tile);
            graph.add_polygon(None, &[at(x, y), at(x + 1.0, y), at(x + 1.0, y + 1.0)]).unwrap();
            graph.add_box(None, at(x, -0.5), at(x + 1.0, y)).unwrap();
        }
    })
}

fn stairs(rise: f32, tread: f32, count: u8) -> Graph {
    let steps = (0..count).map(f32::from).map(|step| [3.0 + step * tread, 0.0, 30.0, (step + 1.0) * rise]);
    level(&steps.chain([floor(0.0, 30.0)]).collect::<Vec<_>>())
}

#[test]
fn a_capsule_rests_lower_on_a_slope_than_a_box_and_walks_it_as_one_span() {
    let graph = ramp();
    for (options, above) in [(jumper(0.0), 0.4), (capsule(0.0), 0.4 * (2.0_f32.sqrt() - 1.0))] {
        let profile = graph.create_profile(&options).unwrap();
        assert_near(graph.standable_point(profile, at(5.5, 1.5)).unwrap().unwrap(), 5.5, 1.5 + above, 0.005);
        assert!(graph.spans(profile).unwrap().iter().all(|part| part.span == 0));
    }
}

#[test]
fn a_capsule_does_not_bridge_a_slot_that_a_box_does() {
    let graph = level(&[floor(0.0, 5.0), floor(5.6, 10.0)]);
    let route = |options| path(&graph, graph.create_profile(&options).unwrap(), at(1.0, 0.0), at(9.0, 0.0));
    assert_eq!((route(jumper(0.0)).kind, links_of(&route(jumper(2.0)))), (PathKind::Complete, vec![]));
    assert_eq!(
        (route(capsule(0.0)).kind, links_of(&route(capsule(2.0)))),
        (PathKind::Partial, vec![LinkKind::Jump])
    );
}

#[test]
fn a_slow_capsule_still_walks_off_a_ledge() {
    let profile = ProfileOptions { run_speed: 1.0, ..capsule(0.0) };
    for drop in [0.3, 3.0] {
        let mut game = Game::new(level(&[floor(0.0, 10.0), [0.0, 0.0, 3.0, drop]]), &profile, 1.0, drop);
        game.go(8.0, 0.0);
        game.assert_ends(Outcome::Arrived, 8.0, 0.0);
        assert_eq!(game.links(), [LinkKind::Fall]);
    }
}

#[test]
fn a_corner_radius_that_the_body_has_no_room_for_is_refused() {
    for corner_radius in [-0.1, 0.41, f32::NAN] {
        let refusal =
            level(&[]).create_profile(&ProfileOptions { corner_radius, ..jumper(0.0) }).unwrap_err();
        assert!(refusal.to_string().contains("corner_radius"), "{refusal}");
    }
}

#[test]
fn a_corner_radius_is_saved() {
    let graph = ramp();
    graph.create_profile(&capsule(2.0)).unwrap();
    let loaded = Graph::load(&graph.save().unwrap(), 1).unwrap();
    let [(Object::Profile(profile), _)] = loaded.objects()[..] else { panic!("one profile was saved") };
    assert_eq!(loaded.profile_options(profile).unwrap(), capsule(2.0));
}

#[test]
fn low_steps_are_walked_up_and_down_at_speed() {
    for corner_radius in [0.0, 0.1, 0.4] {
        for (rise, tread, count) in [(0.0625, 0.0625, 32), (0.2, 0.3, 10), (0.1, 2.0, 3)] {
            let profile = ProfileOptions { corner_radius, step_height: rise, ..jumper(0.0) };
            let mut game = Game::new(stairs(rise, tread, count), &profile, 1.0, 0.0);
            for (x, y) in [(13.0, rise * f32::from(count)), (1.0, 0.0)] {
                let start = game.time;
                game.go(x, y);
                game.assert_ends(Outcome::Arrived, x, y);
                assert!(
                    game.time - start < 3.4,
                    "{} s on steps of {rise} m, for {profile:?}",
                    game.time - start
                );
            }
            assert_eq!(game.count(|kind| kind == EventKind::TookOff), 0);
        }
    }
}

#[test]
fn a_step_that_is_too_high_is_not_walked() {
    for corner_radius in [0.0, 0.4] {
        let mut game =
            Game::new(stairs(0.2, 2.0, 1), &ProfileOptions { corner_radius, ..jumper(0.0) }, 1.0, 0.0);
        game.go(9.0, 0.2);
        assert_eq!(game.finish(), UNREACHABLE);
    }
}

#[test]
fn the_mover_settles_a_body_that_is_put_into_a_slope_the_ground_or_a_wall() {
    let walled = || level(&[floor(0.0, 20.0), [10.0, 0.0, 11.0, 5.0]]);
    for (graph, [x, y], [rest_x, rest_y]) in [
        (ramp(), [5.5, 1.5], [5.5, 1.9]),
        (walled(), [5.0, -0.08], [5.0, 0.0]),
        (walled(), [9.6, 0.0], [9.6, 0.0]),
        (walled(), [9.7, 0.0], [9.58, 0.0]),
    ] {
        let mut game = Game::new(graph, &jumper(0.0), x, y);
        game.play(1.0);
        assert_near(game.body.position, rest_x, rest_y, 0.01);
        game.go(1.0, 0.0);
        game.assert_ends(Outcome::Arrived, 1.0, 0.0);
    }
}

#[test]
fn the_mover_arrives_at_any_rate_of_steps_and_through_hitches() {
    let mut random = Random(5);
    let graph = level_with(&[floor(-5.0, 85.0)], |graph| random.fill(graph, None, 60, true));
    let options = ProfileOptions { run_speed: 6.0, climbs: true, drops_through: true, ..jumper(3.2) };
    let profile = graph.create_profile(&options).unwrap();
    let mut spot = || {
        std::iter::repeat_with(|| graph.standable_point(profile, random.point()).unwrap()).flatten().next()
    };
    let pairs = std::iter::repeat_with(|| (spot().unwrap(), spot().unwrap()));
    let trips: Vec<_> =
        pairs.filter(|&(from, to)| graph.can_reach(profile, from, to).unwrap()).take(60).collect();

    for (dt, hitch) in
        [(0.1, 0.1), (0.05, 0.05), (1.0 / 30.0, 1.0 / 30.0), (1.0 / 240.0, 1.0 / 240.0), (1.0 / 60.0, 0.5)]
    {
        for &(position, goal) in &trips {
            let options = AgentOptions { position, built_in_mover: true, ..Default::default() };
            let mut body =
                Body { agent: graph.create_agent(profile, &options).unwrap(), position, ..Body::default() };
            graph.request_move(body.agent, goal).unwrap();
            for step in (1..).take_while(|_| graph.agent_status(body.agent).unwrap().is_moving) {
                body.position = graph.tick(&body, if step % 40 == 0 { hitch } else { dt }).unwrap().position;
            }
            let outcome = graph.agent_status(body.agent).unwrap().last_outcome;
            assert_eq!(
                outcome,
                Some(Outcome::Arrived),
                "from {position:?} to {goal:?} at {dt} s, now {:?}",
                body.position
            );
        }
    }
}
