//! From points to places, and back.

use crate::geometry::{Interval, Vec2};
use crate::network::TileKey;
use crate::side::network::{Connection, Tile};
use crate::side::span::Place;
use crate::side::stand::SINK;
use crate::side::tiled_floors::{Foothold, GRID};
use crate::side::{Layer, Terrain};
use crate::space::{Overlay, Surface};

/// A body this many metres from a span is on it, besides what its shape may add on a slope.
pub(super) const FOOTING: f64 = 0.3;
/// A body may stand on something that the graph has no floor for, up to this many metres above a span.
const PERCH: f64 = 10.0;

/// A layer, with where its platforms are now.
#[derive(Clone, Copy)]
pub(super) struct Map<'a> {
    pub layer: &'a Layer,
    pub overlay: &'a Overlay,
}

impl Foothold<'_> {
    /// Where it is in its tile.
    pub(super) fn place(&self) -> Place {
        Place { span: self.number, offset: self.offset }
    }
}

impl<'a> Map<'a> {
    /// For a tile that a span is in.
    #[inline]
    pub fn tile(&self, key: TileKey) -> &'a Tile {
        self.layer.network.tile(key).expect("a span is in a tile")
    }

    pub fn foothold(&self, key: TileKey, place: Place) -> Foothold<'a> {
        Foothold {
            tile: key,
            number: place.span,
            span: self.tile(key).layout.span(place.span),
            offset: place.offset,
        }
    }

    /// Where a connection of a tile ends, open or not.
    pub fn end_of(&self, tile: &Tile, connection: &Connection) -> Option<Foothold<'a>> {
        let layout = &tile.layout;
        if let Some(stop) = tile.end_stop(connection) {
            return Some(self.foothold(layout.key, layout.stops[stop].place));
        }
        let (port, network) = (&layout.exits[connection.to as usize], &self.layer.network);
        let open = network.entry(port.tile, port.name).map(|entered| entered.place);
        Some(self.foothold(port.tile, open.or_else(|| network.tile(port.tile)?.layout.locate(port))?))
    }

    pub fn origin(&self, surface: Surface) -> Vec2 {
        self.overlay.origin(surface).unwrap_or_default()
    }

    pub fn position(&self, place: Foothold) -> Vec2 {
        place.point() + self.origin(place.span.surface)
    }

    /// The point of a platform's deck that is nearest to `x`.
    pub fn on_deck(&self, surface: Surface, x: f64) -> Option<Foothold<'a>> {
        let platform = self.overlay.platform(surface)?;
        let layout = &self.layer.network.tile(GRID.key_at(platform.stops[0]))?.layout;
        let number = layout.deck_numbers().find(|&number| layout.span(number).surface == surface)?;
        let span = layout.span(number);
        Some(Foothold { tile: layout.key, number, span, offset: span.offset_at(x - platform.position.x) })
    }

    /// The point on the highest deck that holds up a body at `x`, among `heights`.
    pub fn deck_at(&self, x: f64, heights: Interval) -> Option<Foothold<'a>> {
        // One that is rising catches what it has just passed.
        let level = self.overlay.platforms.iter().filter(|(_, platform)| {
            Interval::new(heights.low, heights.high + platform.last_rise()).contains(platform.position.y)
        });
        let decks =
            level.filter_map(|(id, platform)| Some((platform.position, self.on_deck(Surface::of(id), x)?)));
        let holding = decks.filter(|(origin, deck)| deck.span.x_range().contains(x - origin.x));
        holding.max_by(|a, b| a.0.y.total_cmp(&b.0.y)).map(|(_, deck)| deck)
    }

    /// Where a body is on the graph: the span that it touches, or else the one under whatever it is on.
    pub fn footing(&self, position: Vec2) -> Option<Foothold<'a>> {
        let bake = &self.layer.bake;
        let fixed = bake.floors.nearest(position, FOOTING + bake.params.half_width / 2.0);
        let deck = self.deck_at(position.x, Interval::point(position.y).grow(FOOTING));
        let below = || {
            let place = bake
                .floors
                .highest_at(position.x, Interval::new(position.y - PERCH.max(self.layer.snap), position.y))?;
            bake.terrain
                .sees(position + Vec2::Y * SINK, self.position(place) + Vec2::Y * SINK)
                .then_some(place)
        };
        match (fixed, deck) {
            (Some(fixed), Some(deck)) => {
                // Where both hold it up, it is on the one under its middle.
                let gap = |place: Foothold| self.position(place).distance(position);
                let is_over_deck = deck.span.stands[0].contains(deck.offset);
                let bias = if is_over_deck { SINK / 2.0 } else { -SINK / 2.0 };
                Some(if gap(deck) < gap(fixed) + bias { deck } else { fixed })
            }
            _ => fixed.or(deck).or_else(below),
        }
    }

    /// The open place that a goal resolves to.
    pub fn standable(&self, point: Vec2) -> Option<Foothold<'a>> {
        self.deck_under(point).or_else(|| self.standable_floor(point))
    }

    /// That place, if it is on a platform.
    pub fn deck_under(&self, point: Vec2) -> Option<Foothold<'a>> {
        let Layer { bake, snap, .. } = self.layer;
        let on_deck = || self.on_deck(ground_below(&bake.terrain, self.overlay, point, *snap)?.1, point.x);
        (self.overlay.platforms.len() > 0).then(on_deck).flatten()
    }

    /// That place, were there no platforms.
    pub fn standable_floor(&self, point: Vec2) -> Option<Foothold<'a>> {
        let open = |place: Foothold, among| {
            nearest_open(self.tile(place.tile).closures(place.number), place.offset, among)
        };
        self.layer.bake.stand(point, self.layer.snap, open)
    }
}

/// The first offset from `wanted`, going one way, that is inside none of the closures.
pub(super) fn first_open(
    closures: impl Iterator<Item = Interval> + Clone,
    wanted: f64,
    is_forward: bool,
) -> f64 {
    let mut offset = wanted;
    while let Some(closed) = closures.clone().find(|closed| closed.is_entered_by(Interval::point(offset))) {
        offset = if is_forward { closed.high } else { closed.low };
    }
    offset
}

/// The offset of `among` nearest to `wanted` that is inside none of the closures.
pub(super) fn nearest_open(
    closures: impl Iterator<Item = Interval> + Clone,
    wanted: f64,
    among: Interval,
) -> Option<f64> {
    let ways_out = [false, true].map(|is_forward| first_open(closures.clone(), wanted, is_forward));
    ways_out
        .into_iter()
        .filter(|&offset| among.contains(offset))
        .min_by(|a, b| (a - wanted).abs().total_cmp(&(b - wanted).abs()))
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
    let platforms = platforms.map(|(id, platform)| (platform.position.y, Surface::of(id)));
    platforms.chain(fixed).max_by(|a, b| a.0.total_cmp(&b.0))
}
