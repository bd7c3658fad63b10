//! The table of a region, from those of its two halves.
//!
//! A *crossing* is an exit of one half that leads to an entry of the other. Ways start at the region's entries and
//! after those at its crossings, which are its *sources*. They end at its exits and after those at its crossings: its
//! *ends*. From each source, an edge leads over the half that it is in to each crossing that leaves that half.

use std::array::from_fn;
use std::ops::Range;

use super::matrix::Room;
use super::{Entry, FAR, LANES, Lanes, MOST_PORTS, Matrix, Names, Table, in_lanes};
use crate::base::prefetch;
use crate::geometry::Rect;
use crate::network::key::RegionId;
use crate::search::Sets;

/// A row or a column of the table of one half, which is in the highest bit.
#[derive(Clone, Copy, PartialEq)]
struct InHalf(u16);

impl InHalf {
    fn new(half: usize, index: usize) -> Self {
        Self((half << 15 | index) as u16)
    }

    #[inline]
    fn half(self) -> usize {
        usize::from(self.0 >> 15)
    }

    #[inline]
    fn index(self) -> usize {
        usize::from(self.0 & 0x7fff)
    }

    /// Its index if it is in this half, and else one that is past the end of any row.
    #[inline]
    fn index_in(self, half: usize) -> usize {
        usize::from(self.0) ^ half << 15
    }

    /// Its cost among those of a half. Infinite if it is in the other.
    #[inline]
    fn among(self, half: usize, costs: &[f32]) -> f32 {
        costs.get(self.index_in(half)).copied().unwrap_or(f32::INFINITY)
    }
}

/// A part of a way: the half that it lies in, and the row and the column of that half's table.
pub(in crate::network) type Stretch = (usize, [usize; 2]);

/// How the ports of a region are those of its halves.
#[derive(PartialEq)]
struct Ports {
    /// The row that each source is, and after those the column that each end is.
    all: Box<[InHalf]>,
    entries: u16,
    exits: u16,
    /// Where the crossings that leave each half start, and where the second's end.
    crossings: [u16; 3],
}

impl Ports {
    #[inline]
    fn sources(&self) -> &[InHalf] {
        &self.all[..usize::from(self.entries + self.crossings[2])]
    }

    #[inline]
    fn ends(&self) -> &[InHalf] {
        &self.all[usize::from(self.entries + self.crossings[2])..]
    }

    #[inline]
    fn source_of(&self, crossing: usize) -> usize {
        usize::from(self.entries) + crossing
    }

    #[inline]
    fn end_of(&self, crossing: usize) -> usize {
        usize::from(self.exits) + crossing
    }

    #[inline]
    fn leaving(&self, half: usize) -> Range<usize> {
        self.crossings[half].into()..self.crossings[half + 1].into()
    }

    /// The crossings that leave a half, each with the cost of its column.
    #[inline]
    fn costs_to(
        &self,
        half: usize,
        cost: impl Fn(usize) -> f32,
    ) -> impl ExactSizeIterator<Item = (usize, f32)> {
        let columns = &self.ends()[self.exits.into()..][self.leaving(half)];
        self.leaving(half).zip(columns.iter().map(move |column| cost(column.index())))
    }

    /// The crossings into a half, each with the cost of its row.
    #[inline]
    fn costs_from(
        &self,
        half: usize,
        cost: impl Fn(usize) -> f32,
    ) -> impl ExactSizeIterator<Item = (usize, f32)> {
        let rows = &self.sources()[self.entries.into()..][self.leaving(1 - half)];
        self.leaving(1 - half).zip(rows.iter().map(move |row| cost(row.index())))
    }

    /// For a source and an end in one half.
    #[inline]
    fn stretch(&self, source: usize, end: usize) -> Stretch {
        let row = self.sources()[source];
        (row.half(), [row.index(), self.ends()[end].index()])
    }

    /// The crossing that an edge of a source leads to.
    #[inline]
    fn after(&self, source: usize, edge: usize) -> usize {
        self.leaving(self.sources()[source].half()).start + edge
    }
}

