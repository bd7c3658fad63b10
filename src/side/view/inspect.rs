//! Lists what was baked, for drawing and checking.

use super::View;
use crate::geometry::{Interval, Vec3};
use crate::side::span::Place;
use crate::space::{Link, Surface};

/// A straight part of a span that is the same all along.
pub(crate) struct SpanPart {
    pub span: u32,
    pub ends: [Vec3; 2],
    pub standable: bool,
    pub cost_factor: f32,
    pub surface: Surface,
}

pub(crate) struct Joint<'a> {
    /// None where one span simply runs onto another.
    pub link: Option<&'a Link>,
    pub spans: [u32; 2],
    pub ends: [Vec3; 2],
    pub cost: f32,
}

impl<'a> View<'a> {
    pub fn span_parts(&self) -> Vec<SpanPart> {
        let Some(map) = self.map else { return Vec::new() };
        let mut parts = Vec::new();
        for number in map.network.span_numbers() {
            let (span, stretches) = (map.network.span(number), map.network.stretches(number));
            let ranges =
                span.segments.iter().map(|segment| segment.offsets).chain(span.stands.iter().copied());
            let ranges = ranges.chain(stretches.iter().map(|stretch| stretch.offsets.and(span.offsets())));
            let mut cuts: Vec<f64> = ranges.flat_map(|range| [range.low, range.high]).collect();
            cuts.sort_by(f64::total_cmp);
            cuts.dedup();
            parts.extend(cuts.windows(2).map(|pair| {
                let middle = Interval::new(pair[0], pair[1]).middle();
                let zones = stretches.iter().filter(|stretch| stretch.offsets.contains(middle));
                SpanPart {
                    span: number,
                    ends: [pair[0], pair[1]]
                        .map(|offset| map.position(Place { span: number, offset }).extend(0.0)),
                    standable: span.stands.iter().any(|stand| stand.contains(middle)),
                    cost_factor: zones.fold(1.0, |factor, stretch| factor + (stretch.factor - 1.0)),
                    surface: span.surface,
                }
            }));
        }
        parts
    }

    pub fn joints(&self) -> impl Iterator<Item = Joint<'a>> {
        self.map.into_iter().flat_map(|map| {
            map.network.passages.iter().map(move |passage| {
                let places = [passage.from, passage.to].map(|node| map.network.nodes[node as usize]);
                Joint {
                    link: passage.link.as_deref(),
                    spans: places.map(|place| place.span),
                    ends: places.map(|place| map.position(place).extend(0.0)),
                    cost: map.network.graph.edges[passage.edge as usize].cost,
                }
            })
        })
    }
}
