//! Lists what was baked, for drawing and checking. Spans that run on from tile to tile are listed as one.

use std::collections::BTreeMap;

use super::View;
use super::locate::Map;
use crate::geometry::{EPSILON, Interval, Vec3};
use crate::network::TileKey;
use crate::side::span::Place;
use crate::side::tiled_floors::Foothold;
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

impl<'a> Map<'a> {
    /// The whole spans, each as the start of its part in each tile. Those of platforms come last.
    fn whole_spans(&self) -> Vec<Vec<Foothold<'a>>> {
        let tiles = self.layer.network.tiles.iter();
        let starts = tiles.flat_map(|(key, tile)| {
            tile.layout.span_numbers().map(move |span| (key, Place { span, offset: 0.0 }))
        });
        let mut starts = Vec::from_iter(starts.map(|(key, place)| self.foothold(key, place)));
        starts.sort_by_cached_key(|&it| {
            (it.span.surface != Surface::Fixed, self.layer.bake.floors.onward(it, false).is_some())
        });
        let mut listed = std::collections::BTreeSet::new();
        let mut whole = |start| {
            Vec::from_iter(self.along(start, true).take_while(|it| listed.insert((it.tile, it.number))))
        };
        starts.into_iter().map(&mut whole).filter(|parts| !parts.is_empty()).collect()
    }

    fn add_parts(&self, on: Foothold, number: u32, parts: &mut Vec<SpanPart>) {
        let (span, stretches) = (on.span, self.tile(on.tile).stretches(on.number));
        let ranges = span.segments.iter().map(|segment| segment.offsets).chain(span.stands.iter().copied());
        let ranges = ranges.chain(stretches.iter().map(|stretch| stretch.offsets.and(span.offsets())));
        let mut cuts: Vec<f64> = ranges.flat_map(|range| [range.low, range.high]).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        for pair in cuts.windows(2) {
            let middle = Interval::new(pair[0], pair[1]).middle();
            let zones = stretches.iter().filter(|stretch| stretch.offsets.contains(middle));
            let part = SpanPart {
                span: number,
                ends: [pair[0], pair[1]].map(|offset| self.position(on.at(offset)).extend(0.0)),
                standable: span.stands.iter().any(|stand| stand.contains(middle)),
                cost_factor: zones.fold(1.0, |factor, stretch| factor + (stretch.factor - 1.0)),
                surface: span.surface,
            };
            let way = |part: &SpanPart| (part.ends[1] - part.ends[0]).normalize_or_zero();
            let goes_on = |last: &&mut SpanPart| {
                let is_alike = (last.span, last.standable, last.cost_factor)
                    == (number, part.standable, part.cost_factor);
                pair[0] == 0.0 && is_alike && way(last).abs_diff_eq(way(&part), EPSILON)
            };
            match parts.last_mut().filter(goes_on) {
                Some(last) => last.ends[1] = part.ends[1],
                None => parts.push(part),
            }
        }
    }
}

impl<'a> View<'a> {
    pub fn span_parts(&self) -> Vec<SpanPart> {
        let (Some(map), mut parts) = (self.map, Vec::new()) else { return Vec::new() };
        for (whole, number) in map.whole_spans().into_iter().zip(0..) {
            whole.into_iter().for_each(|on| map.add_parts(on, number, &mut parts));
        }
        parts
    }

    pub fn joints(&self) -> Vec<Joint<'a>> {
        let (Some(map), mut joints) = (self.map, Vec::new()) else { return Vec::new() };
        let mut numbers: BTreeMap<(TileKey, u32), u32> = BTreeMap::new();
        for (whole, number) in map.whole_spans().into_iter().zip(0..) {
            numbers.extend(whole.into_iter().map(|on| ((on.tile, on.number), number)));
        }
        for (key, tile) in map.layer.network.tiles.iter() {
            for (connection, &(cost, _)) in tile.layout.connections.iter().zip(&tile.costs) {
                let Some(to) = map.end_of(tile, connection) else { continue };
                let places = [map.foothold(key, tile.layout.stops[connection.from as usize].place), to];
                let spans = places.map(|place| numbers[&(place.tile, place.number)]);
                if connection.link.is_some() || spans[0] != spans[1] || key == to.tile {
                    let ends = places.map(|place| map.position(place).extend(0.0));
                    joints.push(Joint { link: connection.link.as_deref(), spans, ends, cost });
                }
            }
        }
        joints
    }
}
