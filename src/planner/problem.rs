//! A problem's rules, checked and compiled as they are added.

use std::collections::BTreeMap;

use super::actions::{self, Action, within};
use super::language::{self, Code, Machine, Meaning, Names, Scope, quoted};
use super::layout::Layout;
use super::options::ActionOptions;
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_ACTIONS, MAX_RULE_BYTES, MAX_VARIABLES};

/// So that no plan's cost can overflow.
const MAX_COST: f32 = 1e9;

#[derive(Clone, Default)]
pub(super) struct Problem {
    pub names: Names,
    pub layout: Layout,
    pub start: Vec<i32>,
    pub actions: Vec<Action>,
    pub action_numbers: BTreeMap<String, usize>,
    forbidden: Vec<Code>,
    /// With the length of its text.
    goal: Option<(Code, usize)>,
    /// How much text has been compiled, which bounds the time taken and the code kept.
    bytes: usize,
}

impl Problem {
    pub fn add_constant(&mut self, name: &str, value: i32) -> Result<()> {
        self.define(name, Meaning::Constant(value))
    }

    pub fn add_variable(&mut self, name: &str, min: i32, max: i32, start: i32) -> Result<()> {
        let index = self.start.len();
        check::within_limit("variables", index + 1, MAX_VARIABLES, "MAX_VARIABLES")?;
        if !(min..=max).contains(&start) {
            let fault = match min > max {
                true => format!("has an empty range, from {min} to {max}"),
                false => format!("starts at {start}, outside its range from {min} to {max}"),
            };
            return Err(Error::argument(format!("variable {} {fault}", quoted(name))));
        }
        self.define(name, Meaning::Variable { index, min, max })?;
        self.layout.add(name, min, max);
        self.start.push(start);
        Ok(())
    }

    pub fn add_action(&mut self, options: &ActionOptions) -> Result<()> {
        let ActionOptions { name, parameters, condition, effect, cost, .. } = *options;
        if name.trim().is_empty() || name.contains(char::is_control) {
            return Err(Error::argument("its name must be one line of text, and not empty"));
        }
        check::between("cost", cost, 0.0, MAX_COST)?;
        let length =
            [name, parameters, condition, effect].map(str::len).into_iter().fold(0, usize::saturating_add);
        self.bytes_with(length)?;
        let parameters = language::parameters(parameters, Scope::of(&self.names))
            .map_err(|error| within("parameters", error))?;
        let choices = actions::choices(&parameters);
        check::within_limit(
            "actions",
            choices.saturating_add(self.actions.len()),
            MAX_ACTIONS,
            "MAX_ACTIONS",
        )?;
        let bytes = self.bytes_with(length.saturating_mul(choices))?;

        let actions = actions::expand(options, &parameters, &self.names)?;
        let mut numbers = BTreeMap::new();
        for (Action { name, .. }, number) in actions.iter().zip(self.actions.len()..) {
            if self.action_numbers.contains_key(name) || numbers.insert(name.clone(), number).is_some() {
                return Err(Error::argument(format!("the name {} is used twice", quoted(name))));
            }
        }
        self.action_numbers.extend(numbers);
        self.actions.extend(actions);
        self.bytes = bytes;
        Ok(())
    }

    pub fn add_forbidden(&mut self, condition: &str) -> Result<()> {
        let bytes = self.bytes_with(condition.len())?;
        self.forbidden.push(language::expression(condition, Scope::of(&self.names))?);
        self.bytes = bytes;
        Ok(())
    }

    pub fn set_goal(&mut self, condition: &str) -> Result<()> {
        let bytes = self.bytes_with(condition.len())?;
        let code = language::expression(condition, Scope::of(&self.names))?;
        let replaced = self.goal.replace((code, condition.len()));
        self.bytes = bytes - replaced.map_or(0, |(_, length)| length);
        Ok(())
    }

    pub fn goal(&self) -> Result<&Code> {
        let goal = self.goal.as_ref().map(|(code, _)| code);
        goal.ok_or_else(|| Error::state("the planner has no goal: set one first"))
    }

    pub fn forbids(&self, machine: &mut Machine, state: &[i32]) -> bool {
        self.forbidden.iter().any(|condition| machine.holds(condition, state))
    }

    pub fn action(&self, number: usize) -> Result<&Action> {
        let count = self.actions.len();
        let missing = || Error::argument(format!("there is no action {number}: the planner has {count}"));
        self.actions.get(number).ok_or_else(missing)
    }

    fn define(&mut self, name: &str, meaning: Meaning) -> Result<()> {
        Scope::of(&self.names).check_new(name)?;
        self.bytes = self.bytes_with(name.len())?;
        self.names.insert(name.into(), meaning);
        Ok(())
    }

    fn bytes_with(&self, more: usize) -> Result<usize> {
        let bytes = self.bytes.saturating_add(more);
        check::within_limit("bytes of rules", bytes, MAX_RULE_BYTES, "MAX_RULE_BYTES").map(|()| bytes)
    }
}
