//! Bakes a terrain for one body, tile by tile, and after an edit only as far as that can have had an effect.

mod leaps;
mod saved;

use std::collections::BTreeSet;
use std::sync::Arc;

use leaps::Leaps;
pub(crate) use saved::{BAKE_VERSION, SavedBake};

use super::body::{self, SKIN};
use super::pieces::{self, Piece};
use super::terrain::Terrain;
use super::tiled_floors::{GRID, TileFloors, TiledFloors};
use crate::base::error::Result;
use crate::base::progress::Baking;
use crate::geometry::{BoxMap, BoxTree, Rect};
use crate::network::{AnchoredLink, TileKey, TileMap};
use crate::space::{BodyParams, Travel};

/// The floors of a terrain, and the links generated between them. A clone shares everything.
#[derive(Clone)]
pub(super) struct Bake {
    pub terrain: Terrain,
    pub params: BodyParams,
    pub floors: TiledFloors,
    /// The links from the floors and ladders of each tile.
    leaps: TileMap<Arc<[Arc<Leaps>]>>,
    /// Each of those tiles, by the boxes that its links depend on.
    dependents: BoxMap<TileKey>,
}

impl Bake {
    pub fn new(params: BodyParams) -> Self {
        let (terrain, floors, leaps, dependents) = Default::default();
        Self { terrain, params, floors, leaps, dependents }
    }

    /// Catches up with a terrain that differs from its own only inside the boxes of `changed`.
    pub fn update(
        &mut self,
        terrain: Terrain,
        changed: &[Rect],
        saved: &[&SavedBake],
        baking: &Baking,
    ) -> Result<()> {
        self.terrain = terrain;
        let saved = Vec::from_iter(saved.iter().copied().filter(|saved| saved.serves(&self.params)));
        let affected = Vec::from_iter(changed.iter().map(|&area| self.affected_by(area)));
        self.update_floors(&affected, &saved, baking)?;
        if self.params.travel == Travel::Walks {
            self.update_leaps(&affected, &saved, baking)
        } else {
            Ok(())
        }
    }

    /// Where the feet of a body are when a change in an area can decide whether it rests there.
    pub fn affected_by(&self, area: Rect) -> Rect {
        let influence = pieces::influence(&self.params);
        area.swept_by(Rect { min: -influence.max, max: -influence.min })
    }

    /// The generated links of one tile. A few of them start just outside it.
    pub fn links_of(&self, tile: TileKey) -> impl Iterator<Item = &AnchoredLink> {
        self.leaps.get(tile).into_iter().flat_map(|all| all.iter()).flat_map(|leaps| &leaps.links)
    }

    /// The tiles whose generated links differ in another bake.
    pub fn tiles_with_other_links(&self, other: &Self) -> impl Iterator<Item = TileKey> {
        self.leaps
            .differences(&other.leaps)
            .into_iter()
            .filter(|&key| !self.links_of(key).eq(other.links_of(key)))
    }

    fn update_floors(&mut self, affected: &[Rect], saved: &[&SavedBake], baking: &Baking) -> Result<()> {
        let mut keys = BTreeSet::new();
        for &area in affected {
            self.floors.tiles.overlapping(area, |key, _| _ = keys.insert(key));
            self.add_tiles_with_floors(area, &mut keys);
        }
        let keys = Vec::from_iter(keys);
        let floors = baking.each([0.0, 0.05], &keys, |&key, ()| {
            let saved = saved.iter().find_map(|saved| saved.pieces_for(self, key));
            let pieces: Box<[Piece]> = saved
                .unwrap_or_else(|| pieces::pieces_in(&self.terrain, &self.params, GRID.rect(key)).into());
            let old = self.floors.tiles.get(key).filter(|old| old.pieces == pieces).cloned();
            old.or_else(|| (!pieces.is_empty()).then(|| Arc::new(TileFloors::new(key, pieces))))
        })?;
        for (key, floors) in keys.into_iter().zip(floors) {
            if self.floors.tiles.get(key).map(Arc::as_ptr) != floors.as_ref().map(Arc::as_ptr) {
                self.floors.tiles.set(key, floors);
            }
        }
        Ok(())
    }

    /// Adds the tiles in an area in which a body might rest against some face.
    fn add_tiles_with_floors(&self, area: Rect, keys: &mut BTreeSet<TileKey>) {
        let outline = body::outline(&self.params).bounds.grow(2.0 * SKIN);
        if self.params.climbs {
            let influence = pieces::influence(&self.params);
            self.terrain.ladders_in(area.swept_by(influence), |ends| {
                keys.extend(
                    ends.into_iter().flat_map(|end| GRID.keys_in(self.affected_by(Rect::point(end)))),
                );
            });
        }
        let (round, near) = (Rect { min: -outline.max, max: -outline.min }, area.swept_by(outline));
        self.terrain.faces_in(near, |face| {
            let Some(part) =
                near.clip(face.a, face.b).non_empty().filter(|_| pieces::bears(face, &self.params))
            else {
                return;
            };
            let steps = (face.a.distance(face.b) * part.length() / GRID.width) as u32 + 1;
            for step in 0..steps {
                let [a, b] = [step, step + 1]
                    .map(|step| face.a.lerp(face.b, part.at(f64::from(step) / f64::from(steps))));
                keys.extend(GRID.keys_in(Rect::between(a, b).swept_by(round)));
            }
        });
    }

    fn update_leaps(&mut self, affected: &[Rect], saved: &[&SavedBake], baking: &Baking) -> Result<()> {
        let mut keys = BTreeSet::new();
        for &area in affected {
            self.floors
                .tiles
                .overlapping(area.grow(leaps::ladder_reach(&self.params)), |key, _| _ = keys.insert(key));
            self.dependents.overlapping(area, |&key| _ = keys.insert(key));
        }
        let (keys, affected) = (Vec::from_iter(keys), BoxTree::new(affected.iter().copied()));
        let made = baking.each([0.05, 0.8], &keys, |&key, ()| {
            let old = self.leaps.get(key).map_or(&[][..], |old| old);
            let is_untouched =
                |leaps: &&Arc<Leaps>| leaps.depends_on.iter().all(|&area| !affected.any(area, |_| true));
            leaps::of_tile(self, key, |name| {
                let kept = old.iter().find(|leaps| leaps.name == name).filter(is_untouched).cloned();
                kept.or_else(|| saved.iter().find_map(|saved| saved.leaps_for(self, key, name)))
            })
        })?;
        for (key, new) in keys.into_iter().zip(made) {
            let old = self.leaps.get(key).map_or(&[][..], |old| old);
            if !old.iter().map(Arc::as_ptr).eq(new.iter().map(Arc::as_ptr)) {
                leaps::boxes(key, old).for_each(|(area, name)| self.dependents.remove(area, name));
                leaps::boxes(key, &new).for_each(|(area, name)| self.dependents.insert(area, name, key));
                self.leaps.set(key, (!new.is_empty()).then(|| new.into()));
            }
        }
        Ok(())
    }
}