/// What a table of two halves has besides its costs, which have a row for each source.
#[derive(PartialEq)]
pub(in crate::network) struct Ways {
    ports: Ports,
    /// For each crossing, the cost to it from each entry.
    inward: Matrix,
    /// For each half and each crossing, the cost to each of those that lead into the half.
    between: [Matrix; 2],
}

/// A way from one half of a region into one, by the first and the last crossing on it.
#[derive(Clone, Copy)]
pub(in crate::network) struct Joint {
    pub cost: f32,
    /// The cost up to the first.
    so_far: f32,
    crossings: [usize; 2],
}

/// The table of two halves.
#[derive(Clone, Copy)]
pub(in crate::network) struct Joined<'a> {
    pub(super) costs: &'a Matrix,
    pub(super) ways: &'a Ways,
}

impl Joined<'_> {
    /// Asks for what says where the rows are that a sweep reads.
    #[inline]
    pub fn prefetch_crossings(self) {
        let Ways { ports, inward, between } = self.ways;
        let crossings = usize::from(ports.crossings[2]);
        prefetch::all(&*ports.all);
        self.costs.prefetch_rows(ports.source_of(0)..ports.source_of(crossings));
        for matrix in [inward, &between[0], &between[1]] {
            matrix.prefetch_rows(0..crossings);
        }
    }

    /// The same for [`first_stretch`](Self::first_stretch).
    #[inline]
    pub fn prefetch_source(self, [source, exit]: [usize; 2]) {
        self.costs.prefetch_rows(source..source + 1);
        prefetch::item(self.ways.ports.sources(), source);
        prefetch::item(self.ways.ports.ends(), exit);
        prefetch::item(self.ways.ports.ends(), self.ways.ports.end_of(0));
    }

    /// From the costs to the exits of a half, works out those to the region's. Gives how many lanes it read.
    pub fn carry_up(self, half: usize, below: &[f32], costs: &mut [Lanes]) -> usize {
        let ports = &self.ways.ports;
        let exits = costs.as_flattened_mut().iter_mut().zip(&ports.ends()[..ports.exits.into()]);
        exits.for_each(|(cost, exit)| *cost = exit.among(half, below));
        LANES * costs.len() + self.costs.relax_all(costs, self.sources_after(half, below), f32::INFINITY)
    }

    /// The same from the costs on from the entries of a half, for those of the region. It leaves out ways that cost
    /// `limit` or more.
    pub fn carry_down(self, half: usize, below: &[f32], limit: f32, costs: &mut [Lanes]) -> usize {
        let Ways { ports, inward, .. } = self.ways;
        let entries = costs.as_flattened_mut().iter_mut().zip(&ports.sources()[..ports.entries.into()]);
        entries.for_each(|(cost, entry)| *cost = entry.among(half, below));
        LANES * costs.len() + inward.relax_all(costs, ports.costs_from(half, |row| below[row]), limit)
    }

    #[inline]
    fn sources_after(self, half: usize, below: &[f32]) -> impl Iterator<Item = (usize, f32)> {
        let ports = &self.ways.ports;
        ports.costs_to(half, |column| below[column]).map(|(crossing, cost)| (ports.source_of(crossing), cost))
    }

    /// The cheapest way that crosses only once, from the costs to the exits of a half and on from the entries of the
    /// other, if it is under `limit`.
    pub fn join_at_once(self, half: usize, below: &[f32], rest: &[f32], limit: f32) -> Option<Joint> {
        let so_far = self.ways.ports.costs_to(half, |column| below[column]).map(|(_, cost)| cost);
        self.cheapest_into(1 - half, so_far, rest, limit)
    }

    /// The same for any way that crosses, from one half into either. It also gives how many lanes it read.
    pub fn join(
        self,
        [(from, below), (to, rest)]: [(usize, &[f32]); 2],
        limit: f32,
        costs: &mut Vec<Lanes>,
    ) -> (Option<Joint>, usize) {
        let (ports, between) = (&self.ways.ports, &self.ways.between[to]);
        let (leaving, lasts) = (|| ports.costs_to(from, |column| below[column]), ports.leaving(1 - to));
        costs.clear();
        costs.resize(lasts.len().div_ceil(LANES), FAR);
        let read = between.relax_all(costs, leaving(), limit);
        let joint = self.cheapest_into(to, costs.as_flattened().iter().copied(), rest, limit);
        let with_first = |joint: Joint| {
            let last = joint.crossings[1];
            let (first, so_far) = between.source(leaving(), last - lasts.start, joint.so_far);
            Joint { crossings: [first, last], so_far, ..joint }
        };
        (joint.map(with_first), read)
    }

    /// `costs` are those to the crossings into a half, and `rest` those on from its entries.
    #[inline]
    fn cheapest_into(
        self,
        half: usize,
        costs: impl Iterator<Item = f32>,
        rest: &[f32],
        limit: f32,
    ) -> Option<Joint> {
        let mut best = (0, 0.0, limit);
        for ((crossing, rest), so_far) in self.ways.ports.costs_from(half, |row| rest[row]).zip(costs) {
            best = if so_far + rest < best.2 { (crossing, so_far, so_far + rest) } else { best };
        }
        (best.2 < limit).then_some(Joint { cost: best.2, so_far: best.1, crossings: [best.0; 2] })
    }

    /// The column by which a joint's way first leaves a half, with its cost, and the row by which it last comes into one.
    pub fn ports_of(self, Joint { crossings: [first, last], so_far, .. }: Joint) -> ((usize, f32), usize) {
        let ports = &self.ways.ports;
        ((ports.ends()[ports.end_of(first)].index(), so_far), ports.sources()[ports.source_of(last)].index())
    }

    /// Visits the stretches between those, in order.
    pub fn way_between(
        self,
        Joint { crossings: [mut here, last], .. }: Joint,
        mut visit: impl FnMut(Stretch),
    ) {
        let ports = &self.ways.ports;
        let half = ports.sources()[ports.source_of(last)].half();
        while here != last
            && let Some(edge) = self.ways.between[half].edge(here, last - ports.leaving(1 - half).start)
        {
            let source = ports.source_of(here);
            here = ports.after(source, edge);
            visit(ports.stretch(source, ports.end_of(here)));
        }
    }

    /// The way from a half that gave an exit its cost: the column by which it first leaves the half, and the source
    /// of all that follows, if anything does.
    #[inline]
    pub fn way_up(self, half: usize, below: &[f32], exit: usize, cost: f32) -> (usize, Option<usize>) {
        let ports = &self.ways.ports;
        let crosses = ports.ends()[exit].among(half, below) != cost;
        let source = crosses.then(|| self.costs.source(self.sources_after(half, below), exit, cost).0);
        let end = source.map_or(exit, |source| ports.end_of(source - usize::from(ports.entries)));
        (ports.ends()[end].index(), source)
    }

    /// The way into a half that gave an entry its cost. Gives the row by which it last comes into the half, and visits
    /// the stretches before that, last first.
    #[inline]
    pub fn way_down(
        self,
        half: usize,
        below: &[f32],
        (entry, cost): (usize, f32),
        mut visit: impl FnMut(Stretch),
    ) -> usize {
        let Ways { ports, inward, .. } = self.ways;
        let crosses = ports.sources()[entry].among(half, below) != cost;
        let last = crosses.then(|| inward.source(ports.costs_from(half, |row| below[row]), entry, cost).0);
        let mut next = last;
        while let Some(crossing) = next {
            let end = ports.end_of(crossing);
            next = inward
                .edge(crossing, entry)
                .map(|edge| ports.leaving(1 - ports.ends()[end].half()).start + edge);
            visit(ports.stretch(next.map_or(entry, |before| ports.source_of(before)), end));
        }
        ports.sources()[last.map_or(entry, |last| ports.source_of(last))].index()
    }

    /// The first stretch of the way from a source to an exit, and the source of the rest, if there is more.
    #[inline(always)]
    pub fn first_stretch(self, source: usize, exit: usize) -> (Stretch, Option<usize>) {
        let ports = &self.ways.ports;
        let crossing = self.costs.edge(source, exit).map(|edge| ports.after(source, edge));
        (
            ports.stretch(source, crossing.map_or(exit, |it| ports.end_of(it))),
            crossing.map(|it| ports.source_of(it)),
        )
    }
}

