//! A spatial index that can be edited, and cloned in constant time.
//!
//! It is a B-tree in Z-order whose nodes are shared between clones. Items are visited in an order that depends only
//! on their boxes and names, and never on the order of the edits.

use std::sync::Arc;

use super::rough_boxes::{MOST_BOXES, RoughBoxes};
use super::{EPSILON, Rect, Vec2, z_order};

/// A node with more children than this is split.
const FAN: usize = MOST_BOXES;
/// Boxes are ordered by their middles, within this many metres of the origin.
const EXTENT: f64 = 262_144.0;

/// The place of a box along the curve, and the item's name.
type Key = (u64, u64);

#[derive(Clone)]
struct Item<T> {
    bounds: Rect,
    key: Key,
    /// How many times it has been inserted.
    count: u32,
    value: T,
}

#[derive(Clone)]
struct Child<T> {
    bounds: Rect,
    first: Key,
    node: Arc<Node<T>>,
}

#[derive(Clone)]
struct Node<T> {
    rough: RoughBoxes,
    list: List<T>,
}

#[derive(Clone)]
enum List<T> {
    Leaf(Vec<Item<T>>),
    Branch(Vec<Child<T>>),
}

/// Items with the same box and name are one item, which stays until it has been removed as often as inserted.
#[derive(Clone)]
pub(crate) struct BoxMap<T> {
    root: Option<Child<T>>,
}

impl<T> Default for BoxMap<T> {
    fn default() -> Self {
        Self { root: None }
    }
}

fn key(bounds: Rect, name: u64) -> Key {
    (z_order(((bounds.center() / EXTENT + 1.0) * f64::from(u32::MAX / 2)).as_uvec2()), name)
}

impl<T: Clone> BoxMap<T> {
    pub fn insert(&mut self, bounds: Rect, name: u64, value: T) {
        let item = Item { bounds, key: key(bounds, name), count: 1, value };
        self.root = Some(match self.root.take() {
            None => Child::new(List::Leaf(vec![item])),
            Some(mut root) => match root.insert(item) {
                Some(sibling) => Child::new(List::Branch(vec![root, sibling])),
                None => root,
            },
        });
    }

    pub fn remove(&mut self, bounds: Rect, name: u64) {
        self.root.take_if(|root| !root.remove(key(bounds, name)));
    }
}

impl<T> BoxMap<T> {
    pub fn bounds(&self) -> Rect {
        self.root.as_ref().map_or(Rect::EMPTY, |root| root.bounds)
    }

    /// Visits every item whose box overlaps `area`.
    pub fn overlapping<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a T)) {
        self.any(area, |value| {
            visit(value);
            false
        });
    }

    /// Whether any item whose box overlaps `area` passes `test`.
    pub fn any<'a>(&'a self, area: Rect, mut test: impl FnMut(&'a T) -> bool) -> bool {
        self.any_with_box(area, |_, value| test(value))
    }

    /// The same, for a test that needs the item's box too.
    pub fn any_with_box<'a>(&'a self, area: Rect, mut test: impl FnMut(Rect, &'a T) -> bool) -> bool {
        self.root.as_ref().is_some_and(|root| root.node.any(area, &|bounds| bounds.overlaps(area), &mut test))
    }

    /// The same for the boxes that the segment from `a` to `b` touches.
    pub fn any_along(&self, a: Vec2, b: Vec2, mut test: impl FnMut(&T) -> bool) -> bool {
        let area = Rect::between(a, b);
        let is_near = |bounds: Rect| bounds.overlaps(area) && !bounds.grow(EPSILON).clip(a, b).is_empty();
        self.root.as_ref().is_some_and(|root| root.node.any(area, &is_near, &mut |_, value| test(value)))
    }

    /// Visits items, roughly nearest first, whose boxes are at a `distance` of at most `limit`. The visitor lowers
    /// the limit as it finds things. This order does depend on past edits, so a visitor must break its own ties.
    pub fn nearest(
        &self,
        distance: impl Fn(Rect) -> f64,
        limit: &mut f64,
        mut visit: impl FnMut(&T, &mut f64),
    ) {
        if let Some(root) = &self.root {
            root.node.nearest(&distance, limit, &mut visit);
        }
    }
}

impl<T: Clone> Child<T> {
    fn new(list: List<T>) -> Self {
        let (bounds, first, rough) = list.summary();
        Self { bounds, first, node: Arc::new(Node { rough, list }) }
    }

    /// Gives the second half of the node, if it had to be split.
    fn insert(&mut self, item: Item<T>) -> Option<Self> {
        let (node, bounds, key) = (Arc::make_mut(&mut self.node), item.bounds, item.key);
        let half = match &mut node.list {
            List::Leaf(items) => {
                match items.binary_search_by_key(&item.key, |it| it.key) {
                    Ok(index) => items[index].count += 1,
                    Err(index) => insert_exact(items, index, item),
                }
                second_half(items).map(List::Leaf)
            }
            List::Branch(children) => {
                let index = child_for(children, item.key);
                let Some(sibling) = children[index].insert(item) else {
                    node.rough.set(index, children[index].bounds);
                    (self.bounds, self.first) = (self.bounds.hull(bounds), self.first.min(key));
                    return None;
                };
                insert_exact(children, index + 1, sibling);
                second_half(children).map(List::Branch)
            }
        };
        (self.bounds, self.first, node.rough) = node.list.summary();
        half.map(Self::new)
    }

