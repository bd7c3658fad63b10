//! `surefoot replay`, on recordings that a game writes.

use std::fs;
use std::process::{Command as Program, Output};

use serde_json::Value;
use surefoot::*;

/// A game in pixels with y down, which ticks its agents. The second comes after a second, and a door shuts on it.
fn recorded_game(rules: Rules) -> Vec<u8> {
    let options = GraphOptions { axes: Axes::YDown, units_per_metre: 32.0, rules, ..Default::default() };
    let graph = Graph::new(&options).unwrap();
    graph.start_recording(&RecordingOptions::default()).unwrap();
    graph.add_box(None, [0.0, -64.0, 0.0], [640.0, 0.0, 0.0]).unwrap();
    graph.commit().unwrap();
    let profile = graph.create_profile(&ProfileOptions::person(32.0)).unwrap();
    let mut bodies = Vec::new();
    for step in 0..400 {
        if let Some(tag) = [0, 50].into_iter().find(|&tag| tag == step) {
            let position = [32.0, -64.0, 0.0];
            let options = AgentOptions { position, tag, built_in_mover: true, ..Default::default() };
            let agent = graph.create_agent(profile, &options).unwrap();
            graph.request_move(agent, [320.0, -64.0, 0.0]).unwrap();
            bodies.push(Body { agent, position, ..Body::default() });
        }
        if step == 125 {
            let (min, max) = ([250.0, -160.0, 0.0], [256.0, -64.0, 0.0]);
            graph.create_obstacle(&ObstacleOptions { min, max, ..Default::default() }).unwrap();
        }
        for body in &mut bodies {
            body.position = graph.tick(body, 0.02).unwrap().position;
        }
    }
    graph.recording().unwrap()
}

fn replay(bytes: &[u8], flags: &[&str]) -> (Output, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bug.recording"), bytes).unwrap();
    let mut program = Program::new(env!("CARGO_BIN_EXE_surefoot"));
    (program.current_dir(&folder).args(["replay", "bug.recording"]).args(flags).output().unwrap(), folder)
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn a_recording_is_told_of_in_metres_with_y_up() {
    let (output, _) = replay(&recorded_game(Rules::default()), &[]);
    let account = text(&output.stdout);
    assert!(
        output.status.success() && account.starts_with("Played 8 s in 400 steps, with 2 agents."),
        "{account}"
    );
    for words in [
        "arrived, at (9.96, 2)",
        "agent 2 (tag 50)",
        "obstructed: unreachable",
        "Every command is as recorded",
    ] {
        assert!(account.contains(words), "{words}: {account}");
    }
}

#[test]
fn the_json_has_a_trace_from_each_agents_first_step() {
    let (output, _) = replay(&recorded_game(Rules::default()), &["--json"]);
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    let trace = json["agents"]["agent 2 (tag 50)"]["trace"].as_array().unwrap();
    assert_eq!(
        (trace.len(), &trace[0]["time"], &trace[0]["position"]),
        (350, &1.0.into(), &[1.0, 2.0].into())
    );
    assert!(json["difference"].is_null() && json["version"].is_string());
}

#[test]
fn a_recording_that_goes_otherwise_is_shown_with_its_first_difference() {
    // A rule of another game is put in, as if the library had changed.
    let mut bytes = recorded_game(Rules::default());
    let other =
        recorded_game(Rules { arrive_distance: 4.0 * Rules::default().arrive_distance, ..Rules::default() });
    let rule = (36..).find(|&at| bytes[at] != other[at]).unwrap();
    bytes[rule] = other[rule];
    let mut checksum = flate2::Crc::new();
    checksum.update(&bytes[24..]);
    bytes[12..16].copy_from_slice(&checksum.sum().to_le_bytes());

    let (output, folder) = replay(&bytes, &["--html", "bug.html"]);
    let account = text(&output.stdout);
    assert!(output.status.code() == Some(1) && account.contains("The first difference is at"), "{account}");
    assert!(
        fs::read_to_string(folder.path().join("bug.html"))
            .unwrap()
            .contains("first differs from the recording")
    );
}

#[test]
fn a_damaged_recording_is_refused_and_is_never_written_over() {
    let bytes = recorded_game(Rules::default());
    for (bytes, flags, words) in [
        (&bytes[..100], &[][..], "bug.recording: the recording is truncated"),
        (b"seconds = 1", &[], "this is not a recording"),
        (&bytes, &["--html", "bug.recording"], "the recording"),
    ] {
        let (output, folder) = replay(bytes, flags);
        assert!(
            output.status.code() == Some(2) && text(&output.stderr).contains(words),
            "{}",
            text(&output.stderr)
        );
        assert!(fs::read(folder.path().join("bug.recording")).unwrap() == bytes);
    }
}
