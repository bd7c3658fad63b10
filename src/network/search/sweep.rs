//! Carries the costs from the start, and those to the goal, up through the regions that hold each.
//!
//! The costs from the start to the exits of a region, with the table of the next larger one, give those to its exits.
//! The same goes for the entries and the goal. That takes no queue. Wherever one region holds both, the two are joined.
//! Once a way is known, exits that cannot lead to a cheaper one are dropped, and with none left the sweep is over.

use std::array::from_fn;

use super::request::{Estimate, Filter, Request};
use super::trail::Trail;
use crate::network::key::{PAGE_LEVEL, RegionId};
use crate::network::table::{FAR, Joint, LANES, Lanes, Table, least, relax};
use crate::network::{Network, Step, TileGraph, TileKey};

/// A sweep goes up to regions that are this many times as wide as the trip is long. Larger ones would serve it little,
/// and after an edit it would have to wait for their tables.
const WIDEST: i32 = 4;
/// Until the two sides meet, it goes up only from a region with so many exits, times the square of the trip's length in
/// tiles. Beyond that, A* over the smaller tables reads less.
const EXITS_FOR_A_TILE: usize = 20;
/// To go through this many groups of a row is about the work of visiting one node.
pub(super) const GROUPS_TO_A_NODE: usize = 96;

/// The costs for each region on the way up from one tile.
#[derive(Default)]
pub(super) struct Side {
    tile: TileKey,
    costs: Vec<Lanes>,
    /// Where the costs of each level start.
    firsts: Vec<usize>,
}

impl Side {
    /// The largest region that it has come to.
    pub fn region(&self) -> RegionId {
        self.tile.region(self.firsts.len() as u32 - 1)
    }

    /// The costs for that region.
    pub fn top(&self) -> &[Lanes] {
        self.at(self.region().level)
    }

    fn at(&self, level: u32) -> &[Lanes] {
        let end = self.firsts.get(level as usize + 1).copied().unwrap_or(self.costs.len());
        &self.costs[self.firsts[level as usize]..end]
    }

    /// Which half of the region of a level it is in.
    fn half(&self, level: u32) -> usize {
        (self.tile.0 >> (level - 1)) as usize % 2
    }

    /// Gives the costs of the level below, and room for those of a new one.
    fn add_level(&mut self, width: usize) -> (&[f32], &mut [Lanes]) {
        let (below, first) = (self.firsts.last().copied().unwrap_or(0), self.costs.len());
        self.firsts.push(first);
        self.costs.resize(first + width, FAR);
        let (old, new) = self.costs.split_at_mut(first);
        (old[below..].as_flattened(), new)
    }

    /// For the start's side: drops the exits of its largest region by which no way can cost less than `limit`.
    fn drop_exits(&mut self, table: &Table, estimate: &Estimate, limit: f32) {
        let first = self.costs.len() - table.width();
        for (costs, points) in self.costs[first..].iter_mut().zip(&table.exit_points) {
            let (old, rest) = (*costs, estimate.at_each(points));
            *costs = from_fn(|lane| if old[lane] + rest[lane] < limit { old[lane] } else { f32::INFINITY });
        }
    }

    fn begin(&mut self, tile: TileKey, width: usize) -> &mut [Lanes] {
        self.tile = tile;
        self.costs.clear();
        self.firsts.clear();
        self.add_level(width).1
    }
}

/// Where a way from the start meets one to the goal.
pub(super) struct Meeting {
    /// The levels that its column and its row belong to.
    levels: [u32; 2],
    joint: Joint,
}

#[derive(Default)]
pub(super) struct Sweep {
    /// To the exits.
    pub from_start: Side,
    /// From the entries.
    pub to_goal: Side,
    /// Room for the costs to the crossings of a region.
    crossings: Vec<Lanes>,
    /// The cheapest way within one region.
    pub best: Option<Meeting>,
    /// Its cost, or else the request's limit.
    pub limit: f32,
    /// Whether no way that leaves the regions it has come to can be cheaper.
    pub is_final: bool,
}

