//! Rolls any game back, opens it on another graph, and restores snapshots that have been tampered with.

use std::collections::HashMap;

use surefoot::*;

use super::calls::Game;
use super::dice::{Dice, KINDS};
use super::loader::reseal;

/// The ids that a graph's objects have in another that has restored its snapshot.
pub struct Names(HashMap<u64, u64>);

impl Names {
    pub fn between(old: &Graph, new: &Graph) -> Self {
        let ids = |graph: &Graph| {
            let agents = graph.agents().into_iter().map(|it| it.agent);
            let agents = agents.flat_map(|it| [it.to_bits(), graph.agent_as_target(it).unwrap().to_bits()]);
            let objects = graph.objects().into_iter().map(|it| ffi::SurefootObject::from(it).id);
            Vec::from_iter(agents.chain(objects))
        };
        Self(ids(old).into_iter().zip(ids(new)).collect())
    }

    /// A stale id stays as it is, and so is still stale.
    pub fn of<I: Id>(&self, id: I) -> I {
        self.0.get(&id.to_bits()).map_or(id, |&bits| I::from_bits(bits))
    }
}

pub fn snapshot(graph: &Graph) -> Vec<u8> {
    let mut bytes = Vec::new();
    graph.snapshot(&mut bytes).unwrap();
    bytes
}

pub fn checksum(graph: &Graph) -> u64 {
    snapshot_checksum(&snapshot(graph)).unwrap()
}

pub fn reopened(graph: &Graph, threads: u32) -> Graph {
    let other = Graph::load(&graph.save().unwrap(), threads).unwrap();
    other.restore(&snapshot(graph)).unwrap();
    other
}

/// The events that wait, as text without ids.
pub fn events(graph: &Graph) -> Vec<String> {
    let text = |event: Event| match event.kind {
        EventKind::LinkStarted { kind, link, link_tag, .. } => {
            format!("{kind:?} {} {link_tag}", link.is_some())
        }
        EventKind::ProfileChanged { fits, .. } => format!("ProfileChanged {fits}"),
        EventKind::TargetLost(_) => "TargetLost".into(),
        kind => format!("{} {kind:?}", event.tag),
    };
    std::iter::from_fn(|| graph.poll_event()).map(text).collect()
}

/// A committed graph, and a game on it.
pub fn begin(bytes: &[u8]) -> Option<(Graph, Game, Dice<'_>)> {
    let (&kind, bytes) = bytes.split_first()?;
    let mut dice = Dice::new(bytes, KINDS[usize::from(kind) % KINDS.len()]);
    let graph = dice.graph();
    graph
        .create_profile(&dice.profile())
        .or_else(|_| graph.create_profile(&ProfileOptions::default()))
        .ok()?;
    graph.commit().ok()?;
    let game = Game::on(&graph);
    Some((graph, game, dice))
}

/// Makes some calls that leave the geometry alone, and gives all that came of each.
fn go_on(graph: &Graph, game: &mut Game, dice: &mut Dice) -> Vec<(Option<ErrorKind>, u64, Vec<String>)> {
    let calls = (0..dice.byte() % 24).map(|_| {
        let refusal = game.call(1 + dice.byte() % 7, graph, dice).err().map(|error| error.kind());
        (refusal, checksum(graph), if dice.flag() { events(graph) } else { Vec::new() })
    });
    calls.collect()
}

pub fn roll_back(bytes: &[u8]) {
    let Some((graph, mut game, mut dice)) = begin(bytes) else { return };
    while !dice.is_spent() {
        (0..dice.byte() % 8).for_each(|_| _ = game.call(dice.byte() % 8, &graph, &mut dice));
        graph.commit().unwrap();
        let (saved, other) = (snapshot(&graph), reopened(&graph, 1));
        assert_eq!(checksum(&other), checksum(&graph), "just after opening");
        let there = go_on(&other, &mut game.renamed(&Names::between(&graph, &other)), &mut dice.clone());
        let first = go_on(&graph, &mut game.clone(), &mut dice.clone());
        assert_eq!(there, first, "on another graph");
        graph.restore(&saved).unwrap();
        assert_eq!(graph.validate(), Ok(()));
        assert!(snapshot(&graph) == saved, "a restored graph has another snapshot");
        assert_eq!(go_on(&graph, &mut game, &mut dice), first, "after a rollback");
    }
}

/// Changes a byte or two from `start` on, and mends the checksum.
pub fn spoilt(sound: &[u8], start: usize, dice: &mut Dice) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..=dice.byte() % 2 {
        let at = start + usize::from(u16::from_le_bytes([dice.byte(), dice.byte()])) % (bytes.len() - start);
        bytes[at] = if dice.flag() { dice.byte() } else { bytes[at] ^ 1 << (dice.byte() % 8) };
    }
    reseal(&mut bytes);
    bytes
}

/// The refusal of a spoilt snapshot must change nothing, and whatever is accepted must be survived.
pub fn tamper(graph: &Graph, game: &Game, sound: &[u8], dice: &mut Dice) {
    let bytes = spoilt(sound, 0, dice);
    graph.restore(sound).unwrap();
    let before = checksum(graph);
    if graph.restore(&bytes).is_err() {
        return assert_eq!(checksum(graph), before, "a refusal changed something");
    }
    assert_eq!(graph.validate(), Ok(()));
    _ = (game.clone().call(1 + dice.byte() % 5, graph, dice), events(graph));
    for ListedAgent { agent, .. } in graph.agents() {
        _ = (graph.agent_blocks(agent), graph.agent_route(agent, &mut Path::default()));
    }
    let body =
        |agent| Body { agent, position: graph.agent_status(agent).unwrap().position, ..Body::default() };
    for step in 0..24 {
        let bodies = graph.agents().into_iter().map(|it| Body { grounded: step % 8 < 5, ..body(it.agent) });
        let bodies = Vec::from_iter(bodies);
        _ = graph.step(&bodies, 0.1, &mut vec![Command::default(); bodies.len()]);
    }
}

pub fn forge(bytes: &[u8]) {
    let Some((graph, mut game, mut dice)) = begin(bytes) else { return };
    for choice in [0, 1, 3, 3, 4, 1, 6, 5, 6] {
        _ = game.call(choice, &graph, &mut dice);
    }
    let sound = snapshot(&graph);
    while !dice.is_spent() {
        tamper(&graph, &game, &sound, &mut dice);
    }
}
