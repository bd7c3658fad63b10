//! How obstacles and areas close the edges of a network, or make them dearer.

use super::Network;
use crate::geometry::{EPSILON, Interval};
use crate::side::feet_in;
use crate::side::span::Place;
use crate::space::{Zone, ZoneId};

/// The part of a span that lies in a zone. Its two ends do not.
#[derive(Clone, Copy)]
pub(in crate::side) struct Stretch {
    zone: ZoneId,
    pub offsets: Interval,
    pub factor: f32,
}

impl Network {
    pub fn stretches(&self, span: u32) -> &[Stretch] {
        &self.stretches[span as usize]
    }

    /// The ranges of a span's offsets that are closed.
    pub fn closures(&self, span: u32) -> impl Iterator<Item = Interval> + Clone {
        self.stretches(span)
            .iter()
            .filter(|stretch| stretch.factor.is_infinite())
            .map(|stretch| stretch.offsets)
    }

    /// The cost of walking along a span. Where areas overlap, each adds its own surcharge.
    pub fn walk_cost(&self, from: Place, to: f64) -> f32 {
        let walk = Interval::between(from.offset, to);
        let entered = self.stretches(from.span).iter().filter(|stretch| stretch.offsets.is_entered_by(walk));
        let extra = |stretch: &Stretch| {
            (stretch.offsets.and(walk).length() + EPSILON) * f64::from(stretch.factor - 1.0)
        };
        ((walk.length() + entered.map(extra).sum::<f64>()) / self.bake.params.run_speed) as f32
    }

    /// Applies the coming, going or moving of a zone.
    pub fn change_zone(&mut self, id: ZoneId, old: Option<&Zone>, new: Option<&Zone>) {
        for (zone, present) in [(old, false), (new, true)] {
            if let Some(zone) = zone.filter(|zone| zone.factor(&self.prices) > 1.0) {
                self.mark_spans(id, zone, present);
                self.mark_passages(id, zone, present);
            }
        }
    }

    fn mark_spans(&mut self, id: ZoneId, zone: &Zone, present: bool) {
        let bake = self.bake.clone();
        let (area, factor) = (feet_in(zone, &bake.params).flat().grow(-EPSILON), zone.factor(&self.prices));
        bake.floors.segments_in(area, |span, segment| {
            // A hair more, so that where the zone goes on past a segment's end, that end is inside it.
            let Some(offsets) = segment.clip(area).map(|offsets| offsets.grow(EPSILON / 2.0)) else { return };
            let stretches = &mut self.stretches[span as usize];
            if present {
                stretches.push(Stretch { zone: id, offsets, factor });
            } else {
                stretches.retain(|stretch| stretch.zone != id);
            }
            self.reprice_walks(span, offsets);
        });
    }

    fn reprice_walks(&mut self, span: u32, offsets: Interval) {
        let on_span = self.nodes_on(span);
        let first = self.node_from(Place { span, offset: offsets.low }).saturating_sub(1).max(on_span.start);
        let end = (self.node_from(Place { span, offset: offsets.high }) + 1).min(on_span.end);
        for node in first..end {
            for edge in self.graph.leaving(node) {
                if self.passage(edge).is_none() {
                    let to = self.nodes[self.graph.edges[edge].to as usize];
                    self.set_cost(edge, self.walk_cost(self.nodes[node as usize], to.offset));
                }
            }
        }
    }

    fn mark_passages(&mut self, id: ZoneId, zone: &Zone, present: bool) {
        let (bounds, factor) = (feet_in(zone, &self.bake.params).grow(-EPSILON), zone.factor(&self.prices));
        let tree = std::mem::take(&mut self.passage_tree);
        tree.overlapping(bounds.flat(), |number| {
            let passage = &mut self.passages[number];
            if present {
                let meets = passage.link.as_ref().is_none_or(|link| link.meets(bounds));
                passage.zones.push((id, if meets { factor } else { 1.0 }));
            } else {
                passage.zones.retain(|&(zone, _)| zone != id);
            }
            self.reprice_passage(number);
        });
        self.passage_tree = tree;
    }

    /// A link costs as much as the dearest zone that it passes through.
    pub(super) fn reprice_passage(&mut self, number: usize) {
        let passage = &self.passages[number];
        let factor = passage.zones.iter().map(|&(_, factor)| factor).fold(1.0, f32::max);
        self.set_cost(
            passage.edge as usize,
            if factor.is_finite() { passage.price * factor } else { factor },
        );
    }
}
