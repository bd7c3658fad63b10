//! The graph that is searched: a node wherever a connection meets a span, walks between neighbouring
//! nodes, and an edge for each connection.

mod build;
mod districts;
mod zones;

use std::ops::Range;
use std::sync::Arc;

pub(super) use districts::Districts;
use zones::Stretch;

use super::bake::Bake;
use super::span::{Place, Span};
use crate::base::ids::{Id, LinkId};
use crate::geometry::BoxTree;
use crate::search::{Digraph, Landmarks};
use crate::space::{Link, PlacedLink, Prices, ZoneId};

/// In `Network::edge_passages`, an edge that is a walk along a span.
const WALK: u32 = u32::MAX;

/// A connection, as an edge of the graph.
pub(super) struct Passage {
    pub link: Option<Arc<Link>>,
    pub from: u32,
    pub to: u32,
    pub edge: u32,
    /// Its cost outside any zone. Infinite while it is switched off.
    price: f32,
    /// The cost that the landmarks were measured with.
    least_price: f32,
    /// The zones near it, and what each multiplies its cost by.
    pub zones: Vec<(ZoneId, f32)>,
}

pub(super) struct Network {
    pub bake: Arc<Bake>,
    prices: Prices,
    /// The spans of moving platforms, numbered after the bake's.
    pub decks: Vec<Span>,
    /// In order of span and offset.
    pub nodes: Vec<Place>,
    first_nodes: Vec<u32>,
    pub graph: Digraph,
    edge_passages: Vec<u32>,
    pub passages: Vec<Passage>,
    passage_tree: BoxTree,
    /// The passages of placed links, sorted by the bits of the link's id.
    placed: Vec<(u64, u32)>,
    /// For each span, the parts of it that lie in zones.
    stretches: Vec<Vec<Stretch>>,
    pub districts: Districts,
    /// Thirty-two of them, so that a row fills two cache lines.
    pub landmarks: Landmarks<64, true>,
    /// Each node's x, and the least that any edge costs for a metre of x: another bound for the search.
    pub node_xs: Vec<f32>,
    pub least_pace: f32,
}

impl Network {
    pub fn span(&self, span: u32) -> &Span {
        let fixed = &self.bake.floors.spans;
        fixed.get(span as usize).unwrap_or_else(|| &self.decks[span as usize - fixed.len()])
    }

    pub fn span_numbers(&self) -> Range<u32> {
        0..self.stretches.len() as u32
    }

    pub fn deck_numbers(&self) -> Range<u32> {
        self.bake.floors.spans.len() as u32..self.span_numbers().end
    }

    pub fn nodes_on(&self, span: u32) -> Range<u32> {
        self.first_nodes[span as usize]..self.first_nodes[span as usize + 1]
    }

    /// The first node of a place's span that is not before it, or one past that span's last.
    pub fn node_from(&self, place: Place) -> u32 {
        let nodes = self.nodes_on(place.span);
        let on_span = &self.nodes[nodes.start as usize..nodes.end as usize];
        nodes.start + on_span.partition_point(|node| node.offset < place.offset) as u32
    }

    pub fn passage(&self, edge: usize) -> Option<&Passage> {
        self.passages.get(self.edge_passages[edge] as usize)
    }

    pub fn is_settled(&self) -> bool {
        self.districts.is_current() && self.landmarks.is_complete()
    }

    pub fn refresh(&mut self, work: usize) {
        if !self.districts.is_current() {
            self.districts = Districts::new(self);
        }
        self.landmarks.advance(work);
    }

    /// Applies a placed link's switch and cost. False if it is now cheaper than the landmarks allow.
    pub fn reprice_link(&mut self, id: LinkId, placed: &PlacedLink) -> bool {
        let first = self.placed.partition_point(|&(bits, _)| bits < id.to_bits());
        for index in first..self.placed.partition_point(|&(bits, _)| bits <= id.to_bits()) {
            let number = self.placed[index].1 as usize;
            let passage = &mut self.passages[number];
            let price = passage.link.as_deref().map_or(0.0, |link| self.prices.link(link, placed.cost));
            if price < passage.least_price {
                return false;
            }
            passage.price = if placed.enabled { price } else { f32::INFINITY };
            self.reprice_passage(number);
        }
        true
    }

    fn set_cost(&mut self, edge: usize, cost: f32) {
        self.graph.edges[edge].cost = cost;
        if cost.is_infinite() {
            self.districts.note_closed(edge);
        }
    }
}
