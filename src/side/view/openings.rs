//! What is open to one body, from where it starts and under its own restriction.

use super::locate::{FOOTING, Map, first_open};
use crate::geometry::{Interval, Rect, Vec2};
use crate::network::{Filter, TileKey};
use crate::side::body::SEAM;
use crate::side::network::{Entered, StepKind, Tile};
use crate::side::tiled_floors::{Foothold, GRID};
use crate::space::{Block, Restriction, Spot, Surface};

/// A part of a span: its tile, its number there, and the offsets.
pub(super) type Cut = (TileKey, u32, Interval);

#[derive(Clone, Copy)]
pub(super) struct Openings<'a> {
    pub map: Map<'a>,
    pub restriction: &'a Restriction<'a>,
    cuts: &'a [Cut],
    /// The restriction's box, stretched to take in a body that starts outside it.
    pub within: Option<Rect>,
    pub start: Foothold<'a>,
    /// The start, or for a body that something has closed on, the nearer way out of that which has room to stand.
    pub exit: Foothold<'a>,
    /// Whether the exit is forward of the start.
    pub exit_is_forward: bool,
}

impl<'a> Openings<'a> {
    pub fn new(
        map: Map<'a>,
        start: Foothold<'a>,
        restriction: &'a Restriction,
        cuts: &'a mut Vec<Cut>,
    ) -> Self {
        cuts.clear();
        for (surface, bounds) in restriction.blocks.iter().filter_map(Block::area) {
            let mut cut = |on: Foothold, offsets: Option<Interval>| {
                cuts.extend(offsets.map(|it| (on.tile, on.number, it.grow(1e-9))))
            };
            match map.on_deck(surface, 0.0) {
                Some(deck) => cut(deck, deck.span.segments[0].clip(bounds.flat())),
                None if surface == Surface::Fixed => {
                    map.layer
                        .bake
                        .floors
                        .segments_in(bounds.flat(), |on, segment| cut(on, segment.clip(bounds.flat())));
                }
                None => {}
            }
        }
        let within =
            restriction.within.map(|bounds| bounds.flat().hull(Rect::point(map.position(start))).grow(SEAM));
        let mut openings = Self { map, restriction, cuts, within, start, exit: start, exit_is_forward: true };
        if openings.is_closed(start) {
            let ways = [false, true]
                .into_iter()
                .filter_map(|is_forward| Some((openings.way_out(is_forward)?, is_forward)));
            let rank = |&((exit, length), is_forward): &((Foothold, f64), bool)| {
                let is_brink = exit.span.stands.iter().all(|stand| match is_forward {
                    true => stand.high < exit.offset,
                    false => stand.low > exit.offset,
                });
                (is_brink && map.layer.bake.floors.onward(exit, is_forward).is_none(), length.to_bits())
            };
            if let Some(((exit, _), is_forward)) = ways.min_by_key(rank) {
                (openings.exit, openings.exit_is_forward) = (exit, is_forward);
            }
        }
        openings
    }

    /// The first open point one way from the start, and how far that is.
    fn way_out(&self, is_forward: bool) -> Option<(Foothold<'a>, f64)> {
        let mut length = 0.0;
        self.map.along(self.start, is_forward).find_map(|here| {
            let offset = first_open(self.closures(here), here.offset, is_forward);
            length += (here.span.offsets().clamp(offset) - here.offset).abs();
            here.span.offsets().contains(offset).then_some((here.at(offset), length))
        })
    }

    /// A body on top of an obstacle can leave it by either side, so it takes the one towards its goal.
    pub fn step_off_towards(&mut self, position: Vec2, goal: Vec2) {
        let is_forward = goal.x >= position.x;
        if self.is_closed(self.start)
            && position.y - self.map.position(self.start).y > FOOTING
            && let Some((exit, _)) = self.way_out(is_forward)
        {
            (self.exit, self.exit_is_forward) = (exit, is_forward);
        }
    }

    /// The same start with no restriction, which is what the labels describe.
    pub fn unrestricted(&self) -> Self {
        Self { restriction: &Restriction::NONE, cuts: &[], within: None, ..*self }
    }

    /// The ranges of a point's span that are closed.
    pub fn closures(&self, on: Foothold) -> impl Iterator<Item = Interval> + Clone + use<'a> {
        let (tile, number) = (on.tile, on.number);
        let cuts = self.cuts.iter().filter(move |cut| (cut.0, cut.1) == (tile, number)).map(|cut| cut.2);
        self.map.tile(tile).closures(number).chain(cuts)
    }

    fn is_closed(&self, place: Foothold) -> bool {
        self.closures(place).any(|closed| closed.is_entered_by(Interval::point(place.offset)))
    }

    fn is_within(&self, spot: Spot) -> bool {
        self.within.is_none_or(|area| {
            spot.surface != Surface::Fixed || area.overlaps(Rect::point(spot.at.truncate()))
        })
    }

    /// The offsets of its span that can be walked to from a point. Empty if the point itself is closed.
    pub fn extent(&self, place: Foothold) -> Interval {
        let mut extent = match self.within {
            Some(_) if !self.is_within(place.spot()) => return Interval::EMPTY,
            Some(area) if place.span.surface == Surface::Fixed => place.span.run_inside(place.offset, area),
            _ => place.span.offsets(),
        };
        for closed in self.closures(place) {
            if closed.high <= place.offset {
                extent.low = extent.low.max(closed.high);
            } else if closed.low >= place.offset {
                extent.high = extent.high.min(closed.low);
            } else {
                return Interval::EMPTY;
            }
        }
        extent
    }

    /// Whether a point can be walked from to another offset of its span.
    pub fn walks(&self, from: Foothold, to: f64) -> bool {
        self.extent(from).grow(1e-10).contains(to)
    }
}

impl Filter<Tile> for Openings<'_> {
    fn touches(&self, area: Rect) -> bool {
        let is_near = |block: &Block| match (block.area(), self.map.on_deck(block.spot().surface, 0.0)) {
            (_, Some(deck)) => area.overlaps(GRID.rect(deck.tile)),
            (Some((_, bounds)), _) => area.overlaps(bounds.flat()),
            (None, None) => area.overlaps(Rect::point(block.spot().at.truncate()).grow(SEAM)),
        };
        self.within.is_some_and(|within| !within.covers(area)) || self.restriction.blocks.iter().any(is_near)
    }

    #[inline]
    fn allows(&self, key: TileKey, tile: &Tile, from: Entered, step: u32) -> bool {
        if self.restriction.is_none() {
            return true;
        }
        match tile.step(step) {
            StepKind::WalkTo(to) => self.walks(self.map.foothold(key, from.place), to.offset),
            StepKind::Connection(connection) => connection.link.as_ref().is_none_or(|link| {
                self.is_within(link.spots()[1])
                    && !self.restriction.blocks.iter().any(|block| block.closes(link))
            }),
        }
    }
}
