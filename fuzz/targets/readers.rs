//! The program's readers. The first byte chooses a scenario or a level format, and the rest is the file.

#![no_main]

mod formats;

use std::{env, fs, process};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, file)) = bytes.split_first() else { return };
    // A path in the input could name a device, which never ends.
    let text = String::from_utf8_lossy(file);
    if text.contains("/dev") || text.contains("/proc") {
        return;
    }
    let folder = env::temp_dir().join(format!("surefoot-fuzz-{}", process::id()));
    fs::create_dir_all(&folder).unwrap();
    _ = formats::read(choice, file, &folder);
    fs::remove_dir_all(folder).unwrap();
});
