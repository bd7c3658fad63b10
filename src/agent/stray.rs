//! Keeps a body that has been pushed aside, on a floor with breadth, in sight of its route.

use super::{Agent, Context};
use crate::space::{Going, Space};

/// A body this many metres from its leg is still on it.
const ON_THE_LEG: f64 = 0.1;
/// Seconds between looks, each of which follows a line over the mesh.
const LOOK_INTERVAL: f64 = 0.2;
/// Within this many metres of a corner, it looks whether it still needs it.
const NEAR_THE_CORNER: f64 = 3.0;

pub(super) enum Sight {
    /// It can make straight for the corner after this one.
    NextCorner,
    /// Something is between it and this one.
    Lost,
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
        let is_stuck = self.press.urgency > 0.0 || self.watch.as_ref().is_some_and(super::Watch::is_slowed);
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
        (going(leg) == Going::Barred).then_some(Sight::Lost)
    }
}
