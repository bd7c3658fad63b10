//! A planner, with the words that its file uses for variables and their values.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use surefoot::Planner;

use super::Setting;
use crate::words::listed;

pub struct Variable {
    pub name: String,
    pub range: RangeInclusive<i32>,
    /// What its values are called, from zero up. Empty for a plain number.
    pub labels: Vec<String>,
}

impl Variable {
    /// One of its labels, or an expression of constants.
    pub fn value_of(&self, text: &str, planner: &Planner) -> Result<i32> {
        let Self { name, range, labels } = self;
        let value = match labels.iter().position(|label| label == text) {
            Some(place) => place as i32,
            None if labels.is_empty() => planner.evaluate(text)?,
            // Another variable's label is a constant too, but is surely a slip here.
            None => text
                .parse()
                .ok()
                .with_context(|| format!("{name:?} must be one of {}, not {text:?}", listed(labels)))?,
        };
        ensure!(
            range.contains(&value),
            "{name:?} must be from {} to {}, not {value}",
            range.start(),
            range.end()
        );
        Ok(value)
    }
}

pub struct Problem {
    pub planner: Planner,
    pub variables: Vec<Variable>,
}

impl Problem {
    /// The file's start, with some values changed.
    pub fn start_with(&self, settings: &[Setting]) -> Result<Vec<i32>> {
        let mut state = self.planner.start_state().to_vec();
        for (name, text) in settings {
            let place =
                self.variables.iter().position(|variable| variable.name == *name).with_context(|| {
                    let known = listed(self.variables.iter().map(|variable| &variable.name));
                    format!("unknown variable {name:?}; the problem has {known}")
                })?;
            state[place] = self.variables[place].value_of(text, &self.planner)?;
        }
        Ok(state)
    }

    /// Each `name=value` of a state, or only those that differ from the state before.
    pub fn describe(&self, state: &[i32], before: Option<&[i32]>) -> Vec<String> {
        let shown =
            (0..state.len()).filter(|&place| before.is_none_or(|before| before[place] != state[place]));
        let words = |place: usize| {
            let (Variable { name, labels, .. }, value) = (&self.variables[place], state[place]);
            match usize::try_from(value).ok().and_then(|value| labels.get(value)) {
                Some(label) => format!("{name}={label}"),
                None => format!("{name}={value}"),
            }
        };
        shown.map(words).collect()
    }
}
