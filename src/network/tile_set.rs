//! Tiles that can be found by key or by where they lie.

use std::sync::Arc;

use super::{Grid, TileKey, TileMap};
use crate::geometry::{BoxMap, EPSILON, Rect, Vec2};

/// A clone shares everything, and costs one pointer for each page.
pub(crate) struct TileSet<T> {
    pub grid: Grid,
    pub(super) by_key: TileMap<Arc<T>>,
    by_area: BoxMap<TileKey>,
    pub(super) count: usize,
}

impl<T> Clone for TileSet<T> {
    fn clone(&self) -> Self {
        Self {
            grid: self.grid,
            by_key: self.by_key.clone(),
            by_area: self.by_area.clone(),
            count: self.count,
        }
    }
}

impl<T> TileSet<T> {
    pub fn new(grid: Grid) -> Self {
        Self { grid, by_key: TileMap::default(), by_area: BoxMap::default(), count: 0 }
    }

    #[inline]
    pub fn get(&self, key: TileKey) -> Option<&Arc<T>> {
        self.by_key.get(key)
    }

    /// Gives the old tile.
    pub fn set(&mut self, key: TileKey, tile: Option<Arc<T>>) -> Option<Arc<T>> {
        match (self.get(key), &tile) {
            (None, Some(_)) => {
                self.by_area.insert(self.grid.rect(key), key.0, key);
                self.count += 1;
            }
            (Some(_), None) => {
                self.by_area.remove(self.grid.rect(key), key.0);
                self.count -= 1;
            }
            _ => {}
        }
        self.by_key.set(key, tile)
    }

    /// In order of key.
    pub fn iter(&self) -> impl Iterator<Item = (TileKey, &T)> {
        self.by_key.iter().map(|(key, tile)| (key, &**tile))
    }

    /// The keys at which another set has another tile, in order. It reads only the pages that they do not share.
    pub fn differences(&self, other: &Self) -> Vec<TileKey> {
        self.by_key.differences(&other.by_key)
    }

    /// Visits the tiles that overlap an area of any size.
    #[inline]
    pub fn overlapping<'a>(&'a self, area: Rect, mut visit: impl FnMut(TileKey, &'a T)) {
        let mut visit = |key: TileKey| {
            if let Some(tile) = self.get(key) {
                visit(key, tile);
            }
        };
        if area.overlaps(area) && (area.max - area.min).max_element() <= self.grid.width {
            self.grid.keys_in(area).for_each(visit);
        } else {
            self.by_area.overlapping(area, |&key| visit(key));
        }
    }

    /// Visits the tiles that overlap `among` and are within the squared distance `limit` of a point, roughly
    /// nearest first. The visitor lowers the limit as it finds things, and must break its own ties.
    #[inline]
    pub fn nearest<'a>(
        &'a self,
        point: Vec2,
        among: Rect,
        mut limit: f64,
        mut visit: impl FnMut(TileKey, &'a T, &mut f64),
    ) {
        let own = self.grid.key_at(point);
        let mut visit = |key: TileKey, limit: &mut f64| {
            if let Some(tile) = self.get(key) {
                visit(key, tile, limit);
            }
        };
        visit(own, &mut limit);
        let distance =
            |rect: Rect| if rect.overlaps(among) { rect.distance_squared(point) } else { f64::INFINITY };
        if limit <= self.grid.width * self.grid.width {
            for key in self.grid.keys_in(Rect::point(point).grow(limit.sqrt() + EPSILON)) {
                if key != own && distance(self.grid.rect(key)) <= limit {
                    visit(key, &mut limit);
                }
            }
            return;
        }
        self.by_area.nearest(distance, &mut limit, |&key, limit| {
            if key != own {
                visit(key, limit);
            }
        });
    }
}
