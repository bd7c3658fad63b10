//! Tiled maps, in XML or JSON.

mod data;
mod document;
mod model;
mod object;
mod selector;
mod tileset;

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine2, DVec2};
use serde_json::Value;

use self::model::{Layer, Map, Object, typed};
use self::object::Template;
pub use self::selector::Selector;
use self::selector::{Labels, Tally};
use self::tileset::{TileUse, Tilesets};
use super::{Legend, Role, Shape, Sketch};
use crate::files::InputFile;
use crate::words::listed;

/// Without `tile_shapes`, a tile fills its box whatever collision shapes it has.
pub fn read(file: &InputFile, legend: &Legend<Selector>, tile_shapes: bool) -> Result<Sketch> {
    let map: Map = typed(&document::read(file, "map")?).context("not a Tiled map")?;
    let Map { orientation, tilewidth, tileheight, .. } = &map;
    ensure!(orientation == "orthogonal", "{orientation} maps are not supported, only orthogonal ones");
    ensure!(*tilewidth > 0.0 && *tileheight > 0.0, "its tiles are {tilewidth} by {tileheight} pixels");
    let layers = all_layers(&map.layers);
    legend.marks.iter().try_for_each(|(selector, _)| check_layer(selector, &layers))?;

    let tilesets = Tilesets::load(&map.tilesets, file)?;
    let mut reader = Reader {
        file,
        legend,
        tilesets: &tilesets,
        cell: DVec2::new(*tilewidth, *tileheight),
        infinite: map.infinite == true || map.infinite == 1,
        tile_shapes,
        templates: HashMap::new(),
        tallies: vec![Tally::default(); legend.marks.len()],
        sketch: Sketch::new(*tileheight, &legend.area_kinds),
    };
    reader.sketch.add_extent(DVec2::ZERO, DVec2::new(map.width, map.height) * reader.cell);
    reader.layers(&map.layers, None, DVec2::ZERO)?;
    reader.tallies.iter().zip(&legend.marks).try_for_each(|(tally, (selector, _))| tally.check(selector))?;
    ensure!(!reader.sketch.is_empty(), "the layers asked for are empty");
    Ok(reader.sketch)
}

fn all_layers(layers: &[Layer]) -> Vec<&Layer> {
    layers.iter().flat_map(|layer| std::iter::once(layer).chain(all_layers(&layer.layers))).collect()
}

fn check_layer(selector: &Selector, layers: &[&Layer]) -> Result<()> {
    let Some(name) = &selector.layer else { return Ok(()) };
    let named: Vec<_> = layers.iter().filter(|layer| layer.name == *name).collect();
    let names = layers.iter().map(|layer| &layer.name);
    ensure!(!named.is_empty(), "it has no layer {name:?}; its layers are {}", listed(names));
    ensure!(
        named.iter().any(|layer| layer.kind != "imagelayer"),
        "layer {name:?} is an image layer, which is not supported as geometry"
    );
    Ok(())
}

struct Reader<'a> {
    file: &'a InputFile,
    legend: &'a Legend<Selector>,
    tilesets: &'a Tilesets,
    cell: DVec2,
    infinite: bool,
    tile_shapes: bool,
    templates: HashMap<String, Rc<Template>>,
    /// One for each of the legend's selectors.
    tallies: Vec<Tally>,
    sketch: Sketch,
}

