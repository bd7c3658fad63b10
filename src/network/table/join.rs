//! The table of a region, from those of its two halves.
//!
//! From each entry, costs are carried to and fro across the cut between the halves until none falls. The exits of
//! both halves are numbered in one list, the second half's after the last group of the first's. A *crossing* is an
//! exit of one half that leads to an entry of the other.

use std::array::from_fn;
use std::ops::Range;

use super::{FAR, LANES, Lanes, MOST_PORTS, Table, in_lanes, relax};
use crate::geometry::Rect;
use crate::network::key::RegionId;

/// In place of an exit of a half: where the way starts.
const START: u16 = u16::MAX;

/// One half is crossed from an entry of its table to an exit.
pub(in crate::network) type HalfCrossed = (usize, usize, usize);

/// Ways start at the region's entries, and after those at its crossings. These are its *sources*.
#[derive(PartialEq)]
pub(in crate::network) struct Ways {
    /// The number of the second half's first exit, and how many exits the halves have.
    second: usize,
    count: usize,
    /// For each entry of the region, its half and its row there.
    entries: Box<[(u8, u16)]>,
    /// For each exit of the region, its number among those of the halves.
    exits: Box<[u16]>,
    /// The number of each crossing, in order, and how many leave the first half.
    crossings: Box<[u16]>,
    first_crossings: usize,
    /// For each exit of a half that is a crossing, the row that it leads to in the other.
    across: Box<[u16]>,
    /// For each crossing, a row with the cost on from it to each exit of the region, and then to each crossing.
    onward: Box<[Lanes]>,
    /// For each crossing, a row with the cost to it from each entry of the region.
    inward: Box<[Lanes]>,
    /// For each source and each exit of a half, the exit by which that half is best come into.
    before: Box<[u16]>,
}

impl Ways {
    /// The groups in a row of `onward`.
    pub fn onward_width(&self) -> usize {
        self.exits.len().div_ceil(LANES) + self.crossings.len().div_ceil(LANES)
    }

    /// The column of a crossing in such a row.
    pub fn column_of(&self, crossing: usize) -> usize {
        self.exits.len().next_multiple_of(LANES) + crossing
    }

    /// The row that a crossing leads to.
    pub fn row_after(&self, crossing: usize) -> usize {
        self.across[usize::from(self.crossings[crossing])].into()
    }

    fn leaving(&self, half: usize) -> Range<usize> {
        if half == 0 { 0..self.first_crossings } else { self.first_crossings..self.crossings.len() }
    }

    /// The number of an exit within its half, if that is `half`.
    #[inline]
    fn in_half(&self, exit: u16, half: usize) -> Option<usize> {
        (usize::from(usize::from(exit) >= self.second) == half)
            .then(|| usize::from(exit) - half * self.second)
    }

    /// From the costs to the exits of a half, works out a row like those of `onward`. It leaves out ways that cost
    /// `limit` or more, and gives how many groups it went through.
    #[inline]
    pub fn carry_up(&self, half: usize, below: &[f32], limit: f32, costs: &mut [Lanes]) -> usize {
        for (cost, &exit) in costs.as_flattened_mut().iter_mut().zip(&self.exits) {
            *cost = self.in_half(exit, half).map_or(f32::INFINITY, |exit| below[exit]);
        }
        for crossing in self.leaving(half) {
            let so_far = below[usize::from(self.crossings[crossing]) - half * self.second];
            if so_far < limit {
                relax(costs, so_far, &self.onward[crossing * costs.len()..]);
            }
        }
        (LANES + self.leaving(half).len()) * costs.len()
    }

    /// The same from the costs on from the entries of a half, for those of the region.
    #[inline]
    pub fn carry_down(&self, half: usize, below: &[f32], limit: f32, costs: &mut [Lanes]) -> usize {
        for (cost, &(own, row)) in costs.as_flattened_mut().iter_mut().zip(&self.entries) {
            *cost = if usize::from(own) == half { below[usize::from(row)] } else { f32::INFINITY };
        }
        for crossing in self.leaving(1 - half) {
            let rest = below[self.row_after(crossing)];
            if rest < limit {
                relax(costs, rest, &self.inward[crossing * costs.len()..]);
            }
        }
        (LANES + self.leaving(1 - half).len()) * costs.len()
    }

    /// The cost of the cheapest way into a half and on from its entries, and the crossing by which it comes in.
    pub fn join(&self, carried_up: &[Lanes], half: usize, rest: &[f32]) -> (f32, usize) {
        let whole =
            |crossing| carried_up.as_flattened()[self.column_of(crossing)] + rest[self.row_after(crossing)];
        cheapest(self.leaving(1 - half), whole)
    }

