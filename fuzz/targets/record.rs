//! Sequences of calls, recorded and played again.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/trust/drivers/mod.rs"]
mod drivers;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drivers::recordings::record(bytes));
