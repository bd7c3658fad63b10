//! The spans of one tile, and where links and other spans meet them. No zone changes any of it.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2 as Coarse;

use crate::base::digest::Digest;
use crate::base::ids::Id;
use crate::base::slots::slot_of;
use crate::geometry::{Rect, Vec2, Vec3};
use crate::network::{LinkSet, Port, PricedLink, TileKey};
use crate::side::bake::Bake;
use crate::side::body::{self, SEAM};
use crate::side::span::{Place, Span};
use crate::side::tiled_floors::{Foothold, GRID, TileFloors};
use crate::space::{Link, LinkSource, Manner, Platform, Spot, Surface, Travel};

/// In the hint of a port, in place of the slot of a platform.
const ON_THE_LEVEL: u32 = u32::MAX;

/// A one-way connection from a stop: a link, or just a step from one span onto another.
#[derive(PartialEq)]
pub(in crate::side) struct Connection {
    pub link: Option<Arc<Link>>,
    pub from: u32,
    /// The node that it ends at: an exit, or after those a stop.
    pub to: u32,
    /// Its cost outside any zone. Infinite while it is switched off.
    pub price: f32,
    pub end: Coarse,
    /// Whether it is only where a walker's floor, which runs from left to right, goes on in another tile.
    pub runs_on: bool,
    /// The least and the greatest corner of a box round it.
    corners: [Coarse; 2],
}

impl Connection {
    pub fn bounds(&self) -> Rect {
        Rect { min: self.corners[0].as_dvec2(), max: self.corners[1].as_dvec2() }
    }
}

/// A place where a connection starts or ends.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::side) struct Stop {
    pub place: Place,
    pub at: Coarse,
    first_connection: u32,
}

#[derive(PartialEq)]
pub(in crate::side) struct Layout {
    pub key: TileKey,
    /// In order of the stop that they leave.
    pub connections: Box<[Connection]>,
    /// In order of span and offset.
    pub stops: Box<[Stop]>,
    pub exits: Box<[Port]>,
    /// The spans of the moving platforms whose first stop is here. They are numbered after the others.
    decks: Vec<Span>,
    pub floors: Option<Arc<TileFloors>>,
    /// Boxes round all that its walks and links pass through.
    pub reach: Vec<Rect>,
}

enum End {
    Here(Place),
    Beyond(Port),
}

/// A connection whose ends have no numbers yet.
struct Draft {
    link: Option<Arc<Link>>,
    from: Place,
    to: End,
    price: f32,
    runs_on: bool,
}

impl Layout {
    /// None if the tile has no spans.
    pub fn new(key: TileKey, bake: &Bake, links: &LinkSet) -> Option<Self> {
        let batches = links.depending_on([GRID.rect(key)]);
        let mut platforms = Vec::from_iter(batches.iter().filter_map(|batch| match &batch.source {
            LinkSource::Platform(id, platform) if GRID.key_at(platform.stops[0]) == key => {
                Some((*id, platform))
            }
            _ => None,
        }));
        // So that their order does not depend on their handles.
        platforms
            .sort_by_key(|(_, it)| Digest::default().numbers(it.stops.iter().flat_map(Vec2::to_array)).0);
        let overhang = body::overhang(&bake.params);
        let deck = |(id, platform): (_, &Platform)| {
            Span::level(Vec2::ZERO, platform.half_width, overhang, Surface::of(id))
        };
        let decks = platforms.into_iter().map(deck).collect();
        let (floors, reach) = (bake.floors.tiles.get(key).cloned(), Vec::new());
        let (connections, stops, exits) = Default::default();
        let mut layout = Self { key, connections, stops, exits, decks, floors, reach };
        let mut drafts = Vec::from_iter(links.starting_in(key).filter_map(|link| layout.attach(link)));
        layout.add_junctions(bake, &mut drafts);
        layout.number(drafts);
        (!layout.span_numbers().is_empty()).then_some(layout)
    }

