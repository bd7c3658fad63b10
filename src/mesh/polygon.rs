//! The convex polygons of one tile, and how each joins the others.

use std::ops::{Deref, Range};
use std::sync::Arc;

use glam::IVec2;

use super::bake::{Lattice, Tile};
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

/// The way to the tile of a polygon that a side names, and its index there.
#[inline]
pub(super) fn named(name: u32) -> Option<(u32, u32)> {
    (name != WALL).then_some((name >> INDEX_BITS, name % (1 << INDEX_BITS)))
}

/// Corners are kept as whole numbers, which is half the size. These divide a tile's [`Lattice`] further, into about a
/// billion steps across, and a corner that tiles share is exactly the same in each.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    origin: Vec2,
    step: Vec2,
}

impl Scale {
    pub fn new(lattice: &Lattice) -> Self {
        let parts = f64::from((1 << 30) / (lattice.size as u32).next_power_of_two());
        Self { origin: lattice.corner.as_dvec2() * parts, step: Vec2::splat(lattice.step / parts) }
    }

    pub fn inward(self, point: Vec2) -> IVec2 {
        (point / self.step - self.origin + 0.5).as_ivec2()
    }

    #[inline(always)]
    pub fn outward(self, corner: Corner) -> Vec2 {
        (corner.at.as_dvec2() + self.origin) * self.step
    }
}

/// A corner of a polygon, and the side that starts there.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Corner {
    at: IVec2,
    /// The name of the one polygon across the side.
    pub to: u32,
    /// The index of its own polygon, above a bit that says whether it is pinned.
    owner: u32,
}

impl Corner {
    pub fn new(at: IVec2, to: u32, polygon: u32) -> Self {
        Self { at, to, owner: polygon << 1 }
    }

    /// Whether it is known to be on a wall, so that a path which bends there has to.
    #[inline]
    pub fn is_pinned(self) -> bool {
        self.owner & 1 == 1
    }

