//! Obstacles that carve, and geometry that changes.

use surefoot::*;

use crate::support::*;

fn pillared(seed: u64) -> (Graph, ProfileId, Random) {
    let mut random = Random(seed);
    let blocks: Vec<Block> = (0..25).map(|_| random.pillar(18.0, 4.0)).chain([ground(20.0)]).collect();
    let graph = level(&blocks);
    let profile = graph.create_profile(&person()).unwrap();
    (graph, profile, random)
}

#[test]
fn carving_and_then_removing_obstacles_gives_back_the_same_paths() {
    for seed in 0..40 {
        let (graph, profile, mut random) = pillared(seed);
        let trips: Vec<[Point; 2]> = (0..40).map(|_| [random.point(19.0), random.point(19.0)]).collect();
        let paths = || trips.iter().map(|&[from, to]| path(&graph, profile, from, to)).collect::<Vec<_>>();
        let (before, mut obstacles) = (paths(), Vec::new());
        for round in 0..60 {
            obstacles.push(graph.create_obstacle(&random.obstacle(18.0, 6.0)).unwrap());
            if round % 3 == 2 {
                graph.destroy_obstacle(obstacles.swap_remove(round * 7 % obstacles.len())).unwrap();
            }
            graph.can_reach(profile, trips[0][0], trips[0][1]).unwrap();
        }
        assert_ne!(paths(), before);
        obstacles.into_iter().for_each(|obstacle| graph.destroy_obstacle(obstacle).unwrap());
        assert_eq!(paths(), before, "seed {seed}");
    }
}

/// The exact bake is an oracle: it makes the same holes by other means, all at once.
#[test]
fn carved_holes_give_the_paths_that_baked_walls_do() {
    let (mut carved_length, mut baked_length) = (0.0, 0.0);
    for seed in 0..60 {
        let (mut random, [carved, baked]) = (Random(seed), [(); 2].map(|()| empty(GraphKind::TopDown)));
        let floor = [at(-25.0, -25.0), at(25.0, -25.0), at(25.0, 25.0), at(-25.0, 25.0)];
        let profiles = [&carved, &baked].map(|graph| {
            graph.add_floor(None, &[&floor]).unwrap();
            graph.commit().unwrap();
            graph.create_profile(&person()).unwrap()
        });
        for _ in 0..50 {
            let options @ ObstacleOptions { min, max, yaw, .. } =
                ObstacleOptions { form: VolumeForm::Box, ..random.obstacle(22.0, 7.0) };
            carved.create_obstacle(&options).unwrap();
            carved.standable_point(profiles[0], at(0.0, 0.0)).unwrap();
            baked.add_solid(None, &SolidOptions { min, max, yaw, ..Default::default() }).unwrap();
        }
        baked.commit().unwrap();
        assert!((survey(&carved, profiles[0]).0 - survey(&baked, profiles[1]).0).abs() < 0.5, "seed {seed}");
        for _ in 0..60 {
            let ends = [(); 2].map(|()| baked.nearest_point(profiles[1], random.point(24.0), 0.0).unwrap());
            let [Some(from), Some(to)] = ends.map(|end| Some(end?.position)) else { continue };
            let (ours, exact) = (path(&carved, profiles[0], from, to), path(&baked, profiles[1], from, to));
            assert_eq!(ours.kind, exact.kind, "seed {seed}: from {from:?} to {to:?}");
            let misses = [&ours, &exact].map(|path| distance(path.points.last().unwrap().position, to));
            assert!((misses[0] - misses[1]).abs() < 0.01, "seed {seed}: {ours:?} and {exact:?}");
            assert_walkable(&carved, profiles[0], &ours);
            (carved_length, baked_length) = (carved_length + length(&ours), baked_length + length(&exact));
        }
    }
    assert!((carved_length / baked_length - 1.0).abs() < 0.01, "{carved_length} m for {baked_length} m");
}

#[test]
fn an_obstacle_carves_while_it_stands_still() {
    let mut game = Game::new(level(&[ground(10.0)]), &person(), &[at(-8.0, -8.0), at(8.0, 8.0)]);
    let is_carved =
        |game: &Game| game.graph.nearest_point(game.profile, at(0.0, 0.0), 0.01).unwrap().is_none();
    let put = |game: &Game, id, x: f32| {
        game.graph.move_obstacle(id, [x - 1.0, 0.0, -1.0], [x + 1.0, 1.0, 1.0], 0.0).unwrap()
    };
    for (carving, expected) in [
        (Carving::WhenStill, [true, true, false, false, true]),
        (Carving::Always, [true; 5]),
        (Carving::Never, [false; 5]),
    ] {
        let id = game
            .graph
            .create_obstacle(&ObstacleOptions {
                min: [-1.0, 0.0, -1.0],
                max: [1.0; 3],
                carving,
                ..Default::default()
            })
            .unwrap();
        let mut seen = vec![is_carved(&game)];
        for x in [0.09, 0.11] {
            put(&game, id, x);
            seen.push(is_carved(&game));
        }
        for steps in [23, 4] {
            // Two ticks make one step of the game.
            (0..steps).flat_map(|_| &game.bodies).for_each(|body| _ = game.graph.tick(body, DT).unwrap());
            seen.push(is_carved(&game));
        }
        assert_eq!(seen, expected, "{carving:?}");
        game.graph.destroy_obstacle(id).unwrap();
    }
    game.graph
        .create_obstacle(&ObstacleOptions {
            min: [-1.0; 3],
            max: [1.0; 3],
            moving: true,
            ..Default::default()
        })
        .unwrap();
    assert!(!is_carved(&game));
    game.play(0.6);
    assert!(is_carved(&game));
}

