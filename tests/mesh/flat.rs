//! The exact bake for top-down games.

use surefoot::*;

use crate::support::*;

fn point_sized() -> ProfileOptions {
    ProfileOptions { width: 0.0, ..person() }
}

fn square(low: f32, high: f32) -> [Point; 4] {
    [at(low, low), at(high, low), at(high, high), at(low, high)]
}

#[test]
fn a_floor_with_a_hole_is_exact() {
    let graph = empty(GraphKind::TopDown);
    graph.add_floor(None, &[&square(-50.0, 50.0), &square(-10.0, 10.0)]).unwrap();
    graph.commit().unwrap();
    let (point, person) =
        (graph.create_profile(&point_sized()).unwrap(), graph.create_profile(&person()).unwrap());
    assert_eq!(survey(&graph, point), (9600.0, 1));
    let corners: Vec<Point> =
        path(&graph, point, at(-40.0, 1.0), at(40.0, 1.0)).points.iter().map(|it| it.position).collect();
    assert_eq!(corners, [at(-40.0, 1.0), at(-10.0, 10.0), at(10.0, 10.0), at(40.0, 1.0)]);
    let edge = graph.nearest_edge(person, at(3.0, 12.0)).unwrap().unwrap();
    assert_eq!((edge.position, edge.distance, edge.normal), (at(3.0, 10.5), 1.5, Some(at(0.0, 1.0))));
    assert!(graph.line_of_sight(at(-40.0, 0.0), at(40.0, 0.0)).unwrap(), "a pit hides nothing");
}

#[test]
fn floors_that_meet_on_a_slant_are_joined_and_walls_part_them() {
    let graph = empty(GraphKind::TopDown);
    graph.add_floor(None, &[&[at(0.0, 0.0), at(10.0, 0.0), at(17.1, 21.3), at(0.0, 21.3)]]).unwrap();
    graph
        .add_floor(
            None,
            &[&[at(10.0 + 7.1 / 3.0, 7.1), at(30.0, 0.0), at(30.0, 20.0), at(10.0 + 7.1 / 1.5, 14.2)]],
        )
        .unwrap();
    graph.commit().unwrap();
    let profiles = [person(), point_sized()].map(|profile| graph.create_profile(&profile).unwrap());
    assert_eq!(
        profiles.map(|profile| path(&graph, profile, at(2.0, 10.0), at(28.0, 10.0)).points.len()),
        [2, 2]
    );
    graph.add_segment(None, at(5.0, -1.0), at(6.0, 30.0), SegmentKind::Solid).unwrap();
    graph.commit().unwrap();
    assert_eq!(
        profiles.map(|profile| graph.can_reach(profile, at(2.0, 10.0), at(28.0, 10.0)).unwrap()),
        [false; 2]
    );
    assert!(!graph.line_of_sight(at(2.0, 10.0), at(28.0, 10.0)).unwrap());
}

#[test]
fn a_grid_in_xy_is_walked_in_pixels() {
    for axes in [Axes::ZUp, Axes::YDown] {
        let graph = Graph::new(&GraphOptions {
            kind: GraphKind::TopDown,
            axes,
            units_per_metre: 16.0,
            ..Default::default()
        })
        .unwrap();
        let tiles: Vec<TileKind> = "..#....#......."
            .bytes()
            .map(|cell| if cell == b'#' { TileKind::Solid } else { TileKind::Empty })
            .collect();
        graph
            .add_tiles(
                None,
                &TileOptions { cell_width: 32.0, cell_height: 32.0, columns: 5, ..Default::default() },
                &tiles,
            )
            .unwrap();
        graph.commit().unwrap();
        let mut game = Game::new(graph, &ProfileOptions::person(16.0), &[[16.0, 16.0, 7.0]]);
        game.go(0, [144.0, 16.0, -3.0]);
        game.assert_ends(Outcome::Arrived, [144.0, 16.0, 0.0], 1.0);
        assert!(
            game.trail.iter().all(|&[x, y, _]| !(64.0..96.0).contains(&x) || y >= 71.9),
            "{:?}",
            game.trail
        );
    }
}