    pub fn pin(&mut self) {
        self.owner |= 1;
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
pub(super) struct Record {
    /// Where its corners start and end.
    pub corners: [u32; 2],
    pub ground: Ground,
}

/// The one of some sides that leads to `to` and starts nearest to `start`.
#[inline]
pub(super) fn side_to(sides: &[Corner], scale: Scale, to: u32, start: Vec2) -> Option<usize> {
    let mut found = (0..sides.len()).filter(|&side| sides[side].to == to);
    let (first, miss) = (found.next()?, |side: usize| scale.outward(sides[side]).distance_squared(start));
    Some(found.fold(first, |best, side| if miss(side) < miss(best) { side } else { best }))
}

/// A clone shares everything.
#[derive(Clone)]
pub(super) struct Polygons {
    pub key: TileKey,
    records: Arc<[Record]>,
    corners: Arc<[Corner]>,
    scale: Scale,
    /// It has the heights.
    pub baked: Arc<Tile>,
}

impl PartialEq for Polygons {
    fn eq(&self, other: &Self) -> bool {
        fn is_same<T: PartialEq + ?Sized>(a: &Arc<T>, b: &Arc<T>) -> bool {
            Arc::ptr_eq(a, b) || a == b
        }
        is_same(&self.records, &other.records)
            && is_same(&self.corners, &other.corners)
            && is_same(&self.baked, &other.baked)
    }
}

impl Polygons {
    pub fn new(baked: Arc<Tile>, scale: Scale, records: Vec<Record>, corners: Vec<Corner>) -> Self {
        Self { key: baked.key, records: records.into(), corners: corners.into(), scale, baked }
    }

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
        let Record { corners: [first, end], ground } = &self.records[index as usize];
        Polygon { corners: &self.corners[*first as usize..*end as usize], ground, all: self, index }
    }

    /// The sides of all its polygons are numbered, with gaps, up to this.
    #[inline]
    pub fn side_count(&self) -> usize {
        self.corners.len()
    }

    /// The polygon that has one of those, and which of its own sides it is.
    #[inline]
    pub fn side(&self, number: usize) -> (Polygon<'_>, usize) {
        let polygon = self.get(self.corners[number].owner >> 1);
        (polygon, number - polygon.first_side())
    }

    #[inline]
    pub fn prefetch_side(&self, number: usize) {
        prefetch::item(&self.corners, number);
        prefetch::item(&self.corners, number + 1);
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
    /// Anticlockwise, and last the first again. One side may run straight on from another, where the neighbour changes.
    corners: &'a [Corner],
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
    pub fn sides(&self) -> Range<usize> {
        0..self.corners.len() - 1
    }

    /// The number of its first side among [those of its tile](Polygons::side_count).
    #[inline]
    pub fn first_side(&self) -> usize {
        self.all.records[self.index as usize].corners[0] as usize
    }

    /// The name of the polygon across a side.
    #[inline]
    pub fn to(&self, side: usize) -> u32 {
        self.corners[side].to
    }

    /// The way to the tile of that polygon, and its index there.
    #[inline]
    pub fn across(&self, side: usize) -> Option<(u32, u32)> {
        named(self.to(side))
    }

    #[inline]
    pub fn id_across(&self, side: usize) -> Option<PolygonId> {
        self.across(side).map(|(way, index)| PolygonId { tile: neighbour(self.all.key, way), index })
    }

    /// The side of `other`, which is across one of its own, that leads back.
    #[inline]
    pub fn twin(&self, side: usize, other: &Polygon) -> Option<usize> {
        let name = name_across(opposite(self.across(side)?.0), self.index);
        side_to(&other.corners[other.sides()], other.all.scale, name, self.corner(side + 1))
    }

    #[inline]
    pub fn prefetch_corners(&self) {
        prefetch::start(self.corners, 0);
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
        if side + 1 == self.sides().end { 0 } else { side + 1 }
    }

    #[inline]
    pub fn before(&self, side: usize) -> usize {
        side.checked_sub(1).unwrap_or(self.sides().end - 1)
    }

    /// Where a side starts, or the one before ends.
    #[inline]
    pub fn corner(&self, side: usize) -> Vec2 {
        self.all.scale.outward(self.corners[side])
    }

    #[inline]
    pub fn corners(self) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<'a> {
        self.corners[self.sides()].iter().map(move |&corner| self.all.scale.outward(corner))
    }

    /// The ends of a side: on the right hand of a body that leaves by it, and on the left.
    #[inline]
    pub fn ends(&self, side: usize) -> [Vec2; 2] {
        [self.corner(side), self.corner(side + 1)]
    }

    /// Whether each of those is [pinned](Corner::is_pinned).
    #[inline]
    pub fn pins(&self, side: usize) -> [bool; 2] {
        [self.corners[side].is_pinned(), self.corners[side + 1].is_pinned()]
    }

    #[inline]
    pub fn edges(self) -> impl ExactSizeIterator<Item = [Vec2; 2]> + Clone + use<'a> {
        let scale = self.all.scale;
        self.corners.array_windows().map(move |&[a, b]| [scale.outward(a), scale.outward(b)])
    }

    /// Whether a point is inside, or within `slack` of each side's line. The rounding of its ends may have turned a short
    /// side out of line with those beside it, which is allowed for at a distance.
    #[inline]
    pub fn contains(&self, point: Vec2, slack: f64) -> bool {
        const FAR: f64 = 1000.0;
        let rounding = 2.0 * self.all.scale.step.x;
        self.edges().all(|[a, b]| {
            let left = (b - a).perp_dot(point - a);
            left >= 0.0 || {
                let (length, distance) = (a.distance_squared(b), a.distance_squared(point));
                let turned = if distance > FAR * FAR * length { rounding * rounding * distance } else { 0.0 };
                left * left <= slack * slack * length + turned
            }
        })
    }

    pub fn nearest(&self, point: Vec2) -> Vec2 {
        if self.contains(point, 0.0) { point } else { convex::nearest_on_outline(self.edges(), point) }
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.corners())
    }

    pub fn area(&self) -> f64 {
        convex::area(self.edges())
    }

    /// A point a hair nearer its middle, and so on none of its sides.
    #[inline]
    pub fn inside_of(&self, point: Vec2) -> Vec2 {
        let middle = self.corners().sum::<Vec2>() / self.sides().len() as f64;
        point + (middle - point) * 1e-7
    }
}
