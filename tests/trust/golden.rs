//! One hash for a long game in each space, which must be the same on every platform and thread count.

use std::{env, fs};

use surefoot::{Command, EventKind, Graph};

use crate::levels::{Game, KINDS, furnished};

const GOLDEN: &str = include_str!("golden.txt");
/// Enough for a step to be shared among threads.
const AGENTS: usize = 300;
const STEPS: usize = 600;

pub fn hash_of_a_game(graph: Graph, agents: usize, steps: usize) -> u32 {
    let (mut game, mut hash) = (Game::new(graph, agents), crc32fast::Hasher::new());
    let mut ends = 0;
    for _ in 0..steps {
        game.step();
        for &Command { position, velocity, facing, gait, activity, action, .. } in &game.commands {
            [position, velocity, facing].as_flattened().iter().for_each(|it| hash.update(&it.to_le_bytes()));
            hash.update(&[gait as u8, activity as u8]);
            hash.update(format!("{action:?}").as_bytes());
        }
        while let Some(event) = game.graph.poll_event() {
            hash.update(&event.tag.to_le_bytes());
            if let EventKind::MoveEnded { outcome, .. } = event.kind {
                hash.update(format!("{outcome:?}").as_bytes());
                ends += 1;
            }
        }
    }
    assert!(ends > agents / 4, "only {ends} moves ended, so little was tested");
    hash.update(&game.graph.save().unwrap());
    hash.finalize()
}

#[test]
fn a_long_game_has_the_same_hash_everywhere() {
    let lines = |threads| {
        let line =
            |kind| format!("{kind:?} {:08x}\n", hash_of_a_game(furnished(kind, threads, 2), AGENTS, STEPS));
        KINDS.map(line).concat()
    };
    let alone = lines(1);
    for threads in [2, 4] {
        assert_eq!(lines(threads), alone, "with {threads} threads");
    }
    if env::var_os("SUREFOOT_RENEW").is_some() {
        return fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/trust/golden.txt"), alone).unwrap();
    }
    let cure = "If results were meant to change: SUREFOOT_RENEW=1 cargo test --test trust golden";
    assert_eq!(alone, GOLDEN.replace('\r', ""), "{cure}");
}
