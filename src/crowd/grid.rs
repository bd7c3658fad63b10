//! Sorts the bodies into cells, to find those that are near a point.

use std::ops::{ControlFlow, Range};

use glam::{DVec2, I64Vec2, Vec2, Vec4};

use super::Member;
use super::disc::Disc;
use super::fours::FourVectors;
use super::neighbours::range;
use crate::geometry::FARTHEST;

/// A cell is this many times as wide as a body looks. The cells of a row are read in one go, so they can be narrow.
const WIDTH: f32 = 0.5;
/// A row is this many times as deep, so that a look takes in no more than two.
const DEPTH: f32 = 2.1;
/// There are never fewer cells, so no look takes in one of them twice.
const LEAST_CELLS: usize = 256;
/// No more than this many bodies are listed for an area. More are heaped on each other.
const MOST_LISTED: usize = 96;
/// How many fours of bodies are tested before those that passed are visited.
const BATCH: usize = 8;
/// Cells are counted from this many metres before the origin, which is farther than a body can be.
const CORNER: f64 = 2.0 * FARTHEST;

/// The rows are wound round one table, so it is small however far apart the bodies are.
#[derive(Default)]
pub(super) struct Grid {
    /// How far a body looks, from middle to middle.
    range: f32,
    /// The greatest radius.
    widest: f32,
    /// The greatest top speed.
    fastest: f32,
    /// The most bodies in one cell.
    fullest: u32,
    /// The cells to a metre, along each axis.
    scale: DVec2,
    /// How far each row is from the last in the table.
    stride: i64,
    /// Where each cell's discs start, and where the last one's end. The number of cells is a power of two.
    first: Vec<u32>,
    /// Those of the agents by cell, and then those of the stand-ins.
    discs: Vec<Disc>,
    /// The middles of the agents' discs.
    middles: Vec<FourVectors>,
    /// Where each agent's disc is.
    places: Vec<u32>,
}

impl Grid {
    pub fn range(&self) -> f32 {
        self.range
    }

    pub fn widest(&self) -> f32 {
        self.widest
    }

    pub fn fastest(&self) -> f32 {
        self.fastest
    }

    pub fn discs(&self) -> &[Disc] {
        &self.discs
    }

    pub fn place(&self, index: usize) -> usize {
        self.places[index] as usize
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> I64Vec2 {
        ((point.as_dvec2() + CORNER) * self.scale).as_i64vec2()
    }

    #[inline]
    fn index(&self, cell: I64Vec2) -> usize {
        cell.y.wrapping_mul(self.stride).wrapping_add(cell.x) as usize & (self.first.len() - 2)
    }

    pub fn fill(&mut self, agents: &[Member]) {
        let most = agents.iter().fold(Vec2::ZERO, |most, it| most.max(Vec2::new(it.radius, it.top_speed)));
        (self.widest, self.fastest, self.range) = (most.x, most.y, range(most.x, most.y));
        self.scale = (Vec2::new(WIDTH, DEPTH) * self.range).as_dvec2().recip();
        let cells = (2 * agents.len()).next_power_of_two().max(LEAST_CELLS);
        // A square of the level then covers the table about once. An odd number keeps a long strip from repeating.
        self.stride = (5 * cells).isqrt() as i64 | 1;
        self.first.clear();
        self.first.resize(cells + 1, 0);
        self.places.clear();
        self.fullest = 0;
        for member in agents {
            let cell = self.index(self.cell_at(member.at));
            self.places.push(cell as u32);
            self.first[cell] += 1;
            self.fullest = self.fullest.max(self.first[cell]);
        }
        // Each is where its cell ends, and comes down to the start as the cell is filled.
        let mut sum = 0;
        for count in &mut self.first {
            sum += *count;
            *count = sum;
        }
        self.discs.resize(agents.len(), Disc::default());
        self.middles.resize(agents.len().div_ceil(4), FourVectors::default());
        for (index, (member, place)) in agents.iter().zip(&mut self.places).enumerate() {
            let first = &mut self.first[*place as usize];
            *first -= 1;
            *place = *first;
            let place = *place as usize;
            self.discs[place] = Disc::new(member, index);
            let four = &mut self.middles[place / 4];
            (four.x[place % 4], four.y[place % 4]) = member.at.into();
        }
    }

    /// Adds a disc that is in no cell.
    pub fn add_stand_in(&mut self, member: &Member, index: usize) {
        self.discs.push(Disc::new(member, index));
    }

    /// Where the discs are of a row's cells, from one to another. The second part is empty unless the table ends
    /// among them.
    #[inline(always)]
    fn runs(&self, row: i64, from: i64, to: i64) -> [Range<usize>; 2] {
        let (start, all) = (self.index(I64Vec2::new(from, row)), self.first.len() - 1);
        let (end, first) =
            (start + ((to - from + 1) as usize).min(all), |cell: usize| self.first[cell] as usize);
        if end <= all {
            [first(start)..first(end), 0..0]
        } else {
            [first(start)..first(all), 0..first(end - all)]
        }
    }

    /// Visits the place of each agent within `reach` of a point, which is no more than a few times the range.
    #[inline(always)]
    pub fn each_within(
        &self,
        point: Vec2,
        reach: f32,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (min, max) = (self.cell_at(point - reach), self.cell_at(point + reach));
        for row in min.y..max.y + 1 {
            let [mut run, mut rest] = self.runs(row, min.x, max.x);
            loop {
                self.sift(run, point, reach, &mut visit)?;
                if rest.is_empty() {
                    break;
                }
                run = std::mem::take(&mut rest);
            }
        }
        ControlFlow::Continue(())
    }

    /// If the cell of the agent at `place` holds `least` or more: visits the others in it that are within `reach`.
    /// Those just after it come first, so that in a heap each body finds others.
    #[inline(always)]
    pub fn each_in_heap(
        &self,
        place: usize,
        least: usize,
        reach: f32,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if (self.fullest as usize) < least {
            return ControlFlow::Continue(());
        }
        let at = self.discs[place].at;
        let cell = self.index(self.cell_at(at));
        let (start, end) = (self.first[cell] as usize, self.first[cell + 1] as usize);
        if end - start < least {
            return ControlFlow::Continue(());
        }
        [place + 1..end, start..place].into_iter().try_for_each(|run| self.sift(run, at, reach, &mut visit))
    }

    /// Most bodies of a run are out of reach, unforeseeably, so they are tested without branches.
    #[inline(always)]
    fn sift(
        &self,
        mut run: Range<usize>,
        point: Vec2,
        reach: f32,
        visit: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        while !run.is_empty() {
            let first = run.start / 4;
            let end = run.end.min(4 * (first + BATCH));
            let mut passed = 0;
            for &four in self.middles[first..end.div_ceil(4)].iter().rev() {
                let offset = four - FourVectors::splat(point);
                passed =
                    passed << 4 | u64::from(offset.dot(offset).cmplt(Vec4::splat(reach * reach)).bitmask());
            }
            passed = passed >> (run.start % 4) & ((1 << (end - run.start)) - 1);
            while passed != 0 {
                visit(run.start + passed.trailing_zeros() as usize)?;
                passed &= passed - 1;
            }
            run.start = end;
        }
        ControlFlow::Continue(())
    }

    /// The same as [`each_within`](Self::each_within), for their discs.
    #[inline(always)]
    pub fn each_disc(&self, point: Vec2, reach: f32, mut visit: impl FnMut(&Disc)) {
        let mut left = MOST_LISTED;
        _ = self.each_within(
            point,
            reach,
            #[inline(always)]
            |place| {
                visit(&self.discs[place]);
                left -= 1;
                if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
    }
}
