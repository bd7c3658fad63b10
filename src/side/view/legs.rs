//! Checks a leg of an older route against the level as it is now.

use super::locate::Map;
use crate::geometry::{Rect, Vec2};
use crate::side::body::SEAM;
use crate::side::network::Tile;
use crate::side::tiled_floors::Foothold;
use crate::space::{Leg, Manner, Spot, Surface};

impl<'a> Map<'a> {
    pub fn can_travel(&self, leg: &Leg) -> bool {
        let Some(link) = leg.link() else {
            // At a fork either end is on two spans, so the one that is walked is found from the middle.
            let (from, to) = (leg.from.at.truncate(), leg.to.at.truncate());
            let Some(middle) = self.at_spot(Spot { at: from.midpoint(to).extend(0.0), ..leg.from }) else {
                return false;
            };
            return middle.span.surface != Surface::Fixed
                || [from, to].into_iter().all(|end| self.runs_straight(middle, end));
        };
        let has_it = |tile: &Tile| {
            let mut connections = tile.layout.connections.iter().zip(&tile.costs);
            connections.any(|(connection, cost)| {
                connection.link.as_ref().is_some_and(|it| it.is_same_way(link)) && cost.0.is_finite()
            })
        };
        let mut is_there =
            self.on_deck(leg.from.surface, 0.0).is_some_and(|deck| has_it(self.tile(deck.tile)));
        let start = Rect::point(link.ends[0].truncate()).grow(SEAM);
        self.layer.network.tiles.overlapping(start, |_, tile| is_there |= has_it(tile));
        // A crate that slides has other links in every step, and the last ones serve for as long as they are clear.
        let is_still_good = || {
            let is_on_a_floor = |end: Spot| self.at_spot(end).is_some();
            let is_generated = link.placed.is_none() && matches!(link.manner, Manner::Flight(_));
            is_generated
                && is_on_a_floor(leg.from)
                && is_on_a_floor(leg.to)
                && self.is_clear(link, leg.shift())
        };
        // The leg may be shifted from where the link was checked.
        (is_there || is_still_good())
            && !self
                .layer
                .covers
                .any(link.bounds().flat(), |cover| cover.factor.is_infinite() && leg.meets(cover.feet))
    }

    fn at_spot(&self, spot: Spot) -> Option<Foothold<'a>> {
        match spot.surface {
            Surface::Fixed => self.layer.bake.floors.nearest(spot.at.truncate(), SEAM),
            surface => self.on_deck(surface, 0.0),
        }
    }

    /// Whether the floor runs straight and open from a point on it to another point.
    fn runs_straight(&self, from: Foothold<'a>, end: Vec2) -> bool {
        let segment = from.span.segment_over(from.offset);
        let way = (segment.b - segment.a).dot(end - from.point()).signum();
        let there = self.advance(from, way * from.point().distance(end));
        there.point().distance(end) <= 2.0 * SEAM && self.is_joined(from, there)
    }
}
