//! Agents that avoid each other.

use surefoot::*;

use crate::support::*;

fn ring(count: usize, radius: f32) -> Vec<Point> {
    let angles = (0..count).map(|index| std::f32::consts::TAU * index as f32 / count as f32);
    angles.map(|angle| at(radius * angle.cos(), radius * angle.sin())).collect()
}

/// Sends each agent to its goal. Gives the outcomes, and the least distance between any two on the way.
fn send(game: &mut Game, goal: impl Fn(Point) -> Point) -> (Vec<Option<Outcome>>, f32) {
    (0..game.bodies.len()).for_each(|index| game.go(index, goal(game.bodies[index].position)));
    let mut least = f32::INFINITY;
    (game.finish_with(|game| least = least.min(game.separation())), least)
}

#[track_caller]
fn assert_all_arrive(game: &mut Game, goal: impl Fn(Point) -> Point, seconds: f32, separation: f32) {
    let (outcomes, least) = send(game, goal);
    let failures: Vec<_> = outcomes
        .iter()
        .zip(&game.bodies)
        .filter(|(outcome, _)| **outcome != Some(Outcome::Arrived))
        .map(|(it, body)| (it, body.position))
        .collect();
    println!("{} agents took {} s, at least {least} m apart", outcomes.len(), game.time);
    assert!(
        failures.is_empty() && game.time < seconds && least > separation,
        "{} s, {least} m apart: {failures:?}",
        game.time
    );
}

#[test]
fn no_symmetry_locks_a_ring_of_agents() {
    for (count, radius, seconds) in [(2, 6.0, 4.0), (4, 6.0, 6.0), (8, 6.0, 8.0), (32, 12.0, 20.0)] {
        for acceleration in [f32::INFINITY, 8.0] {
            let mut game = Game::new(
                level(&[ground(20.0)]),
                &ProfileOptions { acceleration, ..person() },
                &ring(count, radius),
            );
            assert_all_arrive(&mut game, |[x, _, z]| at(-x, -z), seconds + 1.0, 0.88);
        }
    }
}

#[test]
fn a_ring_of_agents_far_from_the_origin_sorts_itself_out() {
    for far in [-20_000.0, 90_000.0] {
        let starts = Vec::from_iter(ring(32, 12.0).into_iter().map(|[x, _, z]| at(far + x, far + z)));
        let mut game = Game::new(floors(&[[[far - 20.0, far + 20.0]; 2]]), &person(), &starts);
        assert_all_arrive(&mut game, |[x, _, z]| at(2.0 * far - x, 2.0 * far - z), 21.0, 0.88);
    }
}

fn doorway(spacing: f32) -> (Graph, Vec<Point>) {
    let graph = level(&[ground(30.0), wall([-0.25, 0.25], [1.5, 30.0]), wall([-0.25, 0.25], [-30.0, -1.5])]);
    let block =
        (0..100).map(|index| (5.0 + spacing * (index / 10) as f32, spacing * ((index % 10) as f32 - 4.5)));
    (graph, block.flat_map(|(x, z)| [at(x, z), at(-x, z)]).collect())
}

#[test]
fn two_hundred_agents_swap_sides_through_a_doorway_and_keep_to_the_mesh() {
    for (spacing, acceleration) in [(1.2, f32::INFINITY), (1.5, 8.0), (2.2, f32::INFINITY)] {
        let (graph, starts) = doorway(spacing);
        let mut game = Game::new(graph, &ProfileOptions { acceleration, ..person() }, &starts);
        assert_all_arrive(&mut game, |[x, _, z]| at(-x, z), 150.0, 0.88);
        assert!(
            game.trail.iter().all(|&point| game
                .graph
                .nearest_point(game.profile, point, 1e-3)
                .unwrap()
                .is_some())
        );
    }
}

/// Alone, each would take 20 s.
#[test]
fn two_streams_that_fill_a_hall_pass_each_other_in_lanes() {
    for acceleration in [f32::INFINITY, 8.0] {
        let block = (0..120).map(|index| (10.0 + 2.0 * (index / 6) as f32, 1.7 * ((index % 6) as f32 - 2.5)));
        let starts: Vec<Point> = block.flat_map(|(x, z)| [at(x, z), at(-x, z)]).collect();
        let hall = level(&[[[-80.0, -1.0, -6.0], [80.0, 0.0, 6.0]]]);
        let mut game = Game::new(hall, &ProfileOptions { acceleration, ..person() }, &starts);
        assert_all_arrive(&mut game, |[x, _, z]| at(x - 80_f32.copysign(x), z), 45.0, 0.88);
    }
}

#[test]
fn agents_that_have_arrived_keep_no_other_from_a_goal_of_its_own() {
    for seed in 0..8 {
        let (mut random, mut spots) = (Random(seed), Vec::new());
        while spots.len() < 150 {
            let spot = random.point(14.0);
            spots.extend(spots.iter().all(|&other| distance(other, spot) > 1.2).then_some(spot));
        }
        let next = |start| spots[(spots.iter().position(|&spot| spot == start).unwrap() + 1) % spots.len()];
        let profile = ProfileOptions { acceleration: 8.0, ..person() };
        assert_all_arrive(&mut Game::new(level(&[ground(16.0)]), &profile, &spots), next, 30.0, 0.88);
    }
}

