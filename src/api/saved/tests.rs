//! That saved search tables spare the work of measuring them, and are taken only if they fit.

use crate::api::Graph;
use crate::api::options::{GraphOptions, LinkOptions, ObstacleOptions};
use crate::base::bytes::Writer;
use crate::geometry::frame::GraphKind;
use crate::space::ProfileOptions;

/// A floor across three tiles, with crates that are so many metres apart, an obstacle and a link.
fn yard(kind: GraphKind, spacing: f32) -> Graph {
    let graph = Graph::new(&GraphOptions { kind, ..Default::default() }).unwrap();
    let floor = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [90.0, 0.0, 9.0], [90.0, 0.0, 0.0]];
    match kind {
        GraphKind::TopDown => graph.add_floor(None, &[&floor]).unwrap(),
        _ => graph.add_box(None, [0.0, -1.0, 0.0], floor[2]).unwrap(),
    }
    for x in (1..8).map(|index| index as f32 * spacing) {
        graph.add_box(None, [x, 0.0, 3.0], [x + 2.0, 1.0, 6.0]).unwrap();
    }
    let (min, max) = ([44.0, 0.0, 0.0], [45.0, 2.0, 2.0]);
    graph.create_obstacle(&ObstacleOptions { min, max, ..Default::default() }).unwrap();
    graph.create_link(&LinkOptions::default(), &[[2.0, 0.0, 1.0], [5.0, 0.0, 8.0]]).unwrap();
    graph
        .create_profile(&ProfileOptions { jump_height: 2.0, voxel_size: 0.3, ..Default::default() })
        .unwrap();
    graph.commit().unwrap();
    graph
}

fn tables(graph: &Graph) -> Vec<u8> {
    let (level, mut out) = (&graph.world.read().level, Writer::default());
    level
        .profiles
        .iter()
        .flat_map(|(_, entry)| &entry.layer)
        .for_each(|layer| layer.write_tables(&level.overlay, &mut out));
    out.0
}

fn leave_nothing_to_do(tables: &[u8], graph: &Graph) -> bool {
    let level = &graph.world.read().level;
    let mut layer = level.profiles.iter().find_map(|(_, entry)| entry.layer.as_ref()).unwrap().outline();
    layer.build(&level.overlay, tables);
    layer.refresh(&level.overlay, 0);
    layer.is_settled()
}

#[test]
fn saved_tables_are_taken_whole_and_others_are_passed_over() {
    for kind in [GraphKind::Side, GraphKind::Mesh, GraphKind::TopDown] {
        let graph = yard(kind, 10.0);
        let own = tables(&graph);
        assert!(leave_nothing_to_do(&own, &graph), "{kind:?}");
        assert!(!leave_nothing_to_do(&own[..own.len() - 1], &graph), "{kind:?}, cut short");
        assert!(!leave_nothing_to_do(&tables(&yard(kind, 11.0)), &graph), "{kind:?}, of another level");
    }
}

#[test]
fn a_chart_that_leaves_out_a_gate_is_passed_over() {
    let graph = yard(GraphKind::TopDown, 10.0);
    let mut forged = tables(&graph);
    let number = |bytes: &[u8], at: usize| u32::from_le_bytes(*bytes[at..].first_chunk().unwrap());
    let chart = 8 + 64 * number(&forged, 4) as usize;
    let [length, hops] = [chart, chart + 4].map(|at| number(&forged, at));
    let end = chart + 8 + 4 * hops as usize;
    forged.drain(end - 4..end);
    forged.splice(chart..chart + 8, [length - 4, hops - 1].into_iter().flat_map(u32::to_le_bytes));
    assert!(!leave_nothing_to_do(&forged, &graph));
}
