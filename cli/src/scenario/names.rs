//! The names by which orders and brains refer to things.

use anyhow::Result;

use super::toml::{Table, Value};
use crate::words::listed;

/// The names in one of a scenario's lists, in its order.
pub struct Roll<'a> {
    list: &'static str,
    names: Vec<Option<&'a str>>,
}

impl<'a> Roll<'a> {
    fn gather(root: &Table<'a>, list: &'static str) -> Result<Self> {
        let mut seen = std::collections::HashSet::new();
        let names = root.list(list, |entry| {
            entry.open_table()?.read("name", |value| match value.string()? {
                "" => Err(value.error("must not be empty")),
                name if !seen.insert(name) => Err(value.error(format!("{name:?} is used twice in `{list}`"))),
                name => Ok(name),
            })
        })?;
        Ok(Self { list, names })
    }

    /// The place in the list of the thing that this value names.
    pub fn find(&self, value: Value) -> Result<usize> {
        let name = value.string()?;
        self.names.iter().position(|&known| known == Some(name)).ok_or_else(|| {
            let known = listed(self.names.iter().flatten());
            value.error(format!("names {name:?}, which is not in `{}`; it has {known}", self.list))
        })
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
