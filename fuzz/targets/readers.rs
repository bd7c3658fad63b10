//! The program's readers. The first byte chooses a scenario or a level format, and the rest is the file.

#![no_main]

use std::{env, fs, process};

use surefoot_cli::scenario::Scenario;

/// An extension, the scenario's space, and the other keys of its `level`.
const LEVELS: [(&str, &str, &str); 6] = [
    ("txt", "side", r##", solid = "#", one_way = "=", ladder = "H""##),
    ("map", "top_down", ""),
    ("obj", "mesh", ""),
    ("ldtk", "side", ", solid = 1, one_way = 2"),
    ("tmx", "side", r#", solid = "ground""#),
    ("tmj", "side", r#", solid = "ground""#),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let folder = env::temp_dir().join(format!("surefoot-fuzz-{}", process::id()));
    fs::create_dir_all(&folder).unwrap();
    let scenario = match LEVELS.get(usize::from(choice % 8)) {
        Some((extension, space, keys)) => {
            fs::write(folder.join(format!("level.{extension}")), bytes).unwrap();
            format!("seconds = 1\nspace = \"{space}\"\nlevel = {{ file = \"level.{extension}\"{keys} }}")
        }
        None => String::from_utf8_lossy(bytes).into_owned(),
    };
    // A path in the input could name a device, which never ends.
    let names_a_path = |text: &str| text.contains("/dev") || text.contains("/proc");
    if !names_a_path(&String::from_utf8_lossy(bytes)) {
        _ = Scenario::parse(&scenario, &folder.join("scenario.toml"));
    }
    fs::remove_dir_all(folder).unwrap();
});
