//! Carries a body over a mesh, and finds the walls beside it.

use super::{Map, Place};
use crate::geometry::{Vec2, Vec3, from_above, nearest_fraction};
use crate::space::{Slid, Surface};

/// How many walls a body slides along in one step.
const MOST_SLIDES: usize = 3;
/// How far round a body, in metres, the floor is checked to be clear.
const CLEARING: f64 = 2.0;
/// How many polygons round a body are looked into for walls.
const MOST_NEARBY: usize = 8;

impl<'a> Map<'a> {
    pub fn slide(&self, position: Vec3, displacement: Vec3, is_in_air: bool) -> Slid {
        let standing = |place: Place| Slid { position: place.point(), ground: Some(Surface::Fixed) };
        if !is_in_air {
            let on = self
                .beneath(position)
                .filter(|&place| position.y - place.point().y <= self.headway() + self.margin());
            return on.map_or(Slid { position, ground: None }, |place| {
                standing(self.walk(place, from_above(displacement)))
            });
        }
        let end = position + displacement;
        // One that has only been put down is drawn onto the mesh from farther than one that is falling past it.
        let under = if displacement == Vec3::ZERO {
            self.footing(end)
        } else {
            self.beneath(end.with_y(position.y.max(end.y)))
        };
        let landing = under.filter(|&place| place.point().y >= end.y - 1e-3 && displacement.y <= 0.0);
        landing.map_or(Slid { position: end, ground: None }, standing)
    }

    /// A body on closed ground may cross more of it, but one on open ground enters none.
    fn walk(&self, mut place: Place<'a>, displacement: Vec2) -> Place<'a> {
        let mut goal = place.at + displacement;
        for _ in (0..MOST_SLIDES).filter(|_| displacement != Vec2::ZERO) {
            let trace = self.trace(place, goal, f32::MAX, |_, _| {});
            place = trace.end;
            let Some(wall) = trace.wall else { break };
            let [a, b] = place.polygon.ends(wall);
            let slide = (goal - place.at).project_onto_normalized((b - a).normalize_or_zero());
            if slide.dot(displacement) <= 1e-12 {
                break;
            }
            goal = place.at + slide;
        }
        place
    }

    /// Also gives a distance within which there is no wall.
    pub fn walls_near(&self, position: Vec3, reach: f64, found: &mut impl FnMut(Vec2, f64)) -> f64 {
        let Some(place) = self.beneath(position) else { return 0.0 };
        let (mut nearby, mut count, mut next) = ([place.polygon; MOST_NEARBY], 1, 0);
        let mut clear = if place.at == from_above(position) { CLEARING * CLEARING } else { 0.0 };
        while next < count {
            let polygon = nearby[next];
            next += 1;
            for (side, [a, b]) in polygon.edges().enumerate() {
                let part = nearest_fraction(a, b, place.at);
                let distance_squared = place.at.distance_squared(a + (b - a) * part);
                if distance_squared >= clear.max(reach * reach) {
                    continue;
                }
                let beyond = self.across(polygon, side);
                let is_wall = beyond.is_none_or(|other| other.factor > polygon.factor.max(f32::MAX));
                match beyond {
                    Some(other) if nearby[..count].iter().any(|known| known.id() == other.id()) => continue,
                    Some(other) if !is_wall && count < MOST_NEARBY => {
                        (nearby[count], count) = (other, count + 1);
                        continue;
                    }
                    _ => {}
                }
                clear = clear.min(distance_squared);
                if is_wall
                    && distance_squared <= reach * reach
                    && part > 0.0
                    && part < 1.0
                    && (b - a).perp_dot(place.at - a) > -1e-6
                {
                    found((a - b).perp().normalize(), distance_squared.sqrt());
                }
            }
        }
        clear.sqrt()
    }
}
