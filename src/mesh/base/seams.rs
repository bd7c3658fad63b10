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

    fn meets(&self, other: &Self, most_step: f64) -> bool {
        let axis = self.line.0;
        let [own, theirs] =
            [self, other].map(|seam| Interval::between(seam.ends[0][axis], seam.ends[1][axis]));
        let is_opposite = (self.ends[1] - self.ends[0]).dot(other.ends[1] - other.ends[0]) < 0.0;
        let mut middle = self.ends[0];
        middle[axis] = own.and(theirs).middle();
        is_opposite
            && own.is_entered_by(theirs)
            && (self.relief.height(middle) - other.relief.height(middle)).abs() <= most_step
    }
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
    seams.sort_by_key(|seam| seam.line);

    let most_step = (2.0 * recipe.climb).min(recipe.climb.max(recipe.height / 2.0)) + HEIGHT_SLACK;
    let cells = faces().map(|((tile, index, (face, in_tile)), cell): ((_, u32, (_, u32)), u32)| {
        let mut sides = Vec::with_capacity(face.edges.len());
        for (&(start, across), &(end, _)) in round(&face.edges) {
            match across {
                Across::Wall => sides.push(Side::new(start, WALL)),
                Across::Face(other) => sides.push(Side::new(start, cell - in_tile + other)),
                Across::Seam => {
                    let seam = Seam::new(tile, [start, end], cell, face.relief);
                    let from = seams.partition_point(|other| other.line < seam.line);
                    let in_line = seams[from..].iter().take_while(|other| other.line == seam.line);
                    let met = in_line.filter(|other| seam.meets(other, most_step));
                    add_sides(seam.ends, met.map(|other| (other.ends, other.cell)), &mut sides);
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
