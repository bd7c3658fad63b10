//! The `surefoot` program.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;
use surefoot_cli::commands::{Arguments, Verdict};

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let verdict =
        Arguments::parse().execute(&mut out).and_then(|verdict| Ok(out.flush().map(|()| verdict)?));
    match verdict {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            // A reader such as `head` has seen enough, and wants no complaint.
            if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
            {
                eprintln!("error: {error:#}");
            }
            ExitCode::from(2)
        }
    }
}
