//! What the manual shows of the program, and the commands of past releases.

use std::fs;

use crate::command_line::surefoot;
use crate::support::{Folder, Run, assert_says, checkout};

/// A page's fenced blocks in one language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(checkout().join("docs").join(page)).unwrap().replace("\r\n", "\n");
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.filter(|&(name, _)| name == language).map(|(_, code)| code.into()).collect()
}

/// A copy of the files in one of the checkout's folders.
fn copy_of(source: &str, place: &str) -> Folder {
    let folder = Folder::with(&[]);
    for file in fs::read_dir(checkout().join(source)).unwrap().map(Result::unwrap) {
        folder.write(&format!("{place}/{}", file.file_name().display()), &fs::read(file.path()).unwrap());
    }
    folder
}

#[test]
fn the_first_scenario_jumps_and_is_blocked_and_the_first_mesh_is_crossed_by_its_link() {
    let [side, mesh] = &blocks("scenarios.md", "toml")[..] else { panic!("a sample is not tested") };
    assert_eq!(Run::of(side).agent("imp").ends(&["blocked"], [14.6, 0.0]).links(), ["jump"]);
    assert_eq!(Run::of(mesh).agent("imp").ends(&["arrived"], [4.0, 4.0]).links(), ["jump"]);
}

#[test]
fn each_level_table_lacks_only_its_file() {
    let tables = blocks("program.md", "toml");
    assert_eq!(tables.len(), 5);
    for table in tables {
        let spaces = [(".obj", "mesh"), (".map", "top_down"), ("", "side")];
        let (_, space) = spaces.into_iter().find(|(ending, _)| table.contains(ending)).unwrap();
        let scenario = Folder::with(&[]).scenario(&format!("seconds = 1\nspace = '{space}'\n{table}"));
        assert_says(&scenario.unwrap_err(), "cannot read");
    }
}

#[test]
fn the_troubleshooting_scenario_checks_a_saved_level() {
    let folder = copy_of("tests/compat/0.1", ".");
    folder.write("cave.toml", blocks("troubleshooting.md", "toml")[0].as_bytes());
    assert_eq!(surefoot(&folder, "bake yard.toml -o cave.surefoot").0, 0);
    assert!(surefoot(&folder, "check cave.toml").1.contains("0 traps and 0 unreachable"));
}

#[test]
fn the_check_of_the_demo_prints_what_is_shown() {
    let shown = &blocks("program.md", "console")[0];
    let (command, output) = shown.strip_prefix("$ surefoot ").unwrap().split_once('\n').unwrap();
    assert_eq!(surefoot(&copy_of("examples", "examples"), command).1, output);
}

#[test]
fn the_first_releases_commands_still_run() {
    let folder = copy_of("tests/compat/0.1", ".");
    for command in fs::read_to_string(folder.path("commands.txt")).unwrap().lines() {
        let (status, _, error) = surefoot(&folder, command);
        assert_eq!(status, 0, "{command}: {error}");
    }
}
