//! LDtk projects.

use serde_json::{Value, json};

use crate::support::Folder;

/// Two cells by two, of 8 pixels: a ladder cell at the top right, over a floor.
fn level(name: &str, [x, y]: [i32; 2], depth: i32) -> Value {
    let layer = |name: &str, cells: Value, entities: Value| {
        json!({
            "__identifier": name, "__cWid": 2, "__cHei": 2, "__gridSize": 8,
            "intGridCsv": cells, "entityInstances": entities,
        })
    };
    let rope = json!({ "__identifier": "Rope", "__pivot": [0.5, 1], "px": [4, 8], "width": 2, "height": 6 });
    json!({
        "identifier": name, "worldX": x, "worldY": y, "worldDepth": depth, "pxWid": 16, "pxHei": 16,
        "layerInstances": [layer("Things", json!([]), json!([rope])), layer("Walls", json!([0, 2, 1, 1]), json!([]))],
    })
}

fn project(layout: &str, levels: &[Value]) -> Value {
    let values = json!([{ "value": 1, "identifier": "rock" }, { "value": 2, "identifier": null }]);
    let layers = json!([
        { "identifier": "Things", "__type": "Entities", "gridSize": 8 },
        { "identifier": "Walls", "__type": "IntGrid", "gridSize": 8, "intGridValues": values },
        { "identifier": "Paint", "__type": "Tiles", "gridSize": 8 },
    ]);
    let defs = json!({ "layers": layers, "entities": [{ "identifier": "Rope" }] });
    json!({ "defs": defs, "worldLayout": layout, "levels": levels })
}

fn saved(project: &Value) -> Folder {
    Folder::with(&[("w.ldtk", &project.to_string())])
}

fn free_world() -> Value {
    project("Free", &[level("Hall", [-16, 0], 0), level("Cellar", [0, 24], 0), level("Shop", [0, 0], 1)])
}

#[test]
fn one_level_has_its_own_origin() {
    let geometry = saved(&free_world())
        .geometry("file = 'w.ldtk', name = 'Cellar', layer = 'Walls', solid = [1], ladder = [2]");
    assert_eq!(geometry, ["box 0 0 2 1", "ladder 1.5 1 1.5 2"]);
}

#[test]
fn a_world_has_the_levels_of_one_depth_at_their_positions() {
    let folder = saved(&free_world());
    assert_eq!(folder.geometry("file = 'w.ldtk', solid = [1]"), ["box 0 3 2 4", "box 2 0 4 1"]);
    assert_eq!(folder.geometry("file = 'w.ldtk', solid = [1], depth = 1"), ["box 0 0 2 1"]);
}

#[test]
fn a_linear_world_has_its_levels_end_to_end() {
    let levels = [level("A", [-1, -1], 0), level("B", [-1, -1], 0)];
    let geometry = |layout| saved(&project(layout, &levels)).geometry("file = 'w.ldtk', solid = [1]");
    assert_eq!(geometry("LinearHorizontal"), ["box 0 0 4 1"]);
    assert_eq!(geometry("LinearVertical"), ["box 0 0 2 1", "box 0 2 2 3"]);
}

#[test]
fn values_and_entities_can_be_named_and_can_be_areas() {
    let keys =
        "file = 'w.ldtk', name = 'Hall', one_way = ['rock'], ladder = ['Rope'], areas = { mist = [2] }";
    assert_eq!(
        saved(&free_world()).geometry(keys),
        ["one_way 0 1 2 1", "ladder 0.5 1 0.5 1.75", "area 0 1 1 2 2"]
    );
}

#[test]
fn a_layers_offset_moves_its_cells() {
    let mut world = free_world();
    world["levels"][0]["layerInstances"][1]["__pxTotalOffsetY"] = json!(-4);
    assert_eq!(saved(&world).geometry("file = 'w.ldtk', name = 'Hall', solid = [1]"), ["box 0 0.5 2 1.5"]);
}

#[test]
fn levels_in_files_of_their_own_are_read() {
    let mut stub = level("Hall", [0, 0], 0);
    (stub["layerInstances"], stub["externalRelPath"]) = (Value::Null, json!("w/Hall.ldtkl"));
    let folder = saved(&project("Free", &[stub]));
    folder.refuses("file = 'w.ldtk', solid = [1]", "Hall.ldtkl");
    folder.write("w/Hall.ldtkl", format!("\u{feff}{}", level("Hall", [0, 0], 0)).as_bytes());
    assert_eq!(folder.geometry("file = 'w.ldtk', solid = [1]"), ["box 0 0 2 1"]);
}

#[test]
fn of_several_worlds_one_is_chosen_by_its_name_or_by_a_level() {
    let world =
        |name, levels| json!({ "identifier": name, "worldLayout": "LinearHorizontal", "levels": levels });
    let mut worlds = project("Free", &[]);
    worlds["worldLayout"] = Value::Null;
    worlds["worlds"] = json!([
        world("Earth", vec![level("A", [0, 0], 0)]),
        world("Moon", vec![level("B", [0, 0], 0), level("C", [0, 0], 0)]),
    ]);
    let folder = saved(&worlds);
    assert_eq!(folder.geometry("file = 'w.ldtk', solid = [1], world = 'Moon'"), ["box 0 0 4 1"]);
    assert_eq!(folder.geometry("file = 'w.ldtk', solid = [1], name = 'C'"), ["box 0 0 2 1"]);
    folder.refuses("file = 'w.ldtk', solid = [1]", "its worlds are \"Earth\", \"Moon\"");
}

#[test]
fn what_is_missing_is_refused_with_a_list_of_what_is_there() {
    let folder = saved(&free_world());
    folder.refuses(
        "file = 'w.ldtk', solid = [1], layer = 'Wall'",
        "its layers are \"Things\", \"Walls\", \"Paint\"",
    );
    folder.refuses("file = 'w.ldtk', solid = [1], layer = 'Paint'", "of type Tiles, which is not supported");
    folder.refuses(
        "file = 'w.ldtk', solid = [1], name = 'Attic'",
        "its levels are \"Hall\", \"Cellar\", \"Shop\"",
    );
    folder.refuses("file = 'w.ldtk', solid = [1], depth = 5", "its depths are 0, 1");
    folder.refuses("file = 'w.ldtk', solid = [7]", "has the values 1, 2");
}

#[test]
fn a_project_from_before_the_versions_that_are_read_is_told_so() {
    let mut world = free_world();
    for version in ["0.8.0", "0.10.0-beta3", "1.5.3"] {
        world["jsonVersion"] = version.into();
        assert_eq!(saved(&world).geometry("file = 'w.ldtk', name = 'Hall', solid = [1]"), ["box 0 0 2 1"]);
    }
    // Values had no numbers then, so the rest of such a project does not parse.
    world["defs"]["layers"][1]["intGridValues"] = json!([{ "identifier": "rock" }]);
    world["jsonVersion"] = "0.7.2".into();
    saved(&world).refuses(
        "file = 'w.ldtk', solid = [1]",
        "from LDtk 0.7.2, and the oldest version that can be read is 0.8",
    );
}

#[test]
fn a_damaged_project_is_refused() {
    let mut world = free_world();
    world["levels"][1]["layerInstances"][1]["intGridCsv"] = json!([1]);
    saved(&world)
        .refuses("file = 'w.ldtk', solid = [1]", "level \"Cellar\": layer \"Walls\" is 2 by 2 cells");
    saved(&json!({})).refuses("file = 'w.ldtk', solid = [1]", "not an LDtk project");
}
