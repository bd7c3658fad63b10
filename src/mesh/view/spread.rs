//! Spreads from polygon to polygon, the nearest first, over closed ground too.

use super::{Map, Place};
use crate::geometry::{Vec2, nearest_on};
use crate::mesh::polygon::PolygonId;
use crate::network::TileKey;
use crate::search::Queue;

/// In place of a visit: there is none.
const NONE: u32 = u32::MAX;

struct Visit {
    polygon: PolygonId,
    at: Vec2,
    /// Negative once it is settled.
    cost: f32,
    parent: u32,
}

#[derive(Default)]
pub(super) struct Spread {
    visits: Vec<Visit>,
    queue: Queue,
    /// The tiles that have been come to, in order, each with where its polygons start in `visit_of`.
    tiles: Vec<(TileKey, usize)>,
    visit_of: Vec<u32>,
    /// The points of the last way out of a closed polygon, last first.
    pub escape: Vec<(PolygonId, Vec2)>,
}

impl Spread {
    pub fn begin(&mut self, start: Place) {
        self.visits.clear();
        self.queue.clear();
        self.tiles.clear();
        self.visit_of.clear();
        self.offer(start, 0.0, NONE);
    }

    pub fn offer(&mut self, place: Place, cost: f32, parent: u32) {
        let polygon = place.polygon.id();
        let tile = self.tiles.binary_search_by_key(&polygon.tile, |tile| tile.0).unwrap_or_else(|index| {
            self.tiles.insert(index, (polygon.tile, self.visit_of.len()));
            self.visit_of.resize(self.visit_of.len() + place.polygon.all.len() as usize, NONE);
            index
        });
        let number = &mut self.visit_of[self.tiles[tile].1 + polygon.index as usize];
        let visit = Visit { polygon, at: place.at, cost, parent };
        match self.visits.get_mut(*number as usize) {
            Some(known) if known.cost <= cost => return,
            Some(known) => *known = visit,
            None => {
                *number = self.visits.len() as u32;
                self.visits.push(visit);
            }
        }
        self.queue.push(cost, *number);
    }

    /// The nearest place that has not been settled, with its number and its cost.
    pub fn settle<'a>(&mut self, map: &Map<'a>) -> Option<(u32, f32, Place<'a>)> {
        loop {
            let (cost, number) = self.queue.pop()?;
            let visit = &mut self.visits[number as usize];
            if std::mem::replace(&mut visit.cost, -1.0) >= 0.0 {
                return Some((number, cost, Place { polygon: map.polygon(visit.polygon), at: visit.at }));
            }
        }
    }
}

impl<'a> Map<'a> {
    /// The place itself if it is open, or else the nearest open one that can be walked to over closed ground.
    /// The way there is left in the spread's `escape`.
    pub fn way_out(&self, place: Place<'a>, spread: &mut Spread) -> Option<Place<'a>> {
        spread.escape.clear();
        if place.is_open() {
            return Some(place);
        }
        spread.begin(place);
        while let Some((number, cost, here)) = spread.settle(self) {
            if here.is_open() {
                let visits = &spread.visits;
                let back = std::iter::successors(visits.get(number as usize), |later| {
                    visits.get(later.parent as usize)
                });
                spread.escape.extend(back.map(|visit| (visit.polygon, visit.at)));
                return Some(here);
            }
            for (side, [a, b]) in here.polygon.edges().enumerate() {
                if let Some(polygon) = self.across(here.polygon, side) {
                    let at = polygon.nearest(nearest_on(a, b, here.at));
                    spread.offer(Place { polygon, at }, cost + here.at.distance(at) as f32, number);
                }
            }
        }
        None
    }
}
