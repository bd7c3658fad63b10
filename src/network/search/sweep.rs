//! Carries the costs from the start, and those to the goal, up through the regions that hold each.
//!
//! The costs from the start to the exits of a region, with the table of the next larger one, give those to its exits.
//! The same goes for the entries and the goal. That takes no queue. Wherever one region holds both, the two are joined.
//! Once a way is known, exits that cannot lead to a cheaper one are dropped, and with none left the sweep is over.

use super::request::{Estimate, Filter, Request};
use super::side::Side;
use super::trail::Trail;
use crate::network::key::{PAGE_LEVEL, RegionId};
use crate::network::table::{Joint, Table, Terms, least, lesser};
use crate::network::{Network, Step, TileGraph};

/// A sweep goes up to regions that are this many times as wide as the trip is long. Larger ones would serve it little,
/// and after an edit it would have to wait for their tables.
const WIDEST: i32 = 4;
/// Until the two sides meet, it goes up only from a group with so many exits, times the square of the trip's length in
/// tiles. Beyond that, A* over the smaller tables reads less.
const EXITS_FOR_A_TILE: usize = 20;
/// To go through this many costs of a row is about the work of visiting one node.
pub(super) const COSTS_TO_A_NODE: usize = 512;

/// Where a way from the start meets one to the goal.
pub(super) struct Meeting {
    level: u32,
    group: u16,
    joint: Joint,
}

#[derive(Default)]
pub(super) struct Sweep {
    /// To the exits.
    pub from_start: Side,
    /// From the entries.
    pub to_goal: Side,
    /// The steps from the start, and the walks to the goal from the nodes beside it.
    first_steps: Vec<Step>,
    last_walks: Vec<Step>,
    /// Room for the costs to the crossings of a region.
    crossings: Vec<f32>,
    pub terms: Terms,
    /// The cheapest way within one region.
    pub best: Option<Meeting>,
    /// Its cost, or else the request's limit.
    pub limit: f32,
    /// Whether no way that leaves the regions it has come to can be cheaper.
    pub is_final: bool,
    /// Whether it would have gone on up for a longer trip.
    pub is_cut_short: bool,
    /// How many costs it has read.
    read: usize,
}

impl Sweep {
    /// `trip` is in tiles. False if either tile has no table that may be used.
    pub fn run<T: TileGraph>(
        &mut self,
        network: &Network<T>,
        request: &Request<T::Place>,
        filter: &impl Filter<T>,
        trip: i32,
        finish: impl FnMut(T::Place) -> f32,
        work: &mut usize,
    ) -> bool {
        let table = |region: RegionId| {
            let is_clear = !filter.touches(network.tiles.grid.region_rect(region));
            is_clear.then(|| network.table(region))?.filter(|table| !filter.touches(table.bounds))
        };
        let Some((goal, _)) = request.goal else { return false };
        let start = request.start.0;
        let (shared, highest) = (start.shared_level(goal), (2 * (WIDEST * trip).ilog2()).min(PAGE_LEVEL));
        let prefetched = if network.is_worth_prefetching() { shared.min(highest) } else { 0 };
        let regions = || (1..=prefetched).flat_map(|level| [start.region(level), goal.region(level)]);
        regions().for_each(|region| network.prefetch_region(region));
        let Some(mut below) = self.begin(network, request, table, finish) else { return false };
        regions().filter_map(|it| network.ready_table(it)).for_each(Table::prefetch_crossings);
        let most_exits = EXITS_FOR_A_TILE * (trip as usize).saturating_pow(2).min(1 << 16);
        for level in 1..=PAGE_LEVEL {
            if level > highest || (level < shared && self.from_start.top().1.len() > most_exits) {
                self.is_cut_short =
                    [&self.from_start, &self.to_goal].iter().all(|it| it.region().level == level - 1);
                break;
            }
            let next =
                |side: &Side| (side.region().level + 1 == level).then(|| table(side.tile.region(level)))?;
            if level < shared {
                if let Some(table) = next(&self.from_start) {
                    self.carry_up(table);
                    below = table;
                }
                if let Some(table) = next(&self.to_goal) {
                    self.carry_down(table, self.limit);
                }
            } else if let Some(table) = next(&self.from_start) {
                self.meet(level, [below, table], &request.estimate);
                below = table;
            } else {
                break;
            }
            if self.is_final {
                break;
            }
        }
        *work += self.read / COSTS_TO_A_NODE;
        true
    }

