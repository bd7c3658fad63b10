//! The way out of a closed polygon.

use super::frontier::{START, Visit};
use super::{Map, Scratch};
use crate::geometry::nearest_on;
use crate::mesh::network::Place;
use crate::mesh::polygon::WALL;

impl Map<'_> {
    /// The place itself if it is open, or else the nearest open one that can be walked to over closed ground.
    /// The way there is left in the scratch's `escape`, last point first.
    pub fn way_out(&self, place: Place, scratch: &mut Scratch) -> Option<Place> {
        let Scratch { frontier, escape, .. } = scratch;
        escape.clear();
        if self.is_open(place) {
            return Some(place);
        }
        // Here the nodes are polygons, and points are measured from the start so that they stay exact.
        frontier.begin(self.network.polygons.len());
        frontier.offer(
            place.polygon,
            Visit { parent: START, into: place.polygon, ..Visit::default() },
            || 0.0,
        );
        while let Some((id, here)) = frontier.settle(f32::INFINITY) {
            let polygon = self.network.polygon(id);
            if polygon.is_open() {
                let point =
                    |visit: &Visit| self.network.polygon(visit.into).nearest(place.at + visit.at.as_dvec2());
                escape.extend(
                    frontier.back_from(id).map(|visit| Place { polygon: visit.into, at: point(visit) }),
                );
                return escape.first().copied();
            }
            for (side, into) in
                polygon.sides.iter().map(|side| side.to).enumerate().filter(|&(_, to)| to != WALL)
            {
                let [a, b] = polygon.ends(side).map(|end| end - place.at);
                let at = nearest_on(a, b, here.at.as_dvec2()).as_vec2();
                frontier.offer(
                    into,
                    Visit { cost: here.cost + here.at.distance(at), at, parent: id, into, ..here },
                    || 0.0,
                );
            }
        }
        None
    }
}
