//! The text in which conditions and effects are written, and the code that it is compiled to.

mod code;
mod emitter;
mod lists;
mod parser;
mod scope;
mod tokens;

pub(super) use code::{Code, Machine};
pub(super) use lists::{Assignment, Parameter, assignments, parameters};
pub(super) use parser::{constant, expression};
pub(super) use scope::{Meaning, Names, Scope};
pub(super) use tokens::quoted;
