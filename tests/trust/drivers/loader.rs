//! Loads any bytes as if their checksum were right, and then uses whatever was accepted.

use std::sync::LazyLock;

use surefoot::{AgentOptions, Body, Geometry, Graph, GraphKind, GraphOptions, Object, Point};

use super::bakes::paths;

const HEADER: usize = 24;

/// Mends the length and the checksum in the header.
pub fn reseal(bytes: &mut [u8]) {
    let (checksum, length) = (crc32fast::hash(&bytes[HEADER..]), bytes.len() as u64);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    bytes[16..HEADER].copy_from_slice(&length.to_le_bytes());
}

/// Where the section of this name starts.
pub fn section(bytes: &[u8], name: &[u8; 4]) -> Option<usize> {
    let mut start = HEADER;
    while bytes.get(start..start + 4)? != name {
        start += 12 + u32::from_le_bytes(*bytes.get(start + 8..)?.first_chunk()?) as usize;
    }
    Some(start)
}

/// The kind of a saved graph, and the version of its bake.
fn bake_of(bytes: &[u8]) -> Option<(u8, [u8; 4])> {
    Some((
        *bytes.get(section(bytes, b"OPTS")? + 12)?,
        *bytes.get(section(bytes, b"bake")? + 4..)?.first_chunk()?,
    ))
}

static CURRENT_BAKES: LazyLock<[(u8, [u8; 4]); 3]> = LazyLock::new(|| {
    [GraphKind::Side, GraphKind::Mesh, GraphKind::TopDown].map(|kind| {
        let graph = Graph::new(&GraphOptions { kind, ..Default::default() }).unwrap();
        graph.commit().unwrap();
        bake_of(&graph.save().unwrap()).unwrap()
    })
});

/// Says whether the bytes were accepted.
pub fn load(bytes: &[u8]) -> bool {
    // Without a current bake, loading is baking, which rightly takes as long as the level is large.
    let has_bake = bake_of(bytes).is_some_and(|bake| CURRENT_BAKES.contains(&bake));
    let mut bytes = bytes.to_vec();
    if has_bake {
        reseal(&mut bytes);
    }
    let Some(graph) = has_bake.then(|| Graph::load(&bytes, 1).ok()).flatten() else { return false };
    let places: [Point; 4] = [[1.0, 0.0, 1.0], [38.0, 0.0, 6.0], [13.0, 1.5, 4.0], [22.0, 9.0, -3.0]];
    for (from, to) in places.into_iter().zip(places.into_iter().cycle().skip(1)) {
        paths(&graph, from, to);
        _ = graph.line_of_sight(from, to);
    }
    for (object, _) in graph.objects() {
        let Object::Profile(profile) = object else { continue };
        _ = (graph.links(profile), graph.raycast(profile, places[0], places[1]));
        _ = graph.random_point(profile, places[0], &Default::default());
        let options = AgentOptions { position: places[0], built_in_mover: true, ..Default::default() };
        let Ok(agent) = graph.create_agent(profile, &options) else { continue };
        _ = graph.request_move(agent, places[1]);
        let tick = |position| graph.tick(&Body { agent, position, ..Body::default() }, 0.2);
        _ = (0..60).try_fold(places[0], |position, _| tick(position).map(|command| command.position));
    }
    let _: Vec<Geometry> = graph.geometry();
    Graph::load(&graph.save().unwrap(), 1).expect("what was saved loads");
    true
}