#[test]
fn turned_walls_keep_a_body_its_radius_away_and_no_farther() {
    for seed in 0..150 {
        let (graph, mut random) = (empty(GraphKind::TopDown), Random(seed));
        graph.add_floor(None, &[&square(-15.0, 15.0)]).unwrap();
        let walls: Vec<(Block, f32)> =
            (0..12).map(|_| (random.pillar(10.0, 5.0), random.between(0.0, 180.0))).collect();
        walls.iter().for_each(|&([min, max], yaw)| {
            graph.add_solid(None, &SolidOptions { min, max, yaw, ..Default::default() }).unwrap()
        });
        graph.commit().unwrap();
        let profile = graph.create_profile(&person()).unwrap();
        for point in (0..200).map(|_| random.point(14.4)) {
            let room = |&(wall, yaw): &(Block, f32)| {
                let (middle, (sine, cosine)) =
                    ([0, 2].map(|it| (wall[0][it] + wall[1][it]) / 2.0), yaw.to_radians().sin_cos());
                let (x, z) = (point[0] - middle[0], point[2] - middle[1]);
                clearance(wall, at(middle[0] + x * cosine - z * sine, middle[1] + x * sine + z * cosine))
            };
            let (room, is_on) = (
                walls.iter().map(room).fold(9.0, f32::min),
                graph.nearest_point(profile, point, 1e-4).unwrap().is_some(),
            );
            assert!(
                if is_on { room > 0.498 } else { room < 0.55 },
                "seed {seed}: {point:?} has {room} m of room"
            );
        }
        let path = path(&graph, profile, at(-14.0, -14.0), at(14.0, 14.0));
        assert_walkable(&graph, profile, &path);
    }
}

fn shared(name: &str) -> String {
    let path = format!("{}/../shared/levels/grid/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path).expect(&path)
}

#[test]
#[ignore = "needs ../shared/levels"]
fn paths_on_benchmark_grids_are_near_the_optimum_and_never_under_it() {
    for (map, lengths) in [("arena.map", "arena.anyangle.tsv"), ("Aurora.map", "aurora.anyangle.tsv")] {
        let (map, lengths) = (shared(map), shared(lengths));
        let rows: Vec<&str> = map.lines().skip(4).collect();
        let tiles: Vec<TileKind> = rows
            .concat()
            .bytes()
            .map(|cell| if cell == b'.' { TileKind::Empty } else { TileKind::Solid })
            .collect();
        let graph = empty(GraphKind::TopDown);
        graph
            .add_tiles(None, &TileOptions { columns: rows[0].len() as u32, ..Default::default() }, &tiles)
            .unwrap();
        graph.commit().unwrap();
        let profile = graph.create_profile(&point_sized()).unwrap();
        let ratio = |line: &str| {
            let row: Vec<f32> = line.split('\t').map(|number| number.parse().unwrap()).collect();
            let path = path(&graph, profile, at(row[0], row[1]), at(row[2], row[3]));
            assert!(
                path.kind == PathKind::Complete && length(&path) >= row[4] * (1.0 - 2e-5),
                "{line}: {} m by {path:?}",
                length(&path)
            );
            assert_walkable(&graph, profile, &path);
            length(&path) / row[4]
        };
        let ratios: Vec<f32> = lengths.lines().skip(1).map(ratio).collect();
        let (mean, worst) =
            (ratios.iter().sum::<f32>() / ratios.len() as f32, ratios.iter().copied().fold(1.0, f32::max));
        println!("{} paths are {mean} of the optimum, and at worst {worst}", ratios.len());
        assert!(mean <= 1.01 && worst <= 1.15, "mean {mean}, worst {worst}");
    }
}
