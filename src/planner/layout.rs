//! The variables, and how their values are packed into the words of a key.

use super::language::quoted;
use crate::base::error::{Error, Result};

#[derive(Clone)]
pub(super) struct Variable {
    name: String,
    min: i32,
    max: i32,
    word: usize,
    shift: u32,
    mask: u64,
}

impl Variable {
    pub fn admits(&self, value: i64) -> bool {
        (self.min.into()..=self.max.into()).contains(&value)
    }

    pub fn write(&self, key: &mut [u64], value: i32) {
        let word = &mut key[self.word];
        *word = *word & !(self.mask << self.shift) | u64::from(value.abs_diff(self.min)) << self.shift;
    }

    fn read(&self, key: &[u64]) -> i32 {
        self.min.wrapping_add_unsigned((key[self.word] >> self.shift & self.mask) as u32)
    }
}

#[derive(Clone, Default)]
pub(super) struct Layout {
    pub variables: Vec<Variable>,
}

impl Layout {
    /// The length of a key, which is never zero.
    pub fn words(&self) -> usize {
        self.variables.last().map_or(1, |last| last.word + 1)
    }

    pub fn add(&mut self, name: &str, min: i32, max: i32) {
        let bits = (max.abs_diff(min) | 1).ilog2() + 1;
        let used = self.variables.last().map_or(0, |last| last.shift + last.mask.count_ones());
        let (word, shift) =
            if used + bits > u64::BITS { (self.words(), 0) } else { (self.words() - 1, used) };
        self.variables.push(Variable { name: name.into(), min, max, word, shift, mask: (1 << bits) - 1 });
    }

    /// Refuses values that are not a state.
    pub fn check(&self, state: &[i32]) -> Result<()> {
        let (given, needed) = (state.len(), self.variables.len());
        if given != needed {
            let message =
                format!("a state needs one value for each of the {needed} variables, but has {given}");
            return Err(Error::argument(message));
        }
        match self.variables.iter().zip(state).find(|&(variable, &value)| !variable.admits(value.into())) {
            None => Ok(()),
            Some((Variable { name, min, max, .. }, value)) => {
                Err(Error::argument(format!("{} must be from {min} to {max}, but is {value}", quoted(name))))
            }
        }
    }

    pub fn pack(&self, state: &[i32], key: &mut Vec<u64>) {
        key.clear();
        key.resize(self.words(), 0);
        self.variables.iter().zip(state).for_each(|(variable, &value)| variable.write(key, value));
    }

    pub fn unpack(&self, key: &[u64], state: &mut Vec<i32>) {
        state.clear();
        state.extend(self.variables.iter().map(|variable| variable.read(key)));
    }
}
