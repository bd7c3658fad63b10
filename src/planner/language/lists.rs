//! Parses the two lists of an action: its parameters, and the assignments of its effect.

use super::code::{Code, Operator};
use super::parser::Parser;
use super::scope::{Meaning, Scope};
use super::tokens::{Tokens, is_name, quoted};
use crate::base::error::Result;

/// Sixteen parameters of two values each already make as many actions as a planner may have.
const MAX_PARAMETERS: usize = 16;

pub(in crate::planner) struct Parameter<'a> {
    pub name: &'a str,
    pub min: i32,
    pub max: i32,
}

#[derive(Clone)]
pub(in crate::planner) struct Assignment {
    pub variable: usize,
    pub value: Code,
}

/// Such as `p from 0 to seats, d from 0 to seats`.
pub(in crate::planner) fn parameters<'a>(text: &'a str, scope: Scope<'a>) -> Result<Vec<Parameter<'a>>> {
    list(text, scope, |parser, earlier: &[Parameter]| {
        let place = take_name(&mut parser.tokens, "a parameter's name")?;
        let name = place.current;
        scope.check_new(name).map_err(|error| place.error(error))?;
        if earlier.iter().any(|parameter| parameter.name == name) {
            return Err(place.error(format_args!("the name {} is used twice", quoted(name))));
        }
        if earlier.len() == MAX_PARAMETERS {
            return Err(place.error(format_args!("there are more than {MAX_PARAMETERS} parameters")));
        }
        let min = parser.tokens.need("from").and_then(|()| parser.constant())?;
        let max = parser.tokens.need("to").and_then(|()| parser.constant())?;
        if min > max {
            return Err(place.error(format_args!("the range from {min} to {max} is empty")));
        }
        Ok(Parameter { name, min, max })
    })
}

/// Such as `gold -= 5, has_key = true`.
pub(in crate::planner) fn assignments(text: &str, scope: Scope) -> Result<Vec<Assignment>> {
    list(text, scope, |parser, earlier: &[Assignment]| {
        let place = take_name(&mut parser.tokens, "a variable to set")?;
        let fault = |fault| place.error(format_args!("{} {fault}", quoted(place.current)));
        let (variable, min, max) = match scope.find(place.current) {
            Some(Meaning::Variable { index, min, max }) => (index, min, max),
            Some(Meaning::Constant(_)) => return Err(fault("is not a variable, so it cannot be set")),
            None => return Err(place.error(scope.unknown(place.current))),
        };
        if earlier.iter().any(|assignment| assignment.variable == variable) {
            return Err(fault("is set twice"));
        }
        let sign = parser.tokens;
        parser.tokens.advance();
        match sign.current {
            "=" => parser.expression()?,
            "+=" | "-=" => {
                let operator = if sign.current == "+=" { Operator::Add } else { Operator::Subtract };
                let (old, change) = (parser.code.variable(variable, min, max), parser.expression()?);
                parser.apply(sign, operator, old, change)?
            }
            _ => return Err(sign.expected("`=`, `+=` or `-=`")),
        };
        Ok(Assignment { variable, value: parser.code.finish() })
    })
}

fn take_name<'a>(tokens: &mut Tokens<'a>, wanted: &str) -> Result<Tokens<'a>> {
    let place = *tokens;
    tokens.advance();
    if is_name(place.current) { Ok(place) } else { Err(place.expected(wanted)) }
}

/// Any number of items, each followed by a comma, a semicolon or the end.
fn list<'a, T>(
    text: &'a str,
    scope: Scope<'a>,
    item: impl Fn(&mut Parser<'a>, &[T]) -> Result<T>,
) -> Result<Vec<T>> {
    let (mut parser, mut items) = (Parser::new(text, scope), Vec::new());
    while !parser.tokens.current.is_empty() {
        items.push(item(&mut parser, &items)?);
        if ["=", "+=", "-="].contains(&parser.tokens.current) {
            return Err(parser.tokens.error("assignments need commas between them"));
        }
        if !parser.tokens.take(",") && !parser.tokens.take(";") {
            parser.tokens.end("an operator or a comma")?;
        }
    }
    Ok(items)
}
