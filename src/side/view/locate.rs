//! From points to places, and back.

use super::openings::nearest_open;
use crate::geometry::{Interval, Vec2};
use crate::side::Terrain;
use crate::side::bake::SINK;
use crate::side::network::Network;
use crate::side::span::Place;
use crate::space::Overlay;
use crate::space::{Spot, Surface};

/// A body this many metres from a span is on it, besides what its shape may add on a slope.
pub(super) const FOOTING: f64 = 0.3;
/// A body may stand on something that the graph has no floor for, up to this many metres above a span.
const PERCH: f64 = 10.0;

/// A network, with where its platforms are now.
#[derive(Clone, Copy)]
pub(super) struct Map<'a> {
    pub network: &'a Network,
    pub overlay: &'a Overlay,
    pub snap: f64,
}

impl Map<'_> {
    pub fn spot(&self, place: Place) -> Spot {
        let span = self.network.span(place.span);
        Spot { surface: span.surface, at: span.point(place.offset).extend(0.0) }
    }

    pub fn origin(&self, span: u32) -> Vec2 {
        self.overlay.origin(self.network.span(span).surface).unwrap_or_default()
    }

    pub fn position(&self, place: Place) -> Vec2 {
        self.network.span(place.span).point(place.offset) + self.origin(place.span)
    }

    /// The place on the highest deck that holds up a body at `x`, among `heights`.
    pub fn deck_at(&self, x: f64, heights: Interval) -> Option<Place> {
        let holds = |&span: &u32| {
            let origin = self.origin(span);
            heights.contains(origin.y) && self.network.span(span).x_range().contains(x - origin.x)
        };
        let span = self
            .network
            .deck_numbers()
            .filter(holds)
            .max_by(|&a, &b| self.origin(a).y.total_cmp(&self.origin(b).y))?;
        Some(Place { span, offset: self.network.span(span).offset_at(x - self.origin(span).x) })
    }

    /// Where a body is on the graph: the span that it touches, or else the one under whatever it is on.
    pub fn footing(&self, position: Vec2) -> Option<Place> {
        let bake = &self.network.bake;
        let fixed = bake.floors.nearest(position, FOOTING + bake.params.half_width / 2.0);
        let deck = self.deck_at(position.x, Interval::point(position.y).grow(FOOTING));
        let below = || {
            let place = bake
                .floors
                .highest_at(position.x, Interval::new(position.y - PERCH.max(self.snap), position.y))?;
            bake.terrain
                .sees(position + Vec2::Y * SINK, self.position(place) + Vec2::Y * SINK)
                .then_some(place)
        };
        match (fixed, deck) {
            (Some(fixed), Some(deck)) => {
                // Where both hold it up, it is on the one under its middle.
                let gap = |place: Place| self.position(place).distance(position);
                let is_over_deck = self.network.span(deck.span).stands[0].contains(deck.offset);
                let bias = if is_over_deck { SINK / 2.0 } else { -SINK / 2.0 };
                Some(if gap(deck) < gap(fixed) + bias { deck } else { fixed })
            }
            _ => fixed.or(deck).or_else(below),
        }
    }

    /// The open place that a goal resolves to.
    pub fn standable(&self, point: Vec2) -> Option<Place> {
        let network = self.network;
        let on_deck = || {
            let (_, surface) = ground_below(&network.bake.terrain, self.overlay, point, self.snap)?;
            let span = network.deck_numbers().find(|&span| network.span(span).surface == surface)?;
            Some(Place { span, offset: network.span(span).offset_at(point.x - self.origin(span).x) })
        };
        let open = |place: Place, among| nearest_open(network.closures(place.span), place.offset, among);
        (!network.decks.is_empty())
            .then(on_deck)
            .flatten()
            .or_else(|| network.bake.stand(point, self.snap, open))
    }
}

/// The height of the first ground or platform under a point, within `depth`, and which it is.
pub(super) fn ground_below(
    terrain: &Terrain,
    overlay: &Overlay,
    point: Vec2,
    depth: f64,
) -> Option<(f64, Surface)> {
    let heights = Interval::new(point.y - depth, point.y + SINK);
    let fixed =
        terrain.ground_below(point + Vec2::Y * SINK, depth + SINK).map(|height| (height, Surface::Fixed));
    let platforms = overlay.platforms.iter().filter(|(_, platform)| {
        (point.x - platform.position.x).abs() <= platform.half_width && heights.contains(platform.position.y)
    });
    let platforms = platforms.map(|(id, platform)| (platform.position.y, Surface::Platform(id)));
    platforms.chain(fixed).max_by(|a, b| a.0.total_cmp(&b.0))
}
