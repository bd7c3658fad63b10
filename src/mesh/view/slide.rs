//! Carries a body over a mesh, and finds the walls beside it.

use super::{Map, Place};
use crate::geometry::{Interval, Vec2, Vec3, from_above, lift, nearest_on};
use crate::space::{Slid, Surface, Survey};

/// How many walls a body slides along in one step.
const MOST_SLIDES: usize = 3;
/// A body within this many metres of the mesh is put on it.
const ON_THE_MESH: f64 = 0.01;
/// One that is just beside it comes nearer by at least this share of each step.
const CLOSING: f64 = 0.25;
/// How many polygons round a body are looked into for walls.
const MOST_NEARBY: usize = 24;

impl<'a> Map<'a> {
    /// A body that is beside the mesh is held up there, and has to walk on to it.
    pub fn slide(&self, position: Vec3, displacement: Vec3, is_in_air: bool) -> Slid {
        let standing = |position| Slid { position, ground: Some(Surface::Fixed) };
        if !is_in_air {
            let on = self
                .footing(position)
                .filter(|&place| position.y - place.point().y <= self.headway() + self.margin());
            return on.map_or(Slid { position, ground: None }, |place| {
                standing(self.walk_from(from_above(position), place, from_above(displacement)))
            });
        }
        let end = position + displacement;
        // One that has only been put down may be deep in the ground.
        let highest = if displacement == Vec3::ZERO {
            f64::INFINITY
        } else {
            position.y + self.headway() + self.margin()
        };
        let is_landing = |place: &Place| (end.y - 1e-3..highest).contains(&place.point().y);
        let landing = (displacement.y <= 0.0)
            .then(|| self.footing(end.with_y(position.y)))
            .flatten()
            .filter(is_landing);
        landing.map_or(Slid { position: end, ground: None }, |place| {
            standing(self.walk_from(from_above(end), place, Vec2::ZERO))
        })
    }

    /// Where a body at `at`, whose footing is `place`, gets to.
    fn walk_from(&self, at: Vec2, place: Place<'a>, displacement: Vec2) -> Vec3 {
        let (way, gap) = (place.at - at).normalize_and_length();
        if gap <= ON_THE_MESH {
            return self.walk(place, displacement).point();
        }
        let (end, aside) = if gap > self.params.beside_the_mesh() {
            // Only the straight way is known to be clear.
            (place, -way * (gap - displacement.dot(way).max(0.0)).max(0.0))
        } else {
            let end = self.walk(place, at + displacement - place.at);
            (
                end,
                (at + displacement - end.at)
                    .clamp_length_max((gap - CLOSING * displacement.length()).max(0.0)),
            )
        };
        end.point() + lift(aside, 0.0)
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

    pub fn walls_near(&self, position: Vec3, reach: f64, found: &mut impl FnMut([Vec2; 2], f64)) -> Survey {
        let Some(place) = self.beneath(position) else { return Survey::default() };
        let (mut nearby, mut count, mut next, mut known) =
            ([place.polygon; MOST_NEARBY], 1, 0, reach * reach);
        while next < count {
            let polygon = nearby[next];
            next += 1;
            for (side, [a, b]) in polygon.edges().enumerate() {
                let nearest = nearest_on(a, b, place.at);
                let distance_squared = place.at.distance_squared(nearest);
                if distance_squared >= reach * reach {
                    continue;
                }
                match self.across(polygon, side) {
                    Some(other) if nearby[..count].iter().any(|known| known.id() == other.id()) => {}
                    Some(other) if other.is_open() || !polygon.is_open() => match nearby.get_mut(count) {
                        Some(free) => (*free, count) = (other, count + 1),
                        None => known = known.min(distance_squared),
                    },
                    _ => {
                        let distance = distance_squared.sqrt();
                        // Stairs may lead to a storey under or over the body, whose walls are not in its way.
                        let rise = (self.params.step_height + distance * self.params.max_grade)
                            .max(self.params.height);
                        if (polygon.height(nearest) - position.y).abs() <= rise {
                            found([a, b], distance);
                        }
                    }
                }
            }
        }
        let is_level = place.is_open()
            && place.at == from_above(position)
            && nearby[..count].iter().all(|polygon| polygon.heights() == Interval::point(position.y));
        Survey { reach: known.sqrt(), is_level }
    }
}
