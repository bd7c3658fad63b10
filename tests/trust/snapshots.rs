//! Snapshots: rollback, saved games, refusals and the fixtures.

use std::{env, fs};

use surefoot::*;

use crate::drivers::dice::Dice;
use crate::drivers::loader::{reseal, section};
use crate::drivers::snapshots::{checksum, events, snapshot, tamper};
use crate::levels::{Game, KINDS, ROOM, Seeds, add_room, empty, furnished, jumper, profiles, seeds};

/// Enough for a step to be shared among threads.
const CROWD: usize = 210;

/// Plays some steps with the lift moving, and gives all that came of each.
fn play(game: &mut Game, steps: std::ops::Range<usize>) -> Vec<(u32, Vec<String>)> {
    let step = |step: usize| {
        for (object, _) in game.graph.objects() {
            if let Object::Platform(lift) = object {
                let height = 1.0 + ((step % 140) as f32 / 10.0 - 7.0).abs().clamp(1.0, 6.0) - 1.0;
                game.graph.move_platform(lift, [8.0, height, 0.0]).unwrap();
            }
        }
        game.step();
        let mut hash = crc32fast::Hasher::new();
        for &Command { position, velocity, facing, normal, activity, driving, stop, .. } in &game.commands {
            [position, velocity, facing, normal]
                .as_flattened()
                .iter()
                .for_each(|it| hash.update(&it.to_le_bytes()));
            hash.update(&[activity as u8, driving.into(), stop.into()]);
        }
        // The events of every other step wait in the queue.
        (hash.finalize(), if step.is_multiple_of(2) { events(&game.graph) } else { Vec::new() })
    };
    steps.map(step).collect()
}

#[test]
fn a_crowd_goes_the_same_way_after_a_rollback_and_on_another_graph_with_more_threads() {
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| (0..seeds(1)).map(move |seed| (kind, seed))) {
        let (mut game, mut dice, mut now) = (Game::new(furnished(kind, 1, 2), CROWD), Seeds(seed), 0);
        while now < 255 {
            let steps = now..now + 1 + dice.below(60);
            let (earlier, saved, mut other) = (game.clone(), snapshot(&game.graph), game.reopened(2));
            let first = (play(&mut game, steps.clone()), checksum(&game.graph));
            assert!(
                (play(&mut other, steps.clone()), checksum(&other.graph)) == first,
                "{kind:?}, {steps:?}"
            );
            game.roll_back(&earlier, &saved);
            assert!((play(&mut game, steps.clone()), checksum(&game.graph)) == first, "{kind:?}, {steps:?}");
            now = steps.end;
        }
    }
}

fn spawn(graph: &Graph, position: Point, tag: u64) -> AgentId {
    let options = AgentOptions { position, tag, built_in_mover: true, ..Default::default() };
    graph.create_agent(profiles(graph)[0], &options).unwrap()
}

/// A step of all the agents, which the built-in mover carries.
fn carry(graph: &Graph) {
    let body =
        |agent| Body { agent, position: graph.agent_status(agent).unwrap().position, ..Body::default() };
    let bodies = Vec::from_iter(graph.agents().into_iter().map(|it| body(it.agent)));
    graph.step(&bodies, 0.02, &mut vec![Command::default(); bodies.len()]).unwrap();
}

#[test]
fn what_was_destroyed_is_back_under_its_id_and_an_id_from_the_future_names_nothing() {
    let graph = furnished(GraphKind::Side, 1, 1);
    let (agent, profile) = (spawn(&graph, [1.0, 0.0, 0.0], 1), profiles(&graph)[0]);
    let (saved, objects) = (snapshot(&graph), graph.objects());
    graph.destroy_agent(agent).unwrap();
    for (object, _) in &objects {
        match *object {
            Object::Profile(id) => graph.destroy_profile(id).unwrap(),
            Object::Link(id) => graph.destroy_link(id).unwrap(),
            Object::Obstacle(id) => graph.destroy_obstacle(id).unwrap(),
            Object::Area(id) => graph.destroy_area(id).unwrap(),
            Object::Platform(id) => graph.destroy_platform(id).unwrap(),
            Object::Waypoints(id) => graph.destroy_waypoints(id).unwrap(),
            Object::Target(id) => graph.destroy_target(id).unwrap(),
            _ => {}
        }
    }
    let later_profile = graph.create_profile(&ProfileOptions::default()).unwrap();
    let later = spawn(&graph, [2.0, 0.0, 0.0], 2);

    graph.restore(&saved).unwrap();
    assert_eq!((graph.objects(), graph.tag(agent)), (objects, Ok(1)));
    assert!(
        graph.can_reach(profile, [1.0, 0.0, 0.0], [13.0, 1.5, 0.0]).unwrap(),
        "the profile is baked again"
    );
    assert_eq!(graph.destroy_profile(profile).unwrap_err().kind(), ErrorKind::InvalidState);
    graph.destroy_agent(agent).unwrap();
    assert_ne!(spawn(&graph, [2.0, 0.0, 0.0], 2), later);
    assert!(graph.tag(later).is_err() && graph.tag(later_profile).is_err());
}

