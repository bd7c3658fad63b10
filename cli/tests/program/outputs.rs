//! No command loses data. The tests use links, permissions and pipes as Unix has them.

#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;

use crate::command_line::surefoot;
use crate::support::{Folder, checkout};

const SCENARIO: &str = "seconds = 1
level = { file = 'map.tmx', solid = 'Ground' }
rooms = [
  { name = 'cellar', present = false, level = { file = 'cellar.txt', solid = '#' } },
  { name = 'attic', present = false, level = { file = 'attic.ldtk', solid = 1 } },
]
agents = [{ name = 'imp', at = [1, 1] }]";
const MAP: &str = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="set.tsx"/>
  <objectgroup name="Ground"><object template="slab.tx" x="0" y="0"/></objectgroup></map>"#;
const ATTIC: &str = r#"{"jsonVersion": "1.5.3", "defs": {"layers": [
  {"identifier": "Walls", "__type": "IntGrid", "gridSize": 8, "intGridValues": [{"value": 1}]}]},
  "levels": [{"identifier": "A", "worldX": 0, "worldY": 0, "pxWid": 8, "pxHei": 8, "externalRelPath": "A.ldtkl"}]}"#;
const ATTIC_LEVEL: &str = r#"{"identifier": "A", "worldX": 0, "worldY": 0, "pxWid": 8, "pxHei": 8,
  "layerInstances": [{"__identifier": "Walls", "__cWid": 1, "__cHei": 1, "__gridSize": 8, "intGridCsv": [1]}]}"#;

/// Each command that writes a file, up to the file's name, and what its messages call that file.
const WRITERS: [(&str, &str); 4] = [
    ("run s.toml --html", "the replay"),
    ("check s.toml --html", "the check's page"),
    ("bake s.toml -o", "the saved graph"),
    ("plan p.toml --dot", "the state graph"),
];

