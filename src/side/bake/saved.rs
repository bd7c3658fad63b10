//! The stored form of a bake. Each part of it comes with a hash of the shapes that it depends on, and serves
//! wherever those are found again.

use std::sync::Arc;

use glam::IVec2;

use super::Bake;
use super::leaps::Leaps;
use crate::base::bytes::{Reader, Writer, ensure};
use crate::base::error::Result;
use crate::geometry::FARTHEST;
use crate::geometry::{EPSILON, Rect, Vec2};
use crate::network::{TileKey, TileMap};
use crate::side::pieces::{self, LEAST_LENGTH, Piece};
use crate::side::tiled_floors::GRID;
use crate::space::{BodyParams, LeapReader, LeapWriter, Link, Travel};

/// Raise it when stored tiles would mean something else. Those of other versions are baked again.
pub(crate) const BAKE_VERSION: u32 = 7;
const _: () = assert!(GRID.width == 32.0 && GRID.origin == 0.371_937, "raise BAKE_VERSION");

/// How many metres a piece may stick out of its tile.
const OVERHANG: f64 = 1.0;

struct SavedLeaps {
    name: u64,
    digest: u64,
    depends_on: [Rect; 2],
    links: Vec<Arc<Link>>,
}

struct SavedTile {
    digest: u64,
    pieces: Box<[Piece]>,
    leaps: Vec<SavedLeaps>,
}

/// The tiles that were baked for one body.
pub(crate) struct SavedBake {
    params: BodyParams,
    tiles: TileMap<Arc<SavedTile>>,
}

impl Bake {
    /// A hash of all the shapes that can affect the floors in some areas, or the room above them.
    fn digest(&self, areas: &[Rect]) -> u64 {
        let near = areas.iter().map(|area| area.swept_by(pieces::influence(&self.params)));
        near.map(|area| self.terrain.digest(area)).fold(0, u64::wrapping_add)
    }

    pub fn write(&self, out: &mut Writer) {
        let mut links = LeapWriter::default();
        out.list(self.floors.tiles.iter(), |out, (key, tile)| {
            out.all(key.cell().to_array());
            out.put(self.digest(&[GRID.rect(key)]));
            out.list(&tile.pieces, write_piece);
            out.list(self.leaps.get(key).into_iter().flat_map(|all| all.iter()), |out, leaps| {
                out.all([leaps.name, self.digest(&leaps.depends_on)]);
                leaps
                    .depends_on
                    .iter()
                    .flat_map(|area| [area.min, area.max])
                    .for_each(|corner| out.vec2(corner));
                links.write(out, leaps.links.iter().map(|anchored| &*anchored.link));
            });
        });
    }
}

impl SavedBake {
    pub fn read(input: &mut Reader, params: &BodyParams) -> Result<Self> {
        let (last, mut links) = ((FARTHEST / GRID.width) as i32, LeapReader::default());
        let list = input.list(|input| {
            let key = TileKey::new(IVec2::new(
                input.within("a column", -last..=last)?,
                input.within("a row", -last..=last)?,
            ));
            let digest = input.get()?;
            let pieces = input.list(|input| read_piece(input, params, GRID.rect(key).grow(OVERHANG)))?.into();
            let leaps = input.list(|input| {
                let (name, digest, depends_on) =
                    (input.get()?, input.get()?, [read_area(input)?, read_area(input)?]);
                Ok(SavedLeaps { name, digest, depends_on, links: links.read(input, params)? })
            })?;
            Ok((key, SavedTile { digest, pieces, leaps }))
        })?;
        ensure(list.is_sorted_by(|a, b| a.0 < b.0), "the tiles are out of order")?;
        let mut tiles = TileMap::default();
        list.into_iter().for_each(|(key, tile)| _ = tiles.set(key, Some(Arc::new(tile))));
        Ok(Self { params: *params, tiles })
    }

    pub fn serves(&self, params: &BodyParams) -> bool {
        self.params == *params
    }

    pub(super) fn pieces_for(&self, bake: &Bake, key: TileKey) -> Option<Box<[Piece]>> {
        self.tiles
            .get(key)
            .filter(|tile| tile.digest == bake.digest(&[GRID.rect(key)]))
            .map(|tile| tile.pieces.clone())
    }

    pub(super) fn leaps_for(&self, bake: &Bake, key: TileKey, name: u64) -> Option<Arc<Leaps>> {
        let saved = self.tiles.get(key)?.leaps.iter().find(|leaps| leaps.name == name)?;
        (saved.digest == bake.digest(&saved.depends_on)).then(|| {
            let links = saved.links.iter().filter_map(|link| bake.floors.anchor(link.clone())).collect();
            Arc::new(Leaps { name, links, depends_on: saved.depends_on })
        })
    }
}

fn read_area(input: &mut Reader) -> Result<Rect> {
    let mut bound = || input.within("a bound", f64::NEG_INFINITY..=f64::INFINITY);
    Ok(Rect { min: Vec2::new(bound()?, bound()?), max: Vec2::new(bound()?, bound()?) })
}

fn write_piece(out: &mut Writer, piece: &Piece) {
    out.vec2(piece.a);
    out.vec2(piece.b);
    out.flags([piece.standable, piece.underpass, piece.one_way, piece.rung]);
}

fn read_piece(input: &mut Reader, params: &BodyParams, area: Rect) -> Result<Piece> {
    let (a, b, [standable, underpass, one_way, rung]) = (input.vec2()?, input.vec2()?, input.flags()?);
    ensure([a, b].iter().all(|&end| area.overlaps(Rect::point(end))), "a floor lies outside its tile")?;
    ensure(a.distance(b) >= LEAST_LENGTH - EPSILON, "a floor has no length")?;
    ensure(params.travel != Travel::Walks || a.x < b.x, "a walker's floor runs backwards")?;
    Ok(Piece { a, b, standable, underpass, one_way, rung })
}
