//! Rows of costs, each of the cheapest ways between one node and some ports.
//!
//! Nodes and ports are in *groups*, between which no way leads in either direction: a street and each of the roofs
//! above it, say. A row holds only the columns from the first of its own group to the last.

use std::ops::Range;

use glam::{BVec4A, Vec4};

use super::lanes::{FAR, LANES, Lanes, Tags, Term, least_of, lesser, lower};
use crate::base::prefetch;

/// So many rows are read side by side in a product.
const BATCH: usize = 16;
/// The cost of the way from a port to itself. A host may have set the processor to read subnormal numbers as zero.
const NOTHING: f32 = 1e-30;

#[derive(Clone, Copy, Default, PartialEq)]
struct Row {
    /// Its place among the matrix's lanes.
    start: u32,
    /// The lanes of a whole row that it holds.
    first: u16,
    end: u16,
}

impl Row {
    #[inline]
    fn held(self) -> Range<usize> {
        self.first.into()..self.end.into()
    }

    #[inline]
    fn stored(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.end - self.first)
    }
}

/// When a row last fell, and when it last looked at those that it depends on.
#[derive(Clone, Copy)]
struct Times {
    fell: u32,
    looked: u32,
}

/// The memory that rows are [settled](Matrix::settle) in.
#[derive(Default)]
pub(super) struct Room {
    times: Vec<Times>,
    terms: Vec<Term>,
    costs: Vec<Lanes>,
}

#[derive(PartialEq)]
pub(in crate::network) struct Matrix {
    rows: Box<[Row]>,
    lanes: Box<[Lanes]>,
    tags: Tags,
}

impl Matrix {
    /// Given the group of each row and of each column, all under `groups`. All its costs are infinite, and no node
    /// may have more than `most_edges`.
    pub(super) fn new(rows: &[u16], columns: &[u16], groups: usize, most_edges: usize) -> Self {
        let mut of_group = vec![Row::default(); groups];
        for (column, &group) in columns.iter().enumerate() {
            let (row, lanes) = (&mut of_group[usize::from(group)], (column / LANES) as u16);
            (row.first, row.end) = (if row.end == 0 { lanes } else { row.first }, lanes + 1);
        }
        let mut size = 0;
        let place = |&group: &u16| {
            let row = Row { start: size as u32, ..of_group[usize::from(group)] };
            size = row.stored().end;
            row
        };
        Self {
            rows: rows.iter().map(place).collect(),
            lanes: vec![FAR; size].into(),
            tags: Tags::up_to(most_edges),
        }
    }

    /// A copy of some of its rows.
    pub(super) fn part(&self, rows: impl Iterator<Item = usize> + Clone) -> Self {
        let rows = rows.map(|row| self.rows[row]);
        let mut lanes = Vec::with_capacity(rows.clone().map(|row| row.held().len()).sum());
        let copy = |row: Row| {
            let start = lanes.len() as u32;
            lanes.extend_from_slice(&self.lanes[row.stored()]);
            Row { start, ..row }
        };
        Self { rows: rows.map(copy).collect(), lanes: lanes.into(), tags: self.tags }
    }