fn project() -> Folder {
    Folder::with(&[
        ("s.toml", SCENARIO),
        ("p.toml", &fs::read_to_string(checkout().join("examples/priests-and-devils.toml")).unwrap()),
        ("map.tmx", MAP),
        ("set.tsx", r#"<tileset tilewidth="8" tileheight="8"/>"#),
        ("slab.tx", r#"<template><object width="24" height="8"/></template>"#),
        ("cellar.txt", "###"),
        ("attic.ldtk", ATTIC),
        ("A.ldtkl", ATTIC_LEVEL),
    ])
}

/// What each file in the folder holds.
fn contents(folder: &Folder) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, causes: &[&str]) {
    let before = contents(folder);
    let (status, out, error) = surefoot(folder, arguments);
    assert!(status == 2 && out.is_empty(), "{arguments}: {status}, {out}");
    assert!(causes.iter().all(|cause| error.contains(cause)), "{arguments}: {error}");
    assert!(contents(folder) == before, "{arguments} changed a file");
}

#[track_caller]
fn assert_succeeds(folder: &Folder, arguments: &str) {
    let (status, _, error) = surefoot(folder, arguments);
    assert_eq!(status, 0, "{arguments}: {error}");
}

#[test]
fn no_command_writes_over_a_file_that_it_read_by_any_name() {
    let of_scenario = [
        ("s.toml", "the scenario"),
        ("map.tmx", "the level"),
        ("set.tsx", "a tileset"),
        ("slab.tx", "a template"),
        ("cellar.txt", "a room's level"),
        ("A.ldtkl", "an LDtk level"),
    ];
    for (command, output) in WRITERS {
        let inputs =
            if command.starts_with("plan") { &[("p.toml", "the problem")][..] } else { &of_scenario };
        for &(file, input) in inputs {
            let folder = project();
            symlink(file, folder.path("soft")).unwrap();
            symlink(".", folder.path("here")).unwrap();
            fs::hard_link(folder.path(file), folder.path("hard")).unwrap();
            let absolute = folder.path(file).display().to_string();
            for name in [file, &format!("./here/{file}"), &absolute, "soft", "hard"] {
                assert_refused(&folder, &format!("{command} {name}"), &[output, &format!("read as {input}")]);
            }
        }
    }
}

#[test]
fn a_bake_with_no_flag_keeps_the_saved_graph_that_its_scenario_reads() {
    let folder = project();
    assert_succeeds(&folder, "bake s.toml -o cave.surefoot");
    folder.write("cave.toml", b"seconds = 1\nlevel = { file = 'cave.surefoot' }");
    assert_refused(&folder, "bake cave.toml", &["the saved graph (-o)", "read as the level"]);
    assert_succeeds(&folder, "bake cave.toml -o other.surefoot");
}

#[test]
fn an_output_is_refused_before_the_work_begins() {
    let folder = project();
    // The library refuses this profile, so any work would end in another error.
    folder.write("s.toml", SCENARIO.replace("at = [1, 1]", "at = [1, 1], max_slope = 89").as_bytes());
    folder.write("locked", b"old");
    fs::set_permissions(folder.path("locked"), Permissions::from_mode(0o444)).unwrap();
    symlink("loop", folder.path("loop")).unwrap();
    for (command, _) in &WRITERS[..3] {
        for (file, cause) in [
            ("new", "max_slope"),
            ("map.tmx", "read as the level"),
            ("gone/new", "there is no folder gone"),
            (".", "it is a folder"),
            ("locked", "it is read-only"),
            ("loop", "cannot write loop"),
        ] {
            assert_refused(&folder, &format!("{command} {file}"), &[cause]);
        }
    }
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_no_other() {
    let folder = project();
    folder.write("out", b"old");
    let before = contents(&folder);
    for (command, _) in WRITERS {
        // With no file allowed to grow, writing fails as it does on a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {command} out");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_surefoot")]).current_dir(folder.path(""));
        let error = String::from_utf8(shell.output().unwrap().stderr).unwrap();
        assert!(error.contains("cannot write out"), "{command}: {error}");
        assert!(contents(&folder) == before, "{command} changed a file");
    }
}

#[test]
fn an_output_goes_through_symbolic_links_and_keeps_its_permissions() {
    for (command, _) in WRITERS {
        let folder = project();
        assert_succeeds(&folder, &format!("{command} plain"));
        folder.write("site/old", b"old");
        fs::set_permissions(folder.path("site/old"), Permissions::from_mode(0o640)).unwrap();
        for (link, target) in [("to-old", "site/again"), ("site/again", "old"), ("to-new", "site/new")] {
            symlink(target, folder.path(link)).unwrap();
        }
        for (link, file) in [("to-old", "site/old"), ("to-new", "site/new")] {
            assert_succeeds(&folder, &format!("{command} {link}"));
            assert!(folder.path(link).is_symlink(), "{command} replaced {link}");
            assert!(fs::read(folder.path(file)).unwrap() == fs::read(folder.path("plain")).unwrap());
        }
        let mode = |file| fs::metadata(folder.path(file)).unwrap().permissions().mode() & 0o777;
        assert_eq!([mode("site/old"), mode("site/new")], [0o640, mode("s.toml")], "{command}");
    }
}

#[test]
fn an_output_can_be_a_pipe() {
    let folder = project();
    let pipe = folder.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    assert_succeeds(&folder, "run s.toml --html pipe");
    assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
    assert!(reader.join().unwrap().ends_with("</html>\n"));
}

#[test]
fn an_output_that_is_the_file_printed_to_is_added_to() {
    let folder = project();
    fs::write(folder.path("log"), "kept\n").unwrap();
    let log = fs::File::options().append(true).open(folder.path("log")).unwrap();
    let mut program = Command::new(env!("CARGO_BIN_EXE_surefoot"));
    program.arg("run").arg(folder.path("s.toml")).args(["--html", "/dev/stdout"]).stdout(log);
    assert!(program.status().unwrap().success());
    let log = fs::read_to_string(folder.path("log")).unwrap();
    assert!(log.starts_with("kept\n") && log.contains("</html>") && log.contains("Played"));
}
