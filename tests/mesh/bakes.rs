//! What is baked from triangles and solids.

use surefoot::limits::NOT_WALKABLE;
use surefoot::*;

use crate::support::*;

#[test]
fn a_floor_keeps_the_radius_from_its_edges_and_walls() {
    let graph = level(&two_gaps());
    let profile = graph.create_profile(&person()).unwrap();
    for corner in graph.polygons(profile).unwrap().iter().flat_map(|polygon| &polygon.corners) {
        let [x, y, z] = corner.position;
        assert!(y == 0.0 && x.abs() <= 4.5 && z.abs() <= 4.5, "{corner:?}");
        assert!(two_gaps()[1..].iter().all(|&wall| clearance(wall, corner.position) >= 0.4), "{corner:?}");
    }
    assert_eq!(survey(&graph, profile).1, 1);
}

/// A crack would be an edge far from any pillar. The floor's middle is the corner of four tiles.
#[test]
fn a_thousand_floors_with_pillars_bake_with_no_cracks_at_seams() {
    for seed in 0..1000 {
        let mut random = Random(seed);
        let pillars: Vec<Block> = (0..1 + seed % 14).map(|_| random.pillar(7.0, 2.0)).collect();
        let graph = level(&[&[ground(9.0)], &pillars[..]].concat());
        let profile = graph.create_profile(&ProfileOptions { min_region_area: 0.0, ..person() }).unwrap();
        let room = |point: Point| {
            pillars
                .iter()
                .map(|&pillar| clearance(pillar, point))
                .fold(9.0 - point[0].abs().max(point[2].abs()), f32::min)
        };
        for polygon in
            graph.polygons(profile).unwrap().iter().filter(|polygon| polygon.corners[0].position[1] == 0.0)
        {
            for (index, corner) in polygon.corners.iter().enumerate().filter(|(_, corner)| corner.is_edge) {
                let next = polygon.corners[(index + 1) % polygon.corners.len()].position;
                let middle = [0, 1, 2].map(|axis| (corner.position[axis] + next[axis]) / 2.0);
                assert!(
                    (0.28..1.1).contains(&room(middle)),
                    "seed {seed}: the edge at {middle:?} has {} m of room",
                    room(middle)
                );
            }
        }
        for point in (0..30).map(|_| random.point(9.0)).filter(|&point| room(point) > 1.1) {
            assert!(
                graph.nearest_point(profile, point, 1e-4).unwrap().is_some(),
                "seed {seed}: no floor at {point:?}"
            );
        }
    }
}

#[test]
fn steps_slopes_and_low_ceilings_follow_the_profile() {
    let reaches = |build: &dyn Fn(&Graph), profile: ProfileOptions, goal: Point| {
        let graph = level(&[[[-6.0, -1.0, -2.0], [0.0, 0.0, 2.0]]]);
        build(&graph);
        graph.commit().unwrap();
        graph.can_reach(graph.create_profile(&profile).unwrap(), at(-4.0, 0.0), goal).unwrap()
    };
    for (height, is_taken) in [(0.4, true), (0.45, false)] {
        let step = |graph: &Graph| graph.add_box(None, [0.0, -1.0, -2.0], [8.0, height, 2.0]).unwrap();
        assert_eq!(reaches(&step, person(), [6.0, height, 0.0]), is_taken, "a step of {height}");
    }
    for (rise, is_taken) in [(8.0, true), (8.6, false)] {
        let slope = |graph: &Graph| {
            add_ramp(graph, [0.0, 0.0], [8.0, rise], [-2.0, 2.0], 0);
            add_ramp(graph, [8.0, rise], [14.0, rise], [-2.0, 2.0], 0);
        };
        assert_eq!(
            reaches(&slope, ProfileOptions { step_height: 0.0, ..person() }, [12.0, rise, 0.0]),
            is_taken,
            "a rise of {rise}"
        );
    }
    for (room, is_taken) in [(2.0, true), (1.9, false)] {
        let beam = |graph: &Graph| {
            graph.add_box(None, [0.0, -1.0, -2.0], [8.0, 0.0, 2.0]).unwrap();
            graph.add_box(None, [1.0, room, -2.0], [2.0, 3.0, 2.0]).unwrap();
        };
        assert_eq!(reaches(&beam, person(), at(6.0, 0.0)), is_taken, "{room} m of head room");
    }
}

/// A ramp that winds three times round a post, all in one tile or across four.
fn spiral(center: f32) -> (Graph, impl Fn(f32, f32) -> Point) {
    let point = move |turns: f32, radius: f32| {
        let (sine, cosine) = (turns * std::f32::consts::TAU).sin_cos();
        [center + radius * cosine, 3.0 * turns, center + radius * sine]
    };
    let graph = empty(GraphKind::Mesh);
    let vertices: Vec<Point> =
        (0..=96).flat_map(|step| [2.0, 6.0].map(|radius| point(step as f32 / 32.0, radius))).collect();
    let triangles: Vec<[u32; 3]> = (0..96)
        .map(|step| 2 * step)
        .flat_map(|it| [[it, it + 2, it + 1], [it + 1, it + 2, it + 3]])
        .collect();
    graph.add_triangles(None, &vertices, &triangles, &[]).unwrap();
    graph.commit().unwrap();
    (graph, point)
}

