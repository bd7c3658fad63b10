//! The planner's language.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/trust/drivers/mod.rs"]
mod drivers;

libfuzzer_sys::fuzz_target!(|text: &str| {
    drivers::rules::parse(text);
});
