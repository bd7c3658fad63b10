//! Offers the floors that a body can reach as places to stand.

use super::Tools;
use super::openings::Openings;
use crate::geometry::{Interval, Vec2, Vec3};
use crate::network::{Filter, TileGraph, TileKey};
use crate::side::network::{Entered, StepKind, Tile};
use crate::side::span::Place;
use crate::side::tiled_floors::Foothold;
use crate::space::{Choice, Surface};

/// A place is this many metres from the end of its floor.
const INSET: f64 = 0.1;

impl Openings<'_> {
    pub fn offer_places(&self, choice: &Choice<impl Fn(Vec3, Vec3) -> bool>, tools: &mut Tools) {
        let allows = |key: TileKey, tile: &Tile, from: Entered, step: u32| {
            let span = tile.layout.span(from.place.span);
            let position =
                |place: Place| (span.point(place.offset) + self.map.origin(span.surface)).extend(0.0);
            let to = match tile.step(step) {
                StepKind::WalkTo(to) if to.span == from.place.span => Some(position(to)),
                StepKind::WalkTo(_) => return false,
                StepKind::Connection(connection) => connection.link.as_ref().map(|link| link.ends[1]),
            };
            self.allows(key, tile, from, step)
                && to.is_none_or(|to| choice.judge.keeps_clear(position(from.place), to))
        };
        let visit = |key: TileKey, entered: Entered, cost: f32| {
            let on = self.map.foothold(key, entered.place);
            let entry = on.point().extend(0.0);
            if on.span.surface == Surface::Fixed && choice.may_gain(entry, cost.into(), Interval::ALL) {
                self.floor_round(on, entered, |ends| {
                    choice.offer(entry, cost.into(), ends.map(|end| end.extend(0.0)))
                });
            }
            choice.finish_node() as f32
        };
        let limit = choice.judge.query.max_cost as f32;
        self.map.layer.network.flood(self.entered(), limit, allows, visit, &mut tools.search);
    }

    /// Visits the lines that can be stood on between a point and the next stops. What lies beyond is offered from those.
    fn floor_round(&self, on: Foothold, entered: Entered, mut visit: impl FnMut([Vec2; 2])) {
        let (tile, mut near) = (self.map.tile(on.tile), self.extent(on));
        tile.steps_from(entered, |step, _| match tile.step(step.id) {
            StepKind::WalkTo(to) if to.span == on.number && to.offset < on.offset => {
                near.low = near.low.max(to.offset)
            }
            StepKind::WalkTo(to) if to.span == on.number && to.offset > on.offset => {
                near.high = near.high.min(to.offset)
            }
            _ => {}
        });
        for stand in on.span.stands.iter().filter_map(|stand| stand.shrink(INSET).and(near).non_empty()) {
            for segment in on.span.segments_over(stand) {
                let point = |offset: f64| segment.point(segment.offsets.clamp(offset));
                visit([point(stand.low), point(stand.high)]);
            }
        }
    }
}