    /// If nothing leads out of the start's group, there is no other way to find.
    fn carry_up(&mut self, table: &Table) {
        let Some((group, ways)) = self.from_start.next_group(table) else { return self.is_final = true };
        let (below, costs) = self.from_start.add_level(group, ways.exits());
        self.read += ways.carry_up(below, costs, &mut self.terms);
    }

    /// The same for the goal's.
    fn carry_down(&mut self, table: &Table, limit: f32) {
        let Some((group, ways)) = self.to_goal.next_group(table) else { return self.is_final = true };
        let (below, costs) = self.to_goal.add_level(group, ways.entries());
        self.read += ways.carry_down(below, limit, costs, &mut self.terms);
    }

    /// Goes up to a region that holds both the start and the goal, from the start's half of it.
    fn meet(&mut self, level: u32, [half, table]: [&Table; 2], estimate: &Estimate) {
        let [from, to] = [&self.from_start, &self.to_goal].map(|side| side.member(level));
        let shared = self.from_start.next_group(table).filter(|it| Some(it.0) == table.halves().group_of(to));
        if let Some((group, ways)) = shared {
            if from.half() != to.half() {
                let joint =
                    ways.join_at_once(self.from_start.below(level), self.to_goal.below(level), self.limit);
                self.offer(level, group, joint);
                self.from_start.drop_exits(half, estimate, self.limit);
            }
            let sides = [&self.from_start, &self.to_goal].map(|side| side.below(level));
            let (joint, read) = ways.join(sides, self.limit, &mut self.crossings, &mut self.terms);
            self.offer(level, group, joint);
            self.read += read;
        }
        self.carry_up(table);
        if self.is_final {
            return;
        }
        self.from_start.drop_exits(table, estimate, self.limit);
        let leaving = least(self.from_start.top().1);
        self.is_final = leaving + least(self.to_goal.top().1) >= self.limit;
        if !self.is_final {
            self.carry_down(table, self.limit - leaving);
            self.is_final |= leaving + least(self.to_goal.top().1) >= self.limit;
        }
    }

    fn offer(&mut self, level: u32, group: u16, joint: Option<Joint>) {
        if let Some(joint) = joint {
            (self.limit, self.best) = (joint.cost, Some(Meeting { level, group, joint }));
        }
    }

