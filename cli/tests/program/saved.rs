//! `surefoot bake`, and saved graphs as levels.

use std::fs;

use crate::command_line::surefoot;
use crate::support::Folder;

/// For each space: its keys, its geometry, and an agent with a move round or over something.
const SCENES: [[&str; 3]; 3] = [
    [
        "",
        "solids = [{ min = [0, -1], max = [12, 0] }, { min = [8, 0], max = [12, 1.5] }]",
        "agents = [{ name = 'a', at = [1, 0], jump_height = 2 }]\norders = [{ time = 0, agent = 'a', move_to = [11, 1.5] }]",
    ],
    [
        "space = 'mesh'",
        "solids = [{ min = [0, -1, 0], max = [12, 0, 9] }, { min = [5, 0, 0], max = [6, 3, 5] }]",
        "agents = [{ name = 'a', at = [1, 0, 1] }]\norders = [{ time = 0, agent = 'a', move_to = [11, 0, 1] }]",
    ],
    [
        "space = 'top_down'",
        "floors = [{ min = [0, 0], max = [12, 9] }]\nsolids = [{ min = [5, 0], max = [6, 5] }]",
        "agents = [{ name = 'a', at = [1, 1] }]\norders = [{ time = 0, agent = 'a', move_to = [11, 1] }]",
    ],
];

fn baked([space, geometry, cast]: [&str; 3]) -> Folder {
    let scenario = |level| format!("seconds = 8\n{space}\n{level}\n{cast}");
    let (source, user) = (scenario(geometry), scenario("level = { file = 'source.surefoot' }"));
    let folder = Folder::with(&[("source.toml", &source), ("user.toml", &user)]);
    let (status, printed, errors) = surefoot(&folder, "bake source.toml");
    assert!(status == 0 && printed.contains("baked for 1 profile"), "{printed}{errors}");
    folder
}

#[test]
fn a_saved_level_plays_as_its_source_does_and_is_drawn() {
    for scene in SCENES {
        let folder = baked(scene);
        let played = surefoot(&folder, "run user.toml --html replay.html");
        assert!(played.1.contains("arrived"), "{played:?}");
        assert_eq!(played, surefoot(&folder, "run source.toml"));
    }
}

#[test]
fn a_bake_that_fails_leaves_the_old_file_and_no_other() {
    let folder = baked(SCENES[0]);
    let before = fs::read(folder.path("source.surefoot")).unwrap();
    folder.write("bad.toml", b"seconds = 1\nsolids = [{ min = [0, 0], max = [1e9, 1] }]");
    fs::create_dir(folder.path("taken")).unwrap();
    for arguments in ["bad.toml -o source.surefoot", "source.toml -o taken", "source.toml -o source.toml"] {
        assert_eq!(surefoot(&folder, &format!("bake {arguments}")).0, 2, "{arguments}");
    }
    assert!(fs::read(folder.path("source.surefoot")).unwrap() == before);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 5);
}

#[test]
fn a_saved_level_that_does_not_fit_is_refused_by_cause() {
    let folder = baked(SCENES[1]);
    folder.refuses("file = 'source.surefoot'", "give the scenario `space = \"mesh\"`");
    folder.refuses("file = 'source.surefoot', origin = [1, 1]", "does not apply to a .surefoot level");
    folder.write("short.surefoot", &fs::read(folder.path("source.surefoot")).unwrap()[..100]);
    folder.refuses("file = 'short.surefoot'", "truncated");
}

#[test]
fn a_saved_level_names_its_kinds_of_area_in_order() {
    let folder = baked(SCENES[1]);
    let text =
        "seconds = 1\nspace = 'mesh'\nlevel = { file = 'source.surefoot', area_kinds = ['mud', 'ice'] }";
    assert_eq!(folder.scenario(text).unwrap().area_kinds, ["ground", "mud", "ice"]);
}
