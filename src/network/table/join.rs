//! The table of a region, from those of its two halves.
//!
//! From each entry, costs are carried to and fro across the cut between the halves until none falls. A *crossing* is
//! an exit of one half that leads to an entry of the other. Ways start at the region's entries and after those at
//! its crossings, which are its *sources*. They end at its exits and after those at its crossings: its *ends*.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::matrix::Matrix;
use super::{FAR, LANES, Lanes, MOST_PORTS, Table, in_lanes};
use crate::geometry::Rect;
use crate::network::key::RegionId;

/// In place of a crossing: where the way starts.
const START: u16 = u16::MAX;

/// The entries, exits or crossings of a region. Those that belong to its first half come first.
#[derive(Clone, Copy, PartialEq)]
struct Split {
    first: u16,
    all: u16,
}

impl Split {
    fn new<T>([first, second]: &[Vec<T>; 2]) -> Self {
        Self { first: first.len() as u16, all: (first.len() + second.len()) as u16 }
    }

    #[inline]
    fn len(self) -> usize {
        self.all.into()
    }

    #[inline]
    fn of(self, half: usize) -> Range<usize> {
        if half == 0 { 0..self.first.into() } else { self.first.into()..self.len() }
    }

    #[inline]
    fn half_of(self, index: usize) -> usize {
        usize::from(index >= self.first.into())
    }
}

#[derive(PartialEq)]
pub(in crate::network) struct Ways {
    entries: Split,
    exits: Split,
    /// A crossing belongs to the half that it leaves.
    crossings: Split,
    /// For each source, the row of the half that it leads into. Then for each end, the exit of its half that it is.
    ports: Box<[u16]>,
    /// For each source and each end, the last crossing on the way between them.
    before: Box<[u16]>,
    /// The cost from each crossing to each exit.
    onward: Matrix,
    /// The cost to each crossing from each entry, with a row for the crossing.
    inward: Matrix,
    /// For each half, the cost from each crossing to each of those that lead into the half.
    between: [Matrix; 2],
}

/// A way into a half and on from there, which are joined at a crossing.
pub(in crate::network) struct Joint {
    /// Up to the crossing, and in all.
    pub costs: [f32; 2],
    /// The end or the exit that the crossing is, and the row that it leads to.
    pub column: usize,
    pub row: usize,
}

/// A part of a way, which lies in one half.
#[derive(Clone, Copy)]
pub(in crate::network) struct HalfCrossed {
    pub half: u8,
    /// The row and the exit of the half's table.
    pub ports: [u16; 2],
    /// The one by which it comes into the half.
    crossing: u16,
}

impl Ways {
    #[inline]
    fn row_of(&self, source: usize) -> usize {
        self.ports[source].into()
    }

    #[inline]
    fn exit_of(&self, end: usize) -> usize {
        self.ports[self.entries.len() + self.crossings.len() + end].into()
    }

    #[inline]
    fn half_of(&self, end: usize) -> usize {
        end.checked_sub(self.exits.len())
            .map_or_else(|| self.exits.half_of(end), |it| self.crossings.half_of(it))
    }

    /// The crossings that leave a half, each with its cost among those to the exits of the half.
    #[inline]
    fn leaving(&self, half: usize, below: &[f32]) -> impl Iterator<Item = (usize, f32)> {
        self.crossings.of(half).map(|crossing| (crossing, below[self.exit_of(self.exits.len() + crossing)]))
    }

    /// The crossings into a half, each with its cost among those on from the entries of the half.
    #[inline]
    fn entering(&self, half: usize, below: &[f32]) -> impl Iterator<Item = (usize, f32)> {
        self.crossings
            .of(1 - half)
            .map(|crossing| (crossing, below[self.row_of(self.entries.len() + crossing)]))
    }

    /// From the costs to the exits of a half, works out those to the region's. Gives how many groups it read.
    pub fn carry_up(&self, half: usize, below: &[f32], costs: &mut [Lanes]) -> usize {
        self.exits.of(half).for_each(|exit| costs.as_flattened_mut()[exit] = below[self.exit_of(exit)]);
        LANES * costs.len() + self.onward.relax(costs, self.leaving(half, below), f32::INFINITY)
    }

    /// The same from the costs on from the entries of a half, for those of the region. It leaves out ways that cost
    /// `limit` or more.
    pub fn carry_down(&self, half: usize, below: &[f32], limit: f32, costs: &mut [Lanes]) -> usize {
        self.entries.of(half).for_each(|entry| costs.as_flattened_mut()[entry] = below[self.row_of(entry)]);
        LANES * costs.len() + self.inward.relax(costs, self.entering(half, below), limit)
    }

    /// The cheapest way that crosses only once, from the costs to the exits of a half and on from the entries of the
    /// other. Its column is an exit of the half.
    pub fn join_at_once(&self, half: usize, below: &[f32], rest: &[f32]) -> Option<Joint> {
        let joint = self.cheapest(1 - half, self.leaving(half, below).map(|(_, cost)| cost), rest)?;
        Some(Joint { column: self.exit_of(joint.column), ..joint })
    }

