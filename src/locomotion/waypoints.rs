//! The patrol that follows a list of points.

use super::{BACK_OFF, Driver};
use crate::agent::{MoveKind, Request, StopKind};
use crate::base::events::EventKind;
use crate::base::stored::stored;
use crate::base::terms::Outcome;
use crate::geometry::Vec3;
use crate::space::Space;

/// A lap that covers fewer metres than this had no movement.
const LEAST_MOVEMENT: f64 = 0.5;

/// Where an agent is in its list.
#[derive(Clone, Copy, Default)]
pub(super) struct Tour {
    index: usize,
    backward: bool,
    /// How many legs in a row have added up to no movement, and how far they went.
    still_legs: usize,
    still_metres: f64,
}

stored! { struct Tour { index, backward, still_legs, still_metres } }

impl Tour {
    pub fn index(&self) -> u32 {
        self.index as u32
    }

    fn move_on(&mut self, count: usize, ping_pong: bool) {
        self.backward = ping_pong && self.index > 0 && (self.backward || self.index + 1 == count);
        self.index = if self.backward { self.index - 1 } else { (self.index + 1) % count };
    }
}

#[derive(Clone, Copy)]
pub(super) enum Waypoints {
    /// With the seconds that are left.
    Pausing(f64),
    /// From this point to that waypoint.
    Going { from: Vec3, to: Vec3 },
    /// There are no waypoints, and the game has been told so.
    Lacking,
}

stored! { enum Waypoints { Pausing(it), Going { from, to }, Lacking } }

impl Default for Waypoints {
    fn default() -> Self {
        Self::Pausing(0.0)
    }
}

impl Waypoints {
    pub fn has_any(&self) -> bool {
        !matches!(self, Self::Lacking)
    }
}

impl<S: Space> Driver<'_, S> {
    pub(super) fn tour(&mut self, state: Waypoints, dt: f64) -> Waypoints {
        let list = self.locomotion.patrol.waypoints.and_then(|id| self.targets.waypoints.find(id));
        let Some(list) = list.filter(|list| !list.is_empty()) else {
            if state.has_any() {
                self.agent.stop(&mut self.cx, StopKind::Safe);
                self.cx.events.raise(EventKind::NoWaypoints);
            }
            return Waypoints::Lacking;
        };
        // The list may have been changed, and be shorter now.
        if self.locomotion.tour.index >= list.len() {
            self.locomotion.tour = Tour::default();
        }
        let pause = match state {
            Waypoints::Pausing(left) => left - dt,
            Waypoints::Going { to, .. } if to != list[self.locomotion.tour.index] => 0.0,
            Waypoints::Going { .. } if self.agent.is_moving() => return state,
            Waypoints::Going { from, .. } => self.settle(from, list.len()),
            Waypoints::Lacking => 0.0,
        };
        if pause > 0.0 {
            return Waypoints::Pausing(pause);
        }
        // A request that only repeats the last move starts none, and the next step settles it the same way.
        let to = list[self.locomotion.tour.index];
        self.agent.request(&mut self.cx, Request::new(to, MoveKind::Goal));
        Waypoints::Going { from: self.agent.body().position, to }
    }

    /// Reports the leg that has ended, moves on, and gives the pause before the next.
    fn settle(&mut self, from: Vec3, count: usize) -> f64 {
        let outcome = self.agent.last_outcome().unwrap_or(Outcome::Arrived);
        let pause = if outcome == Outcome::Arrived { 0.0 } else { self.locomotion.pause() };
        let tour = &mut self.locomotion.tour;
        self.cx.events.raise(EventKind::WaypointSettled { index: tour.index(), outcome });
        tour.still_legs += 1;
        tour.still_metres += self.agent.body().position.distance(from);
        let is_stuck = tour.still_metres < LEAST_MOVEMENT && tour.still_legs >= count;
        if is_stuck {
            tour.still_metres = 0.0;
        } else if tour.still_metres >= LEAST_MOVEMENT {
            (tour.still_legs, tour.still_metres) = (0, 0.0);
        }
        tour.move_on(count, self.locomotion.patrol.ping_pong);
        if is_stuck { pause.max(BACK_OFF) } else { pause }
    }
}
