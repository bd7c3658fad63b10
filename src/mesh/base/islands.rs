//! Tells which cells are on islands that are too small to keep.

use std::collections::BTreeMap;

use crate::mesh::polygon::{Polygon, PolygonId, Polygons};
use crate::network::TileKey;

pub(super) struct Islands {
    least_area: f64,
    /// Whether each cell that has been come to is on a large island. None while that is being found out.
    known: BTreeMap<PolygonId, Option<bool>>,
}

impl Islands {
    pub fn new(least_area: f64) -> Self {
        Self { least_area, known: BTreeMap::new() }
    }

    /// It spreads from the cell only until it has found enough floor.
    pub fn is_large<'a>(&mut self, cell: Polygon, tile_at: impl Fn(TileKey) -> Option<&'a Polygons>) -> bool {
        if self.least_area == 0.0 || cell.area() >= self.least_area {
            return true;
        } else if let Some(is_large) = *self.known.entry(cell.id()).or_default() {
            return is_large;
        }
        let (mut island, mut next, mut area) = (vec![cell.id()], 0, 0.0);
        while let Some(cell) = island.get(next).and_then(|id| Some(tile_at(id.tile)?.get(id.index)))
            && area < self.least_area
        {
            (next, area) = (next + 1, area + cell.area());
            for other in cell.sides().filter_map(|side| cell.id_across(side)) {
                let known = self.known.entry(other).or_insert_with(|| {
                    island.push(other);
                    None
                });
                if *known == Some(true) {
                    area = f64::INFINITY;
                }
            }
        }
        self.known.extend(island.into_iter().map(|id| (id, Some(area >= self.least_area))));
        area >= self.least_area
    }
}
