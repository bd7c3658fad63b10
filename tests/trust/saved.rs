//! Saving, loading, and rooms that were baked apart.

use std::fs;
use surefoot::*;

use crate::drivers::bakes::paths;
use crate::drivers::loader::{reseal, section};
use crate::golden::hash_of_a_game;
use crate::levels::*;

/// A furnished room as a version of the format saved it. Never write these files again.
fn saved_as(kind: GraphKind, format: u8) -> Vec<u8> {
    let name = format!("{kind:?}").to_lowercase();
    fs::read(format!("{}/tests/trust/fixtures/{name}-{format}.surefoot", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn fixture(kind: GraphKind) -> Vec<u8> {
    saved_as(kind, 1)
}

fn answers(graph: &Graph, rooms: usize) -> Vec<Path> {
    let mut seeds = Seeds(3);
    (0..100).flat_map(|_| paths(graph, seeds.point(rooms), seeds.point(rooms))).collect()
}

fn refusal(bytes: &[u8]) -> (ErrorKind, String) {
    let error = Graph::load(bytes, 1).unwrap_err();
    (error.kind(), error.to_string())
}

#[test]
fn saved_files_of_every_format_still_open() {
    for (kind, format) in KINDS.into_iter().flat_map(|kind| [(kind, 1), (kind, 2)]) {
        let graph = Graph::load(&saved_as(kind, format), 1).unwrap();
        if format == 2 && kind != GraphKind::Mesh {
            graph.set_tiles(None, [100.5, 0.5, 0.5], 1, &[TileKind::Empty]).unwrap();
        }
        assert_eq!((graph.options().kind, graph.options().seed), (kind, 7));
        let mut tags: Vec<u64> = graph.objects().iter().map(|&(_, tag)| tag).filter(|&tag| tag > 0).collect();
        tags.sort_unstable();
        assert_eq!(tags, [11, 12, 13, 14, 15, 16][..if kind == GraphKind::Side { 6 } else { 5 }]);
        assert_eq!(graph.profile_options(profiles(&graph)[0]).unwrap().jump_height, 2.2);
        let across = &paths(&graph, [1.0, 0.0, 10.0], [38.0, 0.0, 10.0])[0];
        assert_eq!(across.kind, PathKind::Complete);
        assert!(across.points.iter().any(|point| point.link_kind == Some(LinkKind::Teleport)), "{across:?}");
        let back = &paths(&graph, [38.0, 0.0, 4.0], [9.0, 0.0, 1.0])[0];
        assert!(back.kind == PathKind::Complete && (7.0..10.0).contains(&back.cost), "{back:?}");
    }
}

#[test]
fn a_loaded_graph_answers_plays_and_is_edited_as_the_original_is() {
    for kind in KINDS {
        let original = furnished(kind, 1, 2);
        let bytes = original.save().unwrap();
        let loaded = Graph::load(&bytes, 2).unwrap();
        assert_eq!(loaded.options().threads, 2);
        assert_eq!(loaded.geometry(), original.geometry());
        assert_eq!(answers(&loaded, 2), answers(&original, 2));
        assert!(loaded.save().unwrap() == bytes);
        assert_eq!(hash_of_a_game(loaded, 20, 600), hash_of_a_game(original, 20, 600));
    }
}

#[test]
fn saving_needs_a_commit() {
    let graph = empty(GraphKind::Side, 1);
    assert_eq!(graph.save().unwrap_err().kind(), ErrorKind::NotCommitted);
    graph.commit().unwrap();
    add_room(&graph, None, 0.0);
    assert!(graph.save().unwrap_err().to_string().contains("commit it, then save"));
}

#[test]
fn damaged_and_newer_files_are_refused_by_cause() {
    for sound in KINDS.map(fixture) {
        for length in (0..40).chain((40..sound.len()).step_by(97)) {
            assert_eq!(refusal(&sound[..length]).0, ErrorKind::TruncatedData, "at {length}");
        }
        let changed = |at: usize, to: u8, resealed: bool| {
            let mut bytes = sound.clone();
            bytes[at] = to;
            if resealed {
                reseal(&mut bytes);
            }
            refusal(&bytes)
        };
        for at in (24..sound.len()).step_by(89) {
            assert!(changed(at, sound[at] ^ 4, false).1.contains("checksum"));
        }
        assert!(changed(0, b'{', false).1.contains("not a saved graph"));
        assert!(refusal(&[&sound[..], b"\r"].concat()).1.contains("handled as text"));
        assert_eq!(changed(8, 3, false).0, ErrorKind::NewerData);
        assert_eq!(changed(section(&sound, b"GEOM").unwrap() + 4, 99, true).0, ErrorKind::NewerData);
        assert_eq!(changed(23, 1, false).0, ErrorKind::LimitExceeded);
        // The top byte of the first profile's width.
        let (kind, message) = changed(section(&sound, b"PROF").unwrap() + 20, 0xff, true);
        assert!(kind == ErrorKind::CorruptData && message.contains("width"), "{message}");
    }
}

#[test]
fn derived_sections_of_another_version_are_worked_out_again() {
    for kind in KINDS {
        let original = furnished(kind, 1, 1);
        let mut bytes = original.save().unwrap();
        let start = section(&bytes, b"bake").unwrap();
        bytes[start + 4] = 99;
        bytes.extend(b"soon\x01\0\0\0\x02\0\0\0hi");
        reseal(&mut bytes);
        assert_eq!(answers(&Graph::load(&bytes, 1).unwrap(), 1), answers(&original, 1));
    }
}

#[test]
fn a_file_of_the_first_format_opens_as_a_room_and_saves_as_the_second() {
    for kind in KINDS {
        let (old, live) = (Graph::load(&fixture(kind), 1).unwrap(), wing(kind, 1..2));
        live.add_saved(None, &fixture(kind)).and(live.commit()).unwrap();
        assert_eq!(answers(&live, 2), answers(&wing(kind, 0..2), 2));
        let bytes = old.save().unwrap();
        assert_eq!(bytes[8], 2);
        assert_eq!(answers(&Graph::load(&bytes, 1).unwrap(), 1), answers(&old, 1));
    }
}

/// Some rooms in a row, baked with nothing round them.
fn wing(kind: GraphKind, rooms: std::ops::Range<usize>) -> Graph {
    let graph = empty(kind, 1);
    rooms.for_each(|room| add_room(&graph, None, room as f32 * ROOM));
    graph.create_profile(&jumper()).unwrap();
    graph.commit().unwrap();
    graph
}

#[test]
fn rooms_baked_apart_join_where_they_meet_and_leave_again() {
    for kind in KINDS {
        let live = wing(kind, 0..1);
        let (alone, group) = (answers(&live, 6), live.create_group(1).unwrap());
        live.add_saved(Some(group), &wing(kind, 1..6).save().unwrap()).unwrap();
        live.commit().unwrap();
        let (whole, profile) = (wing(kind, 0..6), profiles(&live)[0]);
        assert!(live.can_reach(profile, [1.0, 0.0, 1.0], [238.0, 0.0, 1.0]).unwrap());
        assert_eq!(live.links(profile), whole.links(profiles(&whole)[0]));
        assert_eq!(live.polygons(profile), whole.polygons(profiles(&whole)[0]));
        assert_eq!(live.spans(profile), whole.spans(profiles(&whole)[0]));

        live.destroy_group(group).unwrap();
        live.commit().unwrap();
        assert_eq!(answers(&live, 6), alone);
    }
}

#[test]
fn saved_bakes_add_no_geometry_and_stale_ones_change_no_answer() {
    for kind in KINDS {
        let (live, fresh) = (wing(kind, 0..1), wing(kind, 0..2));
        let geometry = live.geometry();
        live.add_saved_bakes(None, &wing(kind, 0..6).save().unwrap()).unwrap();
        assert_eq!(live.geometry(), geometry);

        add_room(&live, None, ROOM);
        live.commit().unwrap();
        assert_eq!(answers(&live, 6), answers(&fresh, 6));
    }
}

#[test]
fn a_room_of_another_kind_is_refused_and_adds_nothing() {
    let graph = empty(GraphKind::Side, 1);
    let error = graph.add_saved(None, &fixture(GraphKind::Mesh)).unwrap_err();
    assert!(error.to_string().contains("(Mesh, YUp, 1.0)"), "{error}");
    assert_eq!(graph.geometry(), []);
}

#[test]
fn a_fingerprint_tells_a_stale_room_from_a_current_one() {
    for kind in KINDS {
        let graph = empty(kind, 1);
        let [saved, level] = [0, 1].map(|tag| graph.create_group(tag).unwrap());
        graph.add_saved(Some(saved), &wing(kind, 0..2).save().unwrap()).unwrap();
        add_room(&graph, Some(level), ROOM);
        assert_ne!(graph.group_fingerprint(saved), graph.group_fingerprint(level));
        add_room(&graph, Some(level), 0.0);
        assert_eq!(graph.group_fingerprint(saved), graph.group_fingerprint(level));
    }
}
