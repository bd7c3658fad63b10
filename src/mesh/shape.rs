//! The geometry that a game adds.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use crate::geometry::{Bounds, BoxTree, Interval, Prism, Rect, Vec2, Vec3, from_above, lift, round};

/// Exact shapes have whole coordinates, in this many metres. The farthest point fits 30 bits.
pub(super) const GRAIN: f64 = 1.0 / 4096.0;

pub(super) type Ring = Vec<IntPoint<i32>>;

pub(crate) enum Shape {
    /// Faces with no thickness. They are walked on from the side from which their corners run anticlockwise.
    Soup(Soup),
    /// Solid through, with the kind of area of its top.
    Solid(Prism, u8),
    /// Seen from above: ground to walk on.
    Floor(Outline),
    /// Seen from above: something that stops bodies and hides.
    Wall(Outline),
}

impl Shape {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Soup(soup) => soup.bounds,
            Self::Solid(prism, _) => Bounds::over(prism.footprint(), prism.heights),
            Self::Floor(outline) | Self::Wall(outline) => Bounds::over(outline.bounds, Interval::point(0.0)),
        }
    }

    pub fn triangles(&self) -> usize {
        if let Self::Soup(soup) = self { soup.triangles.len() } else { 0 }
    }

    pub fn edges(&self) -> usize {
        match self {
            Self::Soup(_) => 0,
            Self::Solid(prism, _) => prism.ring.len(),
            Self::Floor(outline) | Self::Wall(outline) => outline.rings.iter().map(Vec::len).sum(),
        }
    }

    /// Whether any part of it that might be walked on lies near an area.
    pub(super) fn has_ground_in(&self, area: Rect) -> bool {
        match self {
            Self::Soup(soup) => soup.tree.any(area, |_| true),
            Self::Solid(..) | Self::Floor(_) => self.bounds().footprint().overlaps(area),
            Self::Wall(_) => false,
        }
    }

    /// Whether the segment from `a` to `b` passes through it.
    pub(super) fn hides(&self, a: Vec3, b: Vec3) -> bool {
        let (from, to) = (from_above(a), from_above(b));
        match self {
            Self::Soup(soup) => {
                soup.tree.any_along(from, to, |index| pierces(soup.triangle(index).0, a, b).is_some())
            }
            Self::Solid(prism, _) => part_inside(prism, a, b).length() > 0.0,
            Self::Floor(_) => false,
            Self::Wall(outline) => outline.crossings(from, to).next().is_some(),
        }
    }

    /// If `a` is inside it, the share of the way to `b` at which that leads out.
    pub(super) fn way_out(&self, a: Vec3, b: Vec3) -> Option<f64> {
        let (from, to) = (from_above(a), from_above(b));
        match self {
            // Under a face that points up, and behind the one that it meets.
            Self::Soup(soup) => {
                let is_covered =
                    soup.first_pierced(a, a.with_y(soup.bounds.max.y + 1.0)).is_some_and(|it| it.1);
                soup.first_pierced(a, b)
                    .filter(|&(_, is_from_behind)| is_covered && is_from_behind)
                    .map(|it| it.0)
            }
            Self::Solid(prism, _) => {
                Some(part_inside(prism, a, b)).filter(|it| it.contains(0.0)).map(|it| it.high)
            }
            Self::Floor(_) => None,
            Self::Wall(outline) => {
                outline.contains(from).then(|| outline.crossings(from, to).fold(1.0, f64::min))
            }
        }
    }
}

/// The shares of the way from `a` to `b` that are inside a prism.
fn part_inside(prism: &Prism, a: Vec3, b: Vec3) -> Interval {
    let (from, to) = (from_above(a), from_above(b));
    let inside = prism.edges().map(|[p, q]| {
        Interval::new(0.0, f64::INFINITY).times((q - p).perp_dot(from - p), (q - p).perp_dot(to - from))
    });
    let heights = prism.heights.shrink(GRAIN).times(a.y, b.y - a.y);
    inside.fold(heights.and(Interval::UNIT), Interval::and)
}

/// If a segment passes through a triangle, and does not only end on it: at what share of its length, and whether
/// from behind.
fn pierces([p, q, r]: [Vec3; 3], a: Vec3, b: Vec3) -> Option<(f64, bool)> {
    let normal = (q - p).cross(r - p).normalize_or_zero();
    let (before, after) = (normal.dot(a - p), normal.dot(b - p));
    if before.min(after) > -GRAIN || before.max(after) < GRAIN {
        return None;
    }
    let share = before / (before - after);
    let is_inside = |(&from, &to): (&Vec3, &Vec3)| {
        (to - from).cross(a.lerp(b, share) - from).dot(normal) >= -GRAIN * GRAIN
    };
    round(&[p, q, r]).all(is_inside).then_some((share, before < 0.0))
}

