//! The patrol that goes back and forth.

use super::{BACK_OFF, Driver};
use crate::agent::{MoveKind, Request, StopKind};
use crate::base::stored::stored;
use crate::base::terms::{Outcome, Reason};
use crate::geometry::Vec3;
use crate::space::Space;

/// It stands on a floor shorter than this, in metres, and does not set out for an end this near.
const LEAST_WALK: f64 = 0.3;
/// The least number of seconds from one turn to the next.
const LEAST_LEG_TIME: f64 = 0.5;
/// For this many seconds after a turn, the game's sensors may still be looking the old way.
const SENSOR_LAG: f64 = 0.05;

#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    /// Which end of the floor it is bound for, once it has chosen.
    end: Option<usize>,
    /// Seconds since it set out for that end.
    since_turn: f64,
    leg: Leg,
    /// The way that it faced when it began. On a floor with breadth, it keeps to that line.
    line: Option<Vec3>,
}

stored! { struct Pace { end, since_turn, leg, line } if |it| it.end.is_none_or(|end| end < 2) }

#[derive(Clone, Copy, Default, PartialEq)]
enum Leg {
    #[default]
    Choosing,
    Going,
    /// A sensor or a block has ended this leg.
    Turning,
    /// There is no room to pace, and it looks again at this `since_turn`.
    Cramped(f64),
}

stored! { enum Leg { Choosing, Going, Turning, Cramped(it) } }

impl<S: Space> Driver<'_, S> {
    pub(super) fn pace(&mut self, mut pace: Pace, dt: f64) -> Pace {
        pace.since_turn += dt;
        if pace.leg == Leg::Going && self.agent.is_moving() {
            if !(self.agent.body().warned && pace.since_turn > SENSOR_LAG + dt) {
                return pace;
            }
            self.agent.stop(&mut self.cx, StopKind::Safe);
            pace.leg = Leg::Turning;
        } else if pace.leg == Leg::Going {
            let was_blocked = matches!(
                self.agent.last_outcome(),
                Some(Outcome::Obstructed(Reason::Blocked | Reason::Crowded))
            );
            pace.leg = if was_blocked { Leg::Turning } else { Leg::Choosing };
        }
        let is_resting = matches!(pace.leg, Leg::Cramped(until) if pace.since_turn < until);
        if is_resting || !self.agent.is_free() || (pace.end.is_some() && pace.since_turn < LEAST_LEG_TIME) {
            return pace;
        }

        let line = *pace.line.get_or_insert(self.agent.facing());
        let cramped = Pace { leg: Leg::Cramped(pace.since_turn + BACK_OFF), ..pace };
        let Some(ends) = self.floor_ends(line) else { return cramped };
        let ahead =
            pace.end.unwrap_or_else(|| usize::from((ends[1] - ends[0]).dot(self.agent.facing()) > 0.0));
        // A door may have opened since it set out, and left more floor ahead.
        for end in [ahead, 1 - ahead].into_iter().skip(usize::from(pace.leg == Leg::Turning)) {
            let is_worth_it = ends[end].distance(self.agent.body().position) > LEAST_WALK;
            if is_worth_it && self.agent.request(&mut self.cx, Request::new(ends[end], MoveKind::Pace)) {
                return Pace { end: Some(end), since_turn: 0.0, leg: Leg::Going, ..pace };
            }
        }
        cramped
    }

    /// A flyer has no floor, so it paces through its home, as far as it can fly straight.
    fn floor_ends(&mut self, line: Vec3) -> Option<[Vec3; 2]> {
        let radius = Vec3::X * self.locomotion.radius(self.flies());
        let [left, right] = [self.locomotion.home() - radius, self.locomotion.home() + radius];
        if self.cx.params.flies_straight() {
            return Some([left, right]);
        }
        let line = if self.flies() { Vec3::X } else { line };
        let ends = self.cx.space.floor_extent(self.agent.body().position, line, &self.agent.restriction())?;
        let ends = ends.map(|end| self.cx.space.world(end));
        Some(if self.flies() { ends.map(|end| end.with_x(end.x.clamp(left.x, right.x))) } else { ends })
    }
}
