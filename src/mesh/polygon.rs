//! The convex polygons of one tile, and how each joins the others.

use std::hint::select_unpredictable;
use std::ops::{Deref, Range};
use std::sync::Arc;

use glam::IVec2;

use super::bake::Tile;
use crate::base::prefetch;
use crate::geometry::{Interval, Rect, Vec2, convex};
use crate::network::TileKey;

/// In place of a polygon: there is none.
pub(super) const WALL: u32 = u32::MAX;

/// Points this many metres apart are one point. Cutting leaves errors up to a fifth of it.
pub(super) const SAME_POINT: f64 = 5e-4;

/// Tiles are named from one of them by a way: zero for itself, and up to this for those beside it.
pub(super) const NEIGHBOURS: u32 = 4;
const WAYS: [IVec2; 5] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// A side names the polygon across it by the way to its tile, above this many bits of its index there.
const INDEX_BITS: u32 = 28;

#[inline]
pub(super) fn neighbour(tile: TileKey, way: u32) -> TileKey {
    if way == 0 { tile } else { tile.offset(WAYS[way as usize]) }
}

/// The way back from a neighbour.
pub(super) fn opposite(way: u32) -> u32 {
    if way == 0 { 0 } else { (way + 1) % NEIGHBOURS + 1 }
}

pub(super) fn name_across(way: u32, index: u32) -> u32 {
    way << INDEX_BITS | index
}

/// It is good until its tile is edited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PolygonId {
    pub tile: TileKey,
    pub index: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Side {
    pub start: Vec2,
    /// The one polygon across it. In its own tile, this is just the index.
    pub to: u32,
    /// Whether its start is known to be on a wall, so that a path which bends there has to.
    pub is_pinned: bool,
}

impl Side {
    pub fn new(start: Vec2, to: u32) -> Self {
        Self { start, to, is_pinned: false }
    }

    /// The way to the tile of the polygon across it, and its index there.
    #[inline]
    pub fn across(&self) -> Option<(u32, u32)> {
        (self.to != WALL).then_some((self.to >> INDEX_BITS, self.to % (1 << INDEX_BITS)))
    }
}

/// All that a polygon is, but for its outline.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ground {
    /// Multiplies the cost of walking here. Infinite if it is closed.
    pub factor: f32,
    /// A bit for each kind of area that it lies in.
    pub areas: u32,
    /// The baked cell that it is, or is a piece of.
    pub cell: u32,
    pub relief: u32,
    /// The least and the greatest height of its cell.
    pub heights: [f32; 2],
}

#[derive(Clone, Copy, PartialEq)]
struct Record {
    /// Where its sides start and end.
    sides: [u32; 2],
    ground: Ground,
}

/// The polygons of a tile while they are listed.
pub(super) struct Outlines {
    records: Vec<Record>,
    sides: Vec<Side>,
}

impl Outlines {
    /// It is empty, with room for a few more than a tile's faces.
    pub fn like(baked: &Tile) -> Self {
        let count = baked.face_count() + 32;
        Self { records: Vec::with_capacity(count), sides: Vec::with_capacity(5 * count) }
    }

    /// Adds a polygon, whose sides `outline` adds to a list.
    pub fn push(&mut self, ground: Ground, outline: impl FnOnce(&mut Vec<Side>)) {
        let first = self.sides.len() as u32;
        outline(&mut self.sides);
        self.records.push(Record { sides: [first, self.sides.len() as u32], ground });
    }

    /// Marks the corners that are on a wall, by going round the end of each wall as far as the tile goes.
    pub fn finish(self, baked: Arc<Tile>) -> Polygons {
        let Self { records, mut sides } = self;
        let range = |record: &Record| record.sides[0] as usize..record.sides[1] as usize;
        let after = |own: &Range<usize>, side: usize| if side + 1 == own.end { own.start } else { side + 1 };
        for (record, first) in records.iter().zip(0..) {
            for wall in range(record) {
                let mut next = (sides[wall].to == WALL).then_some((first, wall));
                while let Some((index, before)) = next {
                    let own = range(&records[index as usize]);
                    let side = after(&own, before);
                    let (to, end) = (sides[side].to, sides[after(&own, side)].start);
                    let is_new = !std::mem::replace(&mut sides[side].is_pinned, true);
                    let other = records.get(to as usize).filter(|_| is_new).map(range);
                    next = other.and_then(|it| Some((to, it.start + side_to(&sides[it], index, end)?)));
                }
            }
        }
        Polygons { key: baked.key, records: records.into(), sides: sides.into(), baked }
    }
}

/// The one of some sides that leads to `to` and starts nearest to `start`.
#[inline]
fn side_to(sides: &[Side], to: u32, start: Vec2) -> Option<usize> {
    let mut found = (0..sides.len()).filter(|&side| sides[side].to == to);
    let (first, miss) = (found.next()?, |side: usize| sides[side].start.distance_squared(start));
    Some(found.fold(first, |best, side| if miss(side) < miss(best) { side } else { best }))
}

/// A clone shares everything.
#[derive(Clone)]
pub(super) struct Polygons {
    pub key: TileKey,
    records: Arc<[Record]>,
    sides: Arc<[Side]>,
    /// It has the heights.
    pub baked: Arc<Tile>,
}

impl PartialEq for Polygons {
    fn eq(&self, other: &Self) -> bool {
        fn is_same<T: PartialEq + ?Sized>(a: &Arc<T>, b: &Arc<T>) -> bool {
            Arc::ptr_eq(a, b) || a == b
        }
        is_same(&self.records, &other.records)
            && is_same(&self.sides, &other.sides)
            && is_same(&self.baked, &other.baked)
    }
}

