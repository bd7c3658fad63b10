//! Changing a level while agents move in it.

use surefoot::*;

use crate::support::*;

const DOOR: Rect = [10.0, 0.0, 11.0, 4.0];

#[test]
fn a_door_that_opens_in_time_lowers_the_flag_and_is_gone_through() {
    let mut game = Game::plain();
    let door = obstacle(&game.graph, DOOR);
    game.go(18.0, 0.0);
    game.play(1.0);
    assert!(game.status().last_move_obstructed);
    game.graph.destroy_obstacle(door).unwrap();
    game.step();
    assert!(!game.status().last_move_obstructed);
    game.assert_ends(Outcome::Arrived, 18.0, 0.0);
}

#[test]
fn an_ended_move_does_not_resume_but_may_be_asked_for_again() {
    let mut game = Game::plain();
    game.go(18.0, 0.0);
    game.play(1.0);
    let door = obstacle(&game.graph, DOOR);
    game.assert_ends(UNREACHABLE, 9.58, 0.0);
    game.graph.destroy_obstacle(door).unwrap();
    game.play(1.0);
    assert_near(game.body.position, 9.58, 0.0, 0.06);
    game.go(18.0, 0.0);
    game.assert_ends(Outcome::Arrived, 18.0, 0.0);
}

#[test]
fn edits_that_do_not_touch_a_route_cause_no_search() {
    let mut game = Game::new(level(&[floor(0.0, 60.0)]), &ProfileOptions::default(), 1.0, 0.0);
    game.go(30.0, 0.0);
    game.play(3.0);
    let behind = obstacle(&game.graph, [3.0, 0.0, 4.0, 2.0]);
    obstacle(&game.graph, [40.0, 0.0, 41.0, 2.0]);
    game.graph.destroy_obstacle(behind).unwrap();
    link(&game.graph, LinkKind::Teleport, &[at(50.0, 0.0), at(55.0, 0.0)]);
    add_boxes(&game.graph, None, &[[45.0, 0.0, 46.0, 2.0]]);
    game.graph.commit().unwrap();
    game.assert_ends(Outcome::Arrived, 30.0, 0.0);
    assert_eq!(game.status().searches, 1);
}

#[test]
fn an_obstacle_hides_only_from_where_it_is_now() {
    let graph = level(&[floor(0.0, 60.0)]);
    let door = obstacle(&graph, [10.0, 0.0, 11.0, 2.0]);
    let sights =
        || [10.0, 12.0, 40.0].map(|x| graph.line_of_sight(at(x - 0.5, 1.0), at(x + 1.5, 1.0)).unwrap());
    assert_eq!(sights(), [false, true, true]);
    for (x, expected) in [(12.0, [true, false, true]), (40.0, [true, true, false])] {
        graph.move_obstacle(door, at(x, 0.0), at(x + 1.0, 2.0), 0.0).unwrap();
        assert_eq!(sights(), expected);
    }
    graph.destroy_obstacle(door).unwrap();
    assert_eq!(sights(), [true; 3]);
}

#[test]
fn a_body_that_a_door_closes_on_leaves_by_the_nearer_side() {
    let mut game = Game::new(level(&[floor(0.0, 20.0)]), &ProfileOptions::default(), 10.9, 0.0);
    obstacle(&game.graph, DOOR);
    game.go(18.0, 0.0);
    game.assert_ends(Outcome::Arrived, 18.0, 0.0);
}

#[test]
fn an_obstacle_closes_the_jumps_that_pass_through_it() {
    let graph = level(&[floor(0.0, 4.0), floor(6.0, 10.0)]);
    let profile = graph.create_profile(&jumper(2.5)).unwrap();
    let gate = obstacle(&graph, [4.9, 0.0, 5.1, 6.0]);
    assert!(!graph.can_reach(profile, at(1.0, 0.0), at(9.0, 0.0)).unwrap());
    graph.move_obstacle(gate, at(4.9, 8.0), at(5.1, 14.0), 0.0).unwrap();
    assert!(graph.can_reach(profile, at(1.0, 0.0), at(9.0, 0.0)).unwrap());
}

