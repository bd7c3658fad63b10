//! Compiles the wrapper round Recast and Detour, which come from Debian's `librecast-dev`.

const HEADERS: &str = "/usr/include/recastnavigation";

fn main() {
    println!("cargo::rerun-if-changed=detour");
    if !std::path::Path::new(HEADERS).exists() {
        return println!(
            "cargo::error=the benchmark needs Recast and Detour: run scripts/install librecast-dev"
        );
    }
    let sources = ["bake", "crowd", "query", "tile_cache"].map(|name| format!("detour/{name}.cpp"));
    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").opt_level(2).flags(["-isystem", HEADERS]).warnings_into_errors(true);
    build.files(sources).compile("detour_wrapper");
    for library in ["Recast", "Detour", "DetourCrowd", "DetourTileCache"] {
        println!("cargo::rustc-link-lib={library}");
    }
}
