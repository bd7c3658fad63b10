//! How values are put into words, for messages and reports.

use std::fmt::Debug;

/// The name of one of the library's plain enum values, as files spell it: `OffGraph` is `off_graph`.
///
/// Those enums may grow, and this way a new value needs no new code.
pub(crate) fn word(value: impl Debug) -> String {
    let mut word = String::new();
    for letter in format!("{value:?}").chars() {
        if letter.is_ascii_uppercase() && !word.is_empty() {
            word.push('_');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word
}

/// Rounds to so many decimals, and never to minus zero.
pub(crate) fn rounded(value: impl Into<f64>, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (value.into() * scale).round() / scale + 0.0
}

/// A point for a person to read.
pub(crate) fn place(point: &[f32]) -> String {
    let numbers: Vec<_> = point.iter().map(|&number| rounded(number, 2).to_string()).collect();
    format!("({})", numbers.join(", "))
}

/// "1 trap", "2 traps".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The choices that a message offers, each once.
pub(crate) fn listed<T: Debug>(choices: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 40;
    let mut names: Vec<String> = Vec::new();
    for name in choices.into_iter().map(|choice| format!("{choice:?}")) {
        if names.contains(&name) {
            continue;
        }
        if names.len() == MOST {
            return names.join(", ") + " and more";
        }
        names.push(name);
    }
    match names.join(", ") {
        list if list.is_empty() => "none".into(),
        list if list.contains(char::REPLACEMENT_CHARACTER) => {
            list + " (\u{fffd} stands for bytes that are not UTF-8: save the file as UTF-8)"
        }
        list => list,
    }
}

/// The choice that is spelled most like `wrong`.
pub(crate) fn nearest<'a>(wrong: &str, choices: &[&'a str]) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    let likeness = |choice: &str| {
        strsim::normalized_damerau_levenshtein(&wrong, choice) + strsim::jaro_winkler(&wrong, choice)
    };
    // Of equals, the first listed is the one more often meant.
    choices.iter().rev().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// What a message calls an entry of a list: its name, or else its number.
pub(crate) fn label(noun: &str, name: &Option<String>, index: usize) -> String {
    name.as_ref().map_or_else(|| format!("{noun} number {}", index + 1), |name| format!("{noun} {name:?}"))
}
