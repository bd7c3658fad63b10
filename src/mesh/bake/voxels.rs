//! Turns the shapes round one tile into columns of slabs.

use super::Recipe;
use crate::geometry::{Interval, Rect, Vec2, Vec3, from_above};
use crate::mesh::Shape;
use crate::mesh::shape::lid;

const NONE: u32 = u32::MAX;
/// Of two floors this near in height, in metres, the higher kind of area counts.
const SAME_FLOOR: f32 = 0.01;
/// A face that only touches a column, by this share of its width, is not in it.
const TOUCH: f64 = 1e-4;

/// A part of a column that a body cannot be in. Gaps too low for the body are filled.
#[derive(Clone, Copy)]
pub(super) struct Slab {
    pub bottom: f32,
    pub top: f32,
    /// The top of its highest face that is not too steep. Minus infinity if it has none.
    pub floor: f32,
    /// How far under that the middle of that face is.
    pub sag: f32,
    pub area: u8,
    above: u32,
}

impl Slab {
    fn absorb(&mut self, other: &Self) {
        let is_level = (other.floor - self.floor).abs() <= SAME_FLOOR;
        if is_level {
            self.area = self.area.max(other.area);
        } else if other.floor > self.floor {
            self.area = other.area;
        }
        if other.floor > self.floor {
            (self.floor, self.sag) = (other.floor, other.sag);
        }
        (self.bottom, self.top) = (self.bottom.min(other.bottom), self.top.max(other.top));
    }
}

pub(super) struct Triangle {
    pub corners: [Vec3; 3],
    /// None if it is too steep to stand on.
    pub area: Option<u8>,
    /// It is solid down to here.
    pub base: f64,
}

/// Visits the triangles that may lie in an area.
pub(super) fn each_triangle(shapes: &[&Shape], recipe: &Recipe, area: Rect, mut visit: impl FnMut(Triangle)) {
    let mut add = |corners: [Vec3; 3], kind: u8, base: f64| {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let is_floor = normal.y > 0.0 && from_above(normal).length() <= recipe.max_grade * normal.y;
        if normal != Vec3::ZERO {
            visit(Triangle { corners, area: is_floor.then_some(kind), base });
        }
    };
    for shape in shapes {
        match shape {
            Shape::Soup(soup) => soup.tree.overlapping(area, |index| {
                let (corners, kind) = soup.triangle(index);
                add(corners, kind, f64::INFINITY);
            }),
            Shape::Solid(prism, kind) => {
                lid(prism).for_each(|corners| add(corners, *kind, prism.heights.low))
            }
            Shape::Floor(_) | Shape::Wall(_) => {}
        }
    }
}

/// It is used for one tile after another.
#[derive(Default)]
pub(super) struct Voxels {
    /// The number of columns along each side.
    pub size: usize,
    lowest: Vec<u32>,
    slabs: Vec<Slab>,
    head_room: f32,
    /// The heights of one face in each column of one row.
    row: Vec<Interval>,
}

impl Voxels {
    pub fn fill(&mut self, shapes: &[&Shape], recipe: &Recipe, area: Rect, size: usize) {
        (self.size, self.head_room) = (size, recipe.height as f32 - 1e-3);
        self.slabs.clear();
        self.lowest.clear();
        self.lowest.resize(size * size, NONE);
        self.row.resize(size, Interval::EMPTY);

        let scale = size as f64 / (area.max.x - area.min.x);
        each_triangle(shapes, recipe, area, |Triangle { corners, area: kind, base }| {
            self.add_triangle(
                corners.map(|corner| ((from_above(corner) - area.min) * scale, corner.y)),
                kind,
                base,
            );
        });
    }

    /// A column's slabs, from the lowest up.
    pub fn column(&self, index: usize) -> impl Iterator<Item = &Slab> {
        let slab = |index: u32| self.slabs.get(index as usize);
        std::iter::successors(slab(self.lowest[index]), move |below| slab(below.above))
    }