impl Sweep {
    /// False if either tile has no table that may be used.
    pub fn run<T: TileGraph>(
        &mut self,
        network: &Network<T>,
        request: &Request<T::Place>,
        filter: &impl Filter<T>,
        finish: impl FnMut(T::Place) -> f32,
        work: &mut usize,
    ) -> bool {
        let table = |region: RegionId| {
            let is_clear = !filter.touches(network.tiles.grid.region_rect(region));
            is_clear.then(|| network.table(region))?.filter(|table| !filter.touches(table.bounds))
        };
        let Some(mut below) = self.begin(network, request, table, finish) else { return false };
        let (start, goal) = (self.from_start.tile, self.to_goal.tile);
        let (trip, shared) = ((goal.cell() - start.cell()).abs().max_element(), start.shared_level(goal));
        let levels = (1..=PAGE_LEVEL).take_while(|&level| start.region(level).size().x <= WIDEST * trip);
        let mut groups = 0;
        for level in levels {
            if level < shared
                && below.exits.len() > EXITS_FOR_A_TILE * (trip as usize).saturating_pow(2).min(1 << 16)
            {
                break;
            }
            let next =
                |side: &Side| (side.region().level + 1 == level).then(|| table(side.tile.region(level)))?;
            if level < shared {
                if let Some(table) = next(&self.from_start) {
                    groups += self.carry_up(level, table);
                    below = table;
                }
                groups += next(&self.to_goal).map_or(0, |table| self.carry_down(level, table, self.limit));
                continue;
            }
            let Some(table) = next(&self.from_start) else { break };
            groups += self.meet(level, [below, table], &request.estimate);
            below = table;
            if self.is_final {
                break;
            }
        }
        *work += groups / GROUPS_TO_A_NODE;
        true
    }

    fn carry_up(&mut self, level: u32, table: &Table) -> usize {
        let half = self.from_start.half(level);
        let (below, costs) = self.from_start.add_level(table.width());
        table.joined().carry_up(half, below, costs)
    }

    fn carry_down(&mut self, level: u32, table: &Table, limit: f32) -> usize {
        let half = self.to_goal.half(level);
        let (below, costs) = self.to_goal.add_level(table.entries.len().div_ceil(LANES));
        table.joined().carry_down(half, below, limit, costs)
    }

    /// Goes up to a region that holds both the start and the goal, from the start's half of it. Gives how many groups
    /// it read.
    fn meet(&mut self, level: u32, [half, table]: [&Table; 2], estimate: &Estimate) -> usize {
        let (ways, from, to) = (table.joined(), self.from_start.half(level), self.to_goal.half(level));
        if from != to {
            let joint = ways.join_at_once(
                from,
                self.from_start.top().as_flattened(),
                self.to_goal.top().as_flattened(),
            );
            self.offer([level - 1; 2], joint);
            self.from_start.drop_exits(half, estimate, self.limit);
        }
        let sides = [(from, self.from_start.top().as_flattened()), (to, self.to_goal.top().as_flattened())];
        let (joint, mut groups) = ways.join(sides, &mut self.crossings);
        self.offer([level, level - 1], joint);
        groups += self.carry_up(level, table);
        self.from_start.drop_exits(table, estimate, self.limit);
        let leaving = least(self.from_start.top());
        self.is_final = leaving + least(self.to_goal.top()) >= self.limit;
        if !self.is_final {
            groups += self.carry_down(level, table, self.limit - leaving);
            self.is_final = leaving + least(self.to_goal.top()) >= self.limit;
        }
        groups
    }

    fn offer(&mut self, levels: [u32; 2], joint: Option<Joint>) {
        if let Some(joint) = joint.filter(|joint| joint.costs[1] < self.limit) {
            (self.limit, self.best) = (joint.costs[1], Some(Meeting { levels, joint }));
        }
    }

