//! Neither a body nor a goal passes through a solid, over a gap, or between shapes that touch.

use surefoot::*;

use crate::support::*;

const OFF_GRAPH: Outcome = Outcome::Obstructed(Reason::OffGraph);

fn longest_step(game: &Game, start: Point) -> f32 {
    let trail = Vec::from_iter([start].into_iter().chain(game.trail.iter().copied()));
    trail.windows(2).map(|pair| distance(pair[0], [pair[1][0], pair[0][1], pair[1][2]])).fold(0.0, f32::max)
}

fn with_walls(kind: GraphKind, walls: &[Block]) -> Graph {
    let graph = if kind == GraphKind::Mesh { level(&[ground(12.0)]) } else { floors(&[[[-12.0, 12.0]; 2]]) };
    walls.iter().for_each(|&[min, max]| graph.add_box(None, min, max).unwrap());
    graph.commit().unwrap();
    graph
}

/// Whether a line passes through a block, as seen from above.
fn meets(block: Block, a: Point, b: Point) -> bool {
    let shrunk =
        [[block[0][0] + 0.01, 0.0, block[0][2] + 0.01], [block[1][0] - 0.01, 0.0, block[1][2] - 0.01]];
    (0..=400)
        .map(|it| it as f32 / 400.0)
        .any(|it| clearance(shrunk, at(a[0] + it * (b[0] - a[0]), a[2] + it * (b[2] - a[2]))) == 0.0)
}

fn thin_walls(random: &mut Random) -> Vec<Block> {
    let thin = |index: usize| {
        let ([x, _, z], length) = (random.point(6.0), random.between(1.0, 6.0));
        if index.is_multiple_of(2) {
            wall([x, x + 0.15], [z, z + length])
        } else {
            wall([x, x + length], [z, z + 0.15])
        }
    };
    (0..36).map(thin).collect()
}

#[test]
fn a_goal_resolves_through_no_wall() {
    let mut hidden = 0;
    for seed in 0..12 {
        let (mut random, kind) = (Random(seed), [GraphKind::Mesh, GraphKind::TopDown][seed as usize % 2]);
        let walls = thin_walls(&mut random);
        let graph = with_walls(kind, &walls);
        let profile = graph.create_profile(&person()).unwrap();
        for goal in (0..400)
            .map(|_| random.point(6.0))
            .filter(|&it| walls.iter().all(|&wall| clearance(wall, it) > 0.01))
        {
            let is_hidden = |point: Point| walls.iter().any(|&wall| meets(wall, goal, point));
            let (nearest, resolved) = (
                graph.nearest_point(profile, goal, 2.0).unwrap(),
                graph.standable_point(profile, goal).unwrap(),
            );
            assert!(!resolved.is_some_and(is_hidden), "seed {seed}: {goal:?} resolves to {resolved:?}");
            let nearest = nearest.map(|it| it.position);
            hidden += usize::from(nearest.is_some_and(is_hidden));
            let is_plain = nearest.is_some_and(|it| {
                walls
                    .iter()
                    .all(|&[min, max]| !meets([min.map(|it| it - 0.03), max.map(|it| it + 0.03)], goal, it))
            });
            assert!(
                !is_plain || resolved == nearest,
                "seed {seed}: {goal:?} resolves to {resolved:?}, not {nearest:?}"
            );
        }
    }
    assert!(hidden > 50, "{hidden}");
}

#[test]
fn a_goal_inside_walls_resolves_to_their_nearest_side() {
    let parts =
        [wall([-0.5, 0.0], [-3.0, 3.0]), wall([0.0, 0.5], [-3.0, 3.0]), wall([-3.0, -0.5], [-3.0, 3.0])];
    for kind in [GraphKind::Mesh, GraphKind::TopDown] {
        let graph = with_walls(kind, &parts);
        let profile = graph.create_profile(&person()).unwrap();
        assert_near(graph.standable_point(profile, at(-0.3, 0.0)).unwrap().unwrap(), at(1.0, 0.0), 0.2);
    }
}

