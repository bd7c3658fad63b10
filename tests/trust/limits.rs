//! Past a limit the refusal is quick and names it. Far from the origin, moves still end well.

use std::time::Instant;

use surefoot::limits::*;
use surefoot::*;

use crate::drivers::bakes::paths;
use crate::heap::peak;
use crate::levels::*;

const ORIGIN: Point = [0.0; 3];

#[track_caller]
fn refused<T>(limit: &str, work: impl FnOnce() -> Result<T>) {
    let (start, mut error) = (Instant::now(), None);
    let bytes = peak(|| error = work().err());
    println!("{limit}: {:?}, {} MB", start.elapsed(), bytes >> 20);
    let error = error.unwrap_or_else(|| panic!("{limit} was not enforced"));
    assert!(error.kind() == ErrorKind::LimitExceeded && error.to_string().contains(limit), "{error}");
    assert!(bytes < 900 << 20, "{limit} took {bytes} bytes to refuse");
}

#[test]
fn each_limit_is_named_and_refused_within_a_gigabyte() {
    let [side, mesh, flat] = KINDS.map(|kind| empty(kind, 1));
    let far = MAX_COORDINATE;
    refused("MAX_COORDINATE", || side.add_box(None, ORIGIN, [far * 1.01, 1.0, 0.0]));
    refused("MAX_EDGES", || side.add_polygon(None, &vec![ORIGIN; MAX_EDGES + 1]));
    let zigzag: Vec<Point> =
        (0..200).map(|corner| [far * (corner % 2 * 2 - 1) as f32, corner as f32, 0.0]).collect();
    refused("MAX_EDGE_METRES", || side.add_polygon(None, &zigzag));
    let grid = TileOptions { columns: 4096, ..Default::default() };
    refused("MAX_TILES", || side.add_tiles(None, &grid, &vec![TileKind::Empty; MAX_TILES + 4096]));
    let chequers: Vec<TileKind> =
        (0..MAX_TILES).map(|cell| [TileKind::Solid, TileKind::Empty][(cell + cell / 4096) % 2]).collect();
    refused("MAX_EDGES", || side.add_tiles(None, &grid, &chequers));
    refused("MAX_EDGES", || flat.add_tiles(None, &grid, &chequers));
    refused("MAX_TRIANGLES", || mesh.add_triangles(None, &[ORIGIN], &vec![[0; 3]; MAX_TRIANGLES + 1], &[]));
    refused("MAX_STOPS", || side.create_link(&Default::default(), &[ORIGIN; MAX_STOPS + 1]));
    refused("MAX_POINTS", || side.create_waypoints(&vec![ORIGIN; MAX_POINTS + 1], 0));
    refused("MAX_EVENTS", || Graph::new(&GraphOptions { event_capacity: u32::MAX, ..Default::default() }));
    refused("MAX_THREADS", || Graph::new(&GraphOptions { threads: u32::MAX, ..Default::default() }));
    refused("MAX_PROFILES", || (0..=MAX_PROFILES).try_for_each(|_| side.create_profile(&jumper()).map(drop)));
    refused("MAX_OBJECTS", || (0..=MAX_OBJECTS).try_for_each(|_| side.create_target(ORIGIN, 0).map(drop)));
    refused("MAX_SAVED_BYTES", || Graph::load(&[&b"SUREFOOT\x01\0\0\0"[..], &[0x7f; 12]].concat(), 1));

    mesh.add_box(None, [-far, -1.0, -far], [far, 0.0, far]).unwrap();
    flat.add_floor(None, &[&[[-far, 0.0, -far], [far, 0.0, -far], [far, 0.0, far]]]).unwrap();
    for graph in [mesh, flat] {
        graph.commit().unwrap();
        refused("MAX_MESH_TILES", || graph.create_profile(&jumper()));
    }
}

