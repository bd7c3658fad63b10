//! Keeps a body that has been pushed aside, on a floor with breadth, in sight of its route.

use super::{Agent, Context, State};
use crate::geometry::{Vec3, heading};
use crate::space::{Going, Space};

/// A body this many metres from its leg is still on it.
const ON_THE_LEG: f64 = 0.1;
/// Seconds between looks, each of which follows a line over the mesh.
const LOOK_INTERVAL: f64 = 0.2;
/// Within this many metres of a corner, it looks whether it still needs it.
const NEAR_THE_CORNER: f64 = 3.0;
/// A body that has come no closer for so many seconds, and is losing this share of its speed, is going in circles.
const CIRCLING: (f64, f64) = (2.0, 0.2);

pub(super) enum Sight {
    /// It can make straight for the corner after this one.
    NextCorner,
    /// Something is between it and this one.
    Lost,
    /// The same, and not for the first time, because it slides along something unseen that lies this way.
    Deflected(Vec3),
}

impl Agent {
    /// `off` is how far the body is from its leg, and `left` how far from the leg's end.
    pub(super) fn look_ahead(
        &mut self,
        cx: &Context<impl Space>,
        leg: usize,
        off: f64,
        left: f64,
    ) -> Option<Sight> {
        let is_stuck = self.crowd.urgency > 0.0 || self.watch.as_ref().is_some_and(super::Watch::is_slowed);
        if (off <= ON_THE_LEG && !is_stuck) || self.clock < self.next_look || self.air_time > 0.0 {
            return None;
        }
        self.next_look = self.clock + LOOK_INTERVAL;
        let legs = self.route.legs();
        let going = |leg: usize| cx.space.straight_walk(self.body.position, cx.space.world(legs[leg].to));
        let may_skip = left <= NEAR_THE_CORNER
            && self.restriction().is_none()
            && legs.get(leg + 1).is_some_and(|next| next.link().is_none());
        if may_skip && going(leg + 1) == Going::Even {
            return Some(Sight::NextCorner);
        }
        (going(leg) == Going::Barred).then(|| self.deflection().map_or(Sight::Lost, Sight::Deflected))
    }

    /// A new plan from where it has slid to would only lead it back to the same slide.
    fn deflection(&self) -> Option<Vec3> {
        let is_circling =
            matches!(&self.state, State::Moving(current) if current.backstop.stalled_for() > CIRCLING.0);
        let lost = heading(self.last.velocity - self.body.own_velocity(), CIRCLING.1 * self.pace);
        lost.filter(|_| is_circling && self.watch.is_some() && self.crowd.avoidance.neighbours == 0)
    }
}
