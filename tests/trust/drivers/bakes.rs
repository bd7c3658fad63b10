//! Bakes any geometry, and holds the result to a copy that has been saved and loaded.

use surefoot::{
    Graph, GraphKind, GroupId, Object, Path, Point, Result, SegmentKind, SolidOptions, TileKind, TileOptions,
};

use super::dice::Dice;

pub fn add_shape(graph: &Graph, group: Option<GroupId>, dice: &mut Dice) -> Result<()> {
    match (dice.kind, dice.byte() % 6) {
        (GraphKind::Side, 0) => graph.add_segment(group, dice.point(), dice.point(), SegmentKind::OneWay),
        (GraphKind::Side, 1) => {
            let bottom @ [x, y, z] = dice.point();
            graph.add_ladder(group, bottom, [x, y + dice.length(), z])
        }
        (GraphKind::Mesh, 0..3) => {
            let vertices = dice.points(3);
            let triangles: Vec<_> =
                (2..vertices.len() as u32).map(|last| [last - 2, last - 1, last]).collect();
            graph.add_triangles(group, &vertices, &triangles, &[dice.of(&[0, 1, 2, 255])])
        }
        (GraphKind::TopDown, 0) => {
            graph.add_floor(group, &[&dice.points(3)[..], &dice.points(3)][..dice.of(&[1, 2])])
        }
        (GraphKind::Mesh, _) | (GraphKind::TopDown, 1) => {
            let ((min, max), (form, yaw), area) = (dice.corners(), dice.form(), dice.of(&[0, 1, 255]));
            graph.add_solid(group, &SolidOptions { min, max, form, yaw, area, ..Default::default() })
        }
        (_, 2) => graph.add_segment(group, dice.point(), dice.point(), SegmentKind::Solid),
        (_, 3) => graph.add_polygon(group, &dice.points(3)),
        (_, 4) => {
            let kinds = [TileKind::Empty, TileKind::Solid, TileKind::OneWay, TileKind::Ladder];
            let kinds = &kinds[..if dice.kind == GraphKind::Side { 4 } else { 2 }];
            let grid = TileOptions { origin: dice.point(), columns: 3, ..Default::default() };
            graph.add_tiles(group, &grid, &[(); 9].map(|()| dice.of(kinds)))
        }
        _ => {
            let (min, max) = dice.corners();
            graph.add_box(group, min, max)
        }
    }
}

/// The path between two points for each profile, which must agree with the other queries.
pub fn paths(graph: &Graph, from: Point, to: Point) -> Vec<Path> {
    let mut paths = Vec::new();
    for (object, _) in graph.objects() {
        let (Object::Profile(profile), mut path) = (object, Path::default()) else { continue };
        if graph.find_path(profile, from, to, &mut path).is_ok() {
            assert!(path.points.iter().flat_map(|point| point.position).all(f32::is_finite), "{path:?}");
            paths.push(path);
        }
    }
    paths
}

pub fn bake(kind: GraphKind, bytes: &[u8]) {
    let mut dice = Dice::new(bytes, kind);
    let graph = dice.graph();
    let (profile, trips) = (dice.profile(), [(); 3].map(|()| [dice.point(), dice.point()]));
    while !dice.is_spent() {
        _ = add_shape(&graph, None, &mut dice);
    }
    _ = graph.create_profile(&profile);
    graph.commit().unwrap();
    assert_eq!(graph.validate(), Ok(()));
    let saved = graph.save().unwrap();
    let loaded = Graph::load(&saved, 1).unwrap();
    for [from, to] in trips {
        assert_eq!(paths(&graph, from, to), paths(&loaded, from, to));
    }
    assert!(loaded.save().unwrap() == saved, "a loaded graph saves other bytes");
}
