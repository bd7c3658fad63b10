//! The default properties of a Tiled project's classes.

use serde_json::json;

use crate::command_line::surefoot;
use crate::support::Folder;

/// Tile 1 collides by its own property. 2 and 3 are blocks, and 3 says that it does not collide. 4 is plain.
/// 5 has a collision shape that is a block.
const TILES: &str = r#"
  <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
  <tile id="1" type="Block"/>
  <tile id="2" class="Block"><properties><property name="collides" type="bool" value="false"/></properties></tile>
  <tile id="4"><objectgroup><object type="Block" y="5" width="10" height="5"/></objectgroup></tile>"#;
const COLLIDES: &str = "file = 'maps/m.tmx', solid = { property = 'collides' }";

/// A map of four cells in a row, in a folder of its own.
fn map(layers: &str) -> Folder {
    let map = format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="10" tileheight="10">
           <tileset firstgid="1" tilewidth="10" tileheight="10">{TILES}</tileset>{layers}</map>"#
    );
    Folder::with(&[("maps/m.tmx", &map)])
}

fn row(gids: &str) -> String {
    format!(r#"<layer name="Ground" width="4" height="1"><data encoding="csv">{gids}</data></layer>"#)
}

fn add_project(folder: &Folder, name: &str, use_as: &[&str], collides: bool) {
    let members = json!([{ "name": "collides", "type": "bool", "value": collides }]);
    let types = json!([
        { "name": "Block", "type": "enum", "values": ["a"] },
        { "name": "Block", "type": "class", "useAs": use_as, "members": members },
    ]);
    folder.write(name, json!({ "folders": ["."], "propertyTypes": types }).to_string().as_bytes());
}

fn warnings(folder: &Folder, keys: &str) -> String {
    folder.scenario(&format!("seconds = 1\nlevel = {{ {keys} }}")).unwrap().inputs.warnings.concat()
}

#[test]
fn whatever_has_a_class_has_its_defaults_unless_it_overrides_them() {
    let objects = |objects: &str| format!("<objectgroup>{objects}</objectgroup>");
    for (usage, layers, geometry) in [
        ("tile", row("1,2,3,4"), "box 0 0 2 1"),
        (
            "tile",
            objects("<object gid='2' y='10'/><object gid='2' type='Prop' x='10' y='10'/>"),
            "box 0 0 1 1",
        ),
        ("object", row("5,4,0,0"), "box 0 0 1 0.5"),
        ("object", objects("<object type='Block' width='30' height='10'/>"), "box 0 0 3 1"),
        // A tile's own property goes before the default of its object's class.
        (
            "object",
            objects("<object gid='4' type='Block' y='10'/><object gid='3' type='Block' x='10' y='10'/>"),
            "box 0 0 1 1",
        ),
        ("layer", format!("<group class='Block'>{}</group>", row("4,4,3,0")), "box 0 0 2 1"),
    ] {
        let folder = map(&layers);
        add_project(&folder, "game.tiled-project", &[usage, "wangset"], true);
        assert_eq!(folder.geometry(COLLIDES), [geometry], "{layers}");
    }
}

#[test]
fn a_class_counts_only_for_what_it_is_a_class_of() {
    let folder = map(&row("1,2,0,0"));
    add_project(&folder, "game.tiled-project", &["object"], true);
    assert_eq!(folder.geometry(COLLIDES), ["box 0 0 1 1"]);
    assert!(warnings(&folder, COLLIDES).contains("\"Block\", but there is no such class in "));
}

#[test]
fn the_nearest_project_counts_unless_the_scenario_names_another() {
    let folder = map(&row("1,2,0,0"));
    add_project(&folder, "game.tiled-project", &["tile"], true);
    add_project(&folder, "maps/near.tiled-project", &["tile"], false);
    folder.write("maps/._near.tiled-project", b"\0\x05");
    assert_eq!(folder.geometry(COLLIDES), ["box 0 0 1 1"]);
    let named = format!("{COLLIDES}, project = 'game.tiled-project'");
    assert_eq!(folder.geometry(&named), ["box 0 0 2 1"]);
    folder.refuses(&format!("{COLLIDES}, project = 'gone.tiled-project'"), "cannot read");
    folder.refuses(&format!("{COLLIDES}, project = 'maps/m.tmx'"), "m.tmx is not a Tiled project");
}

#[test]
fn projects_in_one_folder_must_agree_on_the_classes_that_are_used() {
    let folder = map(&row("1,2,0,0"));
    add_project(&folder, "a.tiled-project", &["tile"], true);
    add_project(&folder, "b.tiled-project", &["tile"], true);
    assert_eq!(folder.geometry(COLLIDES), ["box 0 0 2 1"]);
    add_project(&folder, "b.tiled-project", &["tile"], false);
    folder.refuses(COLLIDES, "the class \"Block\" differs between");
    assert_eq!(folder.geometry("file = 'maps/m.tmx', solid = { class = 'Block' }"), ["box 1 0 2 1"]);
}

#[test]
fn a_selector_that_depends_on_an_unknown_class_says_so() {
    let doubt = "depends on the default properties of the class \"Block\", but no .tiled-project file";
    let folder = map(&row("1,2,0,0"));
    folder.write("s.toml", format!("seconds = 1\nlevel = {{ {COLLIDES} }}").as_bytes());
    let (status, geometry, said) = surefoot(&folder, "geometry s.toml");
    assert!(status == 0 && geometry == "box 0 0 1 1\n", "{said}");
    assert!(said.starts_with("warning: maps/m.tmx: ") && said.contains(doubt), "{said}");
    map(&row("2,2,0,0")).refuses(COLLIDES, doubt);
}

#[test]
fn an_unknown_class_that_cannot_matter_is_not_mentioned() {
    let folder = map(&row("1,2,0,0"));
    assert_eq!(warnings(&folder, &format!("{COLLIDES}, project = false")), "");
    assert_eq!(warnings(&folder, &format!("{COLLIDES}, one_way = {{ class = 'Block' }}")), "");
    let marker = "<objectgroup><object type='Spawn'><point/></object></objectgroup>";
    assert_eq!(warnings(&map(&(row("1,3,0,0") + marker)), COLLIDES), "");
}

#[test]
fn no_command_writes_over_the_project() {
    let folder = map(&row("1,2,0,0"));
    add_project(&folder, "game.tiled-project", &["tile"], true);
    folder.write("s.toml", format!("seconds = 1\nlevel = {{ {COLLIDES} }}").as_bytes());
    assert!(surefoot(&folder, "bake s.toml -o game.tiled-project").2.contains("read as a Tiled project"));
}
