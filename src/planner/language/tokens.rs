//! Splits a rule into words, numbers and signs, and words complaints that say where.

use std::fmt::Display;

use crate::base::error::{Error, Result};

/// Any other sign is one character long.
const PAIRS: [&str; 8] = ["==", "!=", "<=", ">=", "&&", "||", "+=", "-="];

pub(super) fn is_word_part(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric()) && text.chars().all(is_word_part)
}

/// A caller's text for a message: on one line, and cut short if it is long.
pub(in crate::planner) fn quoted(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A rule, read as far as one token.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    start: usize,
    /// Empty at the end of the text.
    pub current: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Self { text, start: 0, current: "" };
        tokens.advance();
        tokens
    }

    pub fn advance(&mut self) {
        let rest = self.text[self.start + self.current.len()..].trim_start();
        let length = match rest.chars().next() {
            None => 0,
            Some(first) if is_word_part(first) => rest.find(|it| !is_word_part(it)).unwrap_or(rest.len()),
            Some(_) if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
            Some(first) => first.len_utf8(),
        };
        (self.start, self.current) = (self.text.len() - rest.len(), &rest[..length]);
    }

    /// Moves past this token, if it is the current one.
    pub fn take(&mut self, token: &str) -> bool {
        let found = self.current == token;
        if found {
            self.advance();
        }
        found
    }

    pub fn need(&mut self, token: &str) -> Result<()> {
        if self.take(token) { Ok(()) } else { Err(self.expected(format_args!("`{token}`"))) }
    }

    /// Refuses anything that is left. `wanted` is what could have followed instead.
    pub fn end(&self, wanted: &str) -> Result<()> {
        if self.current.is_empty() { Ok(()) } else { Err(self.expected(wanted)) }
    }

    pub fn expected(&self, wanted: impl Display) -> Error {
        match self.current {
            "" => Error::argument(format!("expected {wanted} at the end of {}", quoted(self.text))),
            "=" => self.error(format_args!("expected {wanted}, but found `=` (to compare, write `==`)")),
            "." => self.error(format_args!("expected {wanted}, but found `.` (numbers must be whole)")),
            found => self.error(format_args!("expected {wanted}, but found {}", quoted(found))),
        }
    }

    /// A complaint about the current token.
    pub fn error(&self, complaint: impl Display) -> Error {
        let place = 1 + self.text[..self.start].chars().count();
        Error::argument(format!("{complaint}, at character {place} of {}", quoted(self.text)))
    }
}
