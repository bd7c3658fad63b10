//! Makes the table of a region from those of its two halves.

use std::ops::Range;

use super::joined::{Costs, InHalf, Joined, Member, Ways};
use super::product::{Terms, lower_tagged};
use super::settle::{Edge, Node, Settler};
use super::{Entry, Exits, Group, Groups, MOST_PORTS, NO_GROUP, Names, Table};
use crate::geometry::Rect;
use crate::network::key::RegionId;
use crate::search::Sets;

/// A port of the region, while they are sorted. Its group is at first the place of its member.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Draft<T> {
    group: u16,
    own: InHalf,
    /// For an entry its place among the names, and for a crossing the row that it leads to.
    other: T,
}

/// The ports of a region, in order of group and then of member.
struct Ports {
    names: Vec<(u64, u8)>,
    entries: Vec<Draft<usize>>,
    exits: Vec<Draft<()>>,
    crossings: Vec<Draft<InHalf>>,
    parents: Vec<u16>,
    group_count: usize,
}

impl Ports {
    /// None if there are too many for a table.
    fn new(region: RegionId, halves: [&Table; 2]) -> Option<Self> {
        let members = 2 * halves[0].groups.all.len().max(halves[1].groups.all.len());
        let most = halves.iter().map(|half| half.exits.len().max(half.entries.len())).sum();
        let (mut names, mut entries) = (Vec::with_capacity(most), Vec::with_capacity(most));
        let (mut exits, mut crossings) = (Vec::with_capacity(most), Vec::with_capacity(most));
        let mut sets = Sets::new(members);
        for (half, table) in halves.into_iter().enumerate() {
            for (&name, entry) in table.names.all.iter().zip(&table.entries) {
                if u32::from(entry.level) > region.level {
                    entries.push(draft(Member::new(half, entry.group), entry.row.into(), names.len()));
                    names.push((name, entry.level));
                }
            }
            for (group, member) in table.groups.all.iter().zip((0..).map(|group| Member::new(half, group))) {
                for (column, target) in table.exits.targets[group.exit_range()].iter().enumerate() {
                    if !region.contains(target.tile) {
                        exits.push(draft(member, column, ()));
                    } else if let Some((_, entry)) = halves[1 - half].entry(target.name) {
                        let other = Member::new(1 - half, entry.group);
                        sets.join(Ways::place_of(member), Ways::place_of(other));
                        crossings.push(draft(member, column, InHalf::new(other, entry.row.into())));
                    }
                }
            }
        }
        if entries.len().max(exits.len()) > MOST_PORTS {
            return None;
        }
        sort_by_group(&mut exits, &mut sets);
        sort_by_group(&mut entries, &mut sets);
        sort_by_group(&mut crossings, &mut sets);
        let group_count = sets.count();
        let parent = |member| Some(sets.number(member) as u16).filter(|&it| usize::from(it) < group_count);
        let parents = (0..members).map(parent).map(|it| it.unwrap_or(NO_GROUP)).collect();
        Some(Self { names, entries, exits, crossings, parents, group_count })
    }

    /// The groups, and the sources and ends of each.
    fn by_group(&self) -> (Vec<Group>, Vec<InHalf>) {
        let mut all = Vec::with_capacity(self.entries.len() + self.exits.len() + 2 * self.crossings.len());
        let (mut entries, mut exits, mut crossings) =
            (&self.entries[..], &self.exits[..], &self.crossings[..]);
        let (mut groups, mut first_cost) = (Vec::with_capacity(self.group_count), 0);
        for number in 0..self.group_count as u16 {
            let first_exit = (self.exits.len() - exits.len()) as u16;
            let (entries, exits, crossings) =
                (take(&mut entries, number), take(&mut exits, number), take(&mut crossings, number));
            let group = Group {
                entries: entries.len() as u16,
                exits: exits.len() as u16,
                first_exit,
                crossings: [crossings.partition_point(|it| it.own.member().half() == 0), crossings.len()]
                    .map(|it| it as u16),
                first_port: all.len() as u16,
                first_cost,
            };
            all.extend(entries.iter().map(|it| it.own).chain(crossings.iter().map(|it| it.other)));
            all.extend(exits.iter().map(|it| it.own).chain(crossings.iter().map(|it| it.own)));
            first_cost += group.matrices()[3] as u32;
            groups.push(group);
        }
        (groups, all)
    }

