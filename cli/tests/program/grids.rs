//! Moving AI `.map` files.

use anyhow::Result;
use glam::vec2;
use surefoot_cli::scenario::Scenario;

use crate::support::{Folder, assert_says};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.@TW\nGSO.\n";

fn load(name: &str, text: &str, keys: &str) -> Result<Scenario> {
    Folder::with(&[(name, text)])
        .scenario(&format!("seconds = 1\nspace = 'mesh'\nlevel = {{ file = '{name}'{keys} }}"))
}

/// The cells, row after row, with a mark for each that is solid.
fn cells(scenario: &Scenario) -> String {
    let middles = (0..8u8).map(|cell| vec2((cell % 4).into(), (cell / 4).into()) + 0.5);
    middles.map(|middle| if scenario.terrain.buries(middle) { '#' } else { '.' }).collect()
}

#[test]
fn bounds_trees_and_water_are_solid_unless_the_scenario_says_otherwise() {
    assert_eq!(cells(&load("a.map", MAP, "").unwrap()), ".###..#.");
    assert_eq!(cells(&load("a.map", MAP, ", solid = '@O'").unwrap()), ".#....#.");
    let wet = load("a.map", MAP, ", areas = { water = 'WS' }").unwrap();
    assert_eq!((cells(&wet).as_str(), wet.areas.len()), (".##...#.", 2));
    assert_eq!(wet.area_kinds[wet.areas[0].kind as usize], "water");
}

#[test]
fn a_grid_loads_the_same_however_it_was_saved() {
    let saved = format!(
        "\u{feff}{}\r\n\r\n",
        MAP.replace("height 2\nwidth 4", "WIDTH  4\nHeight 2").replace('\n', " \r\n")
    );
    assert_eq!(load("A.MAP", &saved, "").unwrap().terrain, load("a.map", MAP, "").unwrap().terrain);
}

#[test]
fn a_grid_that_does_not_match_its_header_is_refused() {
    for (from, to, cause) in [
        ("height 2", "height 99999999999", "says `height 99999999999`, but it has 2 rows"),
        ("GSO.", "GSO", "line 6 has 3 cells"),
        ("GSO.", "GSx.", "line 6 has 'x'"),
        ("width 4\n", "", "no `width`"),
        ("width 4", "width four", "line 3: \"four\""),
        ("map\n", "", "line 4 is not"),
    ] {
        assert_says(&load("a.map", &MAP.replace(from, to), "").unwrap_err(), cause);
    }
}
