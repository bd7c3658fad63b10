//! The patrol that goes to random points.

use super::{BACK_OFF, Driver};
use crate::agent::{MoveKind, Request};
use crate::base::stored::stored;
use crate::geometry::Vec3;
use crate::space::{Roam, Space};

#[derive(Clone, Copy)]
pub(super) enum Wander {
    /// With the seconds that are left.
    Pausing(f64),
    Going,
}

stored! { enum Wander { Pausing(it), Going } }

impl Default for Wander {
    fn default() -> Self {
        Self::Pausing(0.0)
    }
}

impl<S: Space> Driver<'_, S> {
    pub(super) fn wander(&mut self, wander: Wander, dt: f64) -> Wander {
        match wander {
            Wander::Going if self.agent.is_moving() => Wander::Going,
            Wander::Going => Wander::Pausing(self.locomotion.pause()),
            Wander::Pausing(left) if left > dt || !self.agent.is_free() => Wander::Pausing(left - dt),
            Wander::Pausing(_) => {
                // With nowhere else to go, no pause would mean a new move in every step.
                let least = f64::from(self.cx.rules.stopped_arrive_distance);
                let goal =
                    self.random_goal().filter(|goal| goal.distance(self.agent.body().position) > least);
                match goal {
                    Some(goal) if self.agent.request(&mut self.cx, Request::new(goal, MoveKind::Goal)) => {
                        Wander::Going
                    }
                    _ => Wander::Pausing(BACK_OFF),
                }
            }
        }
    }

    /// A point near home that the agent can reach and come back from.
    pub fn random_goal(&mut self) -> Option<Vec3> {
        let roam = Roam {
            center: self.locomotion.home(),
            radius: self.locomotion.radius(self.flies()),
            round_trip: true,
        };
        // In the air or on a link, it will be going from where it comes down.
        let from = self.agent.link().map_or(self.agent.body().position, |(link, shift)| link.ends[1] + shift);
        let spot =
            self.cx.space.random_point(from, roam, &self.agent.restriction(), &mut self.locomotion.random)?;
        Some(self.cx.space.world(spot))
    }
}
