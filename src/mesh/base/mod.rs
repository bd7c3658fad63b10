//! The mesh as it was baked: the faces of all tiles, joined into one list of cells, and indexed.

mod bins;
mod seams;

use std::ops::Range;
use std::sync::Arc;

use bins::Bins;
use glam::IVec2;

use super::bake::{Recipe, Tile, rank};
use super::polygon::{self, Polygon, WALL};
use crate::geometry::{BoxTree, Rect, Vec2};

pub(super) struct Base {
    pub recipe: Recipe,
    pub tiles: Vec<Arc<Tile>>,
    ranks: Vec<i64>,
    pub tile_tree: BoxTree,
    /// Where each tile's cells start, and where the last one's end.
    first_cells: Vec<u32>,
    /// They are all open, at a factor of one.
    pub cells: Vec<Polygon>,
    pub boxes: Vec<Rect>,
    pub gate_count: u32,
    bins: Bins,
}

impl Base {
    pub fn new(recipe: Recipe, tiles: Vec<Arc<Tile>>) -> Self {
        let mut cells = without_small_islands(seams::join(&tiles, &recipe), recipe.min_region_area);
        pin_corners(&mut cells);
        let gate_count = open_gates(&mut cells);
        let boxes: Vec<Rect> =
            cells.iter().map(|cell| Rect::around(cell.sides.iter().map(|side| side.start))).collect();
        for (cell, &rect) in cells.iter_mut().zip(&boxes) {
            let heights = tiles[cell.tile as usize].reliefs[cell.relief as usize].range(rect);
            cell.heights = [heights.low as f32, heights.high as f32];
        }
        let mut base = Self {
            ranks: tiles.iter().map(|tile| rank(tile.key)).collect(),
            tile_tree: BoxTree::new(tiles.iter().map(|tile| recipe.tile_rect(tile.key))),
            first_cells: (0..=tiles.len() as u32)
                .map(|tile| cells.partition_point(|cell| cell.tile < tile) as u32)
                .collect(),
            recipe,
            tiles,
            cells,
            boxes,
            gate_count,
            bins: Bins::default(),
        };
        for (index, tile) in base.tiles.iter().enumerate() {
            let boxes = (base.first_cells[index]..base.first_cells[index + 1])
                .map(|cell| (cell, base.boxes[cell as usize].grow(polygon::SAME_POINT)));
            base.bins.add_tile(recipe.tile_rect(tile.key), boxes);
        }
        base
    }

    pub fn cells_of(&self, tile: usize) -> Range<u32> {
        self.first_cells[tile]..self.first_cells[tile + 1]
    }

    pub fn tile(&self, key: IVec2) -> Option<usize> {
        self.ranks.binary_search(&rank(key)).ok()
    }

    /// Cells among which are all those over or under a point, in the one tile that it is in.
    pub fn cells_at(&self, point: Vec2) -> impl Iterator<Item = u32> {
        let key = self.recipe.tile_at(point);
        self.tile(key)
            .into_iter()
            .flat_map(move |tile| self.bins.cells_at(tile, self.recipe.tile_rect(key), point))
    }

    /// Visits the cells whose boxes overlap an area.
    pub fn cells_in(&self, area: Rect, mut visit: impl FnMut(u32)) {
        self.tile_tree.overlapping(area, |tile| {
            self.cells_of(tile).filter(|&cell| self.boxes[cell as usize].overlaps(area)).for_each(&mut visit)
        });
    }

    pub fn height(&self, polygon: &Polygon, point: Vec2) -> f64 {
        match polygon.heights {
            [low, high] if low == high => low.into(),
            _ => self.tiles[polygon.tile as usize].reliefs[polygon.relief as usize].height(point),
        }
    }
}

/// Gives the cells their exits, and counts the gates. Those between tiles come first: a long search reads no
/// others, so its memory lies close together.
fn open_gates(cells: &mut [Polygon]) -> u32 {
    let (mut outer, mut inner) = (0, 0);
    for id in 0..cells.len() as u32 {
        let new_gate = |_, to: u32| {
            let count =
                if cells[id as usize].tile == cells[to as usize].tile { &mut inner } else { &mut outer };
            std::mem::replace(count, *count + 1)
        };
        cells[id as usize].exits = polygon::exits(cells, id, |other| other < id, new_gate);
    }
    for Polygon { exits, tile, .. } in cells {
        exits.iter_mut().filter(|exit| exit.tile == *tile).for_each(|exit| exit.gate += outer);
    }
    outer + inner
}

fn without_small_islands(mut cells: Vec<Polygon>, least_area: f64) -> Vec<Polygon> {
    if least_area == 0.0 {
        return cells;
    }
    let (mut seen, mut is_kept) = (vec![false; cells.len()], vec![true; cells.len()]);
    for root in 0..cells.len() {
        let mut island = Vec::from_iter((!std::mem::replace(&mut seen[root], true)).then_some(root));
        let (mut next, mut area) = (0, 0.0);
        while let Some(cell) = island.get(next).map(|&cell| &cells[cell]) {
            let neighbours = cell.sides.iter().filter(|side| side.to != WALL).map(|side| side.to as usize);
            island.extend(neighbours.filter(|&to| !std::mem::replace(&mut seen[to], true)));
            (next, area) = (next + 1, area + cell.area());
        }
        island.into_iter().for_each(|cell| is_kept[cell] = area >= least_area);
    }
    let mut count = 0;
    let renumber = |&is_kept: &bool| {
        count += u32::from(is_kept);
        if is_kept { count - 1 } else { WALL }
    };
    let ids: Vec<u32> = is_kept.iter().map(renumber).collect();
    for (cell, &id) in cells.iter_mut().zip(&ids) {
        cell.cell = id;
        cell.sides.iter_mut().for_each(|side| side.to = ids.get(side.to as usize).copied().unwrap_or(WALL));
    }
    cells.retain(|cell| cell.cell != WALL);
    cells
}

/// Marks the corners that are on a wall, by going round each end of each wall.
fn pin_corners(cells: &mut [Polygon]) {
    for first in 0..cells.len() as u32 {
        for wall in 0..cells[first as usize].sides.len() {
            let mut next = (cells[first as usize].sides[wall].to == WALL).then_some((first, wall));
            while let Some((id, before)) = next {
                let side = cells[id as usize].after(before);
                let was_pinned = std::mem::replace(&mut cells[id as usize].sides[side].is_pinned, true);
                let (to, end) = (cells[id as usize].sides[side].to, cells[id as usize].ends(side)[1]);
                next = cells
                    .get(to as usize)
                    .filter(|_| !was_pinned)
                    .and_then(|other| Some((to, other.side_to(id, end)?)));
            }
        }
    }
}
