//! All reading and writing of files. Each read is recorded, and an output is checked against that record.

mod input;
mod output;

pub(crate) use self::input::InputFile;
pub use self::input::Inputs;
pub(crate) use self::output::OutputFile;
