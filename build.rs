//! Generates the C header into `OUT_DIR`. `tests/header.rs` holds the committed copy to it.

use std::env;
use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    for input in ["cbindgen.toml", "src/base/limits.rs", "src/ffi"] {
        println!("cargo::rerun-if-changed={input}");
    }
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml")?)
        .with_src("src/base/limits.rs")
        .with_src("src/ffi/mod.rs")
        .generate()?
        .write_to_file(PathBuf::from(env::var("OUT_DIR")?).join("surefoot.h"));
    Ok(())
}
