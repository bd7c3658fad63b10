//! Objects: their templates and their shapes.

use std::f64::consts::FRAC_PI_2;

use anyhow::{Context, Result, bail};
use glam::{DAffine2, DVec2};
use serde_json::Value;

use super::document;
use super::model::{Object, Point, Properties, typed};
use super::tileset::Tilesets;
use crate::files::InputFile;
use crate::level::Shape;

/// The straight pieces that stand for a quarter of an ellipse.
const PIECES: u32 = 4;

/// An object in a file of its own, which a map's objects start from.
pub struct Template {
    object: Value,
    /// A template numbers its tile by its own tileset, not by the map's.
    pub tilesets: Tilesets,
}

impl Template {
    pub fn load(file: &InputFile) -> Result<Self> {
        let document = document::read(file, "template")?;
        let object =
            document.get("object").filter(|object| object.is_object()).context("it has no object")?;
        Ok(Self { object: object.clone(), tilesets: Tilesets::load(document.get("tileset"), file)? })
    }

    /// The template's object, with what the instance overrides.
    pub fn apply(&self, instance: &Value) -> Result<Object> {
        let mut merged = Value::Null;
        for (key, value) in [&self.object, instance].into_iter().filter_map(Value::as_object).flatten() {
            merged[if key == "class" { "type" } else { key }] = value.clone();
        }
        let mut object: Object = typed(&merged)?;
        object.properties.0.extend(Properties::from(self.object["properties"].clone()).0);
        Ok(object)
    }
}

impl Object {
    /// From its own frame to that of its layer or tile.
    pub fn frame(&self) -> DAffine2 {
        DAffine2::from_angle_translation(self.rotation.to_radians(), DVec2::new(self.x, self.y))
    }

    /// Its shape in its layer or tile, if it is not a tile itself.
    pub fn shape(&self) -> Result<Shape> {
        let size = DVec2::new(self.width, self.height);
        let through =
            |points: &[Point], closed| Shape { points: points.iter().map(|&p| p.into()).collect(), closed };
        let shape = match self {
            Self { polygon: Some(points), .. } => through(points, true),
            Self { polyline: Some(points), .. } => through(points, false),
            Self { point: true, .. } => bail!("a point is not supported as geometry"),
            Self { text: Some(_), .. } => bail!("text is not supported as geometry"),
            _ if size.min_element() <= 0.0 => bail!("it has no size"),
            Self { ellipse: true, .. } => rounded(size, size / 2.0),
            Self { capsule: true, .. } => rounded(size, DVec2::splat(size.min_element() / 2.0)),
            _ => Shape::rect(DVec2::ZERO, size),
        };
        Ok(shape.moved(self.frame()))
    }
}

/// A box at the origin, with its corners rounded to these radii.
fn rounded(size: DVec2, radii: DVec2) -> Shape {
    let mut points = Vec::new();
    for (quarter, corner) in (0..).zip([DVec2::ONE, DVec2::Y, DVec2::ZERO, DVec2::X]) {
        let centre = radii + corner * (size - 2.0 * radii);
        let angle = |piece| (f64::from(quarter) + f64::from(piece) / f64::from(PIECES)) * FRAC_PI_2;
        points.extend((0..=PIECES).map(|piece| centre + radii * DVec2::from_angle(angle(piece))));
    }
    Shape { points, closed: true }
}
