//! Tilesets, and the tiles that global ids stand for.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine2, DMat2, DVec2};
use serde_json::Value;

use super::document;
use super::model::{self, Object, Tile, typed};
use super::template::{Instance, Templates};
use crate::files::InputFile;
use crate::level::Shape;

const FLIPPED_X: u32 = 1 << 31;
const FLIPPED_Y: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;
/// Below the flags, of which a fourth is for hexagons.
const ID_BITS: u32 = (1 << 28) - 1;

struct Tileset {
    /// The file that it is written in: its own, or a map.
    file: InputFile,
    first_gid: u32,
    settings: model::Tileset,
    tiles: BTreeMap<u32, Tile>,
    /// Stands for the tiles that the file says nothing of.
    plain: Tile,
    /// The collision shapes of the tiles that have been used, by id.
    shapes: RefCell<BTreeMap<u32, Rc<[Instance]>>>,
}

impl Tileset {
    fn load(entry: &Value, file: &InputFile) -> Result<Self> {
        let first_gid = typed(&entry["firstgid"]).context("a tileset's firstgid")?;
        match entry["source"].as_str() {
            None => Self::new(first_gid, entry, file).with_context(|| format!("tileset {}", entry["name"])),
            Some(source) => {
                let file = file.beside(source, "a tileset");
                let tileset =
                    document::read(&file, "tileset").and_then(|it| Self::new(first_gid, &it, &file));
                tileset.with_context(|| format!("tileset {source:?}"))
            }
        }
    }

    fn new(first_gid: u32, document: &Value, file: &InputFile) -> Result<Self> {
        let settings: model::Tileset = typed(document)?;
        let mut tiles: BTreeMap<u32, Tile> = match &settings.tiles {
            Value::Null => BTreeMap::new(),
            list @ Value::Array(_) => {
                typed::<Vec<Tile>>(list)?.into_iter().map(|tile| (tile.id, tile)).collect()
            }
            table => typed(table)?,
        };
        for (&id, properties) in &settings.tileproperties {
            tiles.entry(id).or_default().properties = properties.clone();
        }
        Ok(Self {
            file: file.clone(),
            first_gid,
            settings,
            tiles,
            plain: Tile::default(),
            shapes: RefCell::default(),
        })
    }
}

/// The tilesets of a map or a template.
pub struct Tilesets(Vec<Tileset>);

impl Tilesets {
    pub fn load<'a>(entries: impl IntoIterator<Item = &'a Value>, file: &InputFile) -> Result<Self> {
        entries.into_iter().map(|entry| Tileset::load(entry, file)).collect::<Result<_>>().map(Self)
    }

    pub fn tile(&self, gid: u32) -> Result<TileUse<'_>> {
        let number = gid & ID_BITS;
        let missing = || format!("tile {number} is in none of the tilesets");
        let set = self.0.iter().filter(|set| set.first_gid <= number).max_by_key(|set| set.first_gid);
        let set = set.with_context(missing)?;
        let id = number - set.first_gid;
        let plain = set.settings.tilecount.is_none_or(|count| id < count).then_some(&set.plain);
        let tile = set.tiles.get(&id).or(plain).with_context(missing)?;
        Ok(TileUse { set, tile, gid })
    }
}

/// A tile, flipped as one cell or object has it.
pub struct TileUse<'a> {
    set: &'a Tileset,
    pub tile: &'a Tile,
    gid: u32,
}

impl TileUse<'_> {
    /// The size of its image, in which its collision shapes are drawn.
    fn size(&self) -> DVec2 {
        let Tile { width, height, imagewidth, imageheight, .. } = *self.tile;
        let width = width.or(imagewidth).unwrap_or(self.set.settings.tilewidth);
        DVec2::new(width, height.or(imageheight).unwrap_or(self.set.settings.tileheight))
    }

    pub fn collision_shapes(&self, templates: &Templates) -> Result<Rc<[Instance]>> {
        let id = (self.gid & ID_BITS) - self.set.first_gid;
        let mut known = self.set.shapes.borrow_mut();
        if let Some(shapes) = known.get(&id) {
            return Ok(shapes.clone());
        }
        let written = self.tile.objectgroup.iter().flat_map(|group| &group.objects);
        let shapes: Result<_> = written.map(|shape| templates.instance(shape, &self.set.file)).collect();
        Ok(known.entry(id).or_insert(shapes.context("its collision shapes")?).clone())
    }

    /// The box of its image.
    pub fn whole(&self) -> Shape {
        Shape::rect(DVec2::ZERO, self.size())
    }

    /// From its image to the map. A tile that is larger than its cell grows up and to the right.
    pub fn in_cell(&self, top_left: DVec2, cell: DVec2) -> Result<DAffine2> {
        let size = if self.set.settings.tilerendersize.as_deref() == Some("grid") {
            cell
        } else {
            self.flipped_size()
        };
        let corner = top_left + DVec2::Y * (cell.y - size.y);
        Ok(DAffine2::from_translation(corner) * self.stretched(size)?)
    }

    /// From its image to the object's layer. The object's position is that of the tileset's anchor.
    pub fn in_object(&self, object: &Object) -> Result<DAffine2> {
        let anchor = match self.set.settings.objectalignment.as_deref().unwrap_or("unspecified") {
            "topleft" => [0.0, 0.0],
            "top" => [0.5, 0.0],
            "topright" => [1.0, 0.0],
            "left" => [0.0, 0.5],
            "center" => [0.5, 0.5],
            "right" => [1.0, 0.5],
            "bottomleft" | "unspecified" => [0.0, 1.0],
            "bottom" => [0.5, 1.0],
            "bottomright" => [1.0, 1.0],
            other => bail!("the object alignment {other:?} is not supported"),
        };
        let stated = DVec2::new(object.width, object.height);
        let size = DVec2::select(stated.cmpeq(DVec2::ZERO), self.flipped_size(), stated);
        Ok(object.frame() * DAffine2::from_translation(-DVec2::from(anchor) * size) * self.stretched(size)?)
    }

    fn flipped_size(&self) -> DVec2 {
        if self.gid & TRANSPOSED == 0 { self.size() } else { DVec2::new(self.size().y, self.size().x) }
    }

    /// From its image to a box of this size at the origin. Tiled transposes first, and then mirrors.
    fn stretched(&self, size: DVec2) -> Result<DAffine2> {
        ensure!(self.size().min_element() > 0.0, "tile {} has no size", self.gid & ID_BITS);
        let mut scale = size / self.flipped_size();
        if self.set.settings.fillmode.as_deref() == Some("preserve-aspect-fit") {
            scale = DVec2::splat(scale.min_element());
        }
        let sign = |flag| if self.gid & flag == 0 { 1.0 } else { -1.0 };
        let axes =
            if self.gid & TRANSPOSED == 0 { DMat2::IDENTITY } else { DMat2::from_cols(DVec2::Y, DVec2::X) };
        let matrix = DMat2::from_diagonal(scale * DVec2::new(sign(FLIPPED_X), sign(FLIPPED_Y))) * axes;
        let middle = size / 2.0 + DVec2::from(self.set.settings.tileoffset) * scale;
        Ok(DAffine2::from_mat2_translation(matrix, middle - matrix * self.size() / 2.0))
    }
}
