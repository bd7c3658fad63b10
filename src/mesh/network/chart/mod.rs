//! The cheapest ways across one tile, so that a search can cross it in one stride.

mod saved;

use glam::Vec2 as Coarse;

use super::Network;
use crate::mesh::polygon::{Crossing, Polygon, WALL};
use crate::search::Queue;

/// A tile with more gates has no chart: it would cost more than it saved.
const MOST_GATES: usize = 4096;

/// A way out of a tile.
#[derive(Clone, Copy)]
pub(in crate::mesh) struct Door {
    pub at: Coarse,
    /// The gate on the tile's border. For the start of a passage it is none, and `side` is that passage.
    pub gate: u32,
    pub from: u32,
    pub side: u32,
    pub into: u32,
    pub into_tile: u32,
}

/// What comes after a gate on the way to a door.
#[derive(Clone, Copy, Default)]
struct Hop {
    /// The place of the next gate. At the last, its own.
    next: u16,
    /// Which of the gate's two polygons leads there.
    across: u8,
}

pub(in crate::mesh) struct Chart {
    /// Those on the border, each in the place of its gate, and then the starts of passages.
    pub doors: Box<[Door]>,
    /// Those on the border in order, and then the others in order. A gate has the same place in the other lists.
    gates: Box<[u32]>,
    /// How many are on the border.
    entries: usize,
    /// The way over each gate from each of its polygons. On the border both are the way out.
    crossings: Box<[[Crossing; 2]]>,
    /// For each gate, the cost to each door.
    costs: Box<[f32]>,
    /// For each door, the hop from each gate.
    hops: Box<[Hop]>,
}

impl Chart {
    /// A tile with more doors has no chart either.
    pub const MOST_DOORS: usize = 96;
    /// Each list of costs to the doors is filled out with infinity to a multiple of this.
    pub const LANES: usize = 4;

    /// Also gives the work that it took, in nodes.
    pub fn new(network: &Network, tile: u32) -> (Option<Self>, usize) {
        let (mut chart, points) = Self::blank(network, tile);
        chart.iter_mut().for_each(|chart| chart.fill(network, &points));
        let work = points.len() * (1 + chart.as_ref().map_or(0, |chart| chart.doors.len()));
        (chart, work)
    }

    /// A chart with no ways on it yet, and where each of its gates is.
    fn blank(network: &Network, tile: u32) -> (Option<Self>, Vec<Coarse>) {
        let (mut ends, mut doors) = (Vec::new(), Vec::new());
        for from in network.polygons_of(tile).filter(|&id| network.polygon(id).is_open()) {
            let polygon = network.polygon(from);
            for exit in &polygon.exits {
                ends.push((
                    (exit.tile == tile, exit.gate),
                    Crossing { polygon: from, side: exit.side },
                    exit.at,
                ));
                let door = Door {
                    at: exit.at,
                    gate: exit.gate,
                    from,
                    side: exit.side,
                    into: exit.to,
                    into_tile: exit.tile,
                };
                doors.extend((door.into_tile != tile).then_some(door));
            }
            for (side, passage) in
                network.passages.leaving(polygon.ports.clone()).filter(|(_, it)| it.polygons[0] == from)
            {
                doors.push(Door {
                    at: passage.ends()[0].as_vec2(),
                    gate: WALL,
                    from,
                    side,
                    into: WALL,
                    into_tile: WALL,
                });
            }
        }
        ends.sort_by_key(|end| end.0);
        doors.sort_by_key(|door| door.gate);
        let gates = || ends.chunk_by(|a, b| a.0 == b.0);
        let points: Vec<Coarse> = gates().map(|ends| ends[0].2).collect();
        let count = points.len();
        if doors.len() > Self::MOST_DOORS || count > MOST_GATES {
            return (None, points);
        }
        let chart = Self {
            gates: gates().map(|ends| ends[0].0.1).collect(),
            entries: doors.partition_point(|door| door.gate != WALL),
            crossings: gates().map(|ends| [ends[0].1, ends[ends.len() - 1].1]).collect(),
            costs: vec![f32::INFINITY; count * doors.len().next_multiple_of(Self::LANES)].into(),
            hops: vec![Hop::default(); count * doors.len()].into(),
            doors: doors.into(),
        };
        (Some(chart), points)
    }

