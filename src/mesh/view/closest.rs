//! Decides where a path will end, without searching.

use super::Map;
use crate::geometry::Vec3;
use crate::mesh::network::Place;
use crate::mesh::polygon::Polygon;
use crate::search::{Direction, Reached};

impl Map<'_> {
    /// Whether a path leads from one open place to another.
    pub fn leads(&self, from: Place, to: Place, reached: &mut Reached) -> bool {
        let network = self.network;
        network.patches.leads(network.polygon(from.polygon), network.polygon(to.polygon), reached)
    }

    pub fn is_among(&self, polygon: &Polygon, reached: &Reached) -> bool {
        polygon.is_open() && reached.contains(self.network.patches.island(polygon))
    }

    /// The nearest place within `reach` on any of some islands.
    pub fn nearest_on(&self, reached: &Reached, point: Vec3, reach: f64) -> Option<Place> {
        let may_have = |tile| self.network.patches.is_tile_among(tile, reached);
        self.nearest_among(point, reach, may_have, |polygon| self.is_among(polygon, reached))
    }

    /// `resolved` if that can be reached, and else the reachable place closest to `goal`. Says which.
    pub fn destination(
        &self,
        start: Place,
        goal: Vec3,
        resolved: Option<Place>,
        reached: &mut Reached,
    ) -> (Place, bool) {
        if let Some(resolved) = resolved.filter(|&resolved| self.leads(start, resolved, reached)) {
            return (resolved, true);
        }
        self.network.patches.spread(self.network.polygon(start.polygon), Direction::Forward, reached);
        let closest = self.nearest_on(reached, goal, self.point(start).distance(goal)).unwrap_or(start);
        // A goal on the corner that two islands share is on both.
        (closest, resolved.is_some_and(|resolved| self.point(resolved) == self.point(closest)))
    }
}
