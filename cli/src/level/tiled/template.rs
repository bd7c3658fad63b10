//! Templates: objects in files of their own, which the objects of maps and of tiles start from.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};
use serde_json::Value;

use super::document;
use super::model::{Object, Properties, typed};
use super::tileset::{TileUse, Tilesets};
use crate::files::InputFile;

/// An object has one of these at most.
const SHAPE_KEYS: &[&str] = &["polygon", "polyline", "ellipse", "capsule", "point", "text"];

struct Template {
    object: Value,
    tilesets: Rc<Tilesets>,
}

/// An object, with its template applied.
pub struct Instance {
    pub object: Object,
    /// Those of its template, if its tile comes from there. A template numbers tiles in its own way.
    tilesets: Option<Rc<Tilesets>>,
}

impl Instance {
    /// The tile that it shows, if any. `tilesets` are the map's.
    pub fn tile<'a>(&'a self, tilesets: &'a Tilesets) -> Result<Option<TileUse<'a>>> {
        self.object.gid.map(|gid| self.tilesets.as_deref().unwrap_or(tilesets).tile(gid)).transpose()
    }
}

/// Reads each template when it is first used. It cannot be sooner, since a template may name the tileset
/// whose collision shapes name it.
#[derive(Default)]
pub struct Templates(RefCell<HashMap<PathBuf, Rc<Template>>>);

impl Templates {
    /// Reads an object that is written in `file`, which is a map or a tileset.
    pub fn instance(&self, written: &Value, file: &InputFile) -> Result<Instance> {
        let Some(name) = written["template"].as_str() else {
            return Ok(Instance { object: typed(written)?, tilesets: None });
        };
        let template =
            self.get(&file.beside(name, "a template")).with_context(|| format!("template {name:?}"))?;
        let tilesets = written.get("gid").is_none().then(|| template.tilesets.clone());
        Ok(Instance { object: template.apply(written)?, tilesets })
    }

    fn get(&self, file: &InputFile) -> Result<Rc<Template>> {
        let mut known = self.0.borrow_mut();
        if !known.contains_key(file.path()) {
            known.insert(file.path().into(), Rc::new(Template::load(file)?));
        }
        Ok(known[file.path()].clone())
    }
}

impl Template {
    fn load(file: &InputFile) -> Result<Self> {
        let document = document::read(file, "template")?;
        let object =
            document.get("object").filter(|object| object.is_object()).context("it has no object")?;
        Ok(Self { object: object.clone(), tilesets: Rc::new(Tilesets::load(document.get("tileset"), file)?) })
    }

    /// Its object, with what `written` overrides. An empty name or class overrides nothing.
    fn apply(&self, written: &Value) -> Result<Object> {
        let has_own_shape = SHAPE_KEYS.iter().any(|key| written.get(key).is_some_and(|shape| shape != false));
        let inherited = self.object.as_object().into_iter().flatten();
        let inherited = inherited.filter(|(key, _)| !(has_own_shape && SHAPE_KEYS.contains(&key.as_str())));
        let own = written.as_object().into_iter().flatten().filter(|&(_, value)| value != "");
        let mut merged = Value::Null;
        for (key, value) in inherited.chain(own) {
            merged[if key == "class" { "type" } else { key }] = value.clone();
        }
        let mut object: Object = typed(&merged)?;
        object.properties.0.extend(Properties::from(self.object["properties"].clone()).0);
        Ok(object)
    }
}