    /// In order of name.
    fn entries(&self) -> Box<[Entry]> {
        let mut all = vec![Entry::default(); self.names.len()];
        for (entry, row) in
            self.entries.chunk_by(|a, b| a.group == b.group).flat_map(|own| own.iter().zip(0..))
        {
            all[entry.other] = Entry { group: entry.group, row, level: self.names[entry.other].1 };
        }
        all.into()
    }
}

fn draft<T>(member: Member, index: usize, other: T) -> Draft<T> {
    Draft { group: Ways::place_of(member) as u16, own: InHalf::new(member, index), other }
}

fn sort_by_group<T: Ord>(ports: &mut [Draft<T>], sets: &mut Sets) {
    ports.iter_mut().for_each(|port| port.group = sets.number(port.group.into()) as u16);
    ports.sort_unstable();
}

/// Takes those of a group from the front.
fn take<'a, T>(ports: &mut &'a [Draft<T>], group: u16) -> &'a [Draft<T>] {
    let own;
    (own, *ports) = ports.split_at(ports.iter().take_while(|port| port.group == group).count());
    own
}

/// Works out the [matrices](Joined) of groups.
struct Joiner<'a> {
    halves: [&'a Table; 2],
    terms: Terms,
    settler: Settler,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// For each crossing, the costs of the stretches between it and each exit, or each entry.
    stretches: Vec<f32>,
}

