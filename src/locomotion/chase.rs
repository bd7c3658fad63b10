//! Follows a target for as long as it takes.

use super::Driver;
use super::requests::floor_under;
use crate::agent::{Context, MoveKind, Request, StopKind};
use crate::base::events::EventKind;
use crate::base::ids::ProfileId;
use crate::base::stored::stored;
use crate::base::terms::{Outcome, Reason};
use crate::geometry::Vec3;
use crate::space::Space;

/// A chaser that has stopped sets off again only for this many metres more, so that it does not twitch.
const SLACK: f64 = 0.3;

#[derive(Clone, Copy, Default)]
pub(super) struct Chase {
    /// The target's position when it was last looked at, and the goal that came of it.
    seen: Option<(Vec3, Vec3)>,
    /// Seconds until a chaser that waits for its target looks again for a way to it.
    next_look: f64,
    /// The goal that it last asked for.
    asked: Vec3,
}

stored! { struct Chase { seen, next_look, asked } }

/// The floor under the last target that was looked at, which the next chaser is likely to be after too. It holds
/// only until the level changes.
#[derive(Default)]
pub(crate) struct LastFloor {
    profile: ProfileId,
    found: Option<(Vec3, Vec3)>,
}

impl LastFloor {
    pub fn for_profile(&mut self, profile: ProfileId) -> &mut Self {
        if self.profile != profile {
            *self = Self { profile, found: None };
        }
        self
    }

    fn under(&mut self, cx: &Context<impl Space>, target: Vec3) -> Vec3 {
        self.found.take_if(|(seen, _)| *seen != target);
        self.found.get_or_insert_with(|| (target, floor_under(cx, target))).1
    }
}

impl<S: Space> Driver<'_, S> {
    /// Stops a chase whose target is gone. This comes before the brain, which may then choose another.
    pub fn check_target(&mut self) {
        if let Some(target) =
            self.locomotion.target().filter(|&target| self.targets.position(target).is_none())
        {
            self.stop(StopKind::Safe);
            self.cx.events.raise(EventKind::TargetLost(target));
            self.locomotion.target = None;
        }
    }

    #[inline(always)]
    pub(super) fn chase(&mut self, mut chase: Chase, dt: f64) -> Chase {
        let Some(position) = self.target_position() else {
            return chase;
        };
        let goal = match chase.seen {
            Some((seen, goal)) if seen == position && self.agent.is_moving() => goal,
            _ => self.last_floor.under(&self.cx, position),
        };
        chase.seen = Some((position, goal));
        chase.next_look -= dt;

        if self.agent.is_moving() || self.is_worth_setting_off(&mut chase, goal) {
            self.agent.request(&mut self.cx, Request::new(goal, MoveKind::Chase));
            chase.asked = goal;
            self.ease_in(goal);
        }
        if !self.agent.is_moving() {
            self.turn_to(position);
        }
        chase
    }

    /// Slows down just outside the stop distance, and so falls in step with a target that walks away.
    fn ease_in(&mut self, goal: Vec3) {
        let stop_distance = self.agent.settings.stop_distance;
        if stop_distance > 0.0
            && let spare = self.agent.body().position.distance(goal) - stop_distance
            && spare > 0.0
        {
            let braked = (self.cx.params.acceleration * spare).sqrt();
            self.agent.settings.pace = (self.agent.settings.pace * (spare / SLACK).clamp(0.25, 1.0))
                .min(braked.max(self.agent.settings.pace / 8.0));
        }
    }

    /// A target that is out of reach is waited for, with no moves and no searches, until it can be
    /// reached or got nearer to.
    fn is_worth_setting_off(&mut self, chase: &mut Chase, goal: Vec3) -> bool {
        if self.agent.is_near(&self.cx, goal, SLACK) || self.agent.is_in_line_for(goal) {
            return false;
        }
        if self.agent.retry_blocks_for(&self.cx, goal) {
            return true;
        }
        let is_waiting = self.agent.closest_reachable().is_some()
            && matches!(self.agent.last_outcome(), Some(Outcome::Obstructed(_)));
        if !is_waiting {
            return true;
        }
        if chase.next_look > 0.0 || self.agent.is_repeat(&mut self.cx, &Request::new(goal, MoveKind::Chase)) {
            return false;
        }
        chase.next_look = self.cx.rules.replan_time.into();
        let position = self.agent.body().position;
        let is_still_beyond = (goal - position).dot(chase.asked - position) > 0.0
            && self.cx.space.same_floor(goal, chase.asked);
        let was_stopped = matches!(
            self.agent.last_outcome(),
            Some(Outcome::Obstructed(Reason::Blocked | Reason::LinkFailed))
        );
        if was_stopped && is_still_beyond && !self.agent.restriction().blocks.is_empty() {
            return false;
        }
        if let Some(place) = self.agent.waiting_place(&mut self.cx, goal) {
            return place.distance(position) > SLACK;
        }
        let allowed = self.agent.restriction().within.map_or(goal, |bounds| bounds.nearest(goal));
        match self.cx.space.closest_reachable(position, allowed) {
            Some((closest, complete)) if !complete || allowed != goal => {
                self.cx.space.world(closest).distance(position) > SLACK
            }
            _ => true,
        }
    }
}
