//! The flights that a body can make between two points of a mesh, easiest first.

use crate::base::terms::LinkKind;
use crate::geometry::{EPSILON, Vec3, from_above};
use crate::space::{Ballistics, BodyParams, Link, Manner, Phase};

/// No leap goes farther than this, in metres, across or down.
const FARTHEST: f64 = 20.0;
/// The share of the run speed that a leap counts on. The rest corrects errors.
const PACE: f64 = 0.9;
/// The shares of its greatest height that a body tries to jump to.
const HEIGHTS: [f64; 5] = [0.2, 0.4, 0.6, 0.8, 1.0];
/// A jump rises at least this many metres above its landing.
const CLEARANCE: f64 = 0.05;
/// A body that cannot jump hops this many metres high to get clear of a ledge.
const HOP: f64 = 0.3;
/// A drop lands within this many metres of the foot of its ledge, besides the mesh's margins.
const DROP_ROOM: f64 = 1.0;
/// A jump that steers in late is for a body that gets to its speed in the air within this many seconds.
const STEERING: f64 = 0.05;
/// Seconds added to the cost of a leap, so that it is not taken to save a step or two.
const SURCHARGE: f64 = 0.25;

/// Even a slow body gets off a ledge: it has only its own width, and the mesh's margin, to cross.
fn longest_drop(params: &BodyParams) -> f64 {
    2.0 * (params.half_width + params.voxel_size) + DROP_ROOM
}

/// How far a leap that rises so far may go, as seen from above.
pub(super) fn longest(params: &BodyParams, rise: f64) -> f64 {
    let arc = Ballistics::staying_under(params, params.jump_height.max(HOP));
    let seconds = arc.time_down_to(rise.max(-params.max_fall.min(FARTHEST)));
    (seconds * params.run_speed).max(longest_drop(params)).min(FARTHEST)
}

pub(super) struct Flights<'a> {
    params: &'a BodyParams,
    /// Floors that differ by no more metres than this are level.
    pub climb: f64,
}

impl<'a> Flights<'a> {
    pub fn new(params: &'a BodyParams, climb: f64) -> Self {
        Self { params, climb }
    }

    /// How many metres it may rise above its start.
    pub fn highest(&self) -> f64 {
        self.params.jump_height.max(HOP)
    }

    /// The longest jump that rises so far, as seen from above.
    pub fn longest_jump(&self, rise: f64) -> f64 {
        let arc = Ballistics::staying_under(self.params, self.params.jump_height);
        PACE * self.params.run_speed * arc.time_down_to(rise) - EPSILON
    }

    pub fn is_in_range(&self, [start, end]: [Vec3; 2]) -> bool {
        let (params, rise) = (self.params, end.y - start.y);
        let can_rise = if params.jump_height > 0.0 { rise < params.jump_height } else { -rise > self.climb };
        can_rise && -rise <= params.max_fall && from_above(end - start).length() <= longest(params, rise)
    }

    /// The link by the first flight that `is_clear`.
    pub fn link(&self, ends @ [start, end]: [Vec3; 2], is_clear: impl Fn(&Phase) -> bool) -> Option<Link> {
        let (params, rise, distance) = (self.params, end.y - start.y, from_above(end - start).length());
        if !self.is_in_range(ends) || distance == 0.0 {
            return None;
        }
        let arc = |apex: f64| Ballistics::staying_under(params, apex);
        let is_a_drop = -rise > self.climb && distance <= longest_drop(params);
        let drop = is_a_drop.then(|| (LinkKind::Fall, Phase::plain(start, end, arc(HOP), start.y)));
        let is_slow_enough = |seconds: f64| distance <= PACE * params.run_speed * seconds;
        let arcs = HEIGHTS.map(|share| arc(share * params.jump_height));
        let arcs = arcs
            .into_iter()
            .filter(|arc| arc.apex() > rise.max(0.0) + CLEARANCE && is_slow_enough(arc.time_down_to(rise)));
        let steers = params.air_acceleration * STEERING >= params.run_speed;
        // These go straight up before they cross, or cross before they go straight down.
        let late = arcs.clone().filter(|arc| {
            steers && rise > 0.0 && is_slow_enough(arc.time_down_to(rise) - arc.time_up_to(rise))
        });
        let early =
            arcs.clone().filter(|arc| steers && -rise > self.climb && is_slow_enough(arc.time_down_to(0.0)));
        let jumps = arcs
            .map(|arc| Phase::plain(start, end, arc, end.y))
            .chain(late.map(|arc| Phase::late(start, end, arc)))
            .chain(early.map(|arc| Phase::plain(start, end, arc, start.y)));
        let (kind, flight) = drop
            .into_iter()
            .chain(jumps.map(|jump| (LinkKind::Jump, jump)))
            .find(|(_, flight)| is_clear(flight))?;
        let seconds = flight.duration().max(distance / params.run_speed);
        Some(Link { surcharge: SURCHARGE, ..Link::new(kind, ends, Manner::Flight(flight.into()), seconds) })
    }
}
