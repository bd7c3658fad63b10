//! Wavefront `.obj` files.

use std::sync::Arc;

use anyhow::Result;
use surefoot_cli::terrain::Soup;

use crate::support::{Folder, assert_says};

const CORNERS: &str = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\n";

fn load(bytes: impl AsRef<[u8]>, keys: &str) -> Result<Arc<Soup>> {
    let scenario = format!("seconds = 1\nspace = 'mesh'\nlevel = {{ file = 'A.OBJ'{keys} }}");
    let folder = Folder::with(&[]);
    folder.write("A.OBJ", bytes.as_ref());
    Ok(folder.scenario(&scenario)?.terrain.soups.remove(0))
}

fn square() -> Arc<Soup> {
    load(format!("{CORNERS}f 1 2 3 4"), "").unwrap()
}

#[test]
fn every_spelling_of_a_face_is_the_same_face() {
    assert_eq!(square().triangles.len(), 2);
    for face in [
        "f -4 -3 -2 -1",
        "vt 0 0\nvn 0 1 0\nf 1/1 2/1/1 3//1 -1/-1/-1",
        "mtllib gone.mtl\ns off\nl 1 2\n\tf  1 2 \\\n 3\\\n4 # a comment",
        "# from C:\\models\\\nf 1 2 3 4\n\n\n",
        "mtllib C:\\models\\\nvt 0 0 # C:\\\nf 1 2 3 4",
        "vw 1 0 1.0\ncurv2 1 2\ntrim 0 1 1\ncsh ls\nMRGB_data 00ff\nfo 1 2 3 4",
        "\u{feff}f 1 2 3 4\n\u{1a}\0\0",
    ] {
        let text = format!("\u{feff}{CORNERS}{face}").replace('\n', "\r\n");
        assert_eq!(load(&text, "").unwrap(), square(), "{face}");
    }
    assert_eq!(
        load(format!("f 1 2 3 4\n{}", CORNERS.replace('\n', " 0.5 0.5 1e0\n")), "").unwrap(),
        square()
    );
}

#[test]
fn bytes_that_are_not_utf8_do_no_harm_in_comments_and_names() {
    // The last is a letter in Shift JIS whose second byte is a backslash.
    for line in [&b"# \xa9 2020"[..], b"usemtl Terrain\xe9k", b"g \xd1\xf2\xe5\xed\xe0", b"o \x95\x5c"] {
        let bytes = [CORNERS.as_bytes(), line, b"\nf 1 2 3 4"].concat();
        assert_eq!(load(bytes, "").unwrap(), square(), "{}", line.escape_ascii());
    }
    let bytes = [CORNERS.as_bytes(), b"usemtl \xe9tang\nf 1 2 3 4"].concat();
    assert_says(&load(bytes, ", not_walkable = 'étang'").unwrap_err(), "bytes that are not UTF-8");
}

#[test]
fn a_face_keeps_its_winding_however_it_is_turned() {
    for rise in [0, 1, 40] {
        let corners = format!("v 0 0 0\nv 0 {rise} 4\nv 4 {rise} 4\nv 4 0 0\n{CORNERS}f 5 6 7\n");
        for (face, sign) in [("f 1 2 3 4", 1.0), ("f 4 3 2 1", -1.0)] {
            let soup = load(corners.clone() + face, "").unwrap();
            let areas: Vec<_> = soup.faces().skip(1).map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).collect();
            assert_eq!(areas, [8.0 * sign; 2], "{rise}: {face}");
        }
    }
}

#[test]
fn a_concave_face_is_covered_exactly_from_whichever_corner_it_starts() {
    // A comb of 11 m², with a corner in line with its neighbours.
    let comb = [
        [0, 0],
        [0, 3],
        [1, 3],
        [1, 1],
        [2, 1],
        [2, 3],
        [3, 3],
        [3, 1],
        [4, 1],
        [4, 3],
        [5, 3],
        [5, 0],
        [2, 0],
    ];
    let vertices = comb.map(|[x, z]| format!("v {x} 0 {z}\n")).concat();
    for first in 0..comb.len() {
        let corners: Vec<_> =
            (0..comb.len()).map(|next| ((first + next) % comb.len() + 1).to_string()).collect();
        let soup = load(format!("{vertices}f {}", corners.join(" ")), "").unwrap();
        let areas: Vec<_> = soup.faces().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).collect();
        assert!(
            areas.iter().all(|&area| area >= 0.0) && areas.iter().sum::<f32>() == 11.0,
            "{first}: {areas:?}"
        );
    }
}

#[test]
fn a_model_is_scaled_turned_upright_and_placed() {
    let keys = ", scale = 0.01, up = 'z', origin = [0, -1, 0]";
    let soup = load("v 0 0 100\nv 0 -400 100\nv 400 -400 100\nv 400 0 100\nf 1 2 3 4", keys).unwrap();
    let offsets =
        soup.vertices.as_flattened().iter().zip(square().vertices.concat()).map(|(a, b)| (a - b).abs());
    assert!(offsets.fold(0.0, f32::max) < 1e-5, "{soup:?}");
}

#[test]
fn faces_take_their_area_from_a_material_a_group_or_an_object() {
    let text =
        format!("{CORNERS}f 1 2 3\nusemtl Wet#2 mud\nf 1 2 3\ng a b\nf 1 2 3\nusemtl x\ng\no pond\nf 1 2 3");
    let keys = ", not_walkable = 'b', areas = { mud = 'Wet#2 mud', water = ['pond'] }";
    assert_eq!(load(&text, keys).unwrap().areas, [0, 1, 255, 2]);
    assert_says(&load(&text, ", not_walkable = 'Pond'").unwrap_err(), "\"Pond\"; there are \"Wet#2 mud\"");
}

#[test]
fn a_model_with_no_floor_is_told_which_key_to_set() {
    let upside_down = format!("{CORNERS}f 4 3 2 1");
    assert_says(&load(&upside_down, "").unwrap_err(), "all face down, so it has no floor: set `flip = true`");
    assert!(load(&upside_down, ", flip = true").is_ok());
    assert_says(&load("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", "").unwrap_err(), "set `up = \"z\"`");
    assert_says(&load(CORNERS, "").unwrap_err(), "no faces");
}

#[test]
fn a_bad_statement_is_refused_with_its_line() {
    for (statement, cause) in [
        ("f 1 2 5", "the face has vertex 5, but there are only 4"),
        ("f 1 2 -5", "the face has vertex -5"),
        ("f 0 1 2", "the face has vertex 0"),
        ("f 1 2", "a face needs from 3"),
        ("f 1 2 x", "\"x\" is not the number of a vertex"),
        ("v 1 nan 2", "\"nan\" is not a finite number"),
        ("v 1,5 0 2", "\"1,5\" is not a finite number: write decimals with a point"),
        ("v 1 2", "a vertex needs 3 numbers"),
        ("v 1e9 0 0", "the vertex is farther than"),
        ("v1 0 0", "\"v1\" does not begin a statement"),
        ("surf 0 1 0 1 1 2 3 4", "a free-form surface cannot be read"),
        ("call roof.obj", "`call` brings in another file"),
        ("<html>", "\"<html>\" does not begin a statement"),
    ] {
        let error = load(format!("{CORNERS}{statement}\nf 1 2 3"), "").unwrap_err();
        assert_says(&error, &format!("line 5: {cause}"));
    }
}
