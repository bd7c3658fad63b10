//! Joins the faces of sheets and tiles where their seams lie against each other.

use std::sync::Arc;

use crate::geometry::{Interval, Vec2, round};
use crate::mesh::bake::{Across, Recipe, Relief, Tile};
use crate::mesh::polygon::{Polygon, Side, WALL, add_sides};

/// How many metres two heights at a seam may differ by, besides a step, for the coarseness of a relief.
const HEIGHT_SLACK: f64 = 0.1;

struct Seam<'a> {
    /// The axis that it runs along, where it crosses the other, and which tile's width it is in.
    line: (usize, u64, i32),
    ends: [Vec2; 2],
    cell: u32,
    relief: &'a Relief,
}

impl<'a> Seam<'a> {
    fn new(tile: &'a Tile, ends: [Vec2; 2], cell: u32, relief: u32) -> Self {
        let axis = usize::from(ends[0].x == ends[1].x);
        let line = (axis, ends[0][1 - axis].to_bits(), tile.key[axis]);
        Self { line, ends, cell, relief: &tile.reliefs[relief as usize] }
    }

    fn along(&self) -> Interval {
        Interval::between(self.ends[0][self.line.0], self.ends[1][self.line.0])
    }

    /// The step between two seams of one line, if they lie against each other.
    fn step_to(&self, other: &Self) -> Option<f64> {
        let is_opposite = (self.ends[1] - self.ends[0]).dot(other.ends[1] - other.ends[0]) < 0.0;
        (is_opposite && self.along().is_entered_by(other.along())).then(|| {
            let mut middle = self.ends[0];
            middle[self.line.0] = self.along().and(other.along()).middle();
            (self.relief.height(middle) - other.relief.height(middle)).abs()
        })
    }
}

/// The seams that are joined, each pair both ways and in order. Where two storeys are within a step of one seam,
/// only the nearer is joined to it, so that every side has one twin that leads back.
fn joints(seams: &[Seam], most_step: f64) -> Vec<[usize; 2]> {
    let mut order: Vec<usize> = (0..seams.len()).collect();
    order.sort_by_key(|&index| seams[index].line);
    let (mut chosen, mut met) = (Vec::<[usize; 2]>::new(), Vec::new());
    for line in order.chunk_by(|&a, &b| seams[a].line == seams[b].line) {
        for &own in line {
            met.extend(line.iter().filter_map(|&other| {
                let step = seams[own].step_to(&seams[other]).filter(|&step| step <= most_step)?;
                Some((step.to_bits(), other))
            }));
            met.sort_unstable();
            let first = chosen.len();
            for (_, other) in met.drain(..) {
                let shared = seams[own].along().and(seams[other].along());
                if !chosen[first..].iter().any(|&[_, nearer]| seams[nearer].along().is_entered_by(shared)) {
                    chosen.push([own, other]);
                }
            }
        }
    }
    chosen.sort_unstable();
    chosen.iter().copied().filter(|&[own, other]| chosen.binary_search(&[other, own]).is_ok()).collect()
}

/// A cell for each face, in order. They have no exits or heights yet.
pub(super) fn join(tiles: &[Arc<Tile>], recipe: &Recipe) -> Vec<Polygon> {
    let faces = || {
        tiles
            .iter()
            .zip(0..)
            .flat_map(|(tile, index)| tile.faces.iter().zip(0..).map(move |face| (tile, index, face)))
            .zip(0..)
    };
    let mut seams = Vec::new();
    for ((tile, _, (face, _)), cell) in faces() {
        let edges = round(&face.edges).filter(|(edge, _)| edge.1 == Across::Seam);
        seams.extend(edges.map(|(a, b)| Seam::new(tile, [a.0, b.0], cell, face.relief)));
    }
    let most_step = (2.0 * recipe.climb).min(recipe.climb.max(recipe.height / 2.0)) + HEIGHT_SLACK;
    let joints = joints(&seams, most_step);
    // Seams come up again in the order in which they were listed.
    let (mut joints, mut seam) = (joints.iter().peekable(), 0);
    let cells = faces().map(|((_, index, (face, in_tile)), cell): ((_, u32, (_, u32)), u32)| {
        let mut sides = Vec::with_capacity(face.edges.len());
        for (&(start, across), &(end, _)) in round(&face.edges) {
            match across {
                Across::Wall => sides.push(Side::new(start, WALL)),
                Across::Face(other) => sides.push(Side::new(start, cell - in_tile + other)),
                Across::Seam => {
                    let met = std::iter::from_fn(|| joints.next_if(|joint| joint[0] == seam));
                    let met = met.map(|&[_, other]| (seams[other].ends, seams[other].cell));
                    add_sides([start, end], met, &mut sides);
                    seam += 1;
                }
            }
        }
        Polygon {
            sides: sides.into(),
            factor: 1.0,
            cell,
            tile: index,
            relief: face.relief,
            areas: 1 << face.area,
            ..Polygon::default()
        }
    });
    cells.collect()
}
