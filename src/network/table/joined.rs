//! A group of the table of two halves, as a search reads it.
//!
//! A *crossing* is an exit of one half that leads to an entry of the other. Ways start at the group's entries and
//! after those at its crossings, which are its *sources*. They end at its exits and after those at its crossings: its
//! *ends*. A *stretch* leads from a source to an end, inside one half.

use std::ops::Range;

use super::product::{Tags, Terms, lower};
use super::{Group, NO_GROUP};
use crate::base::prefetch;

/// A group of the table of one half, which is in the highest bit.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::network) struct Member(u16);

impl Member {
    #[inline]
    pub fn new(half: usize, group: u16) -> Self {
        Self((half as u16) << 15 | group)
    }

    #[inline]
    pub fn half(self) -> usize {
        usize::from(self.0 >> 15)
    }

    #[inline]
    pub fn group(self) -> u16 {
        self.0 & 0x7fff
    }
}

/// A row or a column of a member.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct InHalf(u32);

impl InHalf {
    pub fn new(member: Member, index: usize) -> Self {
        Self(u32::from(member.0) << 16 | index as u32)
    }

    #[inline]
    pub fn member(self) -> Member {
        Member((self.0 >> 16) as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize & 0xffff
    }

    /// Its cost among those of a member. Infinite if it is in another.
    #[inline(always)]
    pub fn among(self, (member, costs): Costs) -> f32 {
        let index = self.0 ^ u32::from(member.0) << 16;
        costs.get(index as usize).copied().unwrap_or(f32::INFINITY)
    }
}

/// A cost for each of the exits, or each of the entries, of a member.
pub(in crate::network) type Costs<'a> = (Member, &'a [f32]);

/// The member that it lies in, and the row and the column of that.
pub(in crate::network) type Stretch = (Member, [usize; 2]);

/// What a table of two halves has besides its costs.
#[derive(PartialEq)]
pub(in crate::network) struct Ways {
    /// For each group, the row that each source is, and then the column that each end is.
    pub(super) ports: Box<[InHalf]>,
    /// The group that each member is in, with those of the two halves in turn.
    pub(super) parents: Box<[u16]>,
}

impl Ways {
    pub(super) fn place_of(member: Member) -> usize {
        member.0.rotate_left(1).into()
    }

    /// None if nothing leads into or out of the member.
    #[inline]
    pub fn group_of(&self, member: Member) -> Option<u16> {
        Some(self.parents[Self::place_of(member)]).filter(|&group| group != NO_GROUP)
    }
}

/// A way from one member of a group into one, by the first and the last crossing on it.
#[derive(Clone, Copy)]
pub(in crate::network) struct Joint {
    pub cost: f32,
    /// The cost up to the first.
    so_far: f32,
    crossings: [usize; 2],
}

/// Its costs are four matrices, one after another. The tag of a cost is one more than the number of a crossing.
///
/// | matrix | a row for each | a column for each | the tag names |
/// |---|---|---|---|
/// | across | entry | exit | the first crossing, if any |
/// | onward | crossing | exit | the last |
/// | inward | crossing | entry, from which the way comes | the first |
/// | between | crossing | crossing | the next, if any |
#[derive(Clone, Copy)]
pub(in crate::network) struct Joined<'a> {
    pub(super) group: Group,
    pub(super) ports: &'a [InHalf],
    pub(super) costs: &'a [f32],
}

impl Group {
    #[inline]
    pub(super) fn crossing_count(self) -> usize {
        self.crossings[1].into()
    }

    /// The crossings that leave a half.
    #[inline]
    pub(super) fn leaving(self, half: usize) -> Range<usize> {
        [0, self.crossings[0].into()][half]..self.crossings[half].into()
    }

    /// Where the onward, the inward and the between costs start among its own, and where those end.
    #[inline]
    pub(super) fn matrices(self) -> [usize; 4] {
        let (entries, exits, crossings) = (self.entries(), self.exits(), self.crossing_count());
        let (onward, inward) = (entries * exits, (entries + crossings) * exits);
        [onward, inward, inward + crossings * entries, inward + crossings * (entries + crossings)]
    }

    #[inline]
    pub(super) fn tags(self) -> Tags {
        Tags::up_to(self.crossing_count())
    }
}

impl<'a> Joined<'a> {
    #[inline]
    pub fn entries(self) -> usize {
        self.group.entries()
    }

    #[inline]
    pub fn exits(self) -> usize {
        self.group.exits()
    }

