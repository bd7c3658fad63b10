//! Finds the place on a mesh that a point stands for.

use crate::geometry::{Vec2, Vec3, from_above, lift};
use crate::mesh::bake::Recipe;
use crate::mesh::network::{Network, Place};
use crate::mesh::polygon::Polygon;
use crate::space::{BodyParams, Spot};

/// A body this many metres inside a closed polygon is at its edge. It covers `f32` positions 10 km out.
const AT_THE_EDGE: f64 = 0.005;

/// How many metres a floor may be above a point, and still be the one that the point is on.
pub(in crate::mesh) fn headway(recipe: &Recipe) -> f64 {
    (recipe.climb + 0.15).min(0.75 * recipe.height)
}

/// A network, with the rules for finding places on it.
#[derive(Clone, Copy)]
pub(super) struct Map<'a> {
    pub network: &'a Network,
    pub params: &'a BodyParams,
    pub snap: f64,
}

impl Map<'_> {
    pub fn point(&self, place: Place) -> Vec3 {
        lift(place.at, self.network.base.height(self.network.polygon(place.polygon), place.at))
    }

    pub fn spot(&self, place: Place) -> Spot {
        Spot::fixed(self.point(place))
    }

    pub fn is_open(&self, place: Place) -> bool {
        self.network.polygon(place.polygon).is_open()
    }

    pub fn headway(&self) -> f64 {
        headway(&self.network.base.recipe)
    }

    /// How far outside the mesh a body can stand: against a wall, or over a ledge.
    pub fn margin(&self) -> f64 {
        let recipe = &self.network.base.recipe;
        2.0 * recipe.radius + 3.0 * recipe.voxel.unwrap_or(0.0) + AT_THE_EDGE
    }

    /// Visits every place straight over or under a point, with its height.
    pub fn each_at(&self, at: Vec2, mut visit: impl FnMut(Place, f64)) {
        let network = self.network;
        let piece_in = |cell: u32| network.pieces(cell).find(|&id| network.polygon(id).contains(at, 1e-9));
        // A mesh that is seen from above has only one storey.
        let storeys = if network.base.recipe.voxel.is_none() { 1 } else { usize::MAX };
        network.base.cells_at(at).filter_map(piece_in).take(storeys).for_each(|polygon| {
            visit(Place { polygon, at }, network.base.height(network.polygon(polygon), at))
        });
    }

    /// The floor that a point is on or over, open or not, and its height.
    pub fn under(&self, point: Vec3) -> Option<(Place, f64)> {
        let (top, mut best) = (point.y + self.headway(), None);
        self.each_at(from_above(point), |place, height| {
            if height <= top && best.is_none_or(|(_, highest)| height > highest) {
                best = Some((place, height));
            }
        });
        best
    }

    /// The nearest place within `reach` on a polygon that is `wanted`, in a tile that `may_have` one.
    pub fn nearest_among(
        &self,
        point: Vec3,
        reach: f64,
        may_have: impl Fn(usize) -> bool,
        wanted: impl Fn(&Polygon) -> bool,
    ) -> Option<Place> {
        let (network, flat, mut best) = (self.network, from_above(point), None);
        let base = &network.base;
        base.tile_tree.nearest(base.tile_tree.all(), flat, &mut (reach * reach), |tile, limit| {
            for cell in
                Some(tile).filter(|&tile| may_have(tile)).into_iter().flat_map(|tile| base.cells_of(tile))
            {
                if base.boxes[cell as usize].distance_squared(flat) > *limit {
                    continue;
                }
                for polygon in network.pieces(cell).filter(|&id| wanted(network.polygon(id))) {
                    let place = Place { polygon, at: network.polygon(polygon).nearest(flat) };
                    let distance = self.point(place).distance_squared(point);
                    if distance < *limit || (best.is_none() && distance == *limit) {
                        (*limit, best) = (distance, Some(place));
                    }
                }
            }
        });
        best
    }

    /// The nearest open place within `reach`.
    pub fn nearest(&self, point: Vec3, reach: f64) -> Option<Place> {
        self.nearest_among(point, reach, |_| true, Polygon::is_open)
    }

    /// Where a body can stand near a point, preferring the floor under it.
    pub fn standable(&self, point: Vec3) -> Option<Place> {
        let under = self.under(point).filter(|&(_, height)| point.y - height <= self.snap);
        match under {
            Some((place, _)) if self.is_open(place) => Some(place),
            _ => self.nearest(point, self.snap),
        }
    }

    /// The place that a body stands on, or beside, or is in the air over. It may be closed.
    pub fn beneath(&self, position: Vec3) -> Option<Place> {
        let under = self.under(position);
        let place = match under {
            Some((place, height)) if position.y - height <= self.headway() => place,
            _ => {
                let is_level = |place: &Place| {
                    (self.point(*place).y - position.y).abs()
                        <= self.headway() + self.margin() * self.params.max_grade / 2.0
                };
                let beside = self.nearest_among(position, self.margin() + self.headway(), |_| true, |_| true);
                beside.filter(is_level).or(under.map(|(place, _)| place))?
            }
        };
        Some(if self.is_open(place) {
            place
        } else {
            self.nearest(self.point(place), AT_THE_EDGE).unwrap_or(place)
        })
    }

    /// The same, or failing that, the nearest place within the snap distance.
    pub fn footing(&self, position: Vec3) -> Option<Place> {
        self.beneath(position).or_else(|| self.nearest(position, self.snap))
    }
}
