//! Recordings that have been tampered with.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/trust/drivers/mod.rs"]
mod drivers;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drivers::recordings::forge(bytes));