#[test]
fn another_graph_gives_new_ids_keeps_its_profiles_and_creates_those_that_it_lacks() {
    let graph = furnished(GraphKind::Mesh, 1, 1);
    let agent = spawn(&graph, [1.0, 0.0, 1.0], 77);
    let other = empty(GraphKind::Mesh, 1);
    let own = other.create_profile(&ProfileOptions { width: 2.0, ..jumper() }).unwrap();
    add_room(&other, None, 0.0);
    other.commit().unwrap();
    let replaced = spawn(&other, [1.0, 0.0, 1.0], 77);

    other.restore(&snapshot(&graph)).unwrap();
    let [found] = other.agents()[..] else { panic!("{:?}", other.agents()) };
    assert!(found.tag == 77 && other.tag(agent).is_err() && other.tag(replaced).is_err());
    assert_eq!(other.profile_options(found.profile).unwrap(), jumper());
    assert_eq!((profiles(&other).len(), profiles(&other)[0]), (4, own));
    assert_eq!(checksum(&other), checksum(&graph));
    other.restore(&snapshot(&graph)).unwrap();
    assert_eq!(profiles(&other).len(), 4);
}

#[test]
fn the_checksum_finds_the_smallest_desync_and_ignores_tags_and_polling() {
    let peers = [(); 3].map(|()| furnished(GraphKind::Side, 1, 1));
    for (graph, (goal, tag)) in peers.iter().zip([(30.0, 0), (30.0, 1 << 60), (30.0_f32.next_up(), 0)]) {
        graph.request_move(spawn(graph, [1.0, 0.0, 0.0], tag), [goal, 0.0, 0.0]).unwrap();
        carry(graph);
    }
    assert!(!events(&peers[0]).is_empty());
    let [first, second, third] = peers.each_ref().map(checksum);
    assert!(first == second && first != third);
}

#[test]
fn other_geometry_is_refused_until_the_shapes_are_back() {
    for kind in KINDS {
        let graph = furnished(kind, 1, 1);
        let (saved, annex) = (snapshot(&graph), graph.create_group(0).unwrap());
        add_room(&graph, Some(annex), ROOM);
        graph.commit().unwrap();
        let agent = spawn(&graph, [1.0, 0.0, 1.0], 0);
        let (before, error) = (snapshot(&graph), graph.restore(&saved).unwrap_err());
        assert!(
            error.kind() == ErrorKind::InvalidState && error.to_string().contains("other geometry"),
            "{error}"
        );
        assert!(snapshot(&graph) == before);
        graph.clear_group(annex).unwrap();
        graph.commit().unwrap();
        graph.restore(&saved).unwrap();
        assert!(graph.tag(agent).is_err());
    }
}

#[test]
fn damaged_newer_and_misplaced_bytes_are_refused_by_cause() {
    let (graph, sound) = busy(GraphKind::Side);
    let refusal = |bytes: &[u8]| graph.restore(bytes).map_err(|it| (it.kind(), it.to_string())).unwrap_err();
    for length in (0..sound.len()).step_by(23) {
        assert_eq!(refusal(&sound[..length]).0, ErrorKind::TruncatedData, "at {length}");
    }
    let changed = |at: usize, to: u8, is_resealed: bool| {
        let mut bytes = sound.clone();
        bytes[at] = to;
        if is_resealed {
            reseal(&mut bytes);
        }
        refusal(&bytes)
    };
    (24..sound.len())
        .step_by(89)
        .for_each(|at| assert!(changed(at, sound[at] ^ 4, false).1.contains("checksum")));
    let play = section(&sound, b"PLAY").unwrap();
    // The format, the section's version, and the count of its fields.
    for at in [8, play + 4, play + 12] {
        assert_eq!(changed(at, 99, true).0, ErrorKind::NewerData);
    }
    assert!(refusal(&graph.save().unwrap()).1.contains("not a snapshot"));
    assert!(refusal(&busy(GraphKind::Mesh).1).1.contains("kind, axes and units"));
    assert!(snapshot(&graph) == sound);
}

