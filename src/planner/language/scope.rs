//! What the names in a rule stand for.

use std::collections::BTreeMap;

use super::tokens::{is_name, quoted};
use crate::base::error::{Error, Result};

const KEYWORDS: [&str; 5] = ["and", "or", "not", "true", "false"];

#[derive(Clone, Copy)]
pub(in crate::planner) enum Meaning {
    Constant(i32),
    Variable { index: usize, min: i32, max: i32 },
}

pub(in crate::planner) type Names = BTreeMap<String, Meaning>;

/// A problem's names, with one choice of an action's parameters.
#[derive(Clone, Copy)]
pub(in crate::planner) struct Scope<'a> {
    pub names: &'a Names,
    pub arguments: &'a [(&'a str, i32)],
}

impl<'a> Scope<'a> {
    pub fn of(names: &'a Names) -> Self {
        Self { names, arguments: &[] }
    }

    pub fn find(&self, name: &str) -> Option<Meaning> {
        let argument = self.arguments.iter().find(|(parameter, _)| *parameter == name);
        argument.map(|&(_, value)| Meaning::Constant(value)).or_else(|| self.names.get(name).copied())
    }

    /// Refuses a name that rules could not refer to.
    pub fn check_new(&self, name: &str) -> Result<()> {
        let fault = if !is_name(name) {
            "must be letters, digits and underscores, and not start with a digit"
        } else if KEYWORDS.contains(&name) {
            "is a word of the rules' own"
        } else if self.find(name).is_some() {
            "is used twice"
        } else {
            return Ok(());
        };
        Err(Error::argument(format!("the name {} {fault}", quoted(name))))
    }

    /// The complaint about a name that is not here.
    pub(super) fn unknown(&self, name: &str) -> String {
        const SHOWN: usize = 16;
        let all = self.arguments.iter().map(|(name, _)| *name).chain(self.names.keys().map(String::as_str));
        let mut known: Vec<_> = all.take(SHOWN + 1).collect();
        match known.len() {
            0 => known.push("none yet"),
            1..=SHOWN => {}
            _ => known[SHOWN] = "...",
        }
        format!("unknown variable {} (known names: {})", quoted(name), known.join(", "))
    }
}