impl Reader<'_> {
    fn layers(&mut self, layers: &[Layer], outer: Option<&Labels>, offset: DVec2) -> Result<()> {
        for layer in layers {
            let Layer { name, class, properties, .. } = layer;
            let labels = Labels { layer: Some(name), name: "", class, properties, outer };
            let offset = offset + DVec2::new(layer.offsetx, layer.offsety);
            self.layer(layer, &labels, offset).with_context(|| format!("layer {name:?}"))?;
        }
        Ok(())
    }

    fn layer(&mut self, layer: &Layer, labels: &Labels, offset: DVec2) -> Result<()> {
        let wanted = self.legend.marks.iter().any(|(selector, _)| selector.covers_layer(labels));
        match layer.kind.as_str() {
            "group" => self.layers(&layer.layers, Some(labels), offset),
            _ if !wanted => Ok(()),
            "imagelayer" => Ok(()),
            "objectgroup" => layer.objects.iter().try_for_each(|object| {
                self.object(object, labels, offset).with_context(|| format!("object {}", object["id"]))
            }),
            "tilelayer" if self.infinite => layer.chunks.iter().try_for_each(|chunk| {
                let gids = data::decode(&chunk.data, chunk.width, chunk.height, layer)?;
                self.cells(&gids, chunk.width, labels, offset + DVec2::new(chunk.x, chunk.y) * self.cell)
            }),
            "tilelayer" => {
                let gids = data::decode(&layer.data, layer.width, layer.height, layer)?;
                self.cells(&gids, layer.width, labels, offset)
            }
            other => bail!("its type {other:?} is not supported"),
        }
    }

    fn cells(&mut self, gids: &[u32], columns: u32, labels: &Labels, corner: DVec2) -> Result<()> {
        for (index, &gid) in (0u32..).zip(gids).filter(|&(_, &gid)| gid != 0) {
            let place = DVec2::new((index % columns).into(), (index / columns).into());
            let tile = self.tilesets.tile(gid)?;
            let to_map = tile.in_cell(corner + place * self.cell, self.cell)?;
            self.tile(&tile, &labels.inner("", &tile.tile.class, &tile.tile.properties), to_map)
                .with_context(|| format!("the tile in column {}, row {}", place.x, place.y))?;
        }
        Ok(())
    }

    fn object(&mut self, instance: &Value, labels: &Labels, offset: DVec2) -> Result<()> {
        let template = instance["template"].as_str().map(|name| self.template(name)).transpose()?;
        let object: Object =
            template.as_ref().map_or_else(|| typed(instance), |base| base.apply(instance))?;
        let to_map = DAffine2::from_translation(offset);
        let Some(gid) = object.gid else {
            let labels = labels.inner(&object.name, &object.class, &object.properties);
            return self.shape(&labels, |_| Ok(object.shape()?.moved(to_map)));
        };
        let template = template.filter(|_| instance.get("gid").is_none());
        let tile = template.as_ref().map_or(self.tilesets, |template| &template.tilesets).tile(gid)?;
        // An object takes its tile's class and properties, unless it has its own.
        let inherited = labels.inner(
            "",
            if object.class.is_empty() { &tile.tile.class } else { "" },
            &tile.tile.properties,
        );
        let labels = inherited.inner(&object.name, &object.class, &object.properties);
        self.tile(&tile, &labels, to_map * object.frame() * tile.in_object(&object)?)
    }

    fn template(&mut self, name: &str) -> Result<Rc<Template>> {
        if !self.templates.contains_key(name) {
            let template = Template::load(&self.file.beside(name, "a template"))
                .with_context(|| format!("template {name:?}"))?;
            self.templates.insert(name.into(), Rc::new(template));
        }
        Ok(self.templates[name].clone())
    }

    fn tile(&mut self, tile: &TileUse, labels: &Labels, to_map: DAffine2) -> Result<()> {
        let whole = || Shape::rect(DVec2::ZERO, tile.size()).moved(to_map);
        // Points mark places on a tile, such as where a torch's flame goes. They have no shape.
        let mut parts = tile.collision_shapes().iter().filter(|part| !part.point).peekable();
        if !self.tile_shapes || parts.peek().is_none() {
            return self.shape(labels, |_| Ok(whole()));
        }
        parts.try_for_each(|part| {
            self.shape(&labels.inner(&part.name, &part.class, &part.properties), |role| match role {
                // A column of ladder tiles is one ladder, even if their shapes do not meet.
                Role::Ladder => Ok(whole()),
                _ => Ok(part.shape()?.moved(to_map)),
            })
        })
    }

    /// Draws a shape in each role that its labels give it. One that has no role may be anything.
    fn shape(&mut self, labels: &Labels, shape: impl Fn(Role) -> Result<Shape>) -> Result<()> {
        for (tally, (selector, _)) in self.tallies.iter_mut().zip(&self.legend.marks) {
            tally.note(selector, labels);
        }
        let mut roles = self.legend.roles(|selector| selector.picks(labels));
        roles.try_for_each(|role| self.sketch.add(role, shape(role)?))
    }
}
