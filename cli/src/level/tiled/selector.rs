//! How a scenario picks tiles and objects out of a map.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{Result, bail};

use super::model::Properties;
use crate::words::listed;

/// Picks what fits all the parts that are given.
#[derive(Default, PartialEq)]
pub struct Selector {
    /// The name of a layer, or of a group that it is in.
    pub layer: Option<String>,
    pub class: Option<String>,
    /// An object's name.
    pub name: Option<String>,
    pub property: Option<String>,
    /// The property's value. None is any but false.
    pub value: Option<String>,
}

impl fmt::Debug for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { layer, class, name, property, value } = self;
        let parts =
            [("layer", layer), ("class", class), ("name", name), ("property", property), ("value", value)];
        let parts = parts.iter().filter_map(|(key, part)| Some(format!("{key} = {:?}", part.as_ref()?)));
        write!(f, "{{ {} }}", parts.collect::<Vec<_>>().join(", "))
    }
}

/// What a shape is known by: its own labels, and those of the tile, object, layer and groups round it.
#[derive(Clone, Copy)]
pub(super) struct Labels<'a> {
    pub layer: Option<&'a str>,
    pub name: &'a str,
    pub class: &'a str,
    pub properties: &'a Properties,
    pub outer: Option<&'a Labels<'a>>,
}

impl<'a> Labels<'a> {
    /// The labels of something inside this.
    pub fn inner(&'a self, name: &'a str, class: &'a str, properties: &'a Properties) -> Self {
        Self { layer: None, name, class, properties, outer: Some(self) }
    }

    /// From the inside out.
    fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |labels| labels.outer)
    }

    /// The innermost come first, and override the rest.
    fn all_properties(&self) -> impl Iterator<Item = &(String, String)> {
        self.chain().flat_map(|labels| &labels.properties.0)
    }
}

impl Selector {
    pub(super) fn covers_layer(&self, labels: &Labels) -> bool {
        self.layer.as_deref().is_none_or(|layer| labels.chain().any(|labels| labels.layer == Some(layer)))
    }

    pub(super) fn picks(&self, labels: &Labels) -> bool {
        self.covers_layer(labels)
            && self.class.as_ref().is_none_or(|class| labels.chain().any(|labels| labels.class == class))
            && self.name.as_ref().is_none_or(|name| labels.chain().any(|labels| labels.name == name))
            && self.property.as_ref().is_none_or(|property| {
                labels
                    .all_properties()
                    .find(|(name, _)| name == property)
                    .is_some_and(|(_, v)| self.accepts(v))
            })
    }

    fn accepts(&self, value: &str) -> bool {
        let same_number =
            |wanted: &str| wanted.parse::<f64>().is_ok_and(|wanted| value.parse() == Ok(wanted));
        self.value.as_ref().map_or(value != "false", |wanted| wanted == value || same_number(wanted))
    }
}

/// What one selector has been offered, to explain why it picked nothing.
#[derive(Clone, Default)]
pub(super) struct Tally {
    picked: bool,
    offered: BTreeSet<String>,
}

impl Tally {
    pub fn note(&mut self, selector: &Selector, labels: &Labels) {
        self.picked |= selector.picks(labels);
        if self.picked || !selector.covers_layer(labels) {
            return;
        }
        let named = labels.chain().flat_map(|labels| [("class", labels.class), ("name", labels.name)]);
        self.offered
            .extend(named.filter(|(_, text)| !text.is_empty()).map(|(key, text)| format!("{key} {text}")));
        self.offered
            .extend(labels.all_properties().map(|(name, value)| format!("property {name} = {value}")));
    }

    /// A layer may well be empty, but a class or a property that nothing has is a slip.
    pub fn check(&self, selector: &Selector) -> Result<()> {
        let narrow = selector.class.is_some() || selector.name.is_some() || selector.property.is_some();
        if narrow && !self.picked {
            bail!("{selector:?} picks nothing; what it could pick has {}", listed(&self.offered));
        }
        Ok(())
    }
}