#[test]
fn an_area_is_priced_or_banned_by_each_profile() {
    let graph = level(&[floor(0.0, 20.0)]);
    let water = graph
        .create_area(&AreaOptions { min: at(8.0, 0.0), max: at(11.2, 1.0), kind: 3, ..Default::default() })
        .unwrap();
    let [fish, cat, imp] = [1.0, 3.0, f32::INFINITY].map(|cost| {
        let mut profile = ProfileOptions::default();
        profile.area_costs[3] = cost;
        graph.create_profile(&profile).unwrap()
    });
    let trip = |profile| path(&graph, profile, at(2.0, 0.0), at(18.0, 0.0));
    assert_eq!(trip(fish).cost, 4.0);
    assert!((trip(cat).cost - 6.0).abs() < 0.02, "{}", trip(cat).cost);
    assert_eq!(trip(imp).kind, PathKind::Partial);
    assert_near(trip(imp).points[1].position, 7.6, 0.0, 0.01);
    graph.move_area(water, at(8.0, -3.0), at(11.2, 0.0), 0.0).unwrap();
    assert_eq!(trip(imp).kind, PathKind::Complete);
}

#[test]
fn geometry_counts_only_once_it_is_committed() {
    let mut game =
        Game::new(level(&[floor(0.0, 8.0), floor(14.0, 20.0)]), &ProfileOptions::default(), 1.0, 0.0);
    let bridge = game.graph.create_group(0).unwrap();
    add_boxes(&game.graph, Some(bridge), &[floor(8.0, 14.0)]);
    game.go(18.0, 0.0);
    game.play(1.0);
    assert!(game.status().last_move_obstructed);
    game.graph.commit().unwrap();
    game.assert_ends(Outcome::Arrived, 18.0, 0.0);

    game.go(1.0, 0.0);
    game.play(0.2);
    game.graph.destroy_group(bridge).unwrap();
    game.graph.commit().unwrap();
    game.assert_ends(UNREACHABLE, 14.0, 0.0);
}

#[test]
fn a_room_added_far_below_can_be_fallen_into() {
    let graph = level(&[floor(0.0, 8.0)]);
    let profile = graph.create_profile(&ProfileOptions::default()).unwrap();
    add_boxes(&graph, None, &[[0.0, -201.0, 40.0, -200.0]]);
    graph.commit().unwrap();
    assert!(graph.can_reach(profile, at(1.0, 0.0), at(20.0, -200.0)).unwrap());
}

#[test]
fn a_rebake_gives_what_a_fresh_bake_would() {
    let body = ProfileOptions { climbs: true, drops_through: true, acceleration: 40.0, ..jumper(2.6) };
    let summary = |graph: &Graph, profile| {
        let round = |point: Point| point.map(|value| (value * 200.0).round() as i32);
        let links = graph.links(profile).unwrap().into_iter();
        let mut ends: Vec<_> =
            links.map(|link| [link.points[0], *link.points.last().unwrap()].map(round)).collect();
        ends.extend(graph.spans(profile).unwrap().iter().map(|part| [part.from, part.to].map(round)));
        ends.sort_unstable();
        ends
    };
    for seed in 0..12 {
        let graph = level_with(&[floor(-100.0, 170.0), [120.0, 0.0, 123.0, 2.0]], |graph| {
            Random(seed).fill(graph, None, 40, true)
        });
        let profile = graph.create_profile(&body).unwrap();
        let (room, mut random) = (graph.create_group(0).unwrap(), Random(seed + 100));
        for round in 0..4 {
            if round == 2 {
                graph.clear_group(room).unwrap();
            }
            random.fill(&graph, Some(room), 1, true);
            graph.commit().unwrap();
        }
        // A profile that is new, and unlike any other, is baked from nothing.
        let fresh = graph.create_profile(&ProfileOptions { max_fall: 1e6, ..body.clone() }).unwrap();
        assert_eq!(summary(&graph, profile), summary(&graph, fresh), "seed {seed}");
    }
}

