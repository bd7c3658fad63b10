//! Measures Surefoot beside its peers, in one run. `docs/performance.md` gives the method.

mod chase;
mod edits;
mod growth;
mod load;
mod measure;
mod mesh;
mod ours;
mod rollback;
mod side;
mod spikes;
mod tactics;

use std::process::ExitCode;

use measure::{Figures, Result, Scale};

type Part = fn(Scale, &mut Figures) -> Result;

const PARTS: [(&str, Part); 14] = [
    ("paths", mesh::paths::measure),
    ("bake", mesh::bake::measure),
    ("carve", mesh::carve::measure),
    ("crowd", mesh::crowd::measure),
    ("side", side::paths::measure),
    ("abilities", side::abilities::measure),
    ("tactics", tactics::measure),
    ("instructions", side::instructions::measure),
    ("spikes", spikes::measure),
    ("rollback", rollback::measure),
    ("edits", edits::measure),
    ("growth", growth::measure),
    ("load", load::measure),
    ("size", measure::library_size),
];

fn main() -> ExitCode {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    if let [argument, steps] = &names[..]
        && argument == side::instructions::ARGUMENT
    {
        return exit_code(steps.parse().map_err(Into::into).and_then(side::instructions::play));
    }
    let json = names.extract_if(.., |name| name == "--json").count() > 0;
    if !names.iter().all(|name| PARTS.iter().any(|(part, _)| part == name)) {
        eprintln!(
            "usage: surefoot-bench [--json] [PART...]\nparts: {}",
            PARTS.map(|(name, _)| name).join(" ")
        );
        return ExitCode::from(2);
    }
    let mut figures = Figures::default();
    let mut chosen =
        PARTS.iter().filter(|(part, _)| names.is_empty() || names.iter().any(|name| name == part));
    let result = chosen.try_for_each(|(name, part)| {
        part(Scale::Full, &mut figures).map_err(|error| format!("{name}: {error}"))
    });
    figures.print(json);
    exit_code(result.map_err(Into::into))
}

fn exit_code(result: Result) -> ExitCode {
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Each part checks both sides' answers as it goes, so a small run of it is a test.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_answer_rightly_on_small_levels() {
        for (name, part) in PARTS.iter().filter(|(name, _)| !["size", "instructions"].contains(name)) {
            let mut figures = Figures::default();
            part(Scale::Small, &mut figures).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert!(
                !figures.0.is_empty() && figures.0.iter().all(|(_, value)| value.is_finite()),
                "{name}: {:?}",
                figures.0
            );
        }
    }
}
