//! Bad input is refused by its cause, and changes nothing.

use surefoot::*;

use crate::support::*;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

#[test]
fn bad_geometry_is_refused() {
    let graph = level(&[ground(5.0)]);
    let profile = graph.create_profile(&person()).unwrap();
    let (before, corners, bad) = (
        graph.polygons(profile).unwrap(),
        [at(0.0, 0.0), at(0.0, 9.0), at(9.0, 0.0)],
        ErrorKind::InvalidArgument,
    );
    assert_refused(
        graph.add_triangles(None, &corners, &[[0, 1, 2], [0, 1, 3]], &[]),
        bad,
        "triangle 1 has the indices [0, 1, 3]",
    );
    assert_refused(
        graph.add_triangles(None, &[corners[0], [f32::NAN; 3]], &[[0, 1, 1]], &[]),
        bad,
        "vertices[1] must be finite",
    );
    assert_refused(
        graph.add_triangles(None, &[[1e9; 3]], &[[0, 0, 0]], &[]),
        ErrorKind::LimitExceeded,
        "MAX_COORDINATE",
    );
    assert_refused(graph.add_triangles(None, &corners, &[[0, 1, 2]], &[0, 0]), bad, "need as many areas");
    assert_refused(graph.add_triangles(None, &corners, &[[0, 1, 2]], &[32]), bad, "from 0 to 31");
    assert_refused(graph.add_box(None, [0.0; 3], [1.0, 1.0, -1.0]), bad, "negative size");
    assert_refused(
        graph.add_solid(None, &SolidOptions { max: [1.0; 3], yaw: f32::NAN, ..Default::default() }),
        bad,
        "yaw",
    );
    assert_refused(
        graph.create_profile(&ProfileOptions { voxel_size: 0.001, ..person() }),
        bad,
        "voxel_size",
    );
    assert_refused(
        graph.create_profile(&ProfileOptions { crawls: true, ..person() }),
        bad,
        "only in side view",
    );
    graph.commit().unwrap();
    assert_eq!(graph.polygons(profile).unwrap(), before);

    let flat = empty(GraphKind::TopDown);
    assert_refused(flat.add_floor(None, &[&corners, &corners]), bad, "no area");
    assert_refused(flat.add_floor(None, &[]), bad, "no area");
    assert_refused(flat.add_floor(None, &[&corners, &[[f32::NAN; 3]; 3]]), bad, "rings[1][0]");
}

#[test]
fn ground_for_too_many_tiles_is_refused_as_it_is_added() {
    let graph = level(&[ground(5.0)]);
    let profile = graph.create_profile(&person()).unwrap();
    let add_floor = |reach: f32| graph.add_box(None, [-reach, -2.0, -reach], [reach, -1.0, reach]);
    assert_refused(add_floor(90_000.0), ErrorKind::LimitExceeded, "MAX_MESH_TILES");
    graph.commit().and(graph.save()).unwrap();
    assert!(graph.can_reach(profile, at(-3.0, 0.0), at(3.0, 0.0)).unwrap());
    graph.destroy_profile(profile).and(add_floor(5_000.0)).unwrap();
    assert_refused(graph.create_profile(&person()), ErrorKind::LimitExceeded, "MAX_MESH_TILES");
}

#[test]
fn what_belongs_to_another_kind_of_graph_is_refused() {
    let [side, mesh, flat] = [GraphKind::Side, GraphKind::Mesh, GraphKind::TopDown].map(empty);
    let (corners, state) = ([at(0.0, 0.0), at(0.0, 9.0), at(9.0, 0.0)], ErrorKind::InvalidState);
    assert_refused(
        side.add_triangles(None, &corners, &[[0, 1, 2]], &[]),
        state,
        "only a graph of kind Mesh has triangles, and this one is Side",
    );
    assert_refused(side.create_obstacle(&ObstacleOptions { yaw: 5.0, ..Default::default() }), state, "yaw");
    assert_refused(
        side.raycast(side.create_profile(&person()).unwrap(), corners[0], corners[1]),
        state,
        "navigation mesh",
    );
    assert_refused(mesh.add_polygon(None, &corners), state, "polygons");
    assert_refused(mesh.add_floor(None, &[&corners]), state, "floors");
    assert_refused(mesh.add_ladder(None, [0.0; 3], [0.0, 1.0, 0.0]), state, "ladders");
    assert_refused(mesh.spans(mesh.create_profile(&person()).unwrap()), state, "spans");
    assert_refused(
        flat.create_platform(&PlatformOptions { width: 1.0, ..Default::default() }, &corners),
        state,
        "platforms",
    );
    assert_refused(
        flat.add_tiles(None, &TileOptions { columns: 1, ..Default::default() }, &[TileKind::Ladder]),
        state,
        "ladder tiles",
    );
}

#[test]
fn an_empty_level_has_no_paths() {
    for graph in [GraphKind::Mesh, GraphKind::TopDown].map(empty) {
        graph.commit().unwrap();
        let profile = graph.create_profile(&person()).unwrap();
        assert_eq!(path(&graph, profile, at(0.0, 0.0), at(1.0, 0.0)).kind, PathKind::None);
    }
}
