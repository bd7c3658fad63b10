//! A* from gate to gate. It strides over each tile that has a chart, other than the goal's.

use glam::Vec2 as Coarse;

use super::frontier::{Frontier, START, Stride, Visit};
use crate::mesh::network::{Chart, Network, Place};
use crate::mesh::polygon::{Crossing, WALL};

/// Estimates are raised by these shares: for a short way, and for one of `LONG_WAY` metres. A way through gates
/// is only roughly as long as the path that is pulled tight along it, so to weigh near ties exactly would be work
/// thrown away. On a long way, small wrong turns count for less.
const HASTE: (f32, f32) = (0.03, 0.12);
const LONG_WAY: f32 = 200.0;

/// One step of the way that a search found.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Side(Crossing),
    Passage(u32),
}

struct Search<'a, E> {
    network: &'a Network,
    frontier: &'a mut Frontier,
    estimate: E,
}

/// Finds a way that costs less than `limit`, in metres of plain walking, and gives its last gate.
pub(super) fn search(
    network: &Network,
    frontier: &mut Frontier,
    start: Place,
    goal: Place,
    mut limit: f32,
) -> Option<u32> {
    let (end, last_polygon) = (goal.at.as_vec2(), network.polygon(goal.polygon));
    frontier.begin(network.gate_count as usize);
    let (landmarks, rate) = (&network.landmarks, network.passages.least_rate);
    let row = landmarks.is_complete().then(|| landmarks.beside(network.neighbours(last_polygon.cell, end)));
    let haste = 1.0 + HASTE.0 + (HASTE.1 - HASTE.0) * (start.at.distance(goal.at) as f32 / LONG_WAY).min(1.0);
    let estimate = |gate: u32, at: Coarse| {
        let (by_landmarks, straight) =
            (row.as_ref().map_or(0.0, |row| landmarks.bound(gate, row)), at.distance(end) * rate);
        haste * if by_landmarks > straight { by_landmarks } else { straight }
    };

    let mut search = Search { network, frontier, estimate };
    let mut next = Some((START, first_visit(network, start)));
    let mut last = None;
    while let Some((node, here)) = next {
        if here.into == goal.polygon && here.cost + here.at.distance(end) * last_polygon.factor < limit {
            (limit, last) = (here.cost + here.at.distance(end) * last_polygon.factor, Some(node));
        }
        match network.atlas.chart(here.tile).filter(|_| here.tile != last_polygon.tile) {
            Some(chart) => search.cross_tile(chart, node, &here),
            None => search.cross_polygon(node, &here),
        }
        next = search.frontier.settle(limit);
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

    fn cross_tile(&mut self, chart: &Chart, parent: u32, here: &Visit) {
        self.frontier.work += chart.doors.len() / 2;
        if !matches!(here.stride, Stride::None) && self.network.passages.ending_at(parent).is_none() {
            for (door, &cost) in chart.costs(chart.place(parent)).iter().enumerate() {
                self.offer_door(chart, parent, Stride::Door(door as u8, None), door, here.cost + cost);
            }
            return;
        }
        // It starts inside a polygon, and not at a gate.
        let polygon = self.network.polygon(here.into);
        if polygon.exits.len() > u8::MAX.into() || !polygon.ports.is_empty() {
            return self.cross_polygon(parent, here);
        }
        let mut best = [(f32::INFINITY, 0); Chart::MOST_DOORS];
        for (exit, index) in polygon.exits.iter().zip(0..) {
            let first = here.at.distance(exit.at) * polygon.factor;
            for (best, &cost) in best.iter_mut().zip(chart.costs(chart.place(exit.gate))) {
                *best = if first + cost < best.0 { (first + cost, index) } else { *best };
            }
        }
        for (door, &(cost, exit)) in best[..chart.doors.len()].iter().enumerate() {
            self.offer_door(chart, parent, Stride::Door(door as u8, Some(exit)), door, here.cost + cost);
        }
    }

    #[inline]
    fn offer_door(&mut self, chart: &Chart, parent: u32, stride: Stride, door: usize, cost: f32) {
        let door = &chart.doors[door];
        let visit =
            Visit { cost, at: door.at, parent, stride, into: door.into, tile: door.into_tile, stamp: 0 };
        match door.gate {
            _ if cost == f32::INFINITY => {}
            WALL => self.offer_passage(door.side, visit),
            gate => self.offer(gate, visit),
        }
    }
}

/// Visits the steps of the way that a search found, in order. `gates` is working memory.
pub(super) fn retrace(
    network: &Network,
    frontier: &Frontier,
    start: Place,
    last: u32,
    gates: &mut Vec<u32>,
    mut step: impl FnMut(Step),
) {
    gates.clear();
    gates.reserve(network.gate_count as usize);
    gates.extend(std::iter::successors(Some(last), |&gate| Some(frontier.visit(gate)?.parent)));
    let mut before = first_visit(network, start);
    for (gate, visit) in gates.iter().rev().filter_map(|&gate| Some((gate, *frontier.visit(gate)?))) {
        let mut crossing = Crossing { polygon: before.into, side: 0 };
        match (visit.stride, network.atlas.chart(before.tile)) {
            (Stride::Side(side), _) => crossing.side = side.into(),
            (Stride::Door(door, exit), Some(chart)) => {
                let first = exit
                    .map_or(visit.parent, |exit| network.polygon(before.into).exits[usize::from(exit)].gate);
                chart.follow(before.into, first, door.into(), |crossing| step(Step::Side(crossing)));
                let door = &chart.doors[usize::from(door)];
                crossing = Crossing { polygon: door.from, side: door.side };
            }
            _ => {}
        }
        step(network.passages.ending_at(gate).map_or(Step::Side(crossing), Step::Passage));
        before = visit;
    }
}
