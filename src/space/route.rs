//! A planned way from one spot to another.

use std::sync::Arc;

use super::{BodyParams, Link, Plan, Restriction, Spot, Surface, Travel};
use crate::base::terms::LinkKind;
use crate::geometry::{Bounds, EPSILON, Interval, Vec2, Vec3, from_above, level};

/// A body slows for a corner so as to swing no more than this many metres wide of it.
const SWING: f64 = 0.15;

/// How a leg is travelled.
#[derive(Clone, Debug)]
pub(crate) enum Way {
    /// In a straight line along a surface, in side view.
    Walk {
        normal: Vec2,
        /// It leads under a one-way floor, which would otherwise hold the body up.
        underpass: bool,
    },
    /// In a line that is straight as seen from above, over ground that stays between these heights.
    Tread(Interval),
    /// In a straight line through the air.
    Fly,
    /// Over a link, which is shifted to start where the leg does.
    Link(Arc<Link>),
}

#[derive(Clone, Debug)]
pub(crate) struct Leg {
    pub from: Spot,
    pub to: Spot,
    pub way: Way,
    pub cost: f64,
    /// The cost of all the legs after it.
    pub cost_after: f64,
    /// The length of the walk that carries straight on from its end.
    pub walk_after: f64,
    /// The speed at which the body may come to the end of that walk.
    pub exit_speed: f64,
}

impl Leg {
    /// Its route has yet to be [finished](Route::finish).
    pub fn new(from: Spot, to: Spot, way: Way, cost: f64) -> Self {
        Self { from, to, way, cost, cost_after: 0.0, walk_after: 0.0, exit_speed: 0.0 }
    }

    pub fn link(&self) -> Option<&Arc<Link>> {
        if let Way::Link(link) = &self.way { Some(link) } else { None }
    }

    /// Whether it is up or down a low step. That is a link of the graph, but it is walked.
    pub fn is_step(&self) -> bool {
        self.link().is_some_and(|link| link.kind == LinkKind::Step)
    }

    /// Its link, if that has to be crossed and cannot be walked.
    pub fn crossing(&self) -> Option<&Arc<Link>> {
        self.link().filter(|link| link.kind != LinkKind::Step)
    }

    /// How far its link is shifted.
    pub fn shift(&self) -> Vec3 {
        self.link().map_or(Vec3::ZERO, |link| self.from.at - link.spots()[0].at)
    }

    pub fn meets(&self, bounds: Bounds) -> bool {
        match &self.way {
            Way::Link(link) => link.meets(bounds.shift(-self.shift())),
            Way::Tread(heights) => {
                let crosses = bounds.footprint().clip(from_above(self.from.at), from_above(self.to.at));
                !crosses.is_empty() && !heights.and(bounds.heights()).is_empty()
            }
            _ => self.from.surface == Surface::Fixed && bounds.meets(self.from.at, self.to.at),
        }
    }
}

/// It holds no index into a bake, so it stays good through any edit that does not touch it.
///
/// A walk, if only of no length, comes before every link and at the end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    pub(super) legs: Vec<Leg>,
}

impl Route {
    pub fn clear(&mut self) {
        self.legs.clear();
    }

    pub fn push(&mut self, from: Spot, to: Spot, way: Way, cost: f64) {
        self.push_leg(Leg::new(from, to, way, cost));
    }

    /// Every agent keeps the memory of its longest route, so that grows by only a little at a time.
    #[inline]
    pub(super) fn push_leg(&mut self, leg: Leg) {
        if self.legs.len() == self.legs.capacity() {
            self.legs.reserve_exact(2 + self.legs.len() / 4);
        }
        self.legs.push(leg);
    }

    pub fn replace(&mut self, old: std::ops::Range<usize>, new: impl IntoIterator<Item = Leg>) {
        self.legs.splice(old, new);
    }

