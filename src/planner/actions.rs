//! Compiles an action, once for each choice of its parameters.

use super::language::{self, Assignment, Code, Machine, Names, Parameter, Scope};
use super::layout::Layout;
use super::options::ActionOptions;
use crate::base::error::{Error, Result};

#[derive(Clone)]
pub(super) struct Action {
    pub name: String,
    pub cost: f32,
    condition: Code,
    effect: Vec<Assignment>,
}

impl Action {
    /// Tells `set` each variable that the action assigns in this state, with its new value. Returns false,
    /// perhaps after telling some, if the action is not allowed.
    #[inline]
    pub fn apply(
        &self,
        layout: &Layout,
        machine: &mut Machine,
        state: &[i32],
        mut set: impl FnMut(usize, i32),
    ) -> bool {
        machine.holds(&self.condition, state)
            && self.effect.iter().all(|Assignment { variable, value }| {
                let value = machine.run(value, state);
                let admitted = layout.variables[*variable].admits(value);
                if admitted {
                    set(*variable, value as i32);
                }
                admitted
            })
    }
}

/// Says which part of a problem an error is in.
pub(super) fn within(part: impl std::fmt::Display, error: Error) -> Error {
    Error::new(error.kind(), format!("{part}: {error}"))
}

pub(super) fn choices(parameters: &[Parameter]) -> usize {
    let values = |parameter: &Parameter| (parameter.max.abs_diff(parameter.min) as usize).saturating_add(1);
    parameters.iter().map(values).fold(1, usize::saturating_mul)
}

/// The actions, in the order in which the last parameter changes fastest.
pub(super) fn expand(
    options: &ActionOptions,
    parameters: &[Parameter],
    names: &Names,
) -> Result<Vec<Action>> {
    let mut arguments: Vec<_> = parameters.iter().map(|parameter| (parameter.name, parameter.min)).collect();
    let mut actions = Vec::new();
    loop {
        let action = compile(options, Scope { names, arguments: &arguments })?;
        if parameters.is_empty() || !action.condition.is_never_true() {
            actions.push(action);
        }
        let Some(place) = (0..parameters.len()).rfind(|&it| arguments[it].1 < parameters[it].max) else {
            return Ok(actions);
        };
        arguments[place].1 += 1;
        (place + 1..parameters.len()).for_each(|later| arguments[later].1 = parameters[later].min);
    }
}

fn compile(options: &ActionOptions, scope: Scope) -> Result<Action> {
    let condition = match options.condition.trim() {
        "" => Code::always(),
        _ => language::expression(options.condition, scope).map_err(|error| within("condition", error))?,
    };
    let effect = language::assignments(options.effect, scope).map_err(|error| within("effect", error))?;
    let mut name = options.name.to_owned();
    for (parameter, value) in scope.arguments {
        let mention = format!("{{{parameter}}}");
        if name.contains(&mention) {
            name = name.replace(&mention, &value.to_string());
        } else {
            name += &format!(" {parameter}={value}");
        }
    }
    Ok(Action { name, cost: options.cost, condition, effect })
}
