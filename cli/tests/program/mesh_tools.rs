//! The commands, on a mesh.

use serde_json::Value;

use crate::command_line::surefoot;
use crate::support::{Folder, SLAB, mesh};

/// A floor, and a deck 3 m above half of it.
fn two_storeys(agent: &str, rest: &str) -> Folder {
    let level = mesh(&format!("{SLAB}, {{ min = [0, 2.7, -10], max = [10, 3, 10] }}"), rest);
    Folder::with(&[("s.toml", &format!("seconds = 4\n{level}\nagents = [{{ name = 'it', {agent} }}]"))])
}

fn replay(folder: &Folder) -> Value {
    surefoot(folder, "run s.toml --html replay.html");
    let page = std::fs::read_to_string(folder.path("replay.html")).unwrap();
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once('<').unwrap().0).unwrap()
}

#[test]
fn a_check_finds_an_island_and_a_trap_and_their_causes() {
    let folder = two_storeys("at = [-5, 0, 0]", "");
    let (status, report, _) = surefoot(&folder, "check s.toml --from 5,3,0");
    assert!(
        status == 1 && report.contains("m² of floor from (-9.") && report.contains("needs a fall of 3."),
        "{report}"
    );
    assert!(report.ends_with("Found 0 traps and 1 unreachable place.\n"), "{report}");
    let (_, report, _) = surefoot(&folder, "check s.toml --from 5,3,0 --set max_fall=4");
    assert!(report.ends_with("Found 1 trap and 0 unreachable places.\n"), "{report}");
    assert_eq!(surefoot(&folder, "check s.toml --ignore 0,2,-10,10,4,10").0, 0);
    assert!(surefoot(&folder, "check s.toml --from 5,3").2.contains("give 3 numbers"));
}

#[test]
fn a_level_that_bakes_to_nothing_and_a_start_off_the_mesh_are_pointed_out() {
    let giant = two_storeys("at = [0, 0, 0], radius = 12", "");
    for (command, wanted) in [("run s.toml --json", 0), ("check s.toml", 2)] {
        let (status, _, error) = surefoot(&giant, command);
        assert!(status == wanted && error.contains("bakes to nothing"), "{command}: {error}");
    }
    assert!(surefoot(&two_storeys("at = [-30, 0, 0]", ""), "run s.toml").2.contains("starts off the mesh"));
    assert_eq!(surefoot(&two_storeys("at = [-5, 0, 0]", ""), "run s.toml").2, "");
}

#[test]
fn geometry_refuses_a_mesh() {
    let (status, _, error) = surefoot(&two_storeys("at = [0, 0, 0]", ""), "geometry s.toml");
    assert!(status == 2 && error.contains("is for side view"), "{error}");
}

#[test]
fn the_account_of_a_crowd_is_a_tally() {
    let order = "orders = [{ time = 0, agent = 'it.1', move_by = [0, 0, -2] }]";
    let (_, account, _) =
        surefoot(&two_storeys("at = [0, 0, 0], formation = { count = 30 }", order), "run s.toml");
    assert!(
        account.contains(" 1  arrived (it.1)") && account.contains("29  never moved (it.2, "),
        "{account}"
    );
}

#[test]
fn a_replay_parts_the_storeys_and_has_a_hole_from_when_an_obstacle_comes_to_rest() {
    let cart = "obstacles = [{ name = 'cart', min = [-9, 0, 0], max = [-8, 1, 1] }]
                orders = [{ time = 1, obstacle = 'cart', box = { min = [-9, 0, 5], max = [-8, 1, 6] } }]";
    let data = replay(&two_storeys("at = [-5, 0, 0]", cart));
    let storeys = data["storeys"].as_array().unwrap();
    assert!(storeys.len() == 1 && (2.0..3.0).contains(&storeys[0].as_f64().unwrap()), "{storeys:?}");
    let changes = data["inner"][0]["bake"].as_array().unwrap();
    let steps: Vec<_> = changes.iter().map(|change| change[0].as_u64().unwrap()).collect();
    assert!(matches!(steps[..], [0, 50, 74..=76]), "{steps:?}");
}

#[test]
fn a_replay_shows_a_body_turning_at_its_turn_speed() {
    let order = "orders = [{ time = 0, agent = 'it', face = [-9, 0, 1] }]";
    let steps_of_turning = |keys: &str| {
        let data = replay(&two_storeys(&format!("at = [-5, 0, 0]{keys}"), order));
        let changes = data["agents"][0]["facing"].as_array().unwrap();
        changes.chunks(3).filter(|change| change.iter().any(|number| number != 0)).count()
    };
    assert!(steps_of_turning("") <= 2 && steps_of_turning(", turn_speed = 90") > 30);
}
