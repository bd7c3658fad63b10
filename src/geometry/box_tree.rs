//! A spatial index over boxes that do not move.

use std::ops::Range;

use super::{EPSILON, Rect, Vec2};

/// Each node has `1 << FAN_BITS` children.
const FAN_BITS: usize = 3;
const FAN: usize = 1 << FAN_BITS;

/// A packed tree: the boxes in a row, and above them rows that each bound eight of the row below.
#[derive(Default)]
pub(crate) struct BoxTree {
    /// Which item each box of the lowest row stands for.
    items: Vec<u32>,
    rows: Vec<Vec<Rect>>,
}

impl BoxTree {
    /// Items are numbered as `boxes` gives them.
    pub fn new(boxes: impl IntoIterator<Item = Rect>) -> Self {
        let boxes: Vec<Rect> = boxes.into_iter().collect();
        let items = Self::spatial_order(&boxes);
        Self::pack(items.iter().map(|&item| boxes[item as usize]).collect(), items)
    }

    /// Keeps the caller's order, so that a range of items can be searched alone.
    pub fn in_order(boxes: Vec<Rect>) -> Self {
        let items = (0..boxes.len() as u32).collect();
        Self::pack(boxes, items)
    }

    fn pack(boxes: Vec<Rect>, items: Vec<u32>) -> Self {
        let mut rows = vec![boxes];
        while let Some(row) = rows.last().filter(|row| row.len() > FAN) {
            rows.push(row.chunks(FAN).map(|children| Rect::over(children.iter().copied())).collect());
        }
        Self { items, rows }
    }

    /// The indices of `boxes` along a Z-order curve, which keeps neighbours together.
    pub fn spatial_order(boxes: &[Rect]) -> Vec<u32> {
        let all = Rect::around(boxes.iter().map(|rect| rect.center()));
        let scale = f64::from(u32::MAX) / (all.max - all.min).max_element().max(1.0);
        let key = |rect: &Rect| {
            let cell = ((rect.center() - all.min) * scale).as_uvec2();
            spread_bits(cell.x) | spread_bits(cell.y) << 1
        };
        let mut keyed: Vec<(u64, u32)> = boxes.iter().map(key).zip(0..).collect();
        keyed.sort_unstable();
        keyed.into_iter().map(|(_, index)| index).collect()
    }

    pub fn all(&self) -> Range<usize> {
        0..self.items.len()
    }

    pub fn bounds(&self) -> Rect {
        Rect::over(self.rows.last().into_iter().flatten().copied())
    }

    /// Visits every item whose box overlaps `area`.
    pub fn overlapping(&self, area: Rect, visit: impl FnMut(usize)) {
        self.overlapping_among(self.all(), area, visit);
    }

    pub fn overlapping_among(&self, among: Range<usize>, area: Rect, mut visit: impl FnMut(usize)) {
        if let Some((row, nodes)) = self.roots(&among) {
            self.walk_overlapping(row, nodes, &among, area, &mut visit);
        }
    }

    /// Whether any item whose box overlaps `area` passes `test`.
    pub fn any(&self, area: Rect, test: impl FnMut(usize) -> bool) -> bool {
        self.any_where(|rect| rect.overlaps(area), test)
    }

    /// The same for the boxes that the segment from `a` to `b` touches.
    pub fn any_along(&self, a: Vec2, b: Vec2, test: impl FnMut(usize) -> bool) -> bool {
        let area = Rect::between(a, b);
        self.any_where(|rect| rect.overlaps(area) && !rect.grow(EPSILON).clip(a, b).is_empty(), test)
    }

    fn any_where(&self, is_near: impl Fn(Rect) -> bool, mut test: impl FnMut(usize) -> bool) -> bool {
        self.roots(&self.all()).is_some_and(|(row, nodes)| self.walk_any(row, nodes, &is_near, &mut test))
    }

    fn walk_any(
        &self,
        row: usize,
        nodes: Range<usize>,
        is_near: &impl Fn(Rect) -> bool,
        test: &mut impl FnMut(usize) -> bool,
    ) -> bool {
        nodes.filter(|&node| is_near(self.rows[row][node])).any(|node| match row {
            0 => test(self.items[node] as usize),
            _ => self.walk_any(row - 1, children(row, node, &self.all()), is_near, test),
        })
    }

