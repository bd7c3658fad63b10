//! `surefoot plan`, and its examples.

use serde_json::{Value, json};

use crate::command_line::surefoot;
use crate::support::{Folder, checkout};

const DOOR: &str = r#"goal = "door == open"
[variables]
door = { values = ["shut", "open"] }
[[actions]]
name = "push"
effect = "door = open"
"#;

fn example(name: &str) -> String {
    std::fs::read_to_string(checkout().join("examples").join(name)).unwrap().replace("\r\n", "\n")
}

#[track_caller]
fn printed(problem: &str, options: &str) -> String {
    let folder = Folder::with(&[("p.toml", problem)]);
    let (status, printed, errors) = surefoot(&folder, format!("plan p.toml {options}").trim_end());
    assert_eq!(status, 0, "{errors}");
    printed
}

#[track_caller]
fn solved(problem: &str, options: &str) -> Value {
    serde_json::from_str(&printed(problem, &format!("--json {options}"))).unwrap()
}

#[test]
fn the_river_example_gives_the_known_results() {
    let river = example("priests-and-devils.toml");
    assert_eq!(solved(&river, "")["states"], 16);
    let known = [(3, 2, Some(11)), (4, 3, Some(9)), (5, 3, Some(11)), (6, 4, Some(9)), (100, 4, Some(197))];
    for (pairs, seats, crossings) in known.into_iter().chain([(4, 2, None), (6, 3, None)]) {
        let result = solved(&river, &format!("--set pairs={pairs},seats={seats}"));
        assert_eq!(result["plan"].as_array().map(Vec::len), crossings, "({pairs}, {seats})");
    }
}

#[test]
fn another_start_may_be_near_the_goal_solved_forbidden_or_hopeless() {
    let river = example("priests-and-devils.toml");
    for (start, plan, words) in [
        ("priests=1,devils=1", json!(["cross with 1P 1D"]), "1 action, costing 1; 16 reachable"),
        ("priests=0,devils=0 --from boat=far", json!([]), "solved"),
        ("priests=1", Value::Null, "forbidden"),
        ("boat=far", Value::Null, "hopeless: no plan leads to the goal; 1 reachable state\n"),
    ] {
        let options = format!("--from {start}");
        assert_eq!(solved(&river, &options)["plan"], plan, "{start}");
        assert!(printed(&river, &options).contains(words), "{start}");
    }
}

#[test]
fn the_ogre_takes_the_quickest_way_that_is_left() {
    let ogre = example("ogre.toml");
    for (options, way, cost) in [
        ("", "unlock the door", "costing 8;"),
        ("--from has_club=true", "break the door", "costing 7;"),
        ("--from key=stolen", "take the club", "costing 12.5;"),
    ] {
        let account = printed(&ogre, options);
        assert!(account.contains(way) && account.contains(cost), "{account}");
    }
}

#[test]
fn the_jugs_measure_only_multiples_of_their_common_divisor() {
    let jugs = example("jugs.toml");
    assert_eq!(solved(&jugs, "")["plan"].as_array().unwrap().len(), 6);
    assert_eq!(solved(&jugs, "--set big_size=6"), json!({ "states": 6, "plan": null }));
}

#[test]
fn the_manuals_problem_prints_what_the_manual_shows() {
    let manual = std::fs::read_to_string(checkout().join("docs/planner.md")).unwrap().replace("\r\n", "\n");
    let blocks: Vec<_> = manual.split("```").collect();
    assert_eq!(printed(blocks[1].strip_prefix("toml").unwrap(), ""), blocks[3].trim_start());
}

#[test]
fn the_drawing_has_every_state_and_edge_and_marks_the_plan() {
    let folder = Folder::with(&[("p.toml", &example("priests-and-devils.toml"))]);
    assert!(surefoot(&folder, "plan p.toml --dot p.dot").1.contains("11 actions"));
    let dot = std::fs::read_to_string(folder.path("p.dot")).unwrap();
    assert_eq!(surefoot(&folder, "plan p.toml --dot").1, dot);

    let (edges, states): (Vec<_>, Vec<_>) =
        dot.lines().filter(|line| line.contains("label=")).partition(|line| line.contains(" -> "));
    let marked = |lines: &[&str]| lines.iter().filter(|line| line.contains("penwidth")).count();
    assert_eq!([states.len(), marked(&states), edges.len(), marked(&edges)], [16, 12, 34, 11]);
}

#[test]
fn a_name_stays_text_in_a_drawing_and_in_json() {
    let name = r#"say "hi"]; a -> b \N &lt; \"#;
    let problem = DOOR.replace(r#""push""#, &format!("'{name}'"));
    let dot = printed(&problem, "--dot");
    assert!(dot.contains(r#"[label=" say \"hi\"]; a -> b \\N &amp;lt; \\", "#), "{dot}");
    assert_eq!(solved(&problem, "")["plan"], json!([name]));
}

#[test]
fn a_file_saved_on_windows_gives_the_same_plan() {
    let ogre = example("ogre.toml");
    assert_eq!(printed(&format!("\u{feff}{}", ogre.replace('\n', "\r\n")), ""), printed(&ogre, ""));
}

#[test]
fn mistakes_are_refused_with_their_line_and_cause() {
    let variable = |text: &str| DOOR.replace("[[actions]]", &format!("{text}\n[[actions]]"));
    for (problem, options, words) in [
        (DOOR.replace("door ==", "dor =="), "", r#"p.toml: line 1: goal: unknown variable "dor""#),
        (
            DOOR.replace("door = open", "door = ajar"),
            "",
            r#"line 4: action "push": effect: unknown variable"#,
        ),
        (
            DOOR.replace("effect", "effects"),
            "",
            "line 6: unknown key `effects`; the nearest valid key is `effect`",
        ),
        (DOOR.replace("goal", "# goal"), "", "needs a `goal`"),
        (format!("{DOOR}forbidden = 'door'"), "", "line 7: `forbidden` belongs at the top"),
        (format!("{DOOR}cost = -1"), "", "line 7: `cost` must be"),
        (variable("forbidden = ['door']"), "", "line 4: `forbidden` belongs at the top"),
        (variable("x = { min = 3, max = 2 }"), "", r#"line 4: variable "x" has an empty range"#),
        (variable("x = { values = [] }"), "", "line 4: `values` is an empty range"),
        (variable("x = { max = 1.5 }"), "", "line 4: `max` must be a whole number"),
        (variable("x = 3"), "", "line 4: `x` must be true, false, { min"),
        (variable("x = { values = ['open'] }"), "", r#"makes "open" 0, but it is already 1"#),
        (variable("x = { values = ['a b'] }"), "", "must be letters"),
        (variable("x = { values = ['a'], start = 'shut' }"), "", r#"must be one of "a", not "shut""#),
        (DOOR.into(), " --from dor=1", r#"--from: unknown variable "dor"; the problem has "door""#),
        (DOOR.into(), " --from door=2", "must be from 0 to 1, not 2"),
        (DOOR.into(), " --from door", "NAME=VALUE"),
        (DOOR.into(), " --set size=2", r#"unknown constant "size""#),
        (DOOR.into(), " --json --dot", "give --dot a file"),
        (DOOR.into(), " --dot p.toml", "was read as the problem"),
        (
            variable("x = { max = 2147483647 }").replace("door = open", "x += 1"),
            "",
            "2000000 reachable states",
        ),
    ] {
        let (status, printed, error) =
            surefoot(&Folder::with(&[("p.toml", &problem)]), &format!("plan p.toml{options}"));
        assert!(status == 2 && printed.is_empty() && error.contains(words), "{error} does not say {words}");
    }
}