#[test]
fn any_change_to_a_busy_snapshot_is_refused_or_survived() {
    for kind in KINDS {
        let (graph, sound) = busy(kind);
        let (game, mut random) = (crate::drivers::calls::Game::on(&graph), Seeds(3));
        for attempt in 0..seeds(150) {
            let bytes = [(); 40].map(|()| random.below(256) as u8);
            let run = || tamper(&graph, &game, &sound, &mut Dice::new(&bytes, kind));
            assert!(
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).is_ok(),
                "{kind:?}, {attempt}"
            );
        }
    }
}

/// The tag of the agent that is in mid-jump, where bodies jump.
const JUMPER: u64 = 5000;
const GOAL: Point = [13.0, 1.5, 4.0];

/// A small game, and its snapshot.
fn busy(kind: GraphKind) -> (std::sync::Arc<Graph>, Vec<u8>) {
    let mut game = Game::new(furnished(kind, 1, 2), 9);
    play(&mut game, 0..95);
    let agent = spawn(&game.graph, [16.0, 0.0, 4.0], JUMPER);
    let goal = if kind == GraphKind::TopDown { [20.0, 0.0, 9.0] } else { GOAL };
    game.graph.request_move(agent, goal).unwrap();
    let mut body = Body { agent, position: [16.0, 0.0, 4.0], ..Body::default() };
    let under_way = (0..100).find(|_| {
        body.position = game.graph.tick(&body, 0.02).unwrap().position;
        body.position[1] > 0.5 || body.position[0] > 17.0
    });
    assert!(under_way.is_some());
    let bytes = snapshot(&game.graph);
    (game.graph, bytes)
}

/// Each release leaves a snapshot of each kind of graph, with that graph, and a recording. Raise this after one.
pub const NEXT_RELEASE: u32 = 1;

pub fn fixture_path(kind: &str, release: u32, extension: &str) -> String {
    format!("{}/tests/trust/fixtures/game-{kind}-{release}.{extension}", env!("CARGO_MANIFEST_DIR"))
}

/// The next release's fixtures are written only when they are asked for by name.
pub fn is_renewing() -> bool {
    env::var_os("SUREFOOT_RENEW").is_some() && env::args().any(|it| it == "of_every_release")
}

#[test]
fn snapshots_of_every_release_open_and_an_enemy_saved_in_mid_jump_lands() {
    for (kind, name) in KINDS.into_iter().zip(["side", "mesh", "topdown"]) {
        let path = |release, extension| fixture_path(name, release, extension);
        if is_renewing() {
            let (graph, bytes) = busy(kind);
            fs::write(path(NEXT_RELEASE, "surefoot"), graph.save().unwrap()).unwrap();
            fs::write(path(NEXT_RELEASE, "snapshot"), bytes).unwrap();
        }
        for release in 1..=NEXT_RELEASE {
            let loaded = Graph::load(&fs::read(path(release, "surefoot")).unwrap(), 1).unwrap();
            for graph in [loaded, furnished(kind, 1, 2)] {
                graph.restore(&fs::read(path(release, "snapshot")).unwrap()).expect(
                    "a new field goes last in its `stored!` list, with a value for older snapshots. Or, if this \
                     fixture has not been released: SUREFOOT_RENEW=1 cargo test --test trust of_every_release",
                );
                let agents = graph.agents();
                let agent = agents.iter().find(|it| it.tag == JUMPER).unwrap().agent;
                let link = graph.agent_status(agent).unwrap().link.map(|link| link.kind);
                assert_eq!(
                    (agents.len(), link),
                    (10, (kind != GraphKind::TopDown).then_some(LinkKind::Jump))
                );
                events(&graph);
                (0..200).for_each(|_| carry(&graph));
                assert_eq!(
                    graph.agent_status(agent).unwrap().last_outcome,
                    Some(Outcome::Arrived),
                    "{kind:?}"
                );
                let failed = format!("{JUMPER} LinkEnded {{ kind: Jump, crossed: false }}");
                assert!(!events(&graph).contains(&failed));
            }
        }
    }
}