/// The ports of a region, before its costs are known.
struct Draft {
    ports: Ports,
    names: Vec<u64>,
    entries: Vec<Entry>,
    /// The group of each source, and of each exit.
    source_groups: Vec<u16>,
    exit_groups: Vec<u16>,
    /// How many groups have an entry or an exit, and how many there are in all.
    group_counts: [usize; 2],
}

impl Draft {
    /// None if there are too many ports for a table.
    fn new(region: RegionId, halves: [&Table; 2]) -> Option<Self> {
        let member = |half: usize, group: u16| half * usize::from(halves[0].group_count) + usize::from(group);
        let mut sets = Sets::new(member(1, halves[1].group_count));
        let most = halves.iter().map(|half| half.exits.len().max(half.entries.len())).sum();
        let (mut names, mut entries) = (Vec::with_capacity(most), Vec::with_capacity(most));
        let (mut exits, mut crossings) = (Vec::with_capacity(most), Vec::with_capacity(most));
        for (half, table) in halves.into_iter().enumerate() {
            for (&name, &entry) in table.names.all.iter().zip(&table.entries) {
                if u32::from(entry.level) > region.level {
                    entries.push((
                        member(half, entry.group),
                        InHalf::new(half, entry.row.into()),
                        names.len(),
                    ));
                    names.push((name, entry.level));
                }
            }
            for (column, (target, &group)) in table.exits.iter().zip(&table.exit_groups).enumerate() {
                if !region.contains(target.tile) {
                    exits.push((member(half, group), InHalf::new(half, column)));
                } else if let Some(entry) = halves[1 - half].entry(target.name) {
                    sets.join(member(half, group), member(1 - half, entry.group));
                    let row = InHalf::new(1 - half, entry.row.into());
                    crossings.push((member(half, group), InHalf::new(half, column), row));
                }
            }
        }
        if entries.len().max(exits.len()) > MOST_PORTS {
            return None;
        }
        let outer = exits.iter_mut().map(|it| &mut it.0).chain(entries.iter_mut().map(|it| &mut it.0));
        outer.for_each(|member| *member = sets.number(*member) as usize);
        let outer_groups = sets.count();
        crossings.iter_mut().for_each(|it| it.0 = sets.number(it.0) as usize);
        entries.sort_unstable_by_key(|it| it.0 << 16 | usize::from(it.1.0));
        exits.sort_unstable_by_key(|it| it.0 << 16 | usize::from(it.1.0));
        crossings.sort_unstable_by_key(|it| (it.1.half(), it.0 << 16 | usize::from(it.1.0)));

        let mut by_name = vec![Entry::default(); names.len()];
        for (&(group, _, index), row) in entries.iter().zip(0..) {
            by_name[index] = Entry { row, group: group as u16, level: names[index].1 };
        }
        let sources = entries.iter().map(|it| (it.0, it.1)).chain(crossings.iter().map(|it| (it.0, it.2)));
        let ends = exits.iter().map(|it| it.1).chain(crossings.iter().map(|it| it.1));
        Some(Self {
            ports: Ports {
                all: sources.clone().map(|it| it.1).chain(ends).collect(),
                entries: entries.len() as u16,
                exits: exits.len() as u16,
                crossings: from_fn(|half| crossings.partition_point(|it| it.1.half() < half) as u16),
            },
            names: names.iter().map(|it| it.0).collect(),
            entries: by_name,
            source_groups: sources.map(|it| it.0 as u16).collect(),
            exit_groups: exits.iter().map(|it| it.0 as u16).collect(),
            group_counts: [outer_groups, sets.count()],
        })
    }

