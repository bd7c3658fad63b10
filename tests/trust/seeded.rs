//! A short, repeatable run of each fuzz target.

use std::panic;

use crate::drivers::{bakes, calls, loader, recordings, rules, snapshots};
use crate::levels::{KINDS, Seeds, seeds};
use crate::saved::fixture;

fn each_input(count: u64, length: usize, run: impl Fn(&[u8]) + panic::RefUnwindSafe) {
    for seed in 0..seeds(count) {
        let mut seeds = Seeds(seed);
        let bytes: Vec<u8> = (0..length).map(|_| seeds.below(256) as u8).collect();
        assert!(panic::catch_unwind(|| run(&bytes)).is_ok(), "seed {seed}");
    }
}

#[test]
fn any_sequence_of_calls_is_survived() {
    each_input(150, 600, calls::play);
}

#[test]
fn any_sequence_of_calls_goes_the_same_way_after_a_restore() {
    each_input(60, 900, snapshots::roll_back);
}

#[test]
fn any_change_to_a_snapshot_is_refused_or_survived() {
    each_input(60, 200, snapshots::forge);
}

#[test]
fn any_sequence_of_calls_is_recorded_and_played_again() {
    each_input(60, 600, recordings::record);
}

#[test]
fn any_change_to_a_recording_is_refused_or_survived() {
    each_input(20, 200, recordings::forge);
}

#[test]
fn a_seam_that_two_storeys_meet_keeps_no_exit_to_carved_ground() {
    calls::play(include_bytes!("finds/closed-exit"));
}

#[test]
fn any_geometry_bakes_saves_and_loads() {
    for kind in KINDS {
        each_input(60, 120, |bytes| bakes::bake(kind, bytes));
    }
}

#[test]
fn any_change_to_a_saved_graph_is_refused_or_survived() {
    let saved_again = |kind| surefoot::Graph::load(&fixture(kind), 1).unwrap().save().unwrap();
    for sound in KINDS.map(saved_again) {
        assert!(loader::load(&sound));
        each_input(300, 4, |dice| {
            let mut bytes = sound.clone();
            bytes[(u32::from_le_bytes([dice[0], dice[1], dice[2], 0]) as usize) % sound.len()] = dice[3];
            loader::load(&bytes);
        });
    }
}

#[test]
fn any_rule_is_refused_or_survived() {
    assert!(rules::parse(include_str!("../../fuzz/samples/rules/sample")));
    let words = [
        "a",
        "b",
        "n",
        "p",
        "1",
        "2147483647",
        "-",
        "+",
        "*",
        "/",
        "%",
        "(",
        ")",
        "==",
        "<",
        " and ",
        "not ",
        ",",
        "=",
    ];
    each_input(3000, 12, |dice| {
        let [goal, condition, value] = [0, 4, 8].map(|start| -> String {
            dice[start..start + 3 + usize::from(dice[start] % 2)]
                .iter()
                .map(|&it| words[usize::from(it) % words.len()])
                .collect()
        });
        rules::parse(&format!("{goal}\ngo\np from 0 to n\n{condition}\nb = {value}"));
    });
}
