//! One flyer's mesh of the air, and how it follows edits.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::box_to_mesh;
use crate::base::digest::Digest;
use crate::base::error::Result;
use crate::base::progress::Baking;
use crate::geometry::{Bounds, Interval, Rect, Vec2};
use crate::mesh::{self, Outline};
use crate::network::{Grid, TileKey};
use crate::side;
use crate::space::{BodyParams, Edit, Prices, Travel, ValidProfile, Zone};

/// Metres that a body keeps from solids.
pub(crate) const CLEARANCE: f64 = 0.04;
/// There is air in each of these squares that is within `SKY` metres of any solid.
const SQUARES: Grid = Grid { width: 32.0, origin: 0.0 };
const SKY: f64 = 64.0;

/// A clone shares everything, and can be edited without the original noticing.
#[derive(Clone)]
pub(crate) struct Layer {
    params: BodyParams,
    prices: Prices,
    /// The kind of area that stands for kind 0 on the mesh, where that is the plain air's.
    stand_in: usize,
    /// The point that stands for the body on the mesh.
    pub(super) walker: BodyParams,
    pub(super) snap: f64,
    pub(super) solids: side::Terrain,
    pub(super) laid_flat: mesh::Terrain,
    pub(super) mesh: mesh::Layer,
}

impl Layer {
    /// It has no geometry yet.
    pub fn new(profile: &ValidProfile, snap: f64) -> Self {
        let params = profile.params;
        let walker = BodyParams { travel: Travel::Walks, half_width: CLEARANCE, jump_height: 0.0, ..params };
        let (prices, stand_in) = profile.prices.with_plain_ground();
        let mesh = mesh::Layer::new(
            &ValidProfile { params: walker, prices, walk_speed: profile.walk_speed },
            snap,
            true,
        );
        Self {
            params,
            prices: profile.prices.clone(),
            stand_in,
            walker,
            snap,
            solids: side::Terrain::default(),
            laid_flat: mesh::Terrain::new(true),
            mesh,
        }
    }

    /// Catches up with a terrain that differs from its own only inside the boxes of `changed`, and then applies
    /// some edits. Gives boxes round the tiles that have changed.
    pub fn bake(
        &mut self,
        (solids, changed): (&side::Terrain, &[Rect]),
        edits: &[Edit],
        baking: &Baking,
    ) -> Result<Vec<Rect>> {
        let old = std::mem::replace(&mut self.solids, solids.clone());
        let [before, after] = [&old, solids].map(|terrain| self.edges_in(terrain, changed));
        let mut squares = BTreeSet::new();
        for (edges, others, is_added) in [(&before, &after, false), (&after, &before, true)] {
            for (&name, &edge) in edges.iter().filter(|(name, _)| !others.contains_key(name)) {
                self.set_shape(name, mesh::Shape::Wall(self.wall(edge)), is_added);
                let steps = (edge[0].distance(edge[1]) / SQUARES.width) as u32 + 1;
                let points =
                    (0..=steps).map(|step| edge[0].lerp(edge[1], f64::from(step) / f64::from(steps)));
                squares.extend(points.map(|point| SQUARES.key_at(point)));
            }
        }
        let mut areas = Vec::from_iter(changed.iter().map(|area| area.swept_by(self.feet_round_a_point())));
        let near = |key: TileKey| SQUARES.keys_in(SQUARES.rect(key).grow(SKY + SQUARES.width));
        for key in BTreeSet::from_iter(squares.into_iter().flat_map(near)) {
            let square = SQUARES.rect(key);
            let [had_air, has_air] = [&old, solids].map(|terrain| self.is_near_solid(terrain, square));
            if had_air != has_air {
                self.set_shape(key.bits(), mesh::Shape::Floor(Outline::rect(square)), has_air);
                areas.push(square);
            }
        }
        let edits = self.on_the_mesh(edits);
        self.mesh.bake((&self.laid_flat, &areas), &edits, &[], &[], baking)
    }

    /// Gives a box round the tiles that they have changed, if there are any.
    pub fn edit(&mut self, edits: &[Edit]) -> Option<Rect> {
        self.mesh.edit(&self.on_the_mesh(edits), &[])
    }

    pub fn validate(&self) -> std::result::Result<(), String> {
        self.mesh.validate()
    }

    fn is_near_solid(&self, terrain: &side::Terrain, square: Rect) -> bool {
        terrain.has_edge_in(square.grow(SKY), self.params.avoids_one_ways)
    }

    fn set_shape(&mut self, name: u64, shape: mesh::Shape, is_added: bool) {
        if is_added {
            self.laid_flat.insert(name, &Arc::new(shape))
        } else {
            self.laid_flat.remove(name, &shape)
        }
    }

    /// Those that stop the body, each with a name.
    fn edges_in(&self, terrain: &side::Terrain, areas: &[Rect]) -> BTreeMap<u64, [Vec2; 2]> {
        let mut edges = BTreeMap::new();
        for &area in areas {
            terrain.edges_in(area, |ends, is_one_way| {
                let name = Digest(u64::from(is_one_way)).numbers(ends.iter().flat_map(Vec2::to_array)).0;
                edges.extend((!is_one_way || self.params.avoids_one_ways).then_some((name, ends)));
            });
        }
        edges
    }

    /// Where the feet are when the body covers the origin.
    fn feet_round_a_point(&self) -> Rect {
        Rect::new(Interval::point(0.0).grow(self.params.half_width), Interval::new(-self.params.height, 0.0))
    }

    /// Where the feet are when the body overlaps an edge, whose first end is the left one.
    fn wall(&self, [a, b]: [Vec2; 2]) -> Outline {
        let body = self.feet_round_a_point();
        let (far, near) = if a.y <= b.y { (body.max.y, body.min.y) } else { (body.min.y, body.max.y) };
        let corner = |end: Vec2, x: f64, y: f64| end + Vec2::new(x, y);
        let (left, right) = (body.min.x, body.max.x);
        let ring = vec![
            corner(a, left, far),
            corner(a, left, near),
            corner(a, right, near),
            corner(b, right, near),
            corner(b, right, far),
            corner(b, left, far),
        ];
        let slanted = (a.x != b.x && a.y != b.y).then(|| Outline::new(&[ring])).flatten();
        slanted.unwrap_or_else(|| Outline::rect(Rect::between(a, b).swept_by(body)))
    }

    /// A crate is as a door is to a flyer, and links and platforms are nothing to it.
    fn on_the_mesh(&self, edits: &[Edit]) -> Vec<Edit> {
        let zone = |solid: Rect, area: Option<usize>| Zone {
            volume: box_to_mesh(Bounds::from(solid.swept_by(self.feet_round_a_point()))).into(),
            area,
        };
        let minded = |it: Option<Zone>| {
            let it = it.filter(|it| it.factor(&self.prices) > 1.0)?;
            Some(zone(
                it.volume.bounds.flat(),
                it.area.map(|kind| if kind == 0 { self.stand_in } else { kind }),
            ))
        };
        let convert = |edit: &Edit| match edit {
            Edit::Zone(zones) => Some(Edit::Zone(zones.map(minded))),
            Edit::Crate(solids) => Some(Edit::Zone(solids.map(|it| it.map(|solid| zone(solid, None))))),
            Edit::Links(_) => None,
        };
        edits.iter().filter_map(convert).collect()
    }
}