    /// Gives the cost in each column of a row.
    #[inline]
    pub fn row(&self, row: usize) -> impl Fn(usize) -> f32 + Copy {
        let row = self.rows[row];
        let (first, costs) = (LANES * row.held().start, self.lanes[row.stored()].as_flattened());
        move |column| costs.get(column.wrapping_sub(first)).copied().unwrap_or(f32::INFINITY)
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> f32 {
        let (row, lanes) = (self.rows[row], column / LANES);
        match row.held().contains(&lanes) {
            true => self.lanes[row.start as usize + lanes - row.held().start][column % LANES],
            false => f32::INFINITY,
        }
    }

    /// Asks for where some rows are.
    #[inline]
    pub(super) fn prefetch_rows(&self, rows: Range<usize>) {
        prefetch::all(&self.rows[rows]);
    }

    #[inline]
    pub fn prefetch_cost(&self, [row, column]: [usize; 2]) {
        let row = self.rows[row];
        prefetch::item(&self.lanes, (row.start as usize + column / LANES).wrapping_sub(row.held().start));
    }

    /// Which of its edges a node's way to a port starts by. None if it is one that was [given](Self::give).
    #[inline]
    pub(super) fn edge(&self, node: usize, column: usize) -> Option<usize> {
        self.tags.of(self.get(node, column)).checked_sub(1)
    }

    /// Gives a node the ways that take no edge. `cost` is asked for each column that the row holds.
    #[inline]
    pub(super) fn give(&mut self, node: usize, cost: impl Fn(usize) -> f32) {
        let row = self.rows[node];
        for (kept, column) in
            self.lanes[row.stored()].as_flattened_mut().iter_mut().zip(LANES * row.held().start..)
        {
            *kept = lesser(self.tags.put(cost(column), 0), f32::INFINITY);
        }
    }

    /// The same for a node that is a port.
    pub(super) fn give_port(&mut self, node: usize, column: usize) {
        let row = self.rows[node];
        self.lanes[row.stored()].as_flattened_mut()[column - LANES * row.held().start] =
            self.tags.put(NOTHING, 0);
    }

    /// Lowers the rows of some nodes until none falls. `edges` lists those of a node, each with the node that it leads
    /// to and its cost. This is Bellman and Ford's method, for all ports at once.
    pub(super) fn settle<E: ExactSizeIterator<Item = (usize, f32)>>(
        &mut self,
        nodes: Range<usize>,
        edges: impl Fn(usize) -> E,
        room: &mut Room,
    ) {
        let (Room { times, terms, costs }, mut now, tags) = (room, 1, self.tags);
        times.clear();
        times.resize(self.rows.len(), Times { fell: now, looked: 0 });
        for is_backward in [false, true].into_iter().cycle() {
            let mut has_fallen = false;
            for index in nodes.clone() {
                let node = if is_backward { nodes.start + nodes.end - 1 - index } else { index };
                let (stored, since) =
                    (self.rows[node].stored(), std::mem::replace(&mut times[node].looked, now));
                let (edges, mut count) = (edges(node), 0);
                if terms.len() < edges.len() {
                    terms.resize(edges.len().max(BATCH).next_power_of_two(), Term::default());
                }
                for ((other, cost), tag) in edges.zip(1..) {
                    terms[count] = Term { start: self.rows[other].start, cost, tag };
                    count += usize::from((times[other].fell > since) & (cost < f32::INFINITY));
                }
                if count == 0 {
                    continue;
                }
                costs.clear();
                costs.extend_from_slice(&self.lanes[stored.clone()]);
                lower(costs, &self.lanes, &terms[..count], |sum, tag| tags.put(sum, tag));
                if keep(&mut self.lanes[stored], costs) {
                    now += 1;
                    (times[node].fell, has_fallen) = (now, true);
                }
            }
            if !has_fallen {
                return;
            }
        }
    }

    /// Lowers each cost to `so_far` plus that of a row, where that is less.
    #[inline]
    pub(super) fn relax(&self, costs: &mut [Lanes], row: usize, so_far: f32) {
        let row = self.rows[row];
        for (least, &onward) in costs[row.held()].iter_mut().zip(&self.lanes[row.stored()]) {
            *least = least_of((Vec4::from(onward) + so_far).into(), *least);
        }
    }

    /// The same for each of some rows whose cost so far is under `limit`. Gives how many lanes it read.
    #[inline]
    pub fn relax_all(
        &self,
        costs: &mut [Lanes],
        rows: impl Iterator<Item = (usize, f32)>,
        limit: f32,
    ) -> usize {
        let (mut batch, mut count, mut like, mut read) = ([Term::default(); BATCH], 0, Row::default(), 0);
        for (row, cost) in rows {
            if cost >= limit {
                continue;
            }
            let row = self.rows[row];
            prefetch::all(&self.lanes[row.stored()]);
            if count == BATCH || (count > 0 && row.held() != like.held()) {
                read += self.relax_alike(costs, like, &batch[..std::mem::take(&mut count)]);
            }
            (batch[count], like) = (Term { start: row.start, cost, tag: 0 }, row);
            count += 1;
        }
        if count == 0 { read } else { read + self.relax_alike(costs, like, &batch[..count]) }
    }

    /// For rows that hold the same columns as one.
    fn relax_alike(&self, costs: &mut [Lanes], like: Row, terms: &[Term]) -> usize {
        lower(&mut costs[like.held()], &self.lanes, terms, |sum, _| sum);
        terms.len() * like.held().len()
    }

    /// The first of some rows, with their costs so far, that gave a column its cost in a product.
    #[inline]
    pub fn source(
        &self,
        mut rows: impl Iterator<Item = (usize, f32)>,
        column: usize,
        cost: f32,
    ) -> (usize, f32) {
        let found = rows.find(|&(row, so_far)| so_far <= cost && so_far + self.get(row, column) <= cost);
        found.expect("a row gave that cost")
    }
}

/// Copies costs, and says whether any was other than before.
#[inline]
fn keep(kept: &mut [Lanes], costs: &[Lanes]) -> bool {
    let differs =
        |(kept, &costs): (&mut Lanes, &Lanes)| Vec4::from(std::mem::replace(kept, costs)).cmpne(costs.into());
    kept.iter_mut().zip(costs).map(differs).fold(BVec4A::FALSE, |any, differs| any | differs).any()
}
