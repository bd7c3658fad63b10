//! Holds the committed C header and C# imports to the Rust exports that they are generated from.

use std::path::{Path, PathBuf};
use std::{env, fs};

const HEADER: &str = include_str!(concat!(env!("OUT_DIR"), "/surefoot.h"));

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn assert_current(path: &str, generated: &str) {
    let generated = generated.replace("\r\n", "\n");
    if env::var_os("SUREFOOT_RENEW").is_some() {
        fs::write(in_repository(path), &generated).unwrap();
    }
    let committed = fs::read_to_string(in_repository(path)).unwrap_or_default().replace("\r\n", "\n");
    assert!(
        committed == generated,
        "{path} is stale. Renew it with: SUREFOOT_RENEW=1 cargo test --test header"
    );
}

#[test]
fn the_committed_header_is_current() {
    assert_current("include/surefoot.h", HEADER);
}

#[test]
fn every_macro_in_the_header_has_our_prefix() {
    for name in HEADER.lines().filter_map(|line| line.strip_prefix("#define ")) {
        assert!(name.starts_with("SUREFOOT_"), "rename {name} under [export.rename] in cbindgen.toml");
    }
}

#[test]
fn the_header_has_only_fixed_width_numbers() {
    let code = HEADER.lines().filter(|line| !line.trim_start().starts_with("//"));
    for word in code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')) {
        assert!(!["bool", "int", "long", "size_t", "uintptr_t"].contains(&word), "the header uses {word}");
    }
}

/// The files whose enums are public in C#. All else that is generated is internal.
const ENUM_SOURCES: [&str; 2] = ["src/ffi/types/choices.rs", "src/ffi/types/terms.rs"];

/// The public enums lose their prefix. Some take the name that games know, or avoid one of Unity's.
fn csharp_name(name: String) -> String {
    match name.strip_prefix("Surefoot") {
        Some("Action") => "CommandAction".into(),
        Some("Mode") => "LocomotionMode".into(),
        Some("Motion") => "BodyMotion".into(),
        Some(short) if public_enums().contains(&name) => short.into(),
        _ => name,
    }
}

fn public_enums() -> Vec<String> {
    let text = ENUM_SOURCES.map(|path| fs::read_to_string(in_repository(path)).unwrap()).concat();
    text.lines().filter_map(|line| Some(line.strip_prefix("pub enum ")?.strip_suffix(" {")?.into())).collect()
}

fn assert_csharp_current(
    file: &str,
    builder: csbindgen::Builder,
    sources: impl IntoIterator<Item = PathBuf>,
) {
    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
    let builder = sources.into_iter().fold(builder, csbindgen::Builder::input_extern_file);
    builder.csharp_type_rename(csharp_name).generate_csharp_file(&output).unwrap();
    assert_current(
        &format!("bindings/csharp/Runtime/Core/Native/{file}"),
        &fs::read_to_string(output).unwrap(),
    );
}

#[test]
fn the_committed_csharp_enums_are_current() {
    let builder = csbindgen::Builder::default()
        .csharp_namespace("Surefoot")
        .csharp_class_accessibility("public")
        .always_included_types(public_enums());
    assert_csharp_current("Enums.g.cs", builder, ENUM_SOURCES.map(in_repository));
}

#[test]
fn the_committed_csharp_imports_are_current() {
    let folders = ["src/ffi/exports", "src/ffi/types"].map(|path| fs::read_dir(in_repository(path)).unwrap());
    let mut sources: Vec<_> = folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    sources.retain(|path| !ENUM_SOURCES.iter().any(|enums| path.ends_with(enums)));
    sources.push(in_repository("src/base/limits.rs"));
    sources.sort();
    let builder = csbindgen::Builder::default()
        .csharp_namespace("Surefoot.Native")
        .csharp_class_name("Imports")
        .csharp_dll_name("surefoot")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_generate_const_filter(|name| {
            [
                "SUREFOOT_ABI_VERSION",
                "AREA_KINDS",
                "LINK_KINDS",
                "MAX_COORDINATE",
                "MAX_TRIANGLES",
                "NOT_WALKABLE",
            ]
            .contains(&name)
        });
    assert_csharp_current("Imports.g.cs", builder, sources);
}
