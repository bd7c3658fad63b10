//! What a shape is known by: names, classes and properties.

use anyhow::Result;

use super::model::{Layer, Object, Properties, Tile};
use super::project::{Classes, Usage};

/// The labels of one layer, object or tile, and through `outer` those of all that it is inside.
pub struct Labels<'a> {
    /// The name of a layer.
    pub layer: Option<&'a str>,
    /// The name of an object.
    pub name: &'a str,
    pub class: &'a str,
    /// Whether it has a class of which no project tells the defaults.
    pub class_is_unknown: bool,
    /// In Tiled's order of precedence: its own, its tile's, and its class's defaults.
    properties: [Option<&'a Properties>; 3],
    outer: Option<&'a Labels<'a>>,
}

impl<'a> Labels<'a> {
    pub fn of_layer(layer: &'a Layer, outer: Option<&'a Self>, classes: &'a Classes) -> Result<Self> {
        let labels =
            Self::new(&layer.class, &[Usage::Layer], [Some(&layer.properties), None], outer, classes)?;
        Ok(Self { layer: Some(&layer.name), ..labels })
    }

    /// Those of a tile in a cell of this layer.
    pub fn of_tile(&'a self, tile: &'a Tile, classes: &'a Classes) -> Result<Self> {
        Self::new(&tile.class, &[Usage::Tile], [None, Some(&tile.properties)], Some(self), classes)
    }

    /// Those of an object inside this. It takes the class and properties of a tile that it shows, unless it
    /// has its own.
    pub fn of_object(
        &'a self,
        object: &'a Object,
        tile: Option<&'a Tile>,
        classes: &'a Classes,
    ) -> Result<Self> {
        let (class, usages) = match tile {
            Some(tile) if object.class.is_empty() => (&tile.class, &[Usage::Object, Usage::Tile][..]),
            _ => (&object.class, &[Usage::Object][..]),
        };
        let properties = [Some(&object.properties), tile.map(|tile| &tile.properties)];
        Ok(Self { name: &object.name, ..Self::new(class, usages, properties, Some(self), classes)? })
    }

    fn new(
        class: &'a str,
        usages: &[Usage],
        [own, of_tile]: [Option<&'a Properties>; 2],
        outer: Option<&'a Self>,
        classes: &'a Classes,
    ) -> Result<Self> {
        let defaults = classes.defaults(class, usages)?;
        let class_is_unknown = !class.is_empty() && defaults.is_none();
        Ok(Self {
            layer: None,
            name: "",
            class,
            class_is_unknown,
            properties: [own, of_tile, defaults],
            outer,
        })
    }

    /// These labels and the outer ones, from the inside out.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |labels| labels.outer)
    }

    /// The value of a property, leaving aside the outer labels.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.iter().flatten().find_map(|properties| properties.get(name))
    }

    /// Each property's name and value, leaving aside the outer labels.
    pub fn properties(&self) -> impl Iterator<Item = &(String, String)> {
        self.properties.iter().flatten().flat_map(|properties| &properties.0)
    }
}