    /// Gives the table of the start's tile.
    fn begin<'a, T: TileGraph>(
        &mut self,
        network: &Network<T>,
        request: &Request<T::Place>,
        table: impl Fn(RegionId) -> Option<&'a Table>,
        finish: impl FnMut(T::Place) -> f32,
    ) -> Option<&'a Table> {
        let ((first, start), (last, goal)) = (request.start, request.goal?);
        let (leaving, arriving) = (table(first.region(0))?, table(last.region(0))?);
        let costs = self.from_start.begin(first, leaving.width());
        network.tile(first)?.steps_from(start, |step, _| leaving.leaf().depart(step, costs));
        let costs = self.to_goal.begin(last, arriving.entries.len().div_ceil(LANES));
        let walks = network.entries(last)?.1.iter().copied().map(finish);
        costs.as_flattened_mut().iter_mut().zip(walks).for_each(|(cost, walk)| *cost = walk);
        let ways_in = network.ways_in(last)?;
        network.tile(last)?.nodes_beside(goal, |node, walk| {
            relax(costs, walk, arriving.leaf().costs_to_node(ways_in, node))
        });
        (self.best, self.limit, self.is_final) = (None, request.limit, false);
        Some(leaving)
    }

    /// Adds the best way within one region.
    pub fn retrace_best<T: TileGraph>(
        &self,
        network: &Network<T>,
        request: &Request<T::Place>,
        trail: &mut Trail,
    ) {
        let Some(Meeting { levels: [up, down], joint }) = &self.best else { return };
        self.retrace_to_goal(network, request, *down, joint.row, trail);
        self.retrace_from_start(network, request, *up, (joint.column, joint.costs[0]), trail);
    }

    /// Adds the way from the start to an end of its region of a level, which has this cost.
    pub fn retrace_from_start<T: TileGraph>(
        &self,
        network: &Network<T>,
        request: &Request<T::Place>,
        top: u32,
        (mut column, mut cost): (usize, f32),
        trail: &mut Trail,
    ) {
        let (side, (key, start)) = (&self.from_start, request.start);
        for region in (1..=top).rev().map(|level| key.region(level)) {
            let (ways, below) =
                (network.known_table(region).joined(), side.at(region.level - 1).as_flattened());
            let (exit, source) = ways.way_up(side.half(region.level), below, column, cost);
            if let Some(source) = source {
                trail.add_way_across(region, source, column);
            }
            (column, cost) = (exit, below[exit]);
        }
        let (ways, mut first) = (network.known_table(key.region(0)).leaf(), None::<(f32, Step)>);
        network.tile(key).into_iter().for_each(|tile| {
            tile.steps_from(start, |step, _| {
                let cost = ways.cost_to_exit(step, column);
                first = first.filter(|first| first.0 <= cost).or(Some((cost, step)));
            });
        });
        let (_, first) = first.expect("the exit was come to by a step");
        trail.add_steps_in_order(
            key,
            std::iter::once(first.id).chain(ways.on_to_exit(first.node as usize, column)),
        );
    }

    /// Adds the way from an entry of the goal's region of a level to the goal.
    pub fn retrace_to_goal<T: TileGraph>(
        &self,
        network: &Network<T>,
        request: &Request<T::Place>,
        level: u32,
        entry: usize,
        trail: &mut Trail,
    ) {
        let (side, region) = (&self.to_goal, self.to_goal.tile.region(level));
        let table = network.known_table(region);
        let cost = side.at(level).as_flattened()[entry];
        if level > 0 {
            let (row, end) =
                table.joined().way_down(side.half(level), side.at(level - 1).as_flattened(), entry, cost);
            self.retrace_to_goal(network, request, level - 1, row, trail);
            if let Some(end) = end {
                trail.add_way_across(region, entry, end);
            }
            return;
        }
        // If no node gives that cost, the walk is straight from the entry.
        let (mut last, ways_in) = (None, network.ways_in(side.tile).expect("the sweep began in the tile"));
        if let Some((tile, (_, goal))) = network.tile(side.tile).zip(request.goal) {
            tile.nodes_beside(goal, |node, walk| {
                last = last
                    .or((walk + table.leaf().costs_to_node(ways_in, node).as_flattened()[entry] == cost)
                        .then_some(node));
            });
        }
        let back =
            last.into_iter().flat_map(|node| table.leaf().back_to_entry(ways_in, node as usize, entry));
        trail.add_steps(side.tile, back);
    }
}
