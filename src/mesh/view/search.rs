//! A* from gate to gate. It strides over each tile that has a chart, unless it starts in the goal's.

use glam::Vec2 as Coarse;

use super::frontier::{Frontier, START, Stride, Visit};
use super::lobbies::Turn;
use crate::mesh::network::{Chart, Network, Place};
use crate::mesh::polygon::{Crossing, WALL};

/// Estimates are raised by these shares: for a short way, and for one of `LONG_WAY` metres. A way through gates
/// is only roughly as long as the path that is pulled tight along it, so to weigh near ties exactly would be work
/// thrown away. On a long way, small wrong turns count for less.
const SHORT_HASTE: f32 = 0.03;
const LONG_HASTE: f32 = 0.06;
const LONG_WAY: f32 = 200.0;
/// Landmarks know only the gates that were baked. Those of pieces can make a way this many metres shorter.
const SHORT_CUT: f32 = 2.0;
/// To try this many doors is about the work of visiting one node.
const DOORS_TO_A_NODE: usize = 4;

/// One step of the way that a search found.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Side(Crossing),
    Passage(u32),
}

/// The last gate of a way.
#[derive(Clone, Copy)]
pub(super) struct Last {
    gate: u32,
    /// Its place in the chart that leads on to the goal, unless it is a gate of the goal's polygon.
    entry: Option<usize>,
}

struct Search<'a, E> {
    network: &'a Network,
    frontier: &'a mut Frontier,
    estimate: E,
}

/// Finds a way that costs less than `limit`, in metres of plain walking.
pub(super) fn search(
    network: &Network,
    frontier: &mut Frontier,
    start: Place,
    goal: Place,
    mut limit: f32,
) -> Option<Last> {
    let (end, last_polygon) = (goal.at.as_vec2(), network.polygon(goal.polygon));
    frontier.begin(network.gate_count as usize);
    frontier.lobbies.begin(network.base.tiles.len(), network.gate_count as usize);
    let (landmarks, rate) = (&network.landmarks, network.passages.least_rate);
    let row = landmarks.is_complete().then(|| landmarks.beside(network.neighbours(last_polygon.cell, end)));
    let haste = 1.0
        + SHORT_HASTE
        + (LONG_HASTE - SHORT_HASTE) * (start.at.distance(goal.at) as f32 / LONG_WAY).min(1.0);
    let slack = if network.has_pieces() { SHORT_CUT } else { 0.0 };
    let estimate = |gate: u32, at: Coarse| {
        let (by_landmarks, straight) =
            (row.as_ref().map_or(0.0, |row| landmarks.bound(gate, row) - slack), at.distance(end) * rate);
        haste * if by_landmarks > straight { by_landmarks } else { straight }
    };

    let mut search = Search { network, frontier, estimate };
    let mut next = Some((START, first_visit(network, start)));
    let (mut last, mut last_strides) = (None, None);
    while let Some((gate, here)) = next {
        let (chart, is_last_tile) = (network.atlas.chart(here.tile), here.tile == last_polygon.tile);
        let entry = chart.and_then(|chart| Some((chart, chart.entry(gate)?)));
        let rest = match entry.filter(|_| is_last_tile) {
            Some((chart, place)) => {
                last_strides.get_or_insert_with(|| chart.costs_from(last_polygon, end))[place]
            }
            None if here.into == goal.polygon => here.at.distance(end) * last_polygon.factor,
            None => f32::INFINITY,
        };
        // No way on from here would be taken, since each would be estimated at no less.
        let mut is_spent = false;
        if here.cost + rest < limit {
            (limit, last) = (here.cost + rest, Some(Last { gate, entry: entry.map(|(_, place)| place) }));
            is_spent = gate != START && rest <= (search.estimate)(gate, here.at);
        }
        match (entry, chart) {
            _ if is_spent => {}
            (Some((chart, place)), _) => search.cross_tile(chart, gate, &here, chart.costs(place)),
            (_, Some(chart)) if !is_last_tile && network.polygon(here.into).ports.is_empty() => {
                search.cross_tile(chart, gate, &here, &chart.costs_from(network.polygon(here.into), here.at));
            }
            _ => search.cross_polygon(gate, &here),
        }
        next = search.settle(limit);
    }
    last
}

fn first_visit(network: &Network, start: Place) -> Visit {
    Visit {
        at: start.at.as_vec2(),
        into: start.polygon,
        tile: network.polygon(start.polygon).tile,
        ..Visit::default()
    }
}

