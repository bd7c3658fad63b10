//! Offers the floors that a body can reach as places to stand.

use super::Tools;
use super::openings::Openings;
use crate::geometry::{Vec2, Vec3};
use crate::network::{Filter, TileGraph, TileKey};
use crate::side::network::{Entered, StepKind, Tile};
use crate::space::{Choice, Surface};

/// A place is this many metres from the end of its floor.
const INSET: f64 = 0.1;

impl Openings<'_> {
    pub fn offer_places(&self, choice: &Choice<impl Fn(Vec3, Vec3) -> bool>, tools: &mut Tools) {
        let position = |key, place| self.map.position(self.map.foothold(key, place)).extend(0.0);
        let allows = |key: TileKey, tile: &Tile, from: Entered, step: u32| {
            let to = match tile.step(step) {
                StepKind::WalkTo(to) => Some(position(key, to)),
                StepKind::Connection(connection, _) => connection.link.as_ref().map(|link| link.ends[1]),
            };
            self.allows(key, tile, from, step)
                && to.is_none_or(|to| choice.judge.keeps_clear(position(key, from.place), to))
        };
        let visit = |key: TileKey, entered: Entered, cost: f32| {
            let (on, tile) = (self.map.foothold(key, entered.place), self.map.tile(key));
            // What lies beyond the next stops is offered from there.
            let mut near = self.extent(on);
            tile.steps_from(entered, |step, _| match tile.step(step.id) {
                StepKind::WalkTo(to) if to.span == on.number && to.offset < on.offset => {
                    near.low = near.low.max(to.offset)
                }
                StepKind::WalkTo(to) if to.span == on.number && to.offset > on.offset => {
                    near.high = near.high.min(to.offset)
                }
                _ => {}
            });
            let stands = on.span.stands.iter().filter(|_| on.span.surface == Surface::Fixed);
            for stand in stands.filter_map(|stand| stand.shrink(INSET).and(near).non_empty()) {
                for segment in on.span.segments_over(stand) {
                    let ends =
                        [stand.low, stand.high].map(|offset| segment.point(segment.offsets.clamp(offset)));
                    choice.offer(on.point().extend(0.0), cost.into(), ends.map(|end: Vec2| end.extend(0.0)));
                }
            }
            choice.finish_node() as f32
        };
        let limit = choice.judge.query.max_cost as f32;
        self.map.layer.network.flood(self.entered(), limit, allows, visit, &mut tools.search);
    }
}
