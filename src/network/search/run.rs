//! One search.

use glam::Vec4;

use super::Search;
use super::cover::{Cell, table_round};
use super::request::{Filter, Request};
use super::sweep::COSTS_TO_A_NODE;
use crate::network::key::RegionId;
use crate::network::table::{Entry, Table, Target, lesser};
use crate::network::{Entries, Network, TileGraph, TileKey};

/// Marks an item of the queue as a cell with a table. Any other is a visit.
const TABLE: u32 = 1 << 31;
/// The exits of a table are looked through so many at a time.
const LANES: usize = 4;
const NO_HOP: u32 = u32::MAX;
/// When a region's turn comes, all its exits are followed that are within some share of its width of the best. That
/// spares most turns, and an exit whose cost falls later is followed again. A turn costs the more, the more exits there
/// are, so this is the share for each.
const WINDOW: f32 = 0.003;
/// A trip of under this share of the width of a tile is searched step by step. That is as quick, and needs no table.
const SHORT_TRIP: f64 = 0.3;
/// A search is begun again once it is sure that the way is this many times as long as the tiles that the trip spans.
const DETOUR: f32 = 1.5;
/// It then takes the trip to be this many times longer.
const WIDENING: i32 = 4;

/// Where a body was just before.
#[derive(Clone, Copy)]
enum Before {
    Start,
    Hop(u32),
    /// Which way led to this exit of a table is worked out only if it is on the way that wins.
    Exit {
        cell: u32,
        exit: u16,
    },
}

/// A step that has been taken, or the coming into a region by a row of its table.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    cell: u32,
    step_or_row: u32,
    group: u16,
    cost: f32,
    before: Before,
    /// The hop before it into the same region.
    earlier: u32,
}

/// The coming to a port of another cell.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    target: Target,
    cost: f32,
    /// The cost with the port's estimate.
    rank: f32,
    before: Before,
}

/// The best step so far to a node.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    /// Negative once the node is settled.
    cost: f32,
    cell: u32,
    step: u32,
    before: Before,
}

pub(super) struct Run<'a, T: TileGraph, F, G> {
    network: &'a Network<T>,
    request: &'a Request<T::Place>,
    filter: &'a F,
    finish: G,
    search: &'a mut Search,
    limit: f32,
    /// What comes before the last walk of the best way so far, or after a sweep, its last hop.
    best: Option<Before>,
    /// After a sweep, the cells of the start and of the goal.
    swept: Option<[usize; 2]>,
    /// How many tiles long the trip is taken to be.
    trip: i32,
}

impl<'a, T: TileGraph, F: Filter<T>, G: FnMut(TileKey, &T, T::Place, f32) -> f32> Run<'a, T, F, G> {
    pub fn new(
        network: &'a Network<T>,
        request: &'a Request<T::Place>,
        filter: &'a F,
        finish: G,
        search: &'a mut Search,
    ) -> Self {
        let trip =
            request.goal.map_or(0, |(goal, _)| (goal.cell() - request.start.0.cell()).abs().max_element());
        let (limit, trip) = (request.limit, trip.max(1));
        Self { network, request, filter, finish, search, limit, best: None, swept: None, trip }
    }

    pub fn find(mut self) -> Option<f32> {
        let mut is_very_short = self.request.distance <= SHORT_TRIP * self.network.tiles.grid.width;
        loop {
            let may_widen = self.begin(is_very_short)?;
            if self.go_on(if may_widen { self.detour_cost() } else { f32::INFINITY }) {
                break;
            }
            (self.trip, is_very_short) = (WIDENING * self.trip, false);
        }
        let Search { sweep, trail, .. } = &mut *self.search;
        match (self.best, self.swept.and(sweep.best.as_ref())) {
            (Some(last), _) => self.retrace(last),
            (None, Some(_)) => sweep.retrace_best(self.network, trail),
            (None, None) => return None,
        }
        self.search.trail.drain_into(self.network, &mut self.search.notes);
        Some(self.limit)
    }

    /// Sweeps, or takes the first steps. Says whether a longer trip would be swept further.
    fn begin(&mut self, is_very_short: bool) -> Option<bool> {
        let (key, place) = self.request.start;
        self.search.begin(self.network.leaves.pages().len());
        (self.limit, self.best, self.swept) = (self.request.limit, None, None);
        // A sweep finds only the ways that leave the start's tile.
        let goal = self
            .request
            .goal
            .filter(|&(tile, goal)| tile != key || self.network.must_leave(key, [place, goal]));
        if goal.is_some_and(|(tile, _)| !is_very_short && self.sweep(tile)) {
            return Some(self.search.sweep.is_cut_short);
        }
        let cell = self.cell_of(key)?;
        self.leave(cell, self.network.tile(key)?, place, 0.0, Before::Start);
        Some(goal.is_some() && is_very_short)
    }

