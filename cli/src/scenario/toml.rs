//! Walks a TOML document, so that every complaint has a key and a line.

use std::fmt::{Debug, Display};

use anyhow::{Error, Result, anyhow};
use glam::{Vec2, Vec3};
use surefoot::limits::MAX_COORDINATE;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::space::Space;
use crate::words::{listed, nearest, word};

/// Parses `text`, and hands its root table to `read`.
pub fn parse<T>(text: &str, read: impl FnOnce(Value) -> Result<T>) -> Result<T> {
    let root = DeTable::parse(text).map_err(|error| syntax_error(text, &error))?;
    let node = Spanned::new(root.span(), DeValue::Table(root.into_inner()));
    read(Value { key: "", space: Space::default(), node: &node, text })
}

/// The parser's complaint and, since the user cannot see it, any character in that line that only looks right.
fn syntax_error(text: &str, error: &toml::de::Error) -> Error {
    let line = error.span().and_then(|span| text.lines().nth(line_at(text, span.start) - 1));
    let hint = line.unwrap_or_default().chars().find_map(|letter| match letter {
        '\0' | char::REPLACEMENT_CHARACTER => Some("bytes that are not UTF-8: save the file as UTF-8"),
        '“' | '”' | '‘' | '’' => Some("curly quotes: type straight ones"),
        _ if letter.is_whitespace() && !letter.is_ascii() => {
            Some("a no-break or wide space: type a plain one")
        }
        _ => None,
    });
    let hint = hint.map(|hint| format!("\nThis line has {hint}")).unwrap_or_default();
    anyhow!("{}{hint}", error.to_string().trim_end())
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// A value, and where it was written.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    /// The key that holds it, or that holds the list that it is in. Empty for the root.
    pub key: &'a str,
    /// Decides what a point is. The values inside this one have it too.
    pub space: Space,
    node: &'a Spanned<DeValue<'a>>,
    text: &'a str,
}

impl<'a> Value<'a> {
    pub fn in_space(self, space: Space) -> Self {
        Self { space, ..self }
    }

    pub fn line(self) -> usize {
        line_at(self.text, self.node.span().start)
    }

    /// A complaint, worded to follow the key.
    pub fn error(self, complaint: impl Display) -> Error {
        match self.key {
            "" => anyhow!("the scenario {complaint}"),
            key => anyhow!("line {}: `{key}` {complaint}", self.line()),
        }
    }

    pub fn must_be(self, wanted: impl Display) -> Error {
        let written = self.text.get(self.node.span()).unwrap_or_default();
        let short = written.len() <= 60 && !written.contains('\n');
        let found = if short { written.into() } else { format!("this {}", self.node.get_ref().type_str()) };
        self.error(format!("must be {wanted}, not {found}"))
    }

    pub fn flag(self) -> Result<bool> {
        self.node.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub fn string(self) -> Result<&'a str> {
        self.intact(self.node.get_ref().as_str().ok_or_else(|| self.must_be("a string in quotes"))?)
    }

