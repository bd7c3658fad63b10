//! Measures Surefoot beside its peers, in one run. `docs/performance.md` gives the method.

mod level;
mod peer;
mod side;

use std::process::ExitCode;

/// Named measurements, in the order in which they are shown.
type Figures = Vec<(&'static str, f64)>;

type Failure = Box<dyn std::error::Error>;

fn main() -> ExitCode {
    let json = match std::env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [] => false,
        [flag] if flag == "--json" => true,
        _ => {
            eprintln!("usage: surefoot-bench [--json]");
            return ExitCode::from(2);
        }
    };
    match side::measure(level::LARGE) {
        Ok(figures) if json => {
            let fields: Vec<String> =
                figures.iter().map(|(name, value)| format!("  \"{name}\": {value:.2}")).collect();
            println!("{{\n{}\n}}", fields.join(",\n"));
        }
        Ok(figures) => figures.iter().for_each(|(name, value)| println!("{name:<32} {value:>12.2}")),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