    fn detour_cost(&self) -> f32 {
        let metres = DETOUR * (self.trip + 1) as f32 * self.network.tiles.grid.width as f32;
        Some(metres * self.request.estimate.pace.max_element())
            .filter(|&it| it > 0.0)
            .unwrap_or(f32::INFINITY)
    }

    /// Runs A* to its end. False if it gives up, since the way costs more than `most`.
    fn go_on(&mut self, most: f32) -> bool {
        while let Some((rank, item)) = self.search.queue.pop().filter(|&(rank, _)| rank < self.limit) {
            if rank > most {
                return false;
            } else if item & TABLE == 0 {
                self.settle(item as usize);
            } else if rank == self.search.cover.cells[(item - TABLE) as usize].rank {
                self.follow_exits((item - TABLE) as usize);
            }
        }
        true
    }

    /// Sweeps, if it can, and queues the exits that it has come to.
    fn sweep(&mut self, goal: TileKey) -> bool {
        let (Some(tile), Search { sweep, work, .. }) = (self.network.tile(goal), &mut *self.search) else {
            return false;
        };
        if !sweep.run(
            self.network,
            self.request,
            self.filter,
            self.trip,
            |place| (self.finish)(goal, tile, place, 0.0),
            work,
        ) {
            return false;
        }
        self.limit = sweep.limit;
        self.swept = Some([0; 2]);
        if !sweep.is_final {
            let [first, last] = [sweep.from_start.region(), sweep.to_goal.region()];
            let start = self.add_table(first, self.network.known_table(first));
            let goal =
                if first == last { start } else { self.add_table(last, self.network.known_table(last)) };
            let (table, Search { sweep, exit_costs, .. }) = (self.table(start), &mut *self.search);
            let (group, costs) = sweep.from_start.top();
            exit_costs[table.group(group).exit_range()].copy_from_slice(costs);
            self.swept = Some([start, goal]);
            self.queue_cell(start, 0.0);
        }
        true
    }

    #[inline]
    fn cell_of(&mut self, tile: TileKey) -> Option<usize> {
        let page = self.network.leaves.page_index(tile)?;
        Some(self.search.cover.find(page, tile).unwrap_or_else(|| {
            match table_round(self.network, self.request, self.filter, tile, self.trip) {
                Some((region, table)) => self.add_table(region, table),
                None => self.add_tile(tile),
            }
        }))
    }

    fn add_tile(&mut self, tile: TileKey) -> usize {
        let Search { visits, cover, .. } = &mut *self.search;
        let (first, nodes) = (visits.len(), self.network.tile(tile).map_or(0, T::node_count));
        visits.resize(
            first + nodes,
            Visit { cost: f32::INFINITY, cell: cover.cells.len() as u32, step: 0, before: Before::Start },
        );
        let entries = self.network.entries(tile).map_or(0, |entries| entries.names.len());
        self.add_cell(tile.region(0), false, first, entries)
    }

    fn add_table(&mut self, region: RegionId, table: &Table) -> usize {
        if self.network.is_worth_prefetching() {
            table.prefetch_ports();
        }
        let number = self.add_cell(region, true, self.search.exit_costs.len(), table.entries.len());
        let Search { exit_costs, followed_costs, estimates, .. } = &mut *self.search;
        let end = exit_costs.len() + table.exits.len().next_multiple_of(LANES);
        estimates.extend(self.request.estimate.at_each(table.exits.points(0..table.exits.len())));
        for costs in [exit_costs, followed_costs, estimates] {
            costs.resize(end, f32::INFINITY);
        }
        number
    }

    fn add_cell(&mut self, region: RegionId, has_table: bool, first: usize, entries: usize) -> usize {
        let (page, first_entry) =
            (self.network.leaves.page_index(region.first), self.search.entry_costs.len());
        self.search.entry_costs.resize(first_entry + entries, f32::INFINITY);
        let cell = Cell { region, has_table, first, first_entry, rank: f32::INFINITY, last_hop: NO_HOP };
        self.search.cover.add(page.expect("the region has a leaf"), cell)
    }

