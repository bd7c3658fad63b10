//! The stored form of side-view shapes and bakes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::bake::{CHUNK, CHUNK_ORIGIN, Chunk, ChunkId, chunk_area};
use super::links::Batch;
use super::pieces::{self, LEAST_LENGTH, Piece};
use super::{Layer, Shape, Terrain};
use crate::base::bytes::{Reader, Writer, corrupt, ensure};
use crate::base::error::Result;
use crate::geometry::{EPSILON, Rect, Vec2};
use crate::space::saved::FARTHEST;
use crate::space::{BodyParams, Travel};

/// Raise it when stored chunks would mean something else. Those of other versions are baked again.
pub(crate) const BAKE_VERSION: u32 = 2;
const _: () = assert!(CHUNK == 32.0 && CHUNK_ORIGIN == 0.371_937, "raise BAKE_VERSION");

/// How many metres a piece may stick out of its chunk.
const OVERHANG: f64 = 1.0;

impl Shape {
    pub fn write(&self, out: &mut Writer) {
        out.put(match self {
            Self::Segment(_) => 0_u8,
            Self::OneWay(_) => 1,
            Self::Polygon(_) => 2,
            Self::Ladder(_) => 3,
        });
        out.list(self.points(), |out, &point| out.vec2(point));
    }

    pub fn read(input: &mut Reader) -> Result<Self> {
        let (kind, points) = (input.get::<u8>()?, input.list(Reader::vec2)?);
        match (kind, &points[..]) {
            (0, &[a, b]) if a != b => Ok(Self::Segment([a, b])),
            (1, &[a, b]) if a.x != b.x => Ok(Self::OneWay([a, b])),
            (2, [_, _, _, ..]) => Ok(Self::Polygon(points.into())),
            (3, &[a, b]) if a.y < b.y && (a.x - b.x).abs() < 1.0 => Ok(Self::Ladder([a, b])),
            _ => Err(corrupt("a shape is of no known kind, or has no size")),
        }
    }
}

/// The chunks that were baked for one body from some shapes alone.
pub(crate) struct Stock {
    params: BodyParams,
    chunks: BTreeMap<ChunkId, Chunk>,
}

impl Layer {
    /// Whether one stock serves them both.
    pub fn shares_stock_with(&self, other: &Self) -> bool {
        self.bake.params == other.bake.params
    }

    pub fn write_stock(&self, out: &mut Writer) {
        out.list(&self.bake.chunks, |out, (&(column, row), chunk)| {
            out.all([column, row]);
            out.list(chunk.pieces.iter(), |out, piece| {
                out.vec2(piece.a);
                out.vec2(piece.b);
                out.flags([piece.standable, piece.underpass, piece.one_way]);
            });
            out.vec2(chunk.leaps.depends_on.min);
            out.vec2(chunk.leaps.depends_on.max);
            out.leaps(&chunk.leaps.links);
        });
    }
}

impl Stock {
    pub fn read(input: &mut Reader, params: &BodyParams) -> Result<Self> {
        let last = (FARTHEST / CHUNK) as i32;
        let chunks = input.list(|input| {
            let id = (input.within("a column", -last..=last)?, input.within("a row", -last..=last)?);
            let pieces = input.list(|input| read_piece(input, params, chunk_area(id).grow(OVERHANG)))?;
            let mut bound = || input.within("a bound", f64::NEG_INFINITY..=f64::INFINITY);
            let depends_on = Rect { min: Vec2::new(bound()?, bound()?), max: Vec2::new(bound()?, bound()?) };
            let links = input.leaps(params)?;
            ensure(links.is_empty() || params.travel == Travel::Walks, "a crawler has leaps")?;
            Ok((id, Chunk { pieces: pieces.into(), leaps: Arc::new(Batch { links, depends_on }) }))
        })?;
        ensure(chunks.is_sorted_by(|a, b| a.0 < b.0), "the chunks are out of order")?;
        Ok(Self { params: *params, chunks: chunks.into_iter().collect() })
    }

    pub fn serves(&self, params: &BodyParams) -> bool {
        self.params == *params
    }
}

fn read_piece(input: &mut Reader, params: &BodyParams, area: Rect) -> Result<Piece> {
    let (a, b, [standable, underpass, one_way]) = (input.vec2()?, input.vec2()?, input.flags()?);
    ensure([a, b].iter().all(|&end| area.overlaps(Rect::point(end))), "a floor lies outside its chunk")?;
    ensure(a.distance(b) >= LEAST_LENGTH - EPSILON, "a floor has no length")?;
    ensure(params.travel != Travel::Walks || a.x < b.x, "a walker's floor runs backwards")?;
    Ok(Piece { a, b, standable, underpass, one_way })
}

/// A stock in a terrain, with the faces and polygons that its own shapes became.
pub(super) struct Stocked {
    stock: Arc<Stock>,
    faces: Range<usize>,
    polygons: Range<usize>,
}

impl Terrain {
    /// Offers bakes a stock that was made from these shapes, counted in the order that they were given.
    pub fn offer(&mut self, stock: Arc<Stock>, shapes: Range<usize>) {
        let [start, end] = [shapes.start, shapes.end].map(|shape| self.firsts[shape]);
        self.stocks.push(Stocked { stock, faces: start.0..end.0, polygons: start.1..end.1 });
    }

    /// A stocked chunk, if only its stock's own shapes lie near the area that `matters` gives for it.
    pub(super) fn stocked(
        &self,
        params: &BodyParams,
        id: ChunkId,
        matters: impl Fn(&Chunk) -> Rect,
    ) -> Option<&Chunk> {
        let mut fitting = self.stocks.iter().filter(|stocked| stocked.stock.serves(params));
        fitting.find_map(|Stocked { stock, faces, polygons }| {
            let chunk = stock.chunks.get(&id)?;
            let area = matters(chunk).swept_by(pieces::influence(params));
            let has_company = faces.len() < self.faces.len()
                && (self.face_tree.any(area, |face| !faces.contains(&face))
                    || self.polygon_tree.any(area, |polygon| !polygons.contains(&polygon)));
            (!has_company).then_some(chunk)
        })
    }

    /// The chunks that have floors, if one stock knows the whole terrain.
    pub(super) fn stocked_ids(&self, params: &BodyParams) -> Option<Vec<ChunkId>> {
        let is_whole = |it: &&Stocked| it.stock.serves(params) && it.faces.len() == self.faces.len();
        self.stocks.iter().find(is_whole).map(|whole| whole.stock.chunks.keys().copied().collect())
    }
}
