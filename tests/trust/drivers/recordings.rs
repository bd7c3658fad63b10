//! Records any game and plays it again, and plays recordings that have been tampered with.

use surefoot::RecordingOptions;
use surefoot::replay::Replay;

use super::loader::section;
use super::snapshots::{begin, snapshot, spoilt};

pub fn record(bytes: &[u8]) {
    let Some((graph, mut game, mut dice)) = begin(bytes) else { return };
    let (seconds, max_bytes) = (dice.of(&[60.0, 1.0, f32::INFINITY]), dice.of(&[1 << 22, 200_000]));
    graph.start_recording(&RecordingOptions { seconds, max_bytes, ..Default::default() }).unwrap();
    let mut saved = (Vec::new(), game.clone());
    while !dice.is_spent() {
        match dice.byte() % 20 {
            0 => saved = (snapshot(&graph), game.clone()),
            1 if graph.restore(&saved.0).is_ok() => game = saved.1.clone(),
            choice => _ = game.call(choice % 8, &graph, &mut dice),
        }
    }
    let Ok(recording) = graph.recording() else { return };
    let difference = Replay::open(&recording, 1).unwrap().finish().unwrap();
    assert!(difference.is_none(), "{difference:?}");
}

/// Only the calls are changed. A forged shape may rightly be slow to bake, and snapshots have their own driver.
pub fn forge(bytes: &[u8]) {
    let Some((graph, mut game, mut dice)) = begin(bytes) else { return };
    graph.start_recording(&RecordingOptions { max_bytes: 1 << 22, ..Default::default() }).unwrap();
    for choice in [1, 3, 3, 4, 1, 6, 5] {
        _ = game.call(choice, &graph, &mut dice);
    }
    let sound = graph.recording().unwrap();
    while !dice.is_spent() {
        let forged = spoilt(&sound, section(&sound, b"CALL").unwrap(), &mut dice);
        _ = Replay::open(&forged, 1).and_then(Replay::finish);
    }
}
