//! Parses an expression.

use super::code::{Code, Operator};
use super::emitter::{Emitter, Part};
use super::scope::{Meaning, Scope};
use super::tokens::{Tokens, is_name, quoted};
use crate::base::error::Result;

/// The most brackets and prefixes round any value. It bounds the parser's use of the call stack.
const MAX_NESTING: usize = 32;

type Signs = [(&'static str, Operator)];

const COMPARISONS: &Signs = &[
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<", Operator::Less),
    ("<=", Operator::AtMost),
    (">", Operator::Greater),
    (">=", Operator::AtLeast),
];
const SUMS: &Signs = &[("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: &Signs = &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];

pub(in crate::planner) fn expression(text: &str, scope: Scope) -> Result<Code> {
    let mut parser = Parser::new(text, scope);
    parser.expression()?;
    parser.tokens.end("an operator")?;
    Ok(parser.code.finish())
}

/// The value of an expression that does not depend on the state.
pub(in crate::planner) fn constant(text: &str, scope: Scope) -> Result<i32> {
    let mut parser = Parser::new(text, scope);
    let value = parser.constant()?;
    parser.tokens.end("an operator").map(|()| value)
}

pub(super) struct Parser<'a> {
    pub tokens: Tokens<'a>,
    pub code: Emitter,
    scope: Scope<'a>,
    nesting: usize,
}

type Level<'a> = fn(&mut Parser<'a>) -> Result<Part>;

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, scope: Scope<'a>) -> Self {
        Self { tokens: Tokens::new(text), code: Emitter::default(), scope, nesting: 0 }
    }

    pub fn constant(&mut self) -> Result<i32> {
        let start = self.tokens;
        let value = self.expression()?.constant();
        let value = value.ok_or_else(|| start.error("only numbers and constants may be used here"))?;
        value.try_into().map_err(|_| start.error(format_args!("{value} does not fit in 32 bits")))
    }

    pub fn expression(&mut self) -> Result<Part> {
        self.joined(["or", "||"], true, |parser| parser.joined(["and", "&&"], false, Self::negation))
    }

    /// Applies the operator that was written at `sign`.
    pub fn apply(&mut self, sign: Tokens, operator: Operator, a: Part, b: Part) -> Result<Part> {
        self.code.apply(operator, a, b).map_err(|cause| sign.error(cause))
    }

    fn joined(&mut self, spellings: [&str; 2], decisive: bool, operand: Level<'a>) -> Result<Part> {
        let mut whole = operand(self)?;
        while spellings.iter().any(|spelling| self.tokens.take(spelling)) {
            let left = self.code.truth(whole);
            let right = operand(self)?;
            let right = self.code.truth(right);
            whole = self.code.join(decisive, left, right);
        }
        Ok(whole)
    }

    fn negation(&mut self) -> Result<Part> {
        if !self.tokens.take("not") {
            return self.comparison();
        }
        let part = self.nested(Self::negation)?;
        Ok(self.code.not(part))
    }

    fn comparison(&mut self) -> Result<Part> {
        let left = self.sum()?;
        let Some((sign, operator)) = self.sign(COMPARISONS) else { return Ok(left) };
        let right = self.sum()?;
        // Languages differ on what a chain means, so it is not guessed at.
        if let Some((second, _)) = self.sign(COMPARISONS) {
            return Err(second.error("comparisons cannot be chained (write `a < b and b < c`)"));
        }
        self.apply(sign, operator, left, right)
    }

    fn sum(&mut self) -> Result<Part> {
        self.chain(SUMS, |parser| parser.chain(PRODUCTS, Self::value))
    }

    fn chain(&mut self, signs: &Signs, operand: Level<'a>) -> Result<Part> {
        let mut whole = operand(self)?;
        while let Some((sign, operator)) = self.sign(signs) {
            let right = operand(self)?;
            whole = self.apply(sign, operator, whole, right)?;
        }
        Ok(whole)
    }

    fn sign(&mut self, signs: &Signs) -> Option<(Tokens<'a>, Operator)> {
        let before = self.tokens;
        signs.iter().find(|(sign, _)| self.tokens.take(sign)).map(|&(_, operator)| (before, operator))
    }

    fn value(&mut self) -> Result<Part> {
        let first = self.tokens;
        self.tokens.advance();
        match first.current {
            "(" => {
                let part = self.nested(Self::expression)?;
                self.tokens.need(")").map(|()| part)
            }
            "-" => {
                let (zero, part) = (self.code.number(0), self.nested(Self::value)?);
                self.apply(first, Operator::Subtract, zero, part)
            }
            "!" => self.nested(Self::value).map(|part| self.code.not(part)),
            "true" => Ok(self.code.number(1)),
            "false" => Ok(self.code.number(0)),
            digits if !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()) => {
                Ok(self.code.number(digits.parse().map_err(|_| first.error("the number passes 64 bits"))?))
            }
            name if !is_name(name) || ["and", "or", "not"].contains(&name) => Err(first.expected("a value")),
            _ if self.tokens.take("(") => self.call(first),
            name => match self.scope.find(name) {
                Some(Meaning::Constant(value)) => Ok(self.code.number(value.into())),
                Some(Meaning::Variable { index, min, max }) => Ok(self.code.variable(index, min, max)),
                None => Err(first.error(self.scope.unknown(name))),
            },
        }
    }

    fn call(&mut self, name: Tokens) -> Result<Part> {
        let operator = match name.current {
            "abs" => None,
            "min" => Some(Operator::Min),
            "max" => Some(Operator::Max),
            other => {
                let other = quoted(other);
                return Err(name.error(format_args!("unknown function {other} (there are min, max and abs)")));
            }
        };
        let mut whole = self.nested(Self::expression)?;
        match operator {
            None => whole = self.code.abs(whole),
            Some(operator) => {
                while self.tokens.take(",") {
                    let next = self.nested(Self::expression)?;
                    whole = self.apply(name, operator, whole, next)?;
                }
            }
        }
        self.tokens.need(")").map(|()| whole)
    }

    fn nested(&mut self, inner: Level<'a>) -> Result<Part> {
        if self.nesting == MAX_NESTING {
            return Err(self.tokens.error(format_args!("it is nested more than {MAX_NESTING} deep")));
        }
        self.nesting += 1;
        let part = inner(self);
        self.nesting -= 1;
        part
    }
}
