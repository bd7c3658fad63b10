//! The level as link making sees it.

use crate::geometry::{Interval, Rect};
use crate::side::floors::Floors;
use crate::side::span::Span;
use crate::side::terrain::Terrain;
use crate::space::BodyParams;

#[derive(Clone, Copy)]
pub(in crate::side) struct Scene<'a> {
    pub terrain: &'a Terrain,
    pub floors: &'a Floors,
    pub params: &'a BodyParams,
    /// Boxes that the feet keep out of.
    pub hazards: &'a [Rect],
}

impl<'a> Scene<'a> {
    pub fn new(terrain: &'a Terrain, floors: &'a Floors, params: &'a BodyParams) -> Self {
        Self { terrain, floors, params, hazards: &[] }
    }

    /// The ranges of x that the feet keep out of among some heights.
    pub(super) fn hazards_at(&self, heights: Interval) -> impl Iterator<Item = Interval> {
        self.hazards.iter().filter(move |it| it.y().is_entered_by(heights)).map(|it| it.x())
    }

    pub(super) fn span(&self, span: u32) -> &'a Span {
        &self.floors.spans[span as usize]
    }
}