#[test]
fn an_agent_climbs_the_storeys_of_a_spiral_with_its_feet_on_the_ground() {
    for center in [8.0, 0.0, 10_000.0] {
        let (graph, point) = spiral(center);
        let mut game = Game::new(graph, &person(), &[point(0.1, 4.0)]);
        assert_eq!(survey(&game.graph, game.profile).1, 1);
        game.go(0, point(2.9, 4.0));
        game.assert_ends(Outcome::Arrived, point(2.9, 4.0), 0.1);
        for [x, y, z] in game.trail {
            let turns = (z - center).atan2(x - center) / std::f32::consts::TAU - y / 3.0;
            assert!(3.0 * (turns - turns.round()).abs() < 0.08, "{:?} is off the ramp", [x, y, z]);
        }
    }
}

#[test]
fn heights_follow_hills_and_paths_over_them_are_straight() {
    let height = |x: f32, z: f32| 1.5 * (x / 4.0).sin() * (z / 5.0).cos();
    let vertices: Vec<Point> = (0..61 * 61)
        .map(|index| [(index % 61 - 30) as f32, (index / 61 - 30) as f32])
        .map(|[x, z]| [x, height(x, z), z])
        .collect();
    let squares = (0..60 * 61).filter(|index| index % 61 < 60);
    let graph = empty(GraphKind::Mesh);
    graph
        .add_triangles(
            None,
            &vertices,
            &squares.flat_map(|it| [[it, it + 61, it + 1], [it + 1, it + 61, it + 62]]).collect::<Vec<_>>(),
            &[],
        )
        .unwrap();
    graph.commit().unwrap();
    let (profile, mut random) = (graph.create_profile(&person()).unwrap(), Random(1));
    for _ in 0..300 {
        let [from, to] = [(); 2].map(|()| random.point(28.0)).map(|[x, _, z]| [x, height(x, z), z]);
        assert_near(graph.standable_point(profile, from).unwrap().unwrap(), from, 0.07);
        assert_eq!(path(&graph, profile, from, to).points.len(), 2);
    }
}

#[test]
fn triangles_carry_areas_and_may_be_degenerate_doubled_or_not_walkable() {
    let graph = empty(GraphKind::Mesh);
    for (x, area) in [([0.0, 30.0], 0), ([0.0, 30.0], 0), ([10.0, 14.0], 7), ([20.0, 21.0], NOT_WALKABLE)] {
        add_ramp(&graph, [x[0], 0.0], [x[1], 0.0], [-3.0, 3.0], area);
    }
    graph
        .add_triangles(
            None,
            &[at(1.0, 1.0), at(2.0, 2.0), at(3.0, 3.0)],
            &[[0, 0, 0], [0, 1, 2], [0, 1, 1]],
            &[],
        )
        .unwrap();
    graph.commit().unwrap();
    let profile = graph.create_profile(&person()).unwrap();
    let areas = |x: f32| graph.nearest_point(profile, at(x, 0.0), 0.01).unwrap().map(|point| point.areas);
    assert_eq!([5.0, 12.0, 17.0, 20.5, 25.0].map(areas), [Some(1), Some(1 << 7), Some(1), None, Some(1)]);
    assert_eq!(survey(&graph, profile).1, 2);

    let mut wader = person();
    wader.area_costs[7] = 3.0;
    let cost = path(&graph, graph.create_profile(&wader).unwrap(), at(2.0, 0.0), at(18.0, 0.0)).cost;
    assert!((cost - (12.0 + 4.0 * 3.0) / 4.0).abs() < 0.1, "{cost}");
}

#[test]
fn islands_under_the_least_area_are_left_out_wherever_tiles_divide_them() {
    let graph = level(&[[[-1.5, 0.0, -1.5], [1.5, 1.0, 1.5]], [[20.0, 0.0, 0.0], [30.0, 1.0, 10.0]]]);
    for (min_region_area, islands) in [(2.0, 2), (4.0, 1)] {
        assert_eq!(
            survey(&graph, graph.create_profile(&ProfileOptions { min_region_area, ..person() }).unwrap()).1,
            islands
        );
    }
}