    fn matrix(&self, rows: &[u16], columns: &[u16]) -> Matrix {
        let most_edges = self.ports.leaving(0).len().max(self.ports.leaving(1).len());
        Matrix::new(rows, columns, self.group_counts[1], most_edges)
    }

    /// The crossings that a source's edges lead to, each with its cost.
    #[inline]
    fn edges_from(&self, halves: [&Table; 2], source: usize) -> impl ExactSizeIterator<Item = (usize, f32)> {
        let row = self.ports.sources()[source];
        self.ports.costs_to(row.half(), halves[row.half()].costs.row(row.index()))
    }

    fn to_exits(&self, halves: [&Table; 2], room: &mut Room) -> Matrix {
        let (ports, mut costs) = (&self.ports, self.matrix(&self.source_groups, &self.exit_groups));
        let (exits, entries) = (&ports.ends()[..ports.exits.into()], usize::from(ports.entries));
        for (source, row) in ports.sources().iter().enumerate() {
            let own = halves[row.half()].costs.row(row.index());
            costs.give(source, |exit| {
                exits.get(exit).map_or(f32::INFINITY, |it| own(it.index_in(row.half())))
            });
        }
        let edges =
            |source| self.edges_from(halves, source).map(|(crossing, cost)| (entries + crossing, cost));
        costs.settle(entries..ports.sources().len(), edges, room);
        costs.settle(0..entries, edges, room);
        costs
    }

