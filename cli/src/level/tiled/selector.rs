//! How a scenario picks tiles and objects out of a map.

use std::collections::BTreeSet;
use std::fmt;

use super::labels::Labels;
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

impl Selector {
    pub(super) fn covers_layer(&self, labels: &Labels) -> bool {
        self.layer.as_deref().is_none_or(|layer| labels.chain().any(|labels| labels.layer == Some(layer)))
    }

    pub(super) fn picks(&self, labels: &Labels) -> bool {
        // The innermost value overrides the rest.
        let has = |property: &String| {
            labels
                .chain()
                .find_map(|labels| labels.property(property))
                .is_some_and(|value| self.accepts(value))
        };
        self.fits_names(labels) && self.property.as_ref().is_none_or(has)
    }

    /// Whether all but the property fits.
    fn fits_names(&self, labels: &Labels) -> bool {
        self.covers_layer(labels)
            && self.class.as_ref().is_none_or(|class| labels.chain().any(|labels| labels.class == class))
            && self.name.as_ref().is_none_or(|name| labels.chain().any(|labels| labels.name == name))
    }

    fn accepts(&self, value: &str) -> bool {
        let same_number =
            |wanted: &str| wanted.parse::<f64>().is_ok_and(|wanted| value.parse() == Ok(wanted));
        self.value.as_ref().map_or(value != "false", |wanted| wanted == value || same_number(wanted))
    }
}

/// What one selector has been offered, to explain why it picked nothing or may have picked wrongly.
#[derive(Clone, Default)]
pub(super) struct Tally {
    picked: bool,
    offered: BTreeSet<String>,
    /// Classes with unknown defaults, which could have changed what it picked.
    unknown_classes: BTreeSet<String>,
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
        let properties = labels.chain().flat_map(Labels::properties);
        self.offered.extend(properties.map(|(name, value)| format!("property {name} = {value}")));
    }

    /// Notes the unknown classes whose defaults would go before any value that the labels have.
    pub fn note_unknown_classes(&mut self, selector: &Selector, labels: &Labels) {
        let Some(property) = selector.property.as_ref().filter(|_| selector.fits_names(labels)) else {
            return;
        };
        let without = labels.chain().take_while(|labels| labels.property(property).is_none());
        self.unknown_classes.extend(without.filter(|it| it.class_is_unknown).map(|it| it.class.to_owned()));
    }

    /// A layer may well be empty, but a class or a property that nothing has is a slip.
    pub fn slip(&self, selector: &Selector) -> Option<String> {
        let narrow = selector.class.is_some() || selector.name.is_some() || selector.property.is_some();
        (narrow && !self.picked)
            .then(|| format!("{selector:?} picks nothing; what it could pick has {}", listed(&self.offered)))
    }

    /// Says which unknown classes the selector depends on, if any. `lack` is why they are unknown.
    pub fn doubt(&self, selector: &Selector, lack: &str) -> Option<String> {
        let noun = if self.unknown_classes.len() == 1 { "class" } else { "classes" };
        (!self.unknown_classes.is_empty()).then(|| {
            format!(
                "{selector:?} depends on the default properties of the {noun} {}, but {lack}. \
                 Set `project` to the project's file, or to false if classes have no properties",
                listed(&self.unknown_classes)
            )
        })
    }
}
