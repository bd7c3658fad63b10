//! Compiles C programs against the committed header and the shared library, and runs them.

#![cfg(unix)]

#[path = "c_abi/exports.rs"]
mod exports;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use surefoot::replay::Replay;

/// The compiler that this environment variable names, with warnings as errors.
fn compiler(variable: &str, default: &str, headers: &str) -> Command {
    let mut command = Command::new(env::var(variable).as_deref().unwrap_or(default));
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command.args(["-I", headers, "-Wall", "-Wextra", "-Werror", "-pedantic"]);
    command
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let [printed, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {}\n{printed}{errors}", output.status);
    printed.into_owned()
}

fn run_c(source: &str) -> String {
    run_c_with("include", source, &[])
}

fn run_c_with(headers: &str, source: &str, variables: &[(&str, &Path)]) -> String {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(Path::new(source).file_stem().unwrap());
    // Cargo builds the shared library beside the test programs.
    let this_test = env::current_exe().unwrap();
    let library = this_test.parent().unwrap();
    let mut compile = compiler("CC", "cc", headers);
    compile.args(env::var("CFLAGS").unwrap_or_default().split_whitespace());
    compile.arg(concat!("-I", env!("CARGO_TARGET_TMPDIR")));
    compile.args(["-std=c99", "-pthread", source, "-lsurefoot", "-lm", "-L"]).arg(library);
    output_of(compile.arg("-o").arg(&program));
    output_of(
        Command::new(program)
            .envs(variables.iter().copied())
            .env("LD_LIBRARY_PATH", library)
            .env("DYLD_LIBRARY_PATH", library),
    )
}

#[test]
fn the_header_is_valid_c99_with_no_implicit_padding() {
    output_of(compiler("CC", "cc", "include").args([
        "-std=c99",
        "-Wpadded",
        "-fsyntax-only",
        "-xc",
        "include/surefoot.h",
    ]));
}

#[test]
fn the_header_is_valid_cpp17() {
    output_of(compiler("CXX", "c++", "include").args([
        "-std=c++17",
        "-fsyntax-only",
        "-xc++",
        "include/surefoot.h",
    ]));
}

#[test]
fn the_example_stops_at_the_edge_of_the_gap() {
    assert_eq!(run_c("examples/obstruction.c"), "obstructed: yes\nclosest reachable point: (10.0, 0.0)\n");
}

#[test]
fn the_hint_example_changes_its_plan_with_the_state() {
    let printed = run_c("examples/hint.c");
    assert_eq!(printed, "5 s to go: fetch the key\n1 s to go: unlock the door\n3 s to go: break a plank\n");
}

#[test]
fn the_rollback_example_ends_in_sync() {
    assert_eq!(run_c("examples/rollback.c"), "after the guess: desync\nafter the rollback: in sync\n");
}

#[test]
fn the_first_releases_program_runs_with_its_own_header_and_with_ours() {
    for headers in ["tests/compat/0.1", "include"] {
        assert_eq!(run_c_with(headers, "tests/compat/0.1/program.c", &[]), "ok\n");
    }
}

#[test]
fn planners_solve_list_refuse_and_are_freed() {
    run_c("tests/c_abi/planner.c");
}

#[test]
fn levels_are_built_edited_and_queried() {
    run_c("tests/c_abi/levels.c");
}

#[test]
fn meshes_are_baked_carved_queried_and_walked() {
    run_c("tests/c_abi/meshes.c");
}

#[test]
fn bad_mesh_input_is_refused_by_cause_and_changes_nothing() {
    run_c("tests/c_abi/mesh_bad_input.c");
}

#[test]
fn agents_move_and_report() {
    run_c("tests/c_abi/agents.c");
}

#[test]
fn locomotion_and_brains_give_the_orders() {
    run_c("tests/c_abi/locomotion.c");
}

#[test]
fn bad_input_is_refused_by_cause_and_changes_nothing() {
    run_c("tests/c_abi/bad_input.c");
}

#[test]
fn older_and_newer_callers_are_served() {
    run_c("tests/c_abi/sizes.c");
}

#[test]
fn graphs_are_shared_between_threads_and_freed() {
    run_c("tests/c_abi/lifetime.c");
}

#[test]
fn graphs_are_saved_and_loaded_whole_or_as_rooms() {
    run_c("tests/c_abi/saved.c");
}

#[test]
fn every_export_refuses_or_survives_every_spoilt_argument_and_is_recorded() {
    let tables = exports::tables(include_str!("../include/surefoot.h"));
    fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/exports.inc"), &tables).unwrap();
    let folder = Path::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/recordings"));
    _ = fs::remove_dir_all(folder);
    fs::create_dir(folder).unwrap();
    print!("{}", run_c_with("include", "tests/c_abi/abuse/abuse.c", &[("ABUSE_RECORDINGS", folder)]));

    // A recording ends with a checksum of the state, so a change that was not recorded is a difference.
    let mut unrecorded =
        Vec::from_iter(tables.split("{\"surefoot_").skip(1).filter_map(|it| it.split('"').next()));
    for file in fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()) {
        let difference = Replay::open(&fs::read(&file).unwrap(), 1).unwrap().finish().unwrap();
        assert!(difference.is_none(), "{}: {difference:?}", file.display());
        unrecorded.retain(|name| *file.file_stem().unwrap() != *format!("surefoot_{name}"));
    }
    unrecorded.sort_unstable();
    // The first two have no status, and the rest end the recording.
    assert_eq!(
        unrecorded,
        ["abi_version", "error_message", "graph_destroy", "graph_stop_recording", "shutdown"]
    );
}
