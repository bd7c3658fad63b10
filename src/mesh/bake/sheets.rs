//! Parts a tile's floors into sheets, each of which can be laid flat.
//!
//! A run of floors from west to east is never split, so sheets meet only along lines between rows.

use glam::IVec2;

use super::floors::{EAST, Floor, Floors, NONE, NORTH, SOUTH, WAYS, WEST};

/// Heights are blended over this many columns, so within that a sheet must not hold two storeys.
const BLEND: i32 = 3;
/// The columns that are looked at for that. A storey is wider than the gaps between them.
const ROUND_ABOUT: [IVec2; 4] = [IVec2::new(1, 1), IVec2::new(2, 0), IVec2::new(2, 2), IVec2::new(BLEND, 0)];

/// Floors that are joined to each other, at most one to a column. Any two in neighbouring columns are joined.
pub(super) struct Sheet<'a> {
    floors: &'a Floors,
    /// The columns along each side of the tile.
    size: i32,
    /// Its floor in each column, with an empty border.
    grid: Vec<u32>,
    /// The least column that it has, and the greatest.
    pub extent: [IVec2; 2],
}

impl Sheet<'_> {
    fn index(&self, at: IVec2) -> usize {
        ((at.y + BLEND) * (self.size + 2 * BLEND) + at.x + BLEND) as usize
    }

    /// `at` may be up to one column outside the tile.
    pub fn floor(&self, at: IVec2) -> Option<&Floor> {
        self.floors.all.get(self.grid[self.index(at)] as usize)
    }

    /// Whether the floor at `at` leads on to another, in this sheet or not.
    pub fn leads_on(&self, at: IVec2, way: usize) -> bool {
        self.floors.open_beside(self.grid[self.index(at)], way).is_some()
    }

    pub fn columns(&self) -> impl Iterator<Item = IVec2> + use<> {
        let [min, max] = self.extent;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
    }

    /// The whole run that a floor is in.
    fn run(&self, mut at: IVec2, mut floor: u32, run: &mut Vec<(IVec2, u32)>) {
        while let Some(next) = self.floors.open_beside(floor, WEST).filter(|_| at.x > 0) {
            (at, floor) = (at + WAYS[WEST], next);
        }
        run.clear();
        run.push((at, floor));
        while let Some(next) = self.floors.open_beside(floor, EAST).filter(|_| at.x + 1 < self.size) {
            (at, floor) = (at + WAYS[EAST], next);
            run.push((at, floor));
        }
    }

    fn fits(&self, at: IVec2, floor: u32) -> bool {
        let next = self.floors.all[floor as usize].next;
        let agrees = |way: usize| [NONE, next[way]].contains(&self.grid[self.index(at + WAYS[way])]);
        let is_near = |offset: IVec2| {
            let (height, columns) = (self.floors.all[floor as usize].height, offset.abs().element_sum());
            self.floor(at + offset)
                .is_none_or(|other| (other.height - height).abs() <= self.floors.most_rise(columns as f32))
        };
        let is_one_storey =
            || WAYS.iter().all(|way| ROUND_ABOUT.iter().all(|&offset| is_near(way.rotate(offset))));
        self.grid[self.index(at)] == NONE
            && (0..4).all(agrees)
            && (!self.floors.has_cliffs || is_one_storey())
    }

    /// Takes every run that it can, starting from one floor.
    fn grow(&mut self, seed: (IVec2, u32), taken: &mut [bool]) {
        self.extent = [seed.0; 2];
        let (mut waiting, mut run) = (std::collections::VecDeque::from([seed]), Vec::new());
        while let Some((at, floor)) = waiting.pop_front() {
            if taken[floor as usize] {
                continue;
            }
            self.run(at, floor, &mut run);
            if !run.iter().all(|&(at, floor)| self.fits(at, floor)) {
                continue;
            }
            let mut last = [NONE; 4];
            for &(at, floor) in &run {
                let index = self.index(at);
                (self.grid[index], taken[floor as usize]) = (floor, true);
                for way in
                    [NORTH, SOUTH].into_iter().filter(|&way| (0..self.size).contains(&(at + WAYS[way]).y))
                {
                    let next = self.floors.open_beside(floor, way).filter(|&next| !taken[next as usize]);
                    // One floor speaks for its whole run.
                    let is_new = |next: &u32| {
                        last[way] == NONE || self.floors.all[*next as usize].next[WEST] != last[way]
                    };
                    waiting.extend(next.filter(is_new).map(|next| (at + WAYS[way], next)));
                    last[way] = next.unwrap_or(NONE);
                }
            }
            self.extent = [self.extent[0].min(run[0].0), self.extent[1].max(run[run.len() - 1].0)];
        }
    }
}

/// Visits the sheets of the floors that lie inside a border this many columns wide.
pub(super) fn each_sheet(floors: &Floors, border: usize, mut visit: impl FnMut(&Sheet)) {
    let size = floors.size - 2 * border;
    let mut sheet = Sheet {
        floors,
        size: size as i32,
        grid: vec![NONE; (size + 2 * BLEND as usize).pow(2)],
        extent: [IVec2::ZERO; 2],
    };
    let mut taken: Vec<bool> = floors.all.iter().map(|floor| !floor.is_open).collect();
    for (x, y) in (0..size).flat_map(|y| (0..size).map(move |x| (x, y))) {
        for floor in floors.column((y + border) * floors.size + x + border) {
            if taken[floor as usize] {
                continue;
            }
            sheet.grow((IVec2::new(x as i32, y as i32), floor), &mut taken);
            visit(&sheet);
            let [first, last] = sheet.extent.map(|at| sheet.index(at));
            sheet.grid[first..=last].fill(NONE);
        }
    }
}