#[test]
fn a_level_ten_kilometres_out_is_crossed() {
    for (kind, left) in KINDS.into_iter().flat_map(|kind| [(kind, 10_000.0), (kind, -10_080.0)]) {
        let graph = empty(kind, 1);
        [left, left + ROOM].into_iter().for_each(|left| add_room(&graph, None, left));
        graph.commit().unwrap();
        let (position, goal) = ([left + 1.0, 0.0, 1.0], [left + 77.3, 0.0, 0.0]);
        let goal = if kind == GraphKind::Side { goal } else { [goal[0], 0.0, 7.7] };
        let options = AgentOptions { position, built_in_mover: true, ..Default::default() };
        let agent = graph.create_agent(graph.create_profile(&jumper()).unwrap(), &options).unwrap();
        graph.request_move(agent, goal).unwrap();
        (0..1500).fold(position, |position, _| {
            graph.tick(&Body { agent, position, ..Body::default() }, 0.02).unwrap().position
        });
        let status = graph.agent_status(agent).unwrap();
        assert_eq!(status.last_outcome, Some(Outcome::Arrived), "{kind:?}: {status:?}");
        assert!((0..3).all(|axis| (status.position[axis] - goal[axis]).abs() < 0.06), "{kind:?}: {status:?}");
    }
}

/// Adds so many of something to a small level, at any points, and commits.
type Heap = fn(&Graph, usize, &mut dyn FnMut() -> Point) -> Result<()>;

#[test]
fn ten_times_the_links_stops_shapes_or_obstacles_take_about_ten_times_the_memory() {
    fn teleport(graph: &Graph, stops: &[Point]) -> Result<()> {
        graph
            .create_link(
                &LinkOptions { kind: LinkKind::Teleport, both_ways: true, ..Default::default() },
                stops,
            )
            .map(drop)
    }
    let heaps: [(&str, usize, Heap); 4] = [
        ("links to one hub", 100, |graph, count, any| {
            (0..count).try_for_each(|_| teleport(graph, &[any(), [0.55, 0.0, 5.0]]))
        }),
        ("links of 64 stops", 1, |graph, count, any| {
            (0..count).try_for_each(|_| teleport(graph, &[(); MAX_STOPS].map(|()| any())))
        }),
        ("overlapping boxes", 300, |graph, count, any| {
            let mut add = |[x, _, z]: Point| {
                graph.add_box(None, [x / 40.0, 0.0, z / 3.0], [x / 40.0 + 1.0, 0.5 + any()[2] / 9.0, z])
            };
            (0..count).try_for_each(|index| {
                add([(index * 7919 % 1600) as f32 / 10.0, 0.0, 2.0 + (index % 97) as f32 / 20.0])
            })
        }),
        ("obstacles", 40, |graph, count, any| {
            let crate_at = |min: Point| ObstacleOptions {
                min,
                max: [min[0] + 0.3, 1.0, min[2] + 0.3],
                ..Default::default()
            };
            (0..count).try_for_each(|_| graph.create_obstacle(&crate_at(any())).map(drop))
        }),
    ];
    for (kind, (what, usual, heap)) in KINDS.into_iter().flat_map(|kind| heaps.map(|heap| (kind, heap))) {
        let bytes = [usual, 10 * usual].map(|count| {
            let (mut seeds, mut last) = (Seeds(1), 0.0);
            let mut any = || {
                last += 1e-3;
                let [x, y, z] = seeds.point(4);
                [x + last % 0.1, y, z]
            };
            let graph = furnished(kind, 1, 4);
            let before = peak(|| {});
            peak(|| {
                heap(&graph, count, &mut any).and(graph.commit()).unwrap();
                assert_eq!(paths(&graph, [8.0, 0.0, 9.0], [150.0, 0.0, 9.0]).len(), 3);
            }) - before
        });
        println!("{kind:?}, {what}: {bytes:?}");
        assert!(bytes[1] < 20 * bytes[0].max(1 << 16) && bytes[1] < 100 << 20, "{kind:?}, {what}: {bytes:?}");
    }
}
