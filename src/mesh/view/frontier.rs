//! The working memory of a search over gates or polygons.

use glam::Vec2 as Coarse;

use super::lobbies::Lobbies;
use crate::search::Queue;

/// In place of a node: the start.
pub(super) const START: u32 = u32::MAX;

/// How a gate was come to from the one before.
#[derive(Clone, Copy, Default)]
pub(super) enum Stride {
    #[default]
    None,
    /// Across one polygon, to this side of it.
    Side(u16),
    /// Across one polygon, and over the passage that ends at this gate.
    Passage,
    /// Across a tile, to this door of its chart.
    Door(u8),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Visit {
    /// The frontier's `stamp` once it has seen the node, and one more once it has settled it.
    pub stamp: u32,
    pub cost: f32,
    pub at: Coarse,
    pub parent: u32,
    pub stride: Stride,
    /// The polygon that it leads into, and the tile of that.
    pub into: u32,
    pub tile: u32,
}

/// It is stamped and never cleared, so a short search stays short.
#[derive(Default)]
pub(super) struct Frontier {
    visits: Vec<Visit>,
    queue: Queue,
    stamp: u32,
    pub lobbies: Lobbies,
    pub work: usize,
}

impl Frontier {
    pub fn begin(&mut self, nodes: usize) {
        if self.stamp >= u32::MAX - 3 {
            self.visits.clear();
            self.stamp = 0;
        }
        self.stamp += 2;
        if self.visits.len() < nodes {
            self.visits.resize(nodes, Visit::default());
        }
        self.queue.reset(nodes);
    }

    #[inline(always)]
    pub fn offer(&mut self, node: u32, visit: Visit, estimate: impl FnOnce() -> f32) {
        let known = &mut self.visits[node as usize];
        if known.stamp < self.stamp || (known.stamp == self.stamp && visit.cost < known.cost) {
            *known = Visit { stamp: self.stamp, ..visit };
            self.queue.push(visit.cost + estimate(), node);
        }
    }

    /// No node that is waiting can beat this.
    pub fn least(&mut self) -> f32 {
        while let Some((bound, node)) = self.queue.peek() {
            if self.visits[node as usize].stamp == self.stamp {
                return bound;
            }
            self.queue.pop();
        }
        f32::INFINITY
    }

    /// The cheapest node that has not been settled, unless it cannot beat `limit`.
    #[inline]
    pub fn settle(&mut self, limit: f32) -> Option<(u32, Visit)> {
        let (_, node) = (self.least() < limit).then(|| self.queue.pop())??;
        let visit = self.visits[node as usize];
        self.settle_now(node, visit);
        Some((node, visit))
    }

    /// Settles a node, unless that has been done, and says whether it did.
    #[inline]
    pub fn settle_now(&mut self, node: u32, visit: Visit) -> bool {
        let known = &mut self.visits[node as usize];
        let is_new = known.stamp <= self.stamp;
        if is_new {
            *known = Visit { stamp: self.stamp + 1, ..visit };
            self.work += 1;
        }
        is_new
    }

    /// None for the start.
    pub fn visit(&self, node: u32) -> Option<&Visit> {
        self.visits.get(node as usize)
    }

    pub fn back_from(&self, node: u32) -> impl Iterator<Item = &Visit> {
        std::iter::successors(self.visit(node), move |later| self.visit(later.parent))
    }

    /// Visits nodes from `first`, each once and the nearest first. A visit is given a way to reach others.
    pub fn spread(&mut self, nodes: usize, first: u32, mut visit: impl FnMut(u32, &mut dyn FnMut(u32, f32))) {
        self.begin(nodes);
        self.offer(first, Visit::default(), || 0.0);
        while let Some((node, _)) = self.settle(f32::INFINITY) {
            visit(node, &mut |node, cost| self.offer(node, Visit { cost, ..Visit::default() }, || 0.0));
        }
    }
}