    fn inward(&self, halves: [&Table; 2], room: &mut Room) -> Matrix {
        let (ports, (entry_groups, groups)) = (&self.ports, self.source_groups.split_at(self.entries.len()));
        let (entries, mut costs) =
            (&ports.sources()[..entry_groups.len()], self.matrix(groups, entry_groups));
        let to = |crossing: usize| {
            let column = ports.ends()[ports.end_of(crossing)];
            (column.half(), move |row| halves[column.half()].costs.get(row, column.index()))
        };
        for crossing in 0..groups.len() {
            let (half, from) = to(crossing);
            let own = |entry: usize| entries.get(entry).filter(|it| it.half() == half);
            costs.give(crossing, |entry| own(entry).map_or(f32::INFINITY, |it| from(it.index())));
        }
        costs.settle(0..groups.len(), |crossing| ports.costs_from(to(crossing).0, to(crossing).1), room);
        costs
    }

    fn between(&self, halves: [&Table; 2], half: usize, room: &mut Room) -> Matrix {
        let (groups, lasts) = (&self.source_groups[self.entries.len()..], self.ports.leaving(1 - half));
        let mut costs = self.matrix(groups, &groups[lasts.clone()]);
        lasts.enumerate().for_each(|(column, crossing)| costs.give_port(crossing, column));
        costs.settle(
            0..groups.len(),
            |crossing| self.edges_from(halves, self.ports.source_of(crossing)),
            room,
        );
        costs
    }
}

pub(super) fn table(region: RegionId, halves: [&Table; 2]) -> Option<Table> {
    let (draft, room) = (Draft::new(region, halves)?, &mut Room::default());
    let (costs, inward) = (draft.to_exits(halves, room), draft.inward(halves, room));
    let between = from_fn(|half| draft.between(halves, half, room));
    let exits =
        draft.ports.ends()[..draft.exit_groups.len()].iter().map(|it| (halves[it.half()], it.index()));
    Some(Table {
        names: Names::new(draft.names.into()),
        entries: draft.entries.into(),
        exits: exits.clone().map(|(half, exit)| half.exits[exit]).collect(),
        exit_groups: draft.exit_groups.into(),
        exit_points: in_lanes(exits.map(|(half, exit)| half.exit_point(exit))),
        group_count: draft.group_counts[0] as u16,
        bounds: Rect::over(halves.map(|table| table.bounds)),
        costs,
        ways: super::Ways::Joined(Ways { ports: draft.ports, inward, between }),
    })
}