    /// The same for a walk along a surface. One that goes straight on from the last only makes that longer.
    pub fn push_walk(&mut self, from: Spot, to: Spot, normal: Vec2, underpass: bool, cost: f64) {
        let goes_on = |last: &&mut Leg| {
            let is_alike = matches!(last.way, Way::Walk { normal: own, underpass: under } if under == underpass && own.abs_diff_eq(normal, EPSILON));
            let is_joined = last.to.surface == from.surface && last.to.at.abs_diff_eq(from.at, EPSILON);
            is_alike && is_joined && (last.to.at - last.from.at).dot(to.at - from.at) >= 0.0
        };
        match self.legs.last_mut().filter(goes_on) {
            Some(last) => (last.to, last.cost) = (to, last.cost + cost),
            None => self.push(from, to, Way::Walk { normal, underpass }, cost),
        }
    }

    /// Makes this a flyer's route: one straight leg, to the goal or as near to it as the flyer may go.
    pub fn fly(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, speed: f64) -> Plan {
        let end = restriction.within.map_or(goal, |bounds| bounds.nearest(goal));
        self.clear();
        self.push(Spot::fixed(from), Spot::fixed(end), Way::Fly, from.distance(end) / speed);
        if end == goal { Plan::Complete } else { Plan::Partial }
    }

    /// Puts a walk first, if the route starts too far from a body that is off a mesh.
    pub fn lead_in(&mut self, position: Vec3, params: &BodyParams) {
        let Some(start) = self.legs.first().map(|leg| leg.from) else { return };
        let distance = from_above(start.at - position).length();
        if distance > params.beside_the_mesh() {
            let way = Way::Tread(Interval::between(position.y, start.at.y));
            self.push(Spot::fixed(position), start, way, distance / params.run_speed);
            self.legs.rotate_right(1);
            self.finish(params);
        }
    }

    /// Makes its last walk, which is level and along x, end at another x on ground of no extra cost.
    pub fn walk_on_to(&mut self, x: f64, params: &BodyParams) {
        let Some(last) = self.legs.last_mut() else { return };
        last.cost += ((x - last.from.at.x).abs() - (last.to.at.x - last.from.at.x).abs()) / params.run_speed;
        last.to.at.x = x;
        self.finish(params);
    }

    /// Keeps only its first so many legs.
    pub fn truncate(&mut self, legs: usize) {
        self.legs.truncate(legs);
    }

    /// Works out what each leg needs to know of those after it. A crawler comes to a point at each corner.
    pub fn finish(&mut self, params: &BodyParams) {
        let acceleration = params.acceleration;
        for index in (1..self.legs.len()).rev() {
            let [leg, next] = &mut self.legs[index - 1..=index] else { unreachable!() };
            let (along, onward) = (leg.to.at - leg.from.at, next.to.at - next.from.at);
            let [before, after] =
                [along, onward].map(|way| if params.travel == Travel::Flies { way } else { level(way) });
            // A step can start just where a route does, and end just where the next step starts.
            let is_onward =
                before.dot(after) > 0.0 || ((leg.is_step() || next.is_step()) && before.dot(after) == 0.0);
            let carries_on = params.travel != Travel::Crawls && is_onward;
            leg.cost_after = next.cost + next.cost_after;
            (leg.walk_after, leg.exit_speed) = match next.crossing() {
                Some(link) if carries_on => (0.0, link.entry_speed()),
                None if carries_on => (onward.length() + next.walk_after, next.exit_speed),
                _ => (0.0, 0.0),
            };
            if carries_on && acceleration.is_finite() {
                let turn = before.cross(after).length() / (before.length() * after.length());
                let cornering = (2.0 * acceleration * SWING).sqrt() / turn;
                let straight = (leg.exit_speed * leg.exit_speed + 2.0 * acceleration * leg.walk_after).sqrt();
                if cornering < straight {
                    (leg.walk_after, leg.exit_speed) = (0.0, cornering);
                }
            }
        }
    }

    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    pub fn end(&self) -> Option<Spot> {
        self.legs.last().map(|leg| leg.to)
    }

    pub fn cost(&self) -> f64 {
        self.legs.first().map_or(0.0, |leg| leg.cost + leg.cost_after)
    }
}
