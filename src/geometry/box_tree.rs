//! A spatial index over boxes that do not move.

use super::rough_boxes::{MOST_BOXES, RoughBoxes};
use super::{EPSILON, Rect, Vec2, z_order};

/// How many children a node has.
const FAN: usize = MOST_BOXES;

/// A packed tree: the boxes in a row, and above them rows that each bound a dozen of the row below.
#[derive(Default)]
pub(crate) struct BoxTree {
    /// Which item each box of the lowest row stands for.
    items: Vec<u32>,
    rows: Vec<Row>,
}

struct Row {
    boxes: Vec<Rect>,
    /// The same, for each node of the row above.
    rough: Vec<RoughBoxes>,
}

impl Row {
    fn new(boxes: Vec<Rect>) -> Self {
        Self {
            rough: boxes.chunks(FAN).map(|children| RoughBoxes::new(children.iter().copied())).collect(),
            boxes,
        }
    }

    /// The children of a node of the row above that overlap an area, and perhaps some that just miss it.
    #[inline]
    fn children(&self, parent: usize, area: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let nodes = self.rough[parent].overlapping(area).map(move |child| parent * FAN + child);
        nodes.map(|node| (node, self.boxes[node]))
    }
}

impl BoxTree {
    /// Items are numbered as `boxes` gives them.
    pub fn new(boxes: impl IntoIterator<Item = Rect>) -> Self {
        let boxes: Vec<Rect> = boxes.into_iter().collect();
        let items = Self::spatial_order(&boxes);
        Self::pack(items.iter().map(|&item| boxes[item as usize]).collect(), items)
    }

    fn pack(boxes: Vec<Rect>, items: Vec<u32>) -> Self {
        let mut rows = Vec::from_iter((!boxes.is_empty()).then(|| Row::new(boxes)));
        while let Some(row) = rows.last().filter(|row| row.boxes.len() > FAN) {
            rows.push(Row::new(
                row.boxes.chunks(FAN).map(|children| Rect::over(children.iter().copied())).collect(),
            ));
        }
        Self { items, rows }
    }

    /// The indices of `boxes` along a Z-order curve, which keeps neighbours together.
    pub fn spatial_order(boxes: &[Rect]) -> Vec<u32> {
        let all = Rect::around(boxes.iter().map(|rect| rect.center()));
        let scale = f64::from(u32::MAX) / (all.max - all.min).max_element().max(1.0);
        let key = |rect: &Rect| z_order(((rect.center() - all.min) * scale).as_uvec2());
        let mut keyed: Vec<(u64, u32)> = boxes.iter().map(key).zip(0..).collect();
        keyed.sort_unstable();
        keyed.into_iter().map(|(_, index)| index).collect()
    }

    /// Visits every item whose box overlaps `area`.
    pub fn overlapping(&self, area: Rect, mut visit: impl FnMut(usize)) {
        self.any(area, |item| {
            visit(item);
            false
        });
    }

    /// Whether any item whose box overlaps `area` passes `test`.
    pub fn any(&self, area: Rect, test: impl FnMut(usize) -> bool) -> bool {
        self.any_where(area, |rect| rect.overlaps(area), test)
    }

    /// The same for the boxes that the segment from `a` to `b` touches.
    pub fn any_along(&self, a: Vec2, b: Vec2, test: impl FnMut(usize) -> bool) -> bool {
        let area = Rect::between(a, b);
        self.any_where(area, |rect| rect.overlaps(area) && !rect.grow(EPSILON).clip(a, b).is_empty(), test)
    }

    fn any_where(
        &self,
        area: Rect,
        is_near: impl Fn(Rect) -> bool,
        mut test: impl FnMut(usize) -> bool,
    ) -> bool {
        self.rows.len().checked_sub(1).is_some_and(|top| self.walk_any(top, 0, area, &is_near, &mut test))
    }

    fn walk_any(
        &self,
        row: usize,
        parent: usize,
        area: Rect,
        is_near: &impl Fn(Rect) -> bool,
        test: &mut impl FnMut(usize) -> bool,
    ) -> bool {
        for (node, rect) in self.rows[row].children(parent, area) {
            let mut passes = || match row {
                0 => test(self.items[node] as usize),
                _ => self.walk_any(row - 1, node, area, is_near, test),
            };
            if is_near(rect) && passes() {
                return true;
            }
        }
        false
    }

    /// Visits items, roughly nearest first, whose boxes are within the squared distance `limit` of
    /// `point`. The visitor lowers the limit as it finds things.
    pub fn nearest(&self, point: Vec2, limit: &mut f64, mut visit: impl FnMut(usize, &mut f64)) {
        if let Some(top) = self.rows.len().checked_sub(1) {
            self.walk_nearest(top, 0, point, limit, &mut visit);
        }
    }

    fn walk_nearest(
        &self,
        row: usize,
        parent: usize,
        point: Vec2,
        limit: &mut f64,
        visit: &mut impl FnMut(usize, &mut f64),
    ) {
        let mut queue = [(0.0, 0); FAN];
        let mut count = 0;
        let near = Rect::point(point).grow(limit.sqrt() + EPSILON);
        for (node, rect) in self.rows[row].children(parent, near) {
            queue[count] = (rect.distance_squared(point), node);
            count += usize::from(queue[count].0 <= *limit);
        }
        queue[..count].sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for &(distance, node) in &queue[..count] {
            match row {
                _ if distance > *limit => return,
                0 => visit(self.items[node] as usize, limit),
                _ => self.walk_nearest(row - 1, node, point, limit, visit),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn queries_agree_with_a_scan() {
        let mut random = Random::new(1);
        let mut point = || Vec2::new(random.between(0.0, 100.0), random.between(0.0, 100.0));
        let boxes: Vec<Rect> = (0..700).map(|_| Rect::point(point()).grow(1.0)).collect();
        for count in [0, 1, 8, 12, 65, 145, 700] {
            let (tree, area, from) =
                (BoxTree::new(boxes[..count].iter().copied()), Rect::between(point(), point()), point());
            let mut found = Vec::new();
            tree.overlapping(area, |item| found.push(item));
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter((0..count).filter(|&item| boxes[item].overlaps(area))));

            let mut least = f64::INFINITY;
            tree.nearest(from, &mut least, |item, least| *least = boxes[item].distance_squared(from));
            assert_eq!(
                least,
                boxes[..count].iter().map(|it| it.distance_squared(from)).fold(f64::INFINITY, f64::min)
            );
        }
    }

    #[test]
    fn bits_are_spread_apart() {
        assert_eq!(z_order([0b1011, 0].into()), 0b100_0101);
        assert_eq!(z_order([u32::MAX, 0].into()), 0x5555_5555_5555_5555);
    }
}