impl<'a> Joiner<'a> {
    /// The costs of the stretches from a source.
    #[inline]
    fn row(&self, row: InHalf) -> Costs<'a> {
        (row.member(), self.halves[row.member().half()].row(row.member().group(), row.index()))
    }

    /// `costs` are all infinite.
    fn fill(&mut self, ports: Joined, costs: &mut [f32]) {
        let [onward, inward, between, end] = ports.group.matrices();
        let (costs, between) = costs[..end].split_at_mut(between);
        let (costs, inward) = costs.split_at_mut(inward);
        let (across, onward) = costs.split_at_mut(onward);
        if !between.is_empty() {
            self.between(ports, between);
            self.onward(ports, between, onward);
            self.inward(ports, between, inward);
        }
        self.across(ports, onward, across);
    }

    fn between(&mut self, ports: Joined, costs: &mut [f32]) {
        let (count, tags) = (ports.group.crossing_count(), ports.group.tags());
        self.edges.clear();
        self.nodes.clear();
        self.nodes.push(Node::default());
        for (crossing, &row) in ports.crossing_rows().iter().enumerate() {
            costs[crossing * count + crossing] = tags.plain(0.0);
            let open = ports.costs_to(self.row(row)).filter(|(_, cost)| cost.is_finite());
            self.edges.extend(open.map(|(next, cost)| Edge {
                node: next as u16,
                tag: next as u16 + 1,
                cost,
            }));
            self.nodes.push(Node { row: ((crossing + 1) * count) as u32, edges: self.edges.len() as u32 });
        }
        self.settler.settle(costs, &self.nodes, &self.edges, 0..count, tags);
    }

    fn onward(&mut self, ports: Joined, between: &[f32], costs: &mut [f32]) {
        let (exits, count) = (ports.exit_columns(), ports.group.crossing_count());
        self.stretches.clear();
        for &row in ports.crossing_rows() {
            let row = self.row(row);
            self.stretches.extend(exits.iter().map(|exit| exit.among(row)));
        }
        for half in 0..2 {
            let lasts = ports.group.leaving(1 - half);
            self.multiply(ports.group, of_half(exits, half), costs, |first| {
                lasts.clone().zip(between[first * count..][lasts.clone()].iter().copied())
            });
        }
    }

    fn inward(&mut self, ports: Joined, between: &[f32], costs: &mut [f32]) {
        let (entries, count) = (ports.entry_rows(), ports.group.crossing_count());
        self.stretches.clear();
        self.stretches.resize(costs.len(), f32::INFINITY);
        for (entry, &row) in entries.iter().enumerate() {
            for (first, cost) in ports.costs_to(self.row(row)) {
                self.stretches[first * entries.len() + entry] = cost;
            }
        }
        for half in 0..2 {
            self.multiply(ports.group, of_half(entries, half), costs, |last| {
                ports.group.leaving(half).map(move |first| (first, between[first * count + last]))
            });
        }
    }

    /// Lowers some columns of each crossing's row by the stretches of the crossings that `others` gives for it.
    fn multiply<O: ExactSizeIterator<Item = (usize, f32)>>(
        &mut self,
        group: Group,
        columns: Range<usize>,
        costs: &mut [f32],
        others: impl Fn(usize) -> O,
    ) {
        let width = costs.len() / group.crossing_count();
        for crossing in (0..group.crossing_count()).filter(|_| !columns.is_empty()) {
            let terms = self.terms.of_rows(others(crossing), width, f32::INFINITY);
            lower_tagged(
                &mut costs[crossing * width..][columns.clone()],
                &self.stretches[columns.start..],
                terms,
                group.tags(),
            );
        }
    }

    fn across(&mut self, ports: Joined, onward: &[f32], costs: &mut [f32]) {
        let (exits, tags) = (ports.exit_columns(), ports.group.tags());
        let halves = [0, 1].map(|half| of_half(exits, half));
        for (costs, &row) in costs.chunks_mut(exits.len().max(1)).zip(ports.entry_rows()) {
            let (row, own) = (self.row(row), halves[row.member().half()].clone());
            costs[own.clone()]
                .iter_mut()
                .zip(&exits[own])
                .for_each(|(cost, exit)| *cost = tags.plain(exit.among(row)));
            let terms = self.terms.of_rows(ports.costs_to(row), exits.len(), f32::INFINITY);
            lower_tagged(costs, onward, terms, tags);
        }
    }
}

/// Those of some ports that are in one half.
fn of_half(ports: &[InHalf], half: usize) -> Range<usize> {
    let [start, end] = [half, half + 1].map(|half| ports.partition_point(|port| port.member().half() < half));
    start..end
}

pub(super) fn table(region: RegionId, halves: [&Table; 2]) -> Option<Table> {
    let draft = Ports::new(region, halves)?;
    let (groups, ports) = draft.by_group();
    let mut costs = vec![f32::INFINITY; groups.iter().map(|group| group.matrices()[3]).sum()];
    let (terms, settler, nodes, edges, stretches) = Default::default();
    let mut joiner = Joiner { halves, terms, settler, nodes, edges, stretches };
    for &group in &groups {
        let ports = Joined { group, ports: &ports[group.first_port.into()..], costs: &[] };
        joiner.fill(ports, &mut costs[group.first_cost as usize..]);
    }
    let exit = |&Draft { own, .. }: &Draft<()>| {
        let half = halves[own.member().half()];
        half.exits.get(half.group(own.member().group()).exit_range().start + own.index())
    };
    Some(Table {
        names: Names::new(draft.names.iter().map(|it| it.0).collect()),
        entries: draft.entries(),
        exits: Exits::new(draft.exits.iter().map(exit)),
        groups: Groups::new(groups),
        bounds: Rect::over(halves.map(|table| table.bounds)),
        costs: costs.into(),
        ways: super::Ways::Joined(Ways { ports: ports.into(), parents: draft.parents.into() }),
    })
}