    #[inline]
    pub(super) fn entry_rows(self) -> &'a [InHalf] {
        &self.ports[..self.entries()]
    }

    /// The row that each crossing leads to.
    #[inline]
    pub(super) fn crossing_rows(self) -> &'a [InHalf] {
        &self.ports[self.entries()..self.entries() + self.group.crossing_count()]
    }

    #[inline]
    pub(super) fn exit_columns(self) -> &'a [InHalf] {
        let first = self.entries() + self.group.crossing_count();
        &self.ports[first..first + self.exits()]
    }

    /// The column that each crossing is.
    #[inline]
    pub(super) fn crossing_columns(self) -> &'a [InHalf] {
        let first = self.entries() + self.group.crossing_count() + self.exits();
        &self.ports[first..first + self.group.crossing_count()]
    }

    /// The crossings that leave a member's half, each with the cost of its column.
    #[inline(always)]
    pub(super) fn costs_to(self, costs: Costs) -> impl ExactSizeIterator<Item = (usize, f32)> + Clone {
        let leaving = self.group.leaving(costs.0.half());
        leaving.clone().zip(self.crossing_columns()[leaving].iter().map(move |column| column.among(costs)))
    }

    /// The crossings into a member's half, each with the cost of its row.
    #[inline(always)]
    fn costs_from(self, costs: Costs) -> impl ExactSizeIterator<Item = (usize, f32)> + Clone {
        let arriving = self.group.leaving(1 - costs.0.half());
        arriving.clone().zip(self.crossing_rows()[arriving].iter().map(move |row| row.among(costs)))
    }

    /// From the costs to the exits of a member, works out those to the group's. Gives how many costs it read.
    pub fn carry_up(self, below: Costs, costs: &mut [f32], terms: &mut Terms) -> usize {
        costs.iter_mut().zip(self.exit_columns()).for_each(|(cost, exit)| *cost = exit.among(below));
        let terms = terms.of_rows(self.costs_to(below), self.exits(), f32::INFINITY);
        lower(costs, &self.costs[self.group.matrices()[0]..], terms);
        (terms.len() + GATHER) * costs.len()
    }

    /// The same from the costs on from the entries of a member, for those of the group. It leaves out ways that cost
    /// `limit` or more.
    pub fn carry_down(self, below: Costs, limit: f32, costs: &mut [f32], terms: &mut Terms) -> usize {
        costs.iter_mut().zip(self.entry_rows()).for_each(|(cost, entry)| *cost = entry.among(below));
        let terms = terms.of_rows(self.costs_from(below), self.entries(), limit);
        lower(costs, &self.costs[self.group.matrices()[1]..], terms);
        (terms.len() + GATHER) * costs.len()
    }

    /// The cheapest way that crosses only once, from the costs to the exits of a member and on from the entries of one
    /// in the other half, if it is under `limit`.
    pub fn join_at_once(self, below: Costs, rest: Costs, limit: f32) -> Option<Joint> {
        self.cheapest_into(self.costs_to(below).map(|(_, cost)| cost), rest, limit)
    }

    /// The same for any way that crosses, from one member into any. It also gives how many costs it read.
    pub fn join(
        self,
        [below, rest]: [Costs; 2],
        limit: f32,
        costs: &mut Vec<f32>,
        terms: &mut Terms,
    ) -> (Option<Joint>, usize) {
        let (lasts, width) = (self.group.leaving(1 - rest.0.half()), self.group.crossing_count());
        let (between, terms) =
            (&self.costs[self.group.matrices()[2]..], terms.of_rows(self.costs_to(below), width, limit));
        costs.clear();
        costs.resize(lasts.len(), f32::INFINITY);
        lower(costs, &between[lasts.start..], terms);
        let with_first = |joint: Joint| {
            let last = joint.crossings[1];
            let (first, so_far) = source(self.costs_to(below), &between[last..], width, joint.so_far);
            Joint { crossings: [first, last], so_far, ..joint }
        };
        (self.cheapest_into(costs.iter().copied(), rest, limit).map(with_first), terms.len() * costs.len())
    }

    /// `costs` are those to the crossings into a half, and `rest` those on from the entries of a member of it.
    #[inline]
    fn cheapest_into(self, costs: impl Iterator<Item = f32>, rest: Costs, limit: f32) -> Option<Joint> {
        let mut best = (0, 0.0, limit);
        for ((crossing, rest), so_far) in self.costs_from(rest).zip(costs) {
            best = if so_far + rest < best.2 { (crossing, so_far, so_far + rest) } else { best };
        }
        (best.2 < limit).then_some(Joint { cost: best.2, so_far: best.1, crossings: [best.0; 2] })
    }

    /// The column by which a joint's way first leaves a member, with its cost, and the row by which it last comes into one.
    pub fn ports_of(self, Joint { crossings: [first, last], so_far, .. }: Joint) -> ((usize, f32), usize) {
        ((self.crossing_columns()[first].index(), so_far), self.crossing_rows()[last].index())
    }

    /// Visits the stretches between those, in order.
    pub fn way_of(self, joint: Joint, visit: impl FnMut(Stretch)) {
        self.way_between(joint.crossings, visit);
    }

    #[inline(always)]
    fn way_between(self, [mut here, last]: [usize; 2], mut visit: impl FnMut(Stretch)) {
        while here != last {
            let cost = self.costs[self.group.matrices()[2] + here * self.group.crossing_count() + last];
            let next = self.group.tags().of(cost) - 1;
            visit(stretch(self.crossing_rows()[here], self.crossing_columns()[next]));
            here = next;
        }
    }

    /// Visits the stretches from a crossing to an exit, in order.
    #[inline(always)]
    fn way_on(self, crossing: usize, exit: usize, mut visit: impl FnMut(Stretch)) {
        let last = self.group.tags().of(self.costs[(self.entries() + crossing) * self.exits() + exit]) - 1;
        // Most ways cross only once. The processor takes that for granted, and need not wait for the cost.
        if last == crossing {
            return visit(stretch(self.crossing_rows()[crossing], self.exit_columns()[exit]));
        }
        self.way_between([crossing, last], &mut visit);
        visit(stretch(self.crossing_rows()[last], self.exit_columns()[exit]));
    }

    /// The same from an entry.
    #[inline(always)]
    pub fn way_across(self, [entry, exit]: [usize; 2], mut visit: impl FnMut(Stretch)) {
        let row = self.ports[entry];
        match self.group.tags().of(self.costs[entry * self.exits() + exit]).checked_sub(1) {
            None => visit(stretch(row, self.exit_columns()[exit])),
            Some(first) => {
                visit(stretch(row, self.crossing_columns()[first]));
                self.way_on(first, exit, visit);
            }
        }
    }

    #[inline]
    pub fn prefetch_across(self, [entry, exit]: [usize; 2]) {
        prefetch::item(self.costs, entry * self.exits() + exit);
        prefetch::item(self.ports, entry);
        prefetch::item(self.ports, self.entries() + self.group.crossing_count() + exit);
    }

    /// The way from a member that gave an exit its cost. Gives the column by which it first leaves the member, and
    /// visits the stretches after that, in order.
    #[inline]
    pub fn way_up(self, below: Costs, (exit, cost): (usize, f32), visit: impl FnMut(Stretch)) -> usize {
        let own = self.exit_columns()[exit];
        if own.among(below) == cost {
            return own.index();
        }
        let onward = &self.costs[self.group.matrices()[0] + exit..];
        let (first, _) = source(self.costs_to(below), onward, self.exits(), cost);
        self.way_on(first, exit, visit);
        self.crossing_columns()[first].index()
    }

    /// The way into a member that gave an entry its cost. Gives the row by which it last comes into the member, and
    /// visits the stretches before that, in order.
    #[inline]
    pub fn way_down(
        self,
        below: Costs,
        (entry, cost): (usize, f32),
        mut visit: impl FnMut(Stretch),
    ) -> usize {
        let own = self.ports[entry];
        if own.among(below) == cost {
            return own.index();
        }
        let inward = &self.costs[self.group.matrices()[1] + entry..];
        let (last, _) = source(self.costs_from(below), inward, self.entries(), cost);
        let first = self.group.tags().of(inward[last * self.entries()]) - 1;
        visit(stretch(own, self.crossing_columns()[first]));
        self.way_between([first, last], visit);
        self.crossing_rows()[last].index()
    }
}

/// To look up one cost in a member takes as long as to read this many in a row.
const GATHER: usize = 8;

#[inline(always)]
fn stretch(row: InHalf, column: InHalf) -> Stretch {
    (row.member(), [row.index(), column.index()])
}

/// The first of some rows, with their costs so far, that gave a column its cost in a product.
#[inline]
fn source(
    mut rows: impl Iterator<Item = (usize, f32)>,
    column: &[f32],
    width: usize,
    cost: f32,
) -> (usize, f32) {
    rows.find(|&(row, so_far)| so_far + column[row * width] <= cost).expect("a row gave that cost")
}