#[test]
fn an_obstacle_carves_only_its_own_storey() {
    let graph = level(&[ground(10.0), [[-10.0, 2.5, -10.0], [10.0, 3.0, 10.0]]]);
    let profile = graph.create_profile(&person()).unwrap();
    obstacle(&graph, [[-1.0, 3.0, -10.0], [1.0, 5.0, 10.0]]);
    assert_eq!(
        [0.0, 3.0].map(|y| graph.can_reach(profile, [-5.0, y, 0.0], [5.0, y, 0.0]).unwrap()),
        [true, false]
    );
}

#[test]
fn a_door_replans_only_the_routes_that_it_concerns() {
    let mut game = Game::new(level(&two_gaps()), &person(), &[at(2.25, -4.0), at(-4.0, 4.0)]);
    game.go(0, at(2.25, 4.0));
    game.go(1, at(-1.0, 4.0));
    game.play(0.2);
    obstacle(&game.graph, wall([1.5, 3.0], [-0.5, 0.5]));
    game.assert_ends(Outcome::Arrived, at(2.25, 4.0), 0.06);
    assert!(game.trail.iter().any(|point| point[0] < -1.5));
    assert_eq!([0, 1].map(|index| game.status(index).searches), [2, 1]);
}

#[test]
fn an_agent_that_a_door_closes_on_leaves_by_the_nearer_side() {
    let mut game = Game::new(level(&[ground(10.0)]), &person(), &[at(-0.3, 0.0)]);
    obstacle(&game.graph, wall([-1.0, 1.0], [-10.0, 10.0]));
    game.go(0, at(6.0, 3.0));
    game.assert_ends(UNREACHABLE, at(-1.5, 3.0), 0.06);
}

#[test]
fn a_level_that_is_added_again_is_rebaked_only_where_it_differs() {
    let graph = empty(GraphKind::Mesh);
    let group = graph.create_group(0).unwrap();
    let build = |graph: &Graph, blocks: &[Block]| {
        graph.clear_group(group).unwrap();
        blocks.iter().for_each(|&[min, max]| graph.add_box(Some(group), min, max).unwrap());
        graph.commit().unwrap();
    };
    build(&graph, &[ground(40.0)]);
    let mut game = Game::new(graph, &person(), &[at(-30.0, 25.0), at(-30.0, -25.0)]);
    game.go(0, at(30.0, 25.0));
    game.go(1, at(30.0, -25.0));
    game.play(1.0);
    let blocks = [wall([3.0, 4.0], [20.0, 30.0]), ground(40.0)];
    build(&game.graph, &blocks);
    game.assert_ends(Outcome::Arrived, at(30.0, 25.0), 0.06);
    assert_eq!([0, 1].map(|index| game.status(index).searches), [2, 1]);

    let fresh = level(&blocks);
    assert_eq!(
        game.graph.polygons(game.profile).unwrap(),
        fresh.polygons(fresh.create_profile(&person()).unwrap()).unwrap()
    );
}

#[test]
fn an_obstacle_that_is_destroyed_leaves_no_hole_for_bodies_whose_bakes_came_out_alike() {
    let graph = empty(GraphKind::Mesh);
    graph.add_box(None, [1.0, -1.0, 1.0], [13.0, 0.0, 13.0]).unwrap();
    graph.commit().unwrap();
    let profiles =
        [1.5, 2.0].map(|height| graph.create_profile(&ProfileOptions { height, ..person() }).unwrap());
    let corners =
        || profiles.map(|profile| path(&graph, profile, at(3.0, 7.0), at(11.0, 7.0)).points.len() - 2);
    let options = ObstacleOptions { min: at(6.0, 5.0), max: [8.0, 2.0, 9.0], ..Default::default() };
    let obstacle = graph.create_obstacle(&options).unwrap();
    assert!(corners().iter().all(|&count| count > 0));
    graph.destroy_obstacle(obstacle).unwrap();
    assert_eq!(corners(), [0, 0]);
}
