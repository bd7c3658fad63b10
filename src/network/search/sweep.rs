//! Carries the costs from the start, and those to the goal, up through the regions that hold each.
//!
//! The costs from the start to the exits of a region, with the table of the next larger one, give those to its exits.
//! The same goes for the entries and the goal. That takes no queue. Wherever one region holds both, the two are joined.
//! Once a way is known, exits that cannot lead to a cheaper one are dropped, and with none left the sweep is over.

use glam::Vec4;

use super::request::{Estimate, Filter, Request};
use super::trail::Trail;
use crate::network::key::{PAGE_LEVEL, RegionId};
use crate::network::table::{FAR, Joint, LANES, Lanes, Table, least};
use crate::network::{Network, Step, TileGraph, TileKey};

/// A sweep goes up to regions that are this many times as wide as the trip is long. Larger ones would serve it little,
/// and after an edit it would have to wait for their tables.
const WIDEST: i32 = 4;
/// Until the two sides meet, it goes up only from a region with so many exits, times the square of the trip's length in
/// tiles. Beyond that, A* over the smaller tables reads less.
const EXITS_FOR_A_TILE: usize = 20;
/// To go through this many lanes of a row is about the work of visiting one node.
pub(super) const LANES_TO_A_NODE: usize = 96;

/// The costs for each region on the way up from one tile.
#[derive(Default)]
pub(super) struct Side {
    tile: TileKey,
    level: u32,
    /// It only grows.
    costs: Vec<Lanes>,
    /// Where the costs of each level start, and where the last one's end.
    firsts: [usize; PAGE_LEVEL as usize + 2],
}

impl Side {
    /// The largest region that it has come to.
    pub fn region(&self) -> RegionId {
        self.tile.region(self.level)
    }

    /// The costs for that region.
    pub fn top(&self) -> &[Lanes] {
        self.at(self.level)
    }

    #[inline]
    fn at(&self, level: u32) -> &[Lanes] {
        &self.costs[self.firsts[level as usize]..self.firsts[level as usize + 1]]
    }

    /// Which half of the region of a level it is in.
    fn half(&self, level: u32) -> usize {
        (self.tile.0 >> (level - 1)) as usize % 2
    }

    /// Gives the costs of the level below, and room for those of a new one. Only what fills that out is set.
    #[inline]
    fn add_level(&mut self, width: usize) -> (&[f32], &mut [Lanes]) {
        self.level += 1;
        let [below, first] = [self.firsts[self.level as usize - 1], self.firsts[self.level as usize]];
        self.end_at(first + width);
        let (old, new) = self.costs[..first + width].split_at_mut(first);
        new.last_mut().into_iter().for_each(|last| *last = FAR);
        (old[below..].as_flattened(), new)
    }

    #[inline]
    fn end_at(&mut self, end: usize) {
        self.firsts[self.level as usize + 1] = end;
        if self.costs.len() < end {
            self.costs.resize(end.next_power_of_two(), FAR);
        }
    }

    /// For the start's side: drops the exits of its largest region by which no way can cost less than `limit`.
    fn drop_exits(&mut self, table: &Table, estimate: &Estimate, limit: f32) {
        let first = self.firsts[self.level as usize];
        for (costs, points) in self.costs[first..].iter_mut().zip(&table.exit_points) {
            let whole = Vec4::from(*costs) + Vec4::from(estimate.at_each(points));
            *costs = Vec4::select(whole.cmplt(Vec4::splat(limit)), (*costs).into(), Vec4::INFINITY).into();
        }
    }

    fn begin(&mut self, tile: TileKey, width: usize) -> &mut [Lanes] {
        (self.tile, self.level) = (tile, 0);
        self.end_at(width);
        self.costs[..width].fill(FAR);
        &mut self.costs[..width]
    }
}

/// Where a way from the start meets one to the goal.
pub(super) struct Meeting {
    level: u32,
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
    /// Whether it would have gone on up for a longer trip.
    pub is_cut_short: bool,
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
        let (start, mut lanes) = (request.start.0, 0);
        let (shared, highest) = (start.shared_level(goal), (2 * (WIDEST * trip).ilog2()).min(PAGE_LEVEL));
        let prefetched = if network.is_worth_prefetching() { shared.min(highest) } else { 0 };
        let regions = || (1..=prefetched).flat_map(|level| [start.region(level), goal.region(level)]);
        regions().for_each(|region| network.prefetch_region(region));
        let Some(mut below) = self.begin(network, request, table, finish) else { return false };
        regions()
            .filter_map(|it| network.ready_table(it))
            .for_each(|table| table.joined().prefetch_crossings());
        for level in 1..=PAGE_LEVEL {
            let most_exits = EXITS_FOR_A_TILE * (trip as usize).saturating_pow(2).min(1 << 16);
            if level > highest || (level < shared && below.exits.len() > most_exits) {
                self.is_cut_short = [self.from_start.level, self.to_goal.level] == [level - 1; 2];
                break;
            }
            let next =
                |side: &Side| (side.region().level + 1 == level).then(|| table(side.tile.region(level)))?;
            if level < shared {
                if let Some(table) = next(&self.from_start) {
                    lanes += self.carry_up(level, table);
                    below = table;
                }
                lanes += next(&self.to_goal).map_or(0, |table| self.carry_down(level, table, self.limit));
                continue;
            }
            let Some(table) = next(&self.from_start) else { break };
            lanes += self.meet(level, [below, table], &request.estimate);
            below = table;
            if self.is_final {
                break;
            }
        }
        *work += lanes / LANES_TO_A_NODE;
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