impl Polygons {
    /// The same outlines on other ground. They share what they can.
    pub fn with_ground(&self, ground: impl Fn(Polygon) -> Ground) -> Self {
        if self.iter().all(|polygon| ground(polygon) == *polygon) {
            return self.clone();
        }
        let records = self
            .records
            .iter()
            .zip(0..)
            .map(|(&old, index)| Record { ground: ground(self.get(index)), ..old });
        Self { records: records.collect(), ..self.clone() }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.records.len() as u32
    }

    #[inline]
    pub fn get(&self, index: u32) -> Polygon<'_> {
        let Record { sides: [first, end], ground } = &self.records[index as usize];
        Polygon { sides: &self.sides[*first as usize..*end as usize], ground, all: self, index }
    }

    /// Asks for all of a polygon but its sides.
    #[inline]
    pub fn prefetch(&self, index: u32) {
        prefetch::all(&self.records[index as usize]);
    }

    pub fn iter(&self) -> impl Iterator<Item = Polygon<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Polygon<'a> {
    /// Anticlockwise. One may run straight on from another, where the neighbour changes.
    pub sides: &'a [Side],
    ground: &'a Ground,
    /// Those of its tile.
    pub all: &'a Polygons,
    pub index: u32,
}

impl Deref for Polygon<'_> {
    type Target = Ground;

    fn deref(&self) -> &Ground {
        self.ground
    }
}

impl<'a> Polygon<'a> {
    #[inline]
    pub fn id(&self) -> PolygonId {
        PolygonId { tile: self.all.key, index: self.index }
    }

    #[inline]
    pub fn id_across(&self, side: usize) -> Option<PolygonId> {
        self.sides[side].across().map(|(way, index)| PolygonId { tile: neighbour(self.all.key, way), index })
    }

    /// The side of `other`, which is across one of its own, that leads back.
    #[inline]
    pub fn twin(&self, side: usize, other: &Polygon) -> Option<usize> {
        let (way, _) = self.sides[side].across()?;
        side_to(other.sides, name_across(opposite(way), self.index), self.ends(side)[1])
    }

    #[inline]
    pub fn is_open(&self) -> bool {
        self.factor.is_finite()
    }

    #[inline]
    pub fn height(&self, point: Vec2) -> f64 {
        match self.ground.heights {
            [low, high] if low == high => low.into(),
            _ => self.all.baked.reliefs[self.relief as usize].height(point),
        }
    }

    #[inline]
    pub fn heights(&self) -> Interval {
        Interval::new(self.heights[0].into(), self.heights[1].into())
    }

    #[inline]
    pub fn after(&self, side: usize) -> usize {
        select_unpredictable(side + 1 == self.sides.len(), 0, side + 1)
    }

    #[inline]
    pub fn before(&self, side: usize) -> usize {
        side.checked_sub(1).unwrap_or(self.sides.len() - 1)
    }

    /// The ends of a side: on the right hand of a body that leaves by it, and on the left.
    #[inline]
    pub fn ends(&self, side: usize) -> [Vec2; 2] {
        [self.sides[side].start, self.sides[self.after(side)].start]
    }

    pub fn edges(self) -> impl Iterator<Item = [Vec2; 2]> + Clone + use<'a> {
        (0..self.sides.len()).map(move |side| self.ends(side))
    }

    #[inline]
    pub fn contains(&self, point: Vec2, slack: f64) -> bool {
        let mut last = self.sides[self.sides.len() - 1].start;
        let edges = self.sides.iter().map(|side| [std::mem::replace(&mut last, side.start), side.start]);
        convex::contains(edges, point, slack)
    }

    pub fn nearest(&self, point: Vec2) -> Vec2 {
        if self.contains(point, 0.0) { point } else { convex::nearest_on_outline(self.edges(), point) }
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.sides.iter().map(|side| side.start))
    }

    pub fn area(&self) -> f64 {
        convex::area(self.edges())
    }

    /// A point a hair nearer its middle, and so on none of its sides.
    #[inline]
    pub fn inside_of(&self, point: Vec2) -> Vec2 {
        let middle = self.sides.iter().map(|side| side.start).sum::<Vec2>() / self.sides.len() as f64;
        point + (middle - point) * 1e-7
    }
}

/// Adds the sides that lie along one edge. Each of `neighbours` gives a stretch of the edge's line, running
/// the other way, and the polygon that has it.
pub(super) fn add_sides(
    [a, b]: [Vec2; 2],
    neighbours: impl Iterator<Item = ([Vec2; 2], u32)>,
    sides: &mut Vec<Side>,
) {
    const LEAST: f64 = SAME_POINT / 50.0;
    let (way, length) = (b - a).normalize_and_length();
    let mut shared: Vec<_> = neighbours
        .map(|([end, start], to)| (Interval::new((start - a).dot(way), (end - a).dot(way)), [start, end], to))
        .filter(|(along, ..)| along.and(Interval::new(0.0, length)).length() > LEAST)
        .collect();
    shared.sort_by(|x, y| x.0.low.total_cmp(&y.0.low));
    let (mut done, mut start) = (0.0, a);
    for (along, ends, to) in shared {
        if along.low > done + LEAST {
            sides.push(Side::new(std::mem::replace(&mut start, ends[0]), WALL));
        }
        if along.high > done + LEAST {
            sides.push(Side::new(std::mem::replace(&mut start, ends[1]), to));
            done = along.high;
        }
    }
    if done == 0.0 || done < length - LEAST {
        sides.push(Side::new(start, WALL));
    }
}
