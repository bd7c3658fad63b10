//! A spatial index for a few hundred boxes at most, which takes next to no time to build.

use super::Rect;
use super::rough_boxes::{MOST_BOXES, RoughBoxes};

pub(crate) struct BoxList<T> {
    items: Vec<T>,
    /// The boxes of the items, in groups, and then those of the groups, likewise.
    rough: Vec<RoughBoxes>,
    groups: Vec<RoughBoxes>,
}

impl<T> BoxList<T> {
    /// It is quickest if items that are near each other come together.
    pub fn new(items: Vec<T>, bounds: impl Fn(&T) -> Rect) -> Self {
        let rough =
            items.chunks(MOST_BOXES).map(|group| RoughBoxes::new(group.iter().map(&bounds))).collect();
        let round = |group: &[T]| Rect::over(group.iter().map(&bounds));
        let groups = items
            .chunks(MOST_BOXES * MOST_BOXES)
            .map(|all| RoughBoxes::new(all.chunks(MOST_BOXES).map(round)))
            .collect();
        Self { items, rough, groups }
    }

    /// Visits, in order, every item whose box overlaps an area, and perhaps some that just miss it.
    #[inline]
    pub fn near<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a T)) {
        for (first, groups) in self.groups.iter().enumerate() {
            for group in groups.overlapping(area).map(|group| first * MOST_BOXES + group) {
                for index in self.rough[group].overlapping(area) {
                    visit(&self.items[group * MOST_BOXES + index]);
                }
            }
        }
    }
}