    /// Visits items, roughly nearest first, whose boxes are within the squared distance `limit` of
    /// `point`. The visitor lowers the limit as it finds things.
    pub fn nearest(
        &self,
        among: Range<usize>,
        point: Vec2,
        limit: &mut f64,
        mut visit: impl FnMut(usize, &mut f64),
    ) {
        if let Some((row, nodes)) = self.roots(&among) {
            self.walk_nearest(row, nodes, &among, point, limit, &mut visit);
        }
    }

    /// The lowest row in which few nodes hold all of `among`, and those nodes.
    fn roots(&self, among: &Range<usize>) -> Option<(usize, Range<usize>)> {
        if among.is_empty() {
            return None;
        }
        (0..self.rows.len()).map(|row| (row, nodes_over(row, among))).find(|(_, nodes)| nodes.len() <= FAN)
    }

    fn walk_overlapping(
        &self,
        row: usize,
        nodes: Range<usize>,
        among: &Range<usize>,
        area: Rect,
        visit: &mut impl FnMut(usize),
    ) {
        for (node, rect) in nodes.clone().zip(&self.rows[row][nodes]) {
            if !rect.overlaps(area) {
                continue;
            }
            match row {
                0 => visit(self.items[node] as usize),
                _ => self.walk_overlapping(row - 1, children(row, node, among), among, area, visit),
            }
        }
    }

    fn walk_nearest(
        &self,
        row: usize,
        nodes: Range<usize>,
        among: &Range<usize>,
        point: Vec2,
        limit: &mut f64,
        visit: &mut impl FnMut(usize, &mut f64),
    ) {
        let mut queue = [(0.0, 0); FAN];
        let mut count = 0;
        for (node, rect) in nodes.clone().zip(&self.rows[row][nodes]) {
            queue[count] = (rect.distance_squared(point), node);
            count += usize::from(queue[count].0 <= *limit);
        }
        queue[..count].sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for &(distance, node) in &queue[..count] {
            match row {
                _ if distance > *limit => return,
                0 => visit(self.items[node] as usize, limit),
                _ => self.walk_nearest(row - 1, children(row, node, among), among, point, limit, visit),
            }
        }
    }
}

fn nodes_over(row: usize, items: &Range<usize>) -> Range<usize> {
    let shift = row * FAN_BITS;
    items.start >> shift..((items.end - 1) >> shift) + 1
}

fn children(row: usize, node: usize, among: &Range<usize>) -> Range<usize> {
    let wanted = nodes_over(row - 1, among);
    (node * FAN).max(wanted.start)..(node * FAN + FAN).min(wanted.end)
}

/// Puts a zero bit before each bit.
fn spread_bits(value: u32) -> u64 {
    [16, 8, 4, 2, 1].into_iter().fold(value.into(), |bits: u64, shift| {
        let every_other_run = u64::MAX / ((1 << shift) + 1);
        (bits | bits << shift) & every_other_run
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn queries_on_any_range_agree_with_a_scan() {
        let mut random = Random::new(1);
        let mut point = || Vec2::new(random.between(0.0, 100.0), random.between(0.0, 100.0));
        let boxes: Vec<Rect> = (0..700).map(|_| Rect::point(point()).grow(1.0)).collect();
        let tree = BoxTree::in_order(boxes.clone());
        for among in [0..700, 0..1, 63..65, 5..600, 699..700] {
            let (area, from) = (Rect::between(point(), point()), point());
            let mut found = Vec::new();
            tree.overlapping_among(among.clone(), area, |item| found.push(item));
            assert_eq!(found, among.clone().filter(|&item| boxes[item].overlaps(area)).collect::<Vec<_>>());

            let mut least = f64::INFINITY;
            tree.nearest(among.clone(), from, &mut least, |item, least| {
                *least = boxes[item].distance_squared(from)
            });
            assert_eq!(Some(least), among.map(|item| boxes[item].distance_squared(from)).reduce(f64::min));
        }
    }

    #[test]
    fn bits_are_spread_apart() {
        assert_eq!(spread_bits(0b1011), 0b100_0101);
        assert_eq!(spread_bits(u32::MAX), 0x5555_5555_5555_5555);
    }
}