    /// The cheapest way that crosses more than once, from the costs to the exits of one half and on from the entries
    /// of one. Its column is an end. It also gives how many groups it read.
    pub fn join(
        &self,
        [(from, below), (to, rest)]: [(usize, &[f32]); 2],
        costs: &mut Vec<Lanes>,
    ) -> (Option<Joint>, usize) {
        costs.clear();
        costs.resize(self.crossings.of(1 - to).len().div_ceil(LANES), FAR);
        let work = self.between[to].relax(costs, self.leaving(from, below), f32::INFINITY);
        (self.cheapest(to, costs.as_flattened().iter().copied(), rest), work)
    }

    /// `costs` are those to the crossings into a half, and `rest` those on from its entries.
    #[inline]
    fn cheapest(&self, half: usize, costs: impl Iterator<Item = f32>, rest: &[f32]) -> Option<Joint> {
        let mut best = (0, [f32::INFINITY; 2]);
        for ((crossing, rest), so_far) in self.entering(half, rest).zip(costs) {
            if so_far + rest < best.1[1] {
                best = (crossing, [so_far, so_far + rest]);
            }
        }
        let (crossing, costs) = Some(best).filter(|best| best.1[1].is_finite())?;
        Some(Joint {
            costs,
            column: self.exits.len() + crossing,
            row: self.row_of(self.entries.len() + crossing),
        })
    }

    /// The way from a half that gave an end its cost: the exit by which it first leaves the half, and the source of
    /// all that follows, if anything does.
    pub fn way_up(&self, half: usize, below: &[f32], end: usize, cost: f32) -> (usize, Option<usize>) {
        let (matrix, column) = match end.checked_sub(self.exits.len()) {
            None if self.half_of(end) == half && below[self.exit_of(end)] == cost => {
                return (self.exit_of(end), None);
            }
            None => (&self.onward, end),
            Some(last) => {
                let own = self.crossings.half_of(last);
                (&self.between[1 - own], last - self.crossings.of(own).start)
            }
        };
        let first = source_of(matrix, self.leaving(half, below), column, cost);
        (self.exit_of(self.exits.len() + first), Some(self.entries.len() + first))
    }

    /// The way into a half that gave an entry its cost: the row by which it last comes into the half, and the end of
    /// all that goes before, if anything does.
    pub fn way_down(&self, half: usize, below: &[f32], entry: usize, cost: f32) -> (usize, Option<usize>) {
        if self.entries.half_of(entry) == half && below[self.row_of(entry)] == cost {
            return (self.row_of(entry), None);
        }
        let last = source_of(&self.inward, self.entering(half, below), entry, cost);
        (self.row_of(self.entries.len() + last), Some(self.exits.len() + last))
    }

    /// The last half that is crossed on the way from a source to an end.
    #[inline]
    pub fn last_half(&self, source: u16, end: u16) -> HalfCrossed {
        let (source, end) = (usize::from(source), usize::from(end));
        let crossing = self.before[source * (self.exits.len() + self.crossings.len()) + end];
        let from =
            select_unpredictable(crossing == START, source, self.entries.len() + usize::from(crossing));
        HalfCrossed {
            half: self.half_of(end) as u8,
            ports: [self.row_of(from) as u16, self.exit_of(end) as u16],
            crossing,
        }
    }

    /// The one before that.
    #[inline]
    pub fn half_before(&self, source: u16, later: HalfCrossed) -> Option<HalfCrossed> {
        (later.crossing != START).then(|| self.last_half(source, self.exits.all + later.crossing))
    }
}

/// The first of some rows that gives a column its cost.
#[inline]
fn source_of(
    matrix: &Matrix,
    mut rows: impl Iterator<Item = (usize, f32)>,
    column: usize,
    cost: f32,
) -> usize {
    let found = rows.find(|&(row, so_far)| so_far <= cost && so_far + matrix.get(row, column) <= cost);
    found.expect("a row gave that cost").0
}

/// The cheapest ways from one source to the exits of both halves.
struct Spread<'a> {
    halves: [Option<&'a Table>; 2],
    /// For each half, the crossings that leave it: the exit that each is, and the row that it leads to.
    crossings: &'a [Vec<(usize, usize)>; 2],
    /// For each exit of each half: its cost, and the last crossing on the way to it.
    costs: [Vec<f32>; 2],
    before: [Vec<u32>; 2],
    /// The cost with which each row of each half has been entered.
    entered: [Vec<f32>; 2],
}

