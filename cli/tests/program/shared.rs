//! Levels made by other people, which are kept beside the checkout and not in it. `scripts/test` includes
//! these tests where that folder exists.

use std::path::PathBuf;

use surefoot_cli::scenario::Scenario;

use crate::support::{Run, checkout};

fn levels() -> PathBuf {
    checkout().join("../shared/levels")
}

fn load(file: &str, keys: &str, rest: &str) -> Scenario {
    let text = format!("seconds = 60\nlevel = {{ file = '{file}', {keys} }}\n{rest}");
    Scenario::parse(&text, &levels().join("test.toml")).unwrap_or_else(|error| panic!("{error:#}"))
}

const MELON: &str = "solid = 'Collision', one_way = { class = 'platform' }";

#[test]
#[ignore = "needs ../shared/levels"]
fn every_editors_level_loads() {
    for (file, keys) in [
        ("ldtk/AutoLayers_5_Advanced.ldtk", "solid = [1], ladder = [3], areas = { water = [2], lava = [4] }"),
        ("ldtk/Entities.ldtk", "solid = [1]"),
        ("ldtk/Typical_2D_platformer_example.ldtk", "solid = [1, 3], ladder = [2]"),
        ("ldtk/Typical_TopDown_example.ldtk", "solid = [1]"),
        ("ldtk/WorldMap_GridVania_layout.ldtk", "solid = [1], ladder = ['Ladder'], areas = { water = [2] }"),
        ("ldtk/WorldMap_GridVania_layout.ldtk", "solid = ['walls'], depth = 1"),
        ("tiled/arcade/map2_level_1.json", "solid = 'Platforms', areas = { harm = \"Don't Touch\" }"),
        (
            "tiled/arcade/map_with_ladders.json",
            "solid = 'Platforms', ladder = 'Ladders', one_way = 'Moving Platforms'",
        ),
        ("tiled/melonjs/map1.tmx", MELON),
        ("tiled/phaser/platformer.tmx", "solid = { layer = 'Ground', property = 'collides' }"),
        ("tiled/sticker-knight/sandbox.tmx", "solid = { property = 'bodyType', value = 'static' }"),
    ] {
        let scenario = load(file, keys, "");
        assert!(scenario.terrain.bounds().is_some_and(|bounds| bounds.max.x - bounds.min.x > 10.0), "{file}");
        assert_eq!(scenario.terrain.ladders.is_empty(), !keys.contains("ladder ="), "{file}");
        assert_eq!(scenario.areas.is_empty(), !keys.contains("areas ="), "{file}");
    }
}

#[test]
#[ignore = "needs ../shared/levels"]
fn every_text_level_loads() {
    for (game, keys) in [
        ("text/lode-runner", "solid = 'Bb', ladder = '#'"),
        ("text/mario", "solid = 'XS?Q<>[]Bb'"),
        ("text/kid-icarus", "solid = '#DH', one_way = 'TM'"),
    ] {
        for entry in std::fs::read_dir(levels().join(game)).unwrap() {
            let file = format!("{game}/{}", entry.unwrap().file_name().display());
            let bounds = load(&file, keys, "").terrain.bounds();
            assert!(bounds.is_some_and(|bounds| bounds.max.x > 10.0), "{file}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/levels"]
fn a_map_saved_as_xml_and_as_json_is_the_same_level() {
    let xml = load("tiled/melonjs/map1.tmx", MELON, "");
    assert_eq!(xml.terrain, load("tiled/melonjs/map1.json", MELON, "").terrain);
}

#[test]
#[ignore = "needs ../shared/levels"]
fn an_agent_crosses_a_tiled_level() {
    let trip = "agents = [{ name = 'it', at = [7, 2], run_speed = 8, jump_height = 4.6 }]
                orders = [{ time = 0, agent = 'it', move_to = [52, 4] }]";
    let scenario = load("tiled/melonjs/map1.tmx", MELON, trip);
    Run::play(&scenario).agent("it").ends(&["arrived"], [52.0, 4.0]);
}

#[test]
#[ignore = "needs ../shared/levels"]
fn an_agent_crosses_each_model_and_each_grid() {
    for (file, at, goal) in [
        ("obj/nav_test.obj", [18.1, -2.4, -21.3], [-19.2, -2.4, 24.8]),
        ("obj/undulating.obj", [5018.0, -1.1, 5020.0], [5068.0, -0.8, 5070.0]),
        ("grid/arena.map", [4.0, 0.0, 4.0], [44.0, 0.0, 44.0]),
        ("grid/Berlin_0_256.map", [2.0, 0.0, 2.0], [40.0, 0.0, 8.0]),
    ] {
        let trip = format!(
            "space = 'mesh'\nagents = [{{ name = 'it', at = {at:?} }}]
             orders = [{{ time = 0, agent = 'it', move_to = {goal:?} }}]"
        );
        let scenario = load(file, "origin = [0, 0, 0]", &trip);
        Run::play(&scenario).agent("it").ends(&["arrived"], [goal[0], goal[2]]);
    }
}