#[test]
fn a_body_that_is_spawned_off_the_mesh_walks_on_to_it_through_no_wall() {
    let (mut walked, mut stranded) = (0, 0);
    for seed in 0..8 {
        let (mut random, kind) = (Random(seed), [GraphKind::Mesh, GraphKind::TopDown][seed as usize % 2]);
        let walls = thin_walls(&mut random);
        let mut game = Game::new(with_walls(kind, &walls), &person(), &[at(-11.0, -11.0)]);
        for start in (0..60)
            .map(|_| random.point(6.0))
            .filter(|&it| walls.iter().all(|&wall| clearance(wall, it) > 0.01))
        {
            if game.graph.nearest_point(game.profile, start, 0.1).unwrap().is_some() {
                continue;
            }
            game.graph.warp(game.agent(0), start).unwrap();
            (game.bodies[0].position, game.trail) = (start, vec![]);
            game.play(0.1);
            game.go(0, at(11.0, 11.0));
            game.play(1.5);
            let outcome = game.status(0).last_outcome.filter(|_| !game.status(0).is_moving);
            let is_clear =
                game.trail.iter().all(|&point| walls.iter().all(|&wall| clearance(wall, point) > 0.0));
            assert!(
                is_clear && longest_step(&game, start) < 0.11,
                "seed {seed} from {start:?}: {:?}",
                game.trail
            );
            let is_on = game.graph.nearest_point(game.profile, game.position(), 0.1).unwrap().is_some();
            assert_eq!(is_on, outcome != Some(OFF_GRAPH), "seed {seed} from {start:?}: {outcome:?}");
            (walked, stranded) = (walked + usize::from(is_on), stranded + usize::from(!is_on));
            game.graph.stop(game.agent(0), StopKind::Safe).unwrap();
        }
    }
    assert!(walked > 100 && stranded > 0, "{walked} and {stranded}");
}

#[test]
fn a_shelf_that_closes_the_mesh_under_a_body_puts_it_on_no_other_side_or_storey() {
    let graph =
        level(&[[[-12.0, -5.0, -12.0], [12.0, -4.0, 12.0]], ground(12.0), wall([-0.1, 0.1], [-12.0, 12.0])]);
    let mut game = Game::new(graph, &person(), &[at(0.62, 0.0)]);
    game.play(0.5);
    game.graph.add_box(None, at(1.15, -3.0), [2.5, 3.0, 3.0]).unwrap();
    game.graph.commit().unwrap();
    game.go(0, at(8.0, 0.0));
    game.assert_ends(OFF_GRAPH, at(0.62, 0.0), 0.15);
}

#[test]
fn a_walker_whose_bridge_is_removed_is_not_put_on_the_bank_and_goes_on_when_it_is_back() {
    for kind in [GraphKind::Mesh, GraphKind::TopDown] {
        let graph = empty(kind);
        let add = |graph: &Graph, group, [left, right]: [f32; 2]| match kind {
            GraphKind::Mesh => graph.add_box(group, [left, -1.0, -2.0], [right, 0.0, 2.0]).unwrap(),
            _ => graph
                .add_floor(group, &[&[at(left, -2.0), at(right, -2.0), at(right, 2.0), at(left, 2.0)]])
                .unwrap(),
        };
        let bridge = graph.create_group(0).unwrap();
        [(None, [-9.0, -1.2]), (None, [1.2, 9.0]), (Some(bridge), [-1.2, 1.2])]
            .into_iter()
            .for_each(|(group, x)| add(&graph, group, x));
        graph.commit().unwrap();
        let mut game = Game::new(graph, &person(), &[at(-4.0, 0.0)]);
        game.go(0, at(6.0, 0.0));
        game.play(1.0);
        game.graph.clear_group(bridge).unwrap();
        game.graph.commit().unwrap();
        game.assert_ends(OFF_GRAPH, at(0.0, 0.0), 0.2);
        add(&game.graph, Some(bridge), [-1.2, 1.2]);
        game.graph.commit().unwrap();
        game.play(0.1);
        game.go(0, at(6.0, 0.0));
        game.assert_ends(Outcome::Arrived, at(6.0, 0.0), 0.05);
    }
}

