//! A* from gate to gate, and the way out of a closed polygon.

use glam::Vec2 as Coarse;

use super::trace::Crossing;
use super::{Map, Scratch};
use crate::geometry::nearest_on;
use crate::mesh::network::Place;
use crate::mesh::polygon::WALL;
use crate::search::Queue;

/// Estimates are raised by this factor. A way through gates is only roughly as long as the path that is
/// pulled tight along it, so to weigh near ties exactly would be work thrown away.
const HASTE: f32 = 1.02;

/// In place of a gate: the start. In place of a side, it is added to the index of a passage.
const START: u32 = 1 << 31;

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search's `stamp` once it has seen the gate, and one more once it has settled it.
    stamp: u32,
    cost: f32,
    at: Coarse,
    parent: u32,
    /// The polygon that the gate was come to across, the side that it is on, and the polygon beyond.
    from: u32,
    side: u32,
    into: u32,
}

/// One step of the way that a search found.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Side(Crossing),
    Passage(u32),
}

/// It is stamped and never cleared, so a short search stays short.
#[derive(Default)]
pub(super) struct Search {
    visits: Vec<Visit>,
    queue: Queue,
    stamp: u32,
    /// The way found, last step first.
    pub steps: Vec<Step>,
    pub work: usize,
}

impl Search {
    fn begin(&mut self, nodes: usize) {
        if self.stamp >= u32::MAX - 3 {
            self.visits.clear();
            self.stamp = 0;
        }
        self.stamp += 2;
        if self.visits.len() < nodes {
            self.visits.resize(nodes, Visit::default());
        }
        self.queue.reset(nodes);
        self.steps.clear();
        self.steps.reserve(nodes);
    }

    #[inline]
    fn offer(&mut self, node: u32, visit: Visit, estimate: impl FnOnce() -> f32) {
        let known = &mut self.visits[node as usize];
        if known.stamp < self.stamp || (known.stamp == self.stamp && visit.cost < known.cost) {
            *known = Visit { stamp: self.stamp, ..visit };
            self.queue.push(visit.cost + estimate(), node);
        }
    }

    /// The cheapest node that has not been settled, unless it cannot beat `limit`.
    #[inline]
    fn settle(&mut self, limit: f32) -> Option<(u32, Visit)> {
        loop {
            let (_, node) = self.queue.pop().filter(|&(bound, _)| bound < limit)?;
            let visit = &mut self.visits[node as usize];
            if visit.stamp == self.stamp {
                visit.stamp += 1;
                self.work += 1;
                return Some((node, *visit));
            }
        }
    }

    fn back_from(&self, node: u32) -> impl Iterator<Item = &Visit> {
        let visit = |node: u32| self.visits.get(node as usize);
        std::iter::successors(visit(node), move |later| visit(later.parent))
    }

    /// Visits nodes from `first`, each once and the nearest first. A visit is given a way to reach others.
    pub fn spread(&mut self, nodes: usize, first: u32, mut visit: impl FnMut(u32, &mut dyn FnMut(u32, f32))) {
        self.begin(nodes);
        self.offer(first, Visit::default(), || 0.0);
        while let Some((node, _)) = self.settle(f32::INFINITY) {
            visit(node, &mut |node, cost| self.offer(node, Visit { cost, ..Visit::default() }, || 0.0));
        }
    }

    /// Finds a way that costs less than `limit`, in metres of plain walking, and says whether there is one.
    pub fn run(&mut self, map: &Map, start: Place, goal: Place, mut limit: f32) -> bool {
        let (network, end) = (map.network, goal.at.as_vec2());
        self.begin(network.gate_count as usize);
        let (landmarks, rate) = (&network.landmarks, network.passages.least_rate);
        let row = landmarks
            .is_complete()
            .then(|| landmarks.beside(network.neighbours(network.polygon(goal.polygon).cell, end)));
        let estimate = |gate: u32, at: Coarse| {
            let by_landmarks = row.as_ref().map_or(0.0, |row| landmarks.bound(gate, row));
            by_landmarks.max(at.distance(end) * rate) * HASTE
        };

        let mut next = Some((
            START,
            Visit { at: start.at.as_vec2(), from: WALL, into: start.polygon, ..Visit::default() },
        ));
        let mut last = None;
        while let Some((node, here)) = next {
            let polygon = network.polygon(here.into);
            let cost_to = |at: Coarse| here.cost + here.at.distance(at) * polygon.factor;
            let onward = Visit { parent: node, from: here.into, ..here };
            if here.into == goal.polygon && cost_to(end) < limit {
                (limit, last) = (cost_to(end), Some(node));
            }
            let came_from = if here.side < START { here.from } else { WALL };
            for exit in polygon.exits.iter().filter(|exit| exit.to != came_from) {
                let visit =
                    Visit { cost: cost_to(exit.at), at: exit.at, side: exit.side, into: exit.to, ..onward };
                self.offer(exit.gate, visit, || estimate(exit.gate, exit.at));
            }
            for (index, passage) in network.passages.leaving(polygon.ports.clone()) {
                let ([from, into], [start, at]) = (passage.polygons, passage.ends().map(|end| end.as_vec2()));
                if from == here.into && passage.cost.is_finite() && network.polygon(into).is_open() {
                    let (gate, cost) = (network.passages.landing(index), cost_to(start) + passage.cost);
                    self.offer(gate, Visit { cost, at, side: START + index, into, ..onward }, || {
                        estimate(gate, at)
                    });
                }
            }
            next = self.settle(limit);
        }

        let mut steps = std::mem::take(&mut self.steps);
        steps.extend(self.back_from(last.unwrap_or(START)).map(
            |visit| match visit.side.checked_sub(START) {
                Some(passage) => Step::Passage(passage),
                None => Step::Side(Crossing { polygon: visit.from, side: visit.side }),
            },
        ));
        self.steps = steps;
        last.is_some()
    }
}

impl Map<'_> {
    /// The place itself if it is open, or else the nearest open one that can be walked to over closed ground.
    /// The way there is left in the scratch's `escape`, last point first.
    pub fn way_out(&self, place: Place, scratch: &mut Scratch) -> Option<Place> {
        let Scratch { search, escape, .. } = scratch;
        escape.clear();
        if self.is_open(place) {
            return Some(place);
        }
        // Here the nodes are polygons, and points are measured from the start so that they stay exact.
        search.begin(self.network.polygons.len());
        search.offer(place.polygon, Visit { parent: START, into: place.polygon, ..Visit::default() }, || 0.0);
        while let Some((id, here)) = search.settle(f32::INFINITY) {
            let polygon = self.network.polygon(id);
            if polygon.is_open() {
                let point =
                    |visit: &Visit| self.network.polygon(visit.into).nearest(place.at + visit.at.as_dvec2());
                escape.extend(
                    search.back_from(id).map(|visit| Place { polygon: visit.into, at: point(visit) }),
                );
                return escape.first().copied();
            }
            for (side, into) in
                polygon.sides.iter().map(|side| side.to).enumerate().filter(|&(_, to)| to != WALL)
            {
                let [a, b] = polygon.ends(side).map(|end| end - place.at);
                let at = nearest_on(a, b, here.at.as_dvec2()).as_vec2();
                search.offer(
                    into,
                    Visit { cost: here.cost + here.at.distance(at), at, parent: id, into, ..here },
                    || 0.0,
                );
            }
        }
        None
    }
}
