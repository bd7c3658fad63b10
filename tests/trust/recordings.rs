//! Recordings: they play again exactly, keep within their bounds, and change no result.

use std::{env, fs};

use surefoot::replay::{Differing, Played, Replay};
use surefoot::*;

use crate::drivers::loader::{reseal, section};
use crate::drivers::snapshots::{checksum, snapshot};
use crate::levels::{Game, KINDS, furnished};
use crate::snapshots::{NEXT_RELEASE, fixture_path, is_renewing};

/// Plays a recording that must go as it did, and gives its seconds.
fn replayed_seconds(bytes: &[u8], threads: u32) -> f32 {
    let (mut replay, mut seconds) = (Replay::open(bytes, threads).unwrap(), 0.0);
    while let Some(played) = replay.play().unwrap() {
        seconds += if matches!(played, Played::Step) { replay.step().dt } else { 0.0 };
    }
    assert!(replay.difference().is_none(), "{:?}", replay.difference());
    seconds
}

#[test]
fn the_last_seconds_of_a_game_with_commits_and_rollbacks_play_again_exactly() {
    for kind in KINDS {
        let [mut game, mut unrecorded] = [(); 2].map(|()| Game::new(furnished(kind, 1, 2), 20));
        game.graph.start_recording(&RecordingOptions { seconds: 7.0, ..Default::default() }).unwrap();
        for step in 0..520 {
            if step == 450 {
                let (earlier, saved) = (game.clone(), snapshot(&game.graph));
                (0..5).for_each(|_| game.step());
                game.roll_back(&earlier, &saved);
            }
            game.step();
            unrecorded.step();
        }
        assert_eq!(checksum(&game.graph), checksum(&unrecorded.graph));
        let seconds = replayed_seconds(&game.graph.recording().unwrap(), 2);
        assert!((7.0..9.4).contains(&seconds), "{kind:?}: {seconds} s");
    }
}

#[test]
fn a_recording_keeps_within_its_memory() {
    let mut game = Game::new(furnished(GraphKind::Side, 1, 2), 20);
    let options = RecordingOptions { max_bytes: 300_000, ..Default::default() };
    game.graph.start_recording(&options).unwrap();
    let level = game.graph.recording().unwrap().len() - snapshot(&game.graph).len();
    for _ in 0..12 {
        (0..20).for_each(|_| game.step());
        assert!(game.graph.recording().unwrap().len() <= level + 300_000);
    }
    assert!(replayed_seconds(&game.graph.recording().unwrap(), 1) > 2.0);
}

#[test]
fn too_little_memory_is_refused_and_so_is_a_recording_that_has_outgrown_it() {
    let graph = furnished(GraphKind::Side, 1, 2);
    assert_eq!(graph.recording().unwrap_err().kind(), ErrorKind::InvalidState);
    let start = |max_bytes| graph.start_recording(&RecordingOptions { max_bytes, ..Default::default() });
    start(20_000).unwrap();
    assert!(start(1000).unwrap_err().to_string().contains("max_bytes"));
    assert!(graph.recording().is_ok(), "a refusal leaves the recording that there was");
    let mut game = Game::new(graph, 100);
    (0..10).for_each(|_| game.step());
    assert_eq!(game.graph.recording().unwrap_err().kind(), ErrorKind::LimitExceeded);
    game.graph.stop_recording();
    assert_eq!(game.graph.recording().unwrap_err().kind(), ErrorKind::InvalidState);
}

fn short_recording(kind: GraphKind) -> Vec<u8> {
    let mut game = Game::new(furnished(kind, 1, 2), 4);
    game.graph.start_recording(&RecordingOptions::default()).unwrap();
    (0..150).for_each(|_| game.step());
    game.graph.recording().unwrap()
}

#[test]
fn a_recording_of_other_behaviour_is_played_to_its_end_and_its_first_difference_is_found() {
    let mut bytes = short_recording(GraphKind::Side);
    // The plan budget, which follows the capacity for events, goes down to 1.
    let info = section(&bytes, b"INFO").unwrap();
    let budget = info + bytes[info..].windows(3).position(|it| it == [0x80, 0x80, 0x01]).unwrap() + 3;
    bytes[budget..budget + 2].copy_from_slice(&[0x81, 0]);
    reseal(&mut bytes);
    let difference = Replay::open(&bytes, 1).unwrap().finish().unwrap().unwrap();
    assert!(
        matches!(&difference.what, Differing::Command(commands) if commands[0] != commands[1]),
        "{difference:?}"
    );
}

#[test]
fn recordings_of_every_release_are_played_to_their_end() {
    if is_renewing() {
        fs::write(fixture_path("side", NEXT_RELEASE, "recording"), short_recording(GraphKind::Side)).unwrap();
    }
    for release in 1..=NEXT_RELEASE {
        let bytes = fs::read(fixture_path("side", release, "recording")).unwrap();
        let (mut replay, mut steps) = (Replay::open(&bytes, 1).unwrap(), 0);
        while let Some(played) = replay.play().unwrap() {
            steps += usize::from(matches!(played, Played::Step));
        }
        assert_eq!(steps, 150);
    }
}

/// `scripts/soak` runs this on other targets, with `SUREFOOT_RECORDINGS` set to a folder from the trial in Box2D.
#[test]
fn whole_recordings_play_again_exactly() {
    let recordings: Vec<_> = match env::var_os("SUREFOOT_RECORDINGS") {
        Some(folder) => {
            fs::read_dir(folder).unwrap().map(|it| fs::read(it.unwrap().path()).unwrap()).collect()
        }
        None => KINDS.map(short_recording).into(),
    };
    let seconds: f32 = recordings.iter().map(|bytes| replayed_seconds(bytes, 1)).sum();
    println!("{} recordings, {seconds} s", recordings.len());
    assert!(seconds > 20.0);
}
