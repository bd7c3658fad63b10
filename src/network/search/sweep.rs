//! Carries the costs from the start, and those to the goal, up through the regions that hold each.
//!
//! The costs from the start to the exits of a region, with the table of the next larger one, give those to its exits.
//! The same goes for the entries and the goal. That takes no queue. Wherever one region holds both, the two are joined.

use super::request::{Filter, Request};
use crate::network::key::{PAGE_LEVEL, RegionId};
use crate::network::table::{FAR, LANES, Lanes, Table, lesser, relax};
use crate::network::{Network, Step, TileGraph, TileKey};

/// A sweep goes up to regions that are this many times as wide as the trip is long. Larger ones would serve it little,
/// and after an edit it would have to wait for their tables.
const WIDEST: i32 = 4;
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

    fn begin(&mut self, tile: TileKey, width: usize) -> &mut [Lanes] {
        self.tile = tile;
        self.costs.clear();
        self.firsts.clear();
        self.add_level(width).1
    }
}

#[derive(Default)]
pub(super) struct Sweep {
    /// To the exits. Above a tile, the costs to the crossings between the halves come after those.
    pub from_start: Side,
    /// From the entries.
    pub to_goal: Side,
    /// The cheapest way within one region: its cost, the region's level, and its last crossing.
    pub best: Option<(f32, u32, usize)>,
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
        if self.begin(network, request, table, finish).is_none() {
            return false;
        }
        let trip = (self.to_goal.tile.cell() - self.from_start.tile.cell()).abs().max_element();
        for level in 1..=PAGE_LEVEL {
            let next = |side: &Side| {
                Some(side.tile.region(level))
                    .filter(|it| side.region().level + 1 == level && it.size().x <= WIDEST * trip)
            };
            let [up, down] = [&self.from_start, &self.to_goal].map(|side| next(side).and_then(table));
            let is_shared = self.from_start.tile.shared_level(self.to_goal.tile) <= level;
            let mut limit = self.best.map_or(request.limit, |best| best.0);
            if let Some(table) = up {
                let (half, ways) = (self.from_start.half(level), table.joined());
                let (below, costs) = self.from_start.add_level(ways.onward_width());
                *work += ways.carry_up(half, below, limit, costs) / GROUPS_TO_A_NODE;
                if is_shared {
                    let (cost, crossing) =
                        ways.join(costs, self.to_goal.half(level), self.to_goal.top().as_flattened());
                    self.best = (cost < limit).then_some((cost, level, crossing)).or(self.best);
                    limit = limit.min(cost);
                }
            }
            if let Some(table) = down {
                let half = self.to_goal.half(level);
                let (below, costs) = self.to_goal.add_level(table.entries.len().div_ceil(LANES));
                *work += table.joined().carry_down(half, below, limit, costs) / GROUPS_TO_A_NODE;
            }
            if up.is_some_and(|table| {
                is_shared
                    && least(&self.from_start.top()[..table.width()]) + least(self.to_goal.top()) >= limit
            }) {
                self.is_final = true;
                break;
            }
        }
        true
    }

    fn begin<'a, T: TileGraph>(
        &mut self,
        network: &Network<T>,
        request: &Request<T::Place>,
        table: impl Fn(RegionId) -> Option<&'a Table>,
        finish: impl FnMut(T::Place) -> f32,
    ) -> Option<()> {
        let ((first, start), (last, goal)) = (request.start, request.goal?);
        let (leaving, arriving) = (table(first.region(0))?, table(last.region(0))?);
        let costs = self.from_start.begin(first, leaving.width());
        network.tile(first)?.steps_from(start, |step, _| leaving.leaf().depart(step, costs));
        let costs = self.to_goal.begin(last, arriving.entries.len().div_ceil(LANES));
        let walks = network.entries(last)?.1.iter().copied().map(finish);
        costs.as_flattened_mut().iter_mut().zip(walks).for_each(|(cost, walk)| *cost = walk);
        network
            .tile(last)?
            .nodes_beside(goal, |node, walk| relax(costs, walk, arriving.leaf().costs_to_node(node)));
        (self.best, self.is_final) = (None, false);
        Some(())
    }

    /// Adds the steps of the best way within one region, last first.
    pub fn retrace_best<T: TileGraph>(
        &self,
        network: &Network<T>,
        request: &Request<T::Place>,
        steps: &mut Vec<(TileKey, u32)>,
    ) {
        let Some((_, level, last)) = self.best else { return };
        let region = self.from_start.tile.region(level);
        let ways = network.known_table(region).joined();
        self.retrace_to_goal(network, request, level - 1, ways.row_after(last), steps);
        self.retrace_from_start(network, request, level, ways.column_of(last), steps);
    }

    /// Adds the steps from the start to a column of the costs of a level, last first.
    pub fn retrace_from_start<T: TileGraph>(
        &self,
        network: &Network<T>,
        request: &Request<T::Place>,
        top: u32,
        mut column: usize,
        steps: &mut Vec<(TileKey, u32)>,
    ) {
        let (side, (key, start)) = (&self.from_start, request.start);
        for region in (1..=top).rev().map(|level| key.region(level)) {
            let (ways, below) =
                (network.known_table(region).joined(), side.at(region.level - 1).as_flattened());
            let (exit, rest) = ways.way_up(side.half(region.level), below, column);
            network.retrace_halves(region, rest, steps);
            column = exit;
        }
        let (ways, mut first) = (network.known_table(key.region(0)).leaf(), None::<(f32, Step)>);
        network.tile(key).into_iter().for_each(|tile| {
            tile.steps_from(start, |step, _| {
                let cost = ways.cost_to_exit(step, column);
                first = first.filter(|first| first.0 <= cost).or(Some((cost, step)));
            });
        });
        let (_, first) = first.expect("the exit was come to by a step");
        let count = steps.len();
        steps.extend(
            std::iter::once(first.id)
                .chain(ways.on_to_exit(first.node as usize, column))
                .map(|step| (key, step)),
        );
        steps[count..].reverse();
    }

    /// Adds the steps from an entry of the goal's region of a level to the goal, last first.
    pub fn retrace_to_goal<T: TileGraph>(
        &self,
        network: &Network<T>,
        request: &Request<T::Place>,
        level: u32,
        entry: usize,
        steps: &mut Vec<(TileKey, u32)>,
    ) {
        let (side, region) = (&self.to_goal, self.to_goal.tile.region(level));
        let table = network.known_table(region);
        if level > 0 {
            let (row, first_part) =
                table.joined().way_down(side.half(level), side.at(level - 1).as_flattened(), entry);
            self.retrace_to_goal(network, request, level - 1, row, steps);
            return network.retrace_halves(region, first_part, steps);
        }
        // If no node gives that cost, the walk is straight from the entry.
        let (cost, mut last) = (side.at(0).as_flattened()[entry], None);
        if let Some((tile, (_, goal))) = network.tile(side.tile).zip(request.goal) {
            tile.nodes_beside(goal, |node, walk| {
                last = last
                    .or((walk + table.leaf().costs_to_node(node).as_flattened()[entry] == cost)
                        .then_some(node));
            });
        }
        let back = last.into_iter().flat_map(|node| table.leaf().back_to_entry(node as usize, entry));
        steps.extend(back.map(|step| (side.tile, step)));
    }
}

fn least(costs: &[Lanes]) -> f32 {
    let lanes =
        costs.iter().fold(FAR, |least, group| std::array::from_fn(|lane| lesser(group[lane], least[lane])));
    lanes.into_iter().fold(f32::INFINITY, lesser)
}
