//! Levels drawn in characters.

use crate::support::Folder;

const LEVEL: &str = "..H==\n..H..\n#~H..\n#####\n";
const KEYS: &str = "solid = '#', ladder = 'H', one_way = '=', areas = { water = '~' }";
const GEOMETRY: [&str; 5] =
    ["box 0 1 1 2", "box 0 0 5 1", "one_way 3 4 5 4", "ladder 2.5 1 2.5 4", "area 0 1 1 2 2"];

#[test]
fn cells_become_joined_shapes_with_the_origin_at_the_bottom_left() {
    assert_eq!(Folder::with(&[("a.txt", LEVEL)]).geometry(&format!("file = 'a.txt', {KEYS}")), GEOMETRY);
}

#[test]
fn a_level_loads_the_same_however_it_was_saved() {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{LEVEL}").encode_utf16().flat_map(bytes).collect();
    let saved: [Vec<u8>; 8] = [
        LEVEL.replace('\n', "\r\n").into(),
        LEVEL.replace('\n', "\r").into(),
        format!("\u{feff}{LEVEL}").into(),
        format!("{LEVEL}\n  \n\t\n").into(),
        LEVEL.replace("..\n", "\n").into(),
        LEVEL.trim_end().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in saved {
        let folder = Folder::with(&[]);
        folder.write("levels/A.TXT", &bytes);
        assert_eq!(folder.geometry(&format!("file = 'levels\\A.TXT', {KEYS}")), GEOMETRY);
    }
}

#[test]
fn a_level_can_be_put_somewhere_else() {
    let folder = Folder::with(&[("a.txt", "█▒█")]);
    assert_eq!(folder.geometry("file = 'a.txt', solid = '█▒', origin = [10, -2]"), ["box 10 -2 13 -1"]);
}

#[test]
fn a_level_that_cannot_mean_what_was_asked_is_refused() {
    let folder = Folder::with(&[("a.txt", LEVEL), ("tabs.txt", "#\t#\n###")]);
    folder.write("unmarked.txt", b"#\0#\0");
    folder.write("latin.txt", b"##\n#\xe9");
    folder.refuses("file = 'a.txt', solid = 'X'", "none of the characters asked for; it has '.', 'H', '='");
    folder.refuses("file = 'a.txt', solid = '#H', ladder = 'H'", "has 'H', which is a ladder");
    folder.refuses("file = 'a.txt'", "needs `solid`");
    folder.refuses("file = 'a.txt', solid = '#', layer = 'Walls'", "`layer` does not apply to a .txt level");
    folder.refuses("file = 'tabs.txt', solid = '#'", "row 1 has a tab");
    folder.refuses("file = 'latin.txt', solid = '#'", "line 2 is not UTF-8");
    folder.refuses("file = 'unmarked.txt', solid = '#'", "line 1 is not UTF-8");
    folder.refuses("file = 'gone.txt', solid = '#'", "cannot read");
    folder.refuses(
        "file = 'a.png', solid = '#'",
        "must be a .txt, .ldtk, .tmx, .tmj, .json, .map, .obj or .surefoot level",
    );
}