    /// Refuses text that had a byte that is not UTF-8. In a comment such a byte does no harm.
    fn intact(self, text: &'a str) -> Result<&'a str> {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.error("is not UTF-8: save the file as UTF-8"));
        }
        Ok(text)
    }

    pub fn owned_string(self) -> Result<String> {
        self.string().map(str::to_owned)
    }

    /// The choice that this string names.
    pub fn choice<T: Copy + Debug>(self, choices: &[T]) -> Result<T> {
        let found = choices.iter().find(|choice| self.string().is_ok_and(|name| name == word(choice)));
        found.copied().ok_or_else(|| self.must_be(format!("one of {}", listed(choices.iter().map(word)))))
    }

    pub fn whole<T: TryFrom<i128>>(self) -> Result<T> {
        let digits = self.node.get_ref().as_integer().ok_or_else(|| self.must_be("a whole number"))?;
        let number = i128::from_str_radix(digits.as_str(), digits.radix()).ok();
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| self.must_be("within range"))
    }

    /// A number that passes a test, which `wanted` puts into words. NaN passes none.
    pub fn number_that(self, wanted: &str, passes: impl Fn(f64) -> bool) -> Result<f64> {
        let number = match self.node.get_ref() {
            DeValue::Float(digits) => digits.as_str().parse().ok(),
            _ => self.whole::<i128>().ok().map(|number| number as f64),
        };
        number.filter(|&number| !number.is_nan() && passes(number)).ok_or_else(|| self.must_be(wanted))
    }

    /// Zero or more, where `inf` stands for no limit.
    pub fn limit(self) -> Result<f32> {
        Ok(self.number_that("a number, zero or more", |number| number >= 0.0)? as f32)
    }

    pub fn seconds(self) -> Result<f64> {
        self.number_that("a finite number, zero or more", |number| {
            number >= 0.0 && (number as f32).is_finite()
        })
    }

    pub fn not_negative(self) -> Result<f32> {
        Ok(self.seconds()? as f32)
    }

    pub fn positive(self) -> Result<f32> {
        let passes = |number: f64| number > 0.0 && (number as f32).is_normal();
        Ok(self.number_that("a finite number above zero", passes)? as f32)
    }

    /// A list of two, which `shape` describes.
    pub fn pair<T>(self, shape: &str, read: impl Fn(Self) -> Result<T>) -> Result<[T; 2]> {
        match self.items().as_deref() {
            Ok(&[first, second]) => Ok([read(first)?, read(second)?]),
            _ => Err(self.must_be(shape)),
        }
    }

    pub fn point(self) -> Result<Vec3> {
        let coordinate = |value: Self| {
            let wanted = format!("made of numbers within {MAX_COORDINATE} of zero");
            Ok(value.number_that(&wanted, |number| number.abs() <= MAX_COORDINATE.into())? as f32)
        };
        let shape = if self.space.dimensions() == 2 { "a point [x, y]" } else { "a point [x, y, z]" };
        let numbers = self.items().unwrap_or_default().into_iter().map(coordinate);
        self.space.point(&numbers.collect::<Result<Vec<_>>>()?).ok_or_else(|| self.must_be(shape))
    }

    pub fn points(self) -> Result<Vec<Vec3>> {
        self.each(Self::point)
    }

    /// A point in the plane of a flat level.
    pub fn flat_point(self) -> Result<Vec2> {
        Ok(self.space.flatten(self.point()?))
    }

    pub fn items(self) -> Result<Vec<Self>> {
        let items = self.node.get_ref().as_array().ok_or_else(|| self.must_be("a list in brackets"))?;
        Ok(items.iter().map(|node| Self { node, ..self }).collect())
    }

    pub fn each<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        self.items()?.into_iter().map(read).collect()
    }

    /// A list, or one item that stands for a list of one.
    pub fn one_or_more(self) -> Vec<Self> {
        self.items().unwrap_or_else(|_| vec![self])
    }

    /// A table whose keys are the writer's own.
    pub fn open_table(self) -> Result<Table<'a>> {
        let table = self.node.get_ref().as_table().ok_or_else(|| self.must_be("a table in braces"))?;
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let entries = entries.into_iter().map(|(key, node)| Self { key: key.get_ref(), node, ..self });
        let entries = entries.map(|entry| entry.intact(entry.key).map(|_| entry));
        Ok(Table { whole: self, entries: entries.collect::<Result<_>>()? })
    }

    /// A table that may have no keys but these.
    pub fn table(self, keys: &[&str]) -> Result<Table<'a>> {
        let table = self.open_table()?;
        match table.entries.iter().find(|entry| !keys.contains(&entry.key)) {
            None => Ok(table),
            Some(entry) => {
                let nearest = nearest(entry.key, keys).unwrap_or_default();
                let line = line_at(self.text, entry.node.span().start);
                Err(anyhow!("line {line}: unknown key `{}`; the nearest valid key is `{nearest}`", entry.key))
            }
        }
    }
}

/// The entries of a table, in the order written.
pub struct Table<'a> {
    pub whole: Value<'a>,
    pub entries: Vec<Value<'a>>,
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.entries.iter().find(|entry| entry.key == key).copied()
    }

    pub fn need(&self, key: &str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| self.whole.error(format!("needs the key `{key}`")))
    }

    pub fn read<T>(&self, key: &str, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Overwrites a default, if the key is there.
    pub fn set<T>(&self, key: &str, slot: &mut T, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<()> {
        if let Some(value) = self.get(key) {
            *slot = read(value)?;
        }
        Ok(())
    }

    pub fn flag(&self, key: &str, default: bool) -> Result<bool> {
        Ok(self.read(key, Value::flag)?.unwrap_or(default))
    }

    /// A list, which is empty if the key is missing.
    pub fn list<T>(&self, key: &str, read: impl FnMut(Value<'a>) -> Result<T>) -> Result<Vec<T>> {
        Ok(self.read(key, |list| list.each(read))?.unwrap_or_default())
    }

    /// Complains of the first of these keys that is there.
    pub fn refuse(&self, keys: &[&str], complaint: &str) -> Result<()> {
        keys.iter().find_map(|key| self.get(key)).map_or(Ok(()), |value| Err(value.error(complaint)))
    }
}

/// A key, and the field of a `T` that it sets.
pub type Field<T, V> = (&'static str, fn(&mut T) -> &mut V);

/// The keys of these fields.
pub fn keys<T, V>(fields: &[Field<T, V>]) -> Vec<&'static str> {
    fields.iter().map(|(key, _)| *key).collect()
}

/// Sets each field whose key is in the table.
pub fn set_fields<'a, T, V>(
    table: &Table<'a>,
    fields: &[Field<T, V>],
    target: &mut T,
    read: impl Fn(Value<'a>) -> Result<V>,
) -> Result<()> {
    fields.iter().try_for_each(|(key, field)| table.set(key, field(target), &read))
}
