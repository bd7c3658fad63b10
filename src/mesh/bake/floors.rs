//! Finds the tops of slabs that a body can stand on, clear of walls and ledges.

use glam::IVec2;

use super::Recipe;
use super::voxels::Voxels;
use crate::base::limits::NOT_WALKABLE;

pub(super) const NONE: u32 = u32::MAX;

/// The four ways to a neighbour, anticlockwise. Each is two places from its opposite.
pub(super) const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
pub(super) const EAST: usize = 0;
pub(super) const NORTH: usize = 1;
pub(super) const WEST: usize = 2;
pub(super) const SOUTH: usize = 3;

/// The top of one slab.
pub(super) struct Floor {
    /// The floor that a body can step to in each way.
    pub next: [u32; 4],
    top: f32,
    ceiling: f32,
    /// The height of the middle of it.
    pub height: f32,
    pub area: u8,
    /// To the nearest floor that has a wall or a ledge beside it, in half voxels.
    clearance: u8,
    pub is_open: bool,
}

pub(super) struct Floors {
    pub size: usize,
    /// Where each column's floors start, row after row.
    first: Vec<u32>,
    pub all: Vec<Floor>,
    /// Whether floors of very different heights may lie within a few columns of each other.
    pub has_cliffs: bool,
    recipe: Recipe,
}

impl Floors {
    /// Floors within `erosion` voxels of a wall or a ledge are closed.
    pub fn new(voxels: &Voxels, recipe: &Recipe, erosion: usize) -> Self {
        let columns = voxels.size * voxels.size;
        let mut floors = Self {
            size: voxels.size,
            has_cliffs: false,
            recipe: *recipe,
            first: Vec::with_capacity(columns + 1),
            all: Vec::with_capacity(columns),
        };
        for column in 0..columns {
            floors.first.push(floors.all.len() as u32);
            let mut slabs = voxels.column(column).peekable();
            while let Some(slab) = slabs.next() {
                floors.all.push(Floor {
                    next: [NONE; 4],
                    top: slab.top,
                    ceiling: slabs.peek().map_or(f32::INFINITY, |above| above.bottom),
                    height: if slab.top == slab.floor { slab.floor - slab.sag } else { slab.top },
                    area: slab.area,
                    clearance: 0,
                    is_open: slab.top - slab.floor <= recipe.climb as f32 && slab.area != NOT_WALKABLE,
                });
            }
        }
        floors.first.push(floors.all.len() as u32);
        let is_stacked =
            |column| floors.column(column).filter(|&floor| floors.all[floor as usize].is_open).count() > 1;
        floors.has_cliffs = erosion < 2 || (floors.all.len() > 1 && (0..columns).any(is_stacked));
        floors.join(voxels, recipe);
        floors.erode(erosion);
        floors
    }

    /// The most that one storey can rise over a few columns.
    pub fn most_rise(&self, columns: f32) -> f32 {
        let Recipe { climb, height, max_grade, voxel, .. } = self.recipe;
        (climb as f32 * columns)
            .min(height as f32 / 2.0 + (voxel.unwrap_or(0.0) * max_grade) as f32 * columns)
    }

    pub fn column(&self, column: usize) -> std::ops::Range<u32> {
        self.first[column]..self.first[column + 1]
    }

    /// The floor that a body can step to, if that is open.
    pub fn open_beside(&self, floor: u32, way: usize) -> Option<u32> {
        let next = self.all[floor as usize].next[way];
        self.all.get(next as usize).is_some_and(|next| next.is_open).then_some(next)
    }

    /// Joins neighbours, and closes each floor on the brink of a drop, since it may cover little of its column.
    fn join(&mut self, voxels: &Voxels, recipe: &Recipe) {
        let (size, climb, height) = (self.size, recipe.climb as f32, recipe.height as f32 - 1e-3);
        for column in 0..size * size - size {
            for (way, beside) in [(EAST, column + 1), (NORTH, column + size)] {
                for here in self.column(column).filter(|_| way == NORTH || beside % size != 0) {
                    let floor = &self.all[here as usize];
                    let there = self.column(beside).find(|&there| {
                        let other = &self.all[there as usize];
                        let room = floor.ceiling.min(other.ceiling) - floor.top.max(other.top);
                        (floor.top - other.top).abs() <= climb
                            && room >= height
                            && other.next[way + 2] == NONE
                    });
                    if let Some(there) = there {
                        self.all[here as usize].next[way] = there;
                        self.all[there as usize].next[way + 2] = here;
                    }
                }
            }
        }
        for column in size..size * size - size {
            for here in self.column(column) {
                let floor = &mut self.all[here as usize];
                let beside = [column + 1, column + size, column - 1, column - size];
                let drops = |way: usize| {
                    let stops = |slab: &super::voxels::Slab| {
                        slab.top >= floor.top - climb && slab.bottom < floor.top + height
                    };
                    floor.next[way] == NONE && !voxels.column(beside[way]).any(stops)
                };
                floor.is_open &= floor.next.iter().all(|&next| next != NONE) || !(0..4).any(drops);
            }
        }
    }

    /// Measures clearance in two sweeps, with a straight step as two and a diagonal one as three.
    fn erode(&mut self, erosion: usize) {
        let count = self.all.len() as u32;
        for floor in 0..count {
            let is_inner =
                self.all[floor as usize].is_open && (0..4).all(|way| self.open_beside(floor, way).is_some());
            self.all[floor as usize].clearance = if is_inner { u8::MAX } else { 0 };
        }
        (0..count).for_each(|floor| self.relax(floor, [WEST, SOUTH]));
        (0..count).rev().for_each(|floor| self.relax(floor, [EAST, NORTH]));
        self.all.iter_mut().for_each(|floor| floor.is_open &= usize::from(floor.clearance) >= 2 * erosion);
    }

    #[inline]
    fn relax(&mut self, floor: u32, ways: [usize; 2]) {
        let mut least = self.all[floor as usize].clearance;
        if least == 0 {
            return;
        }
        for way in ways {
            let straight = &self.all[self.all[floor as usize].next[way] as usize];
            let diagonal =
                self.all.get(straight.next[(way + 1) % 4] as usize).map_or(u8::MAX, |floor| floor.clearance);
            least = least.min(straight.clearance.saturating_add(2)).min(diagonal.saturating_add(3));
        }
        self.all[floor as usize].clearance = least;
    }
}
