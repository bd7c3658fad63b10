//! Holds `src/` to the layers in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

/// From the top down. Folders in one layer do not use each other.
const LAYERS: [&[&str]; 15] = [
    &["ffi"],
    &["api"],
    &["sim"],
    &["brain"],
    &["locomotion"],
    &["agent"],
    &["crowd"],
    &["level"],
    &["air"],
    &["side", "mesh", "planner"],
    &["network"],
    &["space"],
    &["search"],
    &["geometry"],
    &["base"],
];

fn layer(folder: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&folder))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// The first name after each `crate::`, or each name in the braces there.
fn named_from_the_root(code: &str) -> impl Iterator<Item = &str> {
    let lists = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    lists.filter_map(|path| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

#[test]
fn a_folder_uses_only_those_below_it_and_agents_know_neither_space() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in files_in(&source).iter().filter(|file| !file.ends_with("lib.rs")) {
        let folder = file.strip_prefix(&source).unwrap().iter().next().unwrap().to_str().unwrap();
        let own = layer(folder).unwrap_or_else(|| panic!("{folder} is in no layer"));
        let text = fs::read_to_string(file).unwrap();
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for name in named_from_the_root(&code).filter(|&name| name != folder && folder != "ffi") {
            assert!(layer(name) > Some(own), "{} uses {name}", file.display());
            assert!(
                ["api", "level", "air"].contains(&folder) || !["side", "mesh"].contains(&name),
                "{} knows {name}",
                file.display()
            );
        }
    }
}
