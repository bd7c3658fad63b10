//! The names of tiles, and of the regions that they are grouped into.

use glam::IVec2;

use crate::geometry::{Rect, Vec2, square_of};

/// The level of the largest regions. One of these, a page, is 32 tiles square.
pub(super) const PAGE_LEVEL: u32 = 10;
/// The bits of a column or a row that lie within a page, and those that name the page.
const LOW_BITS: u32 = PAGE_LEVEL / 2;
const HIGH_BITS: u32 = 32 - LOW_BITS;
/// Added to the column and row of a page, so that neither is negative.
const BIAS: i32 = 1 << (HIGH_BITS - 1);
/// A block is four pages square.
pub(super) const PAGES_IN_A_BLOCK: usize = 16;
/// Each column of a page, with a zero before each of its bits.
const SPREAD: [u16; 1 << LOW_BITS] = {
    let (mut all, mut column) = ([0; 1 << LOW_BITS], 1);
    while column < all.len() {
        all[column] = all[column / 2] << 2 | column as u16 & 1;
        column += 1;
    }
    all
};

/// A tile. The lowest bits are its place in its page, in Z-order, so a region is a run of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TileKey(pub(super) u64);

impl TileKey {
    #[inline]
    pub fn new(cell: IVec2) -> Self {
        let spread = |bits: i32| u64::from(SPREAD[bits as usize % SPREAD.len()]);
        let page = ((cell >> LOW_BITS) + BIAS).as_u64vec2();
        Self((page.y << HIGH_BITS | page.x) << PAGE_LEVEL | spread(cell.x) | spread(cell.y) << 1)
    }

    /// Its column and row.
    #[inline]
    pub fn cell(self) -> IVec2 {
        let gather = |bits: u64| {
            let pairs = (bits & 0x155 | (bits & 0x155) >> 1) & 0x133;
            (pairs & 3 | pairs >> 2 & 12 | pairs >> 4 & 16) as i32
        };
        let page = self.0 >> PAGE_LEVEL;
        let page = IVec2::new((page % (1 << HIGH_BITS)) as i32, (page >> HIGH_BITS) as i32) - BIAS;
        (page << LOW_BITS) + IVec2::new(gather(self.0), gather(self.0 >> 1))
    }

    #[inline]
    pub fn offset(self, by: IVec2) -> Self {
        Self::new(self.cell() + by)
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    /// The place of its page in the block that holds that.
    #[inline]
    pub(super) fn page_in_block(self) -> usize {
        let [column, row] = [PAGE_LEVEL, PAGE_LEVEL + HIGH_BITS].map(|shift| (self.0 >> shift) as usize % 4);
        4 * row + column
    }

    /// The level of the smallest region that holds both tiles. It is above [`PAGE_LEVEL`] if none does.
    #[inline]
    pub(super) fn shared_level(self, other: Self) -> u32 {
        (u64::BITS - (self.0 ^ other.0).leading_zeros()).min(PAGE_LEVEL + 1)
    }

    #[inline]
    pub(super) fn region(self, level: u32) -> RegionId {
        RegionId { first: Self(self.0 >> level << level), level }
    }
}

/// A block of `1 << level` tiles. At level zero it is one tile, and otherwise two regions of the level below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RegionId {
    pub first: TileKey,
    pub level: u32,
}

impl RegionId {
    #[inline]
    pub fn contains(self, tile: TileKey) -> bool {
        tile.region(self.level) == self
    }

    /// Its parts at a lower level, in order.
    pub fn parts(self, level: u32) -> impl Iterator<Item = Self> + Clone {
        (0..1 << (self.level - level)).map(move |part| TileKey(self.first.0 + (part << level)).region(level))
    }

    #[inline]
    pub fn half(self, half: usize) -> Self {
        let level = self.level - 1;
        Self { first: TileKey(self.first.0 + ((half as u64) << level)), level }
    }

    pub fn halves(self) -> [Self; 2] {
        [self.half(0), self.half(1)]
    }

    /// A key that no other region above level zero has: that of the last tile of its first half.
    #[inline]
    pub fn slot(self) -> TileKey {
        TileKey(self.first.0 + (1 << (self.level - 1)) - 1)
    }

    /// Its columns and rows.
    #[inline]
    pub fn size(self) -> IVec2 {
        IVec2::new(1 << self.level.div_ceil(2), 1 << (self.level / 2))
    }
}

/// Where tiles lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    pub width: f64,
    /// Both coordinates of the corner of the tile in column and row zero.
    pub origin: f64,
}

impl Grid {
    #[inline]
    pub fn cell_at(self, point: Vec2) -> IVec2 {
        square_of((point - self.origin) / self.width)
    }

    #[inline]
    pub fn key_at(self, point: Vec2) -> TileKey {
        TileKey::new(self.cell_at(point))
    }

    pub fn rect(self, key: TileKey) -> Rect {
        self.region_rect(key.region(0))
    }

    pub(super) fn region_rect(self, region: RegionId) -> Rect {
        let corner = |cell: IVec2| cell.as_dvec2() * self.width + self.origin;
        Rect { min: corner(region.first.cell()), max: corner(region.first.cell() + region.size()) }
    }

    /// Every tile that overlaps a small area, whether or not anything is in it.
    pub fn keys_in(self, area: Rect) -> impl Iterator<Item = TileKey> + Clone {
        let (first, last) = (self.cell_at(area.min), self.cell_at(area.max));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| TileKey::new(IVec2::new(x, y))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_holds_exactly_the_tiles_of_its_rectangle() {
        for cell in [IVec2::new(-1, 0), IVec2::new(37, -1_000_003), IVec2::new(-200_000, 15)] {
            assert_eq!(TileKey::new(cell).cell(), cell);
            for region in (0..=PAGE_LEVEL).map(|level| TileKey::new(cell).region(level)) {
                let offsets = region.parts(0).map(|tile| tile.first.cell() - region.first.cell());
                assert_eq!(offsets.clone().reduce(IVec2::min), Some(IVec2::ZERO));
                assert_eq!(offsets.reduce(IVec2::max), Some(region.size() - 1));
            }
        }
    }
}