#[test]
fn other_axes_and_units_give_the_same_path() {
    type Turn = fn(Point) -> Point;
    let frames: [(Axes, Turn); 3] = [
        (Axes::YUp, |point| point),
        (Axes::YDown, |[x, y, z]| [x, -y, -z]),
        (Axes::ZUp, |[x, y, z]| [x, -z, y]),
    ];
    for (axes, turn) in frames {
        let convert = |point: Point| turn(point).map(|metres| metres * 100.0);
        let graph = Graph::new(&GraphOptions {
            kind: GraphKind::Mesh,
            axes,
            units_per_metre: 100.0,
            ..Default::default()
        })
        .unwrap();
        let corners = [at(-9.0, -9.0), at(-9.0, 9.0), at(9.0, 9.0), at(9.0, -9.0)].map(convert);
        graph.add_triangles(None, &corners, &[[0, 1, 2], [0, 2, 3]], &[]).unwrap();
        graph.commit().unwrap();
        // A plank along x, turned so that it lies from the goal's side towards the start's.
        let [a, b] = [[-4.0, 0.0, -0.1], [4.0, 1.0, 0.1]].map(convert);
        let (min, max) = ([0, 1, 2].map(|it| a[it].min(b[it])), [0, 1, 2].map(|it| a[it].max(b[it])));
        let yaw = if axes == Axes::YDown { -45.0 } else { 45.0 };
        graph.create_obstacle(&ObstacleOptions { min, max, yaw, ..Default::default() }).unwrap();
        let profile = graph.create_profile(&ProfileOptions::person(100.0)).unwrap();
        let hit = graph.raycast(profile, convert(at(2.0, 5.0)), convert(at(2.0, -8.0))).unwrap().unwrap();
        assert_near(hit.position, convert(at(2.0, -2.0 + 0.6 * 2_f32.sqrt())), 1.0);
    }
}

#[test]
fn a_bake_shows_its_progress_and_a_cancelled_one_changes_nothing() {
    let graph = level(&[ground(5.0)]);
    let (profile, group) = (graph.create_profile(&person()).unwrap(), graph.create_group(0).unwrap());
    let before = graph.polygons(profile).unwrap();
    assert_eq!((graph.bake_progress(), graph.cancel_bake()), (None, false));
    graph.add_box(Some(group), [0.0, -1.0, 0.0], [4000.0, 0.0, 4000.0]).unwrap();
    std::thread::scope(|scope| {
        let bake = scope.spawn(|| graph.commit());
        while graph.bake_progress().is_none_or(|done| done == 0.0) {
            std::thread::yield_now();
        }
        assert_eq!(graph.polygons(profile).unwrap(), before);
        assert!(graph.cancel_bake());
        assert_eq!(bake.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
    });
    assert_eq!((graph.polygons(profile).unwrap(), graph.bake_progress()), (before, None));
    graph.clear_group(group).unwrap();
    graph.add_box(None, [0.0, -1.0, 0.0], [40.0, 0.0, 4.0]).unwrap();
    graph.commit().unwrap();
    assert!(graph.can_reach(profile, at(0.0, 0.0), at(38.0, 2.0)).unwrap());
}

#[test]
fn an_open_ramp_over_a_floor_leads_to_its_deck_wherever_tiles_fall() {
    for shift in (0..40).map(|step| step as f32 * 0.37) {
        let graph = level(&[ground(30.0), [[shift + 6.5, 2.8, -4.0], [shift + 12.0, 3.0, 4.0]]]);
        add_ramp(&graph, [shift, 0.0], [shift + 6.5, 3.0], [-2.0, 2.0], 0);
        let along_z =
            [[-24.0, 3.0, shift - 6.5], [-24.0, 0.0, shift], [-20.0, 0.0, shift], [-20.0, 3.0, shift - 6.5]];
        graph.add_triangles(None, &along_z, &[[0, 1, 2], [0, 2, 3]], &[]).unwrap();
        graph.add_box(None, [-28.0, 2.8, shift - 12.0], [-18.0, 3.0, shift - 6.5]).unwrap();
        graph.commit().unwrap();
        let profile = graph.create_profile(&person()).unwrap();
        assert_eq!(survey(&graph, profile).1, 1, "shifted by {shift}");
        for along in (1..65).map(|step| step as f32 / 10.0) {
            for point in [[shift + along, along * 3.0 / 6.5, 0.0], [-22.0, along * 3.0 / 6.5, shift - along]]
            {
                assert_near(graph.standable_point(profile, point).unwrap().unwrap(), point, 0.1);
            }
        }
    }
}

/// The shelf is both within a step of the floor and high enough to walk under. Tiles meet at x = 0.
#[test]
fn each_of_two_storeys_that_cross_a_seam_is_joined_only_to_itself() {
    let graph = level(&[[[-6.0, -1.0, 1.0], [6.0, 0.0, 5.0]], [[-6.0, 1.05, 1.0], [6.0, 1.1, 5.0]]]);
    let profile =
        graph.create_profile(&ProfileOptions { height: 1.0, step_height: 1.2, ..person() }).unwrap();
    let spots = [[-3.0, 0.0, 3.0], [3.0, 0.0, 3.0], [-3.0, 1.1, 3.0], [3.0, 1.1, 3.0]];
    for (from, to) in spots.iter().flat_map(|&from| spots.map(|to| (from, to))) {
        assert_eq!(graph.can_reach(profile, from, to).unwrap(), from[1] == to[1], "{from:?} to {to:?}");
    }
}
