//! Finds the floor that a goal or the stop of a link stands for.

use super::bake::Bake;
use super::body::{self, SEAM, SKIN};
use super::tiled_floors::Foothold;
use crate::geometry::{Interval, Vec2};
use crate::space::Travel;

/// A goal this many metres under a floor is still taken to be on it.
pub(super) const SINK: f64 = 0.1;
/// A point within this many metres of a floor is on it.
const ON_A_FLOOR: f64 = 1e-3;

impl Bake {
    /// The point within `snap` of another where the body can stand, preferring the floor under it, and never
    /// through a solid.
    ///
    /// Given a point and a range of offsets round it, `open` answers with the nearest of those offsets that nothing
    /// closes.
    pub fn stand<'a>(
        &'a self,
        point: Vec2,
        snap: f64,
        open: impl Fn(Foothold, Interval) -> Option<f64>,
    ) -> Option<Foothold<'a>> {
        let allowed = |wanted: Foothold, among: Interval| {
            let options = wanted.span.stands.iter().filter_map(|stand| stand.and(among).non_empty());
            let options = options.filter_map(|range| open(wanted.at(range.clamp(wanted.offset)), range));
            options.min_by(|a, b| (a - wanted.offset).abs().total_cmp(&(b - wanted.offset).abs()))
        };
        // A point that is inside a solid has no side of it.
        let in_sight_of = |eye: Vec2| {
            let is_buried = std::cell::LazyCell::new(move || self.terrain.is_inside_solid(eye));
            move |wanted: Foothold, among: Interval| {
                allowed(wanted, among)
                    .filter(|&offset| self.sees_body(eye, wanted.at(offset).point()) || *is_buried)
            }
        };
        let on_the_floor_below = || {
            let ground = self.terrain.ground_below(point + Vec2::Y * SINK, snap + SINK)?;
            let hover = 2.0 * self.params.half_width * self.params.max_grade + SKIN;
            let is_allowed = |place: Foothold| allowed(place, Interval::point(place.offset)).is_some();
            let heights = Interval::new(ground - SEAM, ground + hover.min(self.params.height) + SEAM);
            // A point that is on a floor has not sunk into a one-way floor just above that.
            let own = Interval::point(point.y).grow(ON_A_FLOOR);
            let exactly =
                (ground > own.high).then(|| self.floors.nearest_at(point, own, is_allowed)).flatten();
            // Near the foot of a one-way ramp, the floor beneath it is only for a goal that is nearer to that.
            let wanted = point.with_y(point.y.max(ground));
            let is_on_top = |place: Foothold| is_allowed(place) && !place.span.is_underpass(place.offset);
            let lowest = self.floors.nearest_at(point.with_y(ground), heights, is_allowed);
            let on_top = || self.floors.nearest_at(wanted, heights, is_on_top);
            let is_beneath = |place: &Foothold| !is_on_top(*place) && point.y > place.point().y + SEAM;
            exactly.or_else(|| lowest.filter(is_beneath).and_then(|_| on_top())).or(lowest).or_else(|| {
                let allowed = in_sight_of(point.with_y(ground + SKIN));
                let aside = self.floors.nearest_allowed(point.with_y(ground), snap, allowed);
                aside.filter(|place| place.point().distance(point) <= snap)
            })
        };
        let nearest =
            |reach: f64| self.floors.nearest_allowed(point, reach, in_sight_of(point + Vec2::Y * SKIN));
        // A crawler's goal may well be on a wall or a ceiling.
        let clings = self.params.travel == Travel::Crawls;
        let reach = body::outline(&self.params).bounds.max.max_element() + 2.0 * SKIN;
        let on_a_wall = clings.then(|| nearest(reach.min(snap))).flatten();
        on_a_wall.or_else(on_the_floor_below).or_else(|| nearest(snap))
    }

    /// Whether no solid hides all of a body from a point, which may be on the face of one.
    fn sees_body(&self, eye: Vec2, feet: Vec2) -> bool {
        let parts = [0.5, 0.05, 0.95].map(|share| feet + Vec2::Y * share * self.params.height);
        parts.into_iter().any(|part| self.terrain.sees(eye.move_towards(part, SEAM), part))
    }
}
