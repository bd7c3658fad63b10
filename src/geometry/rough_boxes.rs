//! A few boxes in single precision, which are all tested at once.

use glam::Vec4;

use super::Rect;

pub(super) const MOST_BOXES: usize = 12;

/// For each four boxes: the least x, the least y, the greatest x and the greatest y. A place with no box holds NaN.
#[derive(Clone)]
pub(super) struct RoughBoxes([[Vec4; 4]; MOST_BOXES / 4]);

/// Rounding keeps numbers in order, so boxes that overlap still do.
#[inline]
fn rounded(Rect { min, max }: Rect) -> [f32; 4] {
    [min.x as f32, min.y as f32, max.x as f32, max.y as f32]
}

impl RoughBoxes {
    pub fn new(boxes: impl Iterator<Item = Rect>) -> Self {
        let mut all = Self([[Vec4::NAN; 4]; MOST_BOXES / 4]);
        boxes.enumerate().for_each(|(index, bounds)| all.set(index, bounds));
        all
    }

    #[inline]
    pub fn set(&mut self, index: usize, bounds: Rect) {
        self.0[index / 4]
            .iter_mut()
            .zip(rounded(bounds))
            .for_each(|(group, side)| group.as_mut()[index % 4] = side);
    }

    /// The places, in order, of all that overlap an area, and perhaps of some that just miss it.
    #[inline]
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = usize> {
        let [left, bottom, right, top] = rounded(area).map(Vec4::splat);
        let mut found = self.0.iter().rev().fold(0, |found, [min_x, min_y, max_x, max_y]| {
            found << 4
                | (min_x.cmple(right) & min_y.cmple(top) & left.cmple(*max_x) & bottom.cmple(*max_y))
                    .bitmask()
        });
        std::iter::from_fn(move || {
            let first = (found != 0).then_some(found.trailing_zeros())?;
            found &= found - 1;
            Some(first as usize)
        })
    }
}