    /// Goes up to a region that holds both the start and the goal, from the start's half of it. Gives how many lanes
    /// it read.
    fn meet(&mut self, level: u32, [half, table]: [&Table; 2], estimate: &Estimate) -> usize {
        let (ways, from, to) = (table.joined(), self.from_start.half(level), self.to_goal.half(level));
        if from != to {
            let joint = ways.join_at_once(
                from,
                self.from_start.top().as_flattened(),
                self.to_goal.top().as_flattened(),
                self.limit,
            );
            self.offer(level, joint);
            self.from_start.drop_exits(half, estimate, self.limit);
        }
        let sides = [(from, self.from_start.top().as_flattened()), (to, self.to_goal.top().as_flattened())];
        let (joint, mut lanes) = ways.join(sides, self.limit, &mut self.crossings);
        self.offer(level, joint);
        lanes += self.carry_up(level, table);
        self.from_start.drop_exits(table, estimate, self.limit);
        let leaving = least(self.from_start.top());
        self.is_final = leaving + least(self.to_goal.top()) >= self.limit;
        if !self.is_final {
            lanes += self.carry_down(level, table, self.limit - leaving);
            self.is_final = leaving + least(self.to_goal.top()) >= self.limit;
        }
        lanes
    }

    fn offer(&mut self, level: u32, joint: Option<Joint>) {
        if let Some(joint) = joint {
            (self.limit, self.best) = (joint.cost, Some(Meeting { level, joint }));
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
        let (ways_out, ways_in) = (network.ways_out(first), network.ways_in(last));
        let costs = self.from_start.begin(first, leaving.width());
        network.tile(first)?.steps_from(start, |step, _| ways_out.relax(costs, step.node, step.cost));
        let costs = self.to_goal.begin(last, arriving.entries.len().div_ceil(LANES));
        for (entry, &place) in arriving.entries.iter().zip(&network.entries(last)?.places) {
            costs.as_flattened_mut()[usize::from(entry.row)] = finish(place);
        }
        network.tile(last)?.nodes_beside(goal, |node, walk| ways_in.relax(costs, node, walk));
        (self.best, self.limit, self.is_final, self.is_cut_short) = (None, request.limit, false, false);
        Some(leaving)
    }

    /// Adds the best way within one region.
    pub fn retrace_best<T: TileGraph>(
        &self,
        network: &Network<T>,
        request: &Request<T::Place>,
        trail: &mut Trail,
    ) {
        let Some(Meeting { level, joint }) = self.best else { return };
        let region = request.start.0.region(level);
        let ways = network.known_table(region).joined();
        let (exit, entry) = ways.ports_of(joint);
        self.retrace_to_goal(network, request, level - 1, entry, trail);
        trail.add_reversed(|trail| ways.way_between(joint, |stretch| trail.add_stretch(region, stretch)));
        self.retrace_from_start(network, request, level - 1, exit, trail);
    }

    /// Adds the way from the start to an exit of its region of a level, which has this cost.
    pub fn retrace_from_start<T: TileGraph>(
        &self,
        network: &Network<T>,
        request: &Request<T::Place>,
        top: u32,
        (mut exit, mut cost): (usize, f32),
        trail: &mut Trail,
    ) {
        let (side, (key, start)) = (&self.from_start, request.start);
        for region in (1..=top).rev().map(|level| key.region(level)) {
            let (ways, below) =
                (network.known_table(region).joined(), side.at(region.level - 1).as_flattened());
            let (inner, source) = ways.way_up(side.half(region.level), below, exit, cost);
            if let Some(source) = source {
                trail.add_way_across(region, [source, exit]);
            }
            (exit, cost) = (inner, below[inner]);
        }
        let (ways, mut first) = (network.ways_out(key), None::<(f32, Step)>);
        network.tile(key).into_iter().for_each(|tile| {
            tile.steps_from(start, |step, _| {
                let cost = step.cost + ways.cost(step.node, exit);
                first = first.filter(|first| first.0 <= cost).or(Some((cost, step)));
            });
        });
        let (_, first) = first.expect("the exit was come to by a step");
        trail.add_reversed(|trail| {
            trail.add_steps(key, [first.id]);
            trail.add_steps(key, ways.steps(first.node, exit));
        });
    }

    /// Adds the way from an entry of the goal's region of a level to the goal.
    pub fn retrace_to_goal<T: TileGraph>(
        &self,
        network: &Network<T>,
        request: &Request<T::Place>,
        top: u32,
        mut entry: usize,
        trail: &mut Trail,
    ) {
        let (side, key) = (&self.to_goal, self.to_goal.tile);
        trail.add_reversed(|trail| {
            for region in (1..=top).rev().map(|level| key.region(level)) {
                let (ways, below) =
                    (network.known_table(region).joined(), side.at(region.level - 1).as_flattened());
                let own = (entry, side.at(region.level).as_flattened()[entry]);
                trail.add_reversed(|trail| {
                    entry = ways
                        .way_down(side.half(region.level), below, own, |it| trail.add_stretch(region, it));
                });
            }
            // If no node gives its cost, the walk is straight from the entry.
            let (mut last, ways, cost) = (None, network.ways_in(key), side.at(0).as_flattened()[entry]);
            if let Some((tile, (_, goal))) = network.tile(key).zip(request.goal) {
                tile.nodes_beside(goal, |node, walk| {
                    last = last.or((walk + ways.cost(node, entry) == cost).then_some(node));
                });
            }
            if let Some(last) = last {
                trail.add_reversed(|trail| trail.add_steps(key, ways.steps(last, entry)));
            }
        });
    }
}
