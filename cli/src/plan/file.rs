//! Reads a problem from TOML.

use std::fmt::Display;

use anyhow::{Context, Error, Result, anyhow, ensure};
use surefoot::{ActionOptions, Planner};

use super::Setting;
use super::problem::{Problem, Variable};
use crate::scenario::toml::{self, Table, Value};
use crate::words::listed;

/// In TOML, a key that is written below a heading belongs to that heading's table.
const MISPLACED: &str = "belongs at the top of the file, above the first [heading]";

/// `settings` replace the values of constants.
pub fn parse(text: &str, settings: &[Setting]) -> Result<Problem> {
    toml::parse(text, |root| {
        let root = root.table(&["goal", "forbidden", "constants", "variables", "actions"])?;
        let goal =
            root.get("goal").with_context(|| format!("the problem needs a `goal`, which {MISPLACED}"))?;
        let mut planner = Planner::default();
        add_constants(&mut planner, &entries(&root, "constants")?, settings)?;
        let variables =
            entries(&root, "variables")?.into_iter().map(|entry| add_variable(&mut planner, entry));
        let variables = variables.collect::<Result<_>>()?;
        root.list("actions", |action| add_action(&mut planner, action))?;
        for condition in root.get("forbidden").map(Value::one_or_more).unwrap_or_default() {
            planner.add_forbidden(condition.string()?).map_err(at(condition))?;
        }
        planner.set_goal(goal.string()?).map_err(at(goal))?;
        Ok(Problem { planner, variables })
    })
}

/// Adds a value's line to a complaint.
fn at<E: Display>(value: Value) -> impl Fn(E) -> Error {
    move |complaint| anyhow!("line {}: {complaint}", value.line())
}

fn entries<'a>(root: &Table<'a>, key: &str) -> Result<Vec<Value<'a>>> {
    Ok(root.read(key, Value::open_table)?.map_or(Vec::new(), |table| table.entries))
}

/// A whole number, true or false, or an expression of the constants so far.
fn number(planner: &Planner, value: Value) -> Result<i32> {
    if let Ok(text) = value.string() {
        return planner.evaluate(text).map_err(at(value));
    }
    let number = value.flag().map(i32::from).or_else(|_| value.whole());
    number.map_err(|_| value.must_be("a whole number of at most 32 bits, or an expression in quotes"))
}

fn add_constants(planner: &mut Planner, constants: &[Value], settings: &[Setting]) -> Result<()> {
    let names = || constants.iter().map(|constant| constant.key);
    for (name, _) in settings {
        let known = names().any(|known| known == name);
        ensure!(known, "--set: unknown constant {name:?}; the problem has {}", listed(names()));
    }
    for &constant in constants {
        let value = match settings.iter().rfind(|(name, _)| name == constant.key) {
            Some((name, text)) => planner.evaluate(text).with_context(|| format!("--set {name}"))?,
            None => number(planner, constant).map_err(|error| or_misplaced(constant, error))?,
        };
        planner.add_constant(constant.key, value).map_err(at(constant))?;
    }
    Ok(())
}

fn or_misplaced(entry: Value, error: Error) -> Error {
    if entry.key == "forbidden" { entry.error(MISPLACED) } else { error }
}

fn add_variable(planner: &mut Planner, entry: Value) -> Result<Variable> {
    let name = entry.key.to_owned();
    let (variable, start) = match entry.flag() {
        Ok(start) => {
            (Variable { name, range: 0..=1, labels: vec!["false".into(), "true".into()] }, start.into())
        }
        Err(_) if entry.open_table().is_err() => {
            let wanted = "true, false, { min = 0, max = 9, start = 0 } or { values = [\"a\", \"b\"] }";
            return Err(or_misplaced(entry, entry.must_be(wanted)));
        }
        Err(_) => {
            let table = entry.table(&["min", "max", "start", "values"])?;
            match table.get("values") {
                Some(values) => labelled(planner, name, &table, values)?,
                None => {
                    let min = table.read("min", |min| number(planner, min))?.unwrap_or(0);
                    let max = number(planner, table.need("max")?)?;
                    let start = table.read("start", |start| number(planner, start))?.unwrap_or(min);
                    (Variable { name, range: min..=max, labels: Vec::new() }, start)
                }
            }
        }
    };
    planner.add_variable(&variable.name, variable.range.clone(), start).map_err(at(entry))?;
    Ok(variable)
}

/// A variable whose values have names, and its start. Each name becomes a constant.
fn labelled(planner: &mut Planner, name: String, table: &Table, values: Value) -> Result<(Variable, i32)> {
    table.refuse(&["min", "max"], "cannot go with `values`")?;
    let labels = values.each(Value::owned_string)?;
    if labels.is_empty() {
        return Err(values.error("is an empty range: give at least one name"));
    }
    for (label, number) in labels.iter().zip(0..) {
        let Err(error) = planner.add_constant(label, number) else { continue };
        // Variables of one kind share their labels.
        match planner.evaluate(label).ok().filter(|_| label.starts_with(char::is_alphabetic)) {
            Some(taken) if taken == number => {}
            Some(taken) => {
                let cure = "lists that share a name must have it in the same place";
                return Err(
                    values.error(format!("makes {label:?} {number}, but it is already {taken}: {cure}"))
                );
            }
            None => return Err(at(values)(error)),
        }
    }
    let variable = Variable { name, range: 0..=labels.len() as i32 - 1, labels };
    let start =
        table.read("start", |start| variable.value_of(start.string()?, planner).map_err(at(start)))?;
    Ok((variable, start.unwrap_or(0)))
}

fn add_action(planner: &mut Planner, action: Value) -> Result<()> {
    action.open_table()?.refuse(&["goal", "forbidden"], MISPLACED)?;
    let table = action.table(&["name", "parameters", "condition", "effect", "cost"])?;
    let mut options = ActionOptions {
        name: table.need("name")?.string()?,
        effect: table.need("effect")?.string()?,
        ..Default::default()
    };
    table.set("parameters", &mut options.parameters, Value::string)?;
    table.set("condition", &mut options.condition, Value::string)?;
    table.set("cost", &mut options.cost, Value::not_negative)?;
    planner.add_action(&options).map_err(at(action))
}