#[test]
fn a_body_that_a_commit_walls_in_walks_out_or_waits_for_the_wall_to_go() {
    for kind in [GraphKind::Mesh, GraphKind::TopDown] {
        for (half, can_leave) in [(0.3, true), (1.3, true), (4.0, false)] {
            let mut game = Game::new(with_walls(kind, &[]), &person(), &[at(0.1, 0.0)]);
            game.play(0.2);
            let group = game.graph.create_group(0).unwrap();
            game.graph.add_box(Some(group), at(-half, -half), [half, 3.0, half]).unwrap();
            game.graph.commit().unwrap();
            game.play(1.0);
            game.go(0, at(-8.0, 0.0));
            if !can_leave {
                game.assert_ends(OFF_GRAPH, at(0.1, 0.0), 0.01);
                game.graph.clear_group(group).unwrap();
                game.graph.commit().unwrap();
                game.play_with(0.2, |game| game.go(0, at(-8.0, 0.0)));
            }
            game.assert_ends(Outcome::Arrived, at(-8.0, 0.0), 0.05);
            assert!(longest_step(&game, at(0.1, 0.0)) < 0.11, "{kind:?} {half}");
        }
    }
}

/// Each square of a random board is a floor of its own, or a wall of its own. Only squares that share a side are joined.
#[test]
fn shapes_that_share_only_a_point_leave_no_way_between_them() {
    const SIDE: usize = 7;
    for seed in 0..48 {
        let (mut random, graph) = (Random(seed), empty(GraphKind::TopDown));
        let is_open = Vec::from_iter((0..SIDE * SIDE).map(|_| random.between(0.0, 1.0) < 0.55));
        let is_exact = seed % 4 < 2;
        let (sine, cosine) = if is_exact { (0.0, 1.0) } else { random.between(0.0, 6.0).sin_cos() };
        let shift = if is_exact { at(-6.0, -4.0) } else { random.point(3.0) };
        let place = |x: f32, z: f32| {
            at(2.0 * (x * cosine - z * sine) + shift[0], 2.0 * (x * sine + z * cosine) + shift[2])
        };
        let ring = |x: usize, z: usize, size: usize| {
            [[0, 0], [size, 0], [size, size], [0, size]].map(|[u, v]| place((x + u) as f32, (z + v) as f32))
        };
        let has_walls = seed % 2 == 0;
        if has_walls {
            graph.add_floor(None, &[&ring(0, 0, SIDE)]).unwrap();
        }
        for square in (0..SIDE * SIDE).filter(|&square| is_open[square] != has_walls) {
            let ring = ring(square % SIDE, square / SIDE, 1);
            if has_walls { graph.add_polygon(None, &ring) } else { graph.add_floor(None, &[&ring]) }.unwrap();
        }
        graph.commit().unwrap();
        let profile = graph.create_profile(&ProfileOptions { width: 0.0, ..person() }).unwrap();

        let mut labels = Vec::from_iter(0..SIDE * SIDE);
        let beside = (0..SIDE * SIDE)
            .flat_map(|it| [(it % SIDE > 0).then(|| [it, it - 1]), (it >= SIDE).then(|| [it, it - SIDE])]);
        for [a, b] in beside.flatten().filter(|pair| pair.iter().all(|&it| is_open[it])) {
            let (old, new) = (labels[a], labels[b]);
            labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
        }
        let open = Vec::from_iter((0..SIDE * SIDE).filter(|&square| is_open[square]));
        let middle = |square: usize| place((square % SIDE) as f32 + 0.5, (square / SIDE) as f32 + 0.5);
        for (&a, &b) in open.iter().flat_map(|a| open.iter().map(move |b| (a, b))) {
            let path = path(&graph, profile, middle(a), middle(b));
            assert_eq!(path.kind == PathKind::Complete, labels[a] == labels[b], "seed {seed}: {path:?}");
        }
    }
}
