//! Holds the Rust API and the C header to each release's. The C and C# programs are run with the other tests in
//! their languages.

#[path = "0.1/program.rs"]
mod first_release;

const HEADERS: [&str; 1] = [include_str!("0.1/surefoot.h")];
const CURRENT: &str = include_str!("../../include/surefoot.h");

/// These may rise.
const FREE: [&str; 2] = ["#define SUREFOOT_ABI_VERSION", "#define SUREFOOT_MAX_"];

/// Each macro, enum value and function of a header, and each field with all those before it in its struct.
fn promises(header: &str) -> Vec<String> {
    let lines = header.lines().map(|line| line.split("//").next().unwrap().trim());
    let (mut promises, mut pending, mut is_in_struct) = (Vec::new(), String::new(), false);
    for line in lines {
        is_in_struct = line.starts_with("typedef struct") || (is_in_struct && !line.starts_with('}'));
        if is_in_struct || line.contains(" surefoot_") || pending.ends_with(',') {
            pending.push_str(&line.replace(' ', ""));
            promises.extend(line.ends_with(';').then(|| pending.clone()));
        } else if line.starts_with("SUREFOOT_") || line.starts_with("#define") {
            promises.push(line.into());
        }
        if !is_in_struct && !pending.ends_with(',') {
            pending.clear();
        }
    }
    promises
}

fn broken(old: &str, new: &str) -> Vec<String> {
    let kept = promises(new);
    let is_free = |promise: &str| FREE.iter().any(|start| promise.starts_with(start));
    promises(old).into_iter().filter(|promise| !kept.contains(promise) && !is_free(promise)).collect()
}

#[test]
fn the_header_keeps_every_function_field_and_value_that_was_released() {
    for header in HEADERS {
        assert_eq!(broken(header, CURRENT), [""; 0]);
    }
}

#[test]
fn a_changed_value_argument_or_layout_is_noticed_and_a_new_last_field_is_not() {
    let changed = |from: &str, to: &str| broken(HEADERS[0], &HEADERS[0].replacen(from, to, 1)).len();
    assert_eq!(changed("SUREFOOT_GAIT_RUN = 3", "SUREFOOT_GAIT_RUN = 4"), 1);
    assert_eq!(changed("float max_distance,", "double max_distance,"), 1);
    assert_eq!(changed("float min_pause;", "float extra;\nfloat min_pause;"), 7);
    assert_eq!(changed("} SurefootPatrolOptions;", "float extra;\n} SurefootPatrolOptions;"), 0);
}