pub(crate) struct Soup {
    pub vertices: Vec<Vec3>,
    /// With the kind of area of each.
    pub triangles: Vec<([u32; 3], u8)>,
    pub(super) tree: BoxTree,
    bounds: Bounds,
}

impl Soup {
    /// Every index must be in range.
    pub fn new(vertices: Vec<Vec3>, triangles: Vec<([u32; 3], u8)>) -> Self {
        let boxes = triangles.iter().map(|(corners, _)| {
            corners
                .iter()
                .fold(Bounds::EMPTY, |all, &corner| all.hull(Bounds::point(vertices[corner as usize])))
        });
        let (bounds, tree) =
            (boxes.clone().fold(Bounds::EMPTY, Bounds::hull), BoxTree::new(boxes.map(Bounds::footprint)));
        Self { vertices, triangles, tree, bounds }
    }

    fn first_pierced(&self, a: Vec3, b: Vec3) -> Option<(f64, bool)> {
        let mut first = None::<(f64, bool)>;
        self.tree.any_along(from_above(a), from_above(b), |index| {
            first = pierces(self.triangle(index).0, a, b)
                .filter(|it| first.is_none_or(|first| *it < first))
                .or(first);
            false
        });
        first
    }

    pub(super) fn triangle(&self, index: usize) -> ([Vec3; 3], u8) {
        let (corners, area) = self.triangles[index];
        (corners.map(|corner| self.vertices[corner as usize]), area)
    }
}

/// The faces of a prism's top, as a fan.
pub(super) fn lid(prism: &Prism) -> impl Iterator<Item = [Vec3; 3]> {
    prism.ring[1..]
        .windows(2)
        .map(|pair| [prism.ring[0], pair[1], pair[0]].map(|at| lift(at, prism.heights.high)))
}

/// A part of the plane, which lies to the left of each of its rings.
pub(crate) struct Outline {
    pub(super) rings: Vec<Ring>,
    bounds: Rect,
}

impl Outline {
    /// What the first ring encloses, less what the others do. They may run either way, and cross. None if
    /// that leaves nothing.
    pub fn new(rings: &[Vec<Vec2>]) -> Option<Self> {
        let filled = |ring: &Vec<Vec2>| {
            let ring: Ring = ring.iter().map(|&point| to_grain(point / GRAIN)).collect();
            Overlay::from_subj(&ring).overlay(OverlayRule::Subject, FillRule::EvenOdd)
        };
        let (outer, holes) = rings.split_first()?;
        let mut overlay = Overlay::from_subj(&filled(outer));
        holes.iter().for_each(|hole| overlay.add_source(&filled(hole), ShapeType::Clip));
        let rings = overlay.overlay(OverlayRule::Difference, FillRule::NonZero).concat();
        (!rings.is_empty()).then(|| Self::of(rings))
    }

    pub fn rect(rect: Rect) -> Self {
        Self::of(vec![rect.corners().map(|corner| to_grain(corner / GRAIN)).into()])
    }

    pub(super) fn of(rings: Vec<Ring>) -> Self {
        Self { bounds: Rect::around(rings.iter().flatten().map(|&point| from_grain(point) * GRAIN)), rings }
    }

    /// Each ring, in metres.
    pub fn corners(&self) -> impl Iterator<Item = Vec<Vec2>> {
        self.rings.iter().map(|ring| ring.iter().map(|&corner| from_grain(corner) * GRAIN).collect())
    }

    pub(super) fn contains(&self, point: Vec2) -> bool {
        self.crossings(point, point.with_x(self.bounds.max.x.max(point.x) + 1.0)).count() % 2 == 1
    }

    /// The shares of the way between two points at which it crosses an edge.
    fn crossings(&self, from: Vec2, to: Vec2) -> impl Iterator<Item = f64> {
        self.edges().filter_map(move |[p, q]| {
            let [before, after] = [from, to].map(|end| (q - p).perp_dot(end - p));
            let is_left = |end: Vec2| (to - from).perp_dot(end - from) > 0.0;
            ((before > 0.0) != (after > 0.0) && is_left(p) != is_left(q)).then(|| before / (before - after))
        })
    }

    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.rings
            .iter()
            .flat_map(|ring| round(ring))
            .map(|(&a, &b)| [a, b].map(|end| from_grain(end) * GRAIN))
    }
}

pub(super) fn to_grain(point: Vec2) -> IntPoint<i32> {
    IntPoint::new(point.x.round() as i32, point.y.round() as i32)
}

pub(super) fn from_grain(point: IntPoint<i32>) -> Vec2 {
    Vec2::new(point.x.into(), point.y.into())
}