    /// The way that [`carry_up`](Self::carry_up) found to a column: the exit by which it first leaves the half, and
    /// all that follows, last first.
    pub fn way_up(
        &self,
        half: usize,
        below: &[f32],
        column: usize,
    ) -> (usize, impl Iterator<Item = HalfCrossed>) {
        let last = *self.exits.get(column).unwrap_or_else(|| &self.crossings[column - self.column_of(0)]);
        let first_exit = |crossing: usize| usize::from(self.crossings[crossing]) - half * self.second;
        let (onward, width) = (self.onward.as_flattened(), self.onward_width() * LANES);
        let (cost, crossing) =
            cheapest(self.leaving(half), |it| below[first_exit(it)] + onward[it * width + column]);
        match self.in_half(last, half).filter(|&exit| below[exit] <= cost) {
            Some(exit) => (exit, self.back_from(0, None)),
            None => (first_exit(crossing), self.back_from(self.entries.len() + crossing, Some(last))),
        }
    }

    /// The way that [`carry_down`](Self::carry_down) found from an entry: the row by which it last comes into the
    /// half, and all that goes before, last first.
    pub fn way_down(
        &self,
        half: usize,
        below: &[f32],
        entry: usize,
    ) -> (usize, impl Iterator<Item = HalfCrossed>) {
        let (inward, width) = (self.inward.as_flattened(), self.entries.len().next_multiple_of(LANES));
        let (cost, crossing) =
            cheapest(self.leaving(1 - half), |it| below[self.row_after(it)] + inward[it * width + entry]);
        match self.entries[entry] {
            (own, row) if usize::from(own) == half && below[usize::from(row)] <= cost => {
                (row.into(), self.back_from(0, None))
            }
            _ => (self.row_after(crossing), self.back_from(entry, Some(self.crossings[crossing]))),
        }
    }

    /// The way from an entry of the region to an exit, last first.
    pub fn way_across(&self, entry: usize, exit: usize) -> impl Iterator<Item = HalfCrossed> {
        self.back_from(entry, Some(self.exits[exit]))
    }

    fn back_from(&self, source: usize, last: Option<u16>) -> impl Iterator<Item = HalfCrossed> {
        let before = move |exit: u16| {
            Some(self.before[source * self.count + usize::from(exit)]).filter(|&it| it != START)
        };
        std::iter::successors(last, move |&later| before(later)).map(move |exit| {
            let row = match (before(exit), self.entries.get(source)) {
                (Some(crossing), _) => self.across[usize::from(crossing)].into(),
                (None, Some(&(_, row))) => row.into(),
                (None, None) => self.row_after(source - self.entries.len()),
            };
            let half = usize::from(usize::from(exit) >= self.second);
            (half, row, usize::from(exit) - half * self.second)
        })
    }
}

#[inline]
fn cheapest(among: Range<usize>, cost: impl Fn(usize) -> f32) -> (f32, usize) {
    among.map(|it| (cost(it), it)).fold((f32::INFINITY, 0), |best, it| if it.0 < best.0 { it } else { best })
}

/// The cheapest ways from one source to the exits of both halves.
struct Spread<'a> {
    halves: [Option<&'a Table>; 2],
    /// For each half, the crossings that leave it, each with the row that it leads to.
    crossings: [Vec<(usize, usize)>; 2],
    costs: Vec<Lanes>,
    before: Vec<[u32; LANES]>,
    /// The cost with which each row of each half has been entered.
    entered: [Vec<f32>; 2],
}

impl Spread<'_> {
    fn run(&mut self, mut half: usize, row: usize) {
        self.costs.fill(FAR);
        self.entered.iter_mut().for_each(|costs| costs.fill(f32::INFINITY));
        let mut has_fallen = self.enter(half, row, 0.0, START.into());
        while std::mem::take(&mut has_fallen) {
            for index in 0..self.crossings[half].len() {
                let (exit, row) = self.crossings[half][index];
                has_fallen |= self.enter(1 - half, row, self.cost(exit), exit as u32);
            }
            half = 1 - half;
        }
    }

    fn cost(&self, exit: usize) -> f32 {
        self.costs.as_flattened()[exit]
    }

    /// Says whether this is the cheapest way into that row so far.
    #[inline]
    fn enter(&mut self, half: usize, row: usize, cost: f32, by: u32) -> bool {
        let Some(table) = self.halves[half].filter(|_| cost < self.entered[half][row]) else { return false };
        self.entered[half][row] = cost;
        let first = if half == 0 { 0 } else { self.costs.len() - table.width() };
        let (costs, before) =
            (self.costs[first..].as_flattened_mut(), self.before[first..].as_flattened_mut());
        for ((least, before), onward) in costs.iter_mut().zip(before).zip(table.row(row).as_flattened()) {
            let is_cheaper = cost + onward < *least;
            *before = if is_cheaper { by } else { *before };
            *least = if is_cheaper { cost + onward } else { *least };
        }
        true
    }
}