impl Spread<'_> {
    fn run(&mut self, mut half: usize, row: usize) {
        self.costs.iter_mut().chain(&mut self.entered).for_each(|costs| costs.fill(f32::INFINITY));
        let mut has_fallen = self.enter(half, row, 0.0, START.into());
        while std::mem::take(&mut has_fallen) {
            for (&(exit, row), crossing) in self.crossings[half].iter().zip(half * self.crossings[0].len()..)
            {
                has_fallen |= self.enter(1 - half, row, self.costs[half][exit], crossing as u32);
            }
            half = 1 - half;
        }
    }

    /// Says whether this is the cheapest way into that row so far.
    #[inline]
    fn enter(&mut self, half: usize, row: usize, cost: f32, by: u32) -> bool {
        let Some(table) = self.halves[half].filter(|_| cost < self.entered[half][row]) else { return false };
        self.entered[half][row] = cost;
        let exits = self.costs[half].iter_mut().zip(&mut self.before[half]);
        for ((least, before), onward) in exits.zip(table.row(row).as_flattened()) {
            let is_cheaper = cost + onward < *least;
            *before = if is_cheaper { by } else { *before };
            *least = if is_cheaper { cost + onward } else { *least };
        }
        true
    }
}

/// The items of two halves in order, each after its half.
fn by_half<T: Copy>(items: &[Vec<T>; 2]) -> impl Iterator<Item = (usize, T)> + Clone {
    let of = |half: usize| items[half].iter().map(move |&item| (half, item));
    of(0).chain(of(1))
}

/// A half that is none is empty.
pub(super) fn table(region: RegionId, halves: [Option<&Table>; 2]) -> Option<Table> {
    let (mut entries, mut exits, mut crossings): ([Vec<_>; 2], [Vec<_>; 2], [Vec<_>; 2]) = Default::default();
    for (half, table) in halves.iter().enumerate().filter_map(|(half, table)| Some((half, (*table)?))) {
        entries[half].extend(
            (0..table.entries.len()).filter(|&row| u32::from(table.entry_levels[row]) > region.level),
        );
        for (exit, target) in table.exits.iter().enumerate() {
            if !region.contains(target.tile) {
                exits[half].push(exit);
            } else if let Some(Ok(row)) =
                halves[1 - half].map(|other| other.entries.binary_search(&target.name))
            {
                crossings[half].push((exit, row));
            }
        }
    }
    let [entry_count, exit_count, crossing_count] =
        [Split::new(&entries), Split::new(&exits), Split::new(&crossings)];
    if entry_count.len().max(exit_count.len()) > MOST_PORTS {
        return None;
    }
    let sources = by_half(&entries).chain(by_half(&crossings).map(|(half, (_, row))| (1 - half, row)));
    let ends =
        Vec::from_iter(by_half(&exits).chain(by_half(&crossings).map(|(half, (exit, _))| (half, exit))));
    let mut ways = Ways {
        entries: entry_count,
        exits: exit_count,
        crossings: crossing_count,
        ports: sources.clone().chain(ends.iter().copied()).map(|(_, port)| port as u16).collect(),
        before: vec![START; (entry_count.len() + crossing_count.len()) * ends.len()].into(),
        onward: Matrix::new(crossing_count.len(), exit_count.len()),
        inward: Matrix::new(crossing_count.len(), entry_count.len()),
        between: [1, 0].map(|half| Matrix::new(crossing_count.len(), crossings[half].len())),
    };
    let columns = halves.map(|table| table.map_or(0, |table| table.width() * LANES));
    let mut spread = Spread {
        halves,
        crossings: &crossings,
        costs: columns.map(|count| vec![0.0; count]),
        before: columns.map(|count| vec![0; count]),
        entered: halves.map(|table| vec![0.0; table.map_or(0, |table| table.entries.len())]),
    };
    let mut costs = Matrix::new(entry_count.len(), exit_count.len());
    let (to_exits, to_crossings) = ends.split_at(exit_count.len());
    for (source, (half, row)) in sources.enumerate() {
        spread.run(half, row);
        let cost = |&(half, exit): &(usize, usize)| spread.costs[half][exit];
        if let Some(crossing) = source.checked_sub(entry_count.len()) {
            ways.onward.set_row(crossing, to_exits.iter().map(cost));
            for (half, between) in ways.between.iter_mut().enumerate() {
                between.set_row(crossing, to_crossings[crossing_count.of(1 - half)].iter().map(cost));
            }
        } else {
            costs.set_row(source, to_exits.iter().map(cost));
            ways.inward.set_column(source, to_crossings.iter().map(cost));
        }
        let before = ways.before[source * ends.len()..].iter_mut().zip(&ends);
        before.for_each(|(before, &(half, exit))| *before = spread.before[half][exit] as u16);
    }
    let own = |half: usize| halves[half].expect("a half with ports has a table");
    Some(Table {
        entries: by_half(&entries).map(|(half, row)| own(half).entries[row]).collect(),
        entry_levels: by_half(&entries).map(|(half, row)| own(half).entry_levels[row]).collect(),
        exits: by_half(&exits).map(|(half, exit)| own(half).exits[exit]).collect(),
        exit_points: in_lanes(&Vec::from_iter(
            by_half(&exits).map(|(half, exit)| own(half).exit_point(exit)),
        )),
        bounds: Rect::over(halves.iter().flatten().map(|table| table.bounds)),
        costs,
        ways: super::Ways::Joined(ways),
    })
}
