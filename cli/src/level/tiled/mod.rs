//! Tiled maps, in XML or JSON.

mod data;
mod document;
mod labels;
mod model;
mod object;
mod project;
mod selector;
mod template;
mod tileset;

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine2, DVec2};
use serde_json::Value;

use self::labels::Labels;
use self::model::{Layer, Map, typed};
use self::project::Classes;
pub use self::project::Project;
pub use self::selector::Selector;
use self::selector::Tally;
use self::template::Templates;
use self::tileset::{TileUse, Tilesets};
use super::{Legend, Role, Shape, Sketch};
use crate::files::InputFile;
use crate::words::listed;

/// How to take a map.
pub struct Import {
    /// Without them, a tile fills its box whatever collision shapes it has.
    pub tile_shapes: bool,
    pub project: Project,
}

pub fn read(file: &InputFile, import: &Import, legend: &Legend<Selector>) -> Result<Sketch> {
    let map: Map = typed(&document::read(file, "map")?).context("not a Tiled map")?;
    let Map { orientation, tilewidth, tileheight, .. } = &map;
    ensure!(orientation == "orthogonal", "{orientation} maps are not supported, only orthogonal ones");
    ensure!(*tilewidth > 0.0 && *tileheight > 0.0, "its tiles are {tilewidth} by {tileheight} pixels");
    let layers = all_layers(&map.layers);
    legend.marks.iter().try_for_each(|(selector, _)| check_layer(selector, &layers))?;

    let asks_for_property = legend.marks.iter().any(|(selector, _)| selector.property.is_some());
    let classes = if asks_for_property { Classes::load(&import.project, file)? } else { Classes::default() };
    let mut reader = Reader {
        file,
        import,
        legend,
        classes: &classes,
        tilesets: &Tilesets::load(&map.tilesets, file)?,
        templates: Templates::default(),
        cell: DVec2::new(*tilewidth, *tileheight),
        infinite: map.infinite == true || map.infinite == 1,
        tallies: vec![Tally::default(); legend.marks.len()],
        sketch: Sketch::new(*tileheight, &legend.area_kinds),
    };
    reader.sketch.add_extent(DVec2::ZERO, DVec2::new(map.width, map.height) * reader.cell);
    reader.layers(&map.layers, None, DVec2::ZERO)?;
    reader.check_selectors()?;
    ensure!(!reader.sketch.is_empty(), "the layers asked for have no tiles or shapes");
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
    import: &'a Import,
    legend: &'a Legend<Selector>,
    classes: &'a Classes,
    tilesets: &'a Tilesets,
    templates: Templates,
    cell: DVec2,
    infinite: bool,
    /// One for each of the legend's selectors.
    tallies: Vec<Tally>,
    sketch: Sketch,
}

impl Reader<'_> {
    fn layers(&mut self, layers: &[Layer], outer: Option<&Labels>, offset: DVec2) -> Result<()> {
        for layer in layers {
            let labels = Labels::of_layer(layer, outer, self.classes)?;
            let offset = offset + DVec2::new(layer.offsetx, layer.offsety);
            self.layer(layer, &labels, offset).with_context(|| format!("layer {:?}", layer.name))?;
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
            self.tile(&tile, &labels.of_tile(tile.tile, self.classes)?, to_map)
                .with_context(|| format!("the tile in column {}, row {}", place.x, place.y))?;
        }
        Ok(())
    }

    fn object(&mut self, written: &Value, labels: &Labels, offset: DVec2) -> Result<()> {
        let instance = self.templates.instance(written, self.file)?;
        let (object, tile) = (&instance.object, instance.tile(self.tilesets)?);
        let labels = labels.of_object(object, tile.as_ref().map(|it| it.tile), self.classes)?;
        let to_map = DAffine2::from_translation(offset);
        match (tile, object.shape()) {
            (Some(tile), _) => self.tile(&tile, &labels, to_map * tile.in_object(object)?),
            (None, Some(shape)) => self.draw(&labels, |_| shape.clone().moved(to_map)),
            (None, None) => {
                self.offer(&labels);
                Ok(())
            }
        }
    }

    fn tile(&mut self, tile: &TileUse, labels: &Labels, to_map: DAffine2) -> Result<()> {
        let parts = if self.import.tile_shapes { tile.collision_shapes(&self.templates)? } else { [].into() };
        let mut has_shapes = false;
        for part in parts.iter() {
            let shown = part.tile(self.tilesets)?;
            let labels = labels.of_object(&part.object, shown.as_ref().map(|it| it.tile), self.classes)?;
            // A tile among the shapes is taken as its box, since its own shapes could lead back here.
            let shape = match shown {
                Some(shown) => Some(shown.whole().moved(shown.in_object(&part.object)?)),
                None => part.object.shape(),
            };
            let Some(shape) = shape else {
                self.offer(&labels);
                continue;
            };
            has_shapes = true;
            // A column of ladder tiles is one ladder, even if their shapes do not meet.
            self.draw(&labels, |role| {
                if role == Role::Ladder { tile.whole() } else { shape.clone() }.moved(to_map)
            })?;
        }
        if has_shapes { Ok(()) } else { self.draw(labels, |_| tile.whole().moved(to_map)) }
    }

    /// Lets each selector know that the map has something with these labels.
    fn offer(&mut self, labels: &Labels) {
        for (tally, (selector, _)) in self.tallies.iter_mut().zip(&self.legend.marks) {
            tally.note(selector, labels);
        }
    }

    /// Draws a shape in each role that its labels give it.
    fn draw(&mut self, labels: &Labels, shape: impl Fn(Role) -> Shape) -> Result<()> {
        self.offer(labels);
        let mut has_role = false;
        for (tally, (selector, role)) in self.tallies.iter_mut().zip(&self.legend.marks) {
            // Once a shape is a ladder, a one-way floor or a solid, only its areas are still open.
            if !has_role || matches!(role, Role::Area(_)) {
                tally.note_unknown_classes(selector, labels);
            }
            has_role |= selector.picks(labels);
        }
        let mut roles = self.legend.roles(|selector| selector.picks(labels));
        roles.try_for_each(|role| self.sketch.add(role, shape(role)))
    }

    /// Refuses a selector that picked nothing. One that depends on an unknown class only gets a warning,
    /// because many maps use classes as mere names.
    fn check_selectors(&self) -> Result<()> {
        let is_guessed = matches!(self.import.project, Project::Nearest);
        for (tally, (selector, _)) in self.tallies.iter().zip(&self.legend.marks) {
            let doubt = tally.doubt(selector, &self.classes.lack()).filter(|_| is_guessed);
            match (tally.slip(selector), doubt) {
                (Some(slip), Some(doubt)) => bail!("{slip}. {doubt}"),
                (Some(slip), None) => bail!(slip),
                (None, Some(doubt)) => self.file.warn(&doubt),
                (None, None) => {}
            }
        }
        Ok(())
    }
}