/// Adds some costs to a table as a row, filled out with infinity.
fn push_row(table: &mut Vec<Lanes>, mut costs: impl ExactSizeIterator<Item = f32>) {
    table
        .extend((0..costs.len().div_ceil(LANES)).map(|_| from_fn(|_| costs.next().unwrap_or(f32::INFINITY))));
}

/// A half that is none is empty.
pub(super) fn table(region: RegionId, halves: [Option<&Table>; 2]) -> Option<Table> {
    let widths = halves.map(|table| table.map_or(0, Table::width));
    let (second, count) = (widths[0] * LANES, (widths[0] + widths[1]) * LANES);
    let (mut entries, mut exits, mut crossings) = (Vec::new(), Vec::new(), [Vec::new(), Vec::new()]);
    let mut across = vec![0; count];
    for (half, table) in halves.iter().enumerate().filter_map(|(half, table)| Some((half, (*table)?))) {
        let rows = table.entries.iter().zip(&table.entry_levels).enumerate();
        let outer = rows.filter(|(_, (_, level))| u32::from(**level) > region.level);
        entries.extend(outer.map(|(row, (&name, &level))| (name, level, half, row)));
        for (exit, target) in table.exits.iter().enumerate() {
            let number = half * second + exit;
            if !region.contains(target.tile) {
                exits.push((number, *target, table.exit_point(exit)));
            } else if let Some(Ok(row)) =
                halves[1 - half].map(|other| other.entries.binary_search(&target.name))
            {
                across[number] = row as u16;
                crossings[half].push((number, row));
            }
        }
    }
    if entries.len().max(exits.len()) > MOST_PORTS {
        return None;
    }
    entries.sort_unstable();

    let (all_crossings, first_crossings) = (crossings.concat(), crossings[0].len());
    let entered = halves.map(|table| vec![0.0; table.map_or(0, |table| table.entries.len())]);
    let mut spread = Spread {
        halves,
        crossings,
        costs: vec![FAR; count / LANES],
        before: vec![[0; LANES]; count / LANES],
        entered,
    };
    let (mut costs, mut onward, width) = (Vec::new(), Vec::new(), entries.len().next_multiple_of(LANES));
    let mut inward = vec![FAR; all_crossings.len() * width / LANES];
    let mut before = Vec::with_capacity((entries.len() + all_crossings.len()) * count);
    for (entry, &(.., half, row)) in entries.iter().enumerate() {
        spread.run(half, row);
        push_row(&mut costs, exits.iter().map(|exit| spread.cost(exit.0)));
        let column = inward.as_flattened_mut().iter_mut().skip(entry).step_by(width);
        column.zip(&all_crossings).for_each(|(cost, crossing)| *cost = spread.cost(crossing.0));
        before.extend(spread.before.as_flattened().iter().map(|&exit| exit as u16));
    }
    for &(own, row) in &all_crossings {
        spread.run(usize::from(own < second), row);
        push_row(&mut onward, exits.iter().map(|exit| spread.cost(exit.0)));
        push_row(
            &mut onward,
            all_crossings.iter().map(|&(exit, _)| if exit == own { 0.0 } else { spread.cost(exit) }),
        );
        before.extend(spread.before.as_flattened().iter().map(|&exit| exit as u16));
    }
    Some(Table {
        entries: entries.iter().map(|entry| entry.0).collect(),
        entry_levels: entries.iter().map(|entry| entry.1).collect(),
        exits: exits.iter().map(|exit| exit.1).collect(),
        exit_points: in_lanes(&Vec::from_iter(exits.iter().map(|exit| exit.2))),
        bounds: Rect::over(halves.iter().flatten().map(|table| table.bounds)),
        costs: costs.into(),
        ways: super::Ways::Joined(Ways {
            second,
            count,
            entries: entries.iter().map(|entry| (entry.2 as u8, entry.3 as u16)).collect(),
            exits: exits.iter().map(|exit| exit.0 as u16).collect(),
            crossings: all_crossings.iter().map(|crossing| crossing.0 as u16).collect(),
            first_crossings,
            across: across.into(),
            onward: onward.into(),
            inward: inward.into(),
            before: before.into(),
        }),
    })
}