    #[inline]
    fn table(&self, cell: usize) -> &'a Table {
        self.network.known_table(self.search.cover.cells[cell].region)
    }

    /// Tries the walk to the goal and every step from a place.
    #[inline]
    fn leave(&mut self, cell: usize, tile: &T, place: T::Place, so_far: f32, before: Before) {
        let Cell { region, first, .. } = self.search.cover.cells[cell];
        let whole = (self.finish)(region.first, tile, place, so_far);
        if whole < self.limit {
            (self.limit, self.best) = (whole, Some(before));
        }
        let Search { visits, queue, work, .. } = &mut *self.search;
        *work += 1;
        tile.steps_from(place, |step, end| {
            let (index, cost) = (first + step.node as usize, so_far + step.cost);
            let visit = &mut visits[index];
            if cost < visit.cost && self.filter.allows(region.first, tile, place, step.id) {
                *visit = Visit { cost, step: step.id, before, ..*visit };
                let rank = cost + self.request.estimate.at(end);
                if rank < self.limit {
                    queue.push(rank, index as u32);
                }
            }
        });
    }

    fn settle(&mut self, index: usize) {
        let Visit { cost, cell, step, before } = self.search.visits[index];
        let Cell { region, first, .. } = self.search.cover.cells[cell as usize];
        let Some(tile) = self.network.tile(region.first).filter(|_| cost >= 0.0) else { return };
        self.search.visits[index].cost = -1.0;
        let hop = Before::Hop(self.search.hops.len() as u32);
        self.search.hops.push(Hop { cell, step_or_row: step, group: 0, cost, before, earlier: NO_HOP });
        match tile.exits().get(index - first) {
            Some(port) => {
                let rank = cost + self.request.estimate.at(T::in_plane(port.at));
                self.arrive(&mut [Arrival {
                    target: Target { tile: port.tile, name: port.name },
                    cost,
                    rank,
                    before: hop,
                }]);
            }
            None => self.leave(cell as usize, tile, tile.place_after(step), cost, hop),
        }
    }

    /// Comes into other cells, one cell at a time.
    fn arrive(&mut self, mut arrivals: &mut [Arrival]) {
        while let Some(tile) = arrivals.first().map(|first| first.target.tile) {
            let number = self.cell_of(tile);
            let region = number.map_or(tile.region(0), |it| self.search.cover.cells[it].region);
            let mut count = 0;
            for index in 0..arrivals.len() {
                if region.contains(arrivals[index].target.tile) {
                    arrivals.swap(count, index);
                    count += 1;
                }
            }
            let own;
            (own, arrivals) = arrivals.split_at_mut(count);
            match number {
                Some(number) if self.search.cover.cells[number].has_table => self.enter_table(number, own),
                Some(number) => self.enter_tile(number, own),
                None => {}
            }
        }
    }

    fn enter_tile(&mut self, number: usize, arrivals: &[Arrival]) {
        let Cell { region, first_entry, .. } = self.search.cover.cells[number];
        let Some((tile, Entries { names, places, .. })) =
            self.network.tile(region.first).zip(self.network.entries(region.first))
        else {
            return;
        };
        for &Arrival { target, cost, before, .. } in arrivals {
            if let Ok(entry) = names.binary_search(&target.name)
                && lower(&mut self.search.entry_costs[first_entry + entry], cost)
            {
                self.leave(number, tile, places[entry], cost, before);
            }
        }
    }

    /// Lowers the costs of the cell's exits, and queues it.
    fn enter_table(&mut self, number: usize, arrivals: &[Arrival]) {
        let (table, Search { cover, hops, entry_costs, exit_costs, sweep, work, .. }) =
            (self.table(number), &mut *self.search);
        let (cell, first_hop, mut least) = (&mut cover.cells[number], hops.len(), f32::INFINITY);
        let to_goal = self.swept.filter(|&[_, goal]| goal == number).map(|_| sweep.to_goal.top());
        for &Arrival { target, cost, rank, before } in arrivals {
            let Some((index, Entry { group, row, .. })) = table.entry(target.name) else { continue };
            if !lower(&mut entry_costs[cell.first_entry + index], cost) {
                continue;
            }
            let earlier = std::mem::replace(&mut cell.last_hop, hops.len() as u32);
            hops.push(Hop { cell: number as u32, step_or_row: row.into(), group, cost, before, earlier });
            least = lesser(rank, least);
            if let Some((_, rest)) = to_goal.filter(|it| it.0 == group)
                && lower(&mut self.limit, cost + rest[usize::from(row)])
            {
                self.best = Some(Before::Hop(cell.last_hop));
            }
        }
        for hops in hops[first_hop..].chunk_by(|a, b| a.group == b.group) {
            let rows = hops.iter().map(|hop| (hop.step_or_row as usize, hop.cost));
            let read = table.relax(&mut exit_costs[cell.first..], hops[0].group, rows, &mut sweep.terms);
            *work += hops.len() + read / COSTS_TO_A_NODE;
        }
        self.queue_cell(number, least);
    }

    #[inline]
    fn queue_cell(&mut self, number: usize, rank: f32) {
        let cell = &mut self.search.cover.cells[number];
        if rank < cell.rank.min(self.limit) {
            cell.rank = rank;
            self.search.queue.push(rank, number as u32 + TABLE);
        }
    }

    fn follow_exits(&mut self, number: usize) {
        let (table, cell) = (self.table(number), &mut self.search.cover.cells[number]);
        let width = (cell.region.size().x as f64 * self.network.tiles.grid.width) as f32;
        let window = WINDOW * table.exits.len() as f32 * width * self.request.estimate.pace.max_element();
        let (first, most) = (cell.first, std::mem::replace(&mut cell.rank, f32::INFINITY) + window);
        let (most, mut waiting) = (Vec4::splat(most.min(self.limit).min(f32::MAX)), Vec4::INFINITY);
        let Search { exit_costs, followed_costs, estimates, arrivals, work, .. } = &mut *self.search;
        let (mut arrivals, own) =
            (std::mem::take(arrivals), first..first + table.exits.len().next_multiple_of(LANES));
        let [costs, estimates] = [exit_costs, estimates].map(|all| all[own.clone()].as_chunks::<LANES>().0);
        let fours = costs.iter().zip(estimates).zip(followed_costs[own].as_chunks_mut::<LANES>().0);
        arrivals.clear();
        for (four, ((costs, estimates), followed)) in fours.enumerate() {
            let is_new = Vec4::from(*costs).cmplt((*followed).into());
            let ranks = Vec4::select(is_new, Vec4::from(*costs) + Vec4::from(*estimates), Vec4::INFINITY);
            let mut due = ranks.cmple(most).bitmask();
            waiting = waiting.min(Vec4::select(ranks.cmple(most), Vec4::INFINITY, ranks));
            while due != 0 {
                let lane = due.trailing_zeros() as usize % LANES;
                let (exit, cost) = (four * LANES + lane, costs[lane]);
                let before = Before::Exit { cell: number as u32, exit: exit as u16 };
                arrivals.push(Arrival {
                    target: table.exits.targets[exit],
                    cost,
                    rank: cost + estimates[lane],
                    before,
                });
                (followed[lane], due) = (cost, due & (due - 1));
            }
        }
        *work += table.exits.len() / COSTS_TO_A_NODE;
        self.arrive(&mut arrivals);
        self.search.arrivals = arrivals;
        self.queue_cell(number, waiting.min_element());
    }

    /// Each hop that it goes back to was made before the last, so it ends even where ways cost nothing.
    fn retrace(&mut self, mut before: Before) {
        let mut later = NO_HOP;
        if let (Some(_), Before::Hop(last)) = (self.swept, before) {
            let Search { sweep, hops, trail, .. } = &mut *self.search;
            let (hop, level) = (hops[last as usize], sweep.to_goal.region().level);
            sweep.retrace_to_goal(self.network, level, hop.step_or_row as usize, trail);
            (before, later) = (hop.before, last);
        }
        loop {
            later = match before {
                Before::Start => break,
                Before::Hop(index) => {
                    let hop = self.search.hops[index as usize];
                    let tile = self.search.cover.cells[hop.cell as usize].region.first;
                    if let Some(note) = self.network.tile(tile).and_then(|it| it.note(hop.step_or_row)) {
                        self.search.trail.add_note(tile, note);
                    }
                    index
                }
                Before::Exit { cell, exit } => match self.retrace_cell(cell as usize, exit.into(), later) {
                    Some(index) => index,
                    None => break,
                },
            };
            before = self.search.hops[later as usize].before;
        }
    }

    /// Adds the steps to an exit of a table, from the best of the hops into it before `later`, and gives that. None if
    /// they are from the start.
    fn retrace_cell(&mut self, number: usize, exit: usize, later: u32) -> Option<u32> {
        let (table, Search { cover, hops, sweep, trail, .. }) = (self.table(number), &mut *self.search);
        let Cell { region, last_hop, .. } = cover.cells[number];
        let group = table.group_of_exit(exit);
        let column = exit - table.group(group).exit_range().start;
        let is_start =
            self.swept.is_some_and(|[start, _]| start == number) && sweep.from_start.top().0 == group;
        let mut best = (if is_start { sweep.from_start.top().1[column] } else { f32::INFINITY }, None);
        let mut index = last_hop;
        while let Some(hop) = hops.get(index as usize) {
            if hop.group == group && index < later {
                let cost = hop.cost + table.row(group, hop.step_or_row as usize)[column];
                best = if cost < best.0 { (cost, Some(index)) } else { best };
            }
            index = hop.earlier;
        }
        match best.1 {
            Some(index) => {
                trail.add_way_across(region, group, [hops[index as usize].step_or_row as usize, column])
            }
            None => sweep.retrace_from_start(self.network, region.level, (column, best.0), trail),
        }
        best.1
    }
}

/// Keeps the lesser of two costs, and says whether that is the new one.
#[inline]
fn lower(least: &mut f32, cost: f32) -> bool {
    let is_less = cost < *least;
    *least = if is_less { cost } else { *least };
    is_less
}