impl<E: Fn(u32, Coarse) -> f32> Search<'_, E> {
    #[inline(always)]
    fn offer(&mut self, gate: u32, visit: Visit) {
        self.frontier.offer(gate, visit, || (self.estimate)(gate, visit.at));
    }

    /// `visit` is as far as the start of the passage.
    fn offer_passage(&mut self, index: u32, visit: Visit) {
        let passage = &self.network.passages.all[index as usize];
        let (into, beyond) = (passage.polygons[1], self.network.polygon(passage.polygons[1]));
        if passage.cost.is_finite() && beyond.is_open() {
            let visit = Visit {
                cost: visit.cost + passage.cost,
                at: passage.ends()[1].as_vec2(),
                into,
                tile: beyond.tile,
                ..visit
            };
            self.offer(self.network.passages.landing(index), visit);
        }
    }

    fn cross_polygon(&mut self, parent: u32, here: &Visit) {
        let (network, polygon) = (self.network, self.network.polygon(here.into));
        let cost_to = |at: Coarse| here.cost + here.at.distance(at) * polygon.factor;
        let back = polygon.exits.iter().find(|exit| exit.gate == parent).map_or(WALL, |exit| exit.to);
        for exit in polygon.exits.iter().filter(|exit| exit.to != back) {
            let stride = Stride::Side(exit.side as u16);
            self.offer(
                exit.gate,
                Visit {
                    cost: cost_to(exit.at),
                    at: exit.at,
                    parent,
                    stride,
                    into: exit.to,
                    tile: exit.tile,
                    stamp: 0,
                },
            );
        }
        for (index, passage) in
            network.passages.leaving(polygon.ports.clone()).filter(|(_, it)| it.polygons[0] == here.into)
        {
            self.offer_passage(
                index,
                Visit {
                    cost: cost_to(passage.ends()[0].as_vec2()),
                    parent,
                    stride: Stride::Passage,
                    ..*here
                },
            );
        }
    }

    /// `costs` are from the gate `parent`, which leads `here`, to each door.
    fn cross_tile(&mut self, chart: &Chart, parent: u32, here: &Visit, costs: &[f32]) {
        self.frontier.work += chart.doors.len().div_ceil(DOORS_TO_A_NODE);
        let estimates = chart.doors.iter().map(|door| {
            let gate = if door.gate == WALL { self.network.passages.takeoff(door.side) } else { door.gate };
            if gate == parent { f32::INFINITY } else { (self.estimate)(gate, door.at) }
        });
        let lobby = self.frontier.lobbies.open(here.tile, estimates);
        self.frontier.lobbies.enter(lobby, parent, here.cost, costs);
    }

    /// The most promising gate that has not been settled, unless it cannot beat `limit`.
    fn settle(&mut self, limit: f32) -> Option<(u32, Visit)> {
        loop {
            let least = self.frontier.least().min(limit);
            let Some(Turn { tile, door, parent, cost }) = self.frontier.lobbies.take(least) else {
                return self.frontier.settle(limit);
            };
            let (stride, door) = (Stride::Door(door as u8), &self.network.atlas.chart(tile)?.doors[door]);
            let visit =
                Visit { cost, at: door.at, parent, stride, into: door.into, tile: door.into_tile, stamp: 0 };
            if door.gate == WALL {
                self.offer_passage(door.side, visit);
            } else if self.frontier.settle_now(door.gate, visit) {
                return Some((door.gate, visit));
            }
        }
    }
}

/// Visits the steps of the way that a search found, in order, as far as its last gate. `gates` is working memory.
pub(super) fn retrace(
    network: &Network,
    frontier: &Frontier,
    start: Place,
    last: Last,
    gates: &mut Vec<u32>,
    mut step: impl FnMut(Step),
) {
    gates.clear();
    gates.reserve(network.gate_count as usize);
    gates.extend(std::iter::successors(Some(last.gate), |&gate| Some(frontier.visit(gate)?.parent)));
    let mut before = first_visit(network, start);
    for (gate, visit) in gates.iter().rev().filter_map(|&gate| Some((gate, *frontier.visit(gate)?))) {
        let mut crossing = Crossing { polygon: before.into, side: 0 };
        match (visit.stride, network.atlas.chart(before.tile)) {
            (Stride::Side(side), _) => crossing.side = side.into(),
            (Stride::Door(door), Some(chart)) => {
                let from_inside = || chart.first_gate(network.polygon(before.into), before.at, door.into());
                let first = chart.entry(visit.parent).unwrap_or_else(from_inside);
                chart.follow(before.into, first, door.into(), |[onward, _]| step(Step::Side(onward)));
                let door = &chart.doors[usize::from(door)];
                crossing = Crossing { polygon: door.from, side: door.side };
            }
            _ => {}
        }
        step(network.passages.ending_at(gate).map_or(Step::Side(crossing), Step::Passage));
        before = visit;
    }
}

/// Adds the sides that are crossed between the last gate of a way and its goal.
pub(super) fn finish_corridor(network: &Network, last: Last, goal: Place, corridor: &mut Vec<Crossing>) {
    let (polygon, before) = (network.polygon(goal.polygon), corridor.len());
    if let Some((door, chart)) = last.entry.zip(network.atlas.chart(polygon.tile)) {
        let first = chart.first_gate(polygon, goal.at.as_vec2(), door);
        chart.follow(goal.polygon, first, door, |[_, back]| corridor.push(back));
        corridor[before..].reverse();
    }
}
