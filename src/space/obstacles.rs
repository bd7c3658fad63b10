//! The obstacles of a graph, found by id or by where they are.

use std::ops::Deref;

use super::Obstacle;
use crate::base::error::Result;
use crate::base::ids::{Id, ObstacleId};
use crate::base::slots::{Slots, slot_of};
use crate::base::stored::stored;
use crate::geometry::frame::GraphKind;
use crate::geometry::{BoxMap, EPSILON, Rect, Vec2, Vec3, from_above};

/// An obstacle is listed by a box whose sides are at multiples of this many metres, so most moves change no list.
const STRIDE: f64 = 4.0;

#[derive(Clone)]
pub(crate) struct Obstacles {
    slots: Slots<ObstacleId, Obstacle>,
    by_area: BoxMap<ObstacleId>,
    kind: GraphKind,
}

stored! { struct Obstacles { slots } except { by_area, kind } }

impl Deref for Obstacles {
    type Target = Slots<ObstacleId, Obstacle>;

    fn deref(&self) -> &Self::Target {
        &self.slots
    }
}

impl Obstacles {
    pub fn new(kind: GraphKind, slots: Slots<ObstacleId, Obstacle>) -> Self {
        let mut obstacles = Self { slots: Slots::new(), by_area: BoxMap::default(), kind };
        slots.iter().for_each(|(id, obstacle)| obstacles.list(id, [None, Some(obstacle)]));
        Self { slots, ..obstacles }
    }

    pub fn insert(&mut self, tag: u64, obstacle: Obstacle) -> Result<ObstacleId> {
        self.slots.insert(tag, obstacle).inspect(|&id| self.list(id, [None, Some(&obstacle)]))
    }

    pub fn remove(&mut self, id: ObstacleId) -> Result<Obstacle> {
        self.slots.remove(id).inspect(|old| self.list(id, [Some(old), None]))
    }

    /// Gives what it was, and what it is now.
    pub fn change(&mut self, id: ObstacleId, change: impl FnOnce(&mut Obstacle)) -> Result<[Obstacle; 2]> {
        let obstacle = self.slots.get_mut(id)?;
        let old = *obstacle;
        change(obstacle);
        let new = *obstacle;
        if old.volume != new.volume {
            self.list(id, [Some(&old), Some(&new)]);
        }
        Ok([old, new])
    }

    /// For obstacles that have been decoded: takes the index of those that they replace, and mends what differs.
    pub fn take_index_of(&mut self, old: &mut Self) {
        let slots = std::mem::take(&mut self.slots);
        (self.by_area, self.kind) = (std::mem::take(&mut old.by_area), old.kind);
        for pair in old.slots.beside(&slots) {
            match pair {
                [Some((old_id, old)), Some((id, new))] if old_id == id => {
                    self.list(id, [Some(old), Some(new)])
                }
                [old, new] => {
                    if let Some((id, old)) = old {
                        self.list(id, [Some(old), None]);
                    }
                    if let Some((id, new)) = new {
                        self.list(id, [None, Some(new)]);
                    }
                }
            }
        }
        self.slots = slots;
    }

    /// Whether one lies between two points.
    pub fn hides(&self, from: Vec3, to: Vec3) -> bool {
        self.by_area
            .any_along(self.in_plane(from), self.in_plane(to), |&id| self.slots[id].volume.hides(from, to))
    }

    fn in_plane(&self, point: Vec3) -> Vec2 {
        if self.kind == GraphKind::Side { point.truncate() } else { from_above(point) }
    }

    /// What was there, and what is there now.
    fn list(&mut self, id: ObstacleId, obstacles: [Option<&Obstacle>; 2]) {
        let area = |Obstacle { volume, .. }: &Obstacle| {
            let own = if self.kind == GraphKind::Side { volume.bounds.flat() } else { volume.footprint(0.0) };
            let Rect { min, max } = own.grow(EPSILON);
            Rect { min: (min / STRIDE).floor() * STRIDE, max: (max / STRIDE).ceil() * STRIDE }
        };
        let ([old, new], name) = (obstacles.map(|obstacle| obstacle.map(area)), slot_of(id.to_bits()) as u64);
        if let Some(old) = old.filter(|&old| Some(old) != new) {
            self.by_area.remove(old, name);
        }
        if let Some(new) = new.filter(|&new| Some(new) != old) {
            self.by_area.insert(new, name, id);
        }
    }
}
