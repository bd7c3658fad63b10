//! One tile of a profile's network: its layout, and what obstacles and areas make of the costs in it.

mod graph;
mod layout;

use std::ops::Range;
use std::sync::Arc;

pub(super) use graph::{Entered, StepKind};
pub(super) use layout::{Connection, Layout};

use super::body::feet_in;
use super::span::Place;
use crate::geometry::{Bounds, BoxMap, EPSILON, Interval};
use crate::space::{BodyParams, Prices, Zone};

/// A zone, as the feet of one profile find it.
#[derive(Clone, Copy)]
pub(super) struct Cover {
    pub feet: Bounds,
    /// Infinite closes.
    pub factor: f32,
    /// Whether it is an area, which may be jumped, and not a door.
    pub is_area: bool,
}

impl Cover {
    /// None if the profile does not mind the zone.
    pub fn new(zone: &Zone, params: &BodyParams, prices: &Prices) -> Option<Self> {
        let factor = zone.factor(prices);
        (factor > 1.0).then(|| Self {
            feet: feet_in(zone, params).grow(-EPSILON),
            factor,
            is_area: zone.area.is_some(),
        })
    }
}

/// The part of a span that lies in a zone. Its two ends do not.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stretch {
    span: u32,
    pub offsets: Interval,
    pub factor: f32,
}

#[derive(PartialEq)]
pub(super) struct Tile {
    /// In order of span.
    stretches: Box<[Stretch]>,
    /// The cost of each connection, and whether any zone is near it.
    pub costs: Box<[(f32, bool)]>,
    /// The cost of the walk from each stop to the next. Infinite if that is on another span.
    walks: Box<[f32]>,
    /// The ranges of each span that nothing closes, in order.
    pub parts: Box<[(u32, Interval)]>,
    run_speed: f64,
    pub layout: Arc<Layout>,
}

impl Tile {
    pub fn new(layout: Arc<Layout>, covers: &BoxMap<Cover>, run_speed: f64) -> Self {
        let mut stretches = Vec::new();
        let mut costs = Vec::from_iter(layout.connections.iter().map(|_| (1.0, false)));
        covers.overlapping(layout.reach[0], |&Cover { feet, factor, .. }| {
            if let Some(tile) = &layout.floors {
                tile.floors.segments_in(feet.flat(), |span, segment| {
                    // A hair more, so that where the zone goes on past a segment's end, that end is inside it.
                    let offsets = segment.clip(feet.flat()).map(|offsets| offsets.grow(EPSILON / 2.0));
                    stretches.extend(offsets.map(|offsets| Stretch { span, offsets, factor }));
                });
            }
        });
        stretches.sort_by_key(|stretch| stretch.span);
        for &area in &layout.reach {
            covers.overlapping(area, |cover| cover_connections(cover, &layout.connections, &mut costs));
        }
        for ((cost, _), connection) in costs.iter_mut().zip(&layout.connections) {
            *cost = if cost.is_finite() { *cost * connection.price } else { *cost };
        }

        let (walks, parts) = Default::default();
        let mut tile =
            Self { stretches: stretches.into(), costs: costs.into(), walks, parts, run_speed, layout };
        let walk = |pair: &[layout::Stop]| match pair[0].place.span == pair[1].place.span {
            true => tile.walk_cost(pair[0].place, pair[1].place.offset),
            false => f32::INFINITY,
        };
        tile.walks = tile.layout.stops.windows(2).map(walk).collect();
        let (mut parts, mut closed) = (Vec::new(), Vec::new());
        for span in tile.layout.span_numbers() {
            closed.clear();
            closed.extend(tile.closures(span));
            tile.layout
                .span(span)
                .offsets()
                .partition(&mut closed, |part, is_closed| parts.extend((!is_closed).then_some((span, part))));
        }
        tile.parts = parts.into();
        tile.close_what_ends_closed();
        tile
    }

    /// So that a search never comes to a place that is in no part, whatever rounding does at the edge of a zone.
    fn close_what_ends_closed(&mut self) {
        if self.stretches.iter().all(|stretch| stretch.factor.is_finite()) {
            return;
        }
        let parts = Vec::from_iter(self.layout.stops.iter().map(|stop| self.part_at(stop.place)));
        for (walk, _) in self.walks.iter_mut().zip(parts.windows(2)).filter(|(_, ends)| ends[0] != ends[1]) {
            *walk = f32::INFINITY;
        }
        for (number, connection) in self.layout.connections.iter().enumerate() {
            if self.end_stop(connection).is_some_and(|stop| parts[stop].is_none()) {
                self.costs[number].0 = f32::INFINITY;
            }
        }
    }

    #[inline]
    pub fn stretches(&self, span: u32) -> &[Stretch] {
        let later = &self.stretches[self.stretches.partition_point(|stretch| stretch.span < span)..];
        &later[..later.partition_point(|stretch| stretch.span == span)]
    }

    /// The ranges of a span's offsets that are closed.
    pub fn closures(&self, span: u32) -> impl Iterator<Item = Interval> + Clone {
        self.stretches(span)
            .iter()
            .filter(|stretch| stretch.factor.is_infinite())
            .map(|stretch| stretch.offsets)
    }

    /// The numbers of a span's parts.
    pub fn parts_of(&self, span: u32) -> Range<usize> {
        self.parts.partition_point(|part| part.0 < span)..self.parts.partition_point(|part| part.0 <= span)
    }

    /// None if the place is closed.
    pub fn part_at(&self, place: Place) -> Option<u32> {
        // Rounding may put an offset a hair off the end of its span.
        let offset = self.layout.span(place.span).offsets().clamp(place.offset);
        self.parts_of(place.span).find(|&part| self.parts[part].1.contains(offset)).map(|part| part as u32)
    }

    /// The cost of walking along a span. Where areas overlap, each adds its own surcharge.
    #[inline]
    pub fn walk_cost(&self, from: Place, to: f64) -> f32 {
        let walk = Interval::between(from.offset, to);
        let entered = self.stretches(from.span).iter().filter(|stretch| stretch.offsets.is_entered_by(walk));
        let extra = |stretch: &Stretch| {
            (stretch.offsets.and(walk).length() + EPSILON) * f64::from(stretch.factor - 1.0)
        };
        ((walk.length() + entered.map(extra).sum::<f64>()) / self.run_speed) as f32
    }
}

/// A link costs as much as the dearest zone that it passes through.
fn cover_connections(cover: &Cover, connections: &[Connection], factors: &mut [(f32, bool)]) {
    for (connection, (factor, is_near)) in connections.iter().zip(factors) {
        if connection.bounds().overlaps(cover.feet.flat()) {
            *is_near = true;
            if cover.factor > *factor && connection.link.as_ref().is_none_or(|link| link.meets(cover.feet)) {
                *factor = cover.factor;
            }
        }
    }
}