    /// Gives the table of the start's tile.
    fn begin<'a, T: TileGraph>(
        &mut self,
        network: &Network<T>,
        request: &Request<T::Place>,
        table: impl Fn(RegionId) -> Option<&'a Table>,
        mut finish: impl FnMut(T::Place) -> f32,
    ) -> Option<&'a Table> {
        let ((first, start), (last, goal)) = (request.start, request.goal?);
        let (leaving, arriving) = (table(first.region(0))?, table(last.region(0))?);
        let (first_tile, last_tile) = (network.tile(first)?, network.tile(last)?);
        let Self { from_start, to_goal, first_steps, last_walks, terms, .. } = self;

        let group = leaving.leaf().group_of(first_tile.part(start)?)?;
        let costs = from_start.begin(first, group, leaving.group(group).exits());
        first_steps.clear();
        first_tile.steps_from(start, |step, _| first_steps.push(step));
        for step in first_steps.iter().filter(|step| step.cost.is_finite()) {
            if let Some(column) = leaving.leaf().column_of(step.node) {
                costs[column] = lesser(step.cost, costs[column]);
            }
        }
        network.ways_out(first).relax(costs, first_steps, terms);

        let group = arriving.leaf().group_of(last_tile.part(goal)?)?;
        let costs = to_goal.begin(last, group, arriving.group(group).entries());
        for (entry, &place) in arriving.entries.iter().zip(&network.entries(last)?.places) {
            let cost = finish(place);
            if cost.is_finite() && entry.group == group {
                costs[usize::from(entry.row)] = cost;
            }
        }
        last_walks.clear();
        last_tile.nodes_beside(goal, |node, cost| last_walks.push(Step { id: 0, node, cost }));
        network.ways_in(last).relax(costs, last_walks, terms);
        (self.best, self.limit, self.is_final, self.is_cut_short, self.read) =
            (None, request.limit, false, false, 0);
        Some(leaving)
    }

    /// Adds the best way within one region.
    pub fn retrace_best<T: TileGraph>(&self, network: &Network<T>, trail: &mut Trail) {
        let Some(Meeting { level, group, joint }) = self.best else { return };
        let region = self.from_start.tile.region(level);
        let ways = network.known_table(region).joined(group);
        let (exit, entry) = ways.ports_of(joint);
        self.retrace_to_goal(network, level - 1, entry, trail);
        trail.add_reversed(|trail| ways.way_of(joint, |stretch| trail.add_stretch(region, stretch)));
        self.retrace_from_start(network, level - 1, exit, trail);
    }

    /// Adds the way from the start to an exit of its group of a level, which has this cost.
    pub fn retrace_from_start<T: TileGraph>(
        &self,
        network: &Network<T>,
        top: u32,
        (mut exit, mut cost): (usize, f32),
        trail: &mut Trail,
    ) {
        let (side, key) = (&self.from_start, self.from_start.tile);
        for region in (1..top + 1).rev().map(|level| key.region(level)) {
            let (ways, below) =
                (network.known_table(region).joined(side.group(region.level)), side.below(region.level));
            exit = trail
                .add_reversed(|trail| ways.way_up(below, (exit, cost), |it| trail.add_stretch(region, it)));
            cost = below.1[exit];
        }
        let (leaf, ways) = (network.known_table(key.region(0)).leaf(), network.ways_out(key));
        let gives_cost = |step: &&Step| match leaf.column_of(step.node) {
            Some(column) => column == exit && step.cost <= cost,
            None => ways.row(step.node).get(exit).is_some_and(|rest| rest + step.cost <= cost),
        };
        let first = self.first_steps.iter().find(gives_cost).expect("the exit was come to by a step");
        trail.add_reversed(|trail| {
            if let Some(note) = network.tile(key).and_then(|tile| tile.note(first.id)) {
                trail.add_note(key, note);
            }
            ways.notes(first.node, exit, |note| trail.add_note(key, note));
        });
    }

    /// Adds the way from an entry of the goal's group of a level to the goal.
    pub fn retrace_to_goal<T: TileGraph>(
        &self,
        network: &Network<T>,
        top: u32,
        mut entry: usize,
        trail: &mut Trail,
    ) {
        let (side, key) = (&self.to_goal, self.to_goal.tile);
        trail.add_reversed(|trail| {
            for region in (1..top + 1).rev().map(|level| key.region(level)) {
                let ways = network.known_table(region).joined(side.group(region.level));
                let own = (entry, side.at(region.level)[entry]);
                entry = ways.way_down(side.below(region.level), own, |it| trail.add_stretch(region, it));
            }
            // If no node gives its cost, the walk is straight from the entry.
            let (ways, cost) = (network.ways_in(key), side.at(0)[entry]);
            let gives_cost = |walk: &&Step| {
                ways.row(walk.node).get(entry).is_some_and(|so_far| so_far + walk.cost <= cost)
            };
            if let Some(last) = self.last_walks.iter().find(gives_cost) {
                trail.add_reversed(|trail| ways.notes(last.node, entry, |note| trail.add_note(key, note)));
            }
        });
    }
}
