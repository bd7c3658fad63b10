//! The program as a user runs it.

use std::process::Command;

use serde_json::Value;

use crate::support::Folder;

const SCENARIO: &str = r#"
seconds = 3
solids = [{ min = [0, -1], max = [12, 0] }, { min = [8, 0], max = [12, 1.5] }]
agents = [{ name = "imp", at = [1, 0] }]
orders = [{ time = 0, agent = "imp", move_to = [11, 1.5] }]
"#;

/// The exit status, and what it printed to each stream.
pub fn surefoot(folder: &Folder, arguments: &str) -> (i32, String, String) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_surefoot"));
    let output = program.args(arguments.split(' ')).current_dir(folder.path("")).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_run_succeeds_however_its_moves_end_and_says_why() {
    let (status, account, _) = surefoot(&Folder::with(&[("s.toml", SCENARIO)]), "run s.toml");
    assert_eq!(status, 0);
    assert!(
        account.contains("obstructed: unreachable, at (7.") && account.contains("1 route planned"),
        "{account}"
    );
    assert!(account.contains("finds its goal out of reach, at (1, 0)"), "{account}");
}

#[test]
fn a_level_given_in_place_of_a_scenario_is_pointed_out() {
    let (status, _, error) = surefoot(&Folder::with(&[("cave.TXT", "#  #\n####\n")]), "check cave.TXT");
    assert_eq!(status, 2);
    assert!(error.contains("looks like a level") && error.contains("level = { file"), "{error}");
}

#[test]
fn the_account_points_out_an_agent_that_starts_inside_a_solid() {
    let wedge = SCENARIO.replace("min = [8, 0], max = [12, 1.5]", "points = [[4, 0], [12, 0], [12, 4]]");
    for (at, buried) in [("[1, 0]", false), ("[1, -1]", true), ("[11, 0]", true), ("[6, 1.2]", false)] {
        let folder = Folder::with(&[("s.toml", &wedge.replace("[1, 0]", at))]);
        assert_eq!(surefoot(&folder, "run s.toml").1.contains("Starts inside a solid"), buried, "{at}");
    }
}

#[test]
fn json_has_a_row_a_step_and_is_the_same_every_time() {
    let folder = Folder::with(&[("s.toml", SCENARIO)]);
    let (_, json, _) = surefoot(&folder, "run s.toml --json");
    let run: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(run["agents"]["imp"]["trace"].as_array().unwrap().len(), 150);
    assert_eq!(surefoot(&folder, "run s.toml --json --html replay.html").1, json);
}

#[test]
fn an_error_goes_to_standard_error_with_status_two() {
    let folder = Folder::with(&[("s.toml", "second = 3"), ("good.toml", SCENARIO)]);
    for (arguments, cause) in [
        ("run s.toml --json", "s.toml: line 1: unknown key `second`"),
        ("run gone.toml", "cannot read gone.toml"),
        ("run good.toml --html gone/replay.html", "cannot write gone/replay.html"),
        ("check good.toml --agent elf", "no agent \"elf\"; it has \"imp\""),
        ("check good.toml --set jump=2", "the nearest valid key is `jump_height`"),
        ("check good.toml --from -50,3", "the start: (-50, 3) is not near or above any floor"),
    ] {
        let (status, out, error) = surefoot(&folder, arguments);
        assert!(status == 2 && out.is_empty() && error.contains(cause), "{arguments}: {status}, {error}");
    }
}

#[test]
fn a_scenario_may_have_bytes_that_are_not_utf8_in_a_comment_but_not_in_a_name() {
    let folder = Folder::with(&[("clean.toml", SCENARIO)]);
    let run = |first_line: &[u8]| {
        folder.write("s.toml", &[first_line, SCENARIO.as_bytes()].concat());
        surefoot(&folder, "run s.toml")
    };
    assert_eq!(run(b"# caf\xe9"), surefoot(&folder, "run clean.toml"));
    let (status, _, error) = run(b"obstacles = [{ name = 'caf\xe9', min = [0, 0], max = [1, 1] }]");
    assert!(status == 2 && error.contains("line 1: `name` is not UTF-8"), "{error}");
}

#[test]
fn a_character_that_only_looks_right_is_named() {
    for (line, cause) in [
        ("seconds =\u{a0}3", "a no-break or wide space"),
        ("space = “side”", "curly quotes"),
        ("s\0e\0", "bytes that are not UTF-8"),
    ] {
        let (_, _, error) =
            surefoot(&Folder::with(&[("s.toml", &format!("dt = 0.1\n{line}"))]), "run s.toml");
        assert!(error.contains("line 2") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_check_fails_only_for_the_findings_asked_about() {
    let folder = Folder::with(&[("s.toml", SCENARIO)]);
    let status = |flags: &str| surefoot(&folder, &format!("check s.toml{flags}")).0;
    assert_eq!(status(""), 1);
    assert_eq!(status(" --set jump_height=2"), 0);
    assert_eq!(status(" --ignore 7,1,13,2"), 0);
    assert_eq!(status(" --fail-on traps"), 0);
    assert_eq!(status(" --fail-on traps --from 10,1.5"), 1);
}

#[test]
fn geometry_prints_solids_as_given_or_united() {
    let folder = Folder::with(&[("s.toml", SCENARIO)]);
    assert_eq!(surefoot(&folder, "geometry s.toml").1, "box 0 -1 12 0\nbox 8 0 12 1.5\n");
    let (_, united, _) = surefoot(&folder, "geometry s.toml --united");
    assert!(united.starts_with("outline 6 ") && united.lines().count() == 1, "{united}");
}

#[test]
fn a_page_keeps_any_name_as_data() {
    let name = "</script><b>/* DATA */<!--";
    let folder = Folder::with(&[("s.toml", &SCENARIO.replace("imp", name))]);
    surefoot(&folder, "run s.toml --html replay.html");
    let page = std::fs::read_to_string(folder.path("replay.html")).unwrap();
    let (_, rest) = page.split_once(r#"<script id="data" type="application/json">"#).unwrap();
    let (data, _) = rest.split_once('<').unwrap();
    assert_eq!(serde_json::from_str::<Value>(data).unwrap()["agents"][0]["name"], name);
    assert!(!page.contains(name));
}
