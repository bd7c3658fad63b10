//! Builds the native library, and puts it in a Unity project's `Assets/Plugins`.
//!
//! `cargo run --release --example unity-plugin [PROJECT]`, where the project is the sample unless given.
//! Cargo builds the library before any example, so all that is left is to copy it.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

fn main() -> ExitCode {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("unity-sample");
    let project = env::args_os().nth(1).map_or(sample, PathBuf::from);
    match install(&project) {
        Ok(plugin) => {
            println!("Installed {}", plugin.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("Cannot install the library in {}: {error}", project.display());
            ExitCode::FAILURE
        }
    }
}

fn install(project: &Path) -> io::Result<PathBuf> {
    if !project.join("Assets").is_dir() {
        return Err(io::Error::other("it has no Assets folder, so it is not a Unity project"));
    }
    let name = format!("{DLL_PREFIX}surefoot{DLL_SUFFIX}");
    let built = env::current_exe()?.with_file_name("..").join("deps").join(&name);
    let plugins = project.join("Assets").join("Plugins");
    let plugin = plugins.join(name);
    fs::create_dir_all(&plugins)?;
    // Writing over a library that a running editor has loaded would crash it.
    if plugin.exists() {
        fs::remove_file(&plugin).map_err(|error| io::Error::other(format!("{error}. Close Unity first.")))?;
    }
    fs::copy(built, &plugin)?;
    Ok(plugin)
}