    fn fixed_spans(&self) -> &[Span] {
        self.floors.as_ref().map_or(&[], |tile| &tile.floors.spans)
    }

    #[inline]
    pub fn span(&self, span: u32) -> &Span {
        let fixed = self.fixed_spans();
        fixed.get(span as usize).unwrap_or_else(|| &self.decks[span as usize - fixed.len()])
    }

    pub fn span_numbers(&self) -> Range<u32> {
        0..(self.fixed_spans().len() + self.decks.len()) as u32
    }

    pub fn deck_numbers(&self) -> Range<u32> {
        self.fixed_spans().len() as u32..self.span_numbers().end
    }

    /// The first stop that is not before a place.
    #[inline]
    pub fn stop_from(&self, place: Place) -> usize {
        self.stops.partition_point(|stop| (stop.place.span, stop.place.offset) < (place.span, place.offset))
    }

    /// The numbers of the connections that leave a stop.
    #[inline]
    pub fn leaving(&self, stop: usize) -> Range<usize> {
        let end =
            self.stops.get(stop + 1).map_or(self.connections.len(), |next| next.first_connection as usize);
        self.stops[stop].first_connection as usize..end
    }

    /// The place of a port, open or not.
    pub fn locate(&self, port: &Port) -> Option<Place> {
        if port.hint[0] == ON_THE_LEVEL {
            return self.floors.as_ref()?.floors.nearest(port.at.truncate(), SEAM);
        }
        let span = self.deck_numbers().find(|&span| slot(self.span(span).surface) == port.hint[0])?;
        Some(Place { span, offset: self.span(span).offset_at(f32::from_bits(port.hint[1]).into()) })
    }

    /// Each box of its reach, with a name that no other tile's has.
    pub fn boxes(&self) -> impl Iterator<Item = (Rect, u64)> {
        self.reach.iter().zip(0..).map(|(&area, index)| (area, Digest(self.key.bits()).word(0).word(index).0))
    }

    fn attach(&self, PricedLink { link, end_tile, cost }: &PricedLink) -> Option<Draft> {
        let spots = link.spots();
        let from = self.locate(&port(self.key, spots[0], link.ends[0]))?;
        let end = port(*end_tile, spots[1], link.ends[1]);
        let to = if *end_tile == self.key { End::Here(self.locate(&end)?) } else { End::Beyond(end) };
        Some(Draft { link: Some(link.clone()), from, to, price: *cost, runs_on: false })
    }

    /// Connects the spans that touch, and those that meet the spans of other tiles.
    fn add_junctions(&self, bake: &Bake, drafts: &mut Vec<Draft>) {
        let Some(floors) = self.floors.as_ref().map(|tile| &tile.floors) else { return };
        let price = (SEAM / bake.params.run_speed) as f32;
        let junctions = |span| floors.junctions_of(span, bake.params.drops_through);
        let junctions = (0..floors.spans.len() as u32).flat_map(junctions);
        drafts.extend(junctions.map(|[from, to]| Draft {
            link: None,
            from,
            to: End::Here(to),
            price,
            runs_on: false,
        }));
        let (area, first) = (GRID.rect(self.key), drafts.len());
        let mut cross = |from: Place, tile: TileKey, at: Vec2| {
            let is_alike = |other: &Draft| {
                let is_near =
                    other.from.span == from.span && (other.from.offset - from.offset).abs() <= 2.0 * SEAM;
                is_near && matches!(other.to, End::Beyond(port) if port.tile == tile)
            };
            if !drafts[first..].iter().any(is_alike) {
                let to = End::Beyond(port(tile, Spot::fixed(at.extend(0.0)), at.extend(0.0)));
                let other = bake.floors.tiles.get(tile).map(|other| &other.floors);
                let beyond =
                    other.and_then(|other| Some(Foothold::on(tile, other, other.nearest(at, SEAM)?)));
                let runs_on = bake.params.travel == Travel::Walks
                    && beyond.is_some_and(|it| bake.floors.runs_on(Foothold::on(self.key, floors, from), it));
                drafts.push(Draft { link: None, from, to, price: 0.0, runs_on });
            }
        };
        for (span, number) in floors.spans.iter().zip(0..) {
            for (end, offset) in span.ends().into_iter().zip([0.0, span.offsets().high]) {
                bake.floors.tiles.overlapping(Rect::point(end).grow(SEAM), |key, other| {
                    if key != self.key && other.floors.joined_to(span, offset).is_some() {
                        cross(Place { span: number, offset }, key, end);
                    }
                });
            }
        }
        // The end of a span of theirs may touch the middle of one of its own.
        for key in GRID.keys_in(area.grow(SEAM)).filter(|&key| key != self.key) {
            for span in bake.floors.tiles.get(key).into_iter().flat_map(|other| &other.floors.spans) {
                for (end, offset) in span.ends().into_iter().zip([0.0, span.offsets().high]) {
                    if area.distance_squared(end) <= SEAM * SEAM
                        && let Some(from) = floors.joined_to(span, offset)
                    {
                        cross(from, key, end);
                    }
                }
            }
        }
    }

