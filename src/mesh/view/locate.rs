//! Finds the place on a mesh that a point stands for.

use crate::geometry::{EPSILON, Rect, Vec2, Vec3, from_above, lift};
use crate::mesh::Layer;
use crate::mesh::network::Tile;
use crate::mesh::polygon::{Polygon, PolygonId, Polygons, neighbour};
use crate::network::TileKey;
use crate::space::Spot;

/// A body this many metres inside a closed polygon is at its edge. It covers `f32` positions 10 km out.
pub(super) const AT_THE_EDGE: f64 = 0.005;

/// A point on a polygon.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub polygon: Polygon<'a>,
    pub at: Vec2,
}

impl Place<'_> {
    #[inline]
    pub fn point(&self) -> Vec3 {
        lift(self.at, self.polygon.height(self.at))
    }

    pub fn spot(&self) -> Spot {
        Spot::fixed(self.point())
    }

    pub fn is_open(&self) -> bool {
        self.polygon.is_open()
    }
}

/// A layer, with the rules for finding places on it.
#[derive(Clone, Copy)]
pub(super) struct Map<'a>(pub &'a Layer);

impl std::ops::Deref for Map<'_> {
    type Target = Layer;

    fn deref(&self) -> &Layer {
        self.0
    }
}

impl<'a> Map<'a> {
    /// For a tile that a polygon is in.
    #[inline]
    pub fn tile(&self, key: TileKey) -> &'a Tile {
        self.0.network.tile(key).expect("a polygon is in a tile")
    }

    #[inline]
    pub fn polygon(&self, id: PolygonId) -> Polygon<'a> {
        self.tile(id.tile).polygons.get(id.index)
    }

    #[inline(always)]
    pub fn across(&self, polygon: Polygon<'a>, side: usize) -> Option<Polygon<'a>> {
        polygon.across(side).map(|(way, index)| match way {
            0 => polygon.all.get(index),
            _ => self.beside(polygon.all.key, way).get(index),
        })
    }

    #[inline(never)]
    fn beside(&self, key: TileKey, way: u32) -> &'a Polygons {
        &self.tile(neighbour(key, way)).polygons
    }

    pub fn headway(&self) -> f64 {
        self.base.recipe.headway()
    }

    /// How far outside the mesh a body can stand: against a wall, or over a ledge.
    pub fn margin(&self) -> f64 {
        let recipe = &self.base.recipe;
        2.0 * recipe.radius + 3.0 * recipe.voxel.unwrap_or(0.0) + AT_THE_EDGE
    }

    /// Visits every place straight over or under a point, with its height.
    #[inline]
    pub fn each_at(&self, at: Vec2, mut visit: impl FnMut(Place<'a>, f64)) {
        let Some(tile) = self.0.network.tile(self.network.tiles.grid.key_at(at)) else { return };
        // A mesh that is seen from above has only one storey.
        let storeys = if self.base.recipe.voxel.is_none() { 1 } else { usize::MAX };
        tile.polygons_at(at)
            .take(storeys)
            .for_each(|polygon| visit(Place { polygon, at }, polygon.height(at)));
    }

    /// The floor that a point is on or over, open or not, and its height.
    pub fn under(&self, point: Vec3) -> Option<(Place<'a>, f64)> {
        let (top, mut best) = (point.y + self.headway(), None);
        self.each_at(from_above(point), |place, height| {
            if height <= top && best.is_none_or(|(_, highest)| height > highest) {
                best = Some((place, height));
            }
        });
        best
    }

    /// The nearest place within `reach` in the tiles that overlap `among`. Given a tile, `offer` may answer with a
    /// way to find the nearest point of each of its polygons that will do.
    #[inline]
    pub fn nearest_among<F: Fn(Polygon) -> Option<Vec2>>(
        &self,
        point: Vec3,
        reach: f64,
        among: Rect,
        offer: impl Fn(TileKey, &'a Tile) -> Option<F>,
    ) -> Option<Place<'a>> {
        let (flat, mut best) = (from_above(point), None::<Place>);
        self.0.network.tiles.nearest(flat, among, reach * reach, |key, tile, limit| {
            let Some(nearest_in) = offer(key, tile) else { return };
            tile.cells.nearest(flat, among, limit, |cell, aside, limit| {
                let above = point.y - tile.polygons.get(cell).heights().clamp(point.y);
                if aside + above * above > *limit + EPSILON {
                    return;
                }
                for place in
                    tile.pieces(cell).filter_map(|polygon| Some(Place { polygon, at: nearest_in(polygon)? }))
                {
                    let distance = place.point().distance_squared(point);
                    if distance < *limit
                        || (distance == *limit
                            && best.is_none_or(|best| place.polygon.id() < best.polygon.id()))
                    {
                        (*limit, best) = (distance, Some(place));
                    }
                }
            });
        });
        best
    }

    /// The nearest place within `reach` on a polygon that is `wanted`, of those that pass a slow `test`.
    fn nearest_where(
        &self,
        point: Vec3,
        reach: f64,
        wanted: fn(&Polygon) -> bool,
        test: impl Fn(Place) -> bool,
    ) -> Option<Place<'a>> {
        let nearest_in = |polygon: Polygon| wanted(&polygon).then(|| polygon.nearest(from_above(point)));
        let nearest = self.nearest_among(point, reach, Rect::ALL, |_, _| Some(nearest_in))?;
        if test(nearest) {
            return Some(nearest);
        }
        let passing = |polygon: Polygon| {
            nearest_in(polygon).filter(|&at| {
                Place { polygon, at }.point().distance(point) <= reach && test(Place { polygon, at })
            })
        };
        self.nearest_among(point, reach, Rect::ALL, |_, _| Some(passing))
    }

    /// The nearest open place within `reach`.
    pub fn nearest(&self, point: Vec3, reach: f64) -> Option<Place<'a>> {
        self.nearest_where(point, reach, |polygon| polygon.is_open(), |_| true)
    }

    /// Where a body can stand near a point, preferring the floor under it.
    pub fn standable(&self, point: Vec3) -> Option<Place<'a>> {
        match self.under(point).filter(|&(place, height)| place.is_open() && point.y - height <= self.snap) {
            // Rounding may have put a point that was on the edge of one storey just over the one below.
            Some((place, height)) if point.y - height > self.headway() => {
                self.nearest(point, AT_THE_EDGE).or(Some(place))
            }
            Some((place, _)) => Some(place),
            None => self.nearest_where(
                point,
                self.snap,
                |it| it.is_open(),
                |place| self.is_in_sight(point, place),
            ),
        }
    }

    /// The place that a body stands on, or beside, or is in the air over. It may be closed.
    pub fn beneath(&self, position: Vec3) -> Option<Place<'a>> {
        let under = self.under(position);
        let place = match under {
            Some((place, height)) if position.y - height <= self.headway() => place,
            _ => {
                let is_level = |place: &Place| {
                    (place.point().y - position.y).abs()
                        <= self.headway() + self.margin() * self.params.max_grade / 2.0
                };
                let is_beside = |place: Place| is_level(&place) && self.can_walk_to(position, place);
                let beside =
                    self.nearest_where(position, self.margin() + self.headway(), |_| true, is_beside);
                beside
                    .or_else(|| under.filter(|_| !self.stands_on_a_solid(position)).map(|(place, _)| place))?
            }
        };
        Some(if place.is_open() { place } else { self.nearest(place.point(), AT_THE_EDGE).unwrap_or(place) })
    }

    /// The same, or failing that, the nearest place within the snap distance that it can walk to.
    pub fn footing(&self, position: Vec3) -> Option<Place<'a>> {
        let can_walk_to = |place: Place| self.can_walk_to(position, place);
        self.beneath(position)
            .or_else(|| self.nearest_where(position, self.snap, |it| it.is_open(), can_walk_to))
    }

    /// Where a path from a point starts: its footing, or else the place that it would stand for as a goal.
    pub fn start(&self, point: Vec3) -> Option<Place<'a>> {
        self.footing(point).or_else(|| self.standable(point))
    }
}
