//! The names by which orders and brains refer to things.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;

use super::formation;
use super::toml::{Table, Value};
use crate::words::listed;

/// The names in one of a scenario's lists.
pub struct Roll<'a> {
    list: &'static str,
    /// Those that the file gives, in its order.
    written: Vec<&'a str>,
    /// The places in the list that each name stands for. Only a formation's stands for several.
    places: HashMap<String, Range<usize>>,
}

impl<'a> Roll<'a> {
    fn gather(root: &Table<'a>, list: &'static str) -> Result<Self> {
        let (mut roll, mut next) = (Self { list, written: Vec::new(), places: HashMap::new() }, 0);
        for entry in root.list(list, Value::open_table)? {
            let first = next;
            next += 1;
            let Some(value) = entry.get("name") else { continue };
            if list == "agents" && entry.get("formation").is_some() {
                for (place, (name, _)) in (first..).zip(formation::members(&entry)?) {
                    next = place + 1;
                    roll.add(value, name, place..next)?;
                }
            }
            roll.written.push(value.string()?);
            roll.add(value, value.owned_string()?, first..next)?;
        }
        Ok(roll)
    }

    fn add(&mut self, value: Value, name: String, places: Range<usize>) -> Result<()> {
        if name.is_empty() {
            return Err(value.error("must not be empty"));
        }
        if self.places.contains_key(&name) {
            return Err(value.error(format!("{name:?} is used twice in `{}`", self.list)));
        }
        self.places.insert(name, places);
        Ok(())
    }

    /// The places in the list of all that this value names.
    pub fn find_all(&self, value: Value) -> Result<Range<usize>> {
        let name = value.string()?;
        self.places.get(name).cloned().ok_or_else(|| {
            let known = listed(&self.written);
            value.error(format!("names {name:?}, which is not in `{}`; it has {known}", self.list))
        })
    }

    /// The place in the list of the one thing that this value names.
    pub fn find(&self, value: Value) -> Result<usize> {
        match self.find_all(value)? {
            places if places.len() == 1 => Ok(places.start),
            _ => Err(value.must_be(format!("one of the formation, such as \"{}.1\"", value.string()?))),
        }
    }
}

pub struct Names<'a> {
    pub agents: Roll<'a>,
    pub areas: Roll<'a>,
    pub links: Roll<'a>,
    pub obstacles: Roll<'a>,
    pub rooms: Roll<'a>,
}

impl<'a> Names<'a> {
    pub fn gather(root: &Table<'a>) -> Result<Self> {
        // Nothing refers to these, but a replay shows their names.
        Roll::gather(root, "moving_platforms")?;
        Ok(Self {
            agents: Roll::gather(root, "agents")?,
            areas: Roll::gather(root, "areas")?,
            links: Roll::gather(root, "links")?,
            obstacles: Roll::gather(root, "obstacles")?,
            rooms: Roll::gather(root, "rooms")?,
        })
    }
}
