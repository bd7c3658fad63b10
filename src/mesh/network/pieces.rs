//! Makes a tile's polygons from its cells and their pieces, and joins them to each other and to their neighbours.

use std::ops::Range;
use std::sync::Arc;

use super::cut::{self, Cut, Cutter};
use crate::geometry::{BoxMap, Rect, Vec2, round};
use crate::mesh::base::Cells;
use crate::mesh::outlines::Outlines;
use crate::mesh::polygon::{Ground, NEIGHBOURS, Polygon, Polygons, name_across, neighbour};
use crate::network::TileKey;
use crate::space::Prices;

/// The polygon that the second piece of a cell is, and the pieces.
type CutCell = (u32, Arc<Cut>);

/// How the cells of one tile are cut.
#[derive(Clone, Default, PartialEq)]
pub(in crate::mesh) struct Cuts {
    /// Empty if no cell is cut.
    of_cell: Arc<[Option<CutCell>]>,
}

impl Cuts {
    /// Cuts again the cells that overlap any of these areas.
    pub fn renewed(&self, cells: &Cells, areas: &[Rect], cutters: &BoxMap<Arc<Cutter>>) -> Self {
        let mut of_cell = self.of_cell.to_vec();
        of_cell.resize(cells.polygons.len() as usize, None);
        let mut touched = Vec::from_iter(areas.iter().flat_map(|&area| cells.overlapping(area)));
        touched.sort_unstable_by_key(|cell| cell.index);
        touched.dedup_by_key(|cell| cell.index);
        for cell in touched {
            let mut near = Vec::new();
            cutters.overlapping(cell.bounds(), |cutter| near.push(&**cutter));
            of_cell[cell.index as usize] = Cut::new(cell, near).map(|cut| (0, Arc::new(cut)));
        }
        let mut next = cells.polygons.len();
        for (second, cut) in of_cell.iter_mut().flatten() {
            *second = next;
            next += cut.pieces.len() as u32 - 1;
        }
        if of_cell.iter().all(Option::is_none) { Self::default() } else { Self { of_cell: of_cell.into() } }
    }

    /// The tiles whose polygons differ between the two: this one, and those that a cell which differs lies against.
    pub fn tiles_changed_from(&self, old: &Self, cells: &Cells) -> impl Iterator<Item = TileKey> {
        let mut ways = 0;
        for cell in cells.polygons.iter().filter(|cell| self.get(cell.index) != old.get(cell.index)) {
            ways = cell
                .sides()
                .filter_map(|side| cell.across(side))
                .fold(ways | 1, |ways, (way, _)| ways | 1 << way);
        }
        (0..=NEIGHBOURS).filter(move |way| ways >> way & 1 == 1).map(|way| neighbour(cells.polygons.key, way))
    }

    #[inline]
    fn get(&self, cell: u32) -> Option<&(u32, Arc<Cut>)> {
        self.of_cell.get(cell as usize)?.as_ref()
    }

    /// The polygons of a cell after its first.
    #[inline]
    pub fn later_pieces(&self, cell: u32) -> Range<u32> {
        self.get(cell).map_or(0..0, |(second, cut)| *second..second + cut.pieces.len() as u32 - 1)
    }

    /// The edges of the pieces of a cell that lie on a line, each with its polygon as a tile that is this `way` off
    /// names it. None if the cell is whole.
    fn on_line(&self, cell: u32, line: u32, way: u32) -> Option<impl Iterator<Item = ([Vec2; 2], u32)>> {
        let (second, cut) = self.get(cell)?;
        let polygon = move |piece: u32| name_across(way, if piece == 0 { cell } else { second + piece - 1 });
        Some(cut.on_line(line).map(move |(ends, piece)| (ends, polygon(piece))))
    }
}

pub(super) fn assemble<'a>(
    cells: &Cells,
    cuts: &Cuts,
    cuts_at: impl Fn(TileKey) -> Option<(&'a Arc<Cells>, &'a Cuts)>,
    prices: &Prices,
) -> Polygons {
    let around: [_; NEIGHBOURS as usize + 1] =
        std::array::from_fn(|way| cuts_at(neighbour(cells.polygons.key, way as u32)));
    let ground = |cell: Polygon, piece: Option<&cut::Piece>| {
        let areas =
            if cells.is_kept(cell.index) { piece.map_or(cell.areas, |it| it.areas(cell.areas)) } else { 0 };
        Ground { areas, factor: cut::factor(prices, areas), ..*cell }
    };
    if around.iter().flatten().all(|(_, cuts)| cuts.of_cell.is_empty()) {
        return cells.polygons.with_ground(|cell| ground(cell, None));
    }
    // Adds the sides along a stretch of one of a cell's own.
    let outward = |cell: Polygon, side: usize, ends, sides: &mut Outlines| {
        let pieces_across = cell.across(side).and_then(|(way, other)| {
            let (cells, cuts) = around[way as usize].filter(|(_, cuts)| cuts.get(other).is_some())?;
            cuts.on_line(other, cell.twin(side, &cells.polygons.get(other))? as u32, way)
        });
        match pieces_across {
            Some(pieces) => sides.add_sides(ends, pieces),
            None => sides.add_side(ends[0], cell.to(side)),
        }
    };
    let mut polygons = Outlines::like(&cells.polygons.baked);
    let mut add = |cell: Polygon, piece: Option<&cut::Piece>| {
        polygons.push(ground(cell, piece), |sides| {
            let Some(piece) = piece else {
                return cell.sides().for_each(|side| outward(cell, side, cell.ends(side), sides));
            };
            for (&(a, line), &(b, _)) in round(&piece.ring) {
                if (line as usize) < cell.sides().len() {
                    outward(cell, line as usize, [a, b], sides);
                } else {
                    sides.add_sides([a, b], cuts.on_line(cell.index, line, 0).into_iter().flatten());
                }
            }
        });
    };
    let pieces = |cell: Polygon| cuts.get(cell.index).map_or(&[][..], |(_, cut)| &cut.pieces);
    cells.polygons.iter().for_each(|cell| add(cell, pieces(cell).first()));
    for cell in cells.polygons.iter() {
        pieces(cell).iter().skip(1).for_each(|piece| add(cell, Some(piece)));
    }
    polygons.finish()
}
