//! The files that the `readers` target can be given. The program's tests read the seeds through this too.

use std::fs;
use std::path::Path;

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

/// Reads a file, with `folder` to write in. As `choice`, the digits 0 to 5 stand for the kinds of level
/// above, and 6 for a scenario.
pub fn read(choice: u8, file: &[u8], folder: &Path) -> Result<Scenario, String> {
    let scenario = match LEVELS.get(usize::from(choice % 8)) {
        Some((extension, space, keys)) => {
            fs::write(folder.join(format!("level.{extension}")), file).unwrap();
            format!("seconds = 1\nspace = \"{space}\"\nlevel = {{ file = \"level.{extension}\"{keys} }}")
        }
        None => String::from_utf8_lossy(file).into_owned(),
    };
    Scenario::parse(&scenario, &folder.join("scenario.toml")).map_err(|error| format!("{error:#}"))
}