    /// The columns or rows that a range lies in.
    fn cells(&self, range: Interval) -> std::ops::Range<usize> {
        let range = range.shrink(TOUCH);
        range.low.max(0.0) as usize..((range.high + 1.0).max(0.0) as usize).min(self.size)
    }

    /// `area` is none if it is too steep to stand on. It is solid down to `base`.
    fn add_triangle(&mut self, corners: [(Vec2, f64); 3], area: Option<u8>, base: f64) {
        let bounds = Rect::around(corners.map(|(at, _)| at));
        let is_level = corners[0].1 == corners[1].1 && corners[0].1 == corners[2].1;
        for row in self.cells(bounds.y()) {
            let (outline, count) = within_row(&corners, row as f64);
            let outline = &outline[..count];
            let across =
                outline.iter().fold(Interval::EMPTY, |all, point| all.hull(Interval::point(point.x)));
            let columns = self.cells(across);
            if columns.is_empty() {
                continue;
            }
            if is_level {
                self.row[columns.clone()].fill(Interval::point(corners[0].1));
            } else {
                self.measure_row(outline, columns.clone());
            }
            for column in columns {
                let Interval { low, high } = self.row[column];
                let floor = if area.is_some() { high as f32 } else { f32::NEG_INFINITY };
                let (bottom, top, sag) = (low.min(base) as f32, high as f32, (high - low) as f32 / 2.0);
                let slab = Slab { bottom, top, floor, sag, area: area.unwrap_or(0), above: NONE };
                if low <= high {
                    self.add_slab(row * self.size + column, slab);
                }
            }
        }
    }

    /// Finds the heights, in each column, of a convex outline whose points are column and height.
    fn measure_row(&mut self, outline: &[Vec2], columns: std::ops::Range<usize>) {
        self.row[columns.clone()].fill(Interval::EMPTY);
        for (&a, &b) in crate::geometry::round(outline) {
            let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
            let grade = (b.y - a.y) / (b.x - a.x);
            let cells = self.cells(Interval::new(a.x, b.x));
            for column in cells.start.max(columns.start)..cells.end.min(columns.end) {
                let (left, right) = (column as f64, column as f64 + 1.0);
                let enters = if a.x < left && left < b.x { a.y + (left - a.x) * grade } else { a.y };
                let leaves = if a.x < right && right < b.x { a.y + (right - a.x) * grade } else { b.y };
                self.row[column] = self.row[column].hull(Interval::between(enters, leaves));
            }
        }
    }

    fn add_slab(&mut self, column: usize, mut slab: Slab) {
        let (mut below, mut above, mut place) = (NONE, self.lowest[column], NONE);
        while let Some(other) = self.slabs.get(above as usize) {
            if other.bottom - slab.top >= self.head_room {
                break;
            }
            if slab.bottom - other.top >= self.head_room {
                below = above;
            } else {
                slab.absorb(other);
                place = above;
            }
            above = other.above;
        }
        slab.above = above;
        if place == NONE {
            place = self.slabs.len() as u32;
            self.slabs.push(slab);
        }
        self.slabs[place as usize] = slab;
        *self.slabs.get_mut(below as usize).map_or(&mut self.lowest[column], |below| &mut below.above) =
            place;
    }
}

/// The part of a triangle that lies in a row, as seen from the side: each point is a column and a height.
fn within_row(corners: &[(Vec2, f64); 3], row: f64) -> ([Vec2; 6], usize) {
    let (mut outline, mut count) = ([Vec2::ZERO; 6], 0);
    for (&(a, a_height), &(b, b_height)) in crate::geometry::round(corners) {
        let inside = Interval::new(row, row + 1.0).times(a.y, b.y - a.y).and(Interval::UNIT);
        if !inside.is_empty() {
            let (from, to) = (Vec2::new(a.x, a_height), Vec2::new(b.x, b_height));
            outline[count..count + 2]
                .copy_from_slice(&[inside.low, inside.high].map(|part| from + (to - from) * part));
            count += 2;
        }
    }
    (outline, count)
}
