//! Checks a leg of an older route against the mesh as it is now.

use super::locate::AT_THE_EDGE;
use super::{Map, Place};
use crate::geometry::{Rect, Vec3, from_above};
use crate::space::Leg;

impl<'a> Map<'a> {
    pub fn can_travel(&self, leg: &Leg) -> bool {
        let Some(link) = leg.link() else {
            let ends = self.open_place_at(leg.from.at).zip(self.open_place_at(leg.to.at));
            return ends.is_some_and(|(from, to)| {
                self.has_reached(&self.trace(from, to.at, f32::MAX, |_, _| {}), to)
            });
        };
        let mut is_open = false;
        self.0.network.tiles.overlapping(
            Rect::point(from_above(link.ends[0])).grow(AT_THE_EDGE),
            |_, tile| {
                let mut same =
                    tile.links.iter().filter(|other| other.link.is_same_way(link) && tile.is_open(other));
                is_open |= same.any(|link| self.landing(link).is_some_and(|polygon| polygon.is_open()));
            },
        );
        is_open
    }

    /// A new bake may have moved the ground a little.
    fn open_place_at(&self, point: Vec3) -> Option<Place<'a>> {
        let place = self
            .beneath(point)
            .filter(|place| place.is_open() && place.at.distance(from_above(point)) <= AT_THE_EDGE);
        place.filter(|place| (place.point().y - point.y).abs() <= self.headway())
    }
}
