//! A fuzzer that starts from a file that is refused tries little but the refusal.

#[path = "../../../fuzz/targets/formats.rs"]
mod formats;

use std::collections::BTreeSet;
use std::fs;

use crate::support::{Folder, checkout};

#[test]
fn each_reader_has_a_seed_and_accepts_it() {
    let mut choices = BTreeSet::new();
    for seed in fs::read_dir(checkout().join("fuzz/samples/readers")).unwrap().map(Result::unwrap) {
        let choice = seed.file_name().as_encoded_bytes()[0];
        let read = formats::read(choice, &fs::read(seed.path()).unwrap(), &Folder::with(&[]).path(""));
        let scenario = read.unwrap_or_else(|error| panic!("{}: {error}", seed.file_name().display()));
        assert!(scenario.terrain.extent(scenario.space).is_some(), "{} is empty", seed.file_name().display());
        choices.insert(char::from(choice));
    }
    assert_eq!(String::from_iter(choices), "0123456");
}
