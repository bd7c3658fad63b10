//! Sequences of calls, made again after a restore.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/trust/drivers/mod.rs"]
mod drivers;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drivers::snapshots::roll_back(bytes));