    /// Says whether anything is left.
    fn remove(&mut self, key: Key) -> bool {
        let node = Arc::make_mut(&mut self.node);
        let left = match &mut node.list {
            List::Leaf(items) => {
                items.retain_mut(|item| {
                    item.count -= u32::from(item.key == key);
                    item.count > 0
                });
                items.len()
            }
            List::Branch(children) => {
                let index = child_for(children, key);
                if !children[index].remove(key) {
                    children.remove(index);
                }
                children.len()
            }
        };
        if left > 0 {
            (self.bounds, self.first, node.rough) = node.list.summary();
        }
        left > 0
    }
}

fn child_for<T>(children: &[Child<T>], key: Key) -> usize {
    children.partition_point(|child| child.first <= key).saturating_sub(1)
}

/// Nodes are many and small, so none keeps spare room.
fn insert_exact<T>(list: &mut Vec<T>, index: usize, item: T) {
    list.reserve_exact(1);
    list.insert(index, item);
}

fn second_half<T>(list: &mut Vec<T>) -> Option<Vec<T>> {
    let half = (list.len() > FAN).then(|| list.split_off(list.len() / 2))?;
    list.shrink_to_fit();
    Some(half)
}

impl<T> List<T> {
    /// The box round all that it holds, its least key, and the box of each.
    fn summary(&self) -> (Rect, Key, RoughBoxes) {
        fn of(boxes: impl Iterator<Item = Rect> + Clone, first: Key) -> (Rect, Key, RoughBoxes) {
            (Rect::over(boxes.clone()), first, RoughBoxes::new(boxes))
        }
        match self {
            Self::Leaf(items) => of(items.iter().map(|item| item.bounds), items[0].key),
            Self::Branch(children) => of(children.iter().map(|child| child.bounds), children[0].first),
        }
    }
}

impl<T> Node<T> {
    /// Only a box that overlaps `area` can be near.
    fn any<'a>(
        &'a self,
        area: Rect,
        is_near: &impl Fn(Rect) -> bool,
        test: &mut impl FnMut(Rect, &'a T) -> bool,
    ) -> bool {
        let mut found = self.rough.overlapping(area);
        match &self.list {
            List::Leaf(items) => found
                .any(|index| is_near(items[index].bounds) && test(items[index].bounds, &items[index].value)),
            List::Branch(children) => found.any(|index| {
                is_near(children[index].bounds) && children[index].node.any(area, is_near, test)
            }),
        }
    }

    fn nearest(
        &self,
        distance: &impl Fn(Rect) -> f64,
        limit: &mut f64,
        visit: &mut impl FnMut(&T, &mut f64),
    ) {
        let mut distances = [f64::INFINITY; FAN];
        let count = match &self.list {
            List::Leaf(items) => {
                items.iter().zip(&mut distances).map(|(it, d)| *d = distance(it.bounds)).count()
            }
            List::Branch(all) => {
                all.iter().zip(&mut distances).map(|(it, d)| *d = distance(it.bounds)).count()
            }
        };
        while let Some(index) = (0..count).reduce(|a, b| if distances[b] < distances[a] { b } else { a })
            && distances[index] <= limit.min(f64::MAX)
        {
            distances[index] = f64::INFINITY;
            match &self.list {
                List::Leaf(items) => visit(&items[index].value, limit),
                List::Branch(children) => children[index].node.nearest(distance, limit, visit),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    fn listed(map: &BoxMap<usize>, area: Rect) -> Vec<usize> {
        let mut found = Vec::new();
        map.overlapping(area, |&index| found.push(index));
        found
    }

    #[test]
    fn an_edited_map_answers_as_a_fresh_one_and_leaves_its_clones_alone() {
        let mut random = Random::new(1);
        let mut point = || Vec2::new(random.between(-50.0, 50.0), random.between(-50.0, 50.0));
        let boxes: Vec<Rect> = (0..900).map(|_| Rect::point(point()).grow(1.0)).collect();
        let (mut edited, mut fresh) = (BoxMap::default(), BoxMap::default());
        (0..900).rev().for_each(|index| edited.insert(boxes[index], index as u64, index));
        let before = edited.clone();
        (0..900).filter(|index| index % 3 > 0).for_each(|index| edited.remove(boxes[index], index as u64));
        (0..900).step_by(3).for_each(|index| fresh.insert(boxes[index], index as u64, index));
        assert_eq!(listed(&before, before.bounds()).len(), 900);

        for _ in 0..20 {
            let (area, from) = (Rect::between(point(), point()), point());
            let mut found = listed(&edited, area);
            assert_eq!(found, listed(&fresh, area));
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter((0..900).step_by(3).filter(|&it| boxes[it].overlaps(area))));

            let (distance, mut least) = (|bounds: Rect| bounds.distance_squared(from), f64::INFINITY);
            edited.nearest(distance, &mut least, |&index, least| *least = distance(boxes[index]));
            assert_eq!(Some(least), boxes.iter().step_by(3).copied().map(distance).reduce(f64::min));
        }
    }
}