#[test]
fn a_crowd_does_not_depend_on_the_order_of_its_bodies() {
    let play = |is_reversed: bool| {
        let (graph, starts) = doorway(1.2);
        let mut game = Game::new(graph, &person(), &starts);
        (0..200).for_each(|index| game.go(index, at(-starts[index][0], starts[index][2])));
        game.play(0.2);
        if is_reversed {
            game.bodies.reverse();
        }
        game.play(6.0);
        let mut positions: Vec<Point> = game.bodies.iter().map(|body| body.position).collect();
        positions.sort_by(|a, b| a.partial_cmp(b).unwrap());
        positions
    };
    assert_eq!(play(false), play(true));
}

#[test]
fn many_sent_to_one_point_settle_round_it_as_crowded() {
    let starts: Vec<Point> =
        (0..60).map(|index| at(8.0 + 1.3 * (index / 8) as f32, 1.3 * (index % 8) as f32)).collect();
    let mut game = Game::new(level(&[ground(30.0)]), &person(), &starts);
    let (outcomes, least) = send(&mut game, |_| at(0.0, 0.0));
    assert_eq!(
        [Outcome::Arrived, CROWDED].map(|wanted| outcomes.iter().filter(|&&it| it == Some(wanted)).count()),
        [1, 59]
    );
    let farthest = game.bodies.iter().map(|body| distance(body.position, at(0.0, 0.0))).fold(0.0, f32::max);
    assert!(
        farthest < 7.0 && least > 0.88 && game.time < 15.0,
        "{farthest} m out, {least} m apart, {} s",
        game.time
    );
    let settled = game.bodies.clone();
    game.play(2.0);
    assert_eq!(game.bodies, settled);
}

#[test]
fn the_less_important_agent_gives_way() {
    let mut game = Game::new(level(&[ground(20.0)]), &person(), &ring(2, 6.0));
    game.graph.set_handling(game.agent(0), &HandlingOptions { priority: 10, ..Default::default() }).unwrap();
    assert_all_arrive(&mut game, |[x, _, z]| at(-x, -z), 4.5, 0.95);
    assert!(game.trail.iter().all(|point| point[2].abs() < 0.15), "{:?}", game.trail);
}

#[test]
fn the_more_important_agent_keeps_its_line_though_both_are_slow_to_turn() {
    let slow = ProfileOptions { acceleration: 8.0, ..person() };
    let mut game = Game::new(level(&[ground(20.0)]), &slow, &ring(2, 6.0));
    game.graph.set_handling(game.agent(0), &HandlingOptions { priority: 10, ..Default::default() }).unwrap();
    assert_all_arrive(&mut game, |[x, _, z]| at(-x, -z), 6.0, 0.9);
    assert!(game.trail.iter().all(|point| point[2].abs() < 0.3), "{:?}", game.trail);
}

#[test]
fn agents_on_other_storeys_and_those_that_do_not_avoid_pass_straight_by() {
    let mut game = Game::new(
        level(&[ground(20.0), [[-9.0, 2.5, -9.0], [9.0, 3.0, 9.0]]]),
        &person(),
        &[at(-6.0, 0.0), [6.0, 3.0, 0.0], at(6.0, 0.0)],
    );
    [0, 2].into_iter().for_each(|index| {
        game.graph
            .set_handling(game.agent(index), &HandlingOptions { avoids: false, ..Default::default() })
            .unwrap()
    });
    (0..3).for_each(|index| {
        game.go(index, [-game.bodies[index].position[0], game.bodies[index].position[1], 0.0])
    });
    game.finish_with(|game| assert!(game.bodies.iter().all(|body| body.position[2].abs() < 1e-4)));
    assert!(game.time < 3.1);
}

#[test]
fn a_crowd_gets_over_one_link() {
    let graph = level(&[[[-20.0, -1.0, -8.0], [0.0, 0.0, 8.0]], [[2.0, -1.0, -8.0], [22.0, 0.0, 8.0]]]);
    link(&graph, LinkKind::Jump, &[at(-1.0, 0.0), at(3.0, 0.0)]);
    let starts: Vec<Point> =
        (0..20).map(|index| at(-5.0 - 2.5 * (index / 5) as f32, 2.5 * (index % 5) as f32 - 5.0)).collect();
    assert_all_arrive(&mut Game::new(graph, &person(), &starts), |[x, _, z]| at(x + 24.0, z), 40.0, 0.85);
}

#[test]
fn crowds_cross_one_link_from_both_ends() {
    let graph = level(&[[[-20.0, -1.0, -8.0], [0.0, 0.0, 8.0]], [[2.0, -1.0, -8.0], [22.0, 0.0, 8.0]]]);
    let options = LinkOptions { kind: LinkKind::Jump, both_ways: true, ..Default::default() };
    graph.create_link(&options, &[at(-1.0, 0.0), at(3.0, 0.0)]).unwrap();
    let starts: Vec<Point> =
        (0..4).map(|index| 2.5 * index as f32 - 4.0).flat_map(|z| [at(-6.0, z), at(8.0, z)]).collect();
    let goal = |[x, _, z]: Point| at(if x < 0.0 { 16.0 } else { -14.0 }, z);
    assert_all_arrive(&mut Game::new(graph, &person(), &starts), goal, 40.0, 0.85);
}

