//! The parts of Tiled's JSON that say where things are, and what they are called.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use glam::DVec2;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Reads a part of a document. An error says where in it the fault is.
pub fn typed<T: DeserializeOwned>(value: &Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| match error.path().iter().next() {
        Some(_) => anyhow!("{}: {}", error.path(), error.inner()),
        None => anyhow!("{}", error.inner()),
    })
}

#[derive(Deserialize)]
pub struct Map {
    pub orientation: String,
    pub width: f64,
    pub height: f64,
    pub tilewidth: f64,
    pub tileheight: f64,
    /// A number in XML, and true or false in JSON.
    #[serde(default)]
    pub infinite: Value,
    #[serde(default)]
    pub layers: Vec<Layer>,
    /// Each is a [`Tileset`], or names the file of one.
    #[serde(default)]
    pub tilesets: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub offsetx: f64,
    pub offsety: f64,
    /// Of a group.
    pub layers: Vec<Layer>,
    /// Each is an [`Object`], once its template is applied.
    pub objects: Vec<Value>,
    pub encoding: Option<String>,
    pub compression: Option<String>,
    pub width: u32,
    pub height: u32,
    /// The tiles of a finite map.
    pub data: Value,
    /// The tiles of an infinite one.
    pub chunks: Vec<Chunk>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: f64,
    pub y: f64,
    pub width: u32,
    pub height: u32,
    pub data: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub name: String,
    /// Tiled 1.9 alone wrote `class`.
    #[serde(alias = "type")]
    pub class: String,
    pub properties: Properties,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Degrees, clockwise round (x, y).
    pub rotation: f64,
    pub gid: Option<u32>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub text: Option<Value>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Point {
    x: f64,
    y: f64,
}

impl From<Point> for DVec2 {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

#[derive(Deserialize)]
pub struct Tileset {
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tilecount: Option<u32>,
    #[serde(default)]
    pub tileoffset: Point,
    pub objectalignment: Option<String>,
    pub tilerendersize: Option<String>,
    pub fillmode: Option<String>,
    /// A list of [`Tile`]s or, before Tiled 1.2, a table of them by id.
    #[serde(default)]
    pub tiles: Value,
    /// Where the tiles' properties were before Tiled 1.2.
    #[serde(default)]
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
    pub properties: Properties,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    /// Of the part of its image that it shows, if not all.
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub objectgroup: Option<CollisionShapes>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CollisionShapes {
    /// Each is an [`Object`], once its template is applied.
    pub objects: Vec<Value>,
}

/// Custom properties, with their values as text.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub struct Properties(pub Vec<(String, String)>);

impl Properties {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

impl From<Value> for Properties {
    fn from(properties: Value) -> Self {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Self(match properties {
            Value::Array(list) => {
                list.iter().map(|entry| (text(&entry["name"]), text(&entry["value"]))).collect()
            }
            // As before Tiled 1.2.
            Value::Object(table) => table.iter().map(|(name, value)| (name.clone(), text(value))).collect(),
            _ => Vec::new(),
        })
    }
}
