//! The level as link making sees it.

use crate::geometry::{Rect, Vec2};
use crate::side::body;
use crate::side::floors::Floors;
use crate::side::span::{Segment, Span};
use crate::side::terrain::{Face, Terrain};
use crate::space::{BodyParams, Surface};

/// The number that stands for the span of a scene's deck.
pub(super) const DECK: u32 = u32::MAX;

/// The top of a moving platform, at rest at one of its stops.
pub(super) struct Deck {
    face: Face,
    pub span: Span,
}

impl Deck {
    pub fn new(stop: Vec2, half_width: f64, params: &BodyParams) -> Self {
        Self {
            face: Face::new([stop - Vec2::X * half_width, stop + Vec2::X * half_width], true),
            span: Span::level(stop, half_width, body::overhang(params), Surface::Fixed),
        }
    }
}

#[derive(Clone, Copy)]
pub(in crate::side) struct Scene<'a> {
    pub(super) terrain: &'a Terrain,
    pub floors: &'a Floors,
    pub params: &'a BodyParams,
    pub(super) deck: Option<&'a Deck>,
}

impl<'a> Scene<'a> {
    pub fn new(terrain: &'a Terrain, floors: &'a Floors, params: &'a BodyParams) -> Self {
        Self { terrain, floors, params, deck: None }
    }

    pub(super) fn span(&self, span: u32) -> &'a Span {
        match self.deck {
            Some(deck) if span == DECK => &deck.span,
            _ => &self.floors.spans[span as usize],
        }
    }

    pub(super) fn faces_in(&self, area: Rect, mut visit: impl FnMut(&Face)) {
        self.terrain.faces_in(area, &mut visit);
        self.deck.iter().map(|deck| &deck.face).filter(|face| face.bounds().overlaps(area)).for_each(visit);
    }

    pub(super) fn segments_in(&self, area: Rect, mut visit: impl FnMut(u32, &Segment)) {
        self.floors.segments_in(area, &mut visit);
        let on_deck = self.deck.iter().flat_map(|deck| &deck.span.segments);
        on_deck.filter(|segment| segment.bounds().overlaps(area)).for_each(|segment| visit(DECK, segment));
    }
}