#[test]
fn traffic_beyond_a_wall_or_a_hole_changes_nothing() {
    let walled = || level(&[ground(40.0), wall([-38.0, 38.0], [-0.05, 0.05])]);
    let bridges = || floors(&[[[-40.0, 40.0], [0.05, 9.0]], [[-40.0, 40.0], [-9.0, -0.05]]]);
    for make in [walled, bridges] {
        let trail = |oncoming: usize| {
            let stream =
                (0..oncoming).map(|index| at(1.3 * (index / 2) as f32, -0.7 - 1.1 * (index % 2) as f32));
            let starts: Vec<Point> = [at(-20.0, 0.7)].into_iter().chain(stream).collect();
            let mut game = Game::new(make(), &person(), &starts);
            game.go(0, at(30.0, 0.7));
            (1..starts.len()).for_each(|index| game.go(index, at(starts[index][0] - 35.0, starts[index][2])));
            game.play(10.0);
            game.trail
        };
        let apart = trail(0).into_iter().zip(trail(40)).map(|(a, b)| distance(a, b)).fold(0.0, f32::max);
        assert_eq!(apart, 0.0);
    }
}

/// A twitch is a step of more than 2 mm that undoes the one before.
#[test]
fn a_jam_does_not_make_bodies_twitch() {
    for (acceleration, built_in_mover) in
        [(f32::INFINITY, true), (8.0, true), (f32::INFINITY, false), (20.0, false)]
    {
        let (graph, starts) = doorway(1.2);
        let mut game =
            Game::with_mover(graph, &ProfileOptions { acceleration, ..person() }, &starts, built_in_mover);
        (0..200).for_each(|index| game.go(index, at(-starts[index][0], starts[index][2])));
        let (mut last, mut twitches) = (Vec::from_iter(starts.iter().map(|&start| (start, [0.0; 2]))), 0);
        game.play_with(15.0, |game| {
            for (body, (position, before)) in game.bodies.iter().zip(&mut last) {
                let step = [0, 2].map(|axis| body.position[axis] - position[axis]);
                let sizes = [step, *before].map(|[x, z]| x.hypot(z));
                let is_back = step[0] * before[0] + step[1] * before[1] < -0.5 * sizes[0] * sizes[1];
                twitches += usize::from(is_back && sizes[0].min(sizes[1]) > 0.002);
                (*position, *before) = (body.position, step);
            }
        });
        let rate = twitches as f32 / 200.0 / 15.0;
        println!("{rate} twitches a second at {acceleration} m/s², {built_in_mover}");
        assert!(rate < 0.3, "{rate} twitches a second at {acceleration} m/s²");
    }
}

#[test]
fn agents_that_are_spawned_on_one_point_come_apart_and_arrive() {
    let mut game = Game::new(level(&[ground(30.0)]), &person(), &[at(0.0, 0.0); 200]);
    (0..200).for_each(|index| {
        game.go(index, at(10.0 + 1.5 * (index % 10) as f32, 1.5 * (index / 10) as f32 - 15.0))
    });
    game.play(6.0);
    assert!(game.separation() > 0.85, "{} m", game.separation());
    assert_eq!(game.finish_with(|_| {}), [Some(Outcome::Arrived); 200]);
}

#[test]
fn two_that_cannot_pass_each_other_soon_end_their_moves() {
    let mut game = Game::new(
        level(&[[[-10.0, -1.0, -0.8], [10.0, 0.0, 0.8]]]),
        &person(),
        &[at(-6.0, 0.0), at(6.0, 0.0)],
    );
    let (outcomes, _) = send(&mut game, |[x, _, z]| at(-1.55 * x, z));
    assert!(outcomes.contains(&Some(CROWDED)) && game.time < 30.0, "{outcomes:?} after {} s", game.time);
}

#[test]
fn the_walls_of_the_storey_below_do_not_stop_agents_at_the_top_of_stairs() {
    for (steps, tread, run_speed) in [(9, 0.5, 9.0), (9, 0.35, 6.0), (7, 0.35, 6.0), (12, 0.3, 9.0)] {
        let step = |index: u8| {
            let x = tread * f32::from(index);
            [[x, 0.0, -1.25], [x + tread, 2.4 * f32::from(steps - index) / f32::from(steps), 1.25]]
        };
        let mut blocks = vec![ground(15.0), [[-4.0, 2.2, -2.5], [0.0, 2.4, 2.5]]];
        blocks.extend((0..steps).map(step));
        let runner = ProfileOptions { run_speed, ..person() };
        let mut game = Game::new(level(&blocks), &runner, &[[-1.5, 2.4, 0.0], [-2.5, 2.4, 0.5]]);
        assert_all_arrive(&mut game, |[x, _, z]| at(12.0 + x, z), 4.0, 0.9);
    }
}
