//! Tiled maps.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use crate::support::Folder;

/// Tile 1 is plain, 2 collides by its property, 3 is a wedge in its bottom-left corner, and 4 a plank.
const TILESET: &str = r#"<tileset name="set" tilewidth="10" tileheight="10" tilecount="4">
  <tile id="0"><properties><property name="collides" type="bool" value="false"/></properties></tile>
  <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
  <tile id="2"><objectgroup><object x="0" y="10"><polygon points="0,0 10,0 0,-5"/></object></objectgroup></tile>
  <tile id="3" type="plank"><objectgroup><object x="0" y="2" width="10" height="3"/></objectgroup></tile>
</tileset>"#;

/// A map of three cells by two.
fn map(attributes: &str, layers: &str) -> Folder {
    let map = format!(
        r#"<map {attributes} width="3" height="2" tilewidth="10" tileheight="10">
           <tileset firstgid="1" source="sets/set.tsx"/>{layers}</map>"#
    );
    Folder::with(&[("m.tmx", &map), ("sets/set.tsx", TILESET)])
}

fn with_layers(layers: &str) -> Folder {
    map(r#"orientation="orthogonal""#, layers)
}

fn with_data(data: &str) -> Folder {
    with_layers(&format!(r#"<layer name="Ground" width="3" height="2">{data}</layer>"#))
}

fn with_tiles(gids: &str) -> Folder {
    with_data(&format!(r#"<data encoding="csv">{gids}</data>"#))
}

fn with_objects(objects: &str) -> Folder {
    with_layers(&format!(r#"<objectgroup name="Ground">{objects}</objectgroup>"#))
}

const GROUND: &str = "file = 'm.tmx', solid = 'Ground'";

#[test]
fn every_encoding_of_a_layer_gives_the_same_level() {
    let bytes: Vec<u8> = [0u32, 0, 0, 1, 1, 0].into_iter().flat_map(u32::to_le_bytes).collect();
    let (mut zlib, mut gzip) =
        (ZlibEncoder::new(vec![], Compression::best()), GzEncoder::new(vec![], Compression::best()));
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd = compress_to_vec(&bytes[..], CompressionLevel::Fastest);
    let packed =
        [("", bytes), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)];
    let packed = packed.map(|(name, bytes)| {
        format!(
            "<data encoding='base64' compression='{name}'>\r\n {}\r\n</data>",
            BASE64_STANDARD.encode(bytes)
        )
    });
    let plain = [
        "<data encoding='csv'>\n0,0,0,\n1,1,0\n</data>",
        "<data><tile/><tile/><tile/><tile gid='1'/><tile gid='1'/><tile/></data>",
    ];
    for data in packed.iter().map(String::as_str).chain(plain) {
        assert_eq!(with_data(data).geometry(GROUND), ["box 0 0 2 1"], "{data}");
    }
}

#[test]
fn a_json_map_can_use_an_xml_tileset() {
    let layer = json!({ "type": "tilelayer", "name": "Ground", "width": 3, "height": 1, "data": [1, 2, 2] });
    let map = json!({
        "orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 10, "tileheight": 10,
        "layers": [layer], "tilesets": [{ "firstgid": 1, "source": "set.tsx" }],
    });
    let folder = Folder::with(&[("m.TMJ", &format!("\u{feff}{map:#}")), ("set.tsx", TILESET)]);
    assert_eq!(folder.geometry("file = 'm.TMJ', solid = { property = 'collides' }"), ["box 1 0 3 1"]);
    assert_eq!(
        folder.geometry("file = 'm.TMJ', solid = { property = 'collides', value = false }"),
        ["box 0 0 1 1"]
    );
}

#[test]
fn a_tiles_collision_shape_is_flipped_with_it() {
    let wedge = |flags: u32| with_tiles(&format!("0,0,0,{},0,0", flags << 29 | 3)).geometry(GROUND).concat();
    assert_eq!(wedge(0b000), "polygon 3 0 0 1 0 0 0.5");
    assert_eq!(wedge(0b100), "polygon 3 1 0 0 0 1 0.5");
    assert_eq!(wedge(0b010), "polygon 3 0 1 1 1 0 0.5");
    // A quarter turn clockwise: its base goes to the left side, and its right angle to the top.
    assert_eq!(wedge(0b101), "polygon 3 0 1 0 0 0.5 1");
}

#[test]
fn collision_shapes_can_be_left_out() {
    assert_eq!(
        with_tiles("0,0,0,3,4,0").geometry(&format!("{GROUND}, tile_shapes = false")),
        ["box 0 0 2 1"]
    );
}

#[test]
fn a_narrow_selector_goes_before_a_broad_one() {
    let keys =
        "file = 'm.tmx', solid = 'Ground', one_way = { class = 'plank' }, ladder = { property = 'collides' }";
    assert_eq!(
        with_tiles("4,4,2,1,0,2").geometry(keys),
        ["box 0 0 1 1", "one_way 0 1.8 2 1.8", "ladder 2.5 0 2.5 2"]
    );
}

#[test]
fn objects_become_boxes_polygons_and_segments() {
    let folder = with_objects(
        r#"<object x="10" y="0" width="20" height="5" rotation="90"/>
           <object x="10" y="20"><polygon points="0,0 10,0 10,-10"/></object>
           <object x="20" y="10"><polyline points="0,0 5,0 10,10"/></object>"#,
    );
    assert_eq!(
        folder.geometry(GROUND),
        ["box 0.5 0 1 2", "polygon 3 1 0 2 0 2 1", "segment 2 1 2.5 1", "segment 2.5 1 3 0"]
    );
    let ellipse =
        with_objects(r#"<object x="0" y="0" width="20" height="10"><ellipse/></object>"#).geometry(GROUND);
    assert!(ellipse[0].starts_with("polygon 16 2 1.5 "), "{ellipse:?}");
}

#[test]
fn a_tile_object_stands_on_its_anchor_and_is_stretched() {
    let folder = with_objects(r#"<object gid="3" x="10" y="20" width="20" height="20"/>"#);
    assert_eq!(folder.geometry(GROUND), ["polygon 3 1 0 3 0 1 1"]);
    folder.write("sets/set.tsx", TILESET.replace("name=\"set\"", "objectalignment=\"center\"").as_bytes());
    assert_eq!(folder.geometry(GROUND), ["polygon 3 0 -1 2 -1 0 0"]);
}

#[test]
fn a_template_gives_what_its_instance_does_not_override() {
    let folder = with_objects(
        r#"<object template="t/block.tx" x="0" y="20"/>
           <object template="t/block.tx" x="20" y="20" height="20"/>
           <object template="t/block.tx" x="10" y="20">
           <properties><property name="body" value="loose"/></properties></object>"#,
    );
    let template = r#"<template><tileset firstgid="7" source="../sets/set.tsx"/>
        <object gid="7" width="10" height="10">
        <properties><property name="body" value="fixed"/></properties></object></template>"#;
    folder.write("t/block.tx", template.as_bytes());
    assert_eq!(
        folder.geometry("file = 'm.tmx', solid = { property = 'body', value = 'fixed' }"),
        ["box 0 0 1 1", "box 2 0 3 2"]
    );
}

/// A map whose bottom-left cell has a tile with these collision shapes.
fn with_collision_shapes(shapes: &str) -> Folder {
    let folder = with_tiles("0,0,0,1,0,0");
    let tile = format!(r#"<tile id="0"><objectgroup>{shapes}</objectgroup></tile>"#);
    folder.write(
        "sets/set.tsx",
        format!(r#"<tileset tilewidth="10" tileheight="10">{tile}</tileset>"#).as_bytes(),
    );
    folder
}

#[test]
fn a_collision_shape_takes_its_template_from_beside_its_tileset() {
    let folder = with_collision_shapes(r#"<object template="half.tx" type="" x="0" y="5"/>"#);
    folder.refuses(GROUND, "its collision shapes: template \"half.tx\": cannot read");
    folder.write("sets/half.tx", br#"<template><object type="wall" width="10" height="5"/></template>"#);
    assert_eq!(folder.geometry("file = 'm.tmx', solid = { class = 'wall' }"), ["box 0 0 1 0.5"]);
}

#[test]
fn a_collision_shape_can_be_a_template_of_its_own_tile() {
    let folder = with_collision_shapes(r#"<object template="self.tj" x="0" y="10"/>"#);
    let template = json!({
        "type": "template", "tileset": { "firstgid": 5, "source": "set.tsx" },
        "object": { "gid": 5, "width": 5, "height": 2 },
    });
    folder.write("sets/self.tj", template.to_string().as_bytes());
    assert_eq!(folder.geometry(GROUND), ["box 0 0 0.5 0.2"]);
}

#[test]
fn an_instances_own_shape_replaces_that_of_its_template() {
    let folder =
        with_objects(r#"<object template="t.tx" x="0" y="20"><polyline points="0,0 10,0"/></object>"#);
    folder.write("t.tx", br#"<template><object><polygon points="0,0 10,0 0,-10"/></object></template>"#);
    assert_eq!(folder.geometry(GROUND), ["segment 0 0 1 0"]);
}

#[test]
fn objects_with_no_shape_are_passed_over_in_layers_and_in_tiles() {
    let slab = r#"<object x="0" y="5" width="10" height="5"/>"#;
    for rest in [
        "><point/>",
        "width='9' height='9'><text>Exit</text>",
        ">",
        "width='9' rotation='30'>",
        "height='9'><ellipse/>",
        "><capsule/>",
        "><polygon points='0,0 4,4 2,2'/>",
        "><polygon points=''/>",
        "><polyline points='1,1 1,1'/>",
    ] {
        let marker = format!("<object name='mark' x='5' y='7' {rest}</object>");
        let (layer, keys) =
            (with_objects(&[&marker, slab].concat()), format!("{GROUND}, ladder = {{ name = 'mark' }}"));
        assert_eq!(layer.geometry(&keys), ["box 0 1 1 1.5"], "{marker}");
        assert_eq!(
            with_collision_shapes(&[&marker, slab].concat()).geometry(&keys),
            ["box 0 0 1 0.5"],
            "{marker}"
        );
        assert_eq!(with_collision_shapes(&marker).geometry(GROUND), ["box 0 0 1 1"], "{marker}");
    }
}

#[test]
fn a_group_names_its_layers_and_adds_to_their_offsets() {
    let folder = with_layers(
        r#"<group name="Ground" offsetx="10"><objectgroup name="Inner" offsetx="5" offsety="10">
           <object width="10" height="10"/></objectgroup></group>"#,
    );
    assert_eq!(folder.geometry(GROUND), ["box 1.5 0 2.5 1"]);
    assert_eq!(folder.geometry("file = 'm.tmx', solid = 'Inner', pixels_per_metre = 5"), ["box 3 0 5 2"]);
}

#[test]
fn an_infinite_map_has_its_chunks_where_they_lie() {
    let chunks = r#"<layer name="Ground"><data encoding="csv">
        <chunk x="-2" y="0" width="2" height="2">0,0,1,1</chunk><chunk x="0" y="0" width="2" height="2">0,0,1,0</chunk>
        </data></layer>"#;
    assert_eq!(map(r#"orientation="orthogonal" infinite="1""#, chunks).geometry(GROUND), ["box -2 0 1 1"]);
}

#[test]
fn what_is_missing_is_refused_with_a_list_of_what_is_there() {
    let folder = with_tiles("0,0,0,1,2,4");
    folder.refuses("file = 'm.tmx', solid = 'Walls'", "no layer \"Walls\"; its layers are \"Ground\"");
    folder.refuses(
        "file = 'm.tmx', solid = { class = 'beam' }",
        "picks nothing; what it could pick has \"class plank\"",
    );
    folder.refuses("file = 'sets/set.tsx', solid = 'Ground'", "must be a .txt");
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    map(r#"orientation="isometric""#, "").refuses(GROUND, "isometric maps are not supported");
    with_layers(r#"<imagelayer name="Ground"/>"#).refuses(GROUND, "is an image layer");
    with_data("<data encoding='base64' compression='lzma'>AAAA</data>")
        .refuses(GROUND, "\"lzma\" is not supported");
}

#[test]
fn a_damaged_map_is_refused() {
    with_tiles("1,1").refuses(GROUND, "layer \"Ground\": it is 3 by 2 tiles, but its data has only 2");
    with_tiles("1,1,1,1,1,9").refuses(GROUND, "tile 9 is in none of the tilesets");
    with_tiles("1,1,1,1,1,x").refuses(GROUND, "\"x\" is not a tile's number");
    with_objects(r#"<object x="NaN" width="1" height="1"/>"#).refuses(GROUND, "x: invalid type");
    with_objects(r#"<object x="1e30" width="1" height="1"/>"#).refuses(GROUND, "farther than 100000 m");
    with_layers("<layer").refuses(GROUND, "not valid XML");
}