    fn number(&mut self, mut drafts: Vec<Draft>) {
        let (mut places, mut exits) = (Vec::from_iter(drafts.iter().map(|draft| draft.from)), Vec::new());
        for draft in &drafts {
            match draft.to {
                End::Here(place) => places.push(place),
                End::Beyond(port) => exits.push(port),
            }
        }
        let order = |a: &Place, b: &Place| a.span.cmp(&b.span).then(a.offset.total_cmp(&b.offset));
        places.sort_unstable_by(order);
        places.dedup();
        exits.sort_unstable_by_key(|port| port.name);
        exits.dedup();
        drafts.sort_by(|a, b| order(&a.from, &b.from));
        let stop = |&place: &Place| Stop {
            place,
            at: self.span(place.span).point(place.offset).as_vec2(),
            first_connection: drafts.partition_point(|draft| order(&draft.from, &place).is_lt()) as u32,
        };
        self.stops = places.iter().map(stop).collect();

        let connection = |Draft { link, from, to, price, runs_on }: Draft| {
            let (to, end) = match to {
                End::Here(place) => {
                    (exits.len() + self.stop_from(place), self.stops[self.stop_from(place)].at)
                }
                End::Beyond(port) => {
                    (exits.partition_point(|it| it.name < port.name), port.at.truncate().as_vec2())
                }
            };
            let bounds = link.as_ref().map_or_else(
                || Rect::point(self.span(from.span).point(from.offset)),
                |it| it.bounds().flat(),
            );
            let corners = [bounds.min.as_vec2().map(f32::next_down), bounds.max.as_vec2().map(f32::next_up)];
            Connection {
                link,
                from: self.stop_from(from) as u32,
                to: to as u32,
                price,
                end,
                runs_on,
                corners,
            }
        };
        self.connections = drafts.drain(..).map(connection).collect();
        self.exits = exits.into();

        self.reach = vec![GRID.rect(self.key)];
        for connection in &self.connections {
            match connection.link.as_deref() {
                Some(Link { manner: Manner::Teleport | Manner::Custom, ends, .. }) => {
                    self.reach.push(Rect::point(ends[1].truncate()))
                }
                _ => self.reach[0] = self.reach[0].hull(connection.bounds()),
            }
        }
        self.reach[1..].sort_unstable_by_key(|end| end.min.to_array().map(f64::to_bits));
        self.reach.dedup();
    }
}

fn slot(surface: Surface) -> u32 {
    surface.platform().map_or(ON_THE_LEVEL, |id| slot_of(id.to_bits()) as u32)
}

/// The port for a spot that is at `position` in the world.
fn port(tile: TileKey, spot: Spot, position: Vec3) -> Port {
    let across_deck = if spot.surface == Surface::Fixed { 0 } else { (spot.at.x as f32).to_bits() };
    Port::new(tile, position, [slot(spot.surface), across_deck])
}
