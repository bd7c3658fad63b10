//! What lies between a point and a place on the mesh: a solid, or a gap in the ground.

use super::locate::AT_THE_EDGE;
use super::{Map, Place};
use crate::geometry::{Interval, Vec3, from_above};

/// A point is looked from this many metres above itself, since it may lie on a face.
const ABOVE: f64 = 0.05;
/// The ground is felt for every so many metres.
const FEELER_SPACING: f64 = 0.2;
/// A body of any size is held up by ground that is this many metres from the middle of its feet.
const LEAST_FOOT: f64 = 0.1;

impl Map<'_> {
    /// Whether it is within the margin that the mesh keeps from every solid and ledge.
    fn is_right_beside(&self, point: Vec3, place: Place) -> bool {
        let margin = (self.base.recipe.radius - self.base.recipe.voxel.unwrap_or(0.0)).max(AT_THE_EDGE);
        place.at.distance_squared(from_above(point)) <= margin * margin
            && (place.point().y - point.y).abs() <= self.headway()
    }

    /// Whether no solid hides a place, but for one that the point is inside. The way that is tried goes up before
    /// it goes across, or across before it goes down, and passes over what can be stepped over.
    pub fn is_in_sight(&self, point: Vec3, place: Place) -> bool {
        let (from, to) = (point + Vec3::Y * ABOVE, place.point() + Vec3::Y * self.headway());
        let turn = if from.y < to.y { from.with_y(to.y) } else { to.with_y(from.y) };
        self.is_right_beside(point, place)
            || match self.terrain.is_flat {
                true => self.terrain.leads_out_to(from, to),
                false => self.terrain.leads_out_to(from, turn) && self.terrain.leads_out_to(turn, to),
            }
    }

    /// Whether a body that is off the mesh could walk straight to a place, from where it is or will come down.
    pub fn can_walk_to(&self, position: Vec3, place: Place) -> bool {
        let (way, distance) = (from_above(position) - place.at).normalize_and_length();
        let unsupported = distance - self.base.recipe.radius.max(LEAST_FOOT);
        let has_ground = |feeler: u32| {
            let out = (FEELER_SPACING * f64::from(feeler)).min(unsupported);
            let slack = self.headway() + out * self.base.recipe.max_grade / 2.0;
            self.terrain.has_ground_at(place.at + way * out, Interval::point(place.point().y).grow(slack))
        };
        self.is_right_beside(position, place)
            || (self.is_in_sight(position, place)
                && (1..=(unsupported / FEELER_SPACING).ceil() as u32).all(has_ground))
    }

    pub fn stands_on_a_solid(&self, position: Vec3) -> bool {
        self.terrain.has_ground_at(from_above(position), Interval::point(position.y).grow(self.headway()))
    }
}
