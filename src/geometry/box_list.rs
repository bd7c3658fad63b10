//! A spatial index for a few dozen boxes, which takes no time to build.

use super::Rect;
use super::rough_boxes::{MOST_BOXES, RoughBoxes};

pub(crate) struct BoxList<T> {
    items: Vec<T>,
    rough: Vec<RoughBoxes>,
}

impl<T> BoxList<T> {
    pub fn new(items: Vec<T>, bounds: impl Fn(&T) -> Rect) -> Self {
        let rough =
            items.chunks(MOST_BOXES).map(|group| RoughBoxes::new(group.iter().map(&bounds))).collect();
        Self { items, rough }
    }

    /// Visits, in order, every item whose box overlaps an area, and perhaps some that just miss it.
    #[inline]
    pub fn near<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a T)) {
        for (group, rough) in self.rough.iter().enumerate() {
            for index in rough.overlapping(area) {
                visit(&self.items[group * MOST_BOXES + index]);
            }
        }
    }
}
