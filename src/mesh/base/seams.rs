//! Joins the faces of sheets and tiles where their seams lie against each other.

use std::sync::Arc;

use crate::geometry::{Interval, Rect, Vec2};
use crate::mesh::bake::{Across, Recipe, Relief, Tile};
use crate::mesh::outlines::Outlines;
use crate::mesh::polygon::{Ground, NEIGHBOURS, Polygons, SAME_POINT, WALL, name_across, neighbour};
use crate::network::TileKey;

/// How many metres two heights at a seam may differ by, besides a step, for the coarseness of a relief.
const HEIGHT_SLACK: f64 = 0.1;

struct Seam<'a> {
    /// The axis that it runs along, where it crosses the other, and which tile's width it is in.
    line: (usize, u64, i32),
    ends: [Vec2; 2],
    /// Its face, as the tile that is being joined names it.
    cell: u32,
    relief: &'a Relief,
}

impl<'a> Seam<'a> {
    fn new(tile: &'a Tile, ends: [Vec2; 2], cell: u32, relief: u32) -> Self {
        let axis = usize::from(ends[0].x == ends[1].x);
        let line = (axis, ends[0][1 - axis].to_bits(), tile.key.cell()[axis]);
        Self { line, ends, cell, relief: &tile.reliefs[relief as usize] }
    }

    fn along(&self) -> Interval {
        Interval::between(self.ends[0][self.line.0], self.ends[1][self.line.0])
    }

    /// The step between two seams of one line, if they lie against each other for at least `least_gap`.
    fn step_to(&self, other: &Self, least_gap: f64) -> Option<f64> {
        let is_opposite = (self.ends[1] - self.ends[0]).dot(other.ends[1] - other.ends[0]) < 0.0;
        (is_opposite
            && self.along().is_entered_by(other.along())
            && self.along().and(other.along()).length() >= least_gap)
            .then(|| {
                let mut middle = self.ends[0];
                middle[self.line.0] = self.along().and(other.along()).middle();
                (self.relief.height(middle) - other.relief.height(middle)).abs()
            })
    }
}

/// The seams that are joined, each pair both ways and in order. Where two storeys are within a step of one seam,
/// only the nearer is joined to it, so that every side has one twin that leads back.
fn joints(seams: &[Seam], most_step: f64, least_gap: f64) -> Vec<[usize; 2]> {
    let mut order: Vec<usize> = (0..seams.len()).collect();
    order.sort_by_key(|&index| seams[index].line);
    let (mut chosen, mut met) = (Vec::<[usize; 2]>::new(), Vec::new());
    for line in order.chunk_by(|&a, &b| seams[a].line == seams[b].line) {
        for &own in line {
            met.extend(line.iter().filter_map(|&other| {
                let step = seams[own].step_to(&seams[other], least_gap).filter(|&step| step <= most_step)?;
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

/// A cell for each face of a tile, in order. `tile_at` gives the tiles round it.
pub(super) fn join<'a>(
    tile: &'a Arc<Tile>,
    tile_at: impl Fn(TileKey) -> Option<&'a Tile>,
    recipe: &Recipe,
) -> Polygons {
    // Two neighbours list the seams between them in the same order, and so break ties alike.
    let mut tiles =
        Vec::from_iter((0..=NEIGHBOURS).filter_map(|way| Some((tile_at(neighbour(tile.key, way))?, way))));
    tiles.sort_by_key(|(tile, _)| tile.key);
    let (own, mut seams, mut first) = (recipe.grid().rect(tile.key).grow(SAME_POINT), Vec::new(), 0);
    for (tile, way) in tiles {
        first = if way == 0 { seams.len() } else { first };
        for face in 0..tile.face_count() {
            let edges = tile.edges(face).filter(|&(_, across)| across == Across::Seam);
            let edges = edges.map(|(ends, _)| ends.map(|end| tile.lattice.place(end)));
            let seam = |ends| Seam::new(tile, ends, name_across(way, face as u32), tile.ground(face).1);
            seams.extend(edges.filter(|&[a, b]| own.covers(Rect::between(a, b))).map(seam));
        }
    }
    let most_step = (2.0 * recipe.climb).min(recipe.climb.max(recipe.height / 2.0)) + HEIGHT_SLACK;
    let joints = joints(&seams, most_step, recipe.least_gap());
    // Seams come up again in the order in which they were listed.
    let (mut joints, mut seam) = (joints.iter().skip_while(move |joint| joint[0] < first).peekable(), first);
    let mut polygons = Outlines::like(tile);
    for face in 0..tile.face_count() {
        let edges = tile.edges(face).map(|(ends, across)| (ends.map(|end| tile.lattice.place(end)), across));
        let (area, relief) = tile.ground(face);
        let heights =
            tile.reliefs[relief as usize].range(Rect::around(edges.clone().map(|([start, _], _)| start)));
        let heights = [heights.low as f32, heights.high as f32];
        polygons.push(
            Ground { factor: 1.0, areas: 1 << area, cell: face as u32, relief, heights },
            |sides| {
                for ([start, end], across) in edges {
                    match across {
                        Across::Wall => sides.add_side(start, WALL),
                        Across::Face(other) => sides.add_side(start, other),
                        Across::Seam => {
                            let met = std::iter::from_fn(|| joints.next_if(|joint| joint[0] == seam));
                            sides.add_sides(
                                [start, end],
                                met.map(|&[_, other]| (seams[other].ends, seams[other].cell)),
                            );
                            seam += 1;
                        }
                    }
                }
            },
        );
    }
    polygons.finish()
}
