//! The links of a network, and the polygons that their ends are on.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2 as Coarse;

use crate::geometry::{Vec2, from_above};
use crate::space::{Link, Overlay, Prices};

pub(in crate::mesh) struct Passage {
    pub link: Arc<Link>,
    pub polygons: [u32; 2],
    /// In metres of plain walking. Infinite while it is switched off.
    pub cost: f32,
    /// The cost that landmarks were measured with.
    least_cost: f32,
}

pub(in crate::mesh) struct Passages {
    pub all: Vec<Passage>,
    /// Each end of a passage is a port: its cell, and twice the passage's index, plus one for its far end.
    ports: Vec<(u32, u32)>,
    /// The gate that stands for the start of the first passage.
    first_gate: u32,
    /// The least that any way costs for each metre that it covers, as seen from above.
    pub least_rate: f32,
}

impl Passages {
    pub fn new(
        first_gate: u32,
        links: Vec<(Arc<Link>, [u32; 2])>,
        overlay: &Overlay,
        prices: &Prices,
        speed: f64,
    ) -> Self {
        let passage = |(link, polygons): (Arc<Link>, _)| {
            let (least_cost, is_on) = price(&link, overlay, prices, speed);
            Passage { link, polygons, cost: if is_on { least_cost } else { f32::INFINITY }, least_cost }
        };
        let all: Vec<Passage> =
            links.into_iter().map(passage).filter(|passage| passage.least_cost.is_finite()).collect();
        let mut ports: Vec<(u32, u32)> = all.iter().flat_map(|passage| passage.polygons).zip(0..).collect();
        ports.sort_unstable();
        let rate =
            |passage: &Passage| passage.least_cost / passage.ends()[0].distance(passage.ends()[1]) as f32;
        Self { least_rate: all.iter().map(rate).fold(1.0, f32::min), all, ports, first_gate }
    }

    /// False if a link is now cheaper than the landmarks allow for.
    pub fn reprice(
        &mut self,
        overlay: &Overlay,
        prices: &Prices,
        speed: f64,
        is_barred: impl Fn(&Link) -> bool,
    ) -> bool {
        self.all.iter_mut().all(|passage| {
            let (cost, is_on) = price(&passage.link, overlay, prices, speed);
            passage.cost = if is_on && !is_barred(&passage.link) { cost } else { f32::INFINITY };
            cost >= passage.least_cost
        })
    }

    pub fn gates(&self) -> Range<u32> {
        self.first_gate..self.first_gate + self.ports.len() as u32
    }

    /// The gate at the start of a passage.
    pub fn takeoff(&self, passage: u32) -> u32 {
        self.first_gate + 2 * passage
    }

    /// The gate at the far end of a passage.
    pub fn landing(&self, passage: u32) -> u32 {
        self.first_gate + 2 * passage + 1
    }

    /// The passage whose far end a gate is, if it is one.
    pub fn ending_at(&self, gate: u32) -> Option<u32> {
        self.gates().contains(&gate).then(|| (gate - self.first_gate) / 2)
    }

    pub fn ports_in(&self, cell: u32) -> Range<u32> {
        let from = |cell: u32| self.ports.partition_point(|port| port.0 < cell) as u32;
        from(cell)..from(cell + 1)
    }

    fn end(&self, port: u32) -> (usize, usize) {
        let end = self.ports[port as usize].1 as usize;
        (end / 2, end % 2)
    }

    pub fn position(&self, port: u32) -> Vec2 {
        let (passage, end) = self.end(port);
        self.all[passage].ends()[end]
    }

    pub fn attach(&mut self, port: u32, polygon: u32) {
        let (passage, end) = self.end(port);
        self.all[passage].polygons[end] = polygon;
    }

    pub fn nodes(&self, ports: Range<u32>) -> impl Iterator<Item = (u32, Coarse)> + Clone {
        ports.map(|port| (self.first_gate + self.ports[port as usize].1, self.position(port).as_vec2()))
    }

    /// The passages that start at these ports, with their indices.
    pub fn leaving(&self, ports: Range<u32>) -> impl Iterator<Item = (u32, &Passage)> {
        let starts = ports.map(|port| self.end(port)).filter(|&(_, end)| end == 0);
        starts.map(|(passage, _)| (passage as u32, &self.all[passage]))
    }

    /// An edge each way between the gates of each passage.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32, f32)> {
        let starts = self.all.iter().zip(self.gates().step_by(2));
        starts.flat_map(|(passage, gate)| {
            [(gate, gate + 1, passage.least_cost), (gate + 1, gate, passage.least_cost)]
        })
    }
}

impl Passage {
    pub fn ends(&self) -> [Vec2; 2] {
        self.link.ends.map(from_above)
    }
}

/// Also says whether it is switched on.
fn price(link: &Link, overlay: &Overlay, prices: &Prices, speed: f64) -> (f32, bool) {
    let placed = link.placed.map(|placed| &overlay.links[placed.id]);
    (
        prices.link(link, placed.and_then(|placed| placed.cost)) * speed as f32,
        placed.is_none_or(|placed| placed.enabled),
    )
}