    /// Runs Dijkstra's method from each door.
    fn fill(&mut self, network: &Network, points: &[Coarse]) {
        // For each gate and each of its polygons, the other gates of that polygon.
        let (mut first, mut onward) = (vec![0], Vec::new());
        for (crossing, at) in
            self.crossings.iter().zip(points).flat_map(|(both, &at)| both.map(|crossing| (crossing, at)))
        {
            onward.extend(self.across(network, crossing.polygon, at));
            first.push(onward.len());
        }
        let (mut queue, mut costs, count) = (Queue::default(), Vec::new(), self.gates.len());
        let (mut hops, width) = (std::mem::take(&mut self.hops), self.width());
        for (index, door) in self.doors.iter().enumerate() {
            let hops = &mut hops[index * count..][..count];
            costs.clear();
            costs.resize(count, f32::INFINITY);
            queue.reset(count);
            for (place, across, cost) in self.across(network, door.from, door.at) {
                (costs[place], hops[place]) = (cost, Hop { next: place as u16, across });
                queue.push(cost, place as u32);
            }
            while let Some((cost, next)) = queue.pop() {
                if cost > costs[next as usize] {
                    continue;
                }
                let beyond = 2 * next as usize + usize::from(1 - hops[next as usize].across);
                for &(place, across, step) in &onward[first[beyond]..first[beyond + 1]] {
                    if cost + step < costs[place] {
                        (costs[place], hops[place]) = (cost + step, Hop { next: next as u16, across });
                        queue.push(cost + step, place as u32);
                    }
                }
            }
            self.costs
                .iter_mut()
                .skip(index)
                .step_by(width)
                .zip(&costs)
                .for_each(|(kept, &cost)| *kept = cost);
        }
        self.hops = hops;
    }

    /// Each gate of a polygon: its place, which of its polygons this is, and the cost from there to a point.
    fn across(&self, network: &Network, id: u32, point: Coarse) -> impl Iterator<Item = (usize, u8, f32)> {
        self.gates_round(network.polygon(id), point)
            .map(move |(place, cost)| (place, u8::from(self.crossings[place][0].polygon != id), cost))
    }

    /// The place of a gate, if it is on the border.
    #[inline]
    pub fn entry(&self, gate: u32) -> Option<usize> {
        let entries = &self.gates[..self.entries];
        let place = entries.iter().map(|&other| u32::from(other < gate)).sum::<u32>() as usize;
        (entries.get(place) == Some(&gate)).then_some(place)
    }

    /// The place of a gate of this tile.
    pub fn place(&self, gate: u32) -> usize {
        let inner = || self.entries + self.gates[self.entries..].partition_point(|&other| other < gate);
        self.entry(gate).unwrap_or_else(inner)
    }

    /// Each gate of a polygon: its place, and the cost between it and a point in that polygon.
    fn gates_round(&self, polygon: &Polygon, point: Coarse) -> impl Iterator<Item = (usize, f32)> {
        // The gates of one side follow each other, which spares most look-ups.
        let mut place = 0;
        polygon.exits.iter().map(move |exit| {
            place =
                if self.gates.get(place + 1) == Some(&exit.gate) { place + 1 } else { self.place(exit.gate) };
            (place, exit.at.distance(point) * polygon.factor)
        })
    }

    /// The cost between a point in a polygon and each door.
    pub fn costs_from(&self, polygon: &Polygon, point: Coarse) -> [f32; Self::MOST_DOORS] {
        let mut least = [f32::INFINITY; Self::MOST_DOORS];
        for (place, first) in self.gates_round(polygon, point) {
            for (least, cost) in least.iter_mut().zip(self.costs(place)) {
                *least = if first + cost < *least { first + cost } else { *least };
            }
        }
        least
    }

    /// The place of the gate by which the cheapest way from that point to a door leaves its polygon.
    pub fn first_gate(&self, polygon: &Polygon, point: Coarse, door: usize) -> usize {
        let whole = |&(place, first): &(usize, f32)| (first + self.costs(place)[door]).to_bits();
        self.gates_round(polygon, point).min_by_key(whole).map_or(0, |(place, _)| place)
    }

    /// The cost to each door from the gate at a place.
    pub fn costs(&self, place: usize) -> &[f32] {
        &self.costs[place * self.width()..][..self.width()]
    }

    fn width(&self) -> usize {
        self.doors.len().next_multiple_of(Self::LANES)
    }

    /// Visits the sides that are crossed on the way from a gate of `polygon` to the polygon that has a door:
    /// each as it is crossed, and as it would be on the way back.
    pub fn follow(
        &self,
        mut polygon: u32,
        mut place: usize,
        door: usize,
        mut cross: impl FnMut([Crossing; 2]),
    ) {
        let hops = &self.hops[door * self.gates.len()..];
        loop {
            let (Hop { next, across }, both) = (hops[place], self.crossings[place]);
            let onward = both[usize::from(across)].polygon;
            if std::mem::replace(&mut polygon, onward) != onward {
                cross([1 - across, across].map(|which| both[usize::from(which)]));
            }
            if usize::from(next) == std::mem::replace(&mut place, next.into()) {
                return;
            }
        }
    }
}
