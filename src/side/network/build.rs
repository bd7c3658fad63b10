//! Assembles a network.

use std::sync::Arc;

use super::{Districts, Network, Passage, WALK};
use crate::base::bytes::{Reader, Writer};
use crate::base::ids::Id;
use crate::geometry::{BoxTree, Rect, Vec2};
use crate::search::{Digraph, Landmarks};
use crate::side::bake::Bake;
use crate::side::body::SEAM;
use crate::side::links::Connection;
use crate::side::span::{Place, Span};
use crate::space::{Link, Overlay, Prices, Spot, Surface};

impl Network {
    /// `extra` holds the links that were made for the overlay. It takes the saved `tables` if they fit it, and
    /// still needs a refresh.
    pub fn new(
        bake: Arc<Bake>,
        prices: Prices,
        overlay: &Overlay,
        extra: Vec<Arc<Link>>,
        mut tables: Reader,
    ) -> Self {
        let overhang = crate::side::body::overhang(&bake.params);
        let deck = |(id, platform): (_, &crate::space::Platform)| {
            Span::level(Vec2::ZERO, platform.half_width, overhang, Surface::Platform(id))
        };
        let decks: Vec<Span> = overlay.platforms.iter().map(deck).collect();
        let mut network = Self {
            stretches: vec![Vec::new(); bake.floors.spans.len() + decks.len()],
            least_pace: (1.0 / bake.params.run_speed) as f32,
            bake,
            prices,
            decks,
            nodes: Vec::new(),
            first_nodes: Vec::new(),
            graph: Digraph::default(),
            edge_passages: Vec::new(),
            passages: Vec::new(),
            passage_tree: BoxTree::default(),
            placed: Vec::new(),
            districts: Districts::default(),
            landmarks: Landmarks::default(),
            node_xs: Vec::new(),
        };
        let mut connections = network.bake.connections.clone();
        connections.extend(extra.into_iter().filter_map(|link| network.connect(link)));
        connections.retain(|it| {
            it.link.as_ref().is_none_or(|link| network.prices.link(link, Some(1.0)).is_finite())
        });
        network.lay_nodes(&connections);
        network.passages =
            connections.into_iter().map(|connection| network.passage_for(connection, overlay)).collect();
        network.lay_edges();
        network.index_passages();

        // So far every way is open, as the landmarks need. Now come the closures.
        let edges = network.graph.all_edges().map(|(from, _, edge)| (from, edge.to, edge.cost));
        network.landmarks = Landmarks::read(&mut tables, network.nodes.len(), edges)
            .unwrap_or_else(|| Landmarks::new(network.graph.clone()));
        for (id, link) in overlay.links.iter() {
            network.reprice_link(id, link);
        }
        for (id, zone) in overlay.zones() {
            network.change_zone(id, None, Some(&zone));
        }
        network
    }

    pub fn write_tables(&self, out: &mut Writer) {
        self.landmarks.write(self.nodes.len(), out);
    }

    fn connect(&self, link: Arc<Link>) -> Option<Connection> {
        let place = |spot: Spot| match spot.surface {
            Surface::Fixed => self.bake.floors.nearest(spot.at.truncate(), SEAM),
            surface => {
                let span = self.deck_numbers().find(|&span| self.span(span).surface == surface)?;
                Some(Place { span, offset: self.span(span).offset_at(spot.at.x) })
            }
        };
        let [from, to] = link.spots().map(place);
        Some(Connection { from: from?, to: to?, link: Some(link) })
    }

    fn lay_nodes(&mut self, connections: &[Connection]) {
        self.nodes = connections.iter().flat_map(|connection| [connection.from, connection.to]).collect();
        self.nodes.sort_unstable_by(|a, b| a.span.cmp(&b.span).then(a.offset.total_cmp(&b.offset)));
        self.nodes.dedup();
        let first_on = |span: u32| self.nodes.partition_point(|node| node.span < span) as u32;
        self.first_nodes = (0..=self.span_numbers().end).map(first_on).collect();
        self.node_xs =
            self.nodes.iter().map(|node| self.span(node.span).point(node.offset).x as f32).collect();
    }

    fn passage_for(&self, Connection { from, to, link }: Connection, overlay: &Overlay) -> Passage {
        let price = match &link {
            Some(link) => {
                self.prices.link(link, link.placed.and_then(|placed| overlay.links[placed.id].cost))
            }
            None => (SEAM / self.bake.params.run_speed) as f32,
        };
        let (from, to) = (self.node_from(from), self.node_from(to));
        Passage { link, from, to, edge: 0, price, least_price: price, zones: Vec::new() }
    }

    fn lay_edges(&mut self) {
        let mut edges: Vec<(u32, u32, f32)> =
            self.passages.iter().map(|it| (it.from, it.to, it.price)).collect();
        for (pair, node) in self.nodes.windows(2).zip(0..).filter(|(pair, _)| pair[0].span == pair[1].span) {
            let cost = self.walk_cost(pair[0], pair[1].offset);
            edges.extend([(node, node + 1, cost), (node + 1, node, cost)]);
        }
        for &(from, to, cost) in &edges[..self.passages.len()] {
            let across = (self.node_xs[from as usize] - self.node_xs[to as usize]).abs() - SEAM as f32;
            if across > 0.0 {
                self.least_pace = self.least_pace.min(cost / across);
            }
        }
        (self.graph, self.edge_passages) = Digraph::new(self.nodes.len(), &edges);
        for (origin, edge) in self.edge_passages.iter_mut().zip(0..) {
            match self.passages.get_mut(*origin as usize) {
                Some(passage) => passage.edge = edge,
                None => *origin = WALK,
            }
        }
    }

    fn index_passages(&mut self) {
        let bounds = |passage: &Passage| match &passage.link {
            Some(link) => link.bounds().flat(),
            None => Rect::around(
                [passage.from, passage.to].map(|node| self.bake.floors.point(self.nodes[node as usize])),
            ),
        };
        self.passage_tree = BoxTree::new(self.passages.iter().map(bounds));
        let placed =
            |(passage, number): (&Passage, u32)| Some((passage.link.as_ref()?.placed?.id.to_bits(), number));
        self.placed = self.passages.iter().zip(0..).filter_map(placed).collect();
        self.placed.sort_unstable();
    }
}