#[test]
fn a_confined_agent_stays_in_its_room() {
    let graph = level(&[floor(10.0, 20.0)]);
    let room = graph.create_group(0).unwrap();
    add_boxes(&graph, Some(room), &[floor(0.0, 10.0)]);
    graph.commit().unwrap();
    let mut game = Game::new(graph, &ProfileOptions::default(), 1.0, 0.0);
    game.graph.confine(game.agent, game.graph.group_bounds(room).unwrap()).unwrap();
    game.go(18.0, 0.0);
    game.assert_ends(UNREACHABLE, 10.0, 0.0);
    game.graph.set_mode(game.agent, Mode::Patrol).unwrap();
    game.play_with(60.0, |game| assert!(game.body.position[0] < 10.1));
    assert!(
        game.outcomes().len() > 10 && game.outcomes()[1..].iter().all(|&outcome| outcome == Outcome::Arrived)
    );
    game.graph.confine(game.agent, None).unwrap();
    game.go(18.0, 0.0);
    game.assert_ends(Outcome::Arrived, 18.0, 0.0);
}

#[test]
fn a_body_on_top_of_an_obstacle_walks_off_towards_its_goal() {
    for is_known in [false, true] {
        let graph = level(&[floor(0.0, 20.0)]);
        is_known.then(|| obstacle(&graph, DOOR));
        let profile = graph.create_profile(&ProfileOptions::default()).unwrap();
        let agent = graph.create_agent(profile, &AgentOptions::default()).unwrap();
        graph.request_move(agent, at(18.0, 0.0)).unwrap();
        let body = Body { agent, position: at(10.1, 4.0), grounded: true, ..Body::default() };
        assert_eq!(graph.tick(&body, DT).unwrap().velocity, at(4.0, 0.0));
    }
}

#[test]
fn a_goal_that_was_covered_for_a_while_is_reached() {
    let mut game = Game::plain();
    let door = obstacle(&game.graph, [14.8, 0.0, 19.0, 2.0]);
    game.go(16.0, 0.0);
    game.play(0.5);
    game.graph.destroy_obstacle(door).unwrap();
    game.assert_ends(Outcome::Arrived, 16.0, 0.0);
}

#[test]
fn a_shorter_way_that_opens_is_taken() {
    let mut game = Game::new(level(&[floor(0.0, 200.0)]), &ProfileOptions::default(), 1.0, 0.0);
    game.go(190.0, 0.0);
    game.play(0.5);
    link(&game.graph, LinkKind::Teleport, &[at(10.0, 0.0), at(185.0, 0.0)]);
    game.assert_ends(Outcome::Arrived, 190.0, 0.0);
    assert_eq!(game.links(), [LinkKind::Teleport]);
}

#[test]
fn a_price_or_a_leash_that_changes_in_every_step_slows_nobody() {
    let seconds = |change: &dyn Fn(&Game, LinkId, f32)| {
        let mut game = Game::new(level(&[floor(0.0, 20.0), floor(30.0, 50.0)]), &jumper(0.0), 1.0, 0.0);
        let lift = link(&game.graph, LinkKind::Teleport, &[at(18.0, 0.0), at(32.0, 0.0)]);
        game.go(45.0, 0.0);
        game.play_until(|game| {
            change(game, lift, (game.time * 37.0).sin());
            !game.outcomes().is_empty()
        });
        assert_eq!(game.outcomes(), [Outcome::Arrived]);
        game.time
    };
    let plain = seconds(&|_, _, _| {});
    assert_eq!(seconds(&|game, lift, by| game.graph.set_link_cost(lift, Some(2.0 + by)).unwrap()), plain);
    let leash = |by: f32| Some((at(-5.0 + by, -5.0), at(55.0 + by, 5.0)));
    assert_eq!(seconds(&|game, _, by| game.graph.confine(game.agent, leash(by)).unwrap()), plain);
}

#[test]
fn a_repeated_order_is_ignored_until_an_edit_changes_its_answer() {
    for (goal, outcome) in [(5.0, Outcome::Arrived), (18.0, UNREACHABLE)] {
        let mut game = Game::new(level(&[floor(0.0, 600.0)]), &ProfileOptions::default(), 1.0, 0.0);
        let door = obstacle(&game.graph, DOOR);
        game.play_with(6.0, |game| {
            for x in [14.0, 500.0] {
                game.graph.destroy_obstacle(obstacle(&game.graph, [x, 0.0, x + 0.1, 3.0])).unwrap();
            }
            game.go(goal, 0.0);
        });
        assert_eq!((game.outcomes(), game.status().searches), (vec![outcome], 1));
        game.graph.destroy_obstacle(door).unwrap();
        game.play_with(6.0, |game| _ = game.go(goal, 0.0));
        assert_near(game.body.position, goal, 0.0, 0.1);
    }
}
